"""The controls that every page shares: the table, the algorithm and undo."""

from pathlib import Path

import streamlit as st

from dtree_app.files import catalogue, links
from dtree_app.files.work import with_algorithm
from dtree_app.render import escape
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound
from dtree_core.algorithms import ALGORITHM_NAMES, AlgorithmName
from dtree_core.errors import InputError

ICON = Path(__file__).with_name("icon.svg")
_OWN = ":own"


def header(title: str) -> None:
    st.html(Path(__file__).with_suffix(".css"))
    table = session.prepared()
    algorithms = dict(ALGORITHM_NAMES)
    if not isinstance(table, InputError) and session.table().data.task == "regression":
        del algorithms["c45"]
    work, own = session.work(), session.own_work()
    titles = {_OWN: f"Yours: {own.title}"} if own else {}
    titles |= {name: entry.title for name, entry in catalogue.entries().items()}

    with st.container(key="header", horizontal=True, gap="xsmall", wrap=False):
        st.html(f'<h1 class="page-title">Decision Tree Explorer</h1><h2>{title}</h2>')
        look: dict[str, object] = {"label_visibility": "collapsed"}
        bound(
            st.selectbox,
            "dataset",
            work.name or _OWN,
            _open,
            "Dataset",
            titles,
            format_func=titles.get,
            **look,
        )
        look |= {"format_func": algorithms.get, "width": 105, "filter_mode": None}
        bound(st.selectbox, "algorithm", work.settings.algorithm, _use, "Algorithm", algorithms, **look)
        st.button("Undo", key="undo", on_click=session.undo, disabled=not session.can_undo())
    # Always there, so that a note does not push the page's elements along and remount them.
    with st.container(key="notices"):
        for notice in session.take_notices():
            st.info(escape.markdown(notice))
    session.update_link()


def show_input_error(error: Exception) -> bool:
    """Bad input gets its own message. Any other fault gets Streamlit's, which shows no details."""
    if isinstance(error, InputError):
        st.error(escape.markdown(links.message(error)))
    return isinstance(error, InputError)


def _open(name: str) -> None:
    own = session.own_work()
    if name == _OWN and own:
        session.open_work(own)
    else:
        session.open_bundled(name)


def _use(algorithm: AlgorithmName) -> None:
    session.set_settings(with_algorithm(session.work().settings, algorithm))
