"""Columns that name or count the rows. They split the rows perfectly, and predict nothing."""

import re

import numpy as np
import pandas as pd

from dtree_core.data import Feature, Floats, Ints

ASKED_COUNT = 5
"""In fewer rows, a real column often counts, or never repeats, by chance."""

SURE_COUNT = 30
"""From this many rows, a column that counts them is an id whatever its name."""

_NUMBER = r"(?:#|№|no|nr|n[º°]|num|number)\.?"
_ID_NAME = re.compile(
    r"(?i:#|№|n[º°]|no\.?|nr\.?|stt|index|idx|row ?(names?)?|[rtp]?id|column 1|unnamed: 0"
    rf"|(s|sl|sr|serial|row|roll|lfd)[ _.]*{_NUMBER}|s[/.]n\.?|(№ ?)?п/п|l\.?p\.|s[ıi]ra( no)?|số thứ tự|α/α"
    r"|[编編序]号|[編序]號|学号|番号|連番|번호|순번|연번|ลำดับ(ที่)?|क्रमांक|क्रम संख्या|ردیف"
    r"|.*[ _.-]id|id[ _.-].*|(passenger|customer|user|student|patient)id)|.*[a-z](Id|ID)"
)
_COUNTER_NAME = re.compile(
    r"(?i)day|example|instance|sample|case|record|obs(ervation)?|serial|seq(uence)?|[ií]ndice"
    rf"|(.*[ _.-])?{_NUMBER}|.*#|n[uúé]m[eé]ro|nummer|номер|(ال)?رقم|.*([编編序番]号|번호)"
)
"""These mean an id only if the column counts: `Day` may also be the day of the month."""


def is_named_like_an_id(name: str) -> bool:
    return bool(_ID_NAME.fullmatch(name) or _COUNTER_NAME.fullmatch(name))


def looks_like_id(feature: Feature, values: Floats, rows: Ints) -> bool:
    """Whether the column is text that seldom recurs, or whole numbers under a name such as "id"."""
    if feature.is_date or feature.edges:
        return False
    if feature.is_numeric and not _ID_NAME.fullmatch(feature.name):
        return bool(_COUNTER_NAME.fullmatch(feature.name)) and _counts_up(values, rows)
    known = values[~np.isnan(values)]
    distinct = len(pd.unique(known))
    all_distinct = distinct == len(known) > max(1, 0.75 * len(values))
    if not feature.is_numeric:
        return all_distinct or (distinct > 20 and 2 * distinct > len(known))
    if len(known) and known.min() >= 2**53:  # too long for a float to tell apart
        return True
    return (all_distinct and bool((known % 1 == 0).all())) or _counts_up(values, rows)


def counts_rows(feature: Feature, values: Floats, rows: Ints) -> bool:
    """Whether the numbers count down the rows from 0 or 1, or from 101, 1001 and so on, as years do not."""
    if not feature.is_numeric or feature.is_date or len(values) < 3:
        return False
    first = int(np.argmin(np.isnan(values)))
    start = abs(values[first])
    base = 10 ** np.floor(np.log10(start)) if 100 <= start < np.inf else 0
    return bool(min(start, start - base) <= rows[first] + 1) and _counts_up(values, rows)


def _counts_up(values: Floats, rows: Ints) -> bool:
    """Whether the values count the rows, allowing for rows left out and a few blank or mistyped cells."""
    if (values[:100] % 1 > 0).any():
        return False
    is_known = ~np.isnan(values)
    known = values[is_known]
    if len(known) <= max(1, 0.75 * len(values)):
        return False
    steps = np.diff(-known if known.max() < 0 else known)  # (1), (2), (3) are read as negative
    are_next = (steps >= 1) & (steps <= np.diff(rows[is_known]))
    return bool(are_next.mean() >= 0.8 and len(pd.unique(known)) >= 0.9 * len(known))
