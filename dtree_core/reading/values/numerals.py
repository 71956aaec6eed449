"""Numbers as people write them: 1,234.5 and 1.234,5, 12%, $3, 1.2e3, 70 kg, 1.2K."""

import re
from functools import cached_property

import numpy as np
import pandas as pd

from dtree_core.data import Floats, Mask
from dtree_core.reading.cells import MISSING_NUMBER_MARKS, Cells
from dtree_core.reading.choices import DecimalMark
from dtree_core.reading.values import units

_SAMPLE = 30


def _pattern(decimal: str, group: str) -> str:
    groups = (
        f"(?:(?:[{group} '’][0-9]{{3}})+|(?:[{group}][0-9]{{2}})+[{group}][0-9]{{3}})"  # or India's lakhs
    )
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}{groups})"
    return f"[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"


PATTERNS: dict[DecimalMark, str] = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
_PLAIN = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
GROUP_MARKS = {"point": "[, '’]", "comma": "[. '’]"}
MINUS_SIGNS = [("[−–]", "-"), (r"^\(([0-9.,' ]+(?:e[0-9]+)?)\)$", r"-\1")]  # an accountant's is (12)


def plain_numbers(cells: Cells) -> tuple[Floats, DecimalMark | None, list[str]] | None:
    """The quick way, for text such as 12 and 0.5 whose meaning is in no doubt.

    Also gives its decimal mark and its marks for missing numbers. None leaves the column to `Numerals`.
    """
    series = cells.series
    if not isinstance(series.dtype, pd.StringDtype):
        return None
    first = [text for text in series.array[:_SAMPLE].tolist() if isinstance(text, str) and text]
    marks = [text for text in dict.fromkeys(first) if text.lower() in MISSING_NUMBER_MARKS]
    sample = [text for text in first if text not in marks]
    if not sample or not all(map(_PLAIN.fullmatch, sample)):
        return None
    shows_point = any("." in text and not re.fullmatch(PATTERNS["comma"], text) for text in sample)
    if not shows_point and series.str.contains(".", regex=False).any():
        return None
    empty = (series.isin(["", *marks]) if marks else series == "").to_numpy(bool, na_value=True)
    try:
        values = _floats(series.mask(empty) if empty.any() else series)
    except ValueError:
        return None
    if not (is_read := np.isfinite(values) | empty).all() and not (is_read | series.isna()).all():
        return None
    return values, "point" if shows_point else None, marks


def _floats(texts: pd.Series) -> Floats:
    # Unlike pandas.to_numeric, this is exact in the last digit.
    return np.asarray(texts.astype("Float64").to_numpy(np.float64, na_value=np.nan), np.float64)


class Numerals:
    """A column's distinct texts, each read with a decimal point and with a decimal comma.

    Unless the `unit` is given, it is worked out as `units.common_unit` says.
    """

    def __init__(
        self,
        texts: pd.Series,
        unit: str | None = None,
        *,
        are_measured: bool = False,
        drop_unit: bool = False,
    ) -> None:
        self.texts = texts
        if unit is None:
            unit = units.common_unit(texts, are_measured, drop_unit)
        self.unit = unit or ""
        for pattern, replacement in [] if unit is None else units.substitutions(unit):
            texts = texts.str.replace(pattern, replacement, regex=True)
        self.has_unit: Mask = (texts != self.texts).to_numpy()
        """Which texts had the unit or a multiplier."""
        if texts.str.contains("[−–(０-９]").any():
            texts = texts.str.normalize("NFKC")
            for pattern, replacement in MINUS_SIGNS:
                texts = texts.str.replace(pattern, replacement, regex=True)
        self._bare = texts
        self._fits = {mark: texts.str.fullmatch(pattern).to_numpy() for mark, pattern in PATTERNS.items()}

    @cached_property
    def is_number(self) -> Mask:
        return self._fits["point"] | self._fits["comma"]

    @cached_property
    def decimal(self) -> DecimalMark | None:
        """The mark that the cells themselves show, if any does."""
        points, commas = self._fits["point"].sum(), self._fits["comma"].sum()
        return None if points == commas else "point" if points > commas else "comma"

    @cached_property
    def doubtful(self) -> str | None:
        """A cell such as 1,234, where nothing in the column says which mark is which."""
        if self.decimal:
            return None
        both = self._fits["point"] & self._fits["comma"] & self._bare.str.contains("[.,]").to_numpy()
        return str(self.texts[both].iloc[0]) if both.any() else None

    def values(self, decimal: DecimalMark) -> Floats:
        """The numbers, or NaN. A text that fits only the other decimal mark is read with that one."""
        values = np.full(len(self.texts), np.nan)
        for mark, fits in self._fits.items():
            chosen = fits if mark == decimal else fits & ~self._fits[decimal]
            if chosen.any():
                digits = self._bare[chosen].str.replace(GROUP_MARKS[mark], "", regex=True)
                values[chosen] = _floats(digits.str.replace(",", ".") if mark == "comma" else digits)
        return values
