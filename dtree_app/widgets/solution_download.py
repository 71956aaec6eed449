"""Downloads of the worked solution and its worksheet. Each is written only when it is asked for."""

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.solution import deepest, solution_html, solution_zip, usual_depth
from dtree_core.model import Model


def solution_downloads(model: Model, title: str) -> None:
    depth, most, whole = usual_depth(model), deepest(model), int(model.stopped.depth.max())
    if most > 1:
        depth = st.number_input("Depth to cover", 1, most, depth, width=180)
    covers = "the whole tree" if depth >= whole else f"the tree to depth {depth} of {whole:,}"
    st.caption(f"They cover {covers} and include rows of the table. Print the HTML to get a PDF.")
    name = escape.file_name(title)
    with st.container(horizontal=True):
        st.download_button(
            "Worked solution",
            lambda: solution_html(model, title, depth),
            f"{name}_solution.html",
            "text/html",
            on_click="ignore",
        )
        st.download_button(
            "Blank worksheet",
            lambda: solution_html(model, title, depth, worksheet=True),
            f"{name}_worksheet.html",
            "text/html",
            on_click="ignore",
        )
        st.download_button(
            "Both as LaTeX",
            lambda: solution_zip(model, title, depth),
            f"{name}_latex.zip",
            "application/zip",
            on_click="ignore",
        )
