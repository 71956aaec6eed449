"""A column's cells as tidy text, each distinct value held once."""

import datetime as dt
import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from numbers import Rational, Real
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.data import Floats, Ints, Mask
from dtree_core.errors import InputError
from dtree_core.reading.choices import Question
from dtree_core.reading.values.widths import narrow_type, widened
from dtree_core.text.wording import quoted, quoted_list

SPREADSHEET_ERRORS = frozenset(
    ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!")
)
MISSING_NUMBER_MARKS = frozenset(
    ("", "?", ".", "..", "na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "-", "--", "–", "—")
) | {error.lower() for error in SPREADSHEET_ERRORS}
"""The texts, in lower case, that mean a missing value among numbers."""

SEMICOLONS = "semicolons"
"""A key of `frame.attrs`: true if semicolons separated the file, so that 1.234 may well be 1234."""

SEPARATOR = "separator"
"""A key of `frame.attrs`: what separated the cells, so that the rows can be written back as they came."""

_FEW = 500
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b\u200e\u200f\u2060\ufeff\xad]")
_UNTIDY = r"[^!-~ ]|^ | $|  "


def tidy(text: str) -> str:
    """Text that looks the same is the same: one kind of space, composed accents, nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", _writable(text)).split()))


def _writable(text: str) -> str:
    """Half of a surrogate pair is no character, so it is spelt out."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def text_of(value: Any) -> str:
    """Any cell as a person would type it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    text = str(value)
    if text in ("None", "nan", "NaT", "<NA>"):
        return ""
    if isinstance(value, Real) and not isinstance(value, Rational):  # a float of any width
        return repr(float(text) + 0.0).removesuffix(".0")
    if isinstance(value, dt.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return text


def exact_text(value: Any) -> str:
    """Beside text such as 1,5, the number 1.234 is written 1.2340, so that it cannot be read as 1234."""
    text = text_of(value)
    return text + "0" if isinstance(value, float) and text[-4:-3] == "." and "e" not in text else text


def unique_names(names: Iterable[Any]) -> list[str]:
    """A blank name becomes `Column 3`, and a repeated one `size (2)`. No other name changes."""
    given = [tidy(text_of(name)) for name in names]
    taken, unique = set(given), dict[str, None]()
    for position, name in enumerate(given, 1):
        if not name or name in unique:
            stem, copy = name or f"Column {position}", 1
            name = stem
            while name in taken:
                copy += 1
                name = f"{stem} ({copy})"
            taken.add(name)
        unique[name] = None
    return list(unique)


def named(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with tidy, unique column names."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The table must be a pandas DataFrame, not {type(frame).__name__}.")
    return frame.set_axis(unique_names(frame.columns), axis="columns")


def matching_names(wanted: list[str], given: list[str]) -> dict[str, str]:
    """For each wanted column that is there, its name among the given ones, which may differ in case."""
    exact = set(wanted) & set(given)
    loose = {name.casefold(): name for name in given if name not in exact}
    found = {name: loose[name.casefold()] for name in wanted if name.casefold() in loose}
    return found | {name: name for name in exact}


def find_name(wanted: str, names: Sequence[str]) -> str:
    """The column that the user means, even if they typed it in another letter case."""
    wanted = tidy(wanted)
    if wanted in names:
        return wanted
    alike = [name for name in names if name.casefold() == wanted.casefold()]
    if len(alike) == 1:
        return alike[0]
    close = difflib.get_close_matches(wanted, names, 1)
    hint = f"Did you mean {quoted(close[0])}? " if close else ""
    raise Question(f"There is no column {quoted(wanted)}. {hint}The columns are {quoted_list(names, 20)}.")


def _as_text(series: pd.Series) -> pd.Series:
    """The cells as strings. Objects cannot be counted as they are: a list has no hash, and True equals 1."""
    if pd.api.types.infer_dtype(series) == "string":
        with suppress(UnicodeEncodeError):
            return series.astype(pd.StringDtype(na_value=np.nan))
    return pd.Series([_writable(exact_text(cell)) for cell in series.tolist()], dtype="str")


class Cells:
    """One column, where row r holds `texts[codes[r]]`. A missing value is ""."""

    def __init__(self, name: str, series: pd.Series) -> None:
        self.name = name
        self.series = series
        self.is_declared = isinstance(series.dtype, pd.CategoricalDtype)

    @cached_property
    def _distinct(self) -> tuple[Ints, pd.Series]:
        series = self.series
        values: Any
        if self.is_declared:
            codes, values = series.cat.codes.to_numpy(np.intp), series.cat.categories
        elif narrow_type(series):
            codes, values = pd.factorize(np.asarray(self.own_numbers))
        else:
            codes, values = (_as_text(series) if series.dtype.kind == "O" else series).array.factorize()
        if len(values) > _FEW and isinstance(values.dtype, pd.StringDtype):
            texts = pd.concat(
                [pd.Series(values, dtype="str"), pd.Series([""], dtype="str")], ignore_index=True
            )
            untidy = texts.str.contains(_UNTIDY)
            texts[untidy] = [tidy(text) for text in texts[untidy].tolist()]
        else:
            texts = pd.Series([*(tidy(text_of(value)) for value in values.tolist()), ""], dtype="str")
        return np.where(codes < 0, len(values), codes).astype(np.intp, copy=False), texts

    @property
    def codes(self) -> Ints:
        return self._distinct[0]

    @property
    def texts(self) -> pd.Series:
        """The distinct texts, in order of appearance or as declared, then "". Tidying can make two equal."""
        return self._distinct[1]

    @cached_property
    def words(self) -> list[str]:
        """`texts` as a list, which is quicker than a Series while they are few."""
        return self.texts.tolist()

    @cached_property
    def is_mark(self) -> Mask:
        """Which texts stand for a missing value, if the others are numbers or dates."""
        if len(self.texts) > _FEW:
            return self.texts.str.lower().isin(MISSING_NUMBER_MARKS).to_numpy()
        return np.array([word.lower() in MISSING_NUMBER_MARKS for word in self.words])

    @cached_property
    def marks(self) -> list[str]:
        return list(dict.fromkeys(self.texts.iloc[code] for code in np.flatnonzero(self.is_mark[:-1])))

    @cached_property
    def own_numbers(self) -> Floats | None:
        """The values of a column that pandas already holds as numbers, not copied."""
        kind = self.series.dtype.kind
        if kind == "m":
            return self.series.dt.total_seconds().to_numpy(np.float64, na_value=np.nan)
        if kind not in "iuf":
            return None
        if narrow := narrow_type(self.series):
            return widened(self.series.to_numpy(narrow, na_value=np.nan))
        if isinstance(self.series.dtype, np.dtype):
            return self.series.to_numpy(np.float64)
        return self.series.to_numpy(np.float64, na_value=np.nan)

    def text_at(self, row: int) -> str:
        return tidy(text_of(self.series.iloc[row]))
