"""The textbook's arithmetic as it goes on paper, where any step may be rounded before the next.

Each function gives every result that this can have, along the first axis. With no `places` there is one.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from dtree_core.criteria import CRITERIA, CriterionName
from dtree_core.data import Floats
from dtree_core.search.level import Tally

type Places = tuple[int, ...]
"""The numbers of decimals that a step may be rounded to."""
type Method = Callable[[Places], Floats]


class Figure:
    """The results of one method, right or mistaken: exact, and with rounding on the way."""

    def __init__(self, method: Method) -> None:
        self.method = method

    @staticmethod
    def of(value: float) -> Figure:
        """The figure of a method that has no step to round."""
        return Figure(lambda _: np.array([value]))

    @cached_property
    def exact(self) -> float:
        return self.method(()).item()

    @cached_property
    def careful(self) -> Floats:
        """The results with three places or more on the way."""
        return np.concatenate([self.method((3,)), self.method((4,))], axis=None)

    @cached_property
    def rough(self) -> Floats:
        """The results with two places at some steps."""
        return self.method((2, 3)).ravel()


def step(ways: Floats, places: Places) -> Floats:
    """The values as they are, and rounded: with a half going up, or to the even digit."""
    if not places:
        return ways
    nudged = ways * (1 + 1e-12)
    every = np.concatenate([ways, *(each.round(digits) for digits in places for each in (ways, nudged))])
    if every.ndim == 1:
        return np.unique(every)
    return np.array(list({way.tobytes(): way for way in every}.values()))


def entropies(counts: Floats, places: Places, log: Callable[[Floats], Floats] = np.log2) -> Floats:
    """Each node's entropy. `counts` has a row for each class and a column for each node."""
    shares = _shares(counts, places)
    logs = -log(np.where(shares > 0, shares, 1))
    terms = np.concatenate([share * step(logs[at : at + 1], places) for at, share in enumerate(shares)])
    return step(terms, places).sum(axis=1)


def impurities(name: CriterionName, tally: Tally, places: Places) -> Floats:
    """The impurity of each node of the tally, in a column of its own."""
    match name:
        case "entropy" | "gain-ratio":
            return entropies(tally.stats, places)
        case "gini":
            return (tally.weight > 0) * (1 - step(_shares(tally.stats, places) ** 2, places).sum(axis=1))
        case "misclassification":
            return (tally.weight > 0) * (1 - _shares(tally.stats, places).max(axis=1))
        case "variance":
            return _variances(tally, places)
        case "std":
            return np.sqrt(step(_variances(tally, places), places))
    return tally.impurity(CRITERIA[name])[None]  # no rounding on the way is known for it


def average(parts: Floats, weights: Floats, places: Places) -> Floats:
    """The weighted average of the branches' impurities."""
    terms = step(parts, places)[:, None] * step(weights[None], places)
    return step(terms.reshape(-1, len(weights)), places).sum(axis=1)


def combine(operation: np.ufunc, first: Floats, second: Floats, places: Places) -> Floats:
    seconds = step(second.ravel(), places)
    if operation is np.divide:
        seconds = seconds[seconds != 0]
    results: Floats = operation.outer(step(first.ravel(), places), seconds)
    return results.ravel()


def _shares(counts: Floats, places: Places) -> Floats:
    totals = counts.sum(axis=0)
    return step((counts / np.where(totals > 0, totals, 1))[None], places)


def _variances(tally: Tally, places: Places) -> Floats:
    """The variances around a rounded mean, and as the mean square less that mean's square."""
    exact = tally.impurity(CRITERIA["variance"])[None]
    if not places:
        return exact
    mean = np.where(tally.weight > 0, tally.mean, 0)
    means = step(mean[None], places)
    return np.maximum(exact + np.concatenate([(mean - means) ** 2, (mean - means) * (mean + means)]), 0)
