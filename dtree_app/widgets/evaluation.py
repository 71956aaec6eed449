"""The views of a whole tree's predictions: its mistakes, its feature importances and its rules."""

import math

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_app.render import escape, rule_table
from dtree_app.render import evaluation as render
from dtree_app.render.phrases import class_name, counted
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound
from dtree_app.widgets.chart import show_chart
from dtree_app.widgets.follow import draft
from dtree_app.widgets.memory import memo
from dtree_core.data import Dataset, Ints
from dtree_core.evaluation import Evaluation, confusion, evaluate
from dtree_core.importance import importances
from dtree_core.model import Model
from dtree_core.rules import rules

RULES_A_PAGE = 25
_ALL_MISTAKES = -1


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
    sets = {"Held-out rows": sample.held_out, "Training rows": sample.train, "Pruning rows": sample.pruning}
    names = [name for name, rows in sets.items() if len(rows)]
    if len(names) == 1:
        return sample.train
    return sets[st.radio("Rows", names, horizontal=True, label_visibility="collapsed")]


def _matrix(evaluation: Evaluation, listing: DeltaGenerator) -> Ints:
    """Shows the matrix, and gives the rows of the chosen cell."""
    data, matrix = evaluation.data, confusion(evaluation, render.MATRIX_LINES)
    state = memo("cell", evaluation, lambda: {"cell": _ALL_MISTAKES}, size=3)
    names = {_ALL_MISTAKES: f"All mistakes ({len(evaluation.worst()):,})"} | render.cell_names(data, matrix)

    def choose(cell: int) -> None:
        state["cell"] = cell

    def click() -> None:
        points = st.session_state["predict_matrix"].selection.points
        choose(points[0]["point_index"] if points else _ALL_MISTAKES)

    cell = state["cell"]
    figure = render.confusion_figure(data, matrix, None if cell == _ALL_MISTAKES else cell)
    alt = f"Confusion matrix. {render.verdict(evaluation)}"
    show_chart(figure, "predict_matrix", alt, on_select=click, selection_mode="points")
    label = "Click a cell to list its rows, or choose"
    bound(listing.selectbox, "predict_cell", cell, choose, label, list(names), format_func=names.get)
    return evaluation.worst() if cell == _ALL_MISTAKES else matrix.rows(cell)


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

    def follow() -> None:
        for at in st.session_state["predict_list"].selection.rows:
            draft().pick(int(listed["Row"].iloc[at]))
            st.query_params["view"] = "row"

    height = min(35 * len(listed) + 38, 353)
    st.dataframe(
        listed,
        key="predict_list",
        hide_index=True,
        height=height,
        on_select=follow,
        selection_mode="single-row",
    )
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
        order = st.selectbox("Order", list(rule_table.ORDERS), width=180, label_visibility="collapsed")
        only = None
        if tree.data.classes:
            only = st.selectbox(
                "Class",
                range(len(tree.data.classes)),
                index=None,
                format_func=lambda k: class_name(tree.data, k),
                placeholder="Any class",
                width=200,
                label_visibility="collapsed",
            )
        shown = rule_table.ordered(found, order, only)
        st.markdown(counted(len(shown), "rule"), width="content")
        pages = math.ceil(len(shown) / RULES_A_PAGE)
        page = st.pagination(pages, key=f"predict_rules_{order}_{only}_{pages}") if pages > 1 else 1
    st.caption(rule_table.legend(tree))
    st.html(rule_table.rule_table(tree, found, shown[(page - 1) * RULES_A_PAGE : page * RULES_A_PAGE]))
