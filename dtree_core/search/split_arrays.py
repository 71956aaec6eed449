"""The tests of many nodes as arrays, so that one call routes all their rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from dtree_core.data import UNSEEN, Feature, Floats, Ints
from dtree_core.search.level import starts_of
from dtree_core.splits import (
    LINEAR,
    MISSING,
    NO_BRANCH,
    NO_TEST,
    CategorySplit,
    LinearSplit,
    Split,
    ThresholdSplit,
)

_CODE_BITS = 32


@lru_cache(maxsize=64)
def _one_each(categories: int) -> tuple[tuple[int], ...]:
    return tuple((code,) for code in range(categories))


def subset_keys(subset: Ints, code: Ints) -> Ints:
    return subset << _CODE_BITS | code


def weighted_sum(coefficients: Floats, x: Floats, rows: Ints, which: Ints) -> Floats:
    """Each row's value under its own row of `coefficients`, added from left to right as it is printed."""
    total = np.zeros(len(rows))
    for feature in np.flatnonzero(coefficients.any(axis=0)):
        factor = coefficients[which, feature]
        with np.errstate(invalid="ignore"):  # a new row may hold infinity
            total += np.where(factor != 0, factor * x[feature, rows], 0)
    return total


@dataclass(frozen=True, eq=False)
class SplitArrays:
    """Indexed by node. `arrays[node]` gives one test as a `Split`."""

    columns: tuple[Feature, ...]
    feature: Ints
    branches: Ints
    threshold: Floats
    """NaN for categories."""
    gap: Floats
    """2 × nodes."""
    coefficients: Floats
    """Nodes × features where linear tests are in use, else nodes × 0."""
    subset: Ints
    """Which two-way grouping of categories each node uses, or −1."""
    keys: Ints
    """`subset_keys` of every category that a grouping places, ascending."""
    sides: Ints
    """The branch for each key."""

    @staticmethod
    def none(columns: tuple[Feature, ...], nodes: int, coefficients: int) -> SplitArrays:
        """Nodes without a test."""
        nothing = np.zeros(0, np.intp)
        return SplitArrays(
            columns,
            np.full(nodes, NO_TEST),
            np.zeros(nodes, np.intp),
            np.full(nodes, np.nan),
            np.full((2, nodes), np.nan),
            np.zeros((nodes, coefficients)),
            np.full(nodes, -1),
            nothing,
            nothing,
        )

    @staticmethod
    def join(parts: Sequence[SplitArrays]) -> SplitArrays:
        firsts = starts_of(np.array([(part.keys.max(initial=-1) >> _CODE_BITS) + 1 for part in parts]))
        pairs = list(zip(parts, firsts, strict=True))
        return SplitArrays(
            parts[0].columns,
            np.concatenate([part.feature for part in parts]),
            np.concatenate([part.branches for part in parts]),
            np.concatenate([part.threshold for part in parts]),
            np.concatenate([part.gap for part in parts], axis=1),
            np.concatenate([part.coefficients for part in parts]),
            np.concatenate([np.where(part.subset < 0, -1, part.subset + first) for part, first in pairs]),
            np.concatenate([part.keys + (first << _CODE_BITS) for part, first in pairs]),
            np.concatenate([part.sides for part in parts]),
        )

    def take(self, nodes: Ints) -> SplitArrays:
        return replace(
            self,
            feature=self.feature[nodes],
            branches=self.branches[nodes],
            threshold=self.threshold[nodes],
            gap=self.gap[:, nodes],
            coefficients=self.coefficients[nodes],
            subset=self.subset[nodes],
        )

    def __getitem__(self, node: int) -> Split:
        feature, threshold = self.feature.item(node), self.threshold.item(node)
        if not math.isnan(threshold):
            gap = self.gap.item(0, node), self.gap.item(1, node)
            if feature != LINEAR:
                return ThresholdSplit(self, node, feature, threshold, gap)
            terms = tuple((f, c) for f, c in enumerate(self.coefficients[node].tolist()) if c)
            return LinearSplit(self, node, feature, threshold, gap, terms)
        if self.subset.item(node) < 0:
            return CategorySplit(self, node, feature, _one_each(self.branches.item(node)))
        first = self.subset[node] << _CODE_BITS
        span = slice(*np.searchsorted(self.keys, [first, first + (1 << _CODE_BITS)]))
        codes, sides = self.keys[span] - first, self.sides[span]
        return CategorySplit(
            self, node, feature, tuple(tuple(codes[sides == side].tolist()) for side in (0, 1))
        )

    def values(self, x: Floats, rows: Ints, nodes: Ints) -> Floats:
        """The value that each row's test looks at."""
        feature = self.feature[nodes]
        value = x.take(np.maximum(feature, 0) * x.shape[1] + rows)
        if self.coefficients.size:
            linear = np.flatnonzero(feature == LINEAR)
            value[linear] = weighted_sum(self.coefficients, x, rows[linear], nodes[linear])
        return value

    def route(self, x: Floats, rows: Ints, nodes: Ints) -> Ints:
        """Each row's branch at its node, or MISSING, or NO_BRANCH."""
        value, threshold = self.values(x, rows, nodes), self.threshold[nodes]
        missing = np.isnan(value)
        named = np.isnan(threshold) & ~missing
        branch = (np.where(named, value, value > threshold) if named.any() else value > threshold).astype(
            np.intp
        )
        branch[branch == int(UNSEEN)] = NO_BRANCH
        if len(self.keys):
            subset = self.subset[nodes]
            grouped = np.flatnonzero(named & (subset >= 0) & (branch >= 0))
            key = subset_keys(subset[grouped], branch[grouped])
            at = np.searchsorted(self.keys, key).clip(max=len(self.keys) - 1)
            branch[grouped] = np.where(self.keys[at] == key, self.sides[at], NO_BRANCH)
        branch[missing] = MISSING
        return branch
