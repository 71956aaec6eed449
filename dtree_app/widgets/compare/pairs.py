"""The Compare page's views of two trees side by side."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_app.render import escape
from dtree_app.render.panels.tree_summaries import contradiction_table, cross_validated_line, summary_line
from dtree_app.render.templates import html
from dtree_app.render.words.parting import Side, parting_sentence, smallest_sentence
from dtree_app.render.words.terms import capital, criterion_names
from dtree_app.widgets.grow.overrule import summary_of
from dtree_app.widgets.shared.stage import tree_stage
from dtree_app.widgets.state import background, controls, session
from dtree_app.widgets.state.memory import memo
from dtree_core.data import Dataset
from dtree_core.errors import InputError
from dtree_core.growth import Progress, grow_tree
from dtree_core.model import Model
from dtree_core.pruning.by_hand import greedy
from dtree_core.scoring.sampling import Sample
from dtree_core.scoring.validation import Estimate, can_validate, holds_out
from dtree_core.settings import algorithm_titles
from dtree_core.tree import Tree
from dtree_core.what_if.comparison import (
    first_parting,
    unpruned,
    validate_each,
    validate_pruning,
    with_criterion,
    with_preset,
)
from dtree_core.what_if.smallest import Contradiction, consistent_settings, smallest_tree

TREE_HEIGHT = 430


def presets() -> None:
    names = algorithm_titles(session.table().data.task)
    settings = session.work().settings
    _chosen_pair(names, lambda name: Side(names[name], session.fit(with_preset(settings, name))))


def criteria() -> None:
    task, settings = session.table().data.task, session.work().settings
    names = criterion_names(task)
    _chosen_pair(
        names, lambda name: Side(f"the {names[name]} tree", session.fit(with_criterion(settings, name)))
    )


def yours() -> None:
    model = session.model()
    if not model.settings.edited_by_hand:
        st.info(
            "Your tree is still the greedy one. Change a test in the Overrule tab, under the tree on Grow."
        )
        st.page_link("pages/grow.py", label="Go to Grow")
        return
    _fixed_pair(Side("your tree", model), Side("the greedy tree", session.fit(greedy(model.settings))))


def pruned() -> None:
    model = session.model()
    if model.tree.size[0] == model.grown.size[0]:
        st.info("Nothing is pruned yet, so this is the full tree. Move a slider on Prune, or choose C4.5.")
        st.page_link("pages/prune.py", label="Go to Prune")
        return
    full = memo("full", model, lambda: unpruned(model), size=1)
    columns = _fixed_pair(Side("the pruned tree", model), Side("the full tree", full))
    _cross_validate(columns, (model,), partial(validate_pruning, model))


def smallest() -> None:
    model = session.model()
    data, criterion = model.sample.train, model.settings.criterion

    def search(progress: Progress) -> tuple[Tree, Tree] | InputError:
        try:
            least = smallest_tree(data, criterion, progress)
        except InputError as refusal:
            return refusal.with_traceback(None)
        return grow_tree(data, consistent_settings(criterion)), least

    found = background.job("smallest", (data, criterion), search, "Trying every tree…")
    if isinstance(found, InputError):
        _refusal(data, found)
    elif found:
        parting = first_parting(*found)
        lead_sentence(smallest_sentence(*found, parting))
        marks = parting if parting and found[0].leaves[0] > found[1].leaves[0] else (None, None)
        for at, (column, title) in enumerate(zip(st.columns(2), ("Greedy", "Smallest"), strict=True)):
            with column:
                _heading(title, found[at], model.sample)
                _tree(found[at], at, marks[at])
        st.caption("Both give each category a branch and go on until every row is right. Empty leaves count.")


def _refusal(data: Dataset, refusal: InputError) -> None:
    st.info(escape.markdown(str(refusal)))
    if isinstance(refusal, Contradiction):
        st.html(contradiction_table(data, refusal.rows))


def _chosen_pair[Name: str](names: Mapping[Name, str], side_for: Callable[[Name], Side]) -> None:
    sentence, columns = st.container(), st.columns(2)
    options = {name: capital(text) for name, text in names.items()}
    rows = [column.container(horizontal=True, vertical_alignment="center") for column in columns]
    chosen = [
        controls.choice(row.selectbox, place, capital(place), options, default, width=180, filter_mode=None)
        for row, place, default in zip(rows, ("left", "right"), names, strict=False)
    ]
    sides = [side_for(name) for name in chosen]
    with sentence:
        marks = _explain(*sides)
    for at, (_, model) in enumerate(sides):
        rows[at].markdown(_figures(model.tree, model.sample))
        with columns[at]:
            _tree(model.tree, at, marks[at])
    models = tuple(model for _, model in sides)
    _cross_validate(columns, models, partial(validate_each, models))


def _fixed_pair(*sides: Side) -> Sequence[DeltaGenerator]:
    marks, columns = _explain(*sides), st.columns(2)
    for at, (column, (name, model)) in enumerate(zip(columns, sides, strict=True)):
        with column:
            _heading(capital(name), model.tree, model.sample)
            _tree(model.tree, at, marks[at])
    return columns


def _cross_validate(
    columns: Sequence[DeltaGenerator], models: tuple[Model, ...], work: Callable[[Progress], list[Estimate]]
) -> None:
    """Training accuracy flatters the larger tree. Held-out rows, if any, are in the headings."""
    if holds_out(models[0]) or not can_validate(models[0]):
        return
    if estimates := background.job("compared", models, work, "Cross-validating both trees…", wait=0.2):
        for column, estimate in zip(columns, estimates, strict=True):
            column.markdown(cross_validated_line(estimate, models[0].tree.data))


def _explain(left: Side, right: Side) -> tuple[int | None, int | None]:
    """Says where the trees part, and gives that node in each."""
    trees = (left.model.tree, right.model.tree)
    parting = memo("parting", trees, lambda: first_parting(*trees), size=2)
    lead_sentence(parting_sentence(left, right, parting))
    return parting or (None, None)


def _heading(title: str, tree: Tree, sample: Sample) -> None:
    st.markdown(f"**{title}** · {_figures(tree, sample)}")


def _figures(tree: Tree, sample: Sample) -> str:
    return summary_line(summary_of(tree, sample), tree.data)


def _tree(tree: Tree, at: int, mark: int | None) -> None:
    marks = {} if mark is None else {mark: "they part here"}
    tree_stage(tree, key=f"compare_tree_{at}", marks=marks, height=TREE_HEIGHT)


def lead_sentence(text: str) -> None:
    """The view's finding, large enough for a hall."""
    st.html(html(t'<p class="finding" style="font-size: 1.15rem; line-height: 1.35">{text}</p>'))
