"""The column to predict: classes or a number, and which rows have one."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from dtree_core.data import Feature, Floats, Ints
from dtree_core.reading.cells import Cells
from dtree_core.reading.choices import Note, Reading, Remedy, TargetNeeded
from dtree_core.reading.columns import Column, as_categories, read_column
from dtree_core.reading.ids import ASKED_COUNT, counts_rows, is_named_like_an_id, looks_like_id
from dtree_core.reading.survey import Habits, Survey, survey
from dtree_core.text.wording import quoted

MAX_CLASSES = 100
_MOST_NUMERIC_CLASSES = 10
_LARGEST = 1e150  # its square must still be a float
_USUAL_NAMES = re.compile(
    r"(?i)(class(ification| label)?|target|label|outcome|result|decision|y|survived|diagnosis|species)\?*"
)
_QUESTION_MARKS = re.compile("[?？؟]+")


def is_named_like_a_target(name: str) -> bool:
    return bool(_USUAL_NAMES.fullmatch(name))


def check_guess(guess: Column, columns: list[Column], rows: Ints) -> None:
    """Raises `TargetNeeded` if the guessed target is not worth predicting, and another column is.

    It does not pick that column: nothing says which one was meant, and all rows may really share a class.
    """
    others = [column for column in columns if column.role in ("feature", "id")]
    if len(others) < 2 or is_named_like_a_target(guess.name) or not (fault := _pointless(guess, rows)):
        return
    if not all(_pointless(column, rows) for column in others):
        raise _other_target(guess, fault, is_guess=True, can_stay=True)


def _pointless(column: Column, rows: Ints) -> str:
    """Why the column is not worth predicting, or "" if it is."""
    if np.nanmin(column.values, initial=np.inf) == np.nanmax(column.values, initial=-np.inf):
        return "has the same value in every row"
    described = column.feature, column.values, rows
    is_by_chance = len(rows) < ASKED_COUNT and not is_named_like_an_id(column.name)
    if not is_by_chance and not column.unit and (looks_like_id(*described) or counts_rows(*described)):
        return "looks like an id"
    return ""


def guess_note(guess: Column, features: list[str], is_last: bool) -> Note:
    """The note that names a guessed target, and offers a likelier column if there is one."""
    likelier = [name for name in features if is_named_like_a_target(name) and name.casefold() != "y"]
    remedy = Remedy("Choose it or another", "target", guess.name)
    if likelier and not is_named_like_a_target(guess.name):
        remedy = Remedy(f"Predict {quoted(likelier[0])}", "target", likelier[0])
    return Note(f"The target is the last column{'' if is_last else ' in use'}, {quoted(guess.name)}.", remedy)


def marks_to_predict(found: Survey, reading: Reading) -> list[str]:
    """The question marks in the target's final rows. There are none if an earlier row has one too."""
    cells = found.cells
    if found.values is not None:
        return []
    chosen = (*reading.keep_class, *reading.not_missing)
    asks = np.array([bool(_QUESTION_MARKS.fullmatch(word)) and word not in chosen for word in cells.words])
    if not (asked := np.flatnonzero(asks[cells.codes])).size:
        return []
    is_final = (asks | (cells.texts == "").to_numpy())[cells.codes]
    if is_final.all() or not is_final[asked[0] :].all():
        return []
    return list(dict.fromkeys(cells.words[code] for code in pd.unique(cells.codes[asked])))


def without_marks(found: Survey, marks: list[str], reading: Reading) -> Survey:
    """The column as if the cells that hold these marks were empty."""
    cells = found.cells
    is_mark = cells.texts.isin(marks).to_numpy()
    if cells.is_declared:
        series = cells.series.cat.remove_categories(cells.series.cat.categories[is_mark[:-1]])
    else:
        series = cells.series.mask(is_mark[cells.codes])
    return survey(Cells(cells.name, series), reading)


def read_target(found: Survey, reading: Reading, habits: Habits, semicolons: bool) -> tuple[Column, Ints]:
    """The target in the rows that have one, and those rows."""
    every_row = np.arange(len(found.cells.series))
    column = read_column(found, every_row, reading, habits, semicolons)
    if column.kind == "date" and reading.target is not None and reading.task != "regression":
        column = as_categories(found, every_row, reading, habits)
    if column.question and column.kind != "date":
        raise column.question
    rows = np.flatnonzero(~np.isnan(column.values))
    column = replace(column, role="target", values=column.values[rows])
    if column.kind == "number" and len(rows):
        column = _choose_task(column, found, rows, reading)
    _check(column, reading, len(every_row))
    return column, rows


def _choose_task(column: Column, found: Survey, rows: Ints, reading: Reading) -> Column:
    is_classes = reading.task == "classification" or (reading.task is None and _few_whole(column.values))
    if not is_classes:
        return column
    codes, distinct = pd.factorize(column.values)
    if len(distinct) > MAX_CLASSES:
        raise TargetNeeded(
            f"{quoted(column.name)} has {len(distinct):,} different values, and a tree takes at most "
            f"{MAX_CLASSES} classes.",
            Remedy("Predict it as a number", "task", "regression"),
        )
    names = tuple(found.cells.text_at(rows[np.argmax(codes == code)]) for code in range(len(distinct)))
    notes = column.notes
    if reading.task is None and len(names) > 2:
        text = f"{quoted(column.name)} holds {len(names)} whole numbers, which are read as classes."
        notes += (Note(text, Remedy("Predict it as a number", "task", "regression")),)
    return replace(column, feature=Feature(column.name, names), values=codes.astype(np.float64), notes=notes)


def _few_whole(values: Floats) -> bool:
    if not (values == np.floor(values)).all():
        return False
    distinct = len(pd.unique(values))
    return distinct <= _MOST_NUMERIC_CLASSES and len(values) >= 2 * distinct


def _check(column: Column, reading: Reading, total: int) -> None:
    is_guess = reading.target is None
    classes, rows = len(column.feature.categories or ()), len(column.values)
    if not rows:
        fault = "is empty"
    elif is_guess and 3 * rows < total:
        fault = f"is empty in {total - rows:,} of {total:,} rows"
    elif column.kind == "date":
        fault = "holds dates"
    elif column.kind == "category" and reading.task == "regression":
        raise TargetNeeded(
            f"Regression needs numbers, and {quoted(column.name)} holds categories.",
            Remedy("Predict classes", "task", "classification"),
        )
    elif classes > MAX_CLASSES:
        fault = f"has {classes:,} different values, and a tree takes at most {MAX_CLASSES} classes"
    elif is_guess and reading.task is None and classes > 20 and 2 * classes > rows:
        fault = f"has {classes} different values in {rows} rows, so it looks like an id"
    elif column.kind == "number" and np.abs(column.values).max() > _LARGEST:
        fault = f"holds numbers beyond {_LARGEST:g}, whose variance cannot be worked out"
    else:
        return
    raise _other_target(column, fault, is_guess, can_stay=is_guess and 0 < 3 * rows < total)


def _other_target(column: Column, fault: str, is_guess: bool, can_stay: bool) -> TargetNeeded:
    subject = f"The last column, {quoted(column.name)}," if is_guess else f"The target {quoted(column.name)}"
    remedies = [Remedy("Predict it anyway", "target", column.name)] if can_stay else []
    return TargetNeeded(f"{subject} {fault}. Choose another column as the target.", *remedies)
