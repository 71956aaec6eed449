"""The rules by which C4.5, as Weka's J48 runs it, scores tests. `Algorithm` says when they apply."""

import numpy as np

from dtree_core.data import Dataset, Floats, Ints, Mask
from dtree_core.settings import ALGORITHMS

TOLERANCE = ALGORITHMS["c45"].tolerance or 0.0
LEAST_GAP = 1e-5
"""No threshold falls between values closer than this."""
AVERAGE_SLACK = 1e-3
"""A gain may fall this far short of the average and still compete."""
MANY_VALUED = 0.3
"""A feature with at least this many categories per training row is left out of the average gain."""


def least_branch(known_weight: Floats, classes: int, min_leaf: int) -> Floats:
    """The weight that each side of a threshold needs: a tenth of an average class, within limits."""
    tenth = 0.1 * known_weight / classes
    return np.where(tenth <= min_leaf, min_leaf, np.minimum(tenth, 25))


def threshold_penalty(thresholds: Ints, weight: Floats) -> Floats:
    """The bits per row that it takes to say which of the thresholds was chosen."""
    return np.log2(np.maximum(thresholds, 1)) / weight


def value_below(midpoint: Floats, distinct: Floats) -> Floats:
    """The largest value of the whole training set that is not above each midpoint."""
    return distinct[np.searchsorted(distinct, midpoint + TOLERANCE, side="right") - 1]


def counts_towards_average(data: Dataset) -> Mask:
    """Which features count in the average gain: those with few categories, or all if none has."""
    many_valued = data.category_counts >= MANY_VALUED * len(data) - TOLERANCE
    return ~many_valued | many_valued.all()
