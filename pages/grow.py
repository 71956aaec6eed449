"""Grow: the tree built step by step, with the table and the working for each node."""

from collections.abc import Callable

import streamlit as st

from dtree_app.widgets import session
from dtree_app.widgets.growth_options import growth_options
from dtree_app.widgets.node_tabs import algorithm_tab, rows_tab, split_chart_tab, working_tab
from dtree_app.widgets.stage import walkthrough_stage
from dtree_app.widgets.step_options import STYLE, step_options
from dtree_core.steps import Walkthrough

# Each is given the walkthrough, the step and the clicked node, and runs only while it is open.
TABS: dict[str, Callable[[Walkthrough, int, int | None], None]] = {
    "Working": working_tab,
    "Rows": rows_tab,
    "Split chart": split_chart_tab,
    "Algorithm": algorithm_tab,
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
        return
    for tab, show in zip(st.tabs(list(TABS), key="grow_tab", on_change="rerun"), TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(walkthrough, step, clicked)


st.html(STYLE)
with st.container(key="grow_page", gap="xsmall"):
    with st.container(key="grow_options", horizontal=True, gap="xsmall", width="content"):
        growth_options()
        step_options()
    stage_and_tabs()
