"""Text as categories: which spellings are one value, and in what order they come."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence

import numpy as np
import pandas as pd

from dtree_core.data import UNSEEN, Floats, Ints
from dtree_core.reading.cells import MISSING_NUMBER_MARKS, Cells

type Key = Callable[[str], Hashable]
"""Spellings with the same key are one category."""

_GENOTYPE = re.compile(r"(?:([a-z])[/ ]?\1[; ]?)+")
TRUTH = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0", "falsch", "faux", "falso"], False),
}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def folded(text: str) -> str:
    """Without the ways that one word gets typed differently: letter case, full width, a final full stop."""
    text = text.casefold() if text.isascii() else text.translate(_FULL_WIDTH).casefold()
    return text.removesuffix(".") if text[-2:-1].isalpha() else text


def by_value(text: str) -> Hashable:
    """1.5, 1,5 and +1.50 are one class, and so are `yes` and `Yes`. 1,500 is not: it may be 1500."""
    try:
        number = text if text[-4:-3] == "," else text.replace(",", ".")
        return float(number) if text[-1:].isdigit() else folded(text)
    except ValueError:
        return folded(text)


def case_clashes(texts: Iterable[str]) -> list[list[str]]:
    """The groups of spellings that are equal once `folded`."""
    groups: dict[str, list[str]] = {}
    for text in dict.fromkeys(texts):
        groups.setdefault(folded(text), []).append(text)
    return [group for group in groups.values() if len(group) > 1]


def case_has_meaning(clashes: list[list[str]], texts: Iterable[str]) -> bool:
    """Whether case tells values apart, as in genotypes (Aa, AA), units (mA, MA) or only A and a."""
    letters = {text.casefold() for text in texts}
    return any(
        _GENOTYPE.fullmatch(group[0].casefold())
        or (len(group[0]) == 1 and len(letters) == 1)
        or any(len(text) == 2 and text[0].islower() and text[1].isupper() for text in group)
        for group in clashes
    )


def gather(cells: Cells, rows: Ints, missing: frozenset[str], key: Key) -> tuple[tuple[str, ...], Floats]:
    """The categories of these rows, each under its commonest spelling, and each row's position in them."""
    texts, codes = cells.words, cells.codes[rows]
    times = np.bincount(codes, minlength=len(texts)).tolist()
    groups: dict[Hashable, dict[str, int]] = {}
    places: dict[Hashable, int] = {}
    positions = np.full(len(texts), np.nan)
    for code in range(len(texts)) if cells.is_declared else pd.unique(codes).tolist():
        if (text := texts[code]) not in missing:
            spellings = groups.setdefault(group := key(text), {})
            spellings[text] = spellings.get(text, 0) + times[code]
            positions[code] = places.setdefault(group, len(places))
    return tuple(max(spellings, key=spellings.__getitem__) for spellings in groups.values()), positions[codes]


def look_up(
    cells: Cells, categories: tuple[str, ...], missing: frozenset[str], keep_case: bool, kept: Iterable[str]
) -> Floats:
    """New rows' positions in known categories."""
    find = category_reader(categories, missing, keep_case, kept)
    position = {None: np.nan} | {name: float(at) for at, name in enumerate(categories)}
    return np.array([position.get(find(text), UNSEEN) for text in cells.words])[cells.codes]


def category_reader(
    known: Sequence[str], missing: Collection[str], keep_case: bool = False, kept: Iterable[str] = ()
) -> Callable[[str], str | None]:
    """A function from text to the known category that it spells, or to None if it is a missing value.

    "sunny" is "Sunny", "1.0" is "1", and "true" is "yes". A new category stays as it is. A mark such as ? is
    a missing value unless it is known or `kept`.
    """
    exact = {*known, *kept}
    loose = {} if keep_case else {by_value(name): name for name in reversed(known)}
    truth = {by_value(word): value for word, value in TRUTH.items()}
    flags = {truth.get(by_value(name)): name for name in known}
    if None not in flags and len(flags) == len(known):
        loose = {key: flags[value] for key, value in truth.items() if value in flags} | loose

    def read(text: str) -> str | None:
        if text in missing:
            return None
        if text in exact:
            return text
        return loose.get(by_value(text), None if text.lower() in MISSING_NUMBER_MARKS else text)

    return read
