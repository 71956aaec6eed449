"""Prune: cut the tree back with sliders or by hand, and watch its errors."""

import streamlit as st

from dtree_app.widgets import session
from dtree_app.widgets.pruning_options import choose_method, offer_noisy_table, row_options
from dtree_app.widgets.pruning_tree import sliders_in_view, tree_is_painted, tree_with_sliders, view_in_use
from dtree_app.widgets.pruning_views import cut_by_cut, errors_view, node_view
from dtree_app.widgets.surface import has_surface, surface
from dtree_app.widgets.sweeps import Sweeps

model = session.model()

with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    choose_method(model)
    row_options(model)
    stepping = st.toggle("Cut by cut", key="prune_stepping")
    offer_noisy_table(model)

if stepping:
    cut_by_cut(model)
    st.stop()

left, right = st.columns([58, 42], gap="medium")
views = ["Errors", "Node", "Surface"] if has_surface(model) else ["Errors", "Node"]
view = view_in_use(views)
live = view == "Surface"  # only Python can redraw it, so a drag reports all along its way
# Of a fixed height, so that a progress bar does not push the chart down.
with right.container(horizontal=True, vertical_alignment="center", wrap=False, height=46, border=False):
    st.segmented_control("View", views, key="prune_view", required=True, label_visibility="collapsed")
    sweeps, names = Sweeps.of(model), sliders_in_view(model)
    sweeps.advance(model, names, live)

with left:
    clicked = tree_with_sliders(model, sweeps, names, live)

if not tree_is_painted():  # loading Plotly holds the browser up for a second, so the tree goes first
    st.stop()
with right:
    if view == "Errors":
        errors_view(model, sweeps.get(model, names[0]))
    elif view == "Node":
        node_view(model, clicked)
    else:
        surface(model, node=clicked, key="prune_surface", height=400)
