"""A sheet of an Excel or OpenDocument workbook as a grid."""

import io
import re
import zipfile
from collections import Counter
from itertools import chain, pairwise

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dtree_app.files import limits
from dtree_app.files.grid import Grid, rectangle
from dtree_core.errors import InputError
from dtree_core.reading import Note
from dtree_core.reading.cells import exact_text, text_of
from dtree_core.reading.choices import listed, quoted

_FILLED_COLUMN = re.compile(rb""" r=["']([A-Z]{1,3})\d+["'][^>/]*>""")
_FILLED_FAR_ROW = re.compile(rb""" r=["'][A-Z]{1,3}(\d{4,10})["'][^>/]*>""")
_TABLE_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,18})""")
_SPACES = re.compile(rb"""text:c=["'](\d{1,18})""")
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_CELL = re.compile(rb"""t=["']s["'][^<]*<(?:\w+:)?v>\s*(\d{1,10})""")
_DECIMAL_COMMA = re.compile(r"\d,\d")


def check_extent(archive: zipfile.ZipFile) -> None:
    """Calamine lays a sheet out in full, so a far cell or a long, repeated text would take all the memory."""
    lengths: list[int] = []
    uses = Counter[bytes]()
    for name in archive.namelist():
        if name == "content.xml":
            _check_opendocument(archive.read(name))
        elif name.lower().endswith("sharedstrings.xml"):
            lengths = [len(text) for text in _SHARED_STRING.split(archive.read(name))[1:]]
        elif "worksheets/" in name and name.endswith(".xml"):
            _check_excel(xml := archive.read(name))
            uses.update(_SHARED_CELL.findall(xml))
        elif "worksheets/sheet" in name and name.endswith(".bin"):
            raise InputError("Binary workbooks (.xlsb) cannot be read. Save this one as .xlsx.")
    limits.check_unpacked(sum(lengths[int(at)] * n for at, n in uses.items() if int(at) < len(lengths)))


def _check_excel(xml: bytes) -> None:
    letters = max(set(_FILLED_COLUMN.findall(xml)), key=lambda found: (len(found), found), default=b"")
    columns = sum(26**place * (letter - 64) for place, letter in enumerate(reversed(letters)))
    _check_corner(max(map(int, set(_FILLED_FAR_ROW.findall(xml))), default=1), columns)


def _check_opendocument(xml: bytes) -> None:
    row = column = widest = size = rows = 0
    for tag, following in pairwise(chain(_TABLE_TAG.finditer(xml), [None])):
        assert tag is not None
        kind, attributes = tag.groups()
        repeats = _REPEATS.search(attributes)
        times = int(repeats[1]) if repeats else 1
        if kind == b"table":
            row = widest = 0
        elif kind == b"table-row":
            row, column, rows = row + times, 0, times
        else:
            column += times
            if b"office:value" in attributes:
                widest = max(widest, column)
                _check_corner(row, widest)
                start = tag.start() if b"string-value" in attributes else tag.end()
                text = xml[start : following.start() if following else None]
                size += rows * times * (len(text) + sum(map(int, _SPACES.findall(text))))
    limits.check_unpacked(size)


def _check_corner(row: int, column: int) -> None:
    if row * column > 2 * limits.MAX_CELLS:
        raise InputError(
            f"A sheet reaches to row {row:,} and column {column:,}, past the limit of "
            f"{limits.MAX_CELLS:,} cells. Delete stray cells, or copy the table to a new workbook."
        )


def read_sheet(content: bytes, wanted: str | None) -> tuple[Grid, tuple[str, ...], str]:
    """The grid, the names of the workbook's sheets, and the one that was read."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        has_merges = b"opendocument" not in content[:200]  # calamine does not report that format's
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        if wanted is not None and wanted not in names:
            raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {listed(names, 20)}.")
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        sheet = _first_table(book, [wanted] if wanted is not None else visible or list(names), has_merges)
        grid = _grid_of(sheet, sheet.merged_cell_ranges if has_merges else [])
    except PasswordError:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from None
    except CalamineError:
        raise InputError("This is not a workbook that can be read. Save it again as .xlsx or CSV.") from None
    if wanted is None and len(visible) > 1:
        others = listed(name for name in visible if name != sheet.name)
        text = f"Read the sheet {quoted(sheet.name)}. The workbook also has {others}."
        grid.notes.append(Note(text, hint="Choose one: --sheet NAME."))
    return grid, names, sheet.name


def _first_table(book: CalamineWorkbook, names: list[str], has_merges: bool) -> CalamineSheet:
    """The first sheet with more than a cover's few cells, or else the largest."""
    small = []
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        if sheet.width > 1 and sheet.height > 4:
            return sheet
        small.append(sheet)
    if not small:
        raise InputError("The workbook has no sheet of cells.")
    return max(small, key=lambda sheet: (sheet.width > 1, sheet.width * sheet.height))


def _grid_of(sheet: CalamineSheet, merges: list[tuple[tuple[int, int], tuple[int, int]]]) -> Grid:
    if sheet.start is None:
        raise InputError(f"The sheet {quoted(sheet.name)} is empty. Choose another.")
    limits.check_rough_shape(sheet.height, sheet.width)
    rows = sheet.to_python()
    top, left = sheet.start
    for (first, column), (last, _) in merges:  # a cell merged downwards holds for each of its rows
        if first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
    words = Counter(cell for row in rows for cell in row if isinstance(cell, str))
    limits.check_unpacked(sum(len(word) * times for word, times in words.items()))
    write = exact_text if any(map(_DECIMAL_COMMA.search, words)) else text_of
    texts = [[write(cell) for cell in row] for row in rows]
    return Grid(rectangle(texts, range(top + 1, top + 1 + len(rows))))
