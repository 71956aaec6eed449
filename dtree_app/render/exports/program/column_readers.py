"""For each column, the call of `cell_readers` that reads its cells as the table reader did."""

import datetime as dt
import math
from contextlib import suppress
from typing import Any, get_args

import numpy as np
import pandas as pd

from dtree_app.render.exports.program import cell_readers
from dtree_core.data import Feature
from dtree_core.errors import InputError
from dtree_core.reading import Column, Table
from dtree_core.reading.cells import SPREADSHEET_ERRORS, Cells, tidy
from dtree_core.reading.choices import DateOrder
from dtree_core.reading.new_rows import survey_like, truth_words
from dtree_core.reading.values.dates import iso_text, zone_of
from dtree_core.reading.values.units import substitutions
from dtree_core.reading.values.widths import narrow_type
from dtree_core.text.wording import quoted


def reader_source(table: Table, feature: Feature) -> str:
    """The source of one feature's reader. `feature` is the tree's, so it may be cut into bins."""
    column = next(column for column in table.columns if column.name == feature.name)
    if column.feature.categories is not None:
        return _call(
            "category",
            repr(list(column.feature.categories)),
            missing=sorted(column.habits.missing_text - SPREADSHEET_ERRORS - {""}),
            keep_case=column.keep_case,
            kept=list(table.reading.not_missing),
        )
    found = survey_like(table, column, table.frame[column.name], table.reading)
    is_written = found.values is None
    source = (_date if column.kind == "date" else _number)(table, column, found.cells, is_written)
    if odd := _odd_cells(table, column, found.cells, source, is_written):
        source = _call("except_for", source, repr(odd))
    if not feature.is_numeric:
        source = _call("binned", source, repr(list(feature.edges)), repr(list(feature.categories or ())))
    return source


def _call(function: str, *sources: str, **values: Any) -> str:
    """The source of a call. A keyword whose value is empty or false is left out."""
    keywords = (f"{name}={value!r}" for name, value in values.items() if value)
    return f"{function}({', '.join([*sources, *keywords])})"


def _missing(table: Table) -> list[str]:
    """The argument that lists the chosen marks, if there are any. -999 also stands for -999.0."""
    marks: list[str | float] = []
    for mark in table.reading.missing:
        marks.append(tidy(mark))
        with suppress(ValueError):
            marks += [float(mark)] * math.isfinite(float(mark))
    return [f"missing={marks!r}"] if marks else []


def _number(table: Table, column: Column, cells: Cells, is_written: bool) -> str:
    arguments, decimal = _missing(table), column.habits.decimal or table.reading.decimal or "point"
    texts = cells.texts if is_written else pd.Series([], dtype="str")
    if cells.series.dtype.kind == "m":
        arguments.append("parse=duration")
    elif decimal == "comma" or not texts.str.fullmatch(r"[^0-9]*|[-+]?[0-9.]+").all():
        grouped = bool(texts.str.contains(r"[0-9]\.[0-9]" if decimal == "comma" else "[0-9],[0-9]").any())
        steps = substitutions(column.unit) if column.unit or texts.str.contains(r"[^-+0-9.,]$").any() else []
        lines = "".join(f"        {step!r},\n" for step in steps)
        unit = [f"unit=[\n{lines}    ]"] if steps else []
        arguments.append(f"parse={_call('written', repr(decimal), *unit, grouped=grouped)}")
    source = _call("number", *arguments)
    if dtype := narrow_type(cells.series):
        source = _call("narrow", source, repr(dtype.char))
    if column.unit == "%":
        source = _call("percentage", source)
    return _call("flag", source) if truth_words(column, table.reading) else source


def _date(table: Table, column: Column, cells: Cells, is_written: bool) -> str:
    arguments = _missing(table)
    if (zone := zone_of(cells)) is not dt.UTC:
        arguments.append(f"zone={_zone(zone, column)}")
    if is_written and any(iso_text(text, "day-first") for text in cells.words if text[4:5] != "-"):
        orders = [column.habits.order] if column.habits.order else get_args(DateOrder)
        arguments.append(f"as_iso={_call('spelt', *map(repr, orders))}")
    return _call("date", *arguments)


def _zone(zone: dt.tzinfo, column: Column) -> str:
    if (offset := zone.utcoffset(None)) is not None:
        return f"dt.timezone(dt.timedelta(hours={offset / dt.timedelta(hours=1)!r}))"
    if name := getattr(zone, "key", None) or getattr(zone, "zone", None):
        return f"ZoneInfo({name!r})"
    raise InputError(f"The time zone of {quoted(column.name)} has no name. Give it one with tz_convert.")


def _odd_cells(table: Table, column: Column, cells: Cells, source: str, is_written: bool) -> dict[str, Any]:
    """The table's cells that this source would read otherwise, with their values. Nearly always none."""
    read = eval(source, dict(vars(cell_readers)))  # users' text is in it only as literals
    suspects = np.arange(len(column.values)) if is_written else np.flatnonzero(np.isnan(column.values))
    if not len(suspects):
        return {}
    rows = table.data.rows[suspects]
    codes, first = np.unique(cells.codes[rows], return_index=True)
    given, values = cells.series.iloc[rows[first]].tolist(), column.values[suspects[first]].tolist()
    odd = {}
    for code, cell, value in zip(codes.tolist(), given, values, strict=True):
        expected = None if math.isnan(value) else value
        with suppress(ValueError, ArithmeticError):
            if read(cell) == expected:
                continue
        odd[cells.words[code]] = expected
    return odd
