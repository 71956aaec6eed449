"""Export: the tree as a picture, as text and code, a node's table, and whole documents."""

import streamlit as st

from dtree_app.widgets import exporting
from dtree_app.widgets.state import controls

VIEWS = {
    "picture": ("Picture", exporting.pictures),
    "text": ("Text and code", exporting.texts),
    "node": ("A node's table", exporting.node_tables),
    "documents": ("Documents", exporting.documents),
}

with st.container(gap="xsmall"):
    show_view = controls.view(VIEWS)
    show_view()
