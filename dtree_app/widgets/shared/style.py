"""The one way a style sheet reaches a page."""

from functools import cache
from pathlib import Path

import streamlit as st

from dtree_app.render.templates import Html, html


def use_style(path: Path) -> None:
    """As text, since `st.html` refuses a path on a Windows network drive."""
    st.html(html(t"<style>{Html(_read(path))}</style>"))


@cache
def _read(path: Path) -> str:
    return path.read_text("utf-8")
