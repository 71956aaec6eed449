"""Practice: the student builds the tree, and each answer is marked."""

import streamlit as st

from dtree_app.practice.sheet import column_shares, full_working, tree_fits_beside_rows
from dtree_app.widgets.practice import asking
from dtree_app.widgets.practice.setup import choose_practice
from dtree_app.widgets.shared.showing import show_working
from dtree_app.widgets.shared.style import use_style
from dtree_app.widgets.state.visit import PageEnds

use_style(asking.STYLE)
with st.container(gap="xsmall"):
    current = choose_practice()
attempt = current.attempt

question, sheet = st.columns([3, 7], gap="medium")
with question, st.container(key="practice_question"):
    asking.ask(current)
with sheet:
    if attempt.shows_working:
        show_working(full_working(attempt), "practice")
    if attempt.question is None:
        asking.show_tree(attempt)
        raise PageEnds(is_whole=True)
    rows, beside = st.columns(column_shares(attempt))
    with rows:
        asking.show_rows(attempt)
    with beside if tree_fits_beside_rows(attempt) else st.container():
        asking.show_tree(attempt)
    with beside:
        asking.show_figures(attempt)
