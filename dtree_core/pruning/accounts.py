"""The terms behind one cut's figures, and the rows that it affects. Worked out on demand, for showing."""

from typing import NamedTuple

import numpy as np

from dtree_core.data import Dataset, Floats, Ints
from dtree_core.level import Tally
from dtree_core.prediction import loss, predict
from dtree_core.pruning.confidence import heaviest_children
from dtree_core.routing import flow, rows_at
from dtree_core.tree import Tree


class Changes(NamedTuple):
    """Rows whose prediction changes, those whose loss changes most first."""

    rows: Ints
    before: Ints | Floats
    after: Ints | Floats
    rise: Floats
    """In each row's loss: for classes, 1 where it becomes wrong and −1 where it becomes right."""


def subtree(tree: Tree, node: int) -> Ints:
    """The node and all under it, depth-first."""
    start = int(np.argmax(tree.nodes == node))
    return tree.nodes[start : start + tree.size[node]]


def leaves_under(tree: Tree, node: int) -> Ints:
    nodes = subtree(tree, node)
    return nodes[tree.branches[nodes] == 0]


def through_heaviest(tree: Tree, node: int) -> tuple[int, Tally]:
    """The node's heaviest child, and what that child's leaves would hold if it took all the node's rows."""
    child = heaviest_children(tree, np.array([node]), tree.weight)
    levels = flow(tree, child, rows_at(tree, node))
    tallies = [Tally.of(tree.data, level)[tree.branches[nodes] == 0] for nodes, level in levels]
    return int(child[0]), Tally.join(tallies)


def changes(before: Tree, after: Tree, node: int, data: Dataset) -> Changes:
    """Between two trees that differ only under this node."""
    rows = rows_at(before, node).row if data is before.data else np.arange(len(data))
    x = data.x[:, rows]
    old, new = predict(before, x), predict(after, x)
    rise = loss(data, new, data.y[rows]) - loss(data, old, data.y[rows])
    differ = np.flatnonzero(~np.isclose(old, new, rtol=1e-14, atol=0))
    differ = differ[np.argsort(-abs(rise[differ]), kind="stable")]
    return Changes(rows[differ], old[differ], new[differ], rise[differ])
