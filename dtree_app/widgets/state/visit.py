"""What the server holds for one viewer. All of it can be rebuilt from their tab."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from cachetools import LRUCache

from dtree_app.workspace.workspace import HOME, Page, Screen, Workspace, bundled


@dataclass
class Control:
    """A widget, and the value that it was last known to hold."""

    key: str
    seen: Any
    write: Callable[[Any], object]
    made_from: Any = None
    """The value that it started with."""
    offers: Hashable = None


@dataclass
class Visit:
    workspace: Workspace = field(default_factory=lambda: Workspace(Screen(bundled(HOME))))
    is_open: bool = False
    """The tab has handed its workspace over, or has none."""
    resumes: bool = False
    """It opened on the screen that the tab was showing, so a tree viewer there may have stepped on since."""
    files: dict[str, bytes] = field(default_factory=dict)
    """By digest."""
    unsettled: Screen | None = None
    """The screen that the step and the edits by hand still refer to, until they are carried over."""
    refusal: str = ""
    """Why the latest act changed nothing."""

    controls: dict[str, Control] = field(default_factory=dict)
    presses: deque[Callable[[], object]] = field(default_factory=deque)
    memory: dict[str, LRUCache[Hashable, Any]] = field(default_factory=dict)

    streamlit_page: Page | None = None
    """The page that Streamlit ran last."""
    part: str | None = None
    """What is being drawn: "" for the page, a fragment's name, or None between runs."""
    on_show: dict[str, dict[str, str | None]] = field(default_factory=dict)
    """For each part, the choices that it drew: their texts, or None for those at their defaults."""
    is_whole: bool = True
    """No part of the page is waiting for a tree or an answer."""
    linked: dict[str, str] = field(default_factory=dict)
    """A link's choices, until the page has shown whether they apply."""


_thread = threading.local()


def visit() -> Visit:
    """The current viewer's, looked up once for each of their script's threads.

    Streamlit may end a run at any use of `st.session_state`, which must not happen halfway through an edit.
    """
    if not hasattr(_thread, "visit"):
        if "dtree" not in st.session_state:
            st.session_state["dtree"] = Visit()
        _thread.visit = st.session_state["dtree"]
    return _thread.visit


def give_way() -> None:
    """Ends this run if the user has acted since it began."""
    st.session_state.get("dtree")


class PageEnds(Exception):
    """Like `st.stop`, except that the notices are still drawn and the tab is still told."""

    def __init__(self, is_whole: bool = False) -> None:
        self.is_whole = is_whole
        """The page has drawn all that it has, rather than waiting for something."""
