"""The browser's tab keeps the workspace, its files and the address. messages.d.ts has the protocol."""

import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from dtree_app.render.viewer import bundle
from dtree_app.widgets.state import session
from dtree_app.widgets.state.controls import numbers
from dtree_app.widgets.state.memory import memo
from dtree_app.widgets.state.visit import give_way, visit
from dtree_app.workspace import edits, kept, links
from dtree_app.workspace.plain import from_plain, to_plain
from dtree_app.workspace.workspace import File, Page, Screen, Workspace, choice_name
from dtree_core.errors import InputError

_SCRIPT = bundle(Path(__file__).with_suffix(".js"))
_FORWARD = """export default function forward({ data }) {
  window.dtreeTab?.hear(data);
}"""
_HELLO_SECONDS = 15
"""A client that says nothing for this long has no script of ours, and gets the link's screen."""
_FILE_SECONDS = 120
_SMALL_FILE = 2_000_000
"""The bytes from which a file that is not in use is left to the tab."""
_TOO_LARGE = "The browser can keep only a few megabytes through a reload."


@dataclass(frozen=True)
class _Piece:
    digest: str
    start: int
    text: str
    is_last: bool


@dataclass
class _Tab:
    heard: int = 0
    """The number of its latest message."""
    has_greeted: bool = False
    has: frozenset[str] = frozenset()
    arriving: dict[str, str] = field(default_factory=dict)
    """The start of the one packed file that it is sending, by digest."""


def _tab() -> _Tab:
    return st.session_state.setdefault("dtree_tab", _Tab())


def listen(page: Page) -> None:
    """Takes the tab's latest message. A new session waits for its first."""
    state, tab = visit(), _tab()
    # Declared in each run, since app.py is imported before the server can register a component.
    inbox = st.components.v2.component("tab", js=_SCRIPT)(key="tab", on_message_change=lambda: None)
    message = inbox.get("message")
    if isinstance(message, dict) and message.get("number") != tab.heard:
        _hear(tab, message, page)
    if not state.is_open:
        if st.context.url and not tab.has_greeted:
            _wait(_HELLO_SECONDS)
        _open_link(st.query_params.to_dict(), page)
        state.is_open = True


def fetch_files() -> None:
    """Waits for the files that the screen needs, and lets go of those that it can spare."""
    state, tab = visit(), _tab()
    named = state.workspace.files
    needed = {file.digest for file in _needed()}
    state.files = {
        digest: content
        for digest, content in state.files.items()
        if digest in named and (digest in needed or digest not in tab.has or len(content) < _SMALL_FILE)
    }
    if lost := set(named) - state.files.keys() - tab.has:
        session.edit(kept.with_files, set(named) - lost, _TOO_LARGE)
    for file in _needed():
        if file.digest not in state.files:
            wanted = {"digest": file.digest, "start": len(tab.arriving.get(file.digest, ""))}
            _send("page", {"wanted": wanted})
            _wait(_FILE_SECONDS)
            st.stop()
    try:
        session.loaded()
    except InputError as error:
        session.edit(kept.with_files, set(named) - {named[0]}, str(error))


def tell(part: str) -> None:
    """Sends the workspace and its address. Until an edit is settled, the tab keeps the one before."""
    state, tab = visit(), _tab()
    if state.unsettled:
        _send(part, {})
        return
    workspace = state.workspace
    screen = workspace.screen
    drawn = {name: text for names in state.on_show.values() for name, text in names.items()}
    choices = {name: text for name, text in (state.linked | drawn).items() if text is not None}
    query = links.to_query(screen, choices)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)  # a host that frames the app copies these to its own address
    news = {
        "workspace": to_plain(workspace),
        "files": workspace.files,
        "atStake": len(replace(workspace, past=()).files),
        "address": f"{screen.page * (screen.page != 'grow')}?{urlencode(query)}",
        "place": f"{screen.page} {choices.get('lesson', '')}",
        "subject": f"{screen.work.source} {screen.work.settings.algorithm}",
        "say": " ".join(workspace.notices),
    }
    _send(part, news)
    missing = next((digest for digest in workspace.files if digest in state.files.keys() - tab.has), None)
    if missing and part == "page":
        text = memo("packed", missing, lambda: kept.packed(state.files[missing]), size=1)
        st.components.v2.component("tab_news", js=_FORWARD)(
            key="tab_file", data={"file": {"digest": missing, "text": text}}
        )


def _send(part: str, news: dict[str, Any]) -> None:
    data = news | {"heard": _tab().heard, "revision": next(numbers)}
    st.components.v2.component("tab_news", js=_FORWARD)(key=f"tab_news_{part}", data=data)


def _wait(seconds: float) -> None:
    """Holds this run, and with it what is on the screen, until the tab's answer starts the next."""
    for _ in range(int(seconds * 200)):
        time.sleep(0.005)
        give_way()


def _needed() -> list[File]:
    workspace, earlier = session.workspace(), visit().unsettled
    new_rows = workspace.new_rows if workspace.screen.page == "predict" else None
    files = (workspace.work.file, earlier and earlier.work.file, new_rows and new_rows.file)
    return [file for file in files if file]


def _hear(tab: _Tab, message: dict[str, Any], page: Page) -> None:
    try:
        tab.heard = from_plain(int, message.get("number"), "number")
        tab.has = frozenset(from_plain(tuple[str, ...], message.get("has", []), "has"))
        if "piece" in message:
            _take_piece(tab, from_plain(_Piece, message["piece"], "piece"))
        if "link" in message and (not tab.has_greeted or message.get("moved")):
            is_first, tab.has_greeted = not tab.has_greeted, True
            _arrive(message, page, is_first)
    except InputError as error:
        session.edit(edits.saying, f"What this tab had kept could not be read. {error}")


def _arrive(message: dict[str, Any], page: Page, is_first: bool) -> None:
    """In a new session, or after Back or Forward: the history entry's screen, or else the link's."""
    state = visit()
    if is_first and message.get("workspace"):
        state.workspace = kept.workspace_from_plain(message["workspace"])
    if message.get("screen"):
        screen = kept.screen_from_plain(message["screen"])
        state.resumes = screen == session.screen()
        session.edit(edits.showing, screen)
        state.linked, state.unsettled = {}, None
    else:
        query = dict(parse_qsl(from_plain(str, message["link"], "link"), keep_blank_values=True))
        _open_link(query, page, has_work=not is_first or bool(message.get("workspace")))
    state.is_open = True


def _open_link(query: dict[str, str], page: Page, has_work: bool = False) -> None:
    link = links.from_query(query, page)
    screen = link.screen
    notices = [links.left_out(name, query[name], why) for name, why in link.unused.items()]
    if link.is_of_own_table and (own := session.workspace().own):
        is_current = own[0] == session.work()
        screen = replace(screen, work=own[0], step=session.screen().step * is_current)
    elif link.is_of_own_table:
        notices.append(
            "A link cannot hold your own table. Upload it again, or open a walkthrough that you saved."
        )
    session.edit(_at_link, screen, has_work)
    session.edit(edits.saying, *notices)
    visit().linked = {choice_name(key): text for key, text in screen.choices.items()}
    visit().unsettled = screen


def _at_link(workspace: Workspace, screen: Screen, has_work: bool) -> Workspace:
    """Undo leads back to what the tab showed before, if it showed anything."""
    if has_work:
        return replace(edits.showing(workspace, screen), notices=())
    return replace(workspace, screen=screen)


def _take_piece(tab: _Tab, piece: _Piece) -> None:
    text = tab.arriving.get(piece.digest, "")[: piece.start] + piece.text
    tab.arriving = {piece.digest: text}
    if piece.is_last or len(text) > kept.MOST_CHARACTERS:
        tab.arriving, tab.has = {}, tab.has - {piece.digest}
        visit().files[piece.digest] = kept.unpacked(text, piece.digest)
        tab.has |= {piece.digest}
