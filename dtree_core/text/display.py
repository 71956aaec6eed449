"""Numbers as text: how each kind of figure is rounded for showing."""

import math
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

lazy import numpy as np

from dtree_core.data import Feature

_MICROSECONDS_A_DAY = 86_400_000_000
_MOST_PERCENT_DIGITS = 4
"""Enough for one row in the largest table."""


@lru_cache(maxsize=4096)  # the leaves of a large tree repeat a few figures
def fixed(value: float, digits: int = 3) -> str:
    """Rounds as on paper, where 0.3125 is 0.313, and never gives -0.000."""
    if not abs(value) < 1e15:
        return f"{value:.{digits}e}"
    # Fifteen digits shed the noise that would push an exact half to either side.
    rounded = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP)
    return f"{rounded + 0:f}"


def figure(value: float, digits: int = 3) -> str:
    """A mean or a variance, with fixed decimals unless they would hide a small value."""
    return written_out(f"{value:.{digits}g}") if 0 < abs(value) < 0.01 else fixed(value, digits)


def written_out(number: str) -> str:
    """A small number without its exponent (0.00005 for 5e-05), unless it needs too many zeros."""
    return f"{Decimal(number):f}" if 1e-6 <= abs(float(number)) < 1 else number


def spread(value: float, digits: int = 3) -> str:
    """A variance, a deviation or an error, with fewer decimals the larger it is."""
    if abs(value) >= 1e9:
        return f"{value:.{digits + 1}e}"
    return fixed(value, digits - 3) if abs(value) >= 1e4 else figure(value, digits)


@lru_cache(maxsize=4096)
def count(weight: float) -> str:
    """A number of rows: 14, or 13.25 where missing values have been shared out."""
    whole, _, decimals = fixed(weight, 2).partition(".")
    if whole == "0" and decimals == "00" and weight > 0:
        return f"{weight:.1g}"
    return f"{int(whole):,}.{decimals}".rstrip("0").rstrip(".")


def percent(share: float, digits: int = 1) -> str:
    """A share as a percentage, with more digits where it would wrongly round to 0% or 100%."""
    texts = (fixed(100 * share, more) for more in range(digits, _MOST_PERCENT_DIGITS + 1))
    return next((text for text in texts if float(text) not in (0, 100)), fixed(100 * share, digits)) + "%"


def exact_percent(share: float) -> str:
    """A share as a percentage that is not rounded: 30%, or 2.5%."""
    return f"{100 * share:.12g}%"


def number(value: float) -> str:
    """The shortest text that reads back as exactly this value."""
    return repr(float(value) + 0.0).removesuffix(".0")


def date(days: float) -> str:
    moment = np.datetime64(round(days * _MICROSECONDS_A_DAY / 1000), "ms")
    return str(np.datetime_as_string(moment, unit="auto")).replace("T", " ")


def cell(feature: Feature, value: float) -> str:
    """One value of a feature in the data's own words. A missing value is empty."""
    if math.isnan(value):
        return ""
    if feature.categories is not None:
        return feature.categories[int(value)]
    return date(value) if feature.is_date else number(value)
