"""Finding the training rows at a node again, since nodes store no rows."""

from collections.abc import Iterator

import numpy as np

from dtree_core.data import Ints
from dtree_core.search.level import Level
from dtree_core.tree import Tree


def step_down(tree: Tree, nodes: Ints, level: Level) -> Level:
    """The level of the children of these inner nodes, with missing values shared out as in growth."""
    branch = tree.splits.route(tree.data.x, level.row, nodes[level.node])
    return level.divide(branch, tree.branches[nodes])


def flow(tree: Tree, nodes: Ints | None = None, level: Level | None = None) -> Iterator[tuple[Ints, Level]]:
    """Yields (nodes, their rows) for each depth: from the root, or from the given nodes and rows."""
    if nodes is None or level is None:
        nodes, level = np.zeros(1, np.intp), Level.root(len(tree.data))
    while True:
        yield nodes, level
        inner = tree.branches[nodes] > 0
        if not inner.any():
            return
        level = step_down(tree, nodes[inner], level.nodes(inner))
        nodes = tree.children_of(nodes[inner])


def rows_at(tree: Tree, node: int) -> Level:
    """The level of one node. Its rows are positions in `tree.data`, ascending."""
    level = Level.root(len(tree.data))
    for child in tree.lineage(node)[1:]:
        level = step_down(tree, tree.parent[[child]], level)
        level = level.nodes(np.arange(level.size) == tree.branch(child))
    return level.entries(np.argsort(level.row, kind="stable"))
