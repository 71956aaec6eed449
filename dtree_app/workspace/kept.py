"""A workspace and its files as the browser's tab keeps them. What comes back is checked like any upload."""

import base64
import binascii
import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from dtree_app.practice.generator import LAST_SEED
from dtree_app.practice.moves import MOST_MOVES
from dtree_app.tables import limits
from dtree_app.workspace import catalogue, edits
from dtree_app.workspace.plain import from_plain
from dtree_app.workspace.sources import digest_of
from dtree_app.workspace.workspace import (
    HOME,
    MOST_ATTEMPTS,
    MOST_OWN_TABLES,
    MOST_UNDOS,
    Screen,
    Work,
    Workspace,
    bundled,
)
from dtree_core.errors import InputError
from dtree_core.text.wording import quoted_list

MOST_CHARACTERS = limits.MAX_SAVED_BYTES * 3 // 2
"""Of one packed file: base 64 adds a third, and packing what is already packed a little more."""


def workspace_from_plain(plain: Any) -> Workspace:
    workspace: Workspace = from_plain(Workspace, plain, "The workspace")
    sizes = (
        (workspace.own, MOST_OWN_TABLES),
        (workspace.past, MOST_UNDOS),
        (workspace.attempts, MOST_ATTEMPTS),
        *((answers.moves, MOST_MOVES) for answers in workspace.attempts),
    )
    if any(len(entries) > most for entries, most in sizes) or not all(work.file for work in workspace.own):
        raise InputError("The workspace holds more than the app keeps.")
    for screen in (workspace.screen, *workspace.past):
        _check_screen(screen)
    for work in filter(None, (workspace.aside, *workspace.own)):
        _check_work(work)
    return workspace


def screen_from_plain(plain: Any) -> Screen:
    screen: Screen = from_plain(Screen, plain, "The screen")
    _check_screen(screen)
    return screen


def with_files(workspace: Workspace, digests: Collection[str], why: str) -> Workspace:
    """Without the tables whose files are not among these. A notice names them, and says `why`."""

    def is_there(work: Work | None) -> bool:
        return work is not None and (work.file is None or work.file.digest in digests)

    gone = [work.title for work in (workspace.work, *workspace.own) if not is_there(work)]
    new_rows = workspace.new_rows
    if new_rows and new_rows.file.digest not in digests:
        gone, new_rows = [*gone, new_rows.file.name], None
    workspace = replace(
        workspace,
        screen=workspace.screen if is_there(workspace.work) else Screen(bundled(HOME), workspace.screen.page),
        own=tuple(filter(is_there, workspace.own)),
        aside=workspace.aside if is_there(workspace.aside) else None,
        past=tuple(screen for screen in workspace.past if is_there(screen.work)),
        new_rows=new_rows,
    )
    return edits.saying(workspace, f"Upload {quoted_list(dict.fromkeys(gone))} again. {why}" if gone else "")


def packed(content: bytes) -> str:
    """A tab's storage holds only text, and only a few megabytes of it."""
    return base64.b64encode(zlib.compress(content, 6 if len(content) < 20 * limits.MEGABYTE else 1)).decode()


def unpacked(text: str, digest: str) -> bytes:
    try:
        content = zlib.decompressobj().decompress(base64.b64decode(text), limits.MAX_SAVED_BYTES)
    except binascii.Error, zlib.error, ValueError:
        content = b""
    if digest_of(content) != digest:
        raise InputError("The tab's copy is damaged.")
    return content


def _check_screen(screen: Screen) -> None:
    if screen.step < 0:
        raise InputError("A step is a whole number, from 0.")
    _check_work(screen.work)


def _check_work(work: Work) -> None:
    if [work.name, work.exercise, work.file].count(None) != 2 or not 0 <= (work.exercise or 0) <= LAST_SEED:
        raise InputError("A table must be bundled, generated or the user's own.")
    if work.name is not None:
        catalogue.entry(work.name)
