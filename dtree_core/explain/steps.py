"""The walkthrough: the numbered steps in which a finished model is shown growing and being pruned."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

import numpy as np

from dtree_core.data import Ints
from dtree_core.model import Model
from dtree_core.pruning.methods import Stop
from dtree_core.search.level import starts_of
from dtree_core.tree import Tree

Order = Literal["depth-first", "breadth-first", "best-first"]

_AFTER_SEARCH = (
    *(Stop.NONE, Stop.ZERO_GAIN, Stop.PENALTY, Stop.NO_AVERAGE),
    *(Stop.MIN_GAIN, Stop.NOT_SIGNIFICANT, Stop.MAX_LEAVES),
)
"""A node that stops for another reason does so before any candidate is scored."""


class Phase(StrEnum):
    ROWS = "rows"
    CANDIDATES = "candidates"
    DECISION = "decision"
    """The choice and the split, or the reason for a leaf."""
    CUT = "cut"
    DONE = "done"


@dataclass(frozen=True)
class Position:
    """The node and the phase that one step shows."""

    node: int
    phase: Phase
    shown: int | None = None
    """When candidates come one at a time: how many, in column order, are on show."""
    cuts: int = 0
    """How many of the model's cuts are made. In the CUT phase the last of them is this step's."""


class Walkthrough:
    """Steps count from 0: each node of `model.stopped`, then each cut, then one that sums up."""

    def __init__(self, model: Model, order: Order = "depth-first", one_by_one: bool = False) -> None:
        self.model, self.order, self.one_by_one = model, order, one_by_one
        tree = model.stopped
        self.nodes = _in_order(tree, order)
        scored = np.isin(tree.stop, _AFTER_SEARCH) * (tree.options if one_by_one else tree.options > 0)
        # An empty branch has no rows to look at, so it takes a single step.
        steps = (1 + (tree.weight > 0) + scored)[self.nodes]
        self._starts = starts_of(steps)
        self.growth_steps = int(steps.sum())

        # By node id, and −1 for nodes that the walkthrough never reaches.
        self.visited, self.decided, self.appears = np.full((3, len(tree.parent)), -1)
        self.visited[self.nodes] = self._starts
        self.decided[self.nodes] = self._starts + steps - 1
        self.appears[self.nodes] = np.where(self.nodes == 0, 0, self.decided[tree.parent[self.nodes]])

    def __len__(self) -> int:
        return self.growth_steps + len(self.model.cuts) + 1

    def position(self, step: int) -> Position:
        """What a step shows. A step out of range counts as the first or the last."""
        step, cuts = max(step, 0), self.model.cuts
        if step >= self.growth_steps:
            made = step - self.growth_steps + 1
            if made > len(cuts):
                return Position(0, Phase.DONE, cuts=len(cuts))
            return Position(cuts[made - 1].node, Phase.CUT, cuts=made)
        node = int(self.nodes[np.searchsorted(self._starts, step, side="right") - 1])
        if step == self.decided[node]:
            return Position(node, Phase.DECISION)
        if step == self.visited[node]:
            return Position(node, Phase.ROWS)
        return Position(node, Phase.CANDIDATES, int(step - self.visited[node]) if self.one_by_one else None)

    def tree_at(self, step: int) -> Tree:
        """The tree that a step draws on. During growth, `appears` and `decided` say how much of it shows."""
        return self.model.after(self.position(step).cuts)

    def step_of(self, node: int, phase: Phase) -> int:
        """The step of a phase at a node of `model.stopped`, or its decision if it lacks that phase."""
        if phase in (Phase.CUT, Phase.DONE):
            return len(self) - 1
        if phase == Phase.ROWS:
            return int(self.visited[node])
        return int(
            self.decided[node] if phase == Phase.DECISION else min(self.visited[node] + 1, self.decided[node])
        )

    def carry_over(self, step: int, earlier: Walkthrough) -> int:
        """The step here at the same path and phase as a step of another walkthrough, or the nearest above."""
        position = earlier.position(step)
        if position.phase == Phase.CUT:
            return min(self.growth_steps + position.cuts - 1, len(self) - 1)
        path = earlier.model.stopped.path(position.node)
        for length in range(len(path), 0, -1):
            if (node := self.model.stopped.find(path[:length])) is not None:
                return self.step_of(node, position.phase if length == len(path) else Phase.DECISION)
        return self.step_of(0, Phase.DECISION if path else position.phase)


def _in_order(tree: Tree, order: Order) -> Ints:
    if order == "depth-first":
        return tree.nodes
    if order == "breadth-first":
        return np.concatenate([[0], *(family.children for family in tree.families)])
    return tree.best_first
