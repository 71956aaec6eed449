"""Which separator a text uses: the one that cuts its lines into equal numbers of cells.

`csv.Sniffer` is thrown by title lines and decimal commas, so each candidate is tried with `csv.reader`.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dtree_app.tables.limits import MAX_LINE_LENGTH

GAPS = "  "
"""Columns lined up with runs of spaces, whose cells may hold single spaces."""
SPACES = " "
NONE = "\x1f"
"""A single column: nothing in the text separates."""

COMMENT_MARKS = ("#", "%", "//")
_MARKS = ("\t", ";", "|", ",", "，")
_GAP = re.compile(r"[ \xa0]{2,}|[ \xa0]*\t[ \t]*")
_WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+|-?\d*")


def split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of the line on which it starts."""
    if separator == GAPS:
        for number, line in enumerate(lines, 1):
            yield number, [_unquoted(cell) for cell in _GAP.split(line.strip())]
    elif separator == SPACES:
        for number, line in enumerate(lines, 1):
            yield number, [inside or bare for inside, bare in _WORD.findall(line)]
    else:
        yield from _records(lines, separator)


def _records(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    length = 0

    def measured() -> Iterator[str]:
        nonlocal length
        for line in lines:  # quoted line breaks could join them all into one row
            if (length := length + len(line)) > MAX_LINE_LENGTH + 1:
                raise csv.Error
            yield line

    reader, number = csv.reader(measured(), delimiter=separator, skipinitialspace=True), 1
    for row in reader:
        yield number, row
        number, length = reader.line_num + 1, 0


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


@dataclass(frozen=True)
class _Trial:
    separator: str
    rows: list[list[str]]
    width: int
    share: float
    """Of the rows, those that have this commonest width."""


def _try(lines: list[str], separator: str) -> _Trial:
    try:
        rows = [row for _, row in split(lines, separator)]
    except csv.Error:
        rows = [line.split(separator) for line in lines]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    return _Trial(separator, rows, width, widths[width] / len(rows))


def choose_separator(sample: list[str]) -> tuple[str, int]:
    """The separator and the usual number of cells, from the first lines."""
    lines = [line for line in sample if line.strip()]
    lines = [line for line in lines if not line.startswith(COMMENT_MARKS)] or lines
    if len(lines) > 1 and "," not in lines[0] and all(_DECIMAL_COMMA.fullmatch(x.strip()) for x in lines[1:]):
        return NONE, 1
    marked = max((_try(lines, mark) for mark in _MARKS), key=lambda trial: trial.share)
    gaps, spaces = _try(lines, GAPS), _try(lines, SPACES)
    is_even = all(len(row) in (1, gaps.width) for row in gaps.rows)
    if marked.separator == "\t" and is_even and gaps.share > marked.share:
        return GAPS, gaps.width  # lined up with as many tabs as it took
    # pandas prints as little as one space between names.
    is_tight = len(gaps.rows[0]) + 1 < gaps.width == spaces.width
    spaced = spaces if spaces.share > gaps.share or (is_tight and spaces.share == gaps.share) else gaps
    if _spaces_win(spaced, marked):
        return spaced.separator, spaced.width
    return (marked.separator, marked.width) if marked.share else (NONE, 1)


def _spaces_win(spaced: _Trial, marked: _Trial) -> bool:
    mark = marked.separator
    if marked.share and len(marked.rows[0]) == marked.width and mark != "\t":
        return False
    if marked.share < 0.5:
        return spaced.share > max(marked.share, 0.5)
    if spaced.share < marked.share or any(cell.endswith(mark) for cell in spaced.rows[-1]):
        return False
    # Decimal commas under a header that has none, or spaces with the odd tab among them.
    lined_up = sum(any(_GAP.search(cell.strip()) for cell in row) for row in marked.rows)
    return 2 * lined_up > len(marked.rows) or (spaced.share == 1 and len(marked.rows[0]) == 1)
