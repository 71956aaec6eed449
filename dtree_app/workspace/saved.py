"""A walkthrough as one JSON file: its table, every choice made about it, and the step on screen."""

import gzip
import json
from dataclasses import replace
from typing import Any

import pandas as pd

from dtree_app.tables import limits
from dtree_app.workspace.migrations import from_format_1
from dtree_app.workspace.plain import (
    from_plain,
    reading_from_plain,
    reading_to_plain,
    settings_from_plain,
    settings_to_plain,
)
from dtree_app.workspace.workspace import OPTIONS, Screen, Work
from dtree_core.errors import InputError
from dtree_core.reading.cells import text_of
from dtree_core.reading.table import SEMICOLONS

FORMAT = "decision-tree-explorer walkthrough"
VERSION = 2
PLAIN_BYTES = 10 * limits.MEGABYTE
"""A larger walkthrough is gzipped."""


def dumps(frame: pd.DataFrame, screen: Screen) -> bytes:
    work = screen.work
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": work.title,
        "reading": reading_to_plain(work.reading),
        "settings": settings_to_plain(work.settings),
        "options": {name: getattr(screen, name) for name in OPTIONS},
        "step": screen.step,
        "choices": {
            key: text for key, text in screen.choices.items() if not key.startswith(("learn.", "data."))
        },
        "semicolons": bool(frame.attrs.get(SEMICOLONS)),
        "columns": [_column_to_plain(text_of(name), series) for name, series in frame.items()],
    }
    content = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    return content if len(content) <= PLAIN_BYTES else gzip.compress(content, 4, mtime=0)


def loads(content: bytes) -> tuple[pd.DataFrame, Screen]:
    """The table, and a screen whose work does not yet name a file."""
    content = limits.unpacked(content, limits.SAVED_ROOM)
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
        frame, screen = _from_plain(document)
    except InputError as error:
        raise InputError(f"This walkthrough is damaged: {error}") from None
    return frame, screen


def is_saved(content: bytes, name: str) -> bool:
    """Whether a file is meant as a walkthrough rather than as a table."""
    return name.lower().endswith((".json", ".json.gz")) or FORMAT.encode() in content[:200]


def _column_to_plain(name: str, series: pd.Series) -> dict[str, Any]:
    column: dict[str, Any] = {"name": name}
    if isinstance(series.dtype, pd.CategoricalDtype):
        column["categories"] = [text_of(category) for category in series.cat.categories]
    return column | {"cells": [text_of(cell) for cell in series.tolist()]}


def _from_plain(document: dict[str, Any]) -> tuple[pd.DataFrame, Screen]:
    if from_plain(int, document.get("version"), "version") < 1:
        raise InputError(f"version must be from 1 to {VERSION}.")
    options = document.get("options", {})
    if not isinstance(options, dict) or not options.keys() <= {*OPTIONS, "exercise"}:
        raise InputError(f"options can hold only {', '.join(OPTIONS)}.")
    shown = {name: options[name] for name in OPTIONS if name in options}
    shown |= {name: document[name] for name in ("step", "choices") if name in document}
    screen: Screen = from_plain(Screen, shown | {"work": {"title": document.get("title")}}, "The screen")
    if screen.step < 0:
        raise InputError("step cannot be negative.")
    frame = _frame_from_plain(document.get("columns"))
    frame.attrs[SEMICOLONS] = from_plain(bool, document.get("semicolons", False), "semicolons")
    reading, settings = (
        reading_from_plain(document.get("reading")),
        settings_from_plain(document.get("settings")),
    )
    if document["version"] == 1:
        frame, reading, settings = from_format_1(frame, reading, settings)
    return frame, replace(screen, work=Work(screen.work.title, reading=reading, settings=settings))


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
