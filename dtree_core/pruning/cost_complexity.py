"""CART's cost-complexity pruning: minimise cost + α × leaves, where the cost is impurity or error."""

import heapq
from typing import NamedTuple

import numpy as np

from dtree_core.criteria import TOLERANCE
from dtree_core.data import Floats, Mask
from dtree_core.pruning.bottom_up import Pruned, cheapest_subtree
from dtree_core.pruning.cuts import Cut
from dtree_core.tree import Stop, Tree


class PathStep(NamedTuple):
    """From this α up to the next step's, the best tree has this many leaves and this cost."""

    alpha: float
    leaves: int
    cost: float


def node_costs(tree: Tree, reason: Stop) -> Floats:
    """R(t), for `Stop.COST_COMPLEXITY` or `Stop.ERROR_SIZE`."""
    costs = tree.weight * tree.impurity if reason == Stop.COST_COMPLEXITY else tree.errors
    return costs / tree.weight[0]


def prune_to_alpha(tree: Tree, reason: Stop, alpha: float, keep: Mask) -> Pruned:
    """At α = 0 nothing is cut, as in scikit-learn, not even a split that saves nothing."""
    if alpha == 0:
        return Pruned(tree, list)
    pruned = cheapest_subtree(tree, reason, node_costs(tree, reason), keep, alpha).tree
    gone = (pruned.depth < 0) | (pruned.branches == 0)
    return Pruned(pruned, lambda: weakest_links(tree, reason, gone))


def weakest_links(tree: Tree, reason: Stop = Stop.COST_COMPLEXITY, allowed: Mask | None = None) -> list[Cut]:
    """Cuts, again and again, the node whose leaves save the least each, until no allowed node is left."""
    costs = node_costs(tree, reason)
    cost, parent, leaves = costs.tolist(), tree.parent.tolist(), tree.leaves.tolist()
    below = tree.sum_up(np.where(tree.branches == 0, costs, 0)).tolist()
    inner = (tree.branches > 0) & (tree.depth >= 0)
    nodes = np.flatnonzero(inner if allowed is None else inner & allowed).tolist()

    def entry(node: int) -> tuple[float, int, int]:
        return (cost[node] - below[node]) / (leaves[node] - 1), node, leaves[node]

    waiting = [entry(node) for node in nodes]
    heapq.heapify(waiting)
    cuts = []
    while waiting:
        _, node, leaves_then = heapq.heappop(waiting)
        if leaves_then != leaves[node]:  # a cut below can only have raised its α, so it goes back in line
            heapq.heappush(waiting, entry(node))
            continue
        above = []
        ancestor = parent[node]
        while ancestor >= 0 and leaves[ancestor] > 1:
            above.append(ancestor)
            ancestor = parent[ancestor]
        if ancestor >= 0:  # it went with an earlier cut
            continue
        cuts.append(Cut(node, reason, cost[node], below[node], leaves[node]))
        rise, removed = cost[node] - below[node], leaves[node] - 1
        for ancestor in (node, *above):
            below[ancestor] += rise
            leaves[ancestor] -= removed
    return cuts


def cost_complexity_path(tree: Tree, reason: Stop = Stop.COST_COMPLEXITY) -> list[PathStep]:
    """The whole tree at α = 0, then each α at which it shrinks. Cuts that tie are one step."""
    costs = node_costs(tree, reason)
    leaves = tree.nodes[tree.branches[tree.nodes] == 0]
    path = [PathStep(0.0, len(leaves), float(costs[leaves].sum()))]
    for cut in weakest_links(tree, reason):
        last = path[-1]
        # A split that saves nothing goes at any α above 0, however small.
        alpha = cut.alpha if cut.alpha > TOLERANCE * cut.as_leaf else 0.0
        if len(path) > 1 and alpha <= last.alpha * (1 + TOLERANCE):
            alpha = max(alpha, path.pop().alpha)
        path.append(PathStep(alpha, last.leaves - cut.leaves + 1, last.cost + cut.as_leaf - cut.as_subtree))
    return path
