"""Overrule: put another test at a node, or end the branch there, and see what the tree becomes."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.panels.tree_summaries import summary_table
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.parting import place_text
from dtree_app.render.words.reasons import why_leaf
from dtree_app.widgets.grow.own_test import offer_test, with_chosen_test
from dtree_app.widgets.shared.stage import Menu
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_app.workspace import edits
from dtree_core.explain.steps import Phase, Walkthrough
from dtree_core.model import Model
from dtree_core.pruning import by_hand
from dtree_core.scoring.sampling import Sample
from dtree_core.settings import Settings
from dtree_core.splits import Split
from dtree_core.tree import Tree
from dtree_core.what_if.comparison import Summary, summarise

Apply = Callable[[Settings], None]

_HAND_BACK = "Let the algorithm choose"


def overrule(walkthrough: Walkthrough, step: int, node: int | None = None) -> None:
    """For the clicked node, or else the step's."""
    at = walkthrough.position(step).node if node is None else node
    test, outcome = st.columns([4, 3], gap="large")
    with test:
        _controls(walkthrough.model, at, partial(_apply, walkthrough, step, at))
    with outcome, st.container(gap="xxsmall"):
        _outcome(walkthrough.model)


def overrule_menu(walkthrough: Walkthrough, step: int, node: int | None) -> Menu:
    """Lecture mode's short form. The tests are in column order and unscored, so they give no vote away."""
    model, at = walkthrough.model, walkthrough.position(step).node if node is None else node
    apply = partial(_apply, walkthrough, step, at)

    def force(split: Split) -> None:
        apply(by_hand.force(model, at, split))

    acts: dict[str, tuple[str, Callable[[], None]]] = {}
    for candidate in Facts(model.grown, at).table.candidates if by_hand.can_split(model, at) else ():
        name = phrases.split_name(model.grown.data, candidate.split)
        acts[f"{at} {candidate.feature}"] = (name, partial(force, candidate.split))
    if (handed_back := by_hand.hand_back(model, at)) != model.settings:
        acts[f"{at} back"] = (_HAND_BACK, partial(apply, handed_back))
    return Menu("Overrule", acts)


def _apply(walkthrough: Walkthrough, step: int, node: int, settings: Settings) -> None:
    model = walkthrough.model
    if model.settings != session.work().settings:  # a second click, on a tree that has changed since
        return
    session.rework(edits.by_hand, model.grown.path(node), settings)
    # This step is carried over to the new tree. A cut shows only once growth is over.
    growing = step < walkthrough.growth_steps and set(settings.cut) <= set(model.settings.cut)
    session.edit(edits.viewing, step=walkthrough.step_of(node, Phase.DECISION if growing else Phase.DONE))
    session.choose(node=None, feature=None, threshold=None, group=None)


def summary_of(tree: Tree, sample: Sample) -> Summary:
    return memo("summary", tree, lambda: summarise(tree, sample), size=6)


def _controls(model: Model, node: int, apply: Apply) -> None:
    tree, settings = model.stopped, model.settings
    place = place_text(tree, node)
    if not by_hand.can_split(model, node):
        st.markdown(escape.markdown(f"No test can go {place}: {why_leaf(model, node, model.grown)}."))
        st.caption("Click another node in the tree to overrule the algorithm there.")
        return
    with st.container(horizontal=True):
        offer_test(model, node, escape.markdown(f"Test {place}"))

    def use() -> None:
        apply(with_chosen_test(model, node))

    is_cut, handed_back = tree.path(node) in settings.cut, by_hand.hand_back(model, node)
    with st.container(horizontal=True):
        controls.button("Use this test", use, type="primary")
        leaf = by_hand.end_branch(model, node)
        controls.button("Make it a leaf", apply, leaf, disabled=is_cut or tree.is_leaf(node))
        controls.button(_HAND_BACK, apply, handed_back, disabled=handed_back == settings)
        for lost in by_hand.lost_tests(model)[:1]:
            why = escape.markdown(
                f"A stopping rule or pruning removes your test {place_text(model.grown, lost)}."
            )
            controls.button("Keep my pruned test", apply, by_hand.keep(model, lost), help=why)
    if is_cut:
        st.caption("You made this node a leaf. Its branches still grow, and are cut in the last steps.")


def _outcome(model: Model) -> None:
    greedy = session.fit(by_hand.greedy(model.settings))
    summaries = {"Greedy": summary_of(greedy.tree, greedy.sample)}
    if model.settings.edited_by_hand:
        summaries = {"Yours": summary_of(model.tree, model.sample), **summaries}
    st.html(summary_table(summaries, model.tree.data))
    if not model.settings.edited_by_hand:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.button(
            "Back to the greedy tree", session.rework, edits.with_settings, greedy.settings, type="tertiary"
        )
        controls.button(
            "See them side by side", partial(session.go_to, "compare", view="yours"), type="tertiary"
        )
