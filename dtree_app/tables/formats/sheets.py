"""Calamine's part in reading a workbook. It lays every sheet out in full, and aborts when memory runs out,
so this runs in a child process. To start quickly, it imports neither pandas nor `dtree_core`.
"""

import io
from collections.abc import Iterator
from itertools import batched
from typing import Any, NamedTuple

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from dtree_app.tables.child import refuse_memory_past


class Locked(Exception):
    """The workbook has a password."""


class Damaged(Exception):
    """The content is no workbook that Calamine can read."""


class Sheet(NamedTuple):
    names: list[str]
    """Of all the workbook's sheets."""
    visible: list[str]
    name: str | None = None
    """None if the wanted sheet, or any sheet, is absent."""
    top: int = 0
    height: int = 0
    width: int = 0


def sheet_and_rows(content: bytes, wanted: str | None, memory: int) -> Iterator[Any]:
    """A `Sheet`, and then its rows in batches."""
    refuse_memory_past(memory)
    try:
        yield from _read(content, wanted)
    except PasswordError:
        raise Locked from None
    except MemoryError, GeneratorExit:
        raise
    except BaseException:  # a panic in Rust is no Exception
        raise Damaged from None


def _read(content: bytes, wanted: str | None) -> Iterator[Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    has_merges = b"opendocument" not in content[:200]  # Calamine does not report that format's
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    choices = visible or names if wanted is None else [name for name in names if name == wanted]
    if not choices:
        yield Sheet(names, visible)
        return
    sheet = _first_table(book, choices, has_merges)
    top, left = sheet.start or (0, 0)
    yield Sheet(names, visible, sheet.name, top, sheet.height, sheet.width)
    if sheet.start is not None:
        yield from batched(_rows(sheet, top, left, has_merges), 1 + 1000 // sheet.width, strict=False)


def _first_table(book: CalamineWorkbook, names: list[str], has_merges: bool) -> CalamineSheet:
    """The first sheet with more than a cover's few cells, or else the largest."""
    small = []
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        if sheet.width > 1 and sheet.height > 4:
            return sheet
        small.append(sheet)
    return max(small, key=lambda sheet: (sheet.width > 1, sheet.width * sheet.height))


def _rows(sheet: CalamineSheet, top: int, left: int, has_merges: bool) -> Iterator[list[Any]]:
    """The rows from the first filled one. A cell merged downwards holds for each of its rows."""
    starts: dict[int, list[tuple[int, int]]] = {}
    for (first, column), (last, _) in sheet.merged_cell_ranges if has_merges else []:
        if last > first and 0 <= column - left < sheet.width:
            starts.setdefault(first, []).append((column - left, last))
    merged: dict[int, tuple[Any, int]] = {}
    for at, row in enumerate(sheet.iter_rows()):
        if at < top:
            continue
        merged = {column: (cell, last) for column, (cell, last) in merged.items() if last >= at}
        merged |= {column: (row[column], last) for column, last in starts.get(at, ())}
        for column, (cell, _) in merged.items():
            row[column] = cell
        yield row
