"""One step of post-pruning, and how to replay a list of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dtree_core.criteria import TOLERANCE
from dtree_core.data import Ints
from dtree_core.pruning.methods import Stop
from dtree_core.search.level import Tally
from dtree_core.search.routing import flow
from dtree_core.tree import Tree


@dataclass(frozen=True)
class Cut:
    """`as_leaf` and `as_subtree` are the two figures that the method compared, without any size penalty.

    Cost-complexity: impurity × share of all rows. Error + λ·size: errors ÷ all rows. Reduced-error: errors
    on the pruning rows. Confidence: estimated errors. The others: training errors. A numeric target's
    errors are squared.
    """

    node: int
    reason: Stop
    as_leaf: float
    as_subtree: float
    leaves: int
    """Under the node, just before the cut."""
    as_branch: float | None = None
    """C4.5: the estimated errors if the heaviest branch took all the node's rows."""
    raised: int | None = None
    """C4.5: the child whose test moves up. The node then stays an inner one."""

    @property
    def alpha(self) -> float:
        """What each removed leaf was saving: the penalty at which this cut begins to pay."""
        saving = self.as_leaf - self.as_subtree
        return saving / (self.leaves - 1) if saving > TOLERANCE * self.as_leaf else 0.0


class Pruned(NamedTuple):
    """A pruned tree, and the cuts that led to it."""

    tree: Tree
    cuts: Callable[[], list[Cut]]
    """Listed on demand: a slider needs many pruned trees and none of their cuts."""


def raise_children(tree: Tree, children: Ints) -> Tree:
    """The tree with each child's test in place of its parent's. The counts are stale until `recount`."""
    nodes = tree.parent[children]
    source = np.arange(len(tree.parent))
    source[nodes] = children
    parent = tree.parent.copy()
    parent[tree.children_of(children)] = np.repeat(nodes, tree.branches[children])
    moved = {name: getattr(tree, name)[source] for name in ("first_child", "branches", "gain", "forced")}
    return replace(tree, parent=parent, splits=tree.splits.take(source), **moved)


def recount(tree: Tree) -> Tree:
    """The tree with its tallies counted again, after raising has changed where rows go."""
    weight, stats, stop = tree.weight.copy(), tree.tally.stats.copy(), tree.stop.copy()
    for nodes, level in flow(tree):
        tally = Tally.of(tree.data, level)
        weight[nodes], stats[:, nodes] = tally.weight, tally.stats
    stop[(stop != Stop.NONE) & (stop < Stop.COLLAPSED) & ~np.isclose(weight, tree.weight)] = Stop.RAISED
    return replace(tree, tally=replace(tree.tally, weight=weight, stats=stats), stop=stop)


def apply_cuts(tree: Tree, cuts: Sequence[Cut]) -> Tree:
    """The tree after these cuts, in order."""
    branches, stop = tree.branches.copy(), tree.stop.copy()
    tree = replace(tree, branches=branches, stop=stop)
    for cut in cuts:
        if cut.raised is None:
            tree.branches[cut.node], stop[cut.node] = 0, cut.reason
        else:
            tree = raise_children(tree, np.array([cut.raised]))
    return recount(tree) if any(cut.raised is not None for cut in cuts) else tree
