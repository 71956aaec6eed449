"""Data: bring a table, see how it was understood, and correct that."""

from functools import partial

import streamlit as st

from dtree_app.widgets import data_grid, data_reading, data_sources
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.visit import PageEnds
from dtree_app.widgets.style import use_style
from dtree_core.reading import Table

use_style(data_reading.STYLE)
editor = controls.chosen("editor", dict.fromkeys(("none", "paste", "new", "cells")))
if editor in ("new", "cells"):
    data_grid.grid(is_new=editor == "new")
    raise PageEnds(is_whole=True)
if editor == "paste":
    data_sources.paste_dialog()

sources, current = st.columns([1, 2.7], gap="medium")

with sources:
    data_sources.uploader()
    with st.container(horizontal=True, gap="xsmall"):
        controls.button("Paste a table", partial(session.choose, editor="paste"), width="stretch")
        controls.button("Type a table", partial(session.choose, editor="new"), width="stretch")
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
        view, opened = controls.tabs("view", {"columns": "Columns", "rows": "Rows"})
        with opened:
            data_reading.columns_view(table) if view == "columns" else data_grid.rows_view()
    else:
        data_grid.rows_view()

with sources:
    data_sources.save_button()
