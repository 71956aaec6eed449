"""The ways a table comes in, and the file that keeps a walkthrough. A failure changes nothing."""

from dataclasses import dataclass
from pathlib import PurePath

import streamlit as st

from dtree_app.files import catalogue, saved
from dtree_app.files.reader import Loaded, read_table, read_text
from dtree_app.render import escape
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound
from dtree_app.widgets.uploads import content_of
from dtree_core.errors import InputError
from dtree_core.reading.table import require_table

_SOURCE, _PROBLEM, _ARRIVED = "data_source", "data_problem", "data_arrived"


@dataclass(frozen=True)
class Source:
    """What the current table was read from, kept so that it can be read another way."""

    name: str
    content: bytes | str
    loaded: Loaded


def current_source() -> Source | None:
    source = st.session_state.get(_SOURCE)
    return source if source and source.loaded.frame is session.work().frame else None


def uploader() -> None:
    file = st.file_uploader(
        "Upload a table or a saved walkthrough",
        key="data_upload",
        help="CSV and other delimited text, Excel, OpenDocument or ARFF. Text may be zipped or gzipped.",
        on_change=lambda: st.session_state.update({_ARRIVED: True}),
    )
    with st.container(key="data_upload_outcome"):
        if st.session_state.pop(_ARRIVED, False) and file is not None:
            with st.spinner("Reading the file…"):
                _open_file(file.name, content_of(file))
            st.rerun()  # the header has already been drawn for the old table
        if problem := st.session_state.pop(_PROBLEM, None):
            st.error(escape.markdown(f"{problem} Your table and settings are as they were."))
        source = current_source()
        if source and len(source.loaded.sheets) > 1:
            sheets = source.loaded.sheets
            bound(st.selectbox, "data_sheet", source.loaded.sheet, _read_sheet, "Sheet", sheets)


def _open_file(name: str, content: bytes) -> None:
    try:
        if saved.is_saved(content, name):
            work = saved.loads(content)
            require_table(work.frame)
            session.open_table(
                work.title, work.frame, (), work.reading, work.settings, work.options, work.step
            )
        else:
            _open(name, content)
    except InputError as error:
        st.session_state[_PROBLEM] = str(error)


def _open(name: str, content: bytes | str, sheet: str | None = None, header: bool | None = None) -> None:
    loaded = (
        read_text(content, header) if isinstance(content, str) else read_table(content, name, sheet, header)
    )
    require_table(loaded.frame)
    title = PurePath(name.removesuffix(".gz")).stem
    session.open_table(
        f"{title}: {loaded.sheet}" if len(loaded.sheets) > 1 else title, loaded.frame, loaded.notes
    )
    st.session_state[_SOURCE] = Source(name, content, loaded)


def _read_again(sheet: str | None, header: bool | None) -> None:
    if source := current_source():
        try:
            _open(source.name, source.content, sheet, header)
        except InputError as error:
            st.session_state[_PROBLEM] = str(error)


def _read_sheet(sheet: str) -> None:
    _read_again(sheet, None)


def header_switch(key: str = "data_header") -> None:
    source = current_source()
    if source and source.loaded.header is not None:
        sheet, label = source.loaded.sheet, "The first row holds the column names"
        bound(st.toggle, key, source.loaded.header, lambda new: _read_again(sheet, new), label)


@st.dialog("Paste a table", width="medium")
def paste_dialog() -> None:
    with st.form("data_paste", border=False):
        text = st.text_area(
            "From a spreadsheet, a web page, Markdown or CSV",
            height=300,
            placeholder="Outlook\tWind\tPlay\nSunny\tWeak\tNo\nRain\tWeak\tYes",
        )
        if st.form_submit_button("Use this table", type="primary"):
            try:
                _open("Pasted table", text)
            except InputError as error:
                st.error(escape.markdown(str(error)))
            else:
                st.rerun()


def bundled_tables() -> None:
    entries, name = catalogue.entries(), session.work().name
    bound(
        st.selectbox,
        "data_bundled",
        name,
        session.open_bundled,
        "Or choose a bundled table",
        entries,
        index=0 if name else None,
        format_func=lambda key: f"{entries[key].group} · {entries[key].title}",
        placeholder=f"{len(entries)} tables",
    )
    if name:
        entry = entries[name]
        st.html(
            f'<p class="data-note">{escape.html(entry.lesson)}</p><p class="data-credit">'
            f"Source: {escape.html(entry.source)}.<br>Licence: {escape.html(entry.licence)}.</p>"
        )


def save_button() -> None:
    if session.step() and not isinstance(session.prepared(), InputError):
        session.walkthrough()  # brings the step up to date with the settings
    work = session.work()
    snapshot = saved.Saved(
        work.title, work.frame, work.reading, work.settings, session.options(), session.step()
    )
    st.download_button(
        "Save walkthrough",
        lambda: saved.dumps(snapshot),
        f"{escape.file_name(work.title)}.dtree.json",
        "application/json",
        help="One file with the table, the settings and the step. Upload it here to carry on.",
        on_click="ignore",
        width="stretch",
    )
