"""Dates in a pattern of Java's SimpleDateFormat, such as `dd MMM yy`, as ARFF files declare them."""

import datetime as dt
import re
from collections.abc import Callable
from itertools import product

_FIELD = re.compile(r"'((?:[^']|'')+)'|'(')|(([A-Za-z])\4*)|(.)")
_CODES = {
    "d": "%d", "D": "%j", "H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f", "a": "%p",
    "E": "%a %A", "z": "%z %Z", "Z": "%z %Z", "X": "%z",
}  # fmt: skip
_LAST_SHORT_YEAR = 2039


def date_parser(pattern: str) -> Callable[[str], dt.datetime]:
    """A function that reads dates in this pattern. A bad pattern or date raises `ValueError`."""
    pieces = [
        _codes(letters) if letters else [(text.replace("''", "'") or mark or other).replace("%", "%%")]
        for text, mark, letters, _, other in _FIELD.findall(pattern)
    ]
    fields = [codes[0] for codes in pieces if re.fullmatch(r"%\w", codes[0])]
    if not fields or len(set(fields)) < len(fields):
        raise ValueError(pattern)
    has_short_year = "%y" in fields
    start = ("", "") if has_short_year or "%Y" in fields else ("1970 ", "%Y ")
    formats = [start[1] + "".join(codes) for codes in product(*pieces)]

    def parse(text: str) -> dt.datetime:
        for form in formats:
            try:
                date = dt.datetime.strptime(start[0] + text, form)
            except ValueError:
                continue
            is_late = "%y" in form and date.year > _LAST_SHORT_YEAR
            return date.replace(year=date.year - 100) if is_late else date
        raise ValueError(text)

    return parse


def _codes(letters: str) -> list[str]:
    """The `strptime` codes for a field. Java takes a name short or in full, and a full year for `yy`."""
    match letters[0]:
        case "y" | "Y":
            return ["%y", "%Y"] if len(letters) < 3 else ["%Y"]
        case "M" | "L":
            return ["%m"] if len(letters) < 3 else ["%b", "%B"]
        case letter if letter in _CODES:
            return _CODES[letter].split()
    raise ValueError(letters)
