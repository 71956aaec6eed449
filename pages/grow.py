"""Grow: the tree built step by step, with the table and the working for each node."""

import streamlit as st

from dtree_app.widgets import session
from dtree_app.widgets.stage import walkthrough_stage


def remember(step: int, lecture: bool) -> None:
    session.set_step(step)
    session.set_option("lecture", lecture)


@st.fragment
def walkthrough() -> None:
    walkthrough_stage(
        session.walkthrough(),
        key="grow",
        step=session.step(),
        lecture=session.option("lecture"),
        on_report=remember,
        hide_scores=session.option("vote"),
    )


walkthrough()
