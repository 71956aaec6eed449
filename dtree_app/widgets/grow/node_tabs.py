"""The Grow page's tabs about one node: the clicked one, or else the step's. None gives a later step away."""

from dataclasses import dataclass

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.charts.split_chart import chart_caption, split_chart
from dtree_app.render.panels.node_rows import rows_html
from dtree_app.render.panels.pseudocode import pseudocode_html
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.terms import criterion_titles
from dtree_app.render.working.arithmetic import ROUNDING, average_working, candidate_working, node_working
from dtree_app.widgets.shared.chart import show_chart
from dtree_app.widgets.shared.showing import show_html, show_working
from dtree_app.widgets.state import controls, session
from dtree_core.criteria import CriterionName
from dtree_core.data import Dataset
from dtree_core.explain.candidates import Candidate
from dtree_core.explain.steps import Phase, Walkthrough
from dtree_core.splits import LINEAR

_PILLS_LENGTH = 90


@dataclass(frozen=True)
class _Focus:
    facts: Facts
    scored: list[Candidate]
    """Those whose figures are on show."""
    usual: Candidate | None = None
    """The one that the step is about."""


def working_tab(walkthrough: Walkthrough, step: int, clicked: int | None) -> None:
    focus = _focus(walkthrough, step, clicked)
    facts = focus.facts
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        candidate = _pick_candidate(focus, focus.scored)
        criterion = _pick_criterion(facts)
    lines = node_working(facts, criterion)
    if candidate:
        lines += candidate_working(facts, candidate, criterion)
        if criterion == "gain-ratio" and len(focus.scored) == len(facts.table.candidates):
            lines += average_working(facts)
    show_working(lines)
    if candidate:
        st.caption(ROUNDING)
    elif facts.weight and facts.table.candidates:
        st.caption("Step on to see the working for each feature.")


def rows_tab(walkthrough: Walkthrough, step: int, clicked: int | None) -> None:
    focus = _focus(walkthrough, step, clicked)
    if not focus.facts.weight:
        st.caption("No rows reach this node.")
        return
    candidate = _pick_candidate(focus, focus.scored)
    show_html(rows_html(focus.facts, candidate.split if candidate else None))


def split_chart_tab(walkthrough: Walkthrough, step: int, clicked: int | None) -> None:
    focus = _focus(walkthrough, step, clicked)
    facts = focus.facts
    offered = {c.feature: c for c in (*facts.table.candidates, *focus.scored)}
    candidate = _pick_candidate(focus, list(offered.values()))
    if candidate is None:
        st.caption("This node has no split to chart. Click a node that has a test.")
        return
    figure = split_chart(facts, candidate, scored=candidate in focus.scored)
    name = phrases.feature_name(facts.data, candidate.feature)
    show_chart(figure, "split_chart", alt=f"This node's rows by {name}")
    if caption := chart_caption(facts, candidate):
        st.caption(caption)


def algorithm_tab(walkthrough: Walkthrough, step: int, clicked: int | None) -> None:
    show_html(pseudocode_html(walkthrough, step, clicked))


def _focus(walkthrough: Walkthrough, step: int, clicked: int | None) -> _Focus:
    model, position = walkthrough.model, walkthrough.position(step)
    node = position.node if clicked is None else clicked
    facts = Facts(model.grown, node)
    if clicked is None and position.phase == Phase.ROWS:
        return _Focus(facts, [])
    table = facts.table
    if clicked is None and position.phase == Phase.CANDIDATES:
        seen = list(table.candidates[: position.shown])
        if session.screen().vote:
            seen = seen[:-1] if position.shown else []
        return _Focus(facts, seen, seen[-1] if seen and position.shown else None)
    chosen = table.chosen
    scored = [chosen if chosen and chosen.feature == c.feature else c for c in table.candidates]
    return _Focus(facts, scored, chosen or table.best)


def _pick_candidate(focus: _Focus, offered: list[Candidate]) -> Candidate | None:
    """The page's choice `feature`, which holds across the tabs."""
    if not offered:
        return None
    data = focus.facts.data
    by_name = {feature_key(data, candidate): candidate for candidate in offered}
    usual = feature_key(data, focus.usual or offered[0])
    if sum(len(name) + 4 for name in by_name) <= _PILLS_LENGTH:
        titles = {name: escape.markdown(name) for name in by_name}
        return by_name[controls.choice(st.pills, "feature", "Feature", titles, usual)]
    titles = {name: escape.in_order(name) for name in by_name}
    return by_name[controls.choice(st.selectbox, "feature", "Feature", titles, usual, width=340)]


def feature_key(data: Dataset, candidate: Candidate) -> str:
    """How the choice `feature` names a candidate."""
    return "Linear test" if candidate.feature == LINEAR else data.features[candidate.feature].name


def _pick_criterion(facts: Facts) -> CriterionName:
    titles = criterion_titles(facts.data.task)
    return controls.choice(st.segmented_control, "measure", "Measure", titles, facts.tree.criterion.name)
