"""The first half of the search: within each node, sum the rows that have the same value."""

from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import NDArray

from dtree_core.data import Floats, Ints
from dtree_core.search.level import Level
from dtree_core.search.ranks import Ranks
from dtree_core.search.statistics import Statistics, Sums

type _Keys = NDArray[np.integer]


@dataclass(frozen=True, eq=False)
class Groups:
    """Sums by value, ascending, for several columns. A segment is one column at one node."""

    statistics: Statistics
    sums: Sums
    """A group of missing values comes first in its segment and counts for nothing."""
    totals: Sums
    """Statistics × segments."""
    starts: Ints
    """Each segment's first group."""
    sizes: Ints
    values: Ints
    """Each segment's number of groups, not counting the one of missing values."""
    ends: Ints
    """Each group's last position in `keys`."""
    keys: _Keys
    rank_mask: int

    @cached_property
    def stats(self) -> Floats:
        return self.sums * self.statistics.unit

    @cached_property
    def known(self) -> Floats:
        return self.totals * self.statistics.unit

    @cached_property
    def segment(self) -> Ints:
        """Each group's segment."""
        return np.repeat(np.arange(len(self.starts)), self.sizes)

    def rank(self, groups: Ints | slice, after: int = 0) -> Ints:
        """The rank of each group's highest value or, with `after=1`, of the value that follows it."""
        return (self.keys.take(self.ends[groups] + after, mode="clip") & self.rank_mask).astype(np.intp)


class Grouper:
    """Groups one level's entries by any columns.

    An entry's node, rank and label are packed into one whole number, so that a single plain sort, which
    NumPy does with vector instructions, puts every node's rows in order.
    """

    def __init__(self, level: Level, statistics: Statistics) -> None:
        self.level, self.statistics = level, statistics
        self.node_ends = np.bincount(level.node, minlength=level.size).cumsum() - 1
        self.label_bits = ((statistics.width if statistics.by_class else len(level)) - 1).bit_length()
        self._base = cache(partial(_base_keys, level, statistics.label, self.label_bits))

    def group(self, ranked: Ranks, columns: Ints, rows: Ints, merge_runs: bool = False) -> Groups:
        """The groups of these columns. `rows` indexes `ranked`; `merge_runs` joins runs of one class."""
        rank_bits = int(ranked.highest[columns].max()).bit_length()
        keys, label = self._sorted(ranked, columns, rows, rank_bits)

        segment_ends = (np.arange(len(columns))[:, None] * len(rows) + self.node_ends).ravel()
        last = np.empty(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=last[:-1])
        last[segment_ends] = True
        if merge_runs and self.statistics.by_class:
            # Both neighbours must be alone with their values: equal values may hide another class.
            last[1:-1] &= ~(last[:-2] & last[2:] & (label[1:-1] == label[2:]))
            last[segment_ends] = True
        ends = np.flatnonzero(last)
        stops = np.searchsorted(ends, segment_ends) + 1
        starts = np.concatenate([[0], stops[:-1]])

        rank_mask = (1 << rank_bits) - 1
        missing = None if ranked.complete[columns].all() else keys & rank_mask == 0
        sums = self.statistics.sum(label.astype(np.intp, copy=False).reshape(len(columns), -1), ends, missing)
        has_missing = keys[ends[starts]] & rank_mask == 0
        sums[:, starts[has_missing]] = 0
        sizes, totals = stops - starts, np.add.reduceat(sums, starts, axis=1)
        return Groups(
            self.statistics, sums, totals, starts, sizes, sizes - has_missing, ends, keys, rank_mask
        )

    def _sorted(self, ranked: Ranks, columns: Ints, rows: Ints, rank_bits: int) -> tuple[_Keys, _Keys]:
        """The (node, rank) keys of one column after another, in order, and their labels."""
        base = self._base(rank_bits)
        ranks = np.empty((len(columns), len(rows)), np.uint32)
        for out, column in zip(ranks, columns, strict=True):
            ranked.ranks[column].take(rows, out=out, mode="clip")
        packed = ranks.astype(base.dtype, copy=False)
        packed <<= self.label_bits
        packed |= base
        packed.sort(axis=1)
        keys = packed.ravel()
        label = keys & ((1 << self.label_bits) - 1)
        keys >>= self.label_bits
        return keys, label


def _base_keys(level: Level, label: Ints, label_bits: int, rank_bits: int) -> _Keys:
    """Each entry's node and label, with room between them for its rank."""
    shift = rank_bits + label_bits
    narrow = shift + (level.size - 1).bit_length() <= 32  # sorts twice as fast
    return (level.node << shift | label).astype(np.uint32 if narrow else np.int64)
