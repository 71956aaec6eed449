"""The user's choices about a table, and the notes and questions that offer them."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from dtree_core.data import Task
from dtree_core.errors import InputError

DateOrder = Literal["day-first", "month-first"]
DecimalMark = Literal["point", "comma"]

COLUMN_FIELDS = ("ignore", "keep", "categorical", "numeric", "keep_case", "drop_unit")
LIST_FIELDS = (*COLUMN_FIELDS, "missing", "not_missing", "keep_class")


@dataclass(frozen=True)
class Reading:
    """The user's choices. Whatever is left at its default is worked out from the cells."""

    target: str | None = None
    task: Task | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    """Columns to use although they look like ids or count the rows."""
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    """Columns of numbers or dates, in which any other cell is missing."""
    keep_case: tuple[str, ...] = ()
    """Columns in which `Weak` and `WEAK` are two categories."""
    missing: tuple[str, ...] = ()
    """Marks that mean a missing value in every column."""
    not_missing: tuple[str, ...] = ()
    """Marks that are values in text columns, although they stand for missing numbers elsewhere."""
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    drop_unit: tuple[str, ...] = ()
    """Columns whose bare numbers are in the same unit as the others, so that 70 beside 95K is 70K."""
    keep_class: tuple[str, ...] = ()
    """Marks such as ? that are a class, although only the final rows have them."""

    def __post_init__(self) -> None:
        # From Python, a name may be a number, and a list may be one bare name.
        if self.target is not None:
            object.__setattr__(self, "target", str(self.target))
        for name in LIST_FIELDS:
            given = getattr(self, name)
            if isinstance(given, str) or not isinstance(given, Iterable):
                given = () if given is None else (given,)
            object.__setattr__(self, name, tuple(dict.fromkeys(map(str, given))))
        for name, kind in (("task", Task), ("dates", DateOrder), ("decimal", DecimalMark)):
            if (value := getattr(self, name)) not in (None, *get_args(kind)):
                raise InputError(f"{name} must be {' or '.join(get_args(kind))}, not {value!r}.")


@dataclass(frozen=True)
class Remedy:
    """One change of a `Reading`: a button in the app, an option on the command line."""

    label: str
    field: str
    value: str

    def apply(self, reading: Reading) -> Reading:
        value: Any = (*getattr(reading, self.field), self.value) if self.field in LIST_FIELDS else self.value
        return replace(reading, **{self.field: value})

    @property
    def option(self) -> str:
        joint = "=" if self.value.startswith("-") else " "
        return f"--{self.field.replace('_', '-')}{joint}{shlex.quote(self.value)}"


@dataclass(frozen=True)
class Note:
    """A guess that was made. `str(note)` adds the command-line option that undoes it."""

    text: str
    remedy: Remedy | None = None
    hint: str = ""
    """The command line's remedy, where that is no change of a `Reading`."""
    header: bool | None = None
    """For a guess about the first row: whether it must hold the column names to undo the guess."""

    def __str__(self) -> str:
        return f"{_with_options(self.text, [self.remedy] if self.remedy else [])} {self.hint}".rstrip()


class Question(InputError):
    """An ambiguity that the user must settle before the table can be read."""

    def __init__(self, text: str, *remedies: Remedy) -> None:
        super().__init__(_with_options(text, remedies))
        self.text = text
        self.remedies = remedies


class TargetNeeded(Question):
    """The target, guessed or chosen, cannot be predicted."""


def _with_options(text: str, remedies: Iterable[Remedy]) -> str:
    return " ".join([text, *(f"{remedy.label}: {remedy.option}." for remedy in remedies)])
