"""How a row fits the columns. That is what tells data from the titles, names and jottings around it."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from dtree_core.reading.cells import MISSING_NUMBER_MARKS

type Row = list[str]

AMOUNT = re.compile(r"[-+−($€£¥ ]*[.,]?\d[-+\d.,:/'’ eET]*[%$€£)Z]?")
"""Roughly a number or a date: enough to tell one from a name."""
_SIMPLE_NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_QUANTITY = re.compile(r"\W{0,3}(?:[A-Za-z]{1,3}[$.] ?|[A-Z]{3} )?\d[\d.,' ]*\D{0,10}")
"""With a unit, a currency or a sign, as in 1.2K, R$ 800,00, (4%) or <5."""
_PROSE = re.compile(r"\w\)? ?(?:: |:$|= ?\S|=$)|(?:\S+ ){3}")
_RUN = re.compile(r"(\d+)|[^\W\d]+")
_ENOUGH_TO_SEE = 60

RARE = 5e-6
"""A row that data would bring less often than this is not data."""


def are_amounts(cells: list[str]) -> bool:
    return 3 * sum(bool(AMOUNT.fullmatch(cell)) for cell in cells) >= 2 * len(cells)


def simple_number(cell: str) -> float | None:
    """The value of a cell such as 12, -0.5 or 0,5, or None for any other."""
    return float(cell.replace(",", ".")) if _SIMPLE_NUMBER.fullmatch(cell) else None


def _decimals(number: str) -> int:
    return len(number.replace(",", ".").partition(".")[2])


def _shape(text: str) -> str:
    """The pattern of letters and digits, which D1 and D14 share, and so do Ann and Bo."""
    return _RUN.sub(lambda run: "9" if run[1] else "A" if run[0][0].isupper() else "a", text)


@dataclass
class Fit:
    """How many of a row's cells are of each sort."""

    numbers: int = 0
    """Numbers among numbers."""
    fractions: int = 0
    """Those of them that are not whole, among a few whole numbers such as 0 and 1."""
    outliers: int = 0
    """The other numbers that lie far outside their column's range, or have more decimals than it."""
    seen: int = 0
    """Categories that other rows have."""
    words: int = 0
    """Words among numbers."""
    unseen: int = 0
    """Text that no other row has, in a column whose values recur."""
    novel: int = 0
    """Those, and other cells that break a pattern, as Sum does among D1 and D2."""
    clashes: int = 0
    """Words among numbers, numbers or prose among words, and cells outside the columns."""
    gaps: int = 0
    """Empty cells, in columns that are nearly always filled."""
    marks: int = 0
    """Cells such as ? and NA."""
    chance: float = 1.0
    """Roughly, how often a row of data would bring so much that is new."""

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


class _Profile:
    def __init__(self) -> None:
        self.values = Counter[str]()
        self.shapes = Counter[str]()
        self.low, self.high, self.decimals = math.inf, -math.inf, 0
        self.filled = self.blank = self.amounts = self.quantities = self.prose = 0

    def add(self, cell: str) -> None:
        self.blank += not cell
        if cell.lower() in MISSING_NUMBER_MARKS:
            return
        self.filled += 1
        self.values[cell] += 1
        if AMOUNT.fullmatch(cell):
            self.amounts += 1
            if (number := simple_number(cell)) is not None:
                self.low, self.high = min(self.low, number), max(self.high, number)
                self.decimals = max(self.decimals, _decimals(cell))
        elif self.values[cell] == 1:
            self.shapes[_shape(cell[:_ENOUGH_TO_SEE])] += 1
            self.quantities += bool(_QUANTITY.fullmatch(cell[:_ENOUGH_TO_SEE]))
            self.prose += bool(_PROSE.search(cell[:_ENOUGH_TO_SEE]))

    def judge(self, cell: str, fit: Fit) -> None:
        is_amount, is_numeric = bool(AMOUNT.fullmatch(cell)), 3 * self.amounts >= 2 * self.filled
        if not cell:
            fit.gaps += self.filled > 4 * self.blank
        elif cell.lower() in MISSING_NUMBER_MARKS:
            fit.marks += 1
        elif not self.filled:
            fit.clashes += 1
        elif is_numeric and is_amount:
            fit.numbers += 1
            are_codes = 2 * len(self.values) <= self.filled and all(map(str.isdecimal, self.values))
            if are_codes and not cell.isdecimal():
                fit.fractions += 1
                fit.novel += 1
                fit.chance *= 0.05 / (self.filled + 1)
            else:
                fit.outliers += self._is_outlier(cell)
        elif cell in self.values:
            fit.seen += 1
        elif is_numeric:
            fit.words += 1
            fit.clashes += not _QUANTITY.fullmatch(cell[:_ENOUGH_TO_SEE])
            fit.chance *= (self.filled - self.amounts + 0.05) / (self.filled + 1)
        else:
            self._judge_new_text(cell[:_ENOUGH_TO_SEE], is_amount, fit)

    def _is_outlier(self, cell: str) -> bool:
        number, span = simple_number(cell), self.high - self.low
        if number is None or self.filled < 4 or span < 0:
            return False
        return not self.low - span <= number <= self.high + span or _decimals(cell) > self.decimals

    def _judge_new_text(self, cell: str, is_amount: bool, fit: Fit) -> None:
        recurs = len(self.values) < self.filled
        is_misshapen = self.filled > 2 and len(self.shapes) == 1 and _shape(cell) not in self.shapes
        clashes = (
            not self.amounts + self.quantities if is_amount else not self.prose and bool(_PROSE.search(cell))
        )
        fit.unseen += recurs
        fit.clashes += clashes
        fit.novel += (recurs or is_misshapen) and not clashes
        # Good and Turing's estimate: new values come as often as those that were seen once.
        once = sum(count == 1 for count in self.values.values())
        fit.chance *= (once + 0.5) / (self.filled + 1) * (0.1 if is_misshapen else 1)


class Columns:
    """What some rows show of each column. Their cells are stripped, and they are equally wide."""

    def __init__(self, width: int, rows: Iterable[Row] = ()) -> None:
        self._columns = [_Profile() for _ in range(width)]
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        for column, cell in zip(self._columns, row, strict=True):
            column.add(cell)

    def fit(self, row: Row) -> Fit:
        fit = Fit()
        for column, cell in zip(self._columns, row, strict=True):
            column.judge(cell, fit)
        return fit
