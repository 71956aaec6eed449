"""New rows, read by the rules of the table that the tree was grown on."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from dtree_core.data import Floats
from dtree_core.errors import InputError
from dtree_core.reading.cells import SEMICOLONS, Cells, matching_names, named
from dtree_core.reading.choices import DecimalMark, Question, Reading
from dtree_core.reading.columns import Column, Role
from dtree_core.reading.survey import Habits, Survey, habits_of, is_chosen_mark, survey, survey_all
from dtree_core.reading.values import categories
from dtree_core.reading.values.amounts import read_amounts
from dtree_core.reading.values.dates import Dates, days_of, seconds_in, zone_of
from dtree_core.reading.values.widths import narrow_type, restored, widened
from dtree_core.text import display
from dtree_core.text.wording import quoted, quoted_list
lazy from dtree_core.reading.table import Table

_INFINITY = re.compile(r"(?i)([-−+]?) ?(?:inf|infinity|∞)")


def encode(table: Table, frame: pd.DataFrame, role: Role, needed: Collection[int] | None = None) -> Floats:
    """The columns of this role × rows. Any but the `needed` ones may be absent, and count as missing."""
    frame, reading = named(frame), table.reading
    columns = [column for column in table.columns if column.role == role]
    wanted = {at: column for at, column in enumerate(columns) if needed is None or at in needed}
    sources = matching_names(list(table.frame.columns), list(frame.columns))
    if absent := [column.name for column in wanted.values() if column.name not in sources]:
        raise InputError(
            f"The new rows have no column {quoted_list(absent, 8)}. Add it, empty if it is unknown. "
            f"They have {quoted_list(frame.columns, 8) or 'no columns'}."
        )
    surveys = [survey_like(table, column, frame[sources[column.name]], reading) for column in wanted.values()]
    own = _own_habits(table, frame, surveys)
    if own.decimal and reading.decimal not in (None, own.decimal) and decimal_of(table.frame) != own.decimal:
        reading = replace(reading, decimal=None)
    semicolons = bool(frame.attrs.get(SEMICOLONS))
    x = np.full((len(columns), len(frame)), np.nan)
    for (at, column), found in zip(wanted.items(), surveys, strict=True):
        # The new rows may come from another program, so what they show of their own habits comes first.
        known = column.habits
        habits = replace(known, decimal=own.decimal or known.decimal, order=own.order or known.order)
        in_doubt = not own.decimal and semicolons != (known.decimal == "comma")
        x[at] = _values(table, column, found, reading, habits, in_doubt and not _is_familiar(table, found))
    return x


def encode_cells(table: Table, column: Column, series: pd.Series, reading: Reading) -> Floats:
    """New cells, read as this column's were."""
    found = survey_like(table, column, series, reading)
    return _values(table, column, found, reading, column.habits, in_doubt=False)


def decimal_of(frame: pd.DataFrame) -> DecimalMark | None:
    """The decimal mark that a table's cells show."""
    return _habits_shown(frame).decimal


def truth_words(column: Column, reading: Reading) -> dict[str, bool]:
    """In a column of nothing but 0 and 1, the words that stand for them."""
    is_flag = column.kind == "number" and np.isin(column.values[~np.isnan(column.values)], (0, 1)).all()
    return categories.TRUTH if is_flag and column.name not in reading.numeric else {}


def _habits_shown(frame: pd.DataFrame) -> Habits:
    return habits_of(survey_all(frame, Reading()), Reading())


def _own_habits(table: Table, frame: pd.DataFrame, surveys: Sequence[Survey]) -> Habits:
    """The new rows' habits: from all their columns if one is in doubt, as for the table."""
    if any((parsed := found.numerals or found.dates) and parsed.doubtful for found in surveys):
        return _habits_shown(frame)
    return habits_of(surveys, table.reading)


def _is_familiar(table: Table, found: Survey) -> bool:
    """Whether the table's column has the very cell, such as 1.234, that could be read in two ways."""
    doubtful, name = found.numerals and found.numerals.doubtful, found.cells.name
    return bool(doubtful) and doubtful in Cells(name, table.frame[name]).words


def survey_like(table: Table, column: Column, series: pd.Series, reading: Reading) -> Survey:
    """A survey of new cells, taking them to be of the column's type."""
    cells = Cells(column.name, series)
    if column.kind == "category":
        return Survey(cells, "category")
    if column.kind == "date":
        zone = zone_of(Cells(column.name, table.frame[column.name]))
        if series.dtype.kind == "M":
            return Survey(cells, "date", days_of(series, zone))
        return Survey(cells, "date", dates=Dates(cells.texts, zone))
    return survey(cells, reading, force=column.kind, unit=column.unit)


def _values(
    table: Table, column: Column, found: Survey, reading: Reading, habits: Habits, in_doubt: bool
) -> Floats:
    cells = found.cells
    if (names := column.feature.categories) is not None:
        return categories.look_up(cells, names, habits.missing_text, column.keep_case, reading.not_missing)
    values = _unwritten(table, column, found, reading)
    rows = np.flatnonzero(np.isnan(values))
    amounts = read_amounts(found, rows, reading, habits, in_doubt)
    if amounts.question:
        remedies = [remedy for remedy in amounts.question.remedies if remedy.field != "categorical"]
        raise Question(f"In the new rows: {amounts.question.text}", *remedies)
    if column.unit == "%" and not (found.numerals and found.numerals.has_unit.any()):
        known = np.abs(amounts.values[~np.isnan(amounts.values)])
        if (known <= 1).all() and (known % 1).any():  # a workbook stores 12% as 0.12
            raise Question(
                f"{quoted(column.name)} holds percentages, but the new rows have only fractions such as "
                f"{display.number(known[known % 1 > 0][0])}. Write them as text with a % sign."
            )
    values[rows] = amounts.values
    return _in_the_known_width(values, cells.series, column, table.frame[column.name])


def _unwritten(table: Table, column: Column, found: Survey, reading: Reading) -> Floats:
    """The values of cells that spell infinity, true, false or a duration. Any other cell is NaN."""
    cells = found.cells
    values = _infinities(found)
    if column.name in reading.numeric and not np.isnan(values).all():
        known = survey_like(table, column, table.frame[column.name], reading)
        if not np.isnan(_infinities(known)).all():  # the table's own were read as missing
            values[:] = np.nan
    if found.numerals and not found.numerals.is_number[:-1].all() and (truth := truth_words(column, reading)):
        flags = np.array([truth.get(word.casefold(), np.nan) for word in cells.words], float)
        values = np.fmax(values, flags[cells.codes])
    if found.numerals and table.frame[column.name].dtype.kind == "m":
        values = np.fmax(values, np.array([seconds_in(word) for word in cells.words], float)[cells.codes])
    if reading.missing and not np.isnan(values).all():
        values[is_chosen_mark(cells, reading)[cells.codes]] = np.nan
    return values


def _infinities(found: Survey) -> Floats:
    if found.values is not None:
        return np.where(np.isinf(found.values), found.values, np.nan)
    values = np.full(len(found.cells.texts), np.nan)
    for code in np.flatnonzero(~found.numerals.is_number) if found.numerals else ():
        values[code] = infinity(found.cells.words[code]) or np.nan
    return values[found.cells.codes]


def infinity(text: str) -> float | None:
    match = _INFINITY.fullmatch(text)
    return None if match is None else float("inf" if match[1] in ("", "+") else "-inf")


def _in_the_known_width(values: Floats, series: pd.Series, column: Column, known: pd.Series) -> Floats:
    if dtype := narrow_type(series):
        return restored(values, column.values, dtype)
    if dtype := narrow_type(known):
        with np.errstate(over="ignore"):
            narrow = values.astype(dtype)
        return np.where(narrow == values, widened(narrow), values)
    return values
