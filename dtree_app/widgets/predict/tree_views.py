"""The views of a whole tree's predictions: its mistakes, its feature importances and its rules."""

import math
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_app.render import escape
from dtree_app.render.charts import evaluation_charts as render
from dtree_app.render.panels import rule_table
from dtree_app.render.words.phrases import class_name
from dtree_app.widgets.predict.one_row import pick_row
from dtree_app.widgets.shared.chart import show_chart
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_core.data import Dataset, Ints
from dtree_core.importance import importances
from dtree_core.model import Model
from dtree_core.scoring.evaluation import Evaluation, confusion, evaluate
from dtree_core.text.rules import rules
from dtree_core.text.wording import counted

RULES_A_PAGE = 25
_ALL_MISTAKES = "mistakes"


def errors() -> None:
    model = session.model()
    with st.container(horizontal=True, vertical_alignment="center"):
        data = _which_rows(model)
        with st.spinner("Predicting…"):
            evaluation = memo("evaluation", (model.tree, data), lambda: evaluate(model.tree, data), size=3)
        st.markdown(f"**{render.verdict(evaluation)}**")
    chart, listing = st.columns([45, 55], gap="medium")
    with chart:
        rows = _matrix(evaluation, listing) if data.classes else _residuals(evaluation, listing)
    with listing:
        _list_rows(model, evaluation, rows)
    notes = []
    if data is model.sample.train:
        notes.append("The tree grew on these rows, so expect it to do better here than on new ones.")
        notes += ["Hold some out on the Prune page to see."] * (not len(model.sample.held_out_rows))
    if len(data.classes) > render.MATRIX_LINES:
        notes.append("The classes with most mistakes are named. The last cell holds right and wrong rows.")
    if model.settings.label_noise:
        notes.append("The actual values include the label noise.")
    st.caption(" ".join(notes))


def _which_rows(model: Model) -> Dataset:
    sample = model.sample
    sets = {"held-out": sample.held_out, "training": sample.train, "pruning": sample.pruning}
    titles = {name: f"{name.capitalize()} rows" for name, rows in sets.items() if len(rows)}
    return (
        sample.train
        if len(titles) == 1
        else sets[controls.choice(st.radio, "rows", "Rows", titles, horizontal=True)]
    )


def _matrix(evaluation: Evaluation, listing: DeltaGenerator) -> Ints:
    """Shows the matrix, and gives the rows of the chosen cell."""
    data, matrix = evaluation.data, confusion(evaluation, render.MATRIX_LINES)
    titles = {_ALL_MISTAKES: f"All mistakes ({len(evaluation.worst()):,})"}
    titles |= {str(cell): title for cell, title in render.cell_names(data, matrix).items()}
    label = "Click a cell to list its rows, or choose"
    chosen = controls.choice(listing.selectbox, "cell", label, titles, label_visibility="visible")
    cell = None if chosen == _ALL_MISTAKES else int(chosen)

    def click(event: Any) -> None:
        session.choose(cell=next((point["point_index"] for point in event.selection.points), None))

    figure, alt = (
        render.confusion_figure(data, matrix, cell),
        f"Confusion matrix. {render.verdict(evaluation)}",
    )
    chart = partial(show_chart, figure, alt=alt, on_select="rerun", selection_mode="points")
    controls.selection(chart, "predict_matrix", click, evaluation)
    return evaluation.worst() if cell is None else matrix.rows(cell)


def _residuals(evaluation: Evaluation, listing: DeltaGenerator) -> Ints:
    """Shows the residuals, and gives the rows of the selected points, or else all."""
    plotted = render.plotted_rows(evaluation)
    figure, alt = render.residual_figure(evaluation, plotted), f"Residuals. {render.verdict(evaluation)}"
    event = show_chart(figure, f"predict_residuals_{id(evaluation)}", alt, on_select="rerun")
    points = np.array(event.selection.point_indices, np.intp)
    text = "The selected rows" if len(points) else "Drag over points to list their rows. Here are all"
    sampled = f" The chart shows {len(plotted):,} of the rows." * (len(plotted) < len(evaluation.data))
    listing.markdown(f"{text}, largest error first.{sampled}")
    return evaluation.worst(plotted[points] if len(points) else np.arange(len(evaluation.data)))


def _list_rows(model: Model, evaluation: Evaluation, rows: Ints) -> None:
    if not len(rows):
        st.markdown("No rows.")
        return
    listed = render.row_list(session.table(), model.tree, evaluation, rows)

    def follow(event: Any) -> None:
        for at in event.selection.rows:
            pick_row(int(listed["Row"].iloc[at]))
            session.choose(view="row")

    look: dict[str, Any] = {"hide_index": True, "on_select": "rerun", "selection_mode": "single-row"}
    table = partial(st.dataframe, listed, height=min(35 * len(listed) + 38, 353), **look)
    controls.selection(table, "predict_list", follow, evaluation)
    first = f"The first {len(listed):,} of {len(rows):,}. " * (len(listed) < len(rows))
    st.caption(f"{first}Tick a row to follow it down the tree.")


def importance() -> None:
    tree = session.model().tree
    found = importances(tree)
    if not found:
        st.info("The tree is a single leaf, so it uses no feature.")
        return
    notes = " ".join(render.importance_notes(tree, found))
    with st.container(width=900):
        show_chart(
            render.importance_figure(tree.data, found), "predict_importance", f"Feature importance. {notes}"
        )
        st.markdown(escape.markdown(notes))


def rule_list() -> None:
    tree = session.model().tree
    found = memo("rules", tree, lambda: rules(tree)[0], size=2)
    with st.container(horizontal=True, vertical_alignment="center"):
        order = controls.choice(st.selectbox, "sort", "Order", rule_table.ORDERS, width=180)
        only = None
        if classes := tree.data.classes:
            titles = {"": "Any class"} | {name: class_name(tree.data, at) for at, name in enumerate(classes)}
            name = controls.choice(st.selectbox, "class", "Class", titles, width=200)
            only = classes.index(name) if name else None
        shown = rule_table.ordered(found, order, only)
        st.markdown(counted(len(shown), "rule"), width="content")
        page = 1 + controls.pages(math.ceil(len(shown) / RULES_A_PAGE))
    st.caption(rule_table.legend(tree))
    st.html(rule_table.rule_table(tree, found, shown[(page - 1) * RULES_A_PAGE : page * RULES_A_PAGE]))
