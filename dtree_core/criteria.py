"""Impurity measures: each a formula over summed statistics, which lie on the first axis.

For classes the statistics are the weight of each class. For a numeric target they are the weight,
the sum and the sum of squares. `n` is the total weight.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Literal

lazy import numpy as np

from dtree_core.data import Floats, Task

TOLERANCE = 1e-9
"""Scores closer than this share of the node's impurity are tied."""

type Impurity = Callable[[Floats, Floats], Floats]


def surprise(p: Floats) -> Floats:
    """One term of an entropy: −p·log₂ p, which is 0 at p = 0."""
    return -p * np.log2(np.maximum(p, sys.float_info.min))


def entropy(counts: Floats, n: Floats) -> Floats:
    return surprise(counts / n).sum(axis=0)


def gini(counts: Floats, n: Floats) -> Floats:
    return 1 - (counts**2).sum(axis=0) / n**2


def misclassification(counts: Floats, n: Floats) -> Floats:
    return 1 - counts.max(axis=0) / n


def variance(sums: Floats, n: Floats) -> Floats:
    """The mean squared deviation. Callers centre the target first, so the difference loses no digits."""
    _, total, squares = sums
    return squares / n - (total / n) ** 2


def std(sums: Floats, n: Floats) -> Floats:
    return np.sqrt(np.maximum(variance(sums, n), 0))


@dataclass(frozen=True)
class Criterion:
    """What a test is scored by. Settings, the command's choices and a node's measures follow from these."""

    name: str
    task: Task
    impurity: Impurity
    after_key: str
    """The name, among a test's measures, of the branches' average impurity."""
    gain_key: str
    """The name of the fall in impurity."""
    ratio: bool = False
    """The gain is divided by the split information."""
    strictly_concave: bool = False
    """Then the best threshold never lies inside a run of one class (Fayyad and Irani)."""
    noise: float = 0.0
    """The search counts a smaller share of the node's impurity as 0: a square root magnifies rounding."""
    weight: Callable[[Floats], Floats] = lambda counts: counts.sum(axis=0)
    """The total weight, from the statistics."""

    @property
    def impurity_key(self) -> str:
        """The name of the criterion that first uses this impurity: "entropy" for gain ratio."""
        return next(other.name for other in _CRITERIA if other.gain_key == self.gain_key)

    @property
    def score_key(self) -> str:
        """The name of the measure that it takes the highest of."""
        return "gain_ratio" if self.ratio else self.gain_key


_ENTROPY = Criterion(
    "entropy", "classification", entropy, "average_entropy", "information_gain", strictly_concave=True
)
_CRITERIA = (
    _ENTROPY,
    replace(_ENTROPY, name="gain-ratio", ratio=True),
    Criterion("gini", "classification", gini, "gini_index", "gini_gain", strictly_concave=True),
    Criterion(
        "misclassification",
        "classification",
        misclassification,
        "misclassification_index",
        "misclassification_gain",
    ),
    Criterion(
        "variance", "regression", variance, "average_error", "variance_reduction", weight=itemgetter(0)
    ),
    Criterion("std", "regression", std, "average_std", "std_reduction", noise=1e-5, weight=itemgetter(0)),
)

CRITERIA = frozendict({criterion.name: criterion for criterion in _CRITERIA})
CriterionName = Literal[*CRITERIA]  # type: ignore[valid-type]

MEASURES = frozendict({one.name: (one.after_key, one.gain_key) for one in _CRITERIA if not one.ratio})
"""For each impurity, the names of its average after a split and of its fall."""


def criterion_for(name: CriterionName, task: Task) -> Criterion:
    """The named criterion, or the task's first one where it does not suit the task."""
    return next(criterion for criterion in (CRITERIA[name], *_CRITERIA) if criterion.task == task)
