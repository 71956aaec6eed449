"""How much of a tree a document covers. A depth counts levels of tests: 1 is the root's test alone."""

import numpy as np

from dtree_core.data import Ints, Mask
from dtree_core.errors import InputError
from dtree_core.explain.steps import Walkthrough
from dtree_core.model import Model
from dtree_core.tree import Tree

MOST_CANDIDATES = 16
"""At one node, only this many of the best tests are written out."""
MOST_LEAVES = 20
"""Under one node, only this many leaves are written out."""

# In tests written out, each about a fifth of a page.
_USUAL_LENGTH = 80
_GREATEST_LENGTH = 1_000


def usual_depth(model: Model) -> int:
    return _depth_within(model.stopped, _USUAL_LENGTH)


def deepest(model: Model) -> int:
    """The greatest depth that a document may cover without growing too long."""
    return _depth_within(model.stopped, _GREATEST_LENGTH)


def checked_depth(model: Model, depth: int | None) -> int:
    if depth is None:
        return usual_depth(model)
    if depth < 1:
        raise InputError(f"The depth of a worked solution must be at least 1, not {depth}.")
    depth, most = min(depth, max(1, int(model.stopped.depth.max()))), deepest(model)
    if depth > most:
        raise InputError(f"A worked solution to depth {depth} is too long. Choose a depth of {most} or less.")
    return depth


def covered(tree: Tree, depth: int) -> Ints:
    """The nodes to write out, depth-first: the tests above the depth, and their leaves."""
    nodes = tree.nodes
    is_leaf = tree.branches[nodes] == 0
    early = nodes - tree.first_child[tree.parent[nodes]] < MOST_LEAVES
    return nodes[np.where(is_leaf, (tree.depth[nodes] <= depth) & early, tree.depth[nodes] < depth)]


def was_searched(model: Model) -> Mask:
    """For each node, whether its candidates were compared."""
    walkthrough = Walkthrough(model)
    return walkthrough.decided - walkthrough.visited > 1


def _depth_within(tree: Tree, length: int) -> int:
    """The greatest depth, at least 1, at which no more than `length` tests are written out."""
    so_far, depth = 0, 0
    for parents, children, _ in tree.families:
        searched = np.concatenate([parents, children[tree.branches[children] == 0]])
        so_far += int(np.minimum(tree.options[searched], MOST_CANDIDATES).sum())
        so_far += int(np.minimum(tree.branches[parents], MOST_LEAVES).sum()) // 2
        if so_far > length:
            break
        depth += 1
    return max(depth, 1)
