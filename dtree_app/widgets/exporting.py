"""The Export page's views. Each download is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.charts.evaluation_charts import tree_caption
from dtree_app.render.exports import FORMATS, export
from dtree_app.render.exports.as_csv import candidates_csv, rows_csv
from dtree_app.render.exports.offline import check_offline, offline_html
from dtree_app.render.exports.previews import picture_preview, text_preview
from dtree_app.render.exports.solution import deepest, latex_needs, solution_html, solution_zip, usual_depth
from dtree_app.render.panels.node_panel import node_panel
from dtree_app.render.templates import markdown
from dtree_app.render.tree import drawing
from dtree_app.render.words import phrases
from dtree_app.widgets.data.ways_in import save_button
from dtree_app.widgets.shared.stage import tree_stage
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_app.widgets.state.running import fragment
from dtree_core import DecisionTree, InputError

_TEXTS = {"text": None, "rules": None, "dict": "python", "json": "json", "python": "python"}
"""The formats that are text, and the language to colour each as."""
_PREVIEW_NODES = 2_000
"""A larger tree's text is not made until it is asked for."""


def download(
    label: str, make: Callable[[], bytes | str], ending: str, mime: str, disabled: bool = False
) -> None:
    name = escape.file_name(session.work().title) + ending
    st.download_button(label, make, name, mime, on_click="ignore", disabled=disabled)


def pictures() -> None:
    walkthrough = session.walkthrough()
    step, tree = session.screen().step, walkthrough.model.tree
    waiting: set[int] = set()
    with st.container(horizontal=True, vertical_alignment="center"):
        moments = {
            "finished": "The finished tree",
            "step": f"As at step {step:,} of {len(walkthrough) - 1:,}",
        }
        moment = controls.choice(
            st.radio, "show", "Show", moments, "step" if step else "finished", horizontal=True
        )
        if at_step := moment == "step":
            tree, waiting = drawing.so_far(walkthrough, step)
        for name in sorted(get_args(drawing.PictureFormat), key=list(FORMATS).index):
            title, ending, mime = FORMATS[name]
            make = partial(drawing.picture, tree, name, waiting)
            download(title, make, f"_step_{step}" * at_step + ending, mime)
    st.html(
        memo(
            "picture",
            (walkthrough, step if at_step else None),
            lambda: picture_preview(tree, waiting),
            size=2,
        )
    )
    notes = ["Choose the step on the Grow page." if at_step else tree_caption(walkthrough.model)]
    if tree.size[0] > drawing.PICTURE_NODES:
        notes.append(
            f"SVG, PNG and PDF draw about {drawing.PICTURE_NODES} nodes and fold the rest. DOT has all."
        )
    elif tree.size[0] > drawing.SMALL_NODES:
        notes.append("The preview folds some nodes. The files have them all.")
    st.caption(" ".join(notes))


def texts() -> None:
    learnt = DecisionTree(session.table(), session.model())
    notes = [*map(str, session.loaded().notes), *learnt.notes]
    with st.container(horizontal=True, vertical_alignment="center"):
        name = controls.choice(
            st.segmented_control, "format", "Format", {n: FORMATS[n].title for n in _TEXTS}
        )
        make = partial(export, learnt, name, notes)
        suffix = f"_{name}" if name in ("rules", "dict") else ""
        download("Download", make, suffix + FORMATS[name].ending, FORMATS[name].mime)
        st.markdown(tree_caption(learnt.model), width="content")
    if learnt.tree.size[0] > _PREVIEW_NODES and not controls.switch(
        st.toggle, "preview", "Preview this large tree"
    ):
        return
    with st.spinner("Writing…"):
        preview, note = memo(
            "preview",
            (learnt.model, name),
            lambda: text_preview(make(), is_code=_TEXTS[name] is not None),
            size=len(_TEXTS),
        )
    st.code(preview, _TEXTS[name], height=510 if preview.count("\n") > 20 else "content")
    if note:
        st.caption(note)


@fragment
def node_tables() -> None:
    walkthrough = session.walkthrough()
    model, tree = walkthrough.model, walkthrough.model.stopped
    bar = st.container(horizontal=True, vertical_alignment="center")
    cut = [cut.node for cut in model.cuts if cut.raised is None]
    clicked = tree_stage(tree, key="export", ghosts=cut, panel=partial(node_panel, model), height=530)
    node = walkthrough.position(session.screen().step).node if clicked is None else clicked
    with bar:
        has_table = bool(model.grown.options[node])
        download(
            "Its table as CSV",
            partial(candidates_csv, model.grown, node),
            f"_node_{node}.csv",
            "text/csv",
            not has_table,
        )
        download(
            "Its rows as CSV", partial(rows_csv, model.grown, node), f"_node_{node}_rows.csv", "text/csv"
        )
        none = "" if has_table else t" No test was scored here."
        st.markdown(markdown(t"**{phrases.where(tree, node)}**.{none} Click any node to choose it."))


def documents() -> None:
    session.model()  # before the cards, since it may end the page
    solution, offline, saved = st.columns(3, border=True)
    with solution:
        st.markdown("**Worked solution**")
        _solution()
    with offline:
        st.markdown("**Offline walkthrough**")
        _offline()
    with saved:
        st.markdown("**Saved walkthrough**")
        st.markdown(
            "The table, the settings and the step in one file. Upload it on the Data page to carry on."
        )
        save_button()


def _solution() -> None:
    model, title = session.model(), session.work().title
    st.markdown("Every sum, node by node, and a worksheet with the answers left blank.")
    depth, most, whole = usual_depth(model), deepest(model), int(model.stopped.depth.max())
    if most > 1:
        depth = controls.whole_number(
            st.number_input, "depth", "Depth to cover", range(1, most + 1), depth, width=180
        )
    covers = "the whole tree" if depth >= whole else f"the tree to depth {depth} of {whole:,}"
    st.caption(f"They cover {covers} and include rows of the table. Print the HTML to get a PDF.")
    html = partial(solution_html, model, title, depth)
    with st.container(horizontal=True):
        download("Worked solution", html, "_solution.html", "text/html")
        download("Blank worksheet", partial(html, worksheet=True), "_worksheet.html", "text/html")
        download("Both as LaTeX", partial(solution_zip, model, title, depth), "_latex.zip", "application/zip")
    st.caption(escape.markdown(latex_needs(model, title)))


def _offline() -> None:
    walkthrough = session.walkthrough()
    st.markdown("One HTML file that steps through this tree in any browser, with no server and no network.")
    with_rows = controls.switch(
        st.checkbox,
        "with_rows",
        "Include the table's rows",
        help="Anyone who has the file can then read them.",
    )
    try:
        check_offline(walkthrough, with_rows)
    except InputError as error:
        st.info(escape.markdown(str(error)))
        return
    make = partial(offline_html, walkthrough, session.work().title, with_rows, session.screen().vote)
    download("Download walkthrough", make, "_walkthrough.html", "text/html")
