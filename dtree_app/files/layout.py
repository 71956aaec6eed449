"""From a grid to a table: its names found, and its titles, units, totals and blank rows set aside."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from dtree_app.files import limits
from dtree_app.files.dialect import GAPS, SPACES
from dtree_app.files.grid import Grid
from dtree_app.files.header import AMOUNT, find_top
from dtree_core.errors import InputError
from dtree_core.reading import Note
from dtree_core.reading.cells import tidy, unique_names
from dtree_core.reading.choices import counted, listed, quoted
from dtree_core.reading.numerals import Numerals
from dtree_core.reading.table import SEMICOLONS

_SAMPLE_ROWS, _SAMPLE_COLUMNS = 120, 60
_MEANS = ("mean", "average", "avg")
_TOTAL = re.compile(
    r"(grand )?(totals?|totale|totaal|sum|summe|gesamt|suma|tổng( cộng)?|итого|合计|合計|总计)"
)


def find_table(grid: Grid, header: bool | None, every_row: bool) -> tuple[pd.DataFrame, list[Note], bool]:
    """The frame, what was done to get it, and whether its first row gave the names."""
    cells, notes = grid.cells, list(grid.notes)
    is_blank = _rows_equal_to(cells, [""] * len(cells.columns))
    if is_blank.all():
        raise InputError("There is no table here: it is empty.")
    cells = cells.iloc[int(np.argmin(is_blank)) :]
    widths = None if grid.widths is None else pd.Series(grid.widths, grid.cells.index)
    used = [column for column in range(len(cells.columns)) if _has_text(cells[column])]
    sample = _as_rows(cells.iloc[:_SAMPLE_ROWS][_usual_columns(used, widths)[:_SAMPLE_COLUMNS]])
    top = find_top(sample, header)
    if every_row:
        top = replace(top, units=None)

    if titles := [" ".join(filter(None, row)) for row in sample[: top.start] if any(row)]:
        notes.append(Note(f"Skipped {counted(len(titles), 'line')} above the table: {listed(titles, 2)}."))
    if top.units is not None:
        notes.append(Note(f"Skipped a row of units: {listed(filter(None, sample[top.units]))}."))
    first = cells.iloc[top.start]
    body = cells.iloc[top.start + top.has_names if top.units is None else top.units + 1 :]
    if is_blank.any() and not every_row:
        body = body[~_rows_equal_to(body, [""] * len(body.columns))]
    names = [tidy(name) if top.has_names else "" for name in first.tolist()]
    if not every_row:
        body = _without_repeats(body, first.tolist(), notes) if top.has_names and len(used) > 2 else body
        body = _without_footer(body, widths, notes)
    if widths is not None and len(body):
        names = _check_widths(names, widths.loc[cells.index[top.start]], body, widths, grid.separator, notes)

    kept = [column for column in range(len(names)) if names[column] or _has_text(body[column])]
    limits.check_shape(len(body), len(kept))
    given = [names[column] for column in kept]
    unique = unique_names(given)
    if not top.has_names:
        text = "The first row is read as data, so the columns are called “Column 1”, “Column 2” and so on."
        notes.append(Note(text, hint="" if header is False else "Use it as names: --header."))
    elif changed := [new for old, new in zip(given, unique, strict=True) if old != new]:
        notes.append(Note(f"Blank or repeated column names became {listed(changed)}."))
    frame = body[kept].set_axis(unique, axis="columns").reset_index(drop=True)
    frame.attrs[SEMICOLONS] = grid.separator == ";"
    return frame, notes, top.has_names


def _as_rows(cells: pd.DataFrame) -> list[list[str]]:
    columns = (map(str.strip, column.tolist()) for _, column in cells.items())
    return [list(row) for row in zip(*columns, strict=True)]


def _has_text(column: pd.Series) -> bool:
    return bool(len(column) and (column.iloc[-1].strip() or (column.str.strip() != "").any()))


def _usual_columns(used: list[int], widths: pd.Series | None) -> list[int]:
    """Without those that only an overlong line reaches."""
    if widths is None:
        return used
    usual = widths.mode().max()
    return [column for column in used if column < usual] or used


def _rows_equal_to(cells: pd.DataFrame, row: list[str]) -> np.ndarray:
    equal = np.ones(len(cells), bool)
    for column, text in zip(cells.columns, row, strict=True):
        if not equal.any():
            break
        remaining = cells[column] if equal.all() else cells[column][equal]
        equal[equal] = (remaining.str.strip() == text.strip()).to_numpy()
    return equal


def _without_repeats(body: pd.DataFrame, names: list[str], notes: list[Note]) -> pd.DataFrame:
    repeats = _rows_equal_to(body, names)
    if not repeats.any():
        return body
    notes.append(Note(f"Skipped {counted(int(repeats.sum()), 'row')} repeating the column names."))
    return body[~repeats]


def _without_footer(body: pd.DataFrame, widths: pd.Series | None, notes: list[Note]) -> pd.DataFrame:
    for _ in range(min(10, len(body) - 1)):
        last, above = [tidy(cell) for cell in body.iloc[-1].tolist()], body.iloc[:-1]
        filled = [column for column, cell in enumerate(last) if cell]
        if not filled:
            break
        label = last[filled[0]]
        is_bare = widths is not None and widths.loc[body.index[-1]] == 1
        is_remark = len(filled) == 1 < len(last) and not AMOUNT.fullmatch(label)
        is_remark = is_remark and (label.count(" ") > 2 or ": " in label or (is_bare and " " in label))
        if is_remark and not (above[filled[0]].str.strip() == label).any():
            notes.append(Note(f"Skipped a remark under the table: {quoted(label)}."))
        elif _is_totals(last, filled, above):
            notes.append(Note(f"Skipped the row of totals on line {body.index[-1]:,}."))
        else:
            break
        body = above
    return body


def _is_totals(last: list[str], filled: list[int], above: pd.DataFrame) -> bool:
    label = last[filled[0]]
    has_label = not AMOUNT.fullmatch(label)
    figures = [column for column in filled[has_label:] if last[column] not in ("-", "–")]
    if not figures or not all(AMOUNT.fullmatch(last[column]) for column in figures):
        return False
    word = label.lower().rstrip(":")
    is_total, is_mean, has_gaps = _TOTAL.fullmatch(word), word in _MEANS, len(filled) < len(last)
    if has_label and (not (is_total or is_mean) or (above[filled[0]].str.strip() == label).any()):
        return False
    if is_total and (has_gaps or len(figures) < len(filled) - 1):
        return True
    # Total and Average may be categories, and a row with gaps may be data: only the arithmetic can tell.
    agree = (_sums_up(above[column], last[column], is_mean) for column in figures)
    return any(agree) if is_total else len(above) > 3 and (is_mean or has_gaps) and all(agree)


def _sums_up(column: pd.Series, figure: str, as_mean: bool) -> bool:
    numerals = Numerals(pd.concat([column.str.strip(), pd.Series([figure])], ignore_index=True))
    values = numerals.values(numerals.decimal or "point")
    known, last = values[:-1][np.abs(values[:-1]) < 1e300], values[-1]
    if np.count_nonzero(known) < 2:
        return False
    return bool(np.isclose(last, known.mean() if as_mean else known.sum(), rtol=0.002, atol=0))


def _check_widths(
    names: list[str], width: int, body: pd.DataFrame, widths: pd.Series, separator: str, notes: list[Note]
) -> list[str]:
    """A row with a cell too many or too few would put values under the wrong names."""
    widths = widths.loc[body.index]
    if (widths == width + 1).all() and _has_row_names(body, width, separator):
        return ["", *names[:-1]]
    while width > 1 and not names[width - 1] and any(names) and not _has_text(body[width - 1]):
        width -= 1  # a trailing separator
    overflows = ~_rows_equal_to(body.iloc[:, width:], [""] * (len(body.columns) - width))
    is_short = (widths < width).to_numpy()
    if separator == "\t" and is_short.any():  # editors and browsers strip trailing tabs
        notes.append(
            Note(f"{counted(int(is_short.sum()), 'short row')}: the last cells are read as missing.")
        )
        is_short = np.zeros_like(is_short)
    if not (wrong := overflows | is_short).any():
        return names
    at = int(np.argmax(wrong))
    if separator in (GAPS, SPACES):
        advice = "Write ? in empty cells and put quotation marks around a cell with spaces."
    elif overflows[at]:
        advice = "Put quotation marks around a cell that holds the separator, or name the extra column."
    else:
        advice = "Add the missing cells, empty if they are unknown."
    raise InputError(
        f"Line {body.index[at]:,} has {counted(int(widths.iloc[at]), 'cell')}, but the table has "
        f"{counted(int(width), 'column')}. {advice}"
    )


def _has_row_names(body: pd.DataFrame, last: int, separator: str) -> bool:
    """R and pandas write no name above their row names, so every row is one cell longer than the header."""
    first = body[0].str.strip()
    if not first.is_unique or not _has_text(body[last]):
        return False
    counts_rows = any(first.tolist() == [str(start + row) for row in range(len(first))] for start in (0, 1))
    return counts_rows or separator != ","  # else the extra cell may be half of a number such as 1,5
