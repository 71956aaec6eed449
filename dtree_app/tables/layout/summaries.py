"""Rows that sum up the others. “Total”, “Average” and “Max” may be data too, so the arithmetic decides."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from dtree_app.tables.layout.fit import AMOUNT
from dtree_core.data import Floats, Mask
from dtree_core.reading.cells import tidy
from dtree_core.reading.values.numerals import Numerals

Statistic = Callable[[Floats], Any]

_TOTAL_WORD = (
    "(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|gesamt|suma|tổng(?: cộng)?|итого|合计|合計|总计)"
)
_TOTAL = _TOTAL_WORD + "(?: .*)?"
_BLANKS = ("", "-", "–")
_STATISTICS: dict[str, list[Statistic]] = {
    _TOTAL: [np.sum],
    "mean|average|avg|mittelwert|moyenne|media|promedio|trung bình|среднее|平均": [np.mean],
    "median": [np.median],
    r"sd|std|st(?:d|andard)?\.? ?dev(?:iation)?": [np.std, lambda values: np.std(values, ddof=1)],
    "count": [len],
    "minimum|maximum|min|max": [np.min, np.max],
}
_LABEL = rf"\s*(?:{'|'.join(_STATISTICS)})[.:]?\s*"
_LABEL_COLUMNS, _MOST_LABELS = 3, 50


def find_summaries(body: pd.DataFrame) -> list[int]:
    """The lines of the totals, means and the like."""
    lines: list[int] = []
    for _ in range(min(10, len(body) - 1)):
        is_summary = _labelled_summaries(body)
        if not is_summary.any():
            is_summary[-1] = _is_totals(_tidy_row(body, -1), body.iloc[:-1])
        lines += body.index[is_summary].tolist()
        if not is_summary.any() or len(body := body[~is_summary]) < 2:
            break
    return sorted(lines)


def _labelled_summaries(body: pd.DataFrame) -> Mask:
    """Which rows are labelled summaries: totals anywhere, and means and the like at the end."""
    labels: dict[int, str] = {}
    for _, column in body.iloc[:, :_LABEL_COLUMNS].items():
        places = np.flatnonzero(column.str.fullmatch(_LABEL, case=False))
        if len(places) <= _MOST_LABELS:
            labels |= {at: column.iloc[at].strip(" .:").lower() for at in places.tolist()}
    is_summary, is_data = np.zeros(len(body), bool), np.ones(len(body), bool)
    is_data[list(labels)] = False
    end = int(np.flatnonzero(is_data).max(initial=0))
    words, data, start = list(labels.values()), body[is_data] if labels else body, 0
    for at, word in sorted(labels.items()):
        row, is_unique = _tidy_row(body, at), words.count(word) == 1
        if re.fullmatch(_TOTAL, word):
            # A lone “Total” at the end may have counts and means beside its sums.
            enough = any if is_unique and at > end else all
            groups = [body.iloc[start:at], data] if is_unique else [body.iloc[start:at]]
            is_summary[at] = any(_agrees(row, group, [np.sum], enough) for group in groups)
            start = at + 1
        elif is_unique and at > end and (word not in ("min", "max") or end + 2 < len(body)):
            ways = [way for name, some in _STATISTICS.items() if re.fullmatch(name, word) for way in some]
            is_summary[at] = len(data) > 3 and _is_figures(row) and _agrees(row, data, ways)
    return is_summary


def _is_totals(last: list[str], above: pd.DataFrame) -> bool:
    """Whether the last row is totals with a missing or unknown label, or says “Total” and has gaps."""
    filled = [column for column, cell in enumerate(last) if cell]
    if not filled:
        return False
    label, figures = last[filled[0]], [cell for cell in last if AMOUNT.fullmatch(cell)]
    if not AMOUNT.fullmatch(label) and (above[filled[0]].str.strip() == label).any():
        return False
    word, gaps = label.lower().rstrip(":"), sum(cell in _BLANKS for cell in last)
    if gaps and re.fullmatch(_TOTAL_WORD, word) and _is_figures(last):
        return True
    if len(above) < 4 or not _is_figures(last) or (len(figures) < 2 and len(filled) == len(last)):
        return False
    if max(map(len, figures), default=0) < 2:  # such small sums come about by chance
        return False
    has_decimals = any(re.search(r"[.,]\d\d", figure) for figure in figures)
    may_be_means = not last[0] and has_decimals and len(figures) == len(filled) > 1
    return _agrees(last, above, [np.sum, np.mean] if may_be_means else [np.sum])


def _tidy_row(body: pd.DataFrame, at: int) -> list[str]:
    return [tidy(cell) for cell in body.iloc[at].tolist()]


def _is_figures(row: list[str]) -> bool:
    """Whether the row holds only numbers, after a label if it has one."""
    return all(map(AMOUNT.fullmatch, [cell for cell in row if cell not in _BLANKS][1:]))


def _agrees(row: list[str], data: pd.DataFrame, ways: list[Statistic], enough: Any = all) -> bool:
    figures = [(data[column], cell) for column, cell in enumerate(row) if AMOUNT.fullmatch(cell)]
    return bool(figures) and any(enough(_comes_to(*pair, way) for pair in figures) for way in ways)


def _comes_to(column: pd.Series, figure: str, statistic: Statistic) -> bool:
    numerals = Numerals(pd.concat([column.str.strip(), pd.Series([figure])], ignore_index=True))
    values = numerals.values(numerals.decimal or "point")
    known, stated = values[:-1][np.abs(values[:-1]) < 1e150], values[-1]
    if np.count_nonzero(known) < 2:
        return False
    # The figure may be rounded, but 1 is not the mean of a column of 0 and 1.
    decimals = re.search(r"[.,](\d+)\D*$", figure)
    rounding = min(0.501 * 0.1 ** (len(decimals[1]) if decimals else 0), 0.05 * np.ptp(known))
    return bool(
        np.isclose(stated, statistic(known), rtol=0.002 if statistic is np.sum else 1e-9, atol=rounding)
    )
