"""The conditions of a rule: all of a path's tests of one feature, merged."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from dtree_core.splits import CategorySplit, Split, ThresholdSplit

_KEYWORDS = frozenset(("AND", "THEN", "USE", "TRUE", "in", "not", "=", "<", ">", "≤", "+", "−"))
_MARKS = frozenset('",{}·')


@dataclass(frozen=True, eq=False)
class Condition[S: Split](ABC):
    split: S
    """Any of the merged tests: they all look at the same thing."""
    share: float = 1.0
    """The part of a row that gets through these tests if its value is missing."""

    @staticmethod
    def before(split: Split) -> Condition:
        """The condition that every row meets, before any test of this subject."""
        return CategorySet(split) if isinstance(split, CategorySplit) else Interval(split)

    @cached_property
    def text(self) -> str:
        """Exact, and quoted wherever a name could be taken for the rule's own words."""
        return self.worded(exact=True)

    @abstractmethod
    def worded(self, exact: bool) -> str:
        """The condition as text, with exact or rounded thresholds."""

    @abstractmethod
    def narrowed(self, split: S, branch: int, share: float) -> Condition:
        """This condition and one more branch, further down."""

    def without_branch(self, split: S) -> Condition | None:
        """The values that meet this condition but have no branch in the test, if there are any."""
        return None


@dataclass(frozen=True, eq=False)
class Interval(Condition[ThresholdSplit]):
    """`above` < value ≤ `at_most`."""

    above: ThresholdSplit | None = None
    at_most: ThresholdSplit | None = None

    def worded(self, exact: bool) -> str:
        write = attrgetter("exact_threshold" if exact else "threshold_text")
        low, high = (bound and write(bound) for bound in (self.above, self.at_most))
        name = self.split.subject(quote)
        if low and high:
            return f"{low} < {name} ≤ {high}"
        return f"{name} > {low}" if low else f"{name} ≤ {high}"

    def narrowed(self, split: ThresholdSplit, branch: int, share: float) -> Interval:
        # A raised or forced test can lie outside the interval, so the tighter bound is kept.
        share, threshold = share * self.share, attrgetter("threshold")
        if branch:
            return replace(self, above=max(self.above or split, split, key=threshold), share=share)
        return replace(self, at_most=min(self.at_most or split, split, key=threshold), share=share)


@dataclass(frozen=True, eq=False)
class CategorySet(Condition[CategorySplit]):
    codes: tuple[int, ...] = ()
    """Positions in the feature's categories. Without any, every category meets the condition."""
    negated: bool = False

    def worded(self, exact: bool) -> str:
        feature = self.split.column
        names = [(feature.categories or ())[code] for code in self.codes]
        values = ", ".join(map(quote, names) if not feature.edges else names)
        if len(names) == 1 and not self.negated:
            return f"{quote(feature.name)} {'in' if feature.edges else '='} {values}"
        return f"{quote(feature.name)} {'not in' if self.negated else 'in'} {{{values}}}"

    def narrowed(self, split: CategorySplit, branch: int, share: float) -> CategorySet:
        allowed = set(self.codes)
        codes = tuple(code for code in split.groups[branch] if code in allowed or not allowed)
        return replace(self, codes=codes, share=share * self.share)

    def without_branch(self, split: CategorySplit) -> CategorySet | None:
        placed = {code for group in split.groups for code in group}
        if not self.codes and not split.column.edges:
            return CategorySet(split, share=0, codes=tuple(sorted(placed)), negated=True)
        possible = self.codes or range(len(split.column.categories or ()))
        codes = tuple(code for code in possible if code not in placed)
        return CategorySet(split, share=0, codes=codes) if codes else None


def quote(text: str) -> str:
    """The text, in JSON's quotation marks if it could be taken for a rule's own words."""
    is_plain = text.isprintable() and _MARKS.isdisjoint(text) and _KEYWORDS.isdisjoint(text.split(" "))
    return text if is_plain else json.dumps(text, ensure_ascii=False)
