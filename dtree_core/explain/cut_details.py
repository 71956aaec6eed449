"""The figures behind one cut, and the rows whose prediction it changes."""

from typing import NamedTuple

import numpy as np

from dtree_core.data import Dataset, Floats, Ints
from dtree_core.prediction import loss, predict
from dtree_core.pruning.confidence import heaviest_children
from dtree_core.scoring.sampling import take
from dtree_core.search.level import Tally
from dtree_core.search.routing import flow, rows_at
from dtree_core.splits import MISSING
from dtree_core.tree import Tree


class Changes(NamedTuple):
    """The rows whose prediction changes, largest change in loss first."""

    rows: Ints
    before: Ints | Floats
    after: Ints | Floats
    rise: Floats
    """In each row's loss: for classes, 1 where it becomes wrong and −1 where it becomes right."""


def leaves_under(tree: Tree, node: int) -> Ints:
    nodes = tree.subtree(node)
    return nodes[tree.branches[nodes] == 0]


def through_heaviest(tree: Tree, node: int) -> tuple[int, Tally]:
    """The node's heaviest child, and what that child's leaves would hold if it took all the node's rows."""
    child = heaviest_children(tree, np.array([node]), tree.weight)
    levels = flow(tree, child, rows_at(tree, node))
    tallies = [Tally.of(tree.data, level)[tree.branches[nodes] == 0] for nodes, level in levels]
    return int(child[0]), Tally.join(tallies)


def reaching(tree: Tree, node: int, data: Dataset) -> Dataset:
    """The rows that reach the node, wholly or in part."""
    rows = np.arange(len(data))
    for split, wanted in tree.tests_above(node):
        rows = rows[np.isin(split.route(data.x, rows), (wanted, MISSING))]
    return take(data, rows)


def changes(before: Tree, after: Tree, data: Dataset) -> Changes:
    old, new = predict(before, data.x), predict(after, data.x)
    rise = loss(data, new, data.y) - loss(data, old, data.y)
    differ = np.flatnonzero(~np.isclose(old, new, rtol=1e-14, atol=0))
    differ = differ[np.argsort(-abs(rise[differ]), kind="stable")]
    return Changes(differ, old[differ], new[differ], rise[differ])
