"""Practice: the student builds the tree, and each answer is marked."""

import streamlit as st

from dtree_app.practice.sheet import column_shares, full_working, tree_fits_beside_rows
from dtree_app.widgets import practice
from dtree_app.widgets.node_tabs import show_working
from dtree_app.widgets.practice_setup import choose_practice
from dtree_app.widgets.state.visit import PageEnds
from dtree_app.widgets.style import use_style

use_style(practice.STYLE)
with st.container(gap="xsmall"):
    current = choose_practice()
attempt = current.attempt

question, sheet = st.columns([3, 7], gap="medium")
with question, st.container(key="practice_question"):
    practice.ask(current)
with sheet:
    if attempt.shows_working:
        show_working(full_working(attempt), "practice")
    if attempt.question is None:
        practice.show_tree(attempt)
        raise PageEnds(is_whole=True)
    rows, beside = st.columns(column_shares(attempt))
    with rows:
        practice.show_rows(attempt)
    with beside if tree_fits_beside_rows(attempt) else st.container():
        practice.show_tree(attempt)
    with beside:
        practice.show_figures(attempt)
