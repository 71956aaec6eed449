"""Every feature's best test at every node of a level."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from dtree_core.criteria import TOLERANCE, criterion_for, surprise
from dtree_core.data import Dataset, Floats, Ints, Mask
from dtree_core.search import c45, linear
from dtree_core.search.groups import Grouper, Groups
from dtree_core.search.level import Level, Tally
from dtree_core.search.partitions import Best, Partitioner
from dtree_core.search.ranks import Ranks, rank_columns
from dtree_core.search.split_arrays import SplitArrays, subset_keys, weighted_sum
from dtree_core.search.statistics import statistics_for
from dtree_core.settings import Settings
from dtree_core.splits import LINEAR

_BLOCK = 1 << 16
"""Columns are searched together up to this many cells: few calls for a small table, yet all in cache."""


def midpoints(low: Floats, high: Floats) -> Floats:
    """The midpoints as on paper (0.65, not 0.6499999999999999), or `low` where no float lies between."""
    middle = low / 2 + high / 2
    places = 14 - np.floor(np.log10(np.maximum(abs(low), abs(high)))).astype(int)
    tidy = np.array([round(*pair) for pair in zip(middle.tolist(), places.tolist(), strict=True)])
    return np.where((low < tidy) & (tidy < high), tidy, np.where(middle < high, middle, low))


class Search:
    """One level's search. Arrays are candidates × nodes: the features, then any linear test."""

    def __init__(self, data: Dataset, settings: Settings, level: Level, tally: Tally) -> None:
        self.data, self.settings, self.level, self.tally = data, settings, level, tally
        self.criterion = criterion_for(settings.criterion, data.task)
        self.traits = traits = settings.traits
        self.impurity = tally.impurity(self.criterion)
        # The search measures a numeric target in units that make each node's impurity 1.
        self._unit = np.ones(level.size) if data.classes else self.impurity
        self.tolerance = (
            np.full(level.size, traits.tolerance) if traits.tolerance else TOLERANCE * self.impurity
        )

        shape = (len(data.features) + settings.linear, level.size)
        self.gain = np.full(shape, -np.inf)
        """Times the share of rows whose value is known. −∞ where the candidate has no allowed test."""
        self.split_information = np.zeros(shape)
        """Filled in under gain ratio only."""
        self.varies = np.zeros(shape, bool)
        self.ties = np.ones(shape, np.int32)
        """How many of the candidate's own tests reach its gain."""
        self.thresholds = np.zeros(shape, np.int32)
        """How many C4.5 had to choose from."""
        self._gap = np.full((2, *shape), np.nan)
        self._coefficients = np.zeros((level.size, len(data.features) * settings.linear))
        self.work = 2.0 * len(level)
        """Cells visited, and more for each statistic summed: what growth counts against its budget."""
        self._subsets: list[tuple[Ints, Ints, Mask]] = []

    def run(self) -> Search:
        # An empty branch divides 0 by 0. Its partition is never allowed, so the NaN goes nowhere.
        with np.errstate(divide="ignore", invalid="ignore"):
            for columns in self._blocks(self.data.numeric):
                self._search_numbers(columns, self.data.ranked, columns, self.level.row)
            for columns in self._blocks(~self.data.numeric):
                self._search_categories(columns)
            if self.settings.linear:
                self._search_linear()
        return self

    def curve(self, feature: int) -> tuple[Floats, Floats]:
        """For a level of one node: every allowed threshold of a number, and its gain."""
        ranked, columns = self.data.ranked, np.array([feature])
        with np.errstate(divide="ignore", invalid="ignore"):
            parts, cost, _ = self._cuts(self._numbers.group(ranked, columns, self.level.row), ranked, columns)
            allowed = np.flatnonzero(np.isfinite(cost))
            low, high = (ranked.distinct(feature)[parts.groups.rank(allowed, after) - 1] for after in (0, 1))
            gain = self._gain(parts, cost[allowed, None])[:, 0]
        return self._thresholds(np.full(len(low), feature), low, high), gain

    def splits(self, candidates: Ints, nodes: Ints) -> SplitArrays:
        """The best test of each (candidate, node) pair. Every pair must have one."""
        data = self.data
        is_linear = candidates == len(data.features)
        feature = np.where(is_linear, LINEAR, candidates)
        gap = self._gap[:, candidates, nodes]
        numeric = ~np.isnan(gap[0])
        threshold = np.full(len(nodes), np.nan)
        threshold[numeric] = self._thresholds(feature[numeric], gap[0, numeric], gap[1, numeric])
        splits = replace(
            SplitArrays.none(data.features, len(nodes), 0),
            feature=feature,
            branches=np.full(len(nodes), 2),
            threshold=threshold,
            gap=gap,
            coefficients=self._coefficients[nodes] * is_linear[:, None],
        )
        if self.settings.branching == "multiway":
            splits.branches[~numeric] = data.category_counts[candidates[~numeric]]
        if not self._subsets:
            return splits
        subset = np.where(numeric, -1, np.arange(len(nodes)))
        wanted = np.full(self.gain.size, -1)
        wanted[candidates * self.level.size + nodes] = subset
        pair, code, right = map(np.concatenate, zip(*self._subsets, strict=True))
        used = np.flatnonzero(wanted[pair] >= 0)
        keys = subset_keys(wanted[pair[used]], code[used])
        order = np.argsort(keys, kind="stable")
        return replace(splits, subset=subset, keys=keys[order], sides=right[used[order]].astype(np.intp))

    @cached_property
    def _numbers(self) -> Grouper:
        return Grouper(self.level, statistics_for(self.data, self.level, self.tally, self.criterion, True))

    @cached_property
    def _categories(self) -> Grouper:
        return Grouper(self.level, statistics_for(self.data, self.level, self.tally, self.criterion, False))

    def _blocks(self, which: Mask) -> Iterator[Ints]:
        columns = np.flatnonzero(which)
        step = max(1, _BLOCK // len(self.level))
        return (columns[at : at + step] for at in range(0, len(columns), step))

    def _partitioner(self, groups: Groups, least: float | Floats) -> Partitioner:
        tolerance = self.tolerance * self.tally.weight / self._unit
        slack = self.traits.tolerance or TOLERANCE
        columns = len(groups.starts) // self.level.size
        last_wins = self.settings.ties == "last"
        return Partitioner(groups, least - slack, np.tile(tolerance, columns), last_wins)

    def _cuts(self, groups: Groups, ranked: Ranks, columns: Ints) -> tuple[Partitioner, Floats, Floats]:
        least: float | Floats = self.settings.min_leaf
        if self.traits.limits_thresholds:
            known = groups.statistics.criterion.weight(groups.known)
            least = c45.least_branch(known, len(self.data.classes), self.settings.min_leaf)
            least = least.repeat(groups.sizes)
        parts = self._partitioner(groups, least)
        cost, on_left = parts.cuts(groups.sums)
        if self.traits.limits_thresholds:
            at = ranked.starts[columns].repeat(self.level.size).repeat(groups.sizes)
            value = ranked.values.take(at + groups.rank(slice(None)))
            cost[:-1][~(value[:-1] + c45.LEAST_GAP < value[1:])] = np.inf
        return parts, cost, on_left

    def _search_numbers(self, candidates: Ints, ranked: Ranks, columns: Ints, rows: Ints) -> None:
        # A cut inside a run of one class can only be best when a better one is not allowed.
        limited = self.settings.min_leaf > 1 or self.traits.limits_thresholds
        merge_runs = self.criterion.strictly_concave and not limited and bool(ranked.complete[columns].all())
        groups = self._numbers.group(ranked, columns, rows, merge_runs)
        parts, cost, on_left = self._cuts(groups, ranked, columns)
        best = parts.best(cost, on_left)
        self._record(candidates, parts, best)
        for after in (0, 1):
            at = ranked.starts[columns, None] + groups.rank(best.group, after).reshape(len(columns), -1)
            self._gap[after, candidates] = ranked.values.take(at, mode="clip")
        if self.traits.penalises_thresholds:
            allowed = np.add.reduceat(np.isfinite(cost), groups.starts, dtype=np.intp)
            self.thresholds[candidates] = allowed.reshape(len(columns), -1)

    def _search_categories(self, columns: Ints) -> None:
        groups = self._categories.group(self.data.ranked, columns, self.level.row)
        parts = self._partitioner(groups, self.settings.min_leaf)
        if self.settings.branching == "multiway":
            self._record(columns, parts, parts.multiway())
            return
        best, right = parts.subsets() if self.settings.branching == "subset" else parts.one_against_rest()
        self._record(columns, parts, best)
        rank = groups.rank(slice(None))
        if self.settings.branching == "subset":  # the first category goes left
            first = np.minimum(groups.starts + (rank[groups.starts] == 0), len(rank) - 1)
            right ^= right[first][groups.segment]
        known = np.flatnonzero(rank)
        column, node = np.divmod(groups.segment[known], self.level.size)
        code = self.data.ranked.values[self.data.ranked.starts[columns[column]] + rank[known]]
        self._subsets.append((columns[column] * self.level.size + node, code.astype(np.intp), right[known]))

    def _search_linear(self) -> None:
        level, row = self.level, len(self.data.features)
        results = (self.gain, self.split_information, self.ties, self.thresholds, *self._gap)
        for coefficients in linear.directions(self.data, level):
            before = [result[row].copy() for result in results]
            sums = weighted_sum(coefficients, self.data.x, level.row, level.node)
            # Sums that are equal on paper must not be parted by their last bits.
            sums = np.array([float(f"{value:.13g}") for value in sums.tolist()])
            ranked = rank_columns(sums[None])
            self._search_numbers(np.array([row]), ranked, np.zeros(1, np.intp), np.arange(len(level)))
            better = self.gain[row] > before[0] + self.tolerance
            self._coefficients[better] = coefficients[better]
            for result, old in zip(results, before, strict=True):
                result[row, ~better] = old[~better]
        self.varies[row] = self._coefficients.any(axis=1)

    def _gain(self, parts: Partitioner, cost: Floats) -> Floats:
        """The gains that these costs give, with the nodes on the last axis."""
        known = parts.groups.known
        before = parts.cost(known, parts.criterion.weight(known)).reshape(-1, self.level.size)
        gain = (before - cost) * (self._unit / self.tally.weight)
        return np.where(np.isinf(cost), -np.inf, np.where(gain > TOLERANCE * self.impurity, gain, 0))

    def _record(self, candidates: Ints, parts: Partitioner, best: Best) -> None:
        shape = (len(candidates), self.level.size)
        self.work += len(candidates) * len(self.level) + parts.groups.sums.size / 8
        self.gain[candidates] = self._gain(parts, best.cost.reshape(shape))
        self.varies[candidates] = parts.groups.values.reshape(shape) > 1
        self.ties[candidates] = best.ties.reshape(shape)
        if self.criterion.ratio:
            known = parts.criterion.weight(parts.groups.known).reshape(shape)
            self.split_information[candidates] = split_information(
                best.spread.reshape(shape), known, self.tally.weight
            )

    def _thresholds(self, feature: Ints, low: Floats, high: Floats) -> Floats:
        threshold = midpoints(low, high)
        if self.traits.threshold_is_a_value:
            for column in np.unique(feature[feature != LINEAR]).tolist():
                own = feature == column
                threshold[own] = c45.value_below(threshold[own], self.data.ranked.distinct(column))
        return threshold


def split_information(spread: Floats, known: Floats, weight: Floats) -> Floats:
    """The entropy of the branch weights, from their Σ −w·log₂ w. Missing values count as one more branch."""
    return (spread + surprise(np.maximum(weight - known, 0)) - surprise(weight)) / weight
