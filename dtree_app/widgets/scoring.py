"""Predicting every row of an uploaded file."""

from dataclasses import dataclass, field, replace

import streamlit as st

from dtree_app import scoring
from dtree_app.files import links
from dtree_app.files.reader import read_table
from dtree_app.render import escape
from dtree_app.render.evaluation import ROWS_LISTED, verdict
from dtree_app.render.phrases import counted
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound
from dtree_app.widgets.memory import memo
from dtree_app.widgets.uploads import content_of
from dtree_core.errors import InputError
from dtree_core.reading import Question, Remedy

_COLUMNS_SHOWN = 40


@dataclass(eq=False)
class _Upload:
    """Kept apart from the uploader, which forgets its file when another view or page is shown."""

    name: str = ""
    content: bytes = b""
    sheet: str | None = None
    answers: list[Remedy] = field(default_factory=list)


def score_file() -> None:
    held: list[_Upload] = memo("upload", None, list, size=1)

    def receive() -> None:
        file = st.session_state["predict_upload"]
        held[:] = [_Upload(file.name, content_of(file))] if file else []

    label = "New rows, with the table's columns: CSV, Excel or ARFF"
    if st.file_uploader(label, key="predict_upload", on_change=receive) and not held:
        receive()  # a change of table empties the memory, but not the uploader
    if not held:
        return
    try:
        _show(held[0])
    except InputError as error:
        st.error(escape.markdown(links.message(error)))
        with st.container(horizontal=True):
            for remedy in error.remedies if isinstance(error, Question) else ():
                st.button(escape.markdown(remedy.label), on_click=held[0].answers.append, args=(remedy,))


def _show(upload: _Upload) -> None:
    table, model = session.table(), session.model()
    loaded = memo(
        "new rows",
        (upload, upload.sheet),
        lambda: read_table(upload.content, upload.name, upload.sheet, header=True, every_row=True),
        size=1,
    )
    if len(loaded.sheets) > 1:
        bound(
            st.selectbox,
            "predict_sheet",
            loaded.sheet,
            lambda new: setattr(upload, "sheet", new),
            "Sheet",
            loaded.sheets,
            width=300,
        )
    for answer in upload.answers:
        table = replace(table, reading=answer.apply(table.reading))

    bar = st.container(horizontal=True, vertical_alignment="center")
    download = bar.container(width="content")
    with_chances = bool(model.tree.data.classes) and bar.checkbox("With probabilities")
    with st.spinner("Predicting…"):
        key = (loaded, model, table.reading, with_chances)
        scores = memo(
            "scores",
            key,
            lambda: scoring.score_file(upload.content, upload.name, upload.sheet, table, model, with_chances),
            size=1,
        )
    download.download_button(
        "Download CSV",
        lambda: scores.csv(byte_order_mark=True),
        f"{escape.file_name(upload.name.partition('.')[0])}_predictions.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
    )
    frame = scores.frame
    summary = f"{upload.name}: {counted(len(frame), 'row')}"
    summary += f", of which the first {ROWS_LISTED:,} are shown." if len(frame) > ROWS_LISTED else "."
    bar.markdown(escape.markdown(f"{summary} {verdict(scores.checked) if scores.checked else ''}"))
    for note in scores.notes:
        st.caption(escape.markdown(note))
    columns = [*scores.added[:_COLUMNS_SHOWN], *frame.columns.drop(scores.added)[:_COLUMNS_SHOWN]]
    shown = frame[columns].head(ROWS_LISTED)
    st.dataframe(shown.set_axis(range(1, len(shown) + 1)), height=min(360, 35 * len(shown) + 38))
