"""Reading written dates as days since 1970-01-01."""

import datetime as dt
import re
from contextlib import suppress
from functools import cached_property

import numpy as np
import pandas as pd

from dtree_core.data import Floats, Mask
from dtree_core.reading.cells import Cells
from dtree_core.reading.choices import DateOrder

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_ISO = r"[12][0-9]{3}-[0-9]{2}(?:-[0-9]{2}(?:[T ][0-9:.]+ ?(?:Z|[-+][0-9:]+)?)?)?"
_OFFSET = r":[0-9.]+ ?(Z|[-+][0-9:]+)$"
_IN_UTC = r"(?:Z|[-+][0:]+)$"
_HAS_YEAR = r"[0-9]{4}|[-/. ][0-9A-Za-z]+[-/., ]+[0-9]{2}"
_DURATION = re.compile(r"(?:(-?\d{1,6}) days?,? ?)?(?:\+?(\d{1,6}):(\d\d):(\d\d(?:\.\d+)?))?")

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAME = r"(?P<name>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = r"(?:,?[ t](?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<half>[ap]m)?(?P<utc> ?utc|z)?)?"
_FORMS = [
    re.compile(_WEEKDAY + form + _TIME, re.ASCII)
    for form in (
        r"(?P<year>\d{4})(?:[-/.年] ?)(?P<month>\d\d?)(?:[-/.月] ?)(?P<day>\d\d?)[.日]?",
        rf"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]{_YEAR}",
        # Nobody puts the month first between full stops. 1.2.10 is a version, not a date.
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
        rf"{_DAY}\.?[-/ ]{_NAME},?[-/ ]{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY},?[-/ ]{_YEAR}",
        rf"{_NAME}[- ](?P<year>\d{{4}})",
    )
]


def zone_of(cells: Cells) -> dt.tzinfo:
    """The time zone on whose clock a column's moments are read: its own if it has just one, else UTC."""
    if cells.series.dtype.kind == "M":
        return _own_zone(cells.series) or dt.UTC
    return _common_zone(cells.texts)


def _own_zone(moments: pd.Series) -> dt.tzinfo | None:
    dtype = getattr(moments.dtype, "pyarrow_dtype", moments.dtype)
    return moments.dt.tz if getattr(dtype, "tz", None) else None


def _common_zone(texts: pd.Series) -> dt.tzinfo:
    timed = texts[texts.str.contains(":", regex=False)]
    if len(timed) and (match := re.search(_OFFSET, timed.iloc[0])) and timed.str.endswith(match[1]).all():
        with suppress(ValueError):
            return dt.time.fromisoformat(f"00:00{match[1]}").tzinfo or dt.UTC
    return dt.UTC


def _has_offset(texts: pd.Series) -> Mask:
    return texts.str.fullmatch(f".*{_OFFSET}").to_numpy(bool, na_value=False)


def days_of(moments: pd.Series, zone: dt.tzinfo | None = None) -> Floats:
    """Days since 1970-01-01. Moments with a time zone are read on the clock of `zone`, or else their own."""
    if own := _own_zone(moments):
        moments = moments.dt.tz_convert(zone or own).dt.tz_localize(None)
    stamps = pd.to_datetime(moments).to_numpy("datetime64[us]")
    return (stamps - np.datetime64(0, "us")) / np.timedelta64(1, "D")


class Dates:
    """A column's distinct texts, each read day first and month first."""

    def __init__(self, texts: pd.Series, zone: dt.tzinfo | None = None) -> None:
        self.texts = texts
        self.zone = zone or _common_zone(texts)
        is_iso = texts.str.fullmatch(_ISO)
        others = ~is_iso & texts.str.contains(_HAS_YEAR)
        parts = [_parts(text) for text in texts[others].tolist()]

        def read(order: DateOrder) -> Floats:
            iso = texts.where(is_iso)
            if parts:
                iso[others] = [_iso(part, order) for part in parts]
            if iso.isna().all():
                return np.full(len(iso), np.nan)
            moments = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True)
            if self.zone is dt.UTC:
                return days_of(moments)
            return np.where(_has_offset(iso), days_of(moments, self.zone), days_of(moments))

        day_first = read("day-first")
        has_two_ways = any(part and "first" in part for part in parts)
        self._days = {
            "day-first": day_first,
            "month-first": read("month-first") if has_two_ways else day_first,
        }

    @cached_property
    def is_date(self) -> Mask:
        return ~np.isnan(self._days["day-first"]) | ~np.isnan(self._days["month-first"])

    @property
    def are_in_several_zones(self) -> bool:
        return self.zone is dt.UTC and bool(
            (_has_offset(self.texts) & ~self.texts.str.contains(_IN_UTC)).any()
        )

    @cached_property
    def order(self) -> DateOrder | None:
        """The order that the cells themselves show, as 13/02/2024 does."""
        as_days, as_months = (np.isnan(days).sum() for days in self._days.values())
        return None if as_days == as_months else "day-first" if as_days < as_months else "month-first"

    @cached_property
    def doubtful(self) -> str | None:
        """A cell such as 01/02/2024, if nothing in the column says which number is the month."""
        differs = self.is_date & (self._days["day-first"] != self._days["month-first"])
        return str(self.texts[differs].iloc[0]) if differs.any() and not self.order else None

    def values(self, order: DateOrder | None) -> Floats:
        return self._days[order or "day-first"]


def seconds_in(text: str) -> float | None:
    """A duration as pandas and Python write it: 0 days 01:30:00, or 2 days, 1:30:00."""
    match = _DURATION.fullmatch(text)
    if not match or not text:
        return None
    days, hours, minutes, seconds = (float(part or 0) for part in match.groups())
    return dt.timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds).total_seconds()


def iso_text(text: str, order: DateOrder) -> str | None:
    """A date as people write it, rewritten as 2025-03-31 00:00."""
    return _iso(_parts(text), order)


def _parts(text: str) -> dict[str, str] | None:
    text = text.lower()
    return next((match.groupdict() for form in _FORMS if (match := form.fullmatch(text))), None)


def _iso(parts: dict[str, str] | None, order: DateOrder) -> str | None:
    if parts is None:
        return None
    if "first" in parts:
        day, month = int(parts["first"]), int(parts["second"])
        if order == "month-first":
            day, month = month, day
    else:
        day = int(parts.get("day", 1))
        month = _MONTHS.get(parts["name"], 0) if "name" in parts else int(parts["month"])
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 40 else 1900
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    return f"{year:04}-{month:02}-{day:02} {hour:02}{parts['rest'] or ':00'}{'Z' if parts['utc'] else ''}"
