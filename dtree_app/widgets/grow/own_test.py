"""The test that a user puts together on Overrule: the page's choices `feature`, `threshold` and `group`."""

import math
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import streamlit as st

from dtree_app.render import escape
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.terms import TERMS
from dtree_app.widgets.grow.node_tabs import feature_key
from dtree_app.widgets.state import controls, session
from dtree_app.workspace.links import texts_of
from dtree_core.explain.candidates import Candidate
from dtree_core.model import Model
from dtree_core.pruning import by_hand
from dtree_core.settings import Settings
from dtree_core.splits import CategorySplit, Split, ThresholdSplit

_EPOCH, _DAY = datetime(1970, 1, 1), timedelta(days=1)


def offer_test(model: Model, node: int, label: str) -> None:
    facts, shows_scores = Facts(model.grown, node), _shows_scores(model, node)
    titles = {
        name: escape.in_order(phrases.split_name(facts.data, candidate.split))
        + f"  ·  {TERMS[facts.quoted_key].name} {facts.shown(candidate)}" * shows_scores
        for name, candidate in _candidates(model, node).items()
    }

    def choose(name: str) -> None:
        session.choose(feature=name, threshold=None, group=None)

    chosen = feature_key(facts.data, _candidate(model, node))
    controls.select(st.selectbox, f"overrule_{node}", label, titles, chosen, choose)
    split = _split(model, node)
    if isinstance(split, ThresholdSplit):
        _offer_moment(split) if split.column.is_date else _offer_threshold(split)
    elif (group := _group(split)) is not None:
        names = {name: name for branch in (0, 1) for name in split.categories(branch)}
        look: dict[str, Any] = {"width": 320, "wrap": False}
        controls.select(
            st.multiselect,
            "group",
            "First branch",
            names,
            group,
            lambda new: session.choose(group=new),
            **look,
        )


def with_chosen_test(model: Model, node: int) -> Settings:
    """Raises InputError if the test sends every row the same way."""
    best, split = _candidate(model, node).split, _split(model, node)
    if isinstance(split, ThresholdSplit):
        return by_hand.force(model, node, best, threshold=_threshold(split))
    return by_hand.force(model, node, best, group=_group(split))


def _shows_scores(model: Model, node: int) -> bool:
    """In a vote, the class has yet to guess the winner."""
    return not session.screen().vote or bool(model.grown.forced[node])


def _candidates(model: Model, node: int) -> dict[str, Candidate]:
    facts = Facts(model.grown, node)
    listed = facts.ranked if _shows_scores(model, node) else facts.table.candidates
    return {feature_key(facts.data, candidate): candidate for candidate in listed}


def _candidate(model: Model, node: int) -> Candidate:
    candidates, own = _candidates(model, node), model.grown.splits.feature[node]
    usual = next((name for name, candidate in candidates.items() if candidate.feature == own), None)
    return candidates[controls.chosen("feature", candidates, usual if _shows_scores(model, node) else None)]


def _split(model: Model, node: int) -> Split:
    """The node's own test if it is on the chosen feature, else that feature's best."""
    best, own = _candidate(model, node).split, model.grown.split(node)
    return own if own and own.feature == best.feature else best


def _threshold(split: ThresholdSplit) -> float:
    def read(text: str) -> float:
        if not math.isfinite(float(text)):
            raise ValueError
        return float(text)

    return session.choice("threshold", read, split.threshold)


def _group(split: CategorySplit) -> list[str] | None:
    """None unless the test is two-way, and there is more than one way to group its categories."""
    if split.branches != 2 or sum(map(len, split.groups)) < 3:
        return None
    known = {name: name for branch in (0, 1) for name in split.categories(branch)}
    return session.choice("group", lambda text: [known[name] for name in texts_of(text)], split.categories(0))


def _offer_threshold(split: ThresholdSplit) -> None:
    usual, threshold = float(split.threshold_text), _threshold(split)

    def choose(typed: float) -> None:  # the + button adds noise
        session.choose(threshold=None if typed == usual else float(f"{typed:.15g}"))

    look = {"step": float(f"{split.gap[1] - split.gap[0]:.1g}"), "format": "%g", "width": 190}
    shown = usual if threshold == split.threshold else threshold
    controls.field(st.number_input, "threshold", "Threshold", shown, choose, **look)


def _offer_moment(split: ThresholdSplit) -> None:
    usual = np.datetime64(split.threshold_text, "ms").astype("datetime64[m]").item()  # it has no seconds
    days = min(max(_threshold(split), (datetime.min - _EPOCH).days), (datetime.max - _EPOCH).days)
    shown = usual if days == split.threshold else _EPOCH + timedelta(minutes=round(days * 24 * 60))

    def choose(moment: datetime) -> None:
        session.choose(threshold=None if moment == usual else (moment - _EPOCH) / _DAY)

    look = {"min_value": datetime.min, "max_value": datetime.max, "format": "YYYY-MM-DD", "width": 220}
    controls.field(st.datetime_input, "moment", "Threshold", shown, choose, **look)
