"""The orders in which a finished tree's nodes can be taken up."""

import heapq
from collections.abc import Iterator
from typing import Literal

import numpy as np

from dtree_core.data import Ints
from dtree_core.tree import Tree, once_per_tree

Order = Literal["depth-first", "breadth-first", "best-first"]


@once_per_tree
def best_first(tree: Tree) -> Ints:
    """Of the nodes that wait, the split that removes the most impurity goes next. Leaves never wait."""
    return np.fromiter(_by_priority(tree), np.intp)


def _by_priority(tree: Tree) -> Iterator[int]:
    removed = tree.gain * tree.weight
    removed = (removed / (removed.max() or 1)).round(12)
    priority = np.where(tree.branches > 0, -removed, -np.inf)
    waiting = [(0.0, 0)]
    while waiting:
        _, node = heapq.heappop(waiting)
        yield node
        for child in tree.children(node):
            heapq.heappush(waiting, (float(priority[child]), child))


def in_order(tree: Tree, order: Order) -> Ints:
    if order == "depth-first":
        return tree.nodes
    if order == "breadth-first":
        return np.concatenate([[0], *(family.children for family in tree.families)])
    return best_first(tree)
