"""The questions at a node: their words, their hints and how each is marked. All text is plain."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from dtree_app.practice.marking import Verdict
from dtree_app.practice.slips import AnswerKey, Score, mean_key, node_key, score_key
from dtree_app.render.words import phrases
from dtree_app.render.words.criterion_words import CRITERION_WORDS
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.terms import TERMS, impurity_name
from dtree_core.criteria import TOLERANCE
from dtree_core.explain.candidates import Candidate, NodeTable, threshold_curve
from dtree_core.pruning.methods import Stop
from dtree_core.search.level import Level, Tally
from dtree_core.search.measures import Outcome
from dtree_core.search.routing import rows_at
from dtree_core.splits import Split, ThresholdSplit
from dtree_core.text import display
from dtree_core.text.wording import counted
from dtree_core.tree import Tree


class Topic(Enum):
    STOP = auto()
    IMPURITY = auto()
    THRESHOLD = auto()
    SCORE = auto()
    CHOICE = auto()
    MEAN = auto()


@dataclass(frozen=True)
class Option:
    label: str
    verdict: Verdict
    feature: int | None = None
    threshold: float | None = None
    leaf: int | None = None
    """The class of the leaf that it makes, or 0 for a leaf that predicts a number."""


@dataclass(frozen=True)
class Quiz:
    """One question. It has either a `key`, for a typed figure, or `options`."""

    kind: Topic
    prompt: str
    hints: tuple[str, ...]
    name: str = ""
    key: AnswerKey | None = None
    options: tuple[Option, ...] = ()
    candidate: Candidate | None = None


class Measure(NamedTuple):
    """What the tests at a node are compared by."""

    name: str
    score: Score
    field: str
    """In `Candidate.measures`."""


_WHY_A_LEAF = {
    Stop.EMPTY: "No row comes this way, so the leaf predicts as its parent does.",
    Stop.PURE: "All its rows agree, so there is nothing left to learn.",
    Stop.MINORITY: "The other classes weigh less than one row.",
    Stop.NO_FEATURE: "Every feature has one value here, so no test can part these rows.",
    Stop.MIN_LEAF: "No test leaves a whole row in two branches.",
    Stop.MIN_SPLIT: "It has too few rows to split.",
    Stop.ZERO_GAIN: "No test has any gain.",
}


def measure_at(tree: Tree, node: int) -> Measure:
    """The figure that the Grow page quotes: an index, unless missing values leave only gains comparable."""
    facts = Facts(tree, node)
    field = facts.quoted_key
    score = {"gain_ratio": Score.RATIO, facts.after_key: Score.INDEX}.get(field, Score.GAIN)
    return Measure(TERMS[field].name, score, field)


def needs_scores(tree: Tree, node: int) -> bool:
    """Whether any test must be scored to see what becomes of the node."""
    return tree.reason(node) in (Stop.NONE, Stop.ZERO_GAIN)


def stop_question(tree: Tree, node: int) -> Quiz:
    if needs_scores(tree, node):
        go_on = Verdict(True, "The rows disagree, and a feature can still part them.")
    else:
        go_on = Verdict(False, f"No test is needed. {_WHY_A_LEAF[tree.reason(node)]}")
    early = "Not yet: the rows disagree, and a feature can still part them."
    small = f", when it has fewer than {tree.settings.min_split} rows" if tree.settings.min_split else ""
    hints = (
        f"Stop when the node is empty, when its rows agree{small}, or when no feature can part them.",
        f"This node has {_holding(tree, tree.tally[node : node + 1], 0)}.",
    )
    options = (Option("Look for a test", go_on), *_leaves(tree, node, early))
    return Quiz(Topic.STOP, "Is this node a leaf, or does it need a test?", hints, options=options)


def impurity_question(tree: Tree, node: int) -> Quiz:
    words = CRITERION_WORDS[tree.criterion.name]
    name, formula = words.impurity.name, words.impurity.definition
    if tree.data.classes:
        formula += " Each p is one class's share of this node's rows."
    hints = (formula, f"This node has {_holding(tree, tree.tally[node : node + 1], 0)}.")
    prompt = f"What is the {name} of this node{words.unit and f', in {words.unit}'}?"
    return Quiz(Topic.IMPURITY, prompt, hints, f"the {name}", node_key(tree, node))


def mean_question(tree: Tree, node: int) -> Quiz:
    hints = (f"A leaf predicts the mean {tree.data.target.name} of its own rows.",)
    return Quiz(Topic.MEAN, "What does this leaf predict?", hints, "the mean", mean_key(tree, node))


def threshold_of(split: Split) -> float | None:
    """As `Forced` takes it."""
    return split.threshold if isinstance(split, ThresholdSplit) else None


def threshold_question(tree: Tree, node: int, candidate: Candidate) -> Quiz | None:
    """Asks for the best threshold. None for categories, or if only one is possible."""
    split, feature = candidate.split, candidate.split.column
    if not isinstance(split, ThresholdSplit):
        return None
    thresholds, gains = threshold_curve(tree, node, candidate.feature)
    if len(thresholds) < 2:
        return None
    best = gains >= gains.max() - TOLERANCE * tree.impurity[node]
    tie = f" {best.sum()} thresholds tie, and this one is used." if best.sum() > 1 else ""
    values, options = np.unique(tree.data.x[candidate.feature, rows_at(tree, node).row]), []
    for threshold, gain, right in zip(thresholds.tolist(), gains.tolist(), best.tolist(), strict=True):
        above = int(np.searchsorted(values, threshold, side="right"))
        label = split.moved_to(threshold, *values[above - 1 : above + 1].tolist()).label(0)
        fall = f"{feature.name} {label} lowers the {impurity_name(tree.criterion)} by {display.figure(gain)}."
        text = (
            f"No threshold does better than {feature.name} {label}.{tie}"
            if right
            else f"{fall} Another threshold does better."
        )
        options.append(Option(label, Verdict(right, text), candidate.feature, threshold))
    hints = [f"Sort the rows by {feature.name}. The best cut leaves the purest branches, weighted by rows."]
    if tree.criterion.strictly_concave:
        hints.append(
            "It never falls inside a run of one class, so try only the places where the class changes."
        )
    prompt = f"Which threshold of {feature.name} lowers the {impurity_name(tree.criterion)} most?"
    return Quiz(Topic.THRESHOLD, prompt, tuple(hints), options=tuple(options), candidate=candidate)


def score_question(tried: Tree, node: int, candidate: Candidate, measure: Measure) -> Quiz:
    """Asks for a candidate's score. `tried` is the tree with that test at the node."""
    data, test = tried.data, tried.splits.take(np.array([node]))
    here = Outcome.of(data, rows_at(tried, node), test)
    key = score_key(tried, measure.score, here, Outcome.of(data, Level.root(len(data)), test))
    average = f"each branch's {impurity_name(tried.criterion)}, weighted by its share of the rows"
    gain = f"From the node's {impurity_name(tried.criterion)}, subtract the sum of {average}."
    method = {
        Score.INDEX: f"Add up {average}.",
        Score.GAIN: gain,
        Score.RATIO: f"{gain} Then divide by the split information: the entropy of the branches' sizes.",
    }[measure.score]
    if candidate.known_share < 1:
        method += (
            " Use only the rows whose value is known, and multiply the gain by their share, "
            f"{display.fixed(candidate.known_share)}."
        )
        if measure.score == Score.RATIO:
            method += " In the split information, the other rows count as one more branch."
    branches = (
        f"{candidate.split.label(branch)}: {_holding(tried, candidate.branches, branch)}."
        for branch in range(len(candidate.branches.weight))
    )
    name = f"the {measure.name} of {candidate.split.text}"
    hints = (method, " ".join(branches))
    return Quiz(Topic.SCORE, f"What is {name}?", hints, name, key, candidate=candidate)


def choice_question(tree: Tree, table: NodeTable, tests: list[Candidate], measure: Measure) -> Quiz:
    """Asks for the node's test. `tests` are the candidates, at the student's thresholds."""
    node, end = table.node, "lowest" if measure.score == Score.INDEX else "highest"
    best = max(test.score for test in tests) - TOLERANCE * tree.impurity[node]
    winners = sum(test.score >= best for test in tests)
    options = []
    for test in tests:
        name = test.split.text
        figure = display.figure(test.measures[measure.field])
        if tree.is_leaf(node):
            verdict = Verdict(False, "No test has any gain, and under these rules that ends the growth here.")
        elif test.score < best:
            verdict = Verdict(False, f"{name} scores {figure}, but the {end} {measure.name} wins.")
        elif winners > 1:
            verdict = Verdict(True, f"{winners} tests tie at {figure}. Your tree goes on with {name}.")
        else:
            verdict = Verdict(True, f"{name} has the {end} {measure.name}, {figure}.")
        options.append(Option(name, verdict, test.feature, threshold_of(test.split)))
    if tree.settings.stop_at_zero_gain:
        early, zero = "Not yet: a test still has a gain.", "If no test has any gain, make a leaf."
    else:
        early = zero = "Under these rules growth goes on while a test can part the rows, even with no gain."
    hints = (f"The {end} {measure.name} wins, and in a tie any of the best will do. {zero}",)
    options += _leaves(tree, node, early)
    return Quiz(Topic.CHOICE, "Which test does this node get?", hints, options=tuple(options))


def _leaves(tree: Tree, node: int, too_early: str) -> list[Option]:
    """The options that make the node a leaf, one for each class."""
    if not tree.is_leaf(node):
        names = [f"Leaf: {name}" for name in tree.data.classes] or ["Make it a leaf"]
        return [Option(name, Verdict(False, too_early), leaf=at) for at, name in enumerate(names)]
    why, place = _WHY_A_LEAF[tree.reason(node)], phrases.arrival(tree, node) if node else "The root"
    if not tree.data.classes:
        return [Option("Make it a leaf", Verdict(True, f"{place} is a leaf. {why}"), leaf=0)]
    largest = phrases.tied_classes(tree, node) or [int(tree.prediction[node])]
    why += " The classes tie, so any of the largest will do." if len(largest) > 1 else ""
    whose = "its own rows" if tree.weight[node] else "its parent's rows, as it has none of its own"
    wrong = f"It is a leaf, but a leaf predicts the most common class among {whose}."
    return [
        Option(
            f"Leaf: {name}",
            Verdict(at in largest, f"{place} is a leaf that says {name}. {why}" if at in largest else wrong),
            leaf=at,
        )
        for at, name in enumerate(tree.data.classes)
    ]


def _holding(tree: Tree, tally: Tally, at: int) -> str:
    weight = float(tally.weight[at])
    if not weight:
        return "no rows"
    rows = counted(weight, "row")
    if not tree.data.classes:
        return f"{rows} with a mean of {display.figure(float(tally.mean[at]))}"
    return f"{rows} ({phrases.class_counts(tree, tally.stats[:, at], len(tree.data.classes))})"
