"""Grow: the tree built step by step, with the table and the working for each node."""

import streamlit as st

from dtree_app.site_root import SITE_ROOT
from dtree_app.widgets import session
from dtree_app.widgets.growth_options import growth_options
from dtree_app.widgets.node_tabs import algorithm_tab, rows_tab, split_chart_tab, working_tab
from dtree_app.widgets.overrule import overrule, overrule_menu
from dtree_app.widgets.stage import walkthrough_stage
from dtree_app.widgets.step_options import step_options
from dtree_app.widgets.surface import has_surface, surface_at
from dtree_core.steps import Walkthrough


def surface_tab(walkthrough: Walkthrough, step: int, clicked: int | None) -> None:
    with st.container(key="grow_beside_tree"):
        surface_at(walkthrough, step, clicked, key="grow_surface", height=360)


def overrule_tab(walkthrough: Walkthrough, step: int, clicked: int | None) -> None:
    with st.container(key="grow_overrule"):
        overrule(walkthrough, step, clicked)


# Each is given the walkthrough, the step and the clicked node, and runs only while it is open.
TABS = {
    "Working": working_tab,
    "Rows": rows_tab,
    "Split chart": split_chart_tab,
    "Algorithm": algorithm_tab,
    "Surface": surface_tab,
    "Overrule": overrule_tab,
}


def remember(step: int, lecture: bool) -> None:
    session.set_step(step)
    session.set_option("lecture", lecture)


@st.fragment
def stage_and_tabs() -> None:
    walkthrough = session.walkthrough()
    step, clicked = walkthrough_stage(
        walkthrough,
        key="grow",
        step=session.step(),
        lecture=session.option("lecture"),
        on_report=remember,
        hide_scores=session.option("vote"),
    )
    if session.option("lecture"):
        overrule_menu(walkthrough, step, clicked, "grow")
    names = [name for name in TABS if name != "Surface" or has_surface(walkthrough.model)]
    for name, tab in zip(names, st.tabs(names, key="grow_tab", on_change="rerun"), strict=True):
        if tab.open and not session.option("lecture"):
            with tab:
                TABS[name](walkthrough, step, clicked)


st.html(SITE_ROOT / "pages" / "grow.css")
with st.container(key="grow_page", gap="xsmall"):
    with st.container(key="grow_options", horizontal=True, gap="xsmall", width="content"):
        growth_options()
        step_options()
    stage_and_tabs()
