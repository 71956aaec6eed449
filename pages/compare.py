"""Compare: two trees side by side, every stump, the roots of resampled rows, and the smallest tree."""

import streamlit as st

from dtree_app.widgets.compare import other_roots, pairs
from dtree_app.widgets.state import controls

VIEWS = {
    "presets": ("Algorithms", pairs.presets),
    "criteria": ("Criteria", pairs.criteria),
    "yours": ("Yours and greedy", pairs.yours),
    "pruned": ("Pruned and full", pairs.pruned),
    "stumps": ("Stumps", other_roots.stumps),
    "instability": ("Instability", other_roots.instability),
    "smallest": ("Smallest tree", pairs.smallest),
}

with st.container(gap="xsmall"):
    show_view = controls.view(VIEWS)
    show_view()
