"""CART's cost-complexity pruning: minimise cost + α × leaves, where the cost is impurity or error."""

import heapq
from typing import NamedTuple

import numpy as np

from dtree_core.criteria import TOLERANCE
from dtree_core.data import Mask
from dtree_core.pruning.bottom_up import cheapest_subtree
from dtree_core.pruning.cuts import Cut, Pruned
from dtree_core.pruning.methods import METHODS, PruningMethod
from dtree_core.tree import Tree

type _WeakLink = tuple[float, int, float, float, int]
"""Minus the effective α, so that a heap has the strongest on top; the node; and a `Cut`'s figures."""
_ROUNDING = 1e-11


class PathStep(NamedTuple):
    """The best tree's leaves and cost, from this α up to the next step's."""

    alpha: float
    leaves: int
    cost: float


def prune_to_alpha(tree: Tree, method: PruningMethod, alpha: float, keep: Mask) -> Pruned:
    """The smallest subtree with the least cost + α × leaves. As in scikit-learn, α = 0 cuts nothing."""
    if alpha == 0:
        return Pruned(tree, list)
    pruned = cheapest_subtree(tree, method.stop, method.cost(tree), keep, alpha).tree
    gone = (pruned.depth < 0) | (pruned.branches == 0)
    return Pruned(pruned, lambda: weakest_links(tree, method, gone))


def weakest_links(tree: Tree, method: PruningMethod, allowed: Mask | None = None) -> list[Cut]:
    """Cuts, again and again, the node whose leaves save the least each. `allowed` holds whole subtrees.

    Worked out from the leaves up: a node starts as if all cuts under it were made, and takes back, strongest
    first, each that is no weaker than itself, since it would go before that one and take it along.
    """
    costs = method.cost(tree)
    under: dict[int, list[_WeakLink]] = {}
    for parents, children, starts in reversed(tree.families):
        figures = parents, costs[parents], np.add.reduceat(costs[children], starts), tree.branches[parents]
        for node, as_leaf, as_subtree, leaves in zip(*(column.tolist() for column in figures), strict=True):
            if allowed is not None and not allowed[node]:
                continue
            links = _merged([under.pop(child) for child in tree.children(node) if child in under])
            while links and -links[0][0] >= (as_leaf - as_subtree) / (leaves - 1) - _ROUNDING * as_leaf:
                _, _, its_leaf, its_subtree, its_leaves = heapq.heappop(links)
                as_subtree, leaves = as_subtree - its_leaf + its_subtree, leaves + its_leaves - 1
            as_subtree = as_subtree if as_subtree > _ROUNDING * as_leaf else 0.0
            heapq.heappush(links, ((as_subtree - as_leaf) / (leaves - 1), node, as_leaf, as_subtree, leaves))
            under[node] = links
    ordered = sorted(
        (link for links in under.values() for link in links), key=lambda link: (-link[0], link[1])
    )
    return [
        Cut(node, method.stop, as_leaf, as_subtree, leaves)
        for _, node, as_leaf, as_subtree, leaves in ordered
    ]


def _merged(heaps: list[list[_WeakLink]]) -> list[_WeakLink]:
    """The heaps merged into the largest, so that few links move."""
    *others, largest = sorted(heaps, key=len) or [[]]
    for heap in others:
        for link in heap:
            heapq.heappush(largest, link)
    return largest


def cost_complexity_path(tree: Tree, method: PruningMethod = METHODS["cost-complexity"]) -> list[PathStep]:
    """The whole tree at α = 0, then each α at which it shrinks. Cuts that tie are one step."""
    costs = method.cost(tree)
    leaves = tree.nodes[tree.branches[tree.nodes] == 0]
    path = [PathStep(0.0, len(leaves), float(costs[leaves].sum()))]
    for cut in weakest_links(tree, method):
        last, alpha = path[-1], cut.alpha
        if len(path) > 1 and alpha <= last.alpha * (1 + TOLERANCE):
            alpha = max(alpha, path.pop().alpha)
        path.append(PathStep(alpha, last.leaves - cut.leaves + 1, last.cost + cut.as_leaf - cut.as_subtree))
    return path
