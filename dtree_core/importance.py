"""Feature importance, and which features a tree tests."""

from typing import NamedTuple

import numpy as np

from dtree_core.criteria import TOLERANCE
from dtree_core.data import Ints
from dtree_core.splits import LINEAR
from dtree_core.tree import Tree


class Importance(NamedTuple):
    feature: int
    """A position in the features, or LINEAR for all the linear tests together."""
    share: float
    tests: int


def importances(tree: Tree) -> list[Importance]:
    """Each tested feature's share of the impurity that the tree removes, largest first."""
    cost = tree.weight * tree.impurity
    removed = np.zeros(len(cost))
    for parents, children, starts in tree.families:
        removed[parents] = cost[parents] - np.add.reduceat(cost[children], starts)
    removed[removed < TOLERANCE * cost] = 0
    inner = tree.inner
    features, which, tests = np.unique(tree.splits.feature[inner], return_inverse=True, return_counts=True)
    shares = np.bincount(which, removed[inner]) / (removed.sum() or 1)
    found = map(Importance, features.tolist(), shares.tolist(), tests.tolist(), strict=True)
    return sorted(found, key=lambda importance: -round(importance.share, 12))


def tested_features(tree: Tree, nodes: Ints | None = None) -> list[int]:
    """The features that these inner nodes look at, in their order: by default all, from the root down."""
    found: dict[int, None] = {}
    nodes = tree.inner if nodes is None else nodes
    for node, feature in zip(nodes.tolist(), tree.splits.feature[nodes].tolist(), strict=True):
        found |= dict.fromkeys(tree.splits[node].features if feature == LINEAR else [feature])
    return list(found)


def untested_features(tree: Tree) -> list[int]:
    return sorted(set(range(len(tree.data.features))) - set(tested_features(tree)))
