"""The order of every run: hear the tab, apply the user's acts, draw the workspace, and tell the tab."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import cast

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.templates import html
from dtree_app.widgets.shared.style import use_style
from dtree_app.widgets.state import controls, session, settling, tab
from dtree_app.widgets.state.visit import PageEnds, visit
from dtree_app.workspace import edits, links
from dtree_app.workspace.workspace import Page, Workspace, choice_key
from dtree_core.errors import InputError


def run_page(page: st.Page, header: Callable[[], None]) -> None:
    state, name = visit(), cast(Page, page.title.lower())
    use_style(Path(__file__).with_suffix(".css"))
    unseen = st.container(key="to_the_tab")
    with unseen:
        tab.listen(name)
    controls.collect()
    _follow_navigation(name)
    with unseen:
        tab.fetch_files()
    state.on_show, state.is_whole = {}, True
    with _drawing("header"):
        settling.suit_the_table()
        header()
    # Always there, so that a notice does not push the page's elements along and remount them.
    notices = st.container(key="notices")
    with _drawing(""):
        settling.settle()
        page.run()
    if state.is_whole:
        _name_unused_parts()
    with notices:
        _show_notices()
    with unseen:
        tab.tell("page")


def fragment[**P](draw: Callable[P, None]) -> Callable[P, None]:
    """Like `st.fragment`. An act that changes more than what is on show runs the whole page."""

    @st.fragment
    @wraps(draw)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        state = visit()
        part = "_".join([draw.__name__.strip("_"), *(arg for arg in args if isinstance(arg, str))])
        if state.part is not None:  # within a run of the whole page
            with _drawing(part):
                draw(*args, **kwargs)
            return
        before = (_beyond_the_view(state.workspace), state.refusal)
        controls.collect()
        if before != (_beyond_the_view(state.workspace), state.refusal) or state.unsettled:
            st.rerun()
        with _drawing(part):
            draw(*args, **kwargs)
        with st.container(key=f"to_the_tab_{part}"):
            tab.tell(part)

    return run


def _beyond_the_view(workspace: Workspace) -> Workspace:
    return edits.viewing(workspace, step=0, lecture=False, choices=frozendict())


@contextmanager
def _drawing(part: str) -> Iterator[None]:
    """Bad input gets its own message. Any other fault gets Streamlit's, which shows no details."""
    state = visit()
    outer, state.part, state.on_show[part] = state.part, part, {}
    try:
        yield
    except PageEnds as end:
        state.is_whole &= end.is_whole
    except InputError as error:
        st.error(escape.markdown(links.message(error)))
    finally:
        state.part = outer


def _follow_navigation(page: Page) -> None:
    """Streamlit's page changes when the user follows a link. Otherwise it has to follow the workspace's."""
    state = visit()
    if state.streamlit_page not in (None, page):
        session.edit(edits.on_page, page)
    state.streamlit_page = page
    if session.screen().page != page:
        st.switch_page(f"pages/{session.screen().page}.py")


def _name_unused_parts() -> None:
    state = visit()
    drawn = {name for names in state.on_show.values() for name in names}
    current = session.screen()
    for name, text in state.linked.items():
        if name not in drawn and current.choices.get(choice_key(current.page, name)) == text:
            session.choose(**{name: None})
            session.edit(edits.saying, links.left_out(name, text))
    state.linked = {}


def _show_notices() -> None:
    state = visit()
    if state.refusal:
        st.error(escape.markdown(state.refusal))
    if notices := state.workspace.notices:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
            st.html(html(t'<p class="notice" role="status">{" ".join(notices)}</p>'))
            controls.button("OK", session.edit, _without_notices, type="tertiary")


def _without_notices(workspace: Workspace) -> Workspace:
    return replace(workspace, notices=())
