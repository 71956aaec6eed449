"""Orange's headers: lines of types and of roles under the names, or letters before them, as in `cD#go`."""

import re
from dataclasses import dataclass

import pandas as pd

from dtree_app.tables.layout.fit import Row, are_amounts
from dtree_core.errors import InputError
from dtree_core.reading import Note, Reading
from dtree_core.reading.cells import MISSING_NUMBER_MARKS
from dtree_core.text.wording import quoted, quoted_list

_TYPES = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), "C"),
    **dict.fromkeys(("d", "discrete", "categorical"), "D"),
    **dict.fromkeys(("s", "string", "text"), "S"),
    **dict.fromkeys(("t", "time"), "T"),
    "": "",
}
_ROLES = ("class", "ignore", "meta", "weight", "c", "i", "m", "w")
_PREFIXED = re.compile(r"([cimw][CDST]?|[CDST][cimw]?)#(\S.*)")
_MISSING = ("", "?", "~")


@dataclass(frozen=True)
class Declaration:
    name: str
    type: str = ""
    """Orange's letter: Continuous, Discrete, String or Time."""
    role: str = ""
    """Orange's letter: class, ignore, meta or weight."""
    categories: tuple[str, ...] = ()


def find_header(rows: list[Row]) -> tuple[list[Declaration], int]:
    """Each column's declaration and the header's height in rows, or ([], 0) if it is not Orange's."""
    if declared := _three_lines(rows):
        return declared, 3
    found = [_PREFIXED.fullmatch(name) for name in rows[0]]
    # C#4 and D#4 are notes of music, and C#skill is a name.
    if not any(match and not match[1].isupper() for match in found) and not (
        all(found) and not any(match and match[2].isdecimal() for match in found)
    ):
        return [], 0
    return [
        Declaration(match[2], match[1].strip("cimw"), match[1].strip("CDST")) if match else Declaration(name)
        for match, name in zip(found, rows[0], strict=True)
    ], 1


def _three_lines(rows: list[Row]) -> list[Declaration]:
    if len(rows) < 4:
        return []
    declared, words, recurring = [], 0, 0
    for name, kind, flags, *cells in zip(*rows, strict=True):
        values = [cell for cell in cells if cell not in _MISSING and cell.lower() not in MISSING_NUMBER_MARKS]
        roles = [flag for flag in _words(flags) if "=" not in flag]
        if not all(role in _ROLES for role in roles):
            return []
        role = roles[0][0] if roles else ""
        if kind in _TYPES and not (_TYPES[kind] == "C" and values and not are_amounts(values)):
            declared.append(Declaration(name, _TYPES[kind], role))
        elif len(categories := _words(kind)) > 1 and 2 * len({*categories} & {*values}) > len({*values}):
            declared.append(Declaration(name, "D", role, tuple(categories)))
        else:
            return []
        words += bool(kind) + bool(flags)
        recurring += (kind in values) + (flags in values)
    # Rows of data may hold such letters too, but then they come again.
    has_evidence = any(rows[1]) or any(len(flags) > 1 for flags in rows[2])
    return declared if has_evidence and 2 * recurring < words else []


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", cell)]


def as_declared(
    frame: pd.DataFrame, declared: list[Declaration], every_row: bool
) -> tuple[pd.DataFrame, Reading, list[Note]]:
    """The frame with its listed categories and its missing values, and the types and roles as choices."""
    columns = dict(zip(frame.columns, declared, strict=True))
    frame = frame.copy()
    for name, column in columns.items():
        cells = frame[name].mask(frame[name].str.strip().isin(_MISSING), "")
        if column.role == "w" and not every_row and cells.nunique() > 1:
            raise InputError(
                f"{quoted(name)} holds row weights, which cannot be used. "
                "Mark it as “ignore”, and repeat the rows that count more."
            )
        if column.categories:
            cells = cells.str.strip()
            categories = [c for c in dict.fromkeys([*column.categories, *cells.unique()]) if c]
            cells = cells.mask(cells == "").astype(pd.CategoricalDtype(categories))
        frame[name] = cells
    target = next((name for name, column in columns.items() if column.role == "c"), None)
    ignore = [name for name, one in columns.items() if name != target and (one.role or one.type == "S")]
    reading = Reading(
        target=target,
        task="regression" if target and columns[target].type == "C" else None,
        ignore=tuple(ignore),
        categorical=tuple(name for name, one in columns.items() if one.type == "D" and not one.categories),
    )
    text = f"The file's header marks {quoted_list(ignore)} as not for learning."
    return frame, reading, [Note(text, hint="Use one: --keep COL.")] if ignore and not every_row else []
