"""The orders in which a finished tree's nodes can be taken up."""

import heapq
from collections.abc import Iterator
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from dtree_core.data import Ints
from dtree_core.tree import Tree

Order = Literal["depth-first", "breadth-first", "best-first"]


_best_first: WeakKeyDictionary[Tree, Ints] = WeakKeyDictionary()
"""Kept while the tree lives, since each position of a slider asks again."""


def best_first(tree: Tree) -> Ints:
    """Of the nodes that wait, the split that removes the most impurity goes next. Leaves never wait."""
    if tree not in _best_first:
        _best_first[tree] = np.fromiter(_by_priority(tree), np.intp)
    return _best_first[tree]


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
