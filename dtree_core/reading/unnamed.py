"""New rows that come without column names: which of the table's columns they hold."""

from dataclasses import replace

import numpy as np
import pandas as pd

from dtree_core.data import UNSEEN
from dtree_core.errors import InputError
from dtree_core.reading.columns import Column
from dtree_core.reading.new_rows import encode_cells
from dtree_core.reading.table import Table
from dtree_core.text.wording import quoted_list

_ROWS, _COLUMNS = 8, 20


def names_by_position(table: Table, frame: pd.DataFrame) -> list[str] | None:
    """The table's columns in their order, with or without the target and those that were left out.

    None if the cells fit no such layout.
    """
    roles = [{"ignored", "id", "empty"}, {"ignored", "id"}, {"ignored"}, {"id"}, set()]
    layouts = {
        tuple(column.name for column in columns): columns
        for others in roles
        for target in ({"target"}, set())
        if len(columns := [c for c in table.columns if c.role in {"feature", *target, *others}])
        == frame.shape[1]
    }
    fits = {names: _fit(table, columns, frame.head(_ROWS)) for names, columns in layouts.items()}
    best = [names for names, fit in fits.items() if fit == max(fits.values()) > 0.5]
    features = [feature.name for feature in table.data.features]
    if len({tuple(map(names.index, features)) for names in best}) > 1:
        raise InputError(
            f"The new rows have no column names, and could hold {quoted_list(best[0])}, "
            f"or {quoted_list(best[1])}. Add a first row of names."
        )
    return list(best[0]) if best else None


def _fit(table: Table, columns: list[Column], frame: pd.DataFrame) -> float:
    """The share of the cells that could stand in their columns. 0 if the first row is not like the rest."""
    used = [at for at, column in enumerate(columns) if column.role in ("feature", "target")]
    fits = np.array(
        [
            [_fits(table, columns[at], frame.iloc[[row], at]) for row in range(len(frame))]
            for at in used[:_COLUMNS]
        ]
    )
    said, first = fits[~np.isnan(fits)], fits[:, :1][~np.isnan(fits[:, :1])]
    return float(said.mean()) if said.size and 2 * first.sum() >= first.size else 0


def _fits(table: Table, column: Column, cell: pd.Series) -> float:
    """1 if the cell could stand in the column, 0 if not, and NaN if it is missing."""
    reading = replace(table.reading, numeric=(), dates=None)
    column = replace(column, habits=replace(column.habits, order="day-first"))
    try:
        (value,) = encode_cells(table, column, cell, reading)
    except InputError:
        return 0
    return value if np.isnan(value) else float(column.feature.is_numeric or value != UNSEEN)
