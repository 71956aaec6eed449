"""The rows at several nodes at once, and their summed statistics."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dtree_core.criteria import Criterion, Impurity
from dtree_core.data import Dataset, Floats, Ints, Mask


def starts_of(sizes: Ints) -> Ints:
    """Where each of several runs begins when they are laid end to end."""
    return sizes.cumsum() - sizes


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """range(start, start + size) for each pair, laid end to end."""
    return np.repeat(starts - starts_of(sizes), sizes) + np.arange(sizes.sum())


def sum_by(group: Ints, values: Floats | Mask | None, size: int) -> Floats:
    """The total of the values in each of `size` groups. Without values, the count."""
    return np.bincount(group, values, size).astype(float, copy=False)


@dataclass(frozen=True, eq=False)
class Level:
    """(row, node, weight) entries. A row with a missing value can be in several nodes, a part in each."""

    row: Ints
    node: Ints
    """From 0 to size − 1."""
    weight: Floats
    size: int

    @staticmethod
    def root(rows: int) -> Level:
        return Level(np.arange(rows), np.zeros(rows, np.intp), np.ones(rows), 1)

    @staticmethod
    def join(levels: Sequence[Level]) -> Level:
        sizes = np.array([level.size for level in levels])
        return Level(
            np.concatenate([level.row for level in levels]),
            np.concatenate([level.node + at for level, at in zip(levels, starts_of(sizes), strict=True)]),
            np.concatenate([level.weight for level in levels]),
            int(sizes.sum()),
        )

    def __len__(self) -> int:
        return len(self.row)

    def entries(self, which: Ints | slice) -> Level:
        return Level(self.row[which], self.node[which], self.weight[which], self.size)

    def nodes(self, keep: Mask) -> Level:
        """The level of just these nodes, numbered afresh."""
        if keep.all():
            return self
        kept = self.entries(np.flatnonzero(keep[self.node]))
        return Level(kept.row, (keep.cumsum() - 1)[kept.node], kept.weight, int(keep.sum()))

    def divide(self, branch: Ints, branches: Ints, shares: Floats | None = None) -> Level:
        """The next level, given each entry's branch and each node's number of branches.

        An entry without a branch (a negative one) goes down all of them, its weight divided by `shares`.
        Those are the branches' shares of the known weight, unless given.
        """
        size = int(branches.sum())
        moved = Level(self.row, starts_of(branches)[self.node] + branch, self.weight, size)
        lost = np.flatnonzero(branch < 0)
        if not len(lost):
            return moved
        moved = moved.entries(np.flatnonzero(branch >= 0))
        parent = np.repeat(np.arange(self.size), branches)
        if shares is None:
            known = sum_by(moved.node, moved.weight, size)
            total = sum_by(parent, known, self.size)[parent]
            shares = np.divide(known, total, out=1 / branches[parent], where=total > 0)
        used = np.flatnonzero(shares > 0)
        ways = np.bincount(parent[used], minlength=self.size)
        copies = ways[self.node[lost]]
        child = used[ranges(starts_of(ways)[self.node[lost]], copies)]
        source = np.repeat(lost, copies)
        return Level(
            np.concatenate([moved.row, self.row[source]]),
            np.concatenate([moved.node, child]),
            np.concatenate([moved.weight, self.weight[source] * shares[child]]),
            size,
        )


@dataclass(frozen=True, eq=False)
class Tally:
    """The summed statistics of several nodes."""

    weight: Floats
    stats: Floats
    """Statistics × nodes: class weights, or weight, sum and sum of squares about each node's mean."""
    mean: Floats
    """0 for classes."""
    _impurities: dict[Impurity, Floats] = field(default_factory=dict, init=False, repr=False)
    """Every pruning of a tree shares its tally, and asks for these again."""

    @staticmethod
    def of(data: Dataset, level: Level) -> Tally:
        y, node, size = data.y[level.row], level.node, level.size
        if data.task == "classification":
            classes = len(data.classes)
            counts = sum_by(y.astype(np.intp, copy=False) * size + node, level.weight, classes * size)
            return Tally.of_counts(counts.reshape(classes, size))
        # Measured from one of the node's own values, equal targets have a variance of exactly 0.
        origin = np.zeros(size)
        origin[node] = y
        offset = y - origin[node]
        weight = sum_by(node, level.weight, size)
        divisor = np.where(weight > 0, weight, 1)
        shift = sum_by(node, level.weight * offset, size) / divisor
        squares = sum_by(node, level.weight * (offset - shift[node]) ** 2, size)
        mean = origin + shift
        mean[abs(mean) < 1e-14 * np.sqrt(squares / divisor)] = 0  # 1.5 − 1.7 + 0.2 leaves only rounding
        return Tally(weight, np.array([weight, np.zeros(size), squares]), mean)

    @staticmethod
    def of_counts(counts: Floats) -> Tally:
        """From the weight of each class at each node."""
        return Tally(counts.sum(axis=0), counts, np.zeros(counts.shape[1]))

    @staticmethod
    def join(tallies: Sequence[Tally]) -> Tally:
        return Tally(
            np.concatenate([tally.weight for tally in tallies]),
            np.concatenate([tally.stats for tally in tallies], axis=1),
            np.concatenate([tally.mean for tally in tallies]),
        )

    def __getitem__(self, nodes: Ints | Mask | slice) -> Tally:
        return Tally(self.weight[nodes], self.stats[:, nodes], self.mean[nodes])

    def impurity(self, criterion: Criterion) -> Floats:
        """Each node's impurity: never below 0, and 0 for an empty node."""
        if criterion.impurity not in self._impurities:
            filled = self.weight > 0
            impurity = criterion.impurity(self.stats, np.where(filled, self.weight, 1))
            self._impurities[criterion.impurity] = np.where(filled & (impurity > 0), impurity, 0.0)
        return self._impurities[criterion.impurity]

    @cached_property
    def minority(self) -> Floats:
        """The weight outside each node's largest class."""
        return self.weight - self.stats.max(axis=0)
