"""A column of numbers or dates as floats, with a question wherever a cell could be misread."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from dtree_core.data import Floats, Ints, Mask
from dtree_core.reading.choices import DateOrder, DecimalMark, Note, Question, Reading, Remedy
from dtree_core.reading.survey import Habits, Survey, is_chosen_mark
from dtree_core.reading.values.numerals import Numerals
from dtree_core.reading.values.units import is_sign
from dtree_core.text import display
from dtree_core.text.wording import counted, quoted, quoted_list


@dataclass(eq=False)
class Amounts:
    values: Floats
    decimal: DecimalMark | None = None
    order: DateOrder | None = None
    notes: list[Note] = field(default_factory=list)
    question: Question | None = None
    """To be asked if the column is used."""


def read_amounts(found: Survey, rows: Ints, reading: Reading, habits: Habits, in_doubt: bool) -> Amounts:
    """The column's values in these rows. With `in_doubt`, 1,234 raises a question instead of a guess."""
    cells = found.cells
    if found.values is not None:
        every_row = len(rows) == len(found.values)
        amounts = Amounts(found.values if every_row else found.values[rows], found.decimal)
        strays = np.isinf(amounts.values)
    else:
        amounts = (
            _dates(found, reading, habits) if found.dates else _numbers(found, reading, habits, in_doubt)
        )
        marked = cells.is_mark | is_chosen_mark(cells, reading)
        codes = cells.codes[rows]
        strays = (~np.isfinite(amounts.values) & ~marked)[codes]
        amounts.values = np.where(marked, np.nan, amounts.values)[codes]

    if found.kind == "number":
        for mark in reading.missing:
            with suppress(ValueError):  # -999 also stands for -999.0
                is_mark = amounts.values == float(mark)
                amounts.values, strays = np.where(is_mark, np.nan, amounts.values), strays & ~is_mark
    if strays.any():
        amounts.values = np.where(strays, np.nan, amounts.values)
        _report_strays(amounts, found, rows[strays], reading)
    return amounts


def _numbers(found: Survey, reading: Reading, habits: Habits, in_doubt: bool) -> Amounts:
    numerals, name = found.numerals, found.cells.name
    assert numerals is not None
    decimal = numerals.decimal or reading.decimal or habits.decimal
    amounts = Amounts(numerals.values(decimal or "point"), decimal)
    if (example := numerals.doubtful) and not reading.decimal:
        as_point, as_comma = _both_ways(example, numerals)
        point = Remedy(f"Read it as {as_point}", "decimal", "point")
        comma = Remedy(f"Read it as {as_comma}", "decimal", "comma")
        cell = f"In {quoted(name)}, {quoted(example)}"
        if in_doubt and not (decimal and (decimal == "comma") == ("," in example)):
            amounts.question = Question(f"{cell} could be {as_point} or {as_comma}.", point, comma)
        elif decimal == "comma" and "." in example:
            amounts.notes.append(Note(f"{cell} is read as {as_comma}.", point))
        elif decimal != "comma" and "," in example:
            amounts.notes.append(Note(f"{cell} is read as {as_point}.", comma))
    if (numerals.has_unit & numerals.is_number).any():
        first = int(np.argmax(numerals.has_unit & numerals.is_number))
        shown = f"{quoted(numerals.texts.iloc[first])} is read as {display.number(amounts.values[first])}"
        if (text := f"In {quoted(name)}, {shown}.") not in (note.text for note in amounts.notes):
            amounts.notes.append(Note(text))
        if numerals.unit == "%":
            amounts.values[_bare_fractions(numerals, amounts.values)] = np.nan
    return amounts


def bare_number_question(found: Survey, rows: Ints, values: Floats, reading: Reading) -> Question | None:
    """A question if only some cells have the column's unit: beside 2 kg, 500 may be grams."""
    numerals, cells = found.numerals, found.cells
    if not numerals or not numerals.unit or is_sign(numerals.unit) or cells.name in reading.drop_unit:
        return None
    has_unit = numerals.has_unit[cells.codes[rows]]
    bare = rows[~has_unit & (np.abs(values) > 0)]
    if not len(bare) or not has_unit.any():
        return None
    return Question(
        f"In {quoted(cells.name)}, {quoted(cells.text_at(rows[has_unit][0]))} has a unit, but "
        f"{quoted(cells.text_at(bare[0]))} in row {bare[0] + 1:,} has none. "
        "Write them in one unit, or choose.",
        Remedy(f"They are all in {quoted(numerals.unit)}", "drop_unit", cells.name),
    )


def _both_ways(example: str, numerals: Numerals) -> tuple[str, str]:
    position = int(np.argmax(numerals.texts == example))
    return display.number(numerals.values("point")[position]), display.number(
        numerals.values("comma")[position]
    )


def _bare_fractions(numerals: Numerals, values: Floats) -> Mask:
    """Which cells are fractions without a % sign. Beside 12%, 0.5 could be a half or half a per cent."""
    return ~numerals.has_unit & (values != 0) & (np.abs(values) <= 1)


def _dates(found: Survey, reading: Reading, habits: Habits) -> Amounts:
    dates = found.dates
    assert dates is not None
    order = reading.dates or dates.order or habits.order
    amounts = Amounts(dates.values(order), order=order)
    if dates.are_in_several_zones:
        amounts.notes.append(
            Note(f"{quoted(found.cells.name)} has several time zones, so it is read in UTC.")
        )
    if dates.doubtful and not order:
        amounts.question = Question(
            f"In {quoted(found.cells.name)}, the date {quoted(dates.doubtful)} could have its day "
            "or its month first.",
            Remedy("Day first", "dates", "day-first"),
            Remedy("Month first", "dates", "month-first"),
        )
    return amounts


def _report_strays(amounts: Amounts, found: Survey, rows: Ints, reading: Reading) -> None:
    name, kind = found.cells.name, found.kind
    word = found.cells.text_at(rows[0])
    if name in reading.numeric:
        words = quoted_list(dict.fromkeys(found.cells.text_at(row) for row in rows[:3]))
        cells = counted(len(rows), "cell")
        amounts.notes.append(
            Note(f"In {quoted(name)}, {cells} with no {kind}, such as {words}: read as missing.")
        )
    elif amounts.question is None:
        unit = f" in {quoted(found.numerals.unit)}" if found.numerals and found.numerals.unit else ""
        more = f" (and {counted(len(rows) - 1, 'more such cell')})" if len(rows) > 1 else ""
        amounts.question = Question(
            f"{quoted(name)} holds {kind}s{unit}, but row {rows[0] + 1:,} has {quoted(word)}{more}. "
            "Correct the cell, or choose.",
            Remedy("Read such cells as missing", "numeric", name),
            Remedy("Read the column as categories", "categorical", name),
        )
