"""Why two trees part where they do, in one sentence with the figures."""

from typing import NamedTuple

import numpy as np

from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.reasons import why_leaf
from dtree_app.render.words.terms import TERMS, capital
from dtree_core.explain.candidates import Candidate, Standing
from dtree_core.model import Model
from dtree_core.pruning.methods import Stop
from dtree_core.search.split_arrays import SplitArrays
from dtree_core.splits import CategorySplit
from dtree_core.text.wording import counted, listed
from dtree_core.tree import Tree
from dtree_core.what_if.comparison import Parting, measures_of


class Side(NamedTuple):
    """One of two trees that are compared."""

    name: str
    """As it reads inside a sentence: "CART", "the greedy tree"."""
    model: Model


def place_text(tree: Tree, node: int) -> str:
    return f"under {phrases.where(tree, node, 2)}" if node else "at the root"


def parting_sentence(left: Side, right: Side, parting: Parting | None) -> str:
    if parting is None:
        return f"{capital(left.name)} and {right.name} divide the rows in the same way at every node."
    first = _clause(left, parting.left, right, parting.right)
    second = _clause(right, parting.right, left, parting.left)
    return f"They part {place_text(left.model.tree, parting.left)}: {first}, while {second}."


def smallest_sentence(greedy: Tree, smallest: Tree, parting: Parting | None) -> str:
    ours, least = (counted(tree.leaves[0], "leaf") for tree in (greedy, smallest))
    if greedy.leaves[0] == smallest.leaves[0] or parting is None:
        return f"Greedy growth did as well as can be: no tree with fewer than {least} gets every row right."
    taken, better = Facts(greedy, parting.left), Facts(smallest, parting.right)
    tie = any(candidate.feature == _chosen(better).feature for candidate in taken.table.tied)
    cause = "by the tie rule" if tie else "looking one test ahead"
    return (
        f"Greedy growth needs {ours} where {smallest.leaves[0]:,} are enough. They part "
        f"{place_text(greedy, parting.left)}: {cause}, it takes {_scored(taken)}, "
        f"while the smallest tree takes {_scored(better)}."
    )


def _clause(side: Side, node: int, other: Side, other_node: int) -> str:
    """What one tree does at the node, and why it does not do as the other does."""
    model, tree, theirs = side.model, side.model.tree, other.model.tree
    if tree.is_leaf(node):
        return _leaf_clause(side, node)
    if _is_raised(model, node):
        test = phrases.split_name(tree.data, tree.splits[node])
        return f"{side.name} has {test}, which its pruning raised from further down"
    facts = Facts(model.grown, node)
    if tree.forced[node]:
        return f"you chose {_scored(facts)}"
    if theirs.is_leaf(other_node) or theirs.forced[other_node] or _is_raised(other.model, other_node):
        return f"{side.name} takes {_scored(facts)}"
    if theirs.splits.feature[other_node] == tree.splits.feature[node]:
        return f"{side.name} {_same_feature(facts, theirs.splits.take(np.array([other_node])), theirs)}"
    return f"{side.name} {_other_feature(facts, int(theirs.splits.feature[other_node]))}"


def _leaf_clause(side: Side, node: int) -> str:
    name, model = side
    reason = model.tree.reason(node)
    if reason < Stop.COLLAPSED:
        return f"{name} stops because {why_leaf(model, node)}"
    if reason == Stop.RAISED:
        return f"{name} has a leaf because {why_leaf(model, node)}"
    test = phrases.split_mention(model.tree.data, model.tree.splits[node])
    if reason == Stop.BY_HAND:
        return f"{name} has a leaf because you cut the test on {test}"
    return f"{name} had a test on {test}, which was pruned because {why_leaf(model, node)}"


def _is_raised(model: Model, node: int) -> bool:
    way = model.tree.lineage(node)
    return bool((model.tree.first_child[way] != model.grown.first_child[way]).any())


def _chosen(facts: Facts) -> Candidate:
    assert facts.table.chosen is not None
    return facts.table.chosen


def _scored(facts: Facts) -> str:
    """As in "Outlook (information gain 0.247)"."""
    chosen, measure = _chosen(facts), TERMS[facts.quoted_key].name
    test = phrases.split_name(facts.data, chosen.split)
    return f"{test} ({measure} {facts.shown(chosen)}{_penalties(facts, chosen)})"


def _penalties(facts: Facts, *candidates: Candidate) -> str:
    """A clause on what C4.5 took off these tests' gains. Empty if it took nothing."""
    paid = [
        f"{facts.shown(c, 'penalty')} on {phrases.feature_name(facts.data, c.feature)}"
        for c in candidates
        if c.penalty
    ]
    kind = "a threshold penalty" if len(paid) == 1 else "threshold penalties"
    return f", after {kind} of {listed(paid)}" if paid else ""


def _other_feature(facts: Facts, feature: int) -> str:
    chosen, name = _chosen(facts), phrases.feature_name(facts.data, feature)
    rival = next((candidate for candidate in facts.table.candidates if candidate.feature == feature), None)
    if rival is None:
        return f"takes {_scored(facts)}, since {name} would leave its branches too few rows"
    if rival.standing == Standing.PENALISED:
        gain, penalty = facts.shown(rival, "information_gain"), facts.shown(rival, "penalty")
        return f"takes {_scored(facts)}, since {name} gains {gain} and pays a penalty of {penalty}"
    if rival.standing == Standing.BELOW_AVERAGE and rival.score >= chosen.score - facts.tolerance:
        gain, average = facts.shown(rival, "net_gain"), facts.text(facts.table.average_gain or 0)
        kind = phrases.net_gain_name(rival)
        return f"takes {_scored(facts)}, since the {kind} of {name}, {gain}, is below the average, {average}"
    if rival in facts.table.tied:
        rule = phrases.tie_winner(facts.tree.settings)
        return f"finds a tie with {name} and takes the {rule} column, {_scored(facts)}"
    test, measure = phrases.split_name(facts.data, chosen.split), TERMS[facts.quoted_key].name
    scores = f"{facts.shown(chosen)}, against {facts.shown(rival)} for {name}"
    return f"takes {test} ({measure} {scores}{_penalties(facts, chosen, rival)})"


def _same_feature(facts: Facts, rival: SplitArrays, theirs: Tree) -> str:
    """The clause for trees that test one feature with other thresholds or groups."""
    chosen, branching = _chosen(facts), facts.tree.settings.branching
    if isinstance(chosen.split, CategorySplit) and branching != theirs.settings.branching:
        if branching == "multiway":
            return f"makes a branch for each category of {_scored(facts)}"
        return f"makes only two branches, {_scored(facts)}"
    # Within one feature, gain ratio too goes by the gain.
    key = facts.after_key if facts.quotes_index else facts.gain_key
    measures, test = measures_of(facts.tree, facts.node, rival), phrases.split_name(facts.data, chosen.split)
    own = f"{TERMS[key].name} {facts.shown(chosen, key)}"
    lead = chosen.measures[facts.gain_key] - measures[facts.gain_key]
    if lead < -facts.tolerance:
        return f"takes {test} ({own}), the best of the tests that it may try"
    if lead <= facts.tolerance:
        return f"finds that the two tie ({own}) and takes {test} by its tie rule"
    return f"takes {test} ({own}, against {facts.text(measures[key])} for the other)"
