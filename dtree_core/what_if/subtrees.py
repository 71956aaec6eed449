"""Scoring many prunings of one tree on the same rows, while sending those rows down only once."""

from collections.abc import Iterator

import numpy as np

from dtree_core.data import Dataset, Floats, Ints
from dtree_core.growth import Progress
from dtree_core.prediction import Visits, blend, decide, endings, loss, predict
from dtree_core.tree import Tree

_FIRST_ROWS = 1_000
_ENTRIES = 1_000_000
"""About how many parts of rows are held at once: a row with missing values can end in many leaves."""


def stand_ins(grown: Tree, pruned: Tree) -> Ints:
    """For each node of `grown`, the topmost cut node above it, or else the node itself."""
    top = np.arange(len(grown.parent))
    for _, children, _ in grown.families:
        above = top[grown.parent[children]]
        top[children] = np.where(pruned.branches[above] == 0, above, children)
    return top


def has_raised(grown: Tree, pruned: Tree) -> bool:
    """Whether a node that still has a test has taken over the test of one below it."""
    moved = pruned.first_child != grown.first_child
    return bool(moved.any() and (moved & (pruned.branches > 0) & (pruned.depth >= 0)).any())


class Subtrees:
    """Scores prunings of one tree. A row that ended under a cut node now ends at that node."""

    def __init__(self, grown: Tree, rows: Dataset) -> None:
        self._grown, self._rows = grown, rows
        # Empty leaves can far outnumber the rows. Each predicts as its parent does, and takes its place here.
        filled = grown.weight > 0
        self._filled, place = np.flatnonzero(filled), filled.cumsum() - 1
        self._place = np.where(filled, place, place[grown.parent])
        self._added: list[bytes] = []
        self._sums: dict[bytes, Floats] = {}
        self._stand_ins: dict[bytes, np.ndarray] = {}

    def add(self, pruned: Tree) -> None:
        """Adds a pruned tree to those to score, keeping only which nodes it cuts."""
        raised = has_raised(self._grown, pruned)
        shape = pruned.first_child.tobytes() if raised else b""
        key = np.packbits(pruned.branches > 0).tobytes() + shape
        self._added.append(key)
        if key in self._sums:
            return
        if raised:  # rows take new paths
            self._sums[key] = self._sum(predict(pruned, self._rows.x), self._rows.y)
        else:
            self._sums[key] = np.zeros(2)
            self._stand_ins[key] = stand_ins(self._grown, pruned)[self._filled].astype(np.int32)

    def losses(self, progress: Progress) -> Floats:
        """For each tree added, the sum of the rows' losses and the sum of their squares."""
        grown, sums = self._grown, {key: known.copy() for key, known in self._sums.items()}
        for part, ends in self._endings() if self._stand_ins else ():
            y, ends = self._rows.y[part], ends._replace(node=self._place[ends.node])
            whole = np.bincount(ends.row, minlength=len(y))[ends.row] == 1
            node, actual = ends.node[whole], y[ends.row[whole]]
            shared_rows, row = np.unique(ends.row[~whole], return_inverse=True)
            shared = Visits(row, ends.node[~whole], ends.weight[~whole], ends.ends[~whole])
            for key, top in self._stand_ins.items():
                progress(part.start / len(self._rows))
                sums[key] += self._sum(grown.prediction[top[node]], actual)
                if len(shared_rows):
                    values = blend(grown.value, [shared._replace(node=top[shared.node])], len(shared_rows))
                    sums[key] += self._sum(decide(grown.data, values), y[shared_rows])
        return np.array([sums[key] for key in self._added])

    def _endings(self) -> Iterator[tuple[slice, Visits]]:
        start, size = 0, _FIRST_ROWS
        while start < len(self._rows):
            part = slice(start, start + size)
            batches = endings(self._grown, self._rows.x[:, part])
            ends = Visits(*map(np.concatenate, zip(*batches, strict=True)))
            yield part, ends
            start, size = part.stop, max(1, size * _ENTRIES // max(len(ends.row), size))

    def _sum(self, predicted: Ints | Floats, actual: Ints | Floats) -> Floats:
        losses = loss(self._rows, predicted, actual)
        return np.array([losses.sum(), np.square(losses).sum()])
