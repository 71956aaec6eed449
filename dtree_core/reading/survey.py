"""A first pass over the columns: each one's type, and the file's habits such as its decimal mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from dtree_core.data import Floats, Mask
from dtree_core.reading.cells import MISSING_NUMBER_MARKS, SPREADSHEET_ERRORS, Cells, tidy
from dtree_core.reading.choices import DateOrder, DecimalMark, Reading
from dtree_core.reading.values.dates import Dates, days_of
from dtree_core.reading.values.numerals import Numerals, plain_numbers
from dtree_core.reading.values.units import is_written_number

Kind = Literal["number", "date", "category"]

_STARTS_AN_AMOUNT = re.compile(r"[^\w<>]*\d|[A-Za-z]{3}.*\d\d")


@dataclass(frozen=True, eq=False)
class Survey:
    """One column's type and parsed cells. A number or date has one of `values`, `numerals` and `dates`."""

    cells: Cells
    kind: Kind
    values: Floats | None = None
    numerals: Numerals | None = None
    dates: Dates | None = None
    decimal: DecimalMark | None = None
    marks: Sequence[str] = ()
    """What stands for a missing number in this column."""
    word: str = ""
    """In categories that are mostly numbers, the first that is not."""


@dataclass(frozen=True)
class Habits:
    """How the whole file writes things, which settles what one column leaves in doubt."""

    decimal: DecimalMark | None
    order: DateOrder | None
    number_marks: frozenset[str]
    """The marks that stand for missing numbers somewhere in the file."""
    missing_text: frozenset[str]
    """Everything that is missing in a text column."""


def survey(cells: Cells, reading: Reading, *, force: Kind | None = None, unit: str | None = None) -> Survey:
    """Works out a column's type. `force` and `unit` set it instead, for new rows."""
    if cells.own_numbers is not None and force != "date":
        return Survey(cells, "number", cells.own_numbers)
    if cells.series.dtype.kind == "M" and force != "number":
        return Survey(cells, "date", days_of(cells.series))
    forced = force is not None or cells.name in reading.numeric
    if cells.is_declared and not forced:
        return Survey(cells, "category")
    if force != "date" and (plain := plain_numbers(cells)):
        return Survey(cells, "number", plain[0], decimal=plain[1], marks=plain[2])
    if not forced and not _has_digits(cells, reading):
        return Survey(cells, "category")

    is_chosen = is_chosen_mark(cells, reading)
    said = ~(cells.is_mark | is_chosen)
    # In a mixed column that the user reads as numbers, the cells marked as missing have no say in the unit.
    texts = cells.texts.mask(is_chosen, "") if cells.name in reading.numeric else cells.texts
    numerals = Numerals(
        texts, unit, are_measured=_are_measured(said, cells), drop_unit=cells.name in reading.drop_unit
    )
    as_numbers = Survey(cells, "number", numerals=numerals, decimal=numerals.decimal, marks=cells.marks)
    if force == "number" or (force is None and _mostly(numerals.is_number, said, cells)):
        return as_numbers
    dates = Dates(cells.texts)
    if (
        force
        or _mostly(dates.is_date, said, cells)
        or (forced and dates.is_date.sum() > numerals.is_number.sum())
    ):
        return Survey(cells, "date", dates=dates)
    if forced:
        return as_numbers
    words = cells.texts[said & ~numerals.is_number]
    is_mixed = 0 < 3 * len(words) < (said & numerals.is_number).sum()
    return Survey(cells, "category", word=words.iloc[0] if is_mixed else "")


def survey_all(frame: pd.DataFrame, reading: Reading) -> list[Survey]:
    return [survey(Cells(str(name), series), reading) for name, series in frame.items()]


def _has_digits(cells: Cells, reading: Reading) -> bool:
    """Whether most of a sample of the texts look like numbers or dates."""
    sample = cells.words if len(cells.texts) < 200 else cells.texts.iloc[:: len(cells.texts) // 100].tolist()
    said = [
        text for text in sample if text.lower() not in MISSING_NUMBER_MARKS and text not in reading.missing
    ]
    return (
        sum(bool(_STARTS_AN_AMOUNT.match(text)) or is_written_number(text) for text in said) > len(said) / 2
    )


def is_chosen_mark(cells: Cells, reading: Reading) -> Mask:
    if not reading.missing:
        return np.zeros(len(cells.texts), bool)
    return cells.texts.isin([tidy(mark) for mark in reading.missing]).to_numpy()


def _are_measured(which: Mask, cells: Cells) -> bool:
    """Whether few of these texts recur. Codes and names would."""
    return bool(2 * which.sum() > which[cells.codes].sum())


def _mostly(fits: Mask, said: Mask, cells: Cells) -> bool:
    """Whether the cells that do not fit are strays, rather than categories such as 2, 3, 4, 5more."""
    fitting, words = int((fits & said).sum()), int((said & ~fits).sum())
    if not words or not fitting:
        return fitting > 0
    if fitting > 10:
        return words <= max(3, fitting // 10)
    fitting_rows, word_rows = (int((said & which)[cells.codes].sum()) for which in (fits, ~fits))
    are_measured = _are_measured(fits & said, cells) and fitting_rows >= 2 * word_rows and fitting > 3
    return are_measured or (fitting >= 3 and word_rows == 1)


def habits_of(surveys: Sequence[Survey], reading: Reading) -> Habits:
    decimals = {found.decimal for found in surveys if found.decimal}
    orders = {found.dates.order for found in surveys if found.dates and found.dates.order}
    marks = frozenset(
        mark for found in surveys if found.cells.name not in reading.categorical for mark in found.marks
    ).difference([""], SPREADSHEET_ERRORS, reading.not_missing, reading.missing)
    return Habits(
        decimal=decimals.pop() if len(decimals) == 1 else None,
        order=orders.pop() if len(orders) == 1 else None,
        number_marks=marks,
        missing_text=marks | SPREADSHEET_ERRORS | {"", *map(tidy, reading.missing)},
    )


def is_empty(found: Survey) -> bool:
    if found.values is not None:
        return bool(np.isnan(found.values[:1]).all() and np.isnan(found.values).all())
    return bool(np.array([not word for word in found.cells.words])[found.cells.codes].all())
