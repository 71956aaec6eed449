"""What a file becomes: first a rectangle of text, and then a table with names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from dtree_app.tables import limits
from dtree_core.data import Ints
from dtree_core.reading import Note, Reading

_BATCH_CELLS = 200_000


@dataclass(eq=False)
class Grid:
    cells: pd.DataFrame
    """Columns are numbered from 0, and the index is the line in the file. Short rows are padded with ""."""
    widths: Ints | None = None
    """How many cells each line really had, where that varies and matters."""
    separator: str = ""
    notes: list[Note] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Loaded:
    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
    header: bool | None = None
    """Whether the first row gave the names. None where the format leaves no choice."""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    reading: Reading = field(default_factory=Reading)
    """What the file itself declares: its target, and columns that are categorical or to be left out."""

    def reading_with(self, choices: Reading) -> Reading:
        """The user's choices, and the file's declarations wherever those do not contradict them."""
        declared = self.reading

        def others(names: Iterable[str | None], *overruled: str | None) -> tuple[Any, ...]:
            folded = {str(name).casefold() for name in overruled if name is not None}
            return tuple(name for name in names if name is not None and name.casefold() not in folded)

        is_target_kept = choices.target is None or not others([declared.target], choices.target)
        if is_target_kept and others([declared.target], *choices.ignore):
            has_type = not others([declared.target], *choices.categorical)
            task = choices.task or (None if has_type else declared.task)
            choices = replace(choices, target=declared.target, task=task)
        numeric = (*choices.numeric, choices.target if choices.task == "regression" else None)
        return replace(
            choices,
            ignore=others(declared.ignore, *choices.keep, choices.target) + choices.ignore,
            categorical=others(declared.categorical, *numeric) + choices.categorical,
        )


def lines_of(text: str) -> Iterator[str]:
    """The lines, with their ends. `io.StringIO` would copy the text, at four bytes a character."""
    return map(itemgetter(0), re.finditer(r".*\n|.+", text))


def as_rows(cells: pd.DataFrame) -> list[list[str]]:
    columns = (map(str.strip, column.tolist()) for _, column in cells.items())
    return [list(row) for row in zip(*columns, strict=True)]


def grid_of(rows: Iterable[tuple[int, Sequence[str]]], separator: str = "") -> Grid:
    """A grid of (line, cells) pairs. Raises `InputError` as soon as they pass the limits."""
    parts: list[pd.DataFrame] = []
    batch: list[Sequence[str]] = []
    lines, widths, widest = [], [], 0
    for line, row in rows:
        batch.append(row)
        lines.append(line)
        widths.append(len(row))
        if len(row) > widest or len(batch) * widest > _BATCH_CELLS:
            limits.check_rough_shape(len(lines), widest := max(widest, len(row)))
        if len(batch) * widest > _BATCH_CELLS:
            parts.append(_rectangle(batch))
            batch = []
    limits.check_rough_shape(len(lines), widest)
    cells = pd.concat([*parts, _rectangle(batch)]).fillna("") if parts else _rectangle(batch)
    return Grid(cells.set_axis(pd.Index(lines, dtype=np.intp)), np.array(widths, np.intp), separator)


def _rectangle(rows: list[Sequence[str]]) -> pd.DataFrame:
    columns = zip_longest(*rows, fillvalue="")
    return pd.DataFrame({position: pd.array(column, dtype="str") for position, column in enumerate(columns)})
