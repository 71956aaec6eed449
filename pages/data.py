"""Data: bring a table, see how it was understood, and correct that."""

from functools import partial

import streamlit as st

from dtree_app.widgets.data import typing_grid, understanding, ways_in
from dtree_app.widgets.shared.style import use_style
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.visit import PageEnds
from dtree_core.reading import Table

use_style(understanding.STYLE)
editor = controls.chosen("editor", dict.fromkeys(("none", "paste", "new", "cells")))
if editor in ("new", "cells"):
    typing_grid.grid(is_new=editor == "new")
    raise PageEnds(is_whole=True)
if editor == "paste":
    ways_in.paste_dialog()

left, right = st.columns([1, 2.7], gap="medium")

with left:
    ways_in.uploader()
    with st.container(horizontal=True, gap="xsmall"):
        controls.button("Paste a table", partial(session.choose, editor="paste"), width="stretch")
        controls.button("Type a table", partial(session.choose, editor="new"), width="stretch")
    ways_in.bundled_tables()

table = session.prepared()
with right:
    understanding.heading(table)
    with st.container(key="data_questions", gap="xsmall"):
        understanding.questions(table)
    understanding.target_controls(table)
    with st.container(key="data_notes", gap="xxsmall"):
        understanding.notes(table)
    if isinstance(table, Table):
        view, opened = controls.tabs("view", {"columns": "Columns", "rows": "Rows"})
        with opened:
            understanding.columns_view(table) if view == "columns" else typing_grid.rows_view()
    else:
        typing_grid.rows_view()

with left:
    ways_in.save_button()
