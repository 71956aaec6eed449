"""Puts a panel or a node's working on a page, with the styles that it needs."""

from pathlib import Path

import streamlit as st

from dtree_app.render.formulas import Line
from dtree_app.render.panels.node_panel import PANEL_CSS
from dtree_app.render.templates import Html, html
from dtree_app.render.working.as_markdown import markdown

_STYLE = html(t"<style>{Html(PANEL_CSS + Path(__file__).with_suffix('.css').read_text('utf-8'))}</style>")


def show_working(lines: list[Line], key: str = "tab") -> None:
    """Each on a page needs a key of its own."""
    st.html(_STYLE)
    with st.container(key=f"working_{key}"):
        st.markdown(markdown(lines))


def show_html(panel: Html) -> None:
    """A panel, a table of rows or pseudocode, outside the stage."""
    st.html(_STYLE)
    st.html(panel)
