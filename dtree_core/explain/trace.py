"""The path of one row down a tree."""

from dataclasses import dataclass

import numpy as np

from dtree_core.data import Floats, Ints, Mask
from dtree_core.prediction import descend
from dtree_core.tree import Tree


@dataclass(frozen=True, eq=False)
class Trace:
    """One row's path. The arrays run over the nodes that it reaches, depth-first."""

    row: Floats
    """Its value of each feature, coded as the tree's data is."""
    nodes: Ints
    weight: Floats
    """How much of the row gets there: 1, unless a missing value has shared it out."""
    ends: Mask
    seen: Floats
    """The value that the node's test looks at."""
    branch: Ints
    """The branch that it takes at an inner node, or MISSING, or NO_BRANCH."""
    values: Floats
    """The class probabilities, or the predicted number alone."""

    def heaviest(self, most: int, among: Mask | None = None) -> Ints:
        """Up to `most` positions in the arrays, in order: those that carry most of the row."""
        at = np.arange(len(self.nodes)) if among is None else np.flatnonzero(among)
        return np.sort(at[np.argsort(-self.weight[at], kind="stable")[:most]])


def trace(tree: Tree, row: Floats) -> Trace:
    x, size = row[:, None], len(tree.parent)
    reached, weight, ends = np.zeros(size, bool), np.zeros(size), np.zeros(size, bool)
    for visits in descend(tree, x):
        reached[visits.node], weight[visits.node], ends[visits.node] = True, visits.weight, visits.ends
    nodes = tree.nodes[reached[tree.nodes]]
    inner = np.flatnonzero(tree.branches[nodes])
    seen, branch = np.full(len(nodes), np.nan), np.zeros(len(nodes), np.intp)
    seen[inner] = tree.splits.values(x, np.zeros_like(inner), nodes[inner])
    branch[inner] = tree.splits.route(x, np.zeros_like(inner), nodes[inner])
    return Trace(row, nodes, weight[nodes], ends[nodes], seen, branch, tree.value[:, ends] @ weight[ends])
