"""Grow: the tree built step by step, with the table and the working for each node."""

import streamlit as st

from dtree_app.site_root import SITE_ROOT
from dtree_app.widgets.grow.growth_options import growth_options
from dtree_app.widgets.grow.node_tabs import algorithm_tab, rows_tab, split_chart_tab, working_tab
from dtree_app.widgets.grow.overrule import overrule, overrule_menu
from dtree_app.widgets.grow.step_options import step_options
from dtree_app.widgets.shared.channel import Place
from dtree_app.widgets.shared.stage import node_at_step, walkthrough_stage
from dtree_app.widgets.shared.style import use_style
from dtree_app.widgets.shared.surface_view import has_surface, surface_at
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.running import fragment
from dtree_app.workspace import edits
from dtree_core.explain.steps import Walkthrough


def surface_tab(walkthrough: Walkthrough, step: int, clicked: int | None) -> None:
    with st.container(key="grow_beside_tree"):
        surface_at(walkthrough, step, clicked, key="grow_surface", height=360)


def overrule_tab(walkthrough: Walkthrough, step: int, clicked: int | None) -> None:
    with st.container(key="grow_overrule"):
        overrule(walkthrough, step, clicked)


# Each is given the walkthrough, the step and the clicked node, and runs only while it is open.
PANELS = {
    "working": ("Working", working_tab),
    "rows": ("Rows", rows_tab),
    "split": ("Split chart", split_chart_tab),
    "algorithm": ("Algorithm", algorithm_tab),
    "surface": ("Surface", surface_tab),
    "overrule": ("Overrule", overrule_tab),
}


@fragment
def stage_and_tabs() -> None:
    walkthrough, screen = session.walkthrough(), session.screen()
    step, clicked = screen.step, node_at_step(walkthrough, screen.step)
    walkthrough_stage(
        walkthrough,
        Place(step, clicked, screen.lecture),
        lambda to: session.edit(edits.stepping, walkthrough, to.step, to.node, to.lecture),
        key="grow",
        hide_scores=screen.vote,
        menu=lambda at: overrule_menu(walkthrough, at.step, at.node),
    )
    has_axes = has_surface(walkthrough.model)
    titles = {name: title for name, (title, _) in PANELS.items() if name != "surface" or has_axes}
    opened, panel = controls.tabs("panel", titles)
    if not screen.lecture:
        with panel:
            PANELS[opened][1](walkthrough, step, clicked)


use_style(SITE_ROOT / "pages" / "grow.css")
with st.container(key="grow_page", gap="xsmall"):
    with st.container(key="grow_options", horizontal=True, gap="xsmall", width="content"):
        growth_options()
        step_options()
    stage_and_tabs()
