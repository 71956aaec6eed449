"""The live pieces that a lesson can name. Each takes what the lesson gives it, and a `key` from the page."""

from typing import Any, Literal

import numpy as np
import streamlit as st

from dtree_app.lessons import variations
from dtree_app.lessons.calls import Function
from dtree_app.lessons.examples import LessonTable, swept
from dtree_app.render import escape
from dtree_app.render.charts import error_curve as curves
from dtree_app.render.charts import playgrounds, root_charts
from dtree_app.render.charts.split_chart import split_chart
from dtree_app.render.charts.surface_chart import surface_figure, surface_notes
from dtree_app.render.exports.nested import nested_dict
from dtree_app.render.panels import node_panel
from dtree_app.render.panels.node_rows import rows_html
from dtree_app.render.panels.rule_table import rule_table
from dtree_app.render.panels.trace_panel import lit_nodes, marks, trace_html
from dtree_app.render.panels.tree_summaries import summary_line
from dtree_app.render.viewer.pruning_controls import readouts
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.settings_text import RULES, value_text
from dtree_app.render.working.arithmetic import candidate_working
from dtree_app.widgets.shared.chart import show_chart
from dtree_app.widgets.shared.showing import show_html, show_working
from dtree_app.widgets.shared.stage import linked_stage, tree_stage
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_app.workspace.links import texts_of
from dtree_core.errors import InputError
from dtree_core.explain.steps import Walkthrough
from dtree_core.explain.trace import trace as trace_row
from dtree_core.model import Model
from dtree_core.pruning.methods import PARAMETERS
from dtree_core.settings import STOPPING_FIELDS
from dtree_core.text.rules import rules, tree_text
from dtree_core.tree import Tree
from dtree_core.what_if.bootstrap import regrown
from dtree_core.what_if.comparison import summarise
from dtree_core.what_if.slider_values import METHOD_OF, moved, positions
from dtree_core.what_if.smallest import smallest_tree
from dtree_core.what_if.surface.plane import plane_for

_PRICES = [name for name in METHOD_OF if not PARAMETERS[name].levels]
SliderName = Literal[*STOPPING_FIELDS, *_PRICES]  # type: ignore[valid-type]

_HEIGHT, _LEVEL, _TALLEST = 360, 104, 510
"""Pixels: of a piece, of one level of a readable tree, and the most that a projector has room for."""
_MOST_ROWS = 100
_LABELLED: dict[str, Any] = {"label_visibility": "visible"}


# Of plain counts.


def playground(counts: tuple[int, ...], *, key: str) -> None:
    names = playgrounds.CLASS_NAMES
    if not 2 <= len(counts) <= len(names) or not all(0 <= count <= _MOST_ROWS for count in counts):
        raise InputError(f"A playground takes 2 to {len(names)} counts, each from 0 to {_MOST_ROWS}.")
    chosen = [
        controls.whole_number(column.slider, f"{key}_{name}", f"Rows of {name}", range(_MOST_ROWS + 1), count)
        for column, name, count in zip(st.columns(len(counts), gap="medium"), names, counts, strict=False)
    ]
    if any(chosen):
        show_chart(playgrounds.impurity_curves(chosen), key, "Three impurity curves, with this mix marked")
    else:
        st.info("A node with no rows has no impurity. Give a class some rows.")


def weighting(a: int, b: int, *, key: str) -> None:
    if not (1 <= a <= 20 and 1 <= b <= 20):
        raise InputError("The weighting piece takes two counts, each from 1 to 20.")
    first, second = st.columns(2, gap="medium")
    left = (
        controls.whole_number(first.slider, f"{key}_a", "Rows of A that go left", range(a + 1), 1),
        controls.whole_number(second.slider, f"{key}_b", "Rows of B that go left", range(b + 1), 0),
    )
    show_html(playgrounds.weighting_html(left, (a - left[0], b - left[1])))


def truth_table(attributes: int, *, key: str) -> None:
    if attributes not in (1, 2, 3):
        raise InputError("A truth table takes 1, 2 or 3 attributes.")
    rows, names = variations.truth_rows(attributes), "ABC"[:attributes]
    codes = {"".join(map(str, row)): row for row in rows}
    titles = {code: ", ".join(map("{}={}".format, names, row, strict=True)) for code, row in codes.items()}
    chosen = session.choice(
        f"{key}_rows", lambda text: [codes[code] for code in texts_of(text)], list(rows[-1:])
    )
    controls.select(
        st.pills,
        f"{key}_rows",
        "Choose a function: the rows on which it is true",
        titles,
        ["".join(map(str, row)) for row in chosen],
        lambda new: session.choose(**{f"{key}_rows": new}),
        selection_mode="multi",
    )
    grown = memo(
        "truth", (attributes, frozenset(chosen)), lambda: variations.boolean_tree(attributes, chosen)
    )
    tree_stage(grown, key=key, height=_HEIGHT - 40)


# Of a table and its nodes.


def table(table: LessonTable, at: int = 0, *, key: str) -> None:
    show_html(rows_html(Facts(table.model.grown, at)))


def gains(table: LessonTable, at: int = 0, *, key: str) -> None:
    is_long = table.model.grown.options[at] > 10
    with st.container(height=_HEIGHT if is_long else "content", border=False):
        show_html(node_panel.node_panel(table.model, at, table.model.stopped))


def working(table: LessonTable, feature: int, at: int = 0, *, key: str) -> None:
    show_working(candidate_working(Facts(table.model.grown, at), table.candidate(feature, at)), key)


def thresholds(table: LessonTable, feature: int, at: int = 0, *, key: str) -> None:
    figure = split_chart(Facts(table.model.grown, at), table.candidate(feature, at))
    show_chart(figure, key, "The gain of each threshold")


def stumps(table: LessonTable, *, key: str) -> None:
    if pages := root_charts.stump_pages(table.model):
        st.html(memo("lesson_stumps", table, lambda: root_charts.stump_gallery(table.model, pages[0])))


# Of a tree.


def tree(table: LessonTable, at: int = 0, *, key: str) -> None:
    model = table.model
    _draw(model, model.tree, key, lit=model.grown.lineage(at) if at else [])


def written(table: LessonTable, form: Literal["rules", "text", "dict"], *, key: str) -> None:
    grown = table.model.tree
    if form == "rules":
        st.html(rule_table(grown, rules(grown)[0]))
    elif form == "text":
        st.code(tree_text(grown), None)
    else:
        st.code(nested_dict(grown), "python")


def steps(table: LessonTable, one_by_one: bool = False, *, key: str) -> None:
    walkthrough = memo(
        "lesson_steps", (table, one_by_one), lambda: Walkthrough(table.model, one_by_one=one_by_one)
    )
    linked_stage(walkthrough, key=key, height=_HEIGHT + 90)


def smallest(table: LessonTable, *, key: str) -> None:
    _draw(table.model, memo("lesson_smallest", table, lambda: smallest_tree(table.model.sample.train)), key)


def first_question(table: LessonTable, feature: int, *, key: str) -> None:
    names = [one.name for one in table.table.data.features]
    titles = {name: escape.markdown(name) for name in names}
    name = controls.choice(
        st.pills, f"{key}_first", "The first question", titles, names[feature], **_LABELLED
    )
    model = variations.asking_first(table, names.index(name))
    _draw(model, model.tree, key)


def resampled(table: LessonTable, *, key: str) -> None:
    label = "Sample of the rows, drawn with replacement"
    titles = {str(n): str(n or "original") for n in range(13)}
    number = int(controls.choice(st.select_slider, f"{key}_draw", label, titles, **_LABELLED))
    model = (
        memo("lesson_draw", (table, number), lambda: regrown(table.model, number - 1))
        if number
        else table.model
    )
    _draw(model, model.tree, key)


def trace(table: LessonTable, *, key: str) -> None:
    grown, row = table.model.tree, []
    with st.container(horizontal=True):
        for at, feature in enumerate(grown.data.features):
            choices = variations.row_choices(grown.data, at)
            titles, label = {name: name for name in choices}, escape.markdown(feature.name)
            row.append(choices[controls.choice(st.selectbox, f"{key}_{at}", label, titles, **_LABELLED)])
    way = trace_row(grown, np.array(row))
    drawing, words = st.columns([2, 1])
    with drawing:
        tree_stage(grown, key=key, lit=lit_nodes(way), marks=marks(grown, way), height=_HEIGHT)
    words.html(trace_html(grown, way))


def surface(table: LessonTable, *, key: str) -> None:
    model = table.model
    deepest = max(int(model.tree.depth.max()), 1)
    depth = controls.whole_number(st.slider, f"{key}_depth", "Depth", range(deepest + 1), deepest)
    shown = model.repruned(moved(model.settings, "max_depth", depth)).tree
    plane = memo("lesson_plane", table, lambda: plane_for(model))
    show_chart(surface_figure(plane, shown, height=_HEIGHT), key, "The decision surface")
    st.caption(f"{_summary(model, shown)}. {escape.markdown(' '.join(surface_notes(plane, shown)))}")


def slider(table: LessonTable, rule: SliderName, *, key: str) -> None:
    _check_rule(table, rule)
    values = memo("lesson_positions", (table, rule), lambda: positions(table.model, rule))
    _, model = _slide(table.model, rule, values, key)
    _draw(model, model.tree, key)


def error_curve(table: LessonTable, rule: SliderName, *, key: str) -> None:
    _check_rule(table, rule)
    sweep = swept(table, rule)
    at, model = _slide(table.model, rule, sweep.values, key)
    show_chart(curves.error_curve(model, sweep, _HEIGHT - 20), key, "Training and validation error")
    figures = readouts(
        model, sweep.leaves[at], sweep.training[at], sweep.validation[at] if sweep.validation else None
    )
    st.markdown(" · ".join(f"{name} **{figure}**" for name, figure in figures.items()))


def _check_rule(table: LessonTable, rule: SliderName) -> None:
    if rule == "min_cv" and table.table.data.classes:
        raise InputError("min_cv needs a numeric target.")


def _slide(model: Model, rule: str, values: list[float | None], key: str) -> tuple[int, Model]:
    names = [value_text(rule, value) for value in values]
    own = value_text(rule, getattr(model.settings, rule))
    name = own
    if len(names) > 1:
        titles, label = {name: name for name in names}, RULES[rule].label
        name = controls.choice(
            st.select_slider, f"{key}_at", label, titles, own if own in names else None, **_LABELLED
        )
    at = names.index(name)
    return at, model.repruned(moved(model.settings, rule, values[at]))


def _draw(model: Model, shown: Tree, key: str, lit: list[int] | None = None) -> None:
    levels = 1 + int(model.grown.depth.max())
    tree_stage(shown, key=key, lit=lit or (), height=min(max(_HEIGHT, _LEVEL * levels), _TALLEST))
    st.caption(_summary(model, shown))


def _summary(model: Model, shown: Tree) -> str:
    return summary_line(summarise(shown, model.sample), shown.data)


_ALL: tuple[Function, ...] = (
    *(playground, weighting, truth_table, table, gains, working, thresholds, stumps, tree, written, steps),
    *(smallest, first_question, resampled, trace, surface, slider, error_curve),
)
PIECES = {piece.__name__: piece for piece in _ALL}
