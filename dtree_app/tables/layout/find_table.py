"""From a grid to a table: its names found, and its titles, units, totals and blank rows set aside."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from dtree_app.tables import limits
from dtree_app.tables.formats.dialect import GAPS, SPACES
from dtree_app.tables.grid import Grid, Loaded, as_rows
from dtree_app.tables.layout import orange
from dtree_app.tables.layout.fit import Row
from dtree_app.tables.layout.header import Top, could_be_names, find_top, is_surely_names
from dtree_app.tables.layout.jottings import could_end_in_a_jotting, find_jottings
from dtree_app.tables.layout.summaries import find_summaries
from dtree_core.errors import InputError
from dtree_core.reading import Note, Reading
from dtree_core.reading.cells import SEMICOLONS, SEPARATOR, tidy, unique_names
from dtree_core.reading.table import renaming_notes
from dtree_core.text.wording import counted, quoted_list

_SAMPLE_ROWS, _SAMPLE_COLUMNS, _ORANGE_ROWS = 120, 60, 30


def find_table(grid: Grid, header: bool | None, every_row: bool) -> Loaded:
    """The table within the grid. `header` and `every_row` are as in `read_table`."""
    cells, notes = grid.cells, list(grid.notes)
    used = [column for column in range(len(cells.columns)) if _has_text(cells[column])]
    if grid.widths is None and not every_row and (edge := _right_edge(cells, used)):
        notes.append(Note("Skipped the cells to the right of the table, past an empty column."))
        cells, used = cells.iloc[:, :edge], [column for column in used if column < edge]
    is_blank = _blank_rows(cells)
    if is_blank.all():
        raise InputError("There is no table here: it is empty.")
    cells = cells.iloc[int(np.argmin(is_blank)) :]
    widths = None if grid.widths is None else pd.Series(grid.widths, grid.cells.index)
    sample = as_rows(cells.iloc[:_SAMPLE_ROWS][_usual_columns(used, widths)[:_SAMPLE_COLUMNS]])
    declared, height = ([], 0) if header is False else orange.find_header(as_rows(cells.iloc[:_ORANGE_ROWS]))
    top = Top(0, True) if declared else find_top(sample, header)
    if every_row:
        top = replace(top, units=None)

    notes += _skipped_at_top(top, sample)
    first = cells.iloc[top.start]
    body = cells.iloc[height or (top.start + top.has_names if top.units is None else top.units + 1) :]
    if is_blank.any() and not every_row:
        body = body[~_blank_rows(body)]
    names = [tidy(name) if top.has_names else "" for name in [one.name for one in declared] or first.tolist()]
    if not every_row:
        body = _without_repeats(body, first.tolist(), notes) if top.has_names else body
        body = _without_footer(_without_comments(body, notes), widths, notes)
    if widths is not None and len(body):
        names = _check_widths(names, widths.loc[cells.index[top.start]], body, widths, grid.separator, notes)

    by_place = every_row and not top.has_names  # an empty column keeps the others in their places
    kept = [column for column in range(len(names)) if by_place or names[column] or _has_text(body[column])]
    limits.check_shape(len(body), len(kept))
    given = [names[column] for column in kept]
    unique = unique_names(given)
    if not top.has_names or not (every_row or declared):
        notes += _header_notes(top, sample, cells.index, unique, is_chosen=header is not None)
    if top.has_names:
        notes += renaming_notes(given, unique)
    frame = body[kept].set_axis(unique, axis="columns").reset_index(drop=True)
    reading = Reading()
    if declared:
        frame, reading, more = orange.as_declared(frame, [declared[column] for column in kept], every_row)
        notes += more
    frame.attrs[SEMICOLONS] = grid.separator == ";"
    frame.attrs[SEPARATOR] = grid.separator
    return Loaded(frame, tuple(notes), top.has_names, reading=reading)


def _skipped_at_top(top: Top, sample: list[Row]) -> list[Note]:
    notes = []
    if titles := _as_lines(sample[: top.start]):
        notes.append(
            Note(f"Skipped {counted(len(titles), 'line')} above the table: {quoted_list(titles, 2)}.")
        )
    if top.units is not None:
        units = [cell for row in sample[top.start + 1 : top.units + 1] for cell in row if cell]
        notes.append(Note(f"Skipped a row of units: {quoted_list(units)}."))
    return notes


def _as_lines(rows: list[Row]) -> list[str]:
    return [" ".join(filter(None, row)) for row in rows if any(row)]


def _header_notes(
    top: Top, sample: list[Row], lines: pd.Index, names: list[str], is_chosen: bool
) -> list[Note]:
    """A note for each doubt about which row holds the names."""
    notes = []
    if not top.has_names:
        text = "The first row is read as data, so the columns are called “Column 1”, “Column 2” and so on."
        return [Note(text, hint="" if is_chosen else "Use it as names: --header.", header=True)]
    if top.is_title_a_guess:
        text = (
            f"Line {lines[top.start]:,} shares no value with the rows under it, so it gives the column names."
        )
        return [Note(text, hint="Use the line above it: --header.", header=True)]
    if not is_chosen and not is_surely_names(sample, top.start):
        text = f"The first row is read as the column names: {quoted_list(names, 4)}."
        notes.append(Note(text, hint="Use it as data: --no-header.", header=False))
    if not top.units and could_be_names(sample, top.start + 1):
        text = f"Line {lines[top.start + 1]:,} shares no value with the rows under it, and is read as data."
        notes.append(Note(f"{text} If it holds the column names, delete what stands above it."))
    return notes


def _has_text(column: pd.Series) -> bool:
    return bool(len(column) and (column.iloc[-1].strip() or (column.str.strip() != "").any()))


def _right_edge(cells: pd.DataFrame, used: list[int]) -> int | None:
    """The empty column that parts the table from notes or workings beside it, if there is one."""
    edge = next((column + 1 for column, after in pairwise(used[1:]) if after > column + 1), None)
    if edge is None:
        return None
    filled = {column: (cells[column].str.strip() != "").sum() for column in used}
    beside = max(filled[column] for column in used if column > edge)
    return edge if beside < 0.75 * max(filled[column] for column in used if column < edge) else None


def _usual_columns(used: list[int], widths: pd.Series | None) -> list[int]:
    """The used columns, without those that only an overlong line reaches."""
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


def _blank_rows(cells: pd.DataFrame) -> np.ndarray:
    return _rows_equal_to(cells, [""] * len(cells.columns))


def _without_repeats(body: pd.DataFrame, names: list[str], notes: list[Note]) -> pd.DataFrame:
    repeats = _rows_equal_to(body, names)
    # Under the names A and B, a row A, B is data if other rows have those values too.
    are_values = ((body[at][~repeats] == name).any() for at, name in enumerate(names) if name)
    if not repeats.any() or 2 * sum(are_values) >= sum(map(bool, names)):
        return body
    notes.append(Note(f"Skipped {counted(int(repeats.sum()), 'row')} repeating the column names."))
    return body[~repeats]


def _without_comments(body: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """The rows without comments as wide as the table, such as rows that were commented out."""
    is_comment = body[0].str.match(r"(?:#|//) +[^\d ]").to_numpy()
    if not 0 < is_comment.sum() < len(body) / 2:
        return body
    notes.append(Note(f"Skipped {counted(int(is_comment.sum()), 'row')} marked as a comment."))
    return body[~is_comment]


def _without_footer(body: pd.DataFrame, widths: pd.Series | None, notes: list[Note]) -> pd.DataFrame:
    if lines := find_jottings(body, widths):
        texts = _as_lines(as_rows(body.loc[lines]))
        notes.append(Note(f"Skipped {_lines(lines)} for not fitting the columns: {quoted_list(texts, 2)}."))
        body = body.drop(lines)
    if lines := find_summaries(body):
        notes.append(Note(f"Skipped totals or other summaries on {_lines(lines)}."))
        body = body.drop(lines)
    if could_end_in_a_jotting(body):
        text = f"Line {body.index[-1]:,} has numbers unlike those above it, and is read as data."
        notes.append(Note(f"{text} If it is a jotting, delete it."))
    return body


def _lines(lines: list[int]) -> str:
    more = f" and {len(lines) - 10:,} more" if len(lines) > 10 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:10]))}{more}"


def _check_widths(
    names: list[str], width: int, body: pd.DataFrame, widths: pd.Series, separator: str, notes: list[Note]
) -> list[str]:
    """The names, shifted past any row names. Raises `InputError` for a row with too many or too few cells."""
    widths = widths.loc[body.index]
    if (widths == width + 1).all() and _has_row_names(body, width, separator):
        return ["", *names[:-1]]
    while width > 1 and not names[width - 1] and any(names) and not _has_text(body[width - 1]):
        width -= 1  # a trailing separator
    overflows = ~_blank_rows(body.iloc[:, width:])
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
    """Whether the first column holds row names, above which R and pandas write no name."""
    first = body[0].str.strip()
    if not first.is_unique or not _has_text(body[last]):
        return False
    counts_rows = any(first.tolist() == [str(start + row) for row in range(len(first))] for start in (0, 1))
    return counts_rows or separator != ","  # else the extra cell may be half of a number such as 1,5
