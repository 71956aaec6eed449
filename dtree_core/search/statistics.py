"""What the search adds up for each entry, in a form that suits the target and the criterion.

The sort moves only a small label for each entry. These classes turn sorted labels into statistics.
Where they can, they count in whole units: running sums are then exact, and several times as fast.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.criteria import CRITERIA, Criterion, Impurity, entropy, gini, surprise, variance
from dtree_core.data import Dataset, Floats, Ints, Mask
from dtree_core.search.level import Level, Tally, sum_by

type Sums = NDArray[Any]
"""Statistics × groups, as whole numbers or floats."""

MANY_CLASSES = 7
"""From here on, `RunningTerms` is quicker than a sum for each class."""

_BY_TERMS: dict[Impurity, tuple[Callable[[Floats], Floats], Impurity]] = {
    gini: (np.square, lambda sums, n: 1 - sums[1] / n**2),
    entropy: (surprise, lambda sums, n: (sums[1] - surprise(n)) / n),
}
"""One class's term, and the impurity given the weight and the sum of all classes' terms."""


class Statistics:
    criterion: Criterion
    """Scores these statistics."""
    width = 3
    """How many there are."""
    unit = 1.0
    """What 1 stands for in the result of `sum`."""
    by_class = False
    """The label is the entry's class, not its position in the level."""

    def __init__(self, level: Level, criterion: Criterion) -> None:
        self.criterion = criterion
        self.weight = None if (level.weight == 1).all() else level.weight
        self.label = np.arange(len(level))

    def sum(self, label: Ints, ends: Ints, missing: Mask | None) -> Sums:
        """Statistics × groups, from labels (columns × sorted entries) and the groups' last positions."""
        raise NotImplementedError

    def rest(self, difference: Floats) -> Floats:
        """The statistics to the right of a cut, from the total less those to its left."""
        return difference


class ClassWeights(Statistics):
    """The weight of each class."""

    def __init__(self, data: Dataset, level: Level, criterion: Criterion) -> None:
        super().__init__(level, criterion)
        self.width, self.y = len(data.classes), data.y[level.row].astype(np.intp, copy=False)
        if self.weight is None:  # then entries of one class are all alike
            self.by_class, self.label = True, self.y
            if criterion.impurity is entropy:
                self.criterion = replace(criterion, impurity=_entropy_by_table(len(level)))

    def sum(self, label: Ints, ends: Ints, missing: Mask | None) -> Sums:
        label = label.ravel()
        if self.by_class:
            bits = int(_steps(ends + 1).max()).bit_length()
            if bits * self.width < 64:  # one running sum counts every class, each in its own bits
                shifts = bits * np.arange(self.width)
                counters = (1 << shifts).take(label)
                counts = _steps(counters.cumsum(out=counters).take(ends)) >> shifts[:, None]
                return np.bitwise_and(counts, (1 << bits) - 1, out=counts)
        weight = None if self.weight is None else self.weight.take(label)
        cell = label if self.by_class else self.y.take(label)
        cell *= len(ends)
        cell += _group_of_each(ends)
        return np.bincount(cell, weight, self.width * len(ends)).reshape(self.width, -1)


class Moments(Statistics):
    """Weight, sum and sum of squares of a numeric target."""

    def __init__(self, data: Dataset, level: Level, tally: Tally, criterion: Criterion) -> None:
        super().__init__(level, criterion)
        # In units of each node's own spread, so that a large node's rounding cannot swamp a small one.
        spread = tally.impurity(CRITERIA["std"])
        z = (data.y[level.row] - tally.mean[level.node]) / np.where(spread > 0, spread, 1)[level.node]
        if criterion.impurity is variance:  # no split changes the sum of squares, so no gain depends on it
            self.width, self.criterion = 2, replace(criterion, impurity=lambda sums, n: -((sums[1] / n) ** 2))
        self.unit = 2.0 ** -min(62 - len(level).bit_length(), 52)  # no node's sums exceed its weight
        powers = [level.weight, level.weight * z, level.weight * z**2][: self.width]
        self.entries = (np.array(powers) / self.unit).round().astype(np.int64)
        self.entries[0] = self.entries[0].clip(min=1)

    def sum(self, label: Ints, ends: Ints, missing: Mask | None) -> Sums:
        sums = np.empty((self.width, label.size), np.int64)
        for power, (entries, out) in enumerate(zip(self.entries, sums, strict=True)):
            if power == 0 and self.weight is None:
                out[:] = entries[0]
            else:
                entries.take(label.ravel(), out=out, mode="clip")
        if len(ends) == label.size:
            return sums
        return _steps(sums.cumsum(axis=1, out=sums).take(ends, axis=1))


class RunningTerms(Statistics):
    """For thresholds, at a cost that does not grow with the number of classes.

    Gini and entropy are sums of one term for each class, and moving a cut past an entry changes only its
    own class's term. So three running sums do: the weight, and the terms' sum on the left and on the right.
    """

    def __init__(self, data: Dataset, level: Level, criterion: Criterion) -> None:
        self.term, impurity = _BY_TERMS[criterion.impurity]
        super().__init__(level, replace(criterion, impurity=impurity, weight=lambda sums: sums[0]))
        self.position_bits = len(level).bit_length()
        y = data.y[level.row].astype(np.intp, copy=False)
        kind = np.min_scalar_type(max(len(data.classes) << self.position_bits, 1 << 16))
        self.class_key = (y << self.position_bits).astype(kind)
        # In order of class and then of node, every column has the same runs.
        runs = np.bincount(y * level.size + level.node)
        self.sizes = runs[runs > 0]
        self.whole_changes = self._changes(np.ones((1, len(level))))

    def sum(self, label: Ints, ends: Ints, missing: Mask | None) -> Sums:
        columns, entries = label.shape
        keys = self.class_key.take(label) | np.arange(entries, dtype=self.class_key.dtype)
        keys.sort(axis=1)
        order = (keys & ((1 << self.position_bits) - 1)) + np.arange(columns)[:, None] * entries
        stats = np.empty((3, label.size))
        stats[0] = 1 if self.weight is None else self.weight.take(label.ravel())
        if missing is not None:
            stats[0, missing] = 0
        alike = self.weight is None and missing is None
        stats[1][order], stats[2][order] = (
            self.whole_changes if alike else self._changes(stats[0].take(order))
        )
        if len(ends) == label.size:
            return stats
        group = _group_of_each(ends)
        return np.array([sum_by(group, row, len(ends)) for row in stats])

    def rest(self, difference: Floats) -> Floats:
        return difference[::2]

    def _changes(self, weight: Floats) -> tuple[Floats, Floats]:
        """What each entry adds to the left's sum of terms, and takes from the right's."""
        so_far = weight.cumsum(axis=1)
        stop = so_far[:, self.sizes.cumsum() - 1]
        total = _steps(stop)
        after = np.repeat(stop, self.sizes, axis=1) - so_far
        upto = np.repeat(total, self.sizes, axis=1) - after
        return self.term(upto) - self.term(upto - weight), self.term(after + weight) - self.term(after)


def statistics_for(
    data: Dataset, level: Level, tally: Tally, criterion: Criterion, ordered: bool
) -> Statistics:
    """The quickest kind for the task. `ordered` means that groups are only cut in order of value."""
    if data.task == "regression":
        return Moments(data, level, tally, criterion)
    if ordered and criterion.impurity in _BY_TERMS and len(data.classes) >= MANY_CLASSES:
        return RunningTerms(data, level, criterion)
    return ClassWeights(data, level, criterion)


def _entropy_by_table(most: int) -> Impurity:
    """Entropy of whole counts up to `most`, by a look-up that is quicker than a logarithm."""
    term = surprise(np.arange(most + 1.0)).take
    return lambda counts, n: (term(counts.astype(np.intp)).sum(axis=0) - term(n.astype(np.intp))) / n


def _steps(running: Sums) -> Sums:
    """Undoes a running sum, even one that has overflowed. `np.diff` with `prepend` would copy it first."""
    steps = np.empty_like(running)
    steps[..., 0] = running[..., 0]
    np.subtract(running[..., 1:], running[..., :-1], out=steps[..., 1:])
    return steps


def _group_of_each(ends: Ints) -> Ints:
    group = np.zeros(ends[-1] + 1, np.intp)
    group[ends[:-1] + 1] = 1
    return group.cumsum(out=group)
