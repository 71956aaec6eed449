"""The kinds of test at a node. Each routes rows, and labels its branches in plain, unescaped text."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from decimal import ROUND_CEILING, ROUND_HALF_UP, Context
from typing import TYPE_CHECKING

import numpy as np

from dtree_core.data import Feature, Floats, Ints
from dtree_core.text import display

if TYPE_CHECKING:
    from dtree_core.search.split_arrays import SplitArrays

NO_TEST = -1
LINEAR = -2
"""In place of a feature's position: a weighted sum of the numeric features."""

MISSING = -1
NO_BRANCH = -2
"""In place of a branch's number: the test has no branch for this category."""

type Split = ThresholdSplit | CategorySplit


@dataclass(frozen=True)
class _Split(ABC):
    """What all kinds share. A split is a view of one node of `SplitArrays`, which does the routing."""

    _arrays: SplitArrays = field(compare=False, repr=False)
    _node: int = field(compare=False, repr=False)
    feature: int
    """A position in the features, or LINEAR."""

    @property
    def column(self) -> Feature:
        """The feature that is tested."""
        return self._arrays.columns[self.feature]

    @property
    def features(self) -> tuple[int, ...]:
        """The positions of all the features that the test reads."""
        return (self.feature,)

    @property
    def branches(self) -> int:
        return self._arrays.branches.item(self._node)

    @property
    def is_multiway(self) -> bool:
        """Whether the test has one branch for each category."""
        return False

    def values(self, x: Floats, rows: Ints) -> Floats:
        """The value that the test looks at in each of these rows. NaN is a missing value."""
        return self._arrays.values(x, rows, np.full(len(rows), self._node))

    def route(self, x: Floats, rows: Ints) -> Ints:
        """The branch that each of these rows takes, or MISSING, or NO_BRANCH."""
        return self._arrays.route(x, rows, np.full(len(rows), self._node))

    def subject(self, write: Callable[[str], str] = str) -> str:
        """What the test looks at: a feature's name, or a weighted sum. `write` may quote the names."""
        return write(self.column.name)

    @property
    def text(self) -> str:
        """The whole test: "Outlook" with a branch for each category, else the first branch's condition."""
        return self.subject() if self.is_multiway else self.condition(0)

    def condition(self, branch: int) -> str:
        """As in "petal ≤ 2.45", "Outlook = Sunny" or "Outlook in {Sunny, Rain}"."""
        return self.worded(branch, self.subject(), self.label(branch))

    @abstractmethod
    def label(self, branch: int) -> str:
        """As in "≤ 2.45", "Sunny" or "Sunny, Rain"."""

    @abstractmethod
    def worded(self, branch: int, subject: str, label: str) -> str:
        """A branch's condition, from any spelling of its subject and its label."""

    @abstractmethod
    def meaning(self, branch: int) -> Hashable:
        """A key that is equal for two trees' branches if they take the same rows."""


@dataclass(frozen=True)
class ThresholdSplit(_Split):
    """A test of a number or a date. Branch 0 takes `value ≤ threshold`."""

    threshold: float
    gap: tuple[float, float]
    """The node's nearest values on either side of the threshold."""

    @property
    def weights(self) -> dict[int, float]:
        """Each feature's coefficient in the value that is compared."""
        return {self.feature: 1.0}

    @property
    def exact_threshold(self) -> str:
        """The threshold with every digit, so that new rows too go the way that the tree sends them."""
        return display.cell(self.column, self.threshold)

    @property
    def threshold_text(self) -> str:
        """Exact if that is short; else with as few digits, from five up, as part the node's rows alike."""
        threshold, (low, high) = self.threshold, self.gap
        if self.column.is_date:
            whole_days = low.is_integer() and high.is_integer()
            return display.date(math.floor(threshold) if whole_days else threshold)
        if float(f"{threshold:.8g}") != threshold:
            rounding = ROUND_CEILING if threshold == low else ROUND_HALF_UP  # a row lies on C4.5's threshold
            for digits in range(5, 17):
                short = float(Context(digits, rounding).create_decimal(repr(threshold)))
                if low <= short < high and abs(short - threshold) < (high - low) / 20:
                    return display.number(short)
        return display.number(threshold)

    def moved_to(self, threshold: float, low: float, high: float) -> ThresholdSplit:
        """This test with another threshold, which lies between the node's values `low` and `high`."""
        arrays = self._arrays.take(np.array([self._node]))
        arrays.threshold[0], arrays.gap[:, 0] = threshold, (low, high)
        return replace(self, _arrays=arrays, _node=0, threshold=threshold, gap=(low, high))

    def label(self, branch: int) -> str:
        return f"{'>' if branch else '≤'} {self.threshold_text}"

    def worded(self, branch: int, subject: str, label: str) -> str:
        return f"{subject} {label}"

    def meaning(self, branch: int) -> Hashable:
        # Thresholds in one gap are alike: C4.5 names it by a value of the data, the others by its middle.
        return tuple(self.weights.items()), self.gap, branch


@dataclass(frozen=True)
class LinearSplit(ThresholdSplit):
    """A threshold on a weighted sum of numeric features."""

    terms: tuple[tuple[int, float], ...]
    """(feature, coefficient) pairs. The first coefficient is 1."""

    @property
    def column(self) -> Feature:
        """The sum, as a feature of its own."""
        return Feature(self.subject())

    @property
    def features(self) -> tuple[int, ...]:
        return tuple(self.weights)

    @property
    def weights(self) -> dict[int, float]:
        return dict(self.terms)

    def subject(self, write: Callable[[str], str] = str) -> str:
        (first, _), *others = ((write(self._arrays.columns[f].name), c) for f, c in self.terms)
        terms = (f" {'−' if c < 0 else '+'} {display.number(abs(c))}·{name}" for name, c in others)
        return first + "".join(terms)


@dataclass(frozen=True)
class CategorySplit(_Split):
    """A test of categories, or of the bins of a number."""

    groups: tuple[tuple[int, ...], ...]
    """For each branch, the positions of its categories."""

    @property
    def is_multiway(self) -> bool:
        return len(self.groups) == len(self.column.categories or ())

    def categories(self, branch: int) -> list[str]:
        names = self.column.categories or ()
        return [names[code] for code in self.groups[branch]]

    def label(self, branch: int) -> str:
        return ", ".join(self.categories(branch))

    def worded(self, branch: int, subject: str, label: str) -> str:
        if len(self.groups[branch]) > 1:
            return f"{subject} in {{{label}}}"
        return f"{subject} {'in' if self.column.edges else '='} {label}"

    def meaning(self, branch: int) -> Hashable:
        return self.feature, frozenset(self.categories(branch))
