"""The second half of the search: the best way to part each segment's groups into branches.

A partition's cost is the sum over its branches of weight × impurity. Lower is better, and an
infinite cost marks a partition that is not allowed.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from dtree_core.criteria import Criterion, surprise
from dtree_core.data import Floats, Ints, Mask
from dtree_core.search.groups import Groups
from dtree_core.search.statistics import Sums

EXHAUSTIVE_CATEGORIES = 12
"""With three classes or more, every grouping of up to this many categories is tried."""
HEURISTIC_CLASSES = 3
"""Beyond that, the categories are put in order by their share of each of this many commonest classes."""
_CHUNK = 1 << 18
_DRIFT = 1e-10


@dataclass
class Best:
    """The best partition of each segment."""

    cost: Floats
    spread: Floats
    """Σ −w·log₂ w over its branches, from which the split information follows."""
    group: Ints
    """The group that it cuts after, or that stands alone."""
    ties: Ints
    """How many partitions share the lowest cost."""


@dataclass(frozen=True)
class Partitioner:
    """Finds each segment's cheapest partition, for each kind of branching."""

    groups: Groups
    least: float | Floats
    """The weight that a branch needs: one figure, or one for each group."""
    tolerance: Floats
    """For each segment: costs this close are tied."""
    last_wins: bool

    @property
    def criterion(self) -> Criterion:
        return self.groups.statistics.criterion

    def cost(self, stats: Floats, weight: Floats) -> Floats:
        impurity = self.criterion.impurity(stats, weight)
        if self.criterion.noise:
            impurity[impurity < self.criterion.noise] = 0
        impurity *= weight
        return impurity

    def two_way(self, left: Floats, right: Floats) -> tuple[Floats, Floats]:
        """The cost of each pair of branches, and the weight on the left."""
        on_left, on_right = self.criterion.weight(left), self.criterion.weight(right)
        cost = self.cost(left, on_left)
        cost += self.cost(right, on_right)
        cost[(on_left < self.least) | (on_right < self.least)] = np.inf
        return cost, on_left

    def cuts(self, sums: Sums) -> tuple[Floats, Floats]:
        """`two_way` for a cut after each group. It turns `sums` into running sums, in place."""
        starts = self.groups.starts
        first = sums[:, starts]
        sums[:, starts[1:]] -= self.groups.totals[:, :-1]  # the running sum restarts in each segment
        drift = sums.cumsum(axis=1, out=sums)[:, starts] - first
        if abs(drift).max() > _DRIFT:  # rounding, carried over from a large node into a small one
            sums -= np.repeat(drift, self.groups.sizes, axis=1)
        left = sums.astype(float, copy=False)
        if self.groups.statistics.unit != 1:
            left *= self.groups.statistics.unit
        return self.two_way(left, self._rest(left))

    def best(self, cost: Floats, on_left: Floats) -> Best:
        starts, sizes = self.groups.starts, self.groups.sizes
        lowest = np.minimum.reduceat(cost, starts)
        tied = np.flatnonzero(cost <= np.repeat(lowest + self.tolerance, sizes))
        first = np.searchsorted(tied, starts)
        stop = np.append(first[1:], len(tied))
        group = tied[stop - 1 if self.last_wins else first]
        return Best(cost[group], self._spread(on_left[group], slice(None)), group, stop - first)

    def multiway(self) -> Best:
        """The partitions with one branch for each group."""
        stats, starts = self.groups.stats, self.groups.starts
        weight = self.criterion.weight(stats)
        cost = np.add.reduceat(np.where(weight > 0, self.cost(stats, weight), 0), starts)
        cost[np.add.reduceat(weight >= self.least, starts, dtype=np.intp) < 2] = np.inf
        return Best(cost, np.add.reduceat(surprise(weight), starts), starts, np.ones_like(starts))

    def one_against_rest(self) -> tuple[Best, Mask]:
        """The best partitions, and which groups they send right."""
        stats = self.groups.stats
        best = self.best(*self.two_way(stats, self._rest(stats)))
        best.ties[self.groups.values == 2] = 1  # either category names the same test
        return best, np.arange(stats.shape[1]) != best.group[self.groups.segment]

    def subsets(self) -> tuple[Best, Mask]:
        """The best two-way groupings, and which groups they send right."""
        stats, segment = self.groups.stats, self.groups.segment
        if self.criterion.task == "regression":
            return self._in_order(stats[1])
        if len(stats) <= 2:  # the best grouping is a cut in this order (Breiman and others, 1984)
            return self._in_order(stats[0])
        categories = self.groups.values
        commonest = np.argsort(-self.groups.known.round(9), axis=0, kind="stable")
        orders = commonest[: HEURISTIC_CLASSES if categories.max() > EXHAUSTIVE_CATEGORIES else 1]
        (best, right), *others = (self._in_order(stats[k[segment], np.arange(len(segment))]) for k in orders)
        for other, other_right in others:
            better = other.cost < best.cost - self.tolerance
            for name in ("cost", "spread", "ties"):
                getattr(best, name)[better] = getattr(other, name)[better]
            right = np.where(better[segment], other_right, right)
        for count in np.unique(categories[(categories > 2) & (categories <= EXHAUSTIVE_CATEGORIES)]).tolist():
            segments = np.flatnonzero(categories == count)
            step = max(1, _CHUNK // (len(stats) << count))
            for at in range(0, len(segments), step):
                self._try_all(segments[at : at + step], count, best, right)
        return best, right

    def _in_order(self, amount: Floats) -> tuple[Best, Mask]:
        """The best cut once each segment's groups are sorted by amount per weight."""
        stats, segment = self.groups.stats, self.groups.segment
        order = np.lexsort(((amount / self.criterion.weight(stats)).round(12), segment))
        best = self.best(*self.cuts(self.groups.sums.take(order, axis=1)))
        right = np.empty(len(order), bool)
        right[order] = np.arange(len(order)) > best.group[segment]
        return best, right

    def _try_all(self, segments: Ints, count: int, best: Best, right: Mask) -> None:
        """Writes the best of all groupings into `best` and `right`, for segments of `count` categories."""
        groups = self.groups
        members = (groups.starts + groups.sizes)[segments, None] + np.arange(-count, 0)
        goes_right = _groupings(count)
        on_right = groups.stats[:, members] @ goes_right.T.astype(float)
        cost, on_left = self.two_way(groups.known[:, segments, None] - on_right, on_right)
        tied = cost <= (cost.min(axis=1) + self.tolerance[segments])[:, None]
        each, choice = np.arange(len(segments)), tied.argmax(axis=1)
        best.cost[segments] = cost[each, choice]
        best.spread[segments] = self._spread(on_left[each, choice], segments)
        best.ties[segments] = tied.sum(axis=1)
        right[members] = goes_right[choice]

    def _rest(self, left: Floats) -> Floats:
        right = np.repeat(self.groups.known, self.groups.sizes, axis=1)
        right -= left
        return self.groups.statistics.rest(right)

    def _spread(self, on_left: Floats, segments: Ints | slice) -> Floats:
        return surprise(on_left) + surprise(self.criterion.weight(self.groups.known[:, segments]) - on_left)


@cache
def _groupings(count: int) -> Mask:
    """Groupings × categories: True goes right. The first category stays left, so none appears twice."""
    return (np.arange(2, 1 << count, 2)[:, None] >> np.arange(count) & 1).astype(bool)
