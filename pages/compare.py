"""Compare: two trees side by side, every stump, the roots of resampled rows, and the smallest tree."""

import streamlit as st

from dtree_app.widgets import comparing, roots
from dtree_app.widgets.state import controls

VIEWS = {
    "presets": ("Algorithms", comparing.presets),
    "criteria": ("Criteria", comparing.criteria),
    "yours": ("Yours and greedy", comparing.yours),
    "pruned": ("Pruned and full", comparing.pruned),
    "stumps": ("Stumps", roots.stumps),
    "instability": ("Instability", roots.instability),
    "smallest": ("Smallest tree", comparing.smallest),
}

with st.container(gap="xsmall"):
    show_view = controls.view(VIEWS)
    show_view()
