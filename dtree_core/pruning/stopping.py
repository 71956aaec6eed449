"""Stopping rules. They only cut, so applying them to a full tree gives the tree that would have grown."""

import numpy as np

from dtree_core.criteria import CRITERIA, TOLERANCE, criterion_for
from dtree_core.data import Dataset, Floats, Ints, Mask
from dtree_core.pruning.methods import Stop
from dtree_core.search.level import Tally
from dtree_core.settings import Settings
from dtree_core.tree import Tree

_JUST_UNDER = 1 - TOLERANCE


def coefficient_of_variation(tally: Tally) -> Floats:
    """The standard deviation over the size of the mean; infinite where the mean is 0."""
    std = tally.impurity(CRITERIA["std"])
    return np.divide(std, abs(tally.mean), out=np.where(std > 0, np.inf, 0.0), where=tally.mean != 0)


def stop_before_search(data: Dataset, settings: Settings, tally: Tally, depth: int | Ints) -> Ints:
    """Each node's `Stop` by the rules that need no test. Where several apply, the last here is given."""
    stop = np.zeros(len(tally.weight), np.intp)
    if settings.min_cv and data.task == "regression":
        stop[coefficient_of_variation(tally) < settings.min_cv * _JUST_UNDER] = Stop.MIN_CV
    if settings.min_impurity:
        impurity = tally.impurity(criterion_for(settings.criterion, data.task))
        stop[impurity < settings.min_impurity * _JUST_UNDER] = Stop.MIN_IMPURITY
    stop[tally.weight < settings.min_split * _JUST_UNDER] = Stop.MIN_SPLIT
    if settings.max_depth is not None:
        stop[np.broadcast_to(depth >= settings.max_depth, stop.shape)] = Stop.MAX_DEPTH
    return stop


def apply_stopping_rules(tree: Tree, settings: Settings, keep: Mask) -> Tree:
    """The tree as the rules would have stopped it. No rule cuts the nodes in `keep`."""
    stop = stop_before_search(tree.data, settings, tree.tally, tree.depth)
    stop[(stop == Stop.NONE) & (tree.gain < settings.min_gain * _JUST_UNDER)] = Stop.MIN_GAIN
    if settings.significance < 1:
        stop[(stop == Stop.NONE) & (tree.p_values > settings.significance)] = Stop.NOT_SIGNIFICANT
    cut = (stop != Stop.NONE) & (tree.branches > 0) & ~keep
    stopped = tree.cut(cut, stop[cut])
    if settings.max_leaves is None:
        return stopped
    # Cutting some nodes leaves the others in the same best-first order.
    order = tree.best_first
    order = order[(stopped.branches[order] > 0) & (stopped.depth[order] >= 0)]
    beyond = order[1 + (stopped.branches[order] - 1).cumsum() > settings.max_leaves]
    return stopped.cut(beyond[~keep[beyond]], Stop.MAX_LEAVES)
