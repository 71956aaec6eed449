"""This viewer's workspace, the edits that pages make to it, and the tables and trees that follow."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Concatenate

import pandas as pd
import streamlit as st

from dtree_app.render import escape
from dtree_app.tables.reader import Loaded
from dtree_app.widgets.state import background
from dtree_app.widgets.state.memory import forget_all_but, memo
from dtree_app.widgets.state.visit import PageEnds, visit
from dtree_app.workspace import edits, links, saved, sources
from dtree_app.workspace.workspace import File, Page, Screen, Work, Workspace, choice_key
from dtree_core import model as core
from dtree_core.errors import InputError
from dtree_core.explain.steps import Walkthrough
from dtree_core.model import Model
from dtree_core.reading import Table, prepare
from dtree_core.settings import Settings

_OF_ANY_TABLE = ("cells", "lesson", "attempt")

# The workspace.


def workspace() -> Workspace:
    return visit().workspace


def screen() -> Screen:
    return workspace().screen


def work() -> Work:
    return workspace().work


def choice[T](name: str, read: Callable[[str], T], default: T) -> T:
    """One of the page's choices, which is then in the link. `read` raises for a text that cannot apply."""
    state = visit()
    try:
        text = screen().choices[choice_key(screen().page, name)]
        value = read(text)
    except LookupError, ValueError, InputError:
        return default
    state.on_show.setdefault(state.part or "", {})[name] = None if value == default else text
    return value


# Edits.


def edit[**P](
    change: Callable[Concatenate[Workspace, P], Workspace], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Applies one of `workspace.edits` whose result is complete, such as opening a table or Undo."""
    state = visit()
    before = state.workspace
    state.workspace = after = change(before, *args, **kwargs)
    if (after.work, after.screen.page) != (before.work, before.screen.page):
        state.refusal = ""
    if after.work != before.work:
        state.unsettled = None
    if after.work.source != before.work.source:
        forget_all_but(*_OF_ANY_TABLE)


def rework[**P](
    change: Callable[Concatenate[Workspace, P], Workspace], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Applies an edit of the tree or its telling. The step and edits by hand then follow their nodes."""
    earlier = visit().unsettled or screen()
    edit(change, *args, **kwargs)
    visit().unsettled = earlier


def change(**settings: Any) -> None:
    rework(edits.changing, **settings)


def choose(**choices: object) -> None:
    """Sets choices of the current page. None takes one back to its default."""
    texts = {name: v if v is None or isinstance(v, str) else links.compact(v) for name, v in choices.items()}
    edit(edits.choosing, texts)


def go_to(page: Page, **choices: object) -> None:
    edit(edits.on_page, page)
    choose(**choices)


def open_file(name: str, content: bytes, sheet: str | None = None) -> None:
    """Raises InputError, and changes nothing, if the file holds no table."""
    file = replace(sources.file_of(name, content), sheet=sheet)
    cells, opened = sources.read_file(file, content, edits.preset_of(workspace()))
    memo("cells", opened.work.file, lambda: cells, size=2)
    visit().files[file.digest] = content
    same = next((own for own in workspace().own if own.file == opened.work.file), None)
    if same and not saved.is_saved(content, name):
        edit(edits.opening, same)  # as the user left it
    else:
        edit(edits.opening_file, opened)
    visit().unsettled = screen()


def keep_file(name: str, content: bytes) -> File:
    file = sources.file_of(name, content)
    visit().files[file.digest] = content
    return file


def content(file: File) -> bytes:
    return visit().files[file.digest]


# The table and its trees.


def loaded(of: Work | None = None) -> Loaded:
    current = of or work()

    def read() -> Loaded:
        if current.file is None:
            return Loaded(sources.public_frame(current))
        return sources.read_file(current.file, content(current.file), current.settings)[0]

    return memo("cells", current.source, read, size=2)


def frame() -> pd.DataFrame:
    return loaded().frame


def prepared(of: Work | None = None) -> Table | InputError:
    """The table, or what stands in its way."""
    current = of or work()

    def attempt() -> Table | InputError:
        try:
            return prepare(loaded(current).frame, current.reading)
        except InputError as error:
            return error.with_traceback(None)

    return memo("table", (current.source, current.reading), attempt, size=2)


def table() -> Table:
    """Ends the page with a message where the table needs an answer from the user."""
    result = prepared()
    if isinstance(result, InputError):
        st.info(escape.markdown(links.message(result)))
        st.page_link("pages/data.py", label="Choose on the Data page")
        raise PageEnds
    return result


def model() -> Model:
    return fit(work().settings)


def fit(settings: Settings, on: Table | None = None) -> Model:
    """Any settings on the current table. A slow tree shows its progress in place of the rest of the page."""
    data, growth = (on or table()).data, settings.for_growth()

    def grow_and_prune() -> Model:
        def grow(progress: core.Progress) -> Model:
            return core.fit(data, growth, progress=progress)

        full = background.job("grow", (data, growth), grow, "Growing the tree…")
        if full is None:
            raise PageEnds
        return full if settings == growth else full.repruned(settings)

    return memo("model", (data, settings), grow_and_prune, size=6)


def walkthrough(of: Screen | None = None, on: Table | None = None) -> Walkthrough:
    shown = of or screen()
    key = (fit(shown.work.settings, on), shown.order, shown.one_by_one)
    return memo("walkthrough", key, lambda: Walkthrough(*key), size=4)
