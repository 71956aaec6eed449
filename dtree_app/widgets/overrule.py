"""Overrule: put another test at a node, or end the branch there, and see what the tree becomes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from dtree_app.render import escape, phrases
from dtree_app.render.facts import facts_at
from dtree_app.render.parting import place_text
from dtree_app.render.reasons import why_leaf
from dtree_app.render.summaries import summary_table
from dtree_app.render.terms import TERMS
from dtree_app.widgets import session
from dtree_app.widgets.memory import memo
from dtree_app.widgets.stage_link import Link
from dtree_core import overruling
from dtree_core.candidates import Candidate
from dtree_core.comparison import Summary, summarise
from dtree_core.errors import InputError
from dtree_core.model import Model
from dtree_core.sampling import Sample
from dtree_core.settings import Settings
from dtree_core.splits import CategorySplit, Split, ThresholdSplit
from dtree_core.steps import Phase, Walkthrough
from dtree_core.tree import Tree

Apply = Callable[[Settings], None]

_HAND_BACK = "Let the algorithm choose"


def overrule(walkthrough: Walkthrough, step: int, node: int | None = None) -> None:
    """For the clicked node, or else the step's."""
    at = walkthrough.position(step).node if node is None else node
    controls, outcome = st.columns([4, 3], gap="large")
    with controls:
        _controls(walkthrough.model, at, partial(_apply, walkthrough, step, at))
    with outcome, st.container(gap="xxsmall"):
        _outcome(walkthrough.model)


def overrule_menu(walkthrough: Walkthrough, step: int, node: int | None, stage: str) -> None:
    """Lecture mode's short form. The tests are in column order and unscored, so they give no vote away."""
    model, at = walkthrough.model, walkthrough.position(step).node if node is None else node
    candidates = facts_at(model.grown, at).table.candidates if overruling.can_split(model, at) else ()
    splits = {f"{at} {candidate.feature}": candidate.split for candidate in candidates}
    options = {name: phrases.split_name(model.grown.data, split) for name, split in splits.items()}
    if (handed_back := overruling.hand_back(model, at)) != model.settings:
        options[f"{at} back"] = _HAND_BACK
    if choice := Link.of(stage).menu("Overrule", options):
        settings = overruling.force(model, at, splits[choice]) if choice in splits else handed_back
        _apply(walkthrough, step, at, settings)


def _apply(walkthrough: Walkthrough, step: int, node: int, settings: Settings) -> None:
    # The walkthrough carries its position over to the new tree. A cut shows only once growth is over.
    growing = step < walkthrough.growth_steps and set(settings.cut) <= set(walkthrough.model.settings.cut)
    session.set_step(walkthrough.step_of(node, Phase.DECISION if growing else Phase.DONE))
    session.set_settings(settings)
    st.rerun()


def summary_of(tree: Tree, sample: Sample) -> Summary:
    return memo("summary", tree, lambda: summarise(tree, sample), size=6)


def _controls(model: Model, node: int, apply: Apply) -> None:
    tree, settings = model.stopped, model.settings
    place = place_text(tree, node)
    if not overruling.can_split(model, node):
        st.markdown(escape.markdown(f"No test can go {place}: {why_leaf(model, node, model.grown)}."))
        st.caption("Click another node in the tree to overrule the algorithm there.")
        return
    # A new key for each node and tree, so that a choice made for one is never offered for another.
    key = f"overrule_{hash((model.grown, node))}"
    with st.container(horizontal=True):
        split = _choose_test(model, node, f"Test {place}", key).split
        threshold = _choose_threshold(model, node, split, f"{key}_{split.feature}")
        group = _choose_group(model, node, split, f"{key}_{split.feature}")
    problem = st.empty()  # under the buttons it would be out of sight
    with st.container(horizontal=True):
        use = st.button("Use this test", type="primary", key="overrule_use")
        is_cut = tree.path(node) in settings.cut
        if st.button("Make it a leaf", key="overrule_leaf", disabled=is_cut or tree.is_leaf(node)):
            apply(overruling.end_branch(model, node))
        handed_back = overruling.hand_back(model, node)
        if st.button(_HAND_BACK, disabled=handed_back == settings):
            apply(handed_back)
        _offer_to_keep(model, apply)
    if use:
        try:
            apply(overruling.force(model, node, split, threshold, group))
        except InputError as error:
            problem.error(escape.markdown(str(error)))
    if is_cut:
        st.caption("You made this node a leaf. Its branches still grow, and are cut in the last steps.")


def _offer_to_keep(model: Model, apply: Apply) -> None:
    for node in overruling.lost_tests(model)[:1]:
        why = f"A stopping rule or pruning removes your test {place_text(model.grown, node)}."
        if st.button("Keep my pruned test", help=escape.markdown(why)):
            apply(overruling.keep(model, node))


def _choose_test(model: Model, node: int, label: str, key: str) -> Candidate:
    tree, facts = model.grown, facts_at(model.grown, node)
    choices, measure = facts.ranked, TERMS[facts.quoted_key].name
    texts = [f"{phrases.split_name(tree.data, c.split)}  ·  {measure} {facts.shown(c)}" for c in choices]
    own = next((at for at, choice in enumerate(choices) if choice.feature == tree.splits.feature[node]), 0)
    if session.option("vote") and not tree.forced[node]:  # the class has yet to guess the winner
        choices, own, key = list(facts.table.candidates), 0, f"{key}_vote"
        texts = [phrases.split_name(tree.data, choice.split) for choice in choices]
    return choices[st.selectbox(escape.markdown(label), range(len(texts)), own, texts.__getitem__, key=key)]


def _choose_threshold(model: Model, node: int, split: Split, key: str) -> float | None:
    """None for categories, and where the user leaves the best threshold alone."""
    if isinstance(split, CategorySplit):
        return None
    own = model.grown.split(node)
    shown = own if isinstance(own, ThresholdSplit) and own.feature == split.feature else split
    text = shown.threshold_text
    if split.column.is_date:
        start = np.datetime64(text, "ms").astype("datetime64[m]").item()  # the widget has no seconds
        limits: dict[str, Any] = {"min_value": start.min, "max_value": start.max}
        moment = st.datetime_input("Threshold", start, key=key, format="YYYY-MM-DD", width=220, **limits)
        days = float((np.datetime64(moment) - np.datetime64(0, "D")) / np.timedelta64(1, "D"))
        return shown.threshold if moment == start else days
    step = float(f"{shown.gap[1] - shown.gap[0]:.1g}")
    typed = st.number_input("Threshold", value=float(text), step=step, format="%g", key=key, width=190)
    return shown.threshold if typed == float(text) else float(f"{typed:.15g}")  # its + button adds noise


def _choose_group(model: Model, node: int, split: Split, key: str) -> list[str] | None:
    """None unless the test is two-way, and there is more than one way to group its categories."""
    if not isinstance(split, CategorySplit) or split.branches != 2 or sum(map(len, split.groups)) < 3:
        return None
    own = model.grown.split(node)
    shown = own if isinstance(own, CategorySplit) and own.feature == split.feature else split
    first, second = (shown.categories(branch) for branch in (0, 1))
    return st.multiselect("First branch", [*first, *second], first, key=key, width=320, wrap=False)


def _outcome(model: Model) -> None:
    greedy = session.fit(overruling.greedy(model.settings))
    summaries = {"Greedy": summary_of(greedy.tree, greedy.sample)}
    if model.settings.edited_by_hand:
        summaries = {"Yours": summary_of(model.tree, model.sample), **summaries}
    st.html(summary_table(summaries, model.tree.data))
    if not model.settings.edited_by_hand:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Back to the greedy tree", type="tertiary"):
            session.set_settings(greedy.settings)
            st.rerun()
        st.page_link("pages/compare.py", label="See them side by side", query_params={"view": "yours"})
