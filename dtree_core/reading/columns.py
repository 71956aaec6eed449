"""One column as it was read: its type, its role and its values."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dtree_core.data import Dataset, Feature, Floats, Ints
from dtree_core.reading.choices import Note, Question, Reading, Remedy
from dtree_core.reading.ids import SURE_COUNT, counts_rows, looks_like_id
from dtree_core.reading.survey import Habits, Kind, Survey
from dtree_core.reading.values import categories
from dtree_core.reading.values.amounts import bare_number_question, read_amounts
from dtree_core.reading.values.units import unlike_amounts
from dtree_core.text.wording import quoted, quoted_list

Role = Literal["target", "feature", "ignored", "id", "empty"]

_DASHES = frozenset(("-", "--", "–", "—"))


@dataclass(frozen=True, eq=False)
class Column:
    feature: Feature
    values: Floats
    """In the feature's coding, for the rows that have a target."""
    habits: Habits
    role: Role = "feature"
    notes: tuple[Note, ...] = ()
    question: Question | None = None
    unit: str = ""
    keep_case: bool = False

    @property
    def name(self) -> str:
        return self.feature.name

    @property
    def kind(self) -> Kind:
        return "date" if self.feature.is_date else "number" if self.feature.is_numeric else "category"

    @property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())


def read_column(found: Survey, rows: Ints, reading: Reading, habits: Habits, semicolons: bool) -> Column:
    name = found.cells.name
    if found.kind == "category" or name in reading.categorical:
        return as_categories(found, rows, reading, habits)
    # Semicolons suggest decimal commas, but do not prove them.
    amounts = read_amounts(found, rows, reading, habits, in_doubt=semicolons and not habits.decimal)
    return Column(
        Feature(name, is_date=found.kind == "date"),
        amounts.values,
        replace(habits, decimal=amounts.decimal, order=amounts.order),
        notes=tuple(amounts.notes),
        question=amounts.question or bare_number_question(found, rows, amounts.values, reading),
        unit=found.numerals.unit if found.numerals else "",
    )


def as_categories(found: Survey, rows: Ints, reading: Reading, habits: Habits) -> Column:
    cells, name = found.cells, found.cells.name
    if found.kind != "category":  # numbers keep their missing marks when they are used as categories
        marks = set(cells.marks)
        habits = replace(habits, missing_text=habits.missing_text | (marks - set(reading.not_missing)))
    habits = replace(habits, missing_text=habits.missing_text - (minus_signs(found) - set(reading.missing)))
    names, values = categories.gather(cells, rows, habits.missing_text, str)
    clashes = categories.case_clashes(names)
    notes = []
    if found.word and name not in reading.categorical:
        text = f"{quoted(name)} has {quoted(found.word)} among a few numbers, so it is read as categories."
        notes.append(Note(text, Remedy("Read it as numbers, and words as missing", "numeric", name)))
    keep_case = name in reading.keep_case or (bool(clashes) and cells.is_declared)
    if clashes and not keep_case:
        keep_case = categories.case_has_meaning(clashes, names)
        if keep_case:
            notes.append(Note(f"In {quoted(name)}, letter case tells {quoted_list(clashes[0])} apart."))
        else:
            names, values = categories.gather(cells, rows, habits.missing_text, categories.folded)
            text = f"In {quoted(name)}, spellings such as {quoted_list(clashes[0])} are one category."
            notes.append(Note(text, Remedy("Keep them apart", "keep_case", name)))
    is_chosen = cells.is_declared or name in (*reading.categorical, *reading.keep)
    question = None if is_chosen else _mixed_units_question(name, names, values)
    return Column(
        Feature(name, names), values, habits, notes=tuple(notes), question=question, keep_case=keep_case
    )


def minus_signs(found: Survey) -> frozenset[str]:
    """The dashes that are values, not missing marks: all of them, in a text column that holds +."""
    return _DASHES if found.kind == "category" and "+" in found.cells.words else frozenset()


def _mixed_units_question(name: str, texts: tuple[str, ...], values: Floats) -> Question | None:
    """A question if the categories seldom recur, and are amounts in several units: 500 g and 2 kg."""
    known = np.count_nonzero(~np.isnan(values))
    seldom_recur = len(texts) == known > 1 or len(texts) > max(3, known / 2)
    if not seldom_recur or not (examples := unlike_amounts(texts)):
        return None
    return Question(
        f"{quoted(name)} holds amounts that are not numbers in one unit, such as "
        f"{quoted_list(examples[:2])}. Write them in one unit, or choose.",
        Remedy("Read the column as categories", "keep", name),
    )


def is_id_feature(data: Dataset, feature: int) -> bool:
    """Whether a feature looks like an id, or counts the rows."""
    column = data.features[feature], data.x[feature], data.rows
    return looks_like_id(*column) or (
        len(data) >= SURE_COUNT and len(data.features) > 1 and counts_rows(*column)
    )
