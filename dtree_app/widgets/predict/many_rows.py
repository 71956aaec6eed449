"""Predicting every row of an uploaded file, or the rows that the table itself leaves to predict."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import streamlit as st

from dtree_app import predicting
from dtree_app.render import escape
from dtree_app.render.charts.evaluation_charts import ROWS_LISTED, verdict
from dtree_app.render.exports.scores import Scores, score
from dtree_app.render.templates import markdown
from dtree_app.tables.reader import read_table
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_app.workspace import links
from dtree_app.workspace.workspace import NewRows
from dtree_core.errors import InputError
from dtree_core.reading import Question
from dtree_core.text.wording import counted

_COLUMNS_SHOWN = 40


def score_file() -> None:
    label = "New rows, with the table's columns: CSV, Excel or ARFF"
    controls.uploader(
        "predict_upload", label, lambda name, content: _use(NewRows(session.keep_file(name, content)))
    )
    new_rows, table, model = session.workspace().new_rows, session.table(), session.model()
    if new_rows:
        _show_file(new_rows)
    elif len(table.to_predict):
        rows = table.frame.iloc[table.to_predict].drop(columns=table.data.target.name)
        _show("The table's rows to predict", table, lambda chances: score(table, model, rows, chances))


def _use(new_rows: NewRows | None) -> None:
    session.edit(lambda workspace: replace(workspace, new_rows=new_rows))


def _show_file(new_rows: NewRows) -> None:
    file, table, model = new_rows.file, session.table(), session.model()
    content, bar = session.content(file), st.container(horizontal=True, vertical_alignment="bottom")
    for answer in new_rows.answers:
        table = replace(table, reading=answer.apply(table.reading))
    try:
        scores = _show(
            file.name,
            new_rows,
            lambda chances: predicting.score_file(content, file.name, file.sheet, table, model, chances),
        )
        sheets, sheet = scores.sheets, scores.sheet
    except InputError as error:
        st.error(escape.markdown(f"{file.name} does not suit {session.work().title}. {links.message(error)}"))
        with st.container(horizontal=True):
            for remedy in error.remedies if isinstance(error, Question) else ():
                controls.button(
                    escape.markdown(remedy.label), _use, NewRows(file, (*new_rows.answers, remedy))
                )
        sheets, sheet = memo("sheets", file, lambda: _sheets(new_rows), size=1)
    with bar:
        if len(sheets) > 1:
            titles, choose = (
                {name: name for name in sheets},
                lambda new: _use(NewRows(replace(file, sheet=new))),
            )
            controls.select(st.selectbox, "predict_sheet", "Sheet", titles, sheet, choose, width=300)
        controls.button(markdown(t"Put away {file.name}"), _use, None, type="tertiary")


def _sheets(new_rows: NewRows) -> tuple[tuple[str, ...], str | None]:
    """A workbook's sheets, and the one that was read: another may suit the tree."""
    file = new_rows.file
    try:
        loaded = read_table(session.content(file), file.name, file.sheet, header=True, every_row=True)
    except InputError:
        return (), None
    return loaded.sheets, loaded.sheet


def _show(name: str, rows: Hashable, predict: Callable[[bool], Scores]) -> Scores:
    model, bar = session.model(), st.container(horizontal=True, vertical_alignment="center")
    download = bar.container(width="content")
    with_chances = bool(model.tree.data.classes) and controls.switch(
        bar.checkbox, "chances", "With probabilities"
    )
    with st.spinner("Predicting…"):
        scores = memo("scores", (rows, model, with_chances), lambda: predict(with_chances), size=1)
    download.download_button(
        "Download CSV",
        lambda: scores.csv(byte_order_mark=True),
        f"{escape.file_name(name.partition('.')[0])}_predictions.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
    )
    frame = scores.frame
    summary = f"{name}: {counted(len(frame), 'row')}"
    summary += f", of which the first {ROWS_LISTED:,} are shown." if len(frame) > ROWS_LISTED else "."
    bar.markdown(markdown(t"{summary} {verdict(scores.checked) if scores.checked else ''}"))
    for note in scores.notes:
        st.caption(escape.markdown(note))
    columns = [*scores.added[:_COLUMNS_SHOWN], *frame.columns.drop(scores.added)[:_COLUMNS_SHOWN]]
    shown = frame[columns].head(ROWS_LISTED)
    st.dataframe(shown.set_axis(range(1, len(shown) + 1)), height=min(360, 35 * len(shown) + 38))
    return scores
