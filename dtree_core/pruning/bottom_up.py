"""Methods that compare each node as a leaf with the subtree under it, from the leaves up."""

import numpy as np

from dtree_core.data import Dataset, Floats, Mask
from dtree_core.prediction import descend, loss
from dtree_core.pruning.cuts import Cut, Pruned
from dtree_core.pruning.methods import Stop
from dtree_core.search.level import sum_by
from dtree_core.tree import Tree

COLLAPSE_SLACK = 1e-3
_ROUNDING = 1e-11


def cheapest_subtree(
    tree: Tree, reason: Stop, cost: Floats, keep: Mask, penalty: float = 0.0, own: Floats | None = None
) -> Pruned:
    """The smallest subtree with the least cost + penalty × leaves.

    `cost` is each node's as a leaf, and `own` the part of it that stays when the node keeps its test.
    """
    best, below = cost.copy(), np.zeros(len(cost)) if own is None else own.copy()
    leaves, leaves_below = np.ones(len(cost)), np.zeros(len(cost))
    cut = np.zeros(len(cost), bool)
    for parents, children, starts in reversed(tree.families):
        below[parents] += np.add.reduceat(best[children], starts)
        leaves_below[parents] = np.add.reduceat(leaves[children], starts)
        as_subtree = below[parents] + penalty * leaves_below[parents]
        cut[parents] = (cost[parents] + penalty <= as_subtree * (1 + _ROUNDING)) & ~keep[parents]
        stay = parents[~cut[parents]]
        best[stay], leaves[stay] = below[stay], leaves_below[stay]

    def cuts() -> list[Cut]:
        nodes = [
            int(node) for family in reversed(tree.families) for node in family.parents[cut[family.parents]]
        ]
        return [Cut(n, reason, float(cost[n]), float(below[n]), int(leaves_below[n])) for n in nodes]

    return Pruned(tree.cut(cut, reason), cuts)


def reduced_error(tree: Tree, rows: Dataset, keep: Mask) -> Pruned:
    """Cuts wherever a leaf does no worse on the pruning rows (Quinlan, 1987)."""
    cost, own = errors_on(tree, rows)
    return cheapest_subtree(tree, Stop.REDUCED_ERROR, cost, keep, own=own)


def errors_on(tree: Tree, rows: Dataset) -> tuple[Floats, Floats]:
    """Each node's errors as a leaf: on all the rows that reach it, and on those that go no further."""
    size = len(tree.parent)
    cost, own = np.zeros(size), np.zeros(size)
    for row, node, weight, ends in descend(tree, rows.x):
        errors = weight * loss(rows, tree.prediction[node], rows.y[row])
        cost += sum_by(node, errors, size)
        own += sum_by(node, errors * ends, size)
    return cost, own


def collapse(tree: Tree, keep: Mask) -> Pruned:
    """Cuts each subtree that gets no more training rows right than a leaf, as C4.5 always does."""
    return cut_topmost(tree, (_subtree_errors(tree) >= tree.errors - COLLAPSE_SLACK) & ~keep, Stop.COLLAPSED)


def merge_alike(tree: Tree, keep: Mask) -> Pruned:
    """Cuts each subtree whose leaves all predict one class."""
    differs = tree.prediction != tree.prediction[tree.parent]
    return cut_topmost(tree, (tree.sum_up(differs) == differs) & ~keep, Stop.MERGED)


def _subtree_errors(tree: Tree) -> Floats:
    return tree.sum_up(np.where(tree.branches == 0, tree.errors, 0))


def cut_topmost(tree: Tree, cut: Mask, reason: Stop) -> Pruned:
    cut = cut & (tree.branches > 0)
    pruned = tree.cut(cut, reason)

    def cuts() -> list[Cut]:
        below = _subtree_errors(tree)
        nodes = pruned.nodes[cut[pruned.nodes]].tolist()
        return [Cut(n, reason, float(tree.errors[n]), float(below[n]), int(tree.leaves[n])) for n in nodes]

    return Pruned(pruned, cuts)
