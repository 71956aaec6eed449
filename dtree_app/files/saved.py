"""A walkthrough as one JSON file: its table, every choice made about it, and the step on screen."""

import gzip
import json
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from dtree_app.files import limits
from dtree_app.files.plain import (
    from_plain,
    reading_from_plain,
    reading_to_plain,
    settings_from_plain,
    settings_to_plain,
)
from dtree_core.errors import InputError
from dtree_core.reading import Reading
from dtree_core.reading.cells import text_of
from dtree_core.reading.table import SEMICOLONS
from dtree_core.settings import Settings

FORMAT = "decision-tree-explorer walkthrough"
VERSION = 1


@dataclass(frozen=True, eq=False)
class Saved:
    title: str
    frame: pd.DataFrame
    reading: Reading
    settings: Settings
    options: dict[str, Any] = field(default_factory=dict)
    """How the walkthrough is shown, as plain JSON values."""
    step: int = 0


def dumps(saved: Saved) -> bytes:
    """Gzipped only where the plain file would be too large to open again."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": saved.title,
        "reading": reading_to_plain(saved.reading),
        "settings": settings_to_plain(saved.settings),
        "options": saved.options,
        "step": saved.step,
        "semicolons": bool(saved.frame.attrs.get(SEMICOLONS)),
        "columns": [_column_to_plain(text_of(name), series) for name, series in saved.frame.items()],
    }
    content = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    return content if len(content) <= limits.MAX_BYTES else gzip.compress(content, 6)


def loads(content: bytes) -> Saved:
    content = limits.unpacked(content)
    try:
        document = json.loads(content)
    except ValueError, RecursionError:
        if FORMAT.encode() in content[:200]:
            raise InputError("This walkthrough is damaged or cut short. Save or download it again.") from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("This is not a saved walkthrough. If it holds a table, save that as CSV.")
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"This walkthrough is in version {version} of the format, and this app reads version {VERSION}. "
            "Update to a newer Decision Tree Explorer."
        )
    try:
        return _saved_from_plain(document)
    except InputError as error:
        raise InputError(f"This walkthrough is damaged: {error}") from None


def is_saved(content: bytes, name: str) -> bool:
    """Whether a file is meant as a walkthrough rather than as a table."""
    return name.lower().endswith((".json", ".json.gz")) or FORMAT.encode() in content[:200]


def _column_to_plain(name: str, series: pd.Series) -> dict[str, Any]:
    column: dict[str, Any] = {"name": name}
    if isinstance(series.dtype, pd.CategoricalDtype):
        column["categories"] = [text_of(category) for category in series.cat.categories]
    return column | {"cells": [text_of(cell) for cell in series.tolist()]}


def _saved_from_plain(document: dict[str, Any]) -> Saved:
    if from_plain(int, document.get("version"), "version") != VERSION:
        raise InputError(f"version must be {VERSION}.")
    options, step = document.get("options", {}), from_plain(int, document.get("step", 0), "step")
    if not isinstance(options, dict) or step < 0:
        raise InputError("options must hold named values, and step cannot be negative.")
    frame = _frame_from_plain(document.get("columns"))
    frame.attrs[SEMICOLONS] = from_plain(bool, document.get("semicolons", False), "semicolons")
    return Saved(
        from_plain(str, document.get("title"), "title"),
        frame,
        reading_from_plain(document.get("reading")),
        settings_from_plain(document.get("settings")),
        options,
        step,
    )


def _frame_from_plain(columns: Any) -> pd.DataFrame:
    if not isinstance(columns, list) or not columns or not all(isinstance(one, dict) for one in columns):
        raise InputError("it has no columns.")
    names = [from_plain(str, column.get("name"), "A column's name") for column in columns]
    cells = [_texts(column.get("cells")) for column in columns]
    if len({len(series) for series in cells}) > 1:
        raise InputError("its columns differ in length.")
    limits.check_shape(len(cells[0]), len(cells))
    for position, column in enumerate(columns):
        if "categories" in column:
            categories, series = _texts(column["categories"]), cells[position]
            if not categories.is_unique or not (series.isin(categories) | (series == "")).all():
                raise InputError("a column's cells do not match its categories.")
            cells[position] = series.where(series != "").astype(pd.CategoricalDtype(categories.tolist()))
    return pd.DataFrame(dict(enumerate(cells))).set_axis(names, axis="columns")


def _texts(plain: Any) -> pd.Series:
    try:
        if isinstance(plain, list) and set(map(type, plain)) <= {str}:
            return pd.Series(plain, dtype="str")
    except UnicodeError:  # JSON can spell half a character
        pass
    raise InputError("cells and categories must be lists of text.")
