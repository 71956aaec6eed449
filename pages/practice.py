"""Practice: the student builds the tree, and each answer is marked."""

import streamlit as st

from dtree_app.widgets import practice
from dtree_app.widgets.practice_setup import choose_attempt

with st.container(gap="xsmall"):
    attempt = choose_attempt()

is_wide = len(attempt.tree.data.features) > 5
question, rows, tree = st.columns([3, 5, 3] if is_wide else [4, 4, 4], gap="medium")
with question:
    practice.ask(attempt)
with rows:
    practice.show_rows(attempt)
with tree:
    practice.show_tree(attempt)
practice.show_full_working(attempt)
