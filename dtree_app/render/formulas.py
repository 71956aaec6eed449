"""Arithmetic as LaTeX that knows its own value, so that each printed line can be checked with a calculator.

A formula holds numbers and symbols only. Users' text stays in the label beside it.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from dtree_core.text import display

_MOST_EXTRA_DIGITS = 12


class Expression(NamedTuple):
    """A piece of arithmetic in LaTeX, and its value."""

    pieces: tuple[str, ...]
    """The LaTeX, in pieces between which a line may break."""
    value: float

    @property
    def latex(self) -> str:
        return " ".join(self.pieces)


@dataclass(frozen=True)
class Formula:
    """One equation: name = rule = arithmetic = result."""

    name: str
    rule: str
    arithmetic: tuple[str, ...]
    result: str
    """Plain text, as the node's table prints it."""

    def pieces(self) -> list[str]:
        pieces = [f"{self.name} = {self.rule}" if self.rule else self.name]
        if self.arithmetic:
            pieces += [f"= {self.arithmetic[0]}", *self.arithmetic[1:]]
        return [*pieces, f"= {numeral(self.result)}"]


class Line(NamedTuple):
    """A line of working: a labelled formula, or a remark if it has only a label."""

    label: str
    formula: Formula | None = None
    detail: str = ""


@dataclass(frozen=True)
class Printer:
    """Turns numbers into expressions whose value is the rounded one that is printed."""

    text: Callable[[float, int], str]
    digits: int
    extra: int = 0

    def figure(self, value: float) -> Expression:
        return _printed(self.text(value, self.digits + self.extra))

    def trimmed(self, value: float) -> Expression:
        """A figure without trailing zeros, for a mean that a long sum repeats."""
        text = display.figure(value, self.digits + self.extra)
        return _printed(text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text)

    def rows(self, weight: float) -> Expression:
        text = display.fixed(weight, 2 + self.extra).rstrip("0").rstrip(".")
        return _printed(text if float(text) or not weight else f"{weight:.{1 + self.extra}g}")

    def share(self, part: float, whole: float) -> Expression:
        return over(self.rows(part), self.rows(whole))

    def average(self, terms: Iterable[Expression], count: float) -> Expression:
        return times(self.share(1, count), bracket(total(terms)))

    def formula(
        self, name: str, result: float, build: Callable[[Printer], Expression] | None, rule: str = ""
    ) -> Formula:
        """A formula whose operands have enough digits to give its printed result."""
        wanted = self.text(result, self.digits)
        if build is None:
            return Formula(name, rule, (), wanted)
        tries = (build(Printer(self.text, self.digits, extra)) for extra in range(_MOST_EXTRA_DIGITS + 1))
        fitting = (shown for shown in tries if self.text(shown.value, self.digits) == wanted)
        # No number of digits settles a result that lies exactly between two roundings.
        shown = next(fitting, None) or build(Printer(self.text, self.digits, 1))
        return Formula(name, rule, shown.pieces, wanted)


def numeral(text: str) -> str:
    """A figure such as "1.2e-05" or "27.7%" in LaTeX."""
    mantissa, _, exponent = text.partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else text.replace("%", r"\%")


def exact(value: float) -> Expression:
    return _printed(display.number(value))


def over(top: Expression, bottom: Expression) -> Expression:
    value = top.value / bottom.value if bottom.value else math.nan
    return Expression((rf"\frac{{{top.latex}}}{{{bottom.latex}}}",), value)


def times(left: Expression, right: Expression) -> Expression:
    first, *rest = right.pieces
    sign = " " if first.startswith(("(", r"\log")) else r" \cdot "
    return Expression((left.latex + sign + first, *rest), left.value * right.value)


def total(terms: Iterable[Expression]) -> Expression:
    first, *rest = terms
    pieces = [*first.pieces, *(f"+ {term.latex}" for term in rest)]
    return Expression(tuple(pieces), first.value + sum(term.value for term in rest))


def less(start: Expression | None, *terms: Expression) -> Expression:
    """`start` minus each term. Without a start, the first term is negative."""
    pieces = [*(start.pieces if start else ()), *(f"- {term.latex}" for term in terms)]
    return Expression(tuple(pieces), (start.value if start else 0) - sum(term.value for term in terms))


def bracket(inner: Expression) -> Expression:
    pieces = list(inner.pieces)
    pieces[0] = "(" + pieces[0]
    pieces[-1] += ")"
    return Expression(tuple(pieces), inner.value)


def squared(base: Expression) -> Expression:
    opening, closing = (r"\left(", r"\right)") if r"\frac" in base.latex else ("(", ")")
    return Expression((f"{opening}{base.latex}{closing}^2",), base.value**2)


def root(inner: Expression) -> Expression:
    return Expression((rf"\sqrt{{{inner.latex}}}",), math.sqrt(inner.value))


def log2(inner: Expression) -> Expression:
    return Expression((rf"\log_2 {inner.latex}",), math.log2(inner.value))


def _printed(text: str) -> Expression:
    latex = numeral(text)
    return Expression((f"({latex})" if text.startswith("-") else latex,), float(text))
