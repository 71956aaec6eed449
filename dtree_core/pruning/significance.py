"""The χ² test of whether a split tells the target apart better than chance would."""

import math
from typing import NamedTuple

import numpy as np

from dtree_core.criteria import TOLERANCE
from dtree_core.data import Floats, Ints
from dtree_core.search.level import starts_of
from dtree_core.tree import Tree


class ChiSquared(NamedTuple):
    statistic: Floats
    freedom: Ints
    p_value: Floats


def chi_squared(tree: Tree, nodes: Ints) -> ChiSquared:
    """For inner nodes, on the rows of their children.

    For classes this is Pearson's test. For a number it is n·R², which is χ² on branches − 1 degrees.
    """
    children, starts = tree.children_of(nodes), starts_of(tree.branches[nodes])
    parent = tree.parent[children]
    weight = tree.weight[children]
    freedom = np.add.reduceat(weight > 0, starts, dtype=np.intp) - 1
    if tree.data.task == "classification":
        expected = tree.value[:, parent] * weight
        terms = ((tree.tally.stats[:, children] - expected) ** 2 / np.where(expected > 0, expected, 1)).sum(0)
        freedom *= np.count_nonzero(tree.tally.stats[:, nodes], axis=0) - 1
    else:
        between = weight * (tree.value[0, children] - tree.value[0, parent]) ** 2
        terms = between * tree.weight[parent] / tree.errors[parent]
    statistic = np.add.reduceat(terms, starts)
    statistic[statistic < TOLERANCE**2 * tree.weight[nodes]] = 0  # only rounding is left
    return ChiSquared(statistic, freedom, upper_tail(statistic, freedom))


def upper_tail(statistic: Floats, freedom: Ints) -> Floats:
    """P(χ² ≥ statistic), by the finite series that whole degrees of freedom allow."""
    p_value = np.ones(len(statistic))
    for degrees in np.unique(freedom[freedom > 0]):
        which = (freedom == degrees) & (statistic / 2 > 0)
        half = statistic[which, None] / 2
        powers = np.arange(degrees // 2) + degrees % 2 / 2
        factorials = np.array([math.lgamma(power + 1) for power in powers])
        p_value[which] = np.exp(powers * np.log(half) - half - factorials).sum(axis=1)
        if degrees % 2:
            p_value[which] += [math.erfc(root) for root in np.sqrt(half[:, 0]).tolist()]
    return np.minimum(p_value, 1)
