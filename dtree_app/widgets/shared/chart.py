"""The one way a Plotly figure reaches a page."""

from typing import Any

import streamlit as st
lazy from plotly.graph_objects import Figure


def show_chart(figure: Figure, key: str, alt: str | None = None, **options: Any) -> Any:
    """`alt` says in words what the chart shows. Other options are those of `st.plotly_chart`."""
    return st.plotly_chart(figure, key=key, alt=alt, config={"displayModeBar": False}, **options)
