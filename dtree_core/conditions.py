"""What a path asks of one feature, once all its tests of that feature are merged."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

from dtree_core import display, labels
from dtree_core.data import Dataset
from dtree_core.splits import LINEAR, Split

_KEYWORDS = frozenset(("AND", "THEN", "USE", "TRUE", "in", "not", "=", "<", ">", "≤", "+", "−"))
_MARKS = frozenset('",{}·')


@dataclass(frozen=True, eq=False)
class Condition:
    """An interval, `above` < value ≤ `at_most`, or a set of categories."""

    data: Dataset
    split: Split
    """Any of the merged tests: they all look at the same thing."""
    above: Split | None = None
    at_most: Split | None = None
    codes: tuple[int, ...] = ()
    negated: bool = False
    share: float = 1.0
    """The part of a row that gets through these tests if its value is missing."""

    def narrowed(self, split: Split, branch: int, share: float) -> Condition:
        """This condition and one more branch, further down."""
        share *= self.share
        if split.threshold is None:
            codes = split.groups[branch]
            if self.codes:
                allowed = set(self.codes)
                codes = tuple(code for code in codes if code in allowed)
            return replace(self, codes=codes, share=share)
        # A raised or forced test can lie outside the interval, so the tighter bound is kept.
        if branch:
            return replace(self, above=max(self.above or split, split, key=_threshold), share=share)
        return replace(self, at_most=min(self.at_most or split, split, key=_threshold), share=share)

    @cached_property
    def text(self) -> str:
        """Exact, and quoted wherever a name could be taken for the rule's own words."""
        return self.worded(exact=True)

    def worded(self, exact: bool) -> str:
        data = self.data
        if self.split.threshold is None:
            feature = data.features[self.split.feature]
            names = [(feature.categories or ())[code] for code in self.codes]
            values = ", ".join(map(quote, names) if not feature.edges else names)
            if len(names) == 1 and not self.negated:
                return f"{quote(feature.name)} {'in' if feature.edges else '='} {values}"
            return f"{quote(feature.name)} {'not in' if self.negated else 'in'} {{{values}}}"
        write = exact_threshold if exact else labels.threshold_text
        low, high = (bound and write(data, bound) for bound in (self.above, self.at_most))
        name = labels.subject(data, self.split, quote)
        if low and high:
            return f"{low} < {name} ≤ {high}"
        return f"{name} > {low}" if low else f"{name} ≤ {high}"


def quote(text: str) -> str:
    is_plain = text.isprintable() and _MARKS.isdisjoint(text) and _KEYWORDS.isdisjoint(text.split(" "))
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def exact_threshold(data: Dataset, split: Split) -> str:
    """Every digit, so that new rows too go the way that the tree sends them."""
    if split.feature == LINEAR:
        return display.number(_threshold(split))
    return display.cell(data.features[split.feature], _threshold(split))


def _threshold(split: Split) -> float:
    return split.threshold or 0.0
