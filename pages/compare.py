"""Compare: two trees side by side, every stump, the roots of resampled rows, and the smallest tree."""

import streamlit as st

from dtree_app.widgets import comparing, roots
from dtree_app.widgets.linked import linked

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
    titles = {name: title for name, (title, _) in VIEWS.items()}
    view = linked(st.segmented_control, "view", titles, "presets", required=True)
    VIEWS[view][1]()
