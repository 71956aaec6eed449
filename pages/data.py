"""Data: bring a table, see how it was understood, and correct that."""

import streamlit as st

from dtree_app.widgets import data_grid, data_reading, data_sources, session
from dtree_core.reading import Table

st.html(data_reading.STYLE)
sources, current = st.columns([1, 2.7], gap="medium")

with sources:
    data_sources.uploader()
    with st.container(horizontal=True, gap="xsmall"):
        if st.button("Paste a table", width="stretch"):
            data_sources.paste_dialog()
        if st.button("Type a table", width="stretch"):
            data_grid.type_dialog()
    data_sources.bundled_tables()

table = session.prepared()
with current:
    data_reading.heading(table)
    with st.container(key="data_questions", gap="xsmall"):
        data_reading.questions(table)
    data_reading.target_controls(table)
    with st.container(key="data_notes", gap="xxsmall"):
        data_reading.notes(table)
    if isinstance(table, Table):
        columns, rows = st.tabs(["Columns", "Rows"], key="data_tab", on_change="rerun")
        with columns if columns.open else rows:
            data_reading.columns_view(table) if columns.open else data_grid.rows_view()
    else:
        data_grid.rows_view()

with sources:
    data_sources.save_button()
