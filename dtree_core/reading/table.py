"""From a frame and the user's choices to the learner's dataset, with a note for every guess."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.data import Dataset, Floats, Ints
from dtree_core.errors import InputError
from dtree_core.reading import new_rows
from dtree_core.reading.cells import SEMICOLONS, Cells, find_name, named, tidy
from dtree_core.reading.choices import COLUMN_FIELDS, Note, Question, Reading, Remedy
from dtree_core.reading.columns import Column, Role, minus_signs, read_column
from dtree_core.reading.roles import require_features, with_roles
from dtree_core.reading.survey import Habits, Survey, habits_of, is_empty, survey, survey_all
from dtree_core.reading.target import check_guess, guess_note, marks_to_predict, read_target, without_marks
from dtree_core.text.wording import counted, quoted, quoted_list


@dataclass(frozen=True, eq=False)
class Table:
    """A frame as it was read: the dataset, every column, and the notes."""

    frame: pd.DataFrame
    """As given, but for its column names, which are tidy and unique."""
    reading: Reading
    """As given, with each column named as the frame names it."""
    data: Dataset
    columns: tuple[Column, ...]
    """Every column of the frame, used or not."""
    notes: tuple[Note, ...]
    to_predict: Ints
    """The positions in `frame` of the final rows, where their target is ? or empty."""

    def encode(
        self, frame: pd.DataFrame, role: Role = "feature", needed: Collection[int] | None = None
    ) -> Floats:
        """New rows as the columns of this role × rows: NaN where missing, `UNSEEN` for a new category."""
        return new_rows.encode(self, frame, role, needed)


@dataclass(frozen=True, eq=False)
class DraftTable:
    """Every column read and given a role, before any question about a feature is asked."""

    reading: Reading
    habits: Habits
    surveys: list[Survey]
    columns: list[Column]
    rows: Ints
    """The rows that have a target."""
    marks_to_predict: list[str]


def draft(frame: pd.DataFrame, reading: Reading) -> DraftTable:
    """Reads the columns of a `named` frame. Only a doubt about the target raises a `Question`."""
    require_table(frame)
    reading = _resolve(reading, list(frame.columns))
    semicolons = bool(frame.attrs.get(SEMICOLONS))

    surveys = survey_all(frame, reading)
    habits = habits_of(surveys, reading)
    place = surveys.index(chosen := _target_of(surveys, reading))
    if marks := marks_to_predict(chosen, reading):
        surveys[place] = chosen = without_marks(chosen, marks, reading)
    target, rows = read_target(chosen, reading, habits, semicolons)
    if len(rows) < len(frame):
        surveys = [one if one is chosen else within(one, rows, reading) for one in surveys]
    columns = [
        target if one is chosen else read_column(one, rows, reading, habits, semicolons) for one in surveys
    ]
    return DraftTable(reading, habits, surveys, with_roles(columns, rows, reading), rows, marks)


def prepare(frame: pd.DataFrame, reading: Reading | None = None) -> Table:
    """Reads a frame. Raises `Question`, or its subclass `TargetNeeded`, where the user has to choose."""
    given, frame = frame, named(frame)
    read = draft(frame, reading or Reading())
    reading, columns, rows = read.reading, read.columns, read.rows
    target = next(column for column in columns if column.role == "target")
    if reading.target is None:
        check_guess(target, columns, rows)
    require_features(columns)

    features = [column for column in columns if column.role == "feature"]
    x = np.empty((len(features), len(rows)))
    for values, column in zip(x, features, strict=True):
        values[:] = column.values
    y = target.values if target.feature.is_numeric else target.values.astype(np.intp)
    data = Dataset(tuple(column.feature for column in features), x, target.feature, y, rows)
    shared = {column.name: values for column, values in zip(features, x, strict=True)}
    columns = [replace(column, values=shared.get(column.name, column.values)) for column in columns]

    to_predict = _final_rows(frame, rows, list(shared))
    notes = [
        *renaming_notes(given.columns, frame.columns),
        *_row_notes(target.name, np.union1d(rows, to_predict) if len(to_predict) else rows, len(frame)),
        *_prediction_notes(target.name, to_predict, read),
        *_column_notes(columns),
        *_mark_notes(read.surveys, columns, reading, read.habits),
    ]
    if reading.target is None:
        notes.append(guess_note(target, list(shared), is_last=target.name == columns[-1].name))
    return Table(frame, reading, data, tuple(columns), tuple(notes), to_predict)


def _final_rows(frame: pd.DataFrame, rows: Ints, features: list[str]) -> Ints:
    """The rows after the last that has a target, unless they have no feature either."""
    start = rows[-1] + 1
    is_filled = np.zeros(len(frame) - start, bool)
    for name in features if len(is_filled) else ():
        cells = Cells(name, frame[name].iloc[start:])
        is_filled |= (cells.texts != "").to_numpy()[cells.codes]
        if is_filled.all():
            break
    return start + np.flatnonzero(is_filled)


def require_table(frame: pd.DataFrame) -> None:
    """Raises `InputError` unless the frame has two columns and a row."""
    if len(frame.columns) < 2:
        only = f"only one column, {quoted(frame.columns[0])}" if len(frame.columns) else "no columns"
        advice = "A tree needs a target and at least one feature."
        if any(mark in str(name) for name in frame.columns for mark in ",;:"):
            advice = (
                "If each cell holds a whole row, split them first, as Text to Columns does in a spreadsheet."
            )
        raise InputError(f"The table has {only}. {advice}")
    if not len(frame):
        raise InputError("The table has column names but no rows.")


def within(found: Survey, rows: Ints, reading: Reading) -> Survey:
    """The column surveyed on these rows alone, so that text in the others does not make it categories."""
    if found.kind != "category" or not isinstance(found.cells.series.dtype, pd.StringDtype):
        return found
    is_kept = np.zeros(len(found.cells.series), bool)
    is_kept[rows] = True
    return survey(Cells(found.cells.name, found.cells.series.where(is_kept)), reading)


def _resolve(reading: Reading, names: list[str]) -> Reading:
    found: dict[str, Any] = {
        field: [find_name(name, names) for name in getattr(reading, field)] for field in COLUMN_FIELDS
    }
    if both := set(found["categorical"]) & set(found["numeric"]):
        raise Question(f"{quoted_list(sorted(both))} cannot be both categorical and numeric. Choose one.")
    return replace(
        reading, target=None if reading.target is None else find_name(reading.target, names), **found
    )


def _target_of(surveys: list[Survey], reading: Reading) -> Survey:
    if reading.target is not None:
        return next(found for found in surveys if found.cells.name == reading.target)
    usable = (one for one in reversed(surveys) if one.cells.name not in reading.ignore and not is_empty(one))
    return next(usable, surveys[-1])


def renaming_notes(given: Iterable[object], names: Iterable[str]) -> list[Note]:
    """A note that lists the names that had to be made unique, if there are any."""
    pairs = zip(given, names, strict=True)
    changed = [new for old, new in pairs if isinstance(old, str) and tidy(old) != new]
    return [Note(f"Blank or repeated column names became {quoted_list(changed)}.")] if changed else []


def _row_notes(target: str, rows: Ints, total: int) -> list[Note]:
    if len(rows) == total:
        return []
    dropped = np.setdiff1d(np.arange(total), rows, assume_unique=True)
    are = "is" if len(dropped) == 1 else "are"
    return [
        Note(f"{counted(len(dropped), 'row')} with no {quoted(target)} {are} left out: {_numbered(dropped)}.")
    ]


def _prediction_notes(target: str, to_predict: Ints, read: DraftTable) -> list[Note]:
    if not len(to_predict):
        return []
    are = "is a row" if len(to_predict) == 1 else "are rows"
    text = f"With no {quoted(target)} to learn from, {_numbered(to_predict)} {are} to predict, and left out."
    classes = [mark for mark in read.marks_to_predict if mark not in read.habits.missing_text]
    return [
        Note(
            text,
            Remedy(f"Read {quoted(classes[0])} as a class", "keep_class", classes[0]) if classes else None,
        )
    ]


def _numbered(rows: Ints) -> str:
    numbers = ", ".join(map(str, rows[:5] + 1)) + (", …" if len(rows) > 5 else "")
    return f"row {numbers}" if len(rows) == 1 else f"rows {numbers}"


def _column_notes(columns: Sequence[Column]) -> list[Note]:
    notes = []
    for column in columns:
        if column.role == "id":
            text = f"{quoted(column.name)} looks like an id, so it is left out."
            notes.append(Note(text, Remedy("Put it back", "keep", column.name)))
        elif column.role in ("target", "feature"):
            notes.extend(column.notes)
    if empty := [column.name for column in columns if column.role == "empty"]:
        notes.append(Note(f"Left out for having no values: {quoted_list(empty)}."))
    return notes


def _mark_notes(surveys: list[Survey], columns: list[Column], reading: Reading, habits: Habits) -> list[Note]:
    """One note for each mark that text columns hold, whichever way it was read."""
    places: dict[str, list[str]] = {}
    for found, column in zip(surveys, columns, strict=True):
        if found.kind == "category" and column.role in ("target", "feature"):
            for mark in found.cells.marks:
                if mark not in minus_signs(found):
                    places.setdefault(mark, []).append(column.name)
    notes = []
    for mark, names in places.items():
        where = f"{quoted(mark)} in {quoted_list(names, 3)}"
        if mark in habits.number_marks:
            text = f"{where} is read as missing, as it is among this table's numbers."
            notes.append(Note(text, Remedy("Read it as a category", "not_missing", mark)))
        elif mark not in habits.missing_text and mark not in reading.not_missing:
            notes.append(
                Note(f"{where} is read as a category.", Remedy("Read it as missing", "missing", mark))
            )
    return notes
