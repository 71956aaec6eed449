"""How the walkthrough is told. None of it changes the tree."""

from collections.abc import Callable
from typing import Any, get_args

import streamlit as st

from dtree_app.widgets.state import controls, session
from dtree_app.workspace import edits
from dtree_core.explain.steps import Order


def step_options() -> None:
    with st.popover("Steps"):
        controls.select(
            st.radio,
            "order",
            "Order of the nodes",
            {order: order.capitalize() for order in get_args(Order)},
            session.screen().order,
            _writer("order"),
            captions=["Finish a branch before the next", "Level by level", "The most useful split first"],
        )
        for name, label in (
            ("one_by_one", "Show the candidates one at a time"),
            ("vote", "Hide the scores until the next press, for a vote"),
        ):
            controls.field(st.toggle, name, label, getattr(session.screen(), name), _writer(name))
        st.caption("Keys: ← → or Page Up and Page Down, Home and End. Esc leaves lecture mode.")


def _writer(name: str) -> Callable[[Any], None]:
    return lambda new: session.rework(edits.telling, **{name: new})
