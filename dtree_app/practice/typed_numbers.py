"""A number as a student types it, and which exact figures it could stand for."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

from dtree_core.data import Floats
from dtree_core.errors import InputError

_DECIMAL = r"(?:\d{1,20}[.,]?\d{0,20}|[.,]\d{1,20})(?:e[-+]?\d{1,2})?"
_ANSWER = re.compile(
    rf"[=≈]? ?(?P<sign>[-+]?) ?(?P<top>{_DECIMAL}) ?(?:/ ?(?P<bottom>{_DECIMAL})|(?P<percent>%))? ?(?:bits?)?"
)
_SIGNS = str.maketrans("−–⁄÷", "--//")
_NOISE = 1e-7


@dataclass(frozen=True)
class Typed:
    value: float
    unit: float | None
    """The worth of the last digit: 0.01 for 0.25, and 100 for 2700. None for a fraction."""

    def rounds(self, figures: Floats, coarsest: float) -> bool:
        """Whether this is any of the figures, rounded to `coarsest` or finer."""
        return bool((abs(figures - self.value) <= self._unit(coarsest) * (0.5 + _NOISE)).any())

    def cuts_short(self, exact: float, coarsest: float) -> bool:
        """Whether this is `exact` with its tail dropped, after two digits or more."""
        unit = self._unit(coarsest)
        cut_off = (exact - self.value) * math.copysign(1, self.value) / unit
        return abs(self.value) >= 10 * unit * (1 - _NOISE) and 0 < cut_off < 1 - _NOISE

    def is_exactly(self, exact: float, coarsest: float) -> bool:
        """Whether this equals `exact` and is written as no rounding would be: 0, 0.5 or 3/8."""
        is_short = self.unit is None or self.unit > coarsest * (1 + _NOISE) or not self.value
        return is_short and abs(self.value - exact) <= coarsest * _NOISE

    def is_vague(self, exact: float, coarsest: float) -> bool:
        """Whether this rounds `exact` to too few digits to show that it was worked out."""
        if self.unit is None or abs(self.value - exact) >= self.unit:
            return False
        return self.unit > coarsest * (1 + _NOISE) or abs(self.value) < 10 * self.unit

    def _unit(self, coarsest: float) -> float:
        """The worth of the last digit. Final zeros may have been left off, so 0.5 stands for 0.50."""
        return coarsest / 10 if self.unit is None else min(self.unit, coarsest)


def read_number(text: str) -> Typed:
    match = _ANSWER.fullmatch(" ".join(text.translate(_SIGNS).lower().split()))
    if not match:
        raise InputError("Type one number, such as 0.125, 0,125 or 1/8.")
    top = Decimal(match["top"].replace(",", "."))
    sign = -1 if match["sign"] == "-" else 1
    if match["bottom"]:
        bottom = Decimal(match["bottom"].replace(",", "."))
        if not bottom:
            raise InputError("A fraction cannot have 0 below the line.")
        return Typed(sign * float(top / bottom), None)
    if match["top"].isdigit():
        top = top.normalize()
    if match["percent"]:
        top = top.scaleb(-2)
    return Typed(sign * float(top), 10.0 ** int(top.as_tuple().exponent))
