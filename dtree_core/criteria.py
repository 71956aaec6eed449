"""Impurity measures: each a formula over summed statistics, which lie on the first axis.

For classes the statistics are the weight of each class. For a numeric target they are the weight,
the sum and the sum of squares. `n` is the total weight.
"""

from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from dtree_core.data import Floats, Task
from dtree_core.settings import CriterionName

TOLERANCE = 1e-9
"""Scores closer than this share of the node's impurity are tied."""

Impurity = Callable[[Floats, Floats], Floats]

_TINY = np.finfo(float).tiny


def surprise(p: Floats) -> Floats:
    """One term of an entropy: −p·log₂ p, which is 0 at p = 0."""
    return -p * np.log2(np.maximum(p, _TINY))


def entropy(counts: Floats, n: Floats) -> Floats:
    return surprise(counts / n).sum(axis=0)


def gini(counts: Floats, n: Floats) -> Floats:
    return 1 - (counts**2).sum(axis=0) / n**2


def misclassification(counts: Floats, n: Floats) -> Floats:
    return 1 - counts.max(axis=0) / n


def variance(sums: Floats, n: Floats) -> Floats:
    """Callers centre the target on each node's mean, so this difference loses no digits."""
    _, total, squares = sums
    return squares / n - (total / n) ** 2


def std(sums: Floats, n: Floats) -> Floats:
    return np.sqrt(np.maximum(variance(sums, n), 0))


@dataclass(frozen=True)
class Criterion:
    name: CriterionName
    task: Task
    impurity: Impurity
    weight: Callable[[Floats], Floats] = lambda counts: counts.sum(axis=0)
    ratio: bool = False
    """Divide the gain by the split information."""
    strictly_concave: bool = False
    """Then the best threshold never lies inside a run of one class (Fayyad and Irani)."""
    noise: float = 0.0
    """The search takes a smaller share of the node's impurity for 0: a root magnifies rounding."""


CRITERIA = {
    criterion.name: criterion
    for criterion in (
        Criterion("entropy", "classification", entropy, strictly_concave=True),
        Criterion("gain-ratio", "classification", entropy, strictly_concave=True, ratio=True),
        Criterion("gini", "classification", gini, strictly_concave=True),
        Criterion("misclassification", "classification", misclassification),
        Criterion("variance", "regression", variance, weight=itemgetter(0)),
        Criterion("std", "regression", std, weight=itemgetter(0), noise=1e-5),
    )
}


def criterion_for(name: CriterionName, task: Task) -> Criterion:
    """The named criterion, or the task's usual one where it does not suit the task."""
    if CRITERIA[name].task == task:
        return CRITERIA[name]
    return CRITERIA["variance" if task == "regression" else "entropy"]
