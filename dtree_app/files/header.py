"""Which row holds the column names. A name is unlike the cells under it; a row of data is like them."""

import re
from dataclasses import dataclass

from dtree_app.files.dialect import COMMENT_MARKS
from dtree_core.reading.cells import MISSING_NUMBER_MARKS

Row = list[str]

AMOUNT = re.compile(r"[-+−($€£¥ ]*[.,]?\d[-+\d.,:/'’ eET]*[%$€£)Z]?")
"""Roughly a number or a date: enough to tell one from a name."""
_SIMPLE_NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_COMMENT = re.compile(r"(#|%|//) ")
_MOST_TITLES = 50
_UNIT = re.compile(r"\(.*\)|\[.*\]|(?i:units?:?|text|string|categor\w+|nominal|class|discrete|continuous)")


@dataclass(frozen=True)
class Likeness:
    """How a row's cells compare with their columns."""

    numbers: int = 0
    """Numbers above numbers."""
    words: int = 0
    """Words above numbers."""
    seen: int = 0
    """Categories that come again."""
    unseen: int = 0
    """Text that never comes again, in a column whose values do."""

    @property
    def is_data(self) -> bool:
        if self.numbers:
            return (
                self.numbers + self.seen >= self.unseen + 3 * self.words and (self.seen or not self.words) > 0
            )
        return not self.words and self.seen > 2 * self.unseen

    @property
    def is_names(self) -> bool:
        return not self.numbers and not self.seen and self.words + self.unseen > 0


def likeness(rows: list[Row], position: int) -> Likeness:
    below = [row for row in rows[position + 1 :] if any(row)]
    rest = [row for row in below if row != rows[position]]
    if 4 * len(rest) > 3 * len(below) and not any(
        any(map(str.__eq__, row, rows[position], strict=False)) for row in rest
    ):
        below = rest  # files that were joined repeat their names
    counts = dict.fromkeys(("numbers", "words", "seen", "unseen"), 0)
    for column, cell in enumerate(rows[position]):
        others = [row[column] for row in below]
        if marks := {text for text in set(others) if text.lower() in MISSING_NUMBER_MARKS}:
            others = [text for text in others if text not in marks]
        if cell.lower() in MISSING_NUMBER_MARKS or not others:
            continue
        is_numeric = are_amounts(others)
        if is_numeric and AMOUNT.fullmatch(cell):
            counts["numbers"] += 1
        elif cell in others:
            counts["seen"] += 1
        elif is_numeric:
            counts["words"] += 1
        elif len(set(others)) < len(others):
            counts["unseen"] += 1
    return Likeness(**counts)


def are_amounts(cells: list[str]) -> bool:
    cells = cells[-30:]
    return 3 * sum(bool(AMOUNT.fullmatch(cell)) for cell in cells) >= 2 * len(cells)


@dataclass(frozen=True)
class Top:
    start: int
    """The table's first row. Those above it are titles."""
    has_names: bool
    units: int | None = None


def find_top(rows: list[Row], has_names: bool | None) -> Top:
    """`rows` are the first few, with their cells stripped and blank rows kept."""
    start = _skip_titles(rows)
    following = next((at for at in range(start + 1, len(rows)) if any(rows[at])), None)
    if has_names is None:
        has_names = _counts_up(rows, start) or _stands_apart(rows, start) or not _is_data(rows, start)
    if not has_names or following is None:
        return Top(start, has_names)
    second = likeness(rows, following)
    if not second.is_names:
        return Top(start, True)
    names, under = rows[start], rows[following]
    repeats = len(set(names)) < len(names)
    is_heading = repeats or _COMMENT.match(names[0])
    is_unlike = second.words > 1 or (second.words + second.unseen == len(under) and (second.words or repeats))
    if is_heading and is_unlike and all(under) and len(set(under)) == len(under):
        return Top(following, True)
    other_text = sum(c.lower() not in MISSING_NUMBER_MARKS and not _UNIT.fullmatch(c) for c in under)
    if len(rows) <= following + 2 or (second.words < 2 and other_text > second.words):
        return Top(start, True)
    has_roles = set(rows[following + 1]) - {"", "meta", "ignore"} == {"class"}  # Orange's third line
    return Top(start, True, following + has_roles)


def is_surely_names(rows: list[Row], position: int) -> bool:
    """In a few rows of text, a first row of data or a comment can pass for names."""
    like = likeness(rows, position)
    has_new_words = like.is_names and like.unseen > 1 and not _COMMENT.match(rows[position][0])
    return like.words > like.numbers + like.seen or has_new_words


def _is_data(rows: list[Row], position: int) -> bool:
    like = likeness(rows, position)
    has_new_words = not like.seen and like.unseen > (0 if len(rows) > 20 else 1)
    return like.is_data and not (has_new_words and like.numbers < 4 * like.unseen)


def _counts_up(rows: list[Row], position: int) -> bool:
    """Names may be numbers, as in 0, 1, 2 or 2021, 2022."""
    row = rows[position]
    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 5]
    if len(numbers) < 2 or len(numbers) < sum(bool(AMOUNT.fullmatch(cell)) for cell in row):
        return False
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return False
    is_run = 1900 < numbers[0] < 2100 or (numbers[0] == 0 and len(numbers) > 2)
    return is_run and not likeness(rows, position).seen


def _stands_apart(rows: list[Row], position: int) -> bool:
    """Other numbers as names, such as wavelengths or census years, rise and lie far from their columns."""
    names = []
    for name, *cells in zip(*rows[position:], strict=True):
        values = [float(cell.replace(",", ".")) for cell in cells if _SIMPLE_NUMBER.fullmatch(cell)]
        if _SIMPLE_NUMBER.fullmatch(name):
            names.append(number := float(name.replace(",", ".")))
            if len(values) < 3 or not 0 < 10 * max(map(abs, values)) < number:
                return False
    return len(names) > 1 and names == sorted(set(names)) and not likeness(rows, position).seen


def _skip_titles(rows: list[Row]) -> int:
    # The first column often has no name, so its cell does not count.
    filled = [sum(map(bool, row[1:])) if len(row) > 1 else int(any(row)) for row in rows[:_MOST_TITLES]]
    first = next((at for at, row in enumerate(rows) if any(row)), 0)
    full = filled.index(max(filled)) if max(filled) else first
    for after in range(full + 2, min(len(rows) - 2, full + 10)):
        if not any(rows[after - 1]) and filled[min(after, len(filled) - 1)] == max(filled):
            like = likeness(rows, after)
            is_clear = like.words or (len(rows[after]) == 2 and not likeness(rows, after - 2).seen)
            if like.is_names and like.words + like.unseen > 1 and is_clear:
                return after  # a block of details as wide as the table, then a gap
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
