"""How the walkthrough is told. None of it changes the tree."""

from typing import get_args

import streamlit as st

from dtree_app.widgets.bound import option
from dtree_core.order import Order


def step_options() -> None:
    with st.popover("Steps"):
        option(
            st.radio,
            "order",
            "Order of the nodes",
            get_args(Order),
            format_func=str.capitalize,
            captions=["Finish a branch before the next", "Level by level", "The most useful split first"],
        )
        option(st.toggle, "one_by_one", "Show the candidates one at a time")
        option(st.toggle, "vote", "Hide the scores until the next press, for a vote")
        st.caption("Keys: ← → or Page Up and Page Down, Home and End. Esc leaves lecture mode.")
