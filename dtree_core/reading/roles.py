"""Which columns are features."""

from dataclasses import replace

import numpy as np

from dtree_core.data import Ints
from dtree_core.reading.choices import Note, Question, Reading, Remedy
from dtree_core.reading.columns import Column, Role
from dtree_core.reading.ids import ASKED_COUNT, SURE_COUNT, counts_rows, looks_like_id
from dtree_core.text.wording import quoted


def with_roles(columns: list[Column], rows: Ints, reading: Reading) -> list[Column]:
    """The columns with their roles. A feature that needs the user's choice carries its `question`."""
    columns = [replace(column, role=_role(column, rows, reading)) for column in columns]
    only_ids = not any(column.role == "feature" for column in columns)
    if only_ids:
        columns = [replace(column, role="feature") if column.role == "id" else column for column in columns]
    features = [column for column in columns if column.role == "feature"]
    counters = [c for c in features if c.name not in reading.keep and counts_rows(c.feature, c.values, rows)]
    is_needed = only_ids or len(counters) == len(features)
    return [_as_counter(column, rows, is_needed) if column in counters else column for column in columns]


def _role(column: Column, rows: Ints, reading: Reading) -> Role:
    if column.role == "target":
        return "target"
    if column.name in reading.ignore:
        return "ignored"
    if np.isnan(column.values[0]) and np.isnan(column.values).all() and not column.question:
        return "empty"
    holds_amounts = column.unit or (column.question and column.kind == "category")
    if holds_amounts or column.name in reading.keep:
        return "feature"
    return "id" if looks_like_id(column.feature, column.values, rows) else "feature"


def _as_counter(column: Column, rows: Ints, is_needed: bool) -> Column:
    counts = f"{quoted(column.name)} counts up from row to row"
    if is_needed:
        return replace(
            column, notes=(*column.notes, Note(f"{counts}. It is used, for want of another feature."))
        )
    if len(rows) >= SURE_COUNT and not column.unit:
        return replace(column, role="id")
    if rows[-1] + 1 < ASKED_COUNT:
        note = Note(f"{counts}, and is used as a feature.", Remedy("Leave it out", "ignore", column.name))
        return replace(column, notes=(*column.notes, note))
    question = Question(
        f"{counts}. If it only numbers the rows, leave it out: it can split them, but predicts nothing.",
        Remedy("Use it as a feature", "keep", column.name),
    )
    return replace(column, question=column.question or question)


def require_features(columns: list[Column]) -> None:
    features = [column for column in columns if column.role == "feature"]
    if not features:
        raise Question("No feature is left: every column but the target is empty or left out. Put one back.")
    for column in features:
        if question := column.question:
            raise Question(question.text, *question.remedies, Remedy("Leave it out", "ignore", column.name))
