"""C4.5's error-based pruning, with subtree raising, as Weka's J48 does it."""

from statistics import NormalDist

import numpy as np

from dtree_core.data import Floats, Ints, Mask
from dtree_core.pruning.cuts import Cut, Pruned, raise_children, recount
from dtree_core.pruning.methods import Stop
from dtree_core.search.c45 import TOLERANCE
from dtree_core.search.level import Level, Tally, starts_of, sum_by
from dtree_core.search.routing import flow
from dtree_core.tree import Tree

SLACK = 0.1
"""The smaller tree wins unless it is estimated to make this many more errors."""


def estimated_errors(n: Floats, errors: Floats, confidence: float) -> Floats:
    """U(N, e): the upper confidence limit on the errors of a leaf that has e wrong out of N."""
    z = NormalDist().inv_cdf(1 - confidence)
    filled = n > TOLERANCE
    n = np.where(filled, n, 1)
    e = np.maximum(errors, 1)
    f = np.minimum((e + 0.5) / n, 1)
    normal = n * (f + z**2 / (2 * n) + z * np.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))) / (1 + z**2 / n)
    from_one = np.where(e + 0.5 >= n, np.maximum(n, e), normal)
    with_none = n * (1 - confidence ** (1 / n))
    return np.where(errors < 1, with_none + errors * (from_one - with_none), from_one) * filled


def heaviest_children(tree: Tree, nodes: Ints, weight: Floats) -> Ints:
    """The heaviest child of each of these inner nodes. The last wins a tie."""
    children, starts = tree.children_of(nodes), starts_of(tree.branches[nodes])
    most = np.repeat(np.maximum.reduceat(weight[children], starts), tree.branches[nodes])
    return np.maximum.reduceat(children * (weight[children] > most - TOLERANCE), starts)


def prune_by_confidence(tree: Tree, confidence: float, keep: Mask) -> Pruned:
    pruner = _Pruner(tree, confidence, keep)
    pruner.prune()
    raised = any(cut.raised is not None for cut in pruner.cuts)
    return Pruned(recount(pruner.tree) if raised else pruner.tree, lambda: pruner.cuts)


class _Pruner:
    """Prunes a depth at a time, from the deepest. A raised subtree has new rows, so it is pruned again."""

    def __init__(self, tree: Tree, confidence: float, keep: Mask) -> None:
        self.tree, self.confidence, self.keep = tree, confidence, keep
        size = len(tree.parent)
        self.weight, self.estimate = np.zeros(size), np.zeros(size)
        self.leaves = np.ones(size, np.intp)
        self.waiting: list[list[tuple[Ints, Level]]] = [[] for _ in tree.families]
        """By depth: inner nodes and their rows."""
        self.cuts: list[Cut] = []

    def prune(self) -> None:
        depth = self._distribute(np.zeros(1, np.intp), Level.root(len(self.tree.data)), 0)
        while depth >= 0:
            if not self.waiting[depth]:
                depth -= 1
                continue
            nodes, levels = zip(*self.waiting[depth], strict=True)
            self.waiting[depth] = []
            depth = max(depth, self._judge(np.concatenate(nodes), Level.join(levels), depth))

    def _as_leaves(self, level: Level) -> tuple[Floats, Floats]:
        tally = Tally.of(self.tree.data, level)
        return tally.weight, estimated_errors(tally.weight, tally.minority, self.confidence)

    def _distribute(self, nodes: Ints, level: Level, depth: int) -> int:
        """Sends these rows down from these nodes. Returns the deepest depth at which a node now waits."""
        for reached, rows in flow(self.tree, nodes, level):
            self.weight[reached], self.estimate[reached] = self._as_leaves(rows)
            self.leaves[reached] = 1
            inner = self.tree.branches[reached] > 0
            if inner.any():
                self.waiting[depth].append((reached[inner], rows.nodes(inner)))
                depth += 1
        return depth - 1

    def _judge(self, nodes: Ints, level: Level, depth: int) -> int:
        tree = self.tree
        children, starts = tree.children_of(nodes), starts_of(tree.branches[nodes])
        heaviest = heaviest_children(tree, nodes, self.weight)

        as_leaf = self.estimate[nodes]
        as_subtree = np.add.reduceat(self.estimate[children], starts)
        as_branch = as_leaf.copy()
        deep = tree.branches[heaviest] > 0
        as_branch[deep] = self._through(heaviest[deep], level.nodes(deep))
        leaves = np.add.reduceat(self.leaves[children], starts)

        free, slack = ~self.keep[nodes], SLACK + TOLERANCE
        cut = free & (as_leaf < as_subtree + slack) & (as_leaf < as_branch + slack)
        lift = free & ~cut & (as_branch < as_subtree + slack)
        for at in np.flatnonzero(cut | lift):
            figures = float(as_leaf[at]), float(as_subtree[at]), int(leaves[at]), float(as_branch[at])
            raised = int(heaviest[at]) if lift[at] else None
            self.cuts.append(Cut(int(nodes[at]), Stop.CONFIDENCE, *figures, raised))
        self.estimate[nodes[~cut]], self.leaves[nodes[~cut]] = as_subtree[~cut], leaves[~cut]
        self.tree = tree.cut(nodes[cut], Stop.CONFIDENCE)
        if not lift.any():
            return depth
        self.tree = raise_children(self.tree, heaviest[lift])
        return self._distribute(nodes[lift], level.nodes(lift), depth)

    def _through(self, tops: Ints, level: Level) -> Floats:
        """The estimated errors of each of these subtrees, if it had these rows."""
        total, owner = np.zeros(len(tops)), np.arange(len(tops))
        for reached, rows in flow(self.tree, tops, level):
            branches = self.tree.branches[reached]
            total += sum_by(owner, self._as_leaves(rows)[1] * (branches == 0), len(tops))
            owner = np.repeat(owner, branches)
        return total
