"""Prune: cut the tree back with sliders or by hand, and watch its errors."""

import streamlit as st

from dtree_app.widgets.prune.pruning_tree import place_of, sliders_in_view, tree_is_painted, tree_with_sliders
from dtree_app.widgets.prune.side_views import cut_by_cut, errors_view, node_view
from dtree_app.widgets.prune.sweeps import Sweeps
from dtree_app.widgets.prune.top_row import choose_method, offer_noisy_table, row_options
from dtree_app.widgets.shared.surface_view import has_surface, surface
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.visit import PageEnds

model = session.model()

with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    choose_method(model)
    row_options(model)
    stepping = controls.switch(st.toggle, "cut_by_cut", "Cut by cut")
    offer_noisy_table(model)

if stepping:
    cut_by_cut(model)
    raise PageEnds(is_whole=True)

left, right = st.columns([58, 42], gap="medium")
views = {"errors": "Errors", "node": "Node"} | ({"surface": "Surface"} if has_surface(model) else {})
place = place_of(model)
# Of a fixed height, so that a progress bar does not push the chart down.
with right.container(horizontal=True, vertical_alignment="center", wrap=False, height=46, border=False):
    view = controls.choice(
        st.segmented_control, "view", "View", views, "errors" if place.node is None else "node"
    )
    live = view == "surface"  # only Python can redraw it, so a drag reports all along its way
    sweeps, names = Sweeps.of(model), sliders_in_view(model, place)
    sweeps.advance(model, names, live)

with left:
    tree_with_sliders(model, place, sweeps, names, live)

if not tree_is_painted():  # loading Plotly holds the browser up for a second, so the tree goes first
    raise PageEnds
with right:
    if view == "errors":
        errors_view(model, sweeps.get(model, names[0]))
    elif view == "node":
        node_view(model, place.node)
    else:
        surface(model, node=place.node, key="prune_surface", height=400)
