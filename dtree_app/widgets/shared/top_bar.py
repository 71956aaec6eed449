"""The controls that every page shares: the table, the algorithm and Undo."""

from pathlib import Path

import streamlit as st

from dtree_app.render.templates import html
from dtree_app.widgets.shared.style import use_style
from dtree_app.widgets.state import controls, session
from dtree_app.workspace import catalogue, edits
from dtree_core.reading import Table
from dtree_core.settings import ALGORITHM_NAMES, algorithm_titles

ICON = Path(__file__).with_name("icon.svg")


def header() -> None:
    use_style(Path(__file__).with_suffix(".css"))
    workspace, table = session.workspace(), session.prepared()
    work = workspace.work
    algorithms = algorithm_titles(table.data.task) if isinstance(table, Table) else ALGORITHM_NAMES
    own = {f"Yours: {one.title}": one for one in workspace.own}
    titles = {title: title for title in sorted(own)}  # in a fixed order, so that choosing makes no new menu
    titles |= {work.title: work.title} if work.exercise is not None else {}
    titles |= {name: entry.title for name, entry in catalogue.entries().items()}
    current = work.name or (f"Yours: {work.title}" if work.file else work.title)

    def open_table(name: str) -> None:
        if name in catalogue.entries():
            session.edit(edits.opening_bundled, name)
        elif name in own:
            session.edit(edits.opening, own[name])

    with st.container(key="header", horizontal=True, gap="xsmall", wrap=False):
        page = workspace.screen.page.title()
        st.html(html(t'<h1 class="page-title">Decision Tree Explorer</h1><h2>{page}</h2>'))
        controls.select(
            st.selectbox, "dataset", "Dataset", titles, current, open_table, label_visibility="collapsed"
        )
        controls.select(
            st.selectbox,
            "algorithm",
            "Algorithm",
            algorithms,
            work.settings.algorithm,
            lambda new: session.rework(edits.with_algorithm, new),
            label_visibility="collapsed",
            width=105,
            filter_mode=None,
        )
        controls.button("Undo", session.edit, edits.undone, key="undo", disabled=not workspace.past)
