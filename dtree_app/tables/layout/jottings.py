"""Remarks, counts and workings under a table: rows with more against their being data than for it."""

import numpy as np
import pandas as pd

from dtree_app.tables.grid import as_rows
from dtree_app.tables.layout.fit import RARE, Columns, Fit, Row
from dtree_core.errors import InputError

_FIRST_ROWS, _LAST_ROWS, _LONGEST_WORKINGS, _MOST_GAPS = 100, 60, 500, 5
_EDGE_COLUMNS = 30


def find_jottings(body: pd.DataFrame, widths: pd.Series | None) -> list[int]:
    """The lines of the jottings. `body` has no blank rows, so a jump in its index shows where one was."""
    follows_blank = np.diff(body.index, prepend=body.index[:1]) > 1
    if 2 * follows_blank.sum() > len(body):  # double spacing sets nothing apart
        follows_blank[:] = False
    places, first_judged = _places(follows_blank)
    if len(body.columns) > 2 * _EDGE_COLUMNS:
        body, widths = body.iloc[:, np.r_[:_EDGE_COLUMNS, -_EDGE_COLUMNS:0]], None
    lines, rows = body.index[places].tolist(), as_rows(body.iloc[places])
    usual = 0 if widths is None or not lines else int(widths.loc[lines].mode().max())

    columns, data = Columns(len(body.columns)), list[Row]()
    block: list[int] = []  # the rows in doubt since the last row of data
    suspects: dict[int, bool] = {}  # the rows that did not fit, and whether they stood apart
    for at, (place, row) in enumerate(zip(places, rows, strict=True)):
        if place >= first_judged or follows_blank[place] or block:
            fit, is_apart = columns.fit(row), bool(follows_blank[place] or block)
            if follows_blank[place] and at > 3:
                _refuse_second_table(columns, rows[at : at + 3], lines[at])
            is_broken = widths is not None and _is_broken(columns, row, widths.loc[lines[at]], usual)
            if at > 1 and not is_broken and _is_jotting(fit, row, is_apart):
                suspects[at] = bool(follows_blank[places[block[0]] if block else place])
            # Workings have headings of their own, and may copy some of the table's rows.
            is_bare = not fit.marks and (not fit.seen + fit.numbers or fit.gaps > fit.seen + fit.numbers + 1)
            is_copy = any(map(suspects.get, block)) and row in data and all(data.count(x) == 1 for x in data)
            if at in suspects or (at > 1 and is_apart and (is_bare or is_copy)):
                block.append(at)
                continue
        for kept in [*(rows[other] for other in block if other not in suspects), row]:
            columns.add(kept)
            data.append(kept)
        block = []

    is_end = any(at in suspects for at in block) and (any(map(suspects.get, block)) or len(block) < len(data))
    # With data after it, a row has to misfit the whole table, and clearly.
    within = [
        at
        for at, is_apart in suspects.items()
        if at not in block and _is_jotting(fit := columns.fit(rows[at]), rows[at], is_apart)
        if (is_apart and not fit.seen) or (fit.clashes and fit.gaps > fit.seen + fit.numbers)
    ]
    return [lines[at] for at in within + (block if is_end else [])]


def could_end_in_a_jotting(body: pd.DataFrame) -> bool:
    """Whether the last row has no known category, and figures that are odd or follow a blank row."""
    if len(body) < 5:
        return False
    sample = body.iloc[-_LAST_ROWS:, -_EDGE_COLUMNS:]
    *above, last = as_rows(sample)
    fit = Columns(len(last), above).fit(last)
    if not last[-1] or not fit.numbers or fit.seen + fit.marks + fit.words:
        return False
    steps = np.diff(sample.index)
    is_apart = steps[-1] > steps[:-1].max()
    return bool(is_apart or fit.clashes + fit.fractions or 2 * fit.outliers > fit.numbers)


def _places(follows_blank: np.ndarray) -> tuple[list[int], int]:
    """The positions of the rows to look at, which are few in any table, and where the table's end begins."""
    count, gaps = len(follows_blank), np.flatnonzero(follows_blank).tolist()
    end = max(0, min([count - _LAST_ROWS, *(gap for gap in gaps if gap > count - _LONGEST_WORKINGS)]))
    places = {*range(_FIRST_ROWS), *(gap + n for gap in gaps[:_MOST_GAPS] for n in range(3))}
    return sorted(place for place in places | {*range(end, count)} if place < count), end


def _is_jotting(fit: Fit, row: Row, is_apart: bool) -> bool:
    numbers = fit.numbers - fit.fractions
    if row[-1] and not fit.seen + fit.marks:
        is_lone_figure = fit.numbers == 1 and fit.gaps >= max(2, sum(map(bool, row)))
        is_all_odd = (
            fit.numbers > 0 and numbers == fit.outliers and not fit.words and fit.novel == fit.fractions
        )
        if is_all_odd and (fit.clashes or (fit.fractions and fit.numbers > 2)):
            return True
        if is_lone_figure or (not numbers and fit.novel + fit.clashes > 3 and fit.chance < RARE):
            return True
    if fit.clashes == fit.words == 1 and not fit.gaps + fit.fractions + is_apart:
        return False  # a stray word in a full row, which the user is asked about
    # Otherwise gaps alone are missing values, and new words alone are rare categories.
    if not fit.clashes and fit.novel + is_apart <= fit.seen + fit.marks:
        return False
    is_indented = fit.gaps > 0 and not row[0]
    return 2 * fit.clashes + fit.gaps + is_apart + is_indented >= 2 + 2 * fit.seen + numbers + fit.marks


def _is_broken(columns: Columns, row: Row, width: int, usual: int) -> bool:
    """Whether the row is data with a cell too many or too few, which fits from its right end."""
    if width == usual:
        return False
    fit = columns.fit(([""] * usual + row[:width])[-usual:] + [""] * (len(row) - usual))
    return fit.seen + fit.numbers > max(fit.clashes, not fit.seen) and fit.gaps < 2


def _refuse_second_table(columns: Columns, rows: list[Row], line: int) -> None:
    """Raises `InputError` if these rows, after a blank one, are new names above what could be data."""
    names, *others = fits = [columns.fit(row) for row in rows]
    is_new = names.is_names and names.words + names.unseen > 1 and not names.gaps + names.marks
    if (
        not is_new
        or len(fits) < 3
        or any(fit.clashes > fit.seen + fit.numbers or fit.gaps > 1 for fit in others)
    ):
        return
    if not any(cell and cell in below for cell, *below in zip(*rows, strict=True)):
        raise InputError(
            f"Line {line:,} looks like the column names of a second table. Keep one table in a file, or "
            "remove the blank row above that line if it is data."
        )
