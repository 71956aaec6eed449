"""Walkthroughs saved in an earlier format, which must keep their trees although guesses have changed."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.criteria import criterion_for
from dtree_core.data import Task
from dtree_core.errors import InputError
from dtree_core.reading import Column, Reading, prepare
from dtree_core.reading.cells import Cells, named, text_of
from dtree_core.reading.columns import minus_signs, read_column
from dtree_core.reading.survey import Survey, habits_of, is_chosen_mark, survey, survey_all
from dtree_core.reading.table import DraftTable, draft, within
from dtree_core.reading.target import marks_to_predict
from dtree_core.reading.values.dates import Dates, zone_of
from dtree_core.reading.values.numerals import Numerals, plain_numbers
from dtree_core.settings import Settings

# Format 1's guesses about units and ids. They must never change.
_CURRENCY = "[$€£¥₹₫₩₽]"
_UNIT = f"(?:%|{_CURRENCY}|°[CF]?|[A-Za-zµ][A-Za-z/²³]{{0,7}})"
_WITH_UNIT = re.compile(rf"[-+−(]?({_CURRENCY})? ?[-+−(]?[0-9.,](?:[0-9.,'’ ]*[0-9])?\)?( ?{_UNIT})?\)?")
_ID_NAME = re.compile(
    r"(?i:#|№|no\.?|nr\.?|stt|s\.? ?no\.?|index|idx|row ?(names?|number|no\.?)?|[rtp]?id|column 1|unnamed: 0)"
    r"|(?i:.*[ _.-]id|id[ _.-].*)|.*[a-z](Id|ID)|(?i:(passenger|customer|user|student|patient)id)"
)
_COUNTER_NAME = re.compile(r"(?i)day|example|instance|sample|case|record|obs(ervation)?|number")

_OLD_MAX_NODES = 1_000_000

_NO_NUMBER = " (text)"
"""Appended to a cell, this stops it from being read as an amount."""


def from_format_1(
    frame: pd.DataFrame, reading: Reading, settings: Settings
) -> tuple[pd.DataFrame, Reading, Settings]:
    """The cells and choices that give the tree that these gave in format 1. Old guesses become choices."""
    settings = _with_old_limit(frame, settings)
    try:
        reading = _with_old_guesses(tidy_frame := named(frame), reading)
        table = prepare(tidy_frame, reading)
    except InputError:  # it was saved before it had a tree
        return frame, reading, settings
    frame = frame.copy()
    for at, column in enumerate(table.columns):
        if column.kind == "date":
            frame.isetitem(at, _in_utc(Cells(column.name, frame.iloc[:, at])).array)
    return frame, reading, _with_old_criterion(settings, table.data.task)


def _in_utc(cells: Cells) -> pd.Series:
    """The same moments, written in UTC. Format 1's thresholds and bin edges are on that clock."""
    if zone_of(cells).utcoffset(None) == dt.timedelta(0):
        return cells.series
    timed = cells.texts.where(cells.texts.str.contains(":"))
    moments = pd.to_datetime(timed, format="ISO8601", errors="coerce", utc=True)
    texts = cells.texts.mask(moments.notna(), moments.map(text_of))
    return texts.take(cells.codes).set_axis(cells.series.index)


def _with_old_criterion(settings: Settings, task: Task) -> Settings:
    """A criterion that did not suit the task gave way to the task's first, not to the algorithm's own."""
    used = criterion_for(settings.criterion, task)
    if used == criterion_for(Settings.preset(settings.algorithm).criterion, task):
        return settings
    return replace(settings, criterion=used.name)


def _with_old_limit(frame: pd.DataFrame, settings: Settings) -> Settings:
    """`settings`, with format 1's limit on nodes if the table is large enough to reach it."""
    # A tree has fewer tests than rows, and a test has at most a branch for each row or declared category.
    declared = [len(kind.categories) for kind in frame.dtypes if isinstance(kind, pd.CategoricalDtype)]
    can_reach = len(frame) * max([len(frame), *declared]) >= _OLD_MAX_NODES
    return replace(settings, max_nodes=_OLD_MAX_NODES) if can_reach else settings


def _with_old_guesses(frame: pd.DataFrame, reading: Reading) -> Reading:
    every = [Cells(str(name), series) for name, series in frame.items()]
    written = [cells for cells in every if not plain_numbers(cells)]
    bare = frame.copy()
    for cells in written:
        bare[cells.name] = _bare_cells(cells, reading).series

    # With the units out of the way and every ? kept, today's code types the columns as format 1 did.
    marks = [mark for cells in written for mark in marks_to_predict(Survey(cells, "category"), reading)]
    old = draft(bare, replace(reading, keep_class=tuple(marks)))
    reading = replace(old.reading, keep_class=())
    for cells, found, column in zip(every, old.surveys, old.columns, strict=True):
        if column.role == "target":
            reading = _adding(
                replace(reading, target=cells.name), keep_class=marks_to_predict(found, reading)
            )
        if cells in written:
            if len(old.rows) < len(frame) and column.role != "target":
                cells, found = _second_look(cells, old)
            reading = _with_old_type(frame, reading, cells, found, old)
    return _with_old_roles(frame, _with_old_habits(frame, reading, old))


def _adding(reading: Reading, **more: Iterable[str]) -> Reading:
    changes: dict[str, Any] = {field: (*getattr(reading, field), *added) for field, added in more.items()}
    return replace(reading, **changes)


def _bare_cells(cells: Cells, reading: Reading) -> Cells:
    if cells.is_declared and cells.name.casefold() not in map(str.casefold, reading.numeric):
        return cells
    return Cells(cells.name, _without_unit(cells, reading).take(cells.codes).set_axis(cells.series.index))


def _second_look(cells: Cells, old: DraftTable) -> tuple[Cells, Survey]:
    """The column's old type. In text, format 1 sought a unit again without the rows that lack a target."""
    found = survey(_bare_cells(cells, old.reading), old.reading)
    if found.kind != "category":
        return cells, found
    learnt = within(Survey(cells, "category"), old.rows, old.reading).cells
    found = survey(_bare_cells(learnt, old.reading), old.reading)
    return learnt if found.kind == "number" else cells, found


def _without_unit(cells: Cells, reading: Reading) -> pd.Series:
    """`cells.texts` without the unit that format 1 dropped, and spoilt where it then found no number."""
    texts = bare = cells.texts
    if unit := _unit(texts):
        before = f"{re.escape(unit)} ?|" if re.fullmatch(_CURRENCY, unit) else ""
        bare = texts.str.replace(f"{before} ?{re.escape(unit)}$", "", regex=True)
    numerals = Numerals(bare)
    is_number = numerals.is_number & ~numerals.has_unit
    is_kept = ~texts.str.contains(r"\d") | cells.is_mark | Dates(texts).is_date
    spoilt = texts.where(is_kept, texts + _NO_NUMBER)
    return bare.where(is_number, spoilt).mask(is_chosen_mark(cells, reading), texts)


def _unit(texts: pd.Series) -> str:
    sample = texts.iloc[:: max(1, len(texts) // 200)].tolist()
    found = [match for text in sample if (match := _WITH_UNIT.fullmatch(text))]
    written = [unit for match in found if (unit := match[1] or match[2])]
    units = Counter(unit.strip() for unit in written)
    if not units:
        return ""
    unit, times = units.most_common(1)[0]
    is_word = 2 * times > len(found) and times > (2 if f" {unit}" in written else 4)
    return unit if not unit[0].isalpha() or (is_word and len(units) <= 2 + times // 10) else ""


def _with_old_type(
    frame: pd.DataFrame, reading: Reading, cells: Cells, old_survey: Survey, old: DraftTable
) -> Reading:
    name = [cells.name]
    was_unread = _without_unit(cells, reading).str.endswith(_NO_NUMBER)
    if cells.name in reading.numeric and was_unread.any():
        # Cells that only now are amounts must not outvote the others. A mark holds in every column, though.
        strays = cells.texts[was_unread]
        others = frame.drop(columns=cells.name).to_numpy().ravel()
        reading = _adding(reading, missing=strays[~strays.isin(others)])
    if old_survey.kind == "number":
        numerals = Numerals(cells.texts, drop_unit=True)
        if not numerals.has_unit.any():
            return reading
        if cells.name in (*reading.categorical, *reading.ignore):
            return _adding(reading, drop_unit=name)
        return _adding(reading, drop_unit=name, missing=cells.texts[was_unread & numerals.is_number])
    if old_survey.kind == "date":
        return reading
    found = within(survey(cells, reading), old.rows, reading)
    if found.kind != "category" or read_column(found, old.rows, reading, old.habits, False).question:
        kept = [mark for mark in cells.marks if mark not in old.habits.missing_text]
        return _adding(reading, categorical=name, not_missing=kept)
    return _adding(reading, missing=sorted(minus_signs(found) & old.habits.number_marks))


def _with_old_habits(frame: pd.DataFrame, reading: Reading, old: DraftTable) -> Reading:
    """`reading` with the old decimal mark and missing marks, which newly numeric columns could change."""
    habits = habits_of(survey_all(frame, reading), reading)
    if not reading.decimal and habits.decimal != old.habits.decimal:
        reading = replace(reading, decimal=old.habits.decimal or "point")
    return _adding(reading, not_missing=sorted(habits.number_marks - old.habits.number_marks))


def _with_old_roles(frame: pd.DataFrame, reading: Reading) -> Reading:
    columns = draft(frame, reading).columns
    usable = [column for column in columns if column.role in ("feature", "id")]
    features = [
        column
        for column in usable
        if column.name in reading.keep or not _was_id(column, column is columns[0])
    ]
    features = features or usable
    is_same = all(
        (column in features) == (column.role == "feature") and not column.question for column in usable
    )
    if is_same:
        return reading
    # Leaving one column out or in can change the guess about another, so all of them are settled.
    ids = [column.name for column in usable if column not in features]
    return _adding(reading, keep=[column.name for column in features], ignore=ids)


def _was_id(column: Column, is_first: bool) -> bool:
    if column.kind == "date":
        return False
    known = column.values[~np.isnan(column.values)]
    distinct = len(pd.unique(known))
    all_distinct = distinct == len(known) > max(1, 0.75 * len(column.values))
    if column.kind == "category":
        return all_distinct or (distinct > 20 and 2 * distinct > len(known))
    are_whole = all_distinct and bool((known % 1 == 0).all())
    if _ID_NAME.fullmatch(column.name):
        return are_whole or bool(len(known) and known.min() >= 2**53)
    return (
        is_first and are_whole and bool(_COUNTER_NAME.fullmatch(column.name) and (np.diff(known) == 1).all())
    )
