"""How the exported program reads a cell. Its file gets the source of these functions and of what they call.

So they, and the functions of the table reader that they call, may use only the standard library.
"""

import datetime as dt
import re
import struct
import unicodedata
from collections.abc import Callable, Collection, Sequence
from typing import Any
from zoneinfo import ZoneInfo  # noqa: F401 (the program may name a time zone)

from dtree_core.reading.cells import (
    MISSING_NUMBER_MARKS,
    SPREADSHEET_ERRORS,
    matching_names,
    text_of,
    tidy,
    unique_names,
)
from dtree_core.reading.choices import DateOrder, DecimalMark
from dtree_core.reading.new_rows import infinity
from dtree_core.reading.values.categories import TRUTH, category_reader
from dtree_core.reading.values.dates import iso_text, seconds_in
from dtree_core.reading.values.numerals import GROUP_MARKS, MINUS_SIGNS, PATTERNS

Reader = Callable[[Any], Any]


def cells_of(row: Any, names: list[str]) -> dict[str, Any]:
    """The row's cells under these names, which it may spell with other spaces or capitals."""
    row = dict(row)
    cells = dict(zip(unique_names(row), row.values(), strict=True))
    return {name: cells[given] for name, given in matching_names(names, list(cells)).items()}


def category(
    known: Sequence[str], missing: Collection[str] = (), keep_case: bool = False, kept: Collection[str] = ()
) -> Reader:
    read = category_reader(known, {"", *SPREADSHEET_ERRORS, *missing}, keep_case, kept)
    return lambda cell: read(tidy(text_of(cell)))


def number(missing: Collection[str | float] = (), parse: Callable[[str], float] = float) -> Reader:
    """Reads a number, or text that `parse` takes. A duration is its seconds."""

    def read(cell: Any) -> float | None:
        text = tidy(text_of(cell.total_seconds() if isinstance(cell, dt.timedelta) else cell))
        if text.lower() in MISSING_NUMBER_MARKS or text in missing:
            return None
        value = infinity(text) or (parse(text) if isinstance(cell, str | bytes) else float(text))
        return None if value in missing else value

    return read


def written(
    decimal: DecimalMark, grouped: bool = False, unit: Sequence[tuple[str, str]] = ()
) -> Callable[[str], float]:
    """Parses numbers such as 1.234,5 and $2K. `unit` lists the substitutions that leave the bare number.

    Unless the table had `grouped` thousands, text such as 1,234 that only might be grouped is refused.
    """

    def parse(given: str) -> float:
        text = given
        for pattern, replacement in unit:
            text = re.sub(pattern, replacement, text)
        for pattern, replacement in MINUS_SIGNS:
            text = re.sub(pattern, replacement, unicodedata.normalize("NFKC", text))
        marks = [mark for mark, pattern in PATTERNS.items() if re.fullmatch(pattern, text)]
        values = {mark: float(re.sub(GROUP_MARKS[mark], "", text).replace(",", ".")) for mark in marks}
        in_doubt = len(marks) > 1 and ("." if decimal == "comma" else ",") in text and not grouped
        if not marks or in_doubt:
            raise ValueError(f"{given!r} is not written as the table's numbers are. Give it as a number.")
        return values.get(decimal, values[marks[0]])

    return parse


def duration(text: str) -> float:
    seconds = seconds_in(text)
    return float(text) if seconds is None else seconds


def percentage(read: Reader) -> Reader:
    def checked(cell: Any) -> float | None:
        value = read(cell)
        if value and abs(value) < 1 and "%" not in text_of(cell):
            raise ValueError(f"{cell!r} could be a fraction or a percentage. Write it as text with a % sign.")
        return value

    return checked


def flag(read: Reader) -> Reader:
    """For a column of 0 and 1, which also takes false and true."""
    return lambda cell: read(int(TRUTH[word]) if (word := tidy(text_of(cell)).casefold()) in TRUTH else cell)


def narrow(read: Reader, code: str) -> Reader:
    """For a column that had fewer than 64 bits, in which 0.10000000149011612 stands for 0.1."""

    def rounded(value: float) -> float:
        return struct.unpack(code, struct.pack(code, value))[0]

    def as_printed(cell: Any) -> float | None:
        value = read(cell)
        try:
            if value is None or rounded(value) != value:
                return value
            return next(short for n in range(9) if rounded(short := float(f"{value:.{n}e}")) == value)
        except OverflowError:
            return value

    return as_printed


def date(
    missing: Collection[str | float] = (),
    zone: dt.tzinfo = dt.timezone.utc,  # noqa: UP017 (as older Pythons spell it)
    as_iso: Callable[[str], str] = str,
) -> Reader:
    """Reads a date, or text such as "2025-03-31", as days since 1970-01-01 on the clock of `zone`."""

    def read(cell: Any) -> float | None:
        text = tidy(text_of(cell))
        if text.lower() in MISSING_NUMBER_MARKS or text in missing:
            return None
        text = as_iso(text)
        moment = dt.datetime.fromisoformat(text + "-01" if len(text) == len("2025-03") else text)
        if moment.tzinfo:
            moment = moment.astimezone(zone).replace(tzinfo=None)
        return (moment - dt.datetime(1970, 1, 1)) / dt.timedelta(days=1)

    return read


def spelt(*orders: DateOrder) -> Callable[[str], str]:
    """Takes dates as people write them, such as 31/03/2025, if all these orders read them alike."""

    def as_iso(text: str) -> str:
        first, *others = (iso_text(text, order) or text for order in orders)
        if any(other != first for other in others):
            raise ValueError(f"{text!r} could have its day or its month first. Write it as 2025-03-31.")
        return first

    return as_iso


def except_for(read: Reader, values: dict[str, float | None]) -> Reader:
    """With the table's own reading of its odd cells."""
    return lambda cell: values[text] if (text := tidy(text_of(cell))) in values else read(cell)


def binned(read: Reader, edges: Sequence[float], names: Sequence[str]) -> Reader:
    """Gives the name of the interval that a number falls in."""
    return lambda cell: None if (value := read(cell)) is None else names[sum(value > edge for edge in edges)]
