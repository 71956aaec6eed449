"""Which row holds the column names. A name is unlike the cells under it; a row of data is like them."""

import re
from dataclasses import dataclass

from dtree_app.tables.formats.dialect import COMMENT_MARKS
from dtree_app.tables.layout.fit import AMOUNT, RARE, Columns, Fit, Row, simple_number
from dtree_core.reading.cells import MISSING_NUMBER_MARKS
from dtree_core.reading.target import is_named_like_a_target

_COMMENT = re.compile(r"(#|%|//) ")
_MOST_TITLES, _MOST_WIDE_TITLES = 50, 10
_NUMBERED = re.compile(r"\w+ \d+")
_MEASURE = re.compile(r"[cmk]?[mgl]|m?s|h|min|years?|days|EUR|USD|GBP|.*[%°/$€£²].*|[(\[].*")
_UNIT = re.compile(
    r"\(.*\)|\[.*\]|(?i:units?:?|text|string|categor\w+|nominal|class|label|discrete|continuous)"
)


def likeness(rows: list[Row], position: int) -> Fit:
    """How the row at this position fits those under it."""
    below = [row for row in rows[position + 1 :] if any(row)]
    rest = [row for row in below if row != rows[position]]
    if 4 * len(rest) > 3 * len(below) and not any(
        any(map(str.__eq__, row, rows[position], strict=False)) for row in rest
    ):
        below = rest  # files that were joined repeat their names
    return Columns(len(rows[position]), below).fit(rows[position])


@dataclass(frozen=True)
class Top:
    start: int
    """The table's first row. Those above it are titles."""
    has_names: bool
    units: int | None = None
    """The position of a row of units under the names."""
    is_title_a_guess: bool = False
    """Whether the row above the names could also have been the names."""


def find_top(rows: list[Row], has_names: bool | None) -> Top:
    """Where the table starts. `rows` are the first few, with cells stripped and blank rows kept."""
    start = _skip_wide_titles(rows, _skip_short_titles(rows))
    if has_names is None and _is_plain_title(rows, start):
        return Top(start + 1, True, is_title_a_guess=True)
    following = next((at for at in range(start + 1, len(rows)) if any(rows[at])), None)
    if has_names is None:
        has_names = _counts_up(rows, start) or _stands_apart(rows, start) or not _is_data(rows, start)
    if not has_names or following is None:
        return Top(start, has_names)
    second = likeness(rows, following)
    if not second.is_names:
        return Top(start, True)
    under = rows[following]
    other_text = sum(c.lower() not in MISSING_NUMBER_MARKS and not _UNIT.fullmatch(c) for c in under)
    if len(rows) <= following + 2 or (second.words < 2 and other_text > second.words):
        return Top(start, True)
    return Top(start, True, following)


def _skip_wide_titles(rows: list[Row], start: int) -> int:
    """The position of the last row at the top that does not fit the columns and could name them."""
    above, signs = start, 0
    for at in range(start + 1, min(start + _MOST_WIDE_TITLES, len(rows) - 2)):
        if not any(row := rows[at]):
            continue
        fit = likeness(rows, at)
        if fit.is_data or (above == start and likeness(rows, above).is_data):
            break
        signs = max(signs, _signs_of_title(rows[above], row) + (at > above + 1 and any(rows[at + 1])))
        above, names = at, [cell for cell in row if cell]
        is_whole = fit.gaps <= (not row[0]) and not fit.marks and len(set(names)) == len(names)
        is_rare = fit.chance < RARE * 100**signs or (fit.words > 0 and fit.words + fit.novel > 2)
        if is_whole and fit.is_names and is_rare and not _are_units(names, fit, signs):
            start, signs = at, 0
    return start


def _is_plain_title(rows: list[Row], position: int) -> bool:
    """Whether a row that looks like names is a title: the next is new in columns whose values recur."""
    ends_like_names = is_named_like_a_target(last := rows[position][-1]) or last.endswith((":", "?"))
    if ends_like_names or not could_be_names(rows, position + 1):
        return False
    under, fit = rows[position + 1], likeness(rows, position + 1)
    is_rare = fit.novel > 2 and fit.chance < 0.005
    return is_rare and len(set(under)) == len(under) and not fit.marks and not _are_units(under, fit, 0)


def _signs_of_title(row: Row, under: Row) -> int:
    """In how many ways a row looks less like names than the one under it."""
    cells = [cell for cell in row if cell]
    labels = sum(cell.endswith(":") or ": " in cell for cell in cells)
    phrases = sum(" " in cell for cell in cells) - sum(" " in cell for cell in under)
    return (
        bool(_COMMENT.match(cells[0]))
        + (min(labels + 1, 3) if labels > 0 and not all(cell.endswith(":") for cell in cells) else 0)
        + ([at for at, cell in enumerate(cells) if _NUMBERED.fullmatch(cell)] in ([0], [len(cells) - 1]))
        + any(map(AMOUNT.fullmatch, cells))
        + 2 * (len(set(cells)) < len(cells))
        + (2 * phrases > len(cells))
        + ([*map(bool, row[1:])] != [*map(bool, under[1:])])
    )


def _are_units(cells: Row, fit: Fit, signs: int) -> bool:
    """Whether the cells are units, which stand above numbers, or the columns' types."""
    if all(map(_UNIT.fullmatch, cells)):
        return True
    return not signs and fit.words > 0 and (fit.words == len(cells) or any(map(_MEASURE.fullmatch, cells)))


def could_be_names(rows: list[Row], position: int) -> bool:
    """Whether a full row is so new to the columns under it that it could be their names."""
    if position + 3 >= len(rows) or not all(rows[position]):
        return False
    fit = likeness(rows, position)
    return fit.is_names and fit.unseen > 1 and fit.chance < 0.02


def is_surely_names(rows: list[Row], position: int) -> bool:
    """Whether the row is clearly names. In a few rows of text, data or a comment can pass for them."""
    like = likeness(rows, position)
    has_new_words = like.is_names and like.unseen > 1 and not _COMMENT.match(rows[position][0])
    return like.words > like.numbers + like.seen or has_new_words


def _is_data(rows: list[Row], position: int) -> bool:
    like = likeness(rows, position)
    has_new_words = not like.seen and like.unseen > (0 if len(rows) > 20 else 1)
    return like.is_data and not (has_new_words and like.numbers < 4 * like.unseen)


def _counts_up(rows: list[Row], position: int) -> bool:
    """Whether the row holds names that count up, as 0, 1, 2 and 2021, 2022 do."""
    row = rows[position]
    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 5]
    if len(numbers) < 2 or len(numbers) < sum(bool(AMOUNT.fullmatch(cell)) for cell in row):
        return False
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return False
    is_run = 1900 < numbers[0] < 2100 or (numbers[0] == 0 and len(numbers) > 2)
    return is_run and not likeness(rows, position).seen


def _stands_apart(rows: list[Row], position: int) -> bool:
    """Whether the row's numbers rise and lie far from their columns, as wavelengths used as names do."""
    names = []
    for name, *cells in zip(*rows[position:], strict=True):
        if (number := simple_number(name)) is not None:
            names.append(number)
            values = [value for value in map(simple_number, cells) if value is not None]
            if len(values) < 3 or not 0 < 10 * max(map(abs, values)) < number:
                return False
    return len(names) > 1 and names == sorted(set(names)) and not likeness(rows, position).seen


def _skip_short_titles(rows: list[Row]) -> int:
    # The first column often has no name, so its cell does not count.
    filled = [sum(map(bool, row[1:])) if len(row) > 1 else int(any(row)) for row in rows[:_MOST_TITLES]]
    first = next((at for at, row in enumerate(rows) if any(row)), 0)
    full = filled.index(max(filled)) if max(filled) else first
    if full == first or likeness(rows, full).is_names:
        return full
    # The fullest row is data, so the names have gaps, or there are none.
    wide = [
        at
        for at in range(first, full)
        if (sum(map(bool, rows[at])) > 1 and 2 * filled[at] >= filled[full] - 1) or likeness(rows, at).seen
        if not (rows[at][0].startswith(COMMENT_MARKS) and rows[at][0] != "#")
    ]
    if not likeness(rows, full).is_data:
        wide = [at for at in wide if all(any(row) for row in rows[at:full])]
    named = [at for at in wide if likeness(rows, at).is_names]
    return named[-1] if named else wide[0] if wide else full
