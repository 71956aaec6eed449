"""The cells behind a work: a bundled table, a generated exercise, or one of the user's files."""

import hashlib
from dataclasses import replace
from functools import cache
from pathlib import PurePath

import pandas as pd

from dtree_app.practice.generator import generate
from dtree_app.tables.reader import Loaded, read_table
from dtree_app.workspace import catalogue, saved
from dtree_app.workspace.workspace import File, Screen, Work
from dtree_core.reading.table import require_table
from dtree_core.settings import Settings

_bundled_frame = cache(catalogue.load)


def public_frame(work: Work) -> pd.DataFrame:
    """The frame of a bundled table or an exercise. Viewers share it, so it must never be changed."""
    return _bundled_frame(work.name) if work.name else generate(work.exercise or 0)


def file_of(name: str, content: bytes) -> File:
    return File(name, digest_of(content))


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_file(file: File, content: bytes, settings: Settings) -> tuple[Loaded, Screen]:
    """A file's table and the screen that it opens on. `settings` are for a file that has none of its own."""
    if saved.is_saved(content, file.name):
        frame, screen = saved.loads(content)
        loaded = Loaded(frame)
    else:
        loaded = read_table(content, file.name, file.sheet, file.header)
        title = PurePath(file.name.removesuffix(".gz")).stem
        title += f": {loaded.sheet}" if len(loaded.sheets) > 1 else ""
        screen = Screen(Work(title, reading=loaded.reading, settings=settings))
    require_table(loaded.frame)
    return loaded, replace(screen, work=replace(screen.work, file=replace(file, sheet=loaded.sheet)))


def pasted_file(text: str) -> tuple[str, bytes]:
    """The name and bytes of a file that holds this text. Its byte order mark leaves no encoding to guess."""
    return "Pasted table", text.encode("utf-8-sig", errors="replace")


def typed_file(frame: pd.DataFrame) -> tuple[str, bytes]:
    """The name and bytes of a file that holds exactly these cells."""
    return "table.json", saved.dumps(frame, Screen(Work("Typed table")))
