"""The ways a table comes in, and the file that keeps a walkthrough. A failure changes nothing."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.templates import html
from dtree_app.tables import limits
from dtree_app.widgets.state import controls, session
from dtree_app.workspace import catalogue, edits, saved, sources
from dtree_core.errors import InputError


def uploader() -> None:
    kinds = "CSV and other delimited text, Excel, OpenDocument or ARFF. Text may be zipped or gzipped."
    tip = f"{kinds} A table may have {limits.MAX_BYTES // limits.MEGABYTE} MB."
    controls.uploader("data_upload", "Upload a table or a saved walkthrough", _open_file, help=tip)
    loaded = session.loaded()
    if len(loaded.sheets) > 1:
        titles = {sheet: sheet for sheet in loaded.sheets}
        controls.select(st.selectbox, "data_sheet", "Sheet", titles, loaded.sheet, _open_sheet)


def _open_file(name: str, content: bytes, sheet: str | None = None) -> None:
    try:
        session.open_file(name, content, sheet)
    except InputError as error:
        raise InputError(f"{error} Your table and settings are as they were.") from None


def _open_sheet(sheet: str) -> None:
    """Each sheet is a table of its own, which keeps its target and settings."""
    if file := session.work().file:
        for own in session.workspace().own:
            if own.file and (own.file.digest, own.file.sheet) == (file.digest, sheet):
                session.edit(edits.opening, own)
                return
        _open_file(file.name, session.content(file), sheet)


def header_switch(name: str = "data_header") -> None:
    work, loaded = session.work(), session.loaded()
    if not work.file or loaded.header is None:
        return
    file = work.file

    def read_again(header: bool) -> None:
        reread = replace(work, file=replace(file, header=header))
        names = session.loaded(reread).frame.columns
        session.rework(edits.with_cells, reread, dict(zip(loaded.frame.columns, names, strict=False)))

    is_on = loaded.header and not any(note.header for note in loaded.notes)  # else a later row gave them
    controls.field(st.toggle, name, "The first row holds the column names", is_on, read_again)


def paste_dialog() -> None:
    close = controls.pressing(session.choose, editor=None)
    st.dialog("Paste a table", width="medium", on_dismiss=close)(_paste_form)()


def _paste_form() -> None:
    with st.form("data_paste", border=False):
        text = st.text_area(
            "From a spreadsheet, a web page, Markdown or CSV",
            height=300,
            placeholder="Outlook\tWind\tPlay\nSunny\tWeak\tNo\nRain\tWeak\tYes",
        )
        if st.form_submit_button("Use this table", type="primary"):
            try:
                session.open_file(*sources.pasted_file(text))
            except InputError as error:
                st.error(escape.markdown(str(error)))
            else:
                st.rerun()


def bundled_tables() -> None:
    entries, name = catalogue.entries(), session.work().name
    controls.select(
        st.selectbox,
        "data_bundled",
        "Or choose a bundled table",
        {key: f"{entry.group} · {entry.title}" for key, entry in entries.items()},
        name,
        lambda new: session.edit(edits.opening_bundled, new),
        placeholder=f"{len(entries)} tables",
    )
    if name:
        entry = entries[name]
        credit = t'<p class="data-credit">Source: {entry.source}.<br>Licence: {entry.licence}.</p>'
        st.html(html(t'<p class="data-note">{entry.lesson}</p>{credit}'))


def save_button() -> None:
    st.download_button(
        "Save walkthrough",
        partial(saved.dumps, session.frame(), session.screen()),
        f"{escape.file_name(session.work().title)}.dtree.json",
        "application/json",
        help="One file with the table, the settings and the step. Upload it here to carry on.",
        on_click="ignore",
        width="stretch",
    )
