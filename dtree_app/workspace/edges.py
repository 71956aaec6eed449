"""The edges of bins, as people type them."""

import math
import re
from collections.abc import Iterable

import numpy as np

from dtree_core.errors import InputError
from dtree_core.text import display
from dtree_core.text.wording import quoted

MOST_EDGES = 99

_DATE = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.]+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+")


def parse_edges(text: str, is_date: bool = False) -> tuple[float, ...]:
    """Ascending. Spaces, commas or semicolons part them; a comma that could be inside a number is refused."""
    words = [word.strip(",") for word in re.split(r"[\s;]+", text.replace("−", "-").strip(" []()"))]
    for word in words:
        if _THOUSANDS.fullmatch(word) or _DECIMAL_COMMA.fullmatch(word):
            raise InputError(
                f"{quoted(word)} could be one edge or several. Write decimals with a point, leave out "
                "thousands marks, and put a space after each comma between edges."
            )
    read = _date if is_date else _number
    edges = sorted({read(part) for word in words for part in word.split(",") if part})
    if not 1 <= len(edges) <= MOST_EDGES:
        raise InputError(f"Give from 1 to {MOST_EDGES} edges, with commas between them.")
    return tuple(edges)


def edges_text(edges: Iterable[float], is_date: bool = False) -> str:
    """What `parse_edges` reads back."""
    return ", ".join(
        display.date(edge).replace(" ", "T") if is_date else display.number(edge) for edge in edges
    )


def _number(word: str) -> float:
    try:
        value = float(word)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{quoted(word)} is not a finite number. Write the edges as in 0, 10, 20.5.")
    return value


def _date(word: str) -> float:
    try:
        moment = np.datetime64(word if _DATE.fullmatch(word) else "no date", "ms")
    except ValueError:
        raise InputError(f"{quoted(word)} is not a date. Write the edges as in 2024-01-31.") from None
    return float((moment - np.datetime64(0, "ms")) / np.timedelta64(1, "D"))
