"""A sheet of an Excel or OpenDocument workbook as a grid."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import pandas as pd

from dtree_app.tables import limits
from dtree_app.tables.formats.sheets import Damaged, Locked, Sheet, sheet_and_rows
from dtree_app.tables.grid import Grid, grid_of
from dtree_core.errors import InputError
from dtree_core.reading import Note
from dtree_core.reading.cells import exact_text, text_of
from dtree_core.text.wording import quoted, quoted_list

_DECIMAL_COMMA = re.compile(r"\d,\d")
_ADVICE = "Delete stray cells far from the table, or copy the table alone to a new workbook."


def read_sheet(content: bytes, wanted: str | None) -> tuple[Grid, tuple[str, ...], str]:
    """The grid, the names of the workbook's sheets, and the one that was read."""
    # A small file has no honest use for much memory, so it is stopped sooner.
    memory = min(limits.MAX_MEMORY, limits.SMALL_MEMORY + 100 * len(content))
    try:
        with limits.capped(sheet_and_rows, content, wanted, memory, memory=memory, advice=_ADVICE) as answers:
            sheet: Sheet = next(answers)
            if sheet.name is None and wanted is not None:
                raise InputError(
                    f"There is no sheet {quoted(wanted)}. The sheets are {quoted_list(sheet.names, 20)}."
                )
            if sheet.name is None:
                raise InputError("The workbook has no sheet of cells.")
            if not sheet.height:
                raise InputError(f"The sheet {quoted(sheet.name)} is empty. Choose another.")
            _check_extent(sheet)
            rows = _gathered(answers)
    except Locked:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from None
    except Damaged:
        raise InputError("This is not a workbook that can be read. Save it again as .xlsx or CSV.") from None
    grid = Grid(_cells(rows, sheet.top + 1))
    if wanted is None and len(sheet.visible) > 1:
        others = quoted_list(name for name in sheet.visible if name != sheet.name)
        text = f"Read the sheet {quoted(sheet.name)}. The workbook also has {others}."
        grid.notes.append(Note(text, hint="Choose one: --sheet NAME."))
    return grid, tuple(sheet.names), sheet.name


def _check_extent(sheet: Sheet) -> None:
    try:
        limits.check_rough_shape(sheet.height, sheet.width)
    except InputError as error:
        raise InputError(f"{error} If it seems smaller, the sheet has stray cells far from it.") from None


def _gathered(batches: Iterator[Any]) -> list[list[Any]]:
    """All the rows. A repeated text is stored once, but counts towards the limit for each of its cells."""
    rows: list[list[Any]] = []
    texts, size = dict[str, str](), 0
    for row in chain.from_iterable(batches):
        for at, cell in enumerate(row):
            if type(cell) is str:
                row[at], size = texts.setdefault(cell, cell), size + len(cell.encode())
        limits.check_unpacked(size)
        rows.append(row)
    return rows


def _cells(rows: list[list[Any]], first_line: int) -> pd.DataFrame:
    words = {cell for row in rows for cell in row if type(cell) is str}
    write = exact_text if any(map(_DECIMAL_COMMA.search, words)) else text_of
    return grid_of((line, [*map(write, row)]) for line, row in enumerate(rows, first_line)).cells
