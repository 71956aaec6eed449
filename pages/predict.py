"""Predict: one row's path, a scored file, the mistakes, feature importance and the rules."""

import streamlit as st

from dtree_app.render.charts.evaluation_charts import tree_caption
from dtree_app.widgets.predict import tree_views
from dtree_app.widgets.predict.many_rows import score_file
from dtree_app.widgets.predict.one_row import follow_row
from dtree_app.widgets.state import controls, session

VIEWS = {
    "row": ("One row", follow_row),
    "file": ("A file", score_file),
    "errors": ("Errors", tree_views.errors),
    "importance": ("Importance", tree_views.importance),
    "rules": ("Rules", tree_views.rule_list),
}

with st.container(gap="xsmall"):
    model = session.model()
    with st.container(horizontal=True, vertical_alignment="center"):
        show_view = controls.view(VIEWS)
        st.markdown(tree_caption(model), width="content")
    show_view()
