"""The orders in which a finished tree's nodes can be taken up."""

from typing import Literal

import numpy as np

from dtree_core.data import Ints
from dtree_core.tree import Tree

Order = Literal["depth-first", "breadth-first", "best-first"]


def in_order(tree: Tree, order: Order) -> Ints:
    if order == "depth-first":
        return tree.nodes
    if order == "breadth-first":
        return np.concatenate([[0], *(family.children for family in tree.families)])
    return tree.best_first
