"""The first half of the search: within each node, sum the rows that have the same value."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dtree_core.criteria import CRITERIA
from dtree_core.data import Dataset, Floats, Ints, Mask
from dtree_core.level import Level, Tally, sum_by


@dataclass(frozen=True, eq=False)
class Groups:
    """Sums by value, ascending, for several columns. A segment is one column at one node."""

    stats: Floats
    """Statistics × groups. A group of missing values comes first in its segment and counts for nothing."""
    starts: Ints
    """Each segment's first group."""
    sizes: Ints
    varies: Mask
    """Whether the segment has two known values or more."""
    ends: Ints
    """Each group's last position in `keys`."""
    keys: NDArray[np.unsignedinteger]
    rank_mask: int

    @cached_property
    def known(self) -> Floats:
        """Statistics × segments."""
        return np.add.reduceat(self.stats, self.starts, axis=1)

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
    NumPy does with vector instructions, puts every node's rows in order. The label finds the entry's
    statistics again: it is the class where all rows weigh 1, and otherwise the entry's position.
    """

    def __init__(self, data: Dataset, level: Level, tally: Tally) -> None:
        self.level = level
        self.classes = len(data.classes)
        self.whole = bool((level.weight == 1).all())
        self.node_ends = np.bincount(level.node, minlength=level.size).cumsum() - 1
        y = data.y[level.row]
        if self.classes:
            self.y = y.astype(np.intp)
        else:
            # In units of each node's own spread, so that a large node's rounding cannot swamp a small one.
            spread = tally.impurity(CRITERIA["std"])
            self.z = (y - tally.mean[level.node]) / np.where(spread > 0, spread, 1)[level.node]
        self.by_class = self.whole and self.classes > 0
        self.label = self.y if self.by_class else np.arange(len(level))
        self.label_bits = ((self.classes if self.by_class else len(level)) - 1).bit_length()
        self._bases: dict[int, NDArray[np.unsignedinteger]] = {}

    def group(self, ranks: NDArray[np.uint32], highest: int, merge_runs: bool = False) -> Groups:
        """`ranks` is columns × entries. With `merge_runs`, neighbours of one class become one group."""
        rank_bits = highest.bit_length()
        base = self._base(rank_bits)
        packed = np.left_shift(ranks, self.label_bits, dtype=base.dtype)
        packed |= base
        packed.sort(axis=1)
        keys = packed.ravel()
        label = keys & ((1 << self.label_bits) - 1)
        keys >>= self.label_bits

        segment_ends = (np.arange(len(ranks))[:, None] * len(self.level) + self.node_ends).ravel()
        last = np.empty(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=last[:-1])
        last[segment_ends] = True
        if merge_runs and self.by_class:
            # Both neighbours must be alone with their values: equal values may hide another class.
            last[1:-1] &= ~(last[:-2] & last[2:] & (label[1:-1] == label[2:]))
            last[segment_ends] = True
        ends = np.flatnonzero(last)
        stops = np.searchsorted(ends, segment_ends) + 1
        starts = np.concatenate([[0], stops[:-1]])

        stats = self._sum(label, ends)
        rank_mask = (1 << rank_bits) - 1
        missing = keys[ends[starts]] & rank_mask == 0
        stats[:, starts[missing]] = 0
        return Groups(stats, starts, stops - starts, stops - starts - missing > 1, ends, keys, rank_mask)

    def _base(self, rank_bits: int) -> NDArray[np.unsignedinteger]:
        """Node and label, with room for a rank between them, in the narrowest type: it sorts fastest."""
        if rank_bits not in self._bases:
            shift = rank_bits + self.label_bits
            kind = np.uint32 if shift + (self.level.size - 1).bit_length() <= 32 else np.uint64
            self._bases[rank_bits] = (self.level.node << shift | self.label).astype(kind)
        return self._bases[rank_bits]

    def _sum(self, label: NDArray[np.integer], ends: Ints) -> Floats:
        size = len(ends)
        group = np.zeros(len(label), np.intp)
        if self.classes or size < len(label):
            group[ends[:-1] + 1] = 1
            group.cumsum(out=group)
        entry = label.astype(np.intp)
        weight = None if self.whole else self.level.weight.take(entry)
        if self.classes:
            y = entry if self.by_class else self.y.take(entry)
            y *= size
            group += y
            return sum_by(group, weight, self.classes * size).reshape(self.classes, size)
        stats = np.empty((3, len(label)))
        stats[0] = 1 if weight is None else weight
        self.z.take(entry, out=stats[1], mode="clip")
        np.square(stats[1], out=stats[2])
        if weight is not None:
            stats[1:] *= weight
        return stats if size == len(label) else np.array([sum_by(group, row, size) for row in stats])
