"""New rows, read by the rules of the table that the tree was grown on."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from dtree_core import display
from dtree_core.data import Floats
from dtree_core.errors import InputError
from dtree_core.reading import categories
from dtree_core.reading.amounts import read_amounts
from dtree_core.reading.cells import SEMICOLONS, Cells, named
from dtree_core.reading.choices import Question, Reading, listed, quoted
from dtree_core.reading.columns import Column, Role
from dtree_core.reading.survey import Habits, Survey, habits_of, survey

if TYPE_CHECKING:
    from dtree_core.reading.table import Table


def encode(table: Table, frame: pd.DataFrame, role: Role) -> Floats:
    frame = named(frame)
    names = list(frame.columns)
    columns = [column for column in table.columns if column.role == role]
    others = [name for name in names if name not in table.frame.columns]
    loose = {name.casefold(): name for name in others}
    sources = [c.name if c.name in frame.columns else loose.get(c.name.casefold()) for c in columns]
    absent = [column.name for column, source in zip(columns, sources, strict=True) if source is None]
    if absent:
        raise InputError(
            f"The new rows have no column {listed(absent, 8)}. Add it, empty if it is unknown. "
            f"They have {listed(names, 8) or 'no columns'}."
        )
    pairs = zip(columns, sources, strict=True)
    surveys = [_survey(column, frame[source], table.reading) for column, source in pairs]
    own = habits_of(surveys, table.reading)
    if not own.decimal and any(found.numerals and found.numerals.doubtful for found in surveys):
        own = habits_of(_survey_all(frame, Reading()), table.reading)
    reading, semicolons = table.reading, bool(frame.attrs.get(SEMICOLONS))
    if own.decimal and reading.decimal not in (None, own.decimal):
        shown = habits_of(_survey_all(table.frame, reading), reading).decimal
        reading = reading if shown == own.decimal else replace(reading, decimal=None)
    x = np.empty((len(columns), len(frame)))
    for values, column, found in zip(x, columns, surveys, strict=True):
        # The new rows may come from another program, so what they show of their own habits comes first.
        known = column.habits
        habits = replace(known, decimal=own.decimal or known.decimal, order=own.order or known.order)
        in_doubt = not own.decimal and semicolons != (known.decimal == "comma")
        values[:] = _values(column, found, reading, habits, in_doubt)
    return x


def encode_cells(column: Column, series: pd.Series, reading: Reading) -> Floats:
    """New cells, read as this column's were."""
    return _values(column, _survey(column, series, reading), reading, column.habits, in_doubt=False)


def _survey(column: Column, series: pd.Series, reading: Reading) -> Survey:
    cells = Cells(column.name, series)
    if column.kind == "category":
        return Survey(cells, "category")
    return survey(cells, reading, force=column.kind, unit=column.unit)


def _values(column: Column, found: Survey, reading: Reading, habits: Habits, in_doubt: bool) -> Floats:
    if column.feature.categories is not None:
        return categories.look_up(
            found.cells, column.feature.categories, column.habits.missing_text, column.keep_case
        )
    amounts = read_amounts(found, np.arange(len(found.cells.series)), reading, habits, in_doubt)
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
    return amounts.values


def _survey_all(frame: pd.DataFrame, reading: Reading) -> list[Survey]:
    return [survey(Cells(str(name), series), reading) for name, series in frame.items()]
