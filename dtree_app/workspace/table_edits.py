"""Changes that the Data page makes to a table and to its reading."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import pandas as pd

from dtree_app.tables import limits
from dtree_core.errors import InputError
from dtree_core.reading import Column, Reading, Table
from dtree_core.reading.cells import text_of, unique_names
from dtree_core.reading.choices import COLUMN_FIELDS
from dtree_core.reading.target import is_named_like_a_target

MOST_GRID_CELLS = 200_000


# The reading.


def with_role(reading: Reading, column: Column, role: str) -> Reading:
    """`role` is "target", "feature" or "ignored"."""
    if role == "target":
        return with_target(reading, column.name)
    reading = _without(reading, column.name, "ignore", "keep")
    field = "keep" if role == "feature" else "ignore"
    return _including(reading, column.name, field)


def with_features(table: Table, names: list[str]) -> Reading:
    reading, wanted = table.reading, set(names)
    for column in table.columns:
        if column.role not in ("target", "empty") and (column.name in wanted) != (column.role == "feature"):
            reading = with_role(reading, column, "feature" if column.name in wanted else "ignored")
    return reading


def with_target(reading: Reading, name: str) -> Reading:
    return replace(_without(reading, name, "ignore"), target=name, task=None)


def with_type(reading: Reading, column: Column, is_categorical: bool) -> Reading:
    """Going back to a column's own type clears the choice, so that a stray word is still asked about."""
    field, opposite = ("categorical", "numeric") if is_categorical else ("numeric", "categorical")
    if column.name in getattr(reading, opposite):
        return _without(reading, column.name, opposite)
    return _including(reading, column.name, field)


def with_task(table: Table, task: Any) -> Reading:
    target = table.data.target.name
    return replace(_without(table.reading, target, "categorical"), target=target, task=task)


def likely_targets(frame: pd.DataFrame) -> list[str]:
    """Columns named as targets usually are, or else the first if it has few values, as in UCI's files."""
    named = [name for name in frame.columns if is_named_like_a_target(name)]
    return named[:3] or [name for name in frame.columns[:1] if frame[name].head(1_000).nunique() <= 3]


def _including(reading: Reading, name: str, field: str) -> Reading:
    changes: dict[str, Any] = {field: (*getattr(reading, field), name)}
    return replace(reading, **changes)


def _without(reading: Reading, name: str, *fields: str) -> Reading:
    changes: dict[str, Any] = {f: [one for one in getattr(reading, f) if one != name] for f in fields}
    return replace(reading, **changes)


# The cells. As in a spreadsheet, the names are the sheet's first row, so they are edited like any cell.


def window_rows(frame: pd.DataFrame) -> int:
    """How many rows a grid takes at once."""
    return max(20, min(2_000, 60_000 // len(frame.columns)))


def to_sheet(frame: pd.DataFrame, start: int) -> list[list[str]]:
    """The names, and the rows from `start` on."""
    window = frame.iloc[start : start + window_rows(frame)]
    return [list(map(text_of, row)) for row in (frame.columns, *window.to_numpy(object).tolist())]


def from_sheet(
    cells: Sequence[Sequence[str]], frame: pd.DataFrame | None = None, start: int = 0
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The table with the sheet in place of its window, and each surviving column's new name."""
    frame = pd.DataFrame() if frame is None else frame
    sheet = pd.DataFrame(dict(enumerate(zip_longest(*cells, fillvalue=""))), dtype="str")
    is_filled = sheet.map(str.strip) != ""
    if not is_filled.any(axis=None):
        raise InputError("The grid is empty. Type the column names in its first row, and the rows below.")
    sheet = sheet[is_filled.any(axis="columns") | (sheet.index == sheet.index[0])]  # empty names are made up
    kept = [position for position in range(sheet.shape[1]) if is_filled[position].any()]
    names = unique_names(sheet.iloc[0][kept])
    stop = start + (window_rows(frame) if len(frame.columns) else 0)
    columns = {}
    for position, name in zip(kept, names, strict=True):
        is_old = position < len(frame.columns)
        old = frame.iloc[:, position] if is_old else pd.Series("", frame.index, dtype="str")
        columns[name] = _spliced(old, sheet[position].iloc[1:], start, stop)
    edited = pd.DataFrame(columns)
    limits.check_shape(*edited.shape)
    edited.attrs = dict(frame.attrs)
    renamed = {
        str(frame.columns[at]): new for at, new in zip(kept, names, strict=True) if at < frame.shape[1]
    }
    return edited, renamed


def _spliced(old: pd.Series, cells: pd.Series, start: int, stop: int) -> pd.Series:
    texts = old.astype("str").fillna("")
    new = pd.concat([texts.iloc[:start], cells, texts.iloc[stop:]], ignore_index=True)
    if not isinstance(old.dtype, pd.CategoricalDtype):
        return new
    declared = [text for text in dict.fromkeys([*map(text_of, old.cat.categories), *cells.tolist()]) if text]
    return new.where(new != "").astype(pd.CategoricalDtype(declared))


def after_renaming(reading: Reading, renamed: Mapping[str, str]) -> Reading:
    """Choices follow their columns, and go with those that were deleted."""
    changes: dict[str, Any] = {
        field: [renamed[name] for name in getattr(reading, field) if name in renamed]
        for field in COLUMN_FIELDS
    }
    target = renamed.get(reading.target) if reading.target is not None else None
    is_same_target = (target is None) == (reading.target is None)
    return replace(reading, target=target, task=reading.task if is_same_target else None, **changes)
