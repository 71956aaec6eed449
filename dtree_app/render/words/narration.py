"""What each step of growth did and why, in a sentence or two."""

import numpy as np

from dtree_app.render.words import phrases
from dtree_app.render.words.error_text import error_text
from dtree_app.render.words.facts import Facts, node_figure_text
from dtree_app.render.words.reasons import leaf_sentence
from dtree_app.render.words.sample_notes import sample_notes
from dtree_app.render.words.terms import TERMS, capital
from dtree_core.explain.candidates import Candidate, Standing
from dtree_core.explain.steps import Phase, Position
from dtree_core.model import Model
from dtree_core.prediction import error
from dtree_core.reading.columns import is_id_feature
from dtree_core.splits import LINEAR, CategorySplit, ThresholdSplit
from dtree_core.text import display
from dtree_core.text.wording import counted, listed
from dtree_core.tree import Tree


def growth_sentence(model: Model, position: Position, hide_scores: bool = False) -> str:
    """The sentence for a step of growth. With `hide_scores` it asks students to guess."""
    facts = Facts(model.grown, position.node)
    if position.phase == Phase.ROWS:
        return " ".join([rows_sentence(facts), *(() if position.node else sample_notes(model))])
    if position.phase == Phase.DECISION:
        return decision_sentence(model, position.node)
    if position.shown is None:
        return _question(facts) if hide_scores else _candidates(facts)
    return _one_candidate(facts, position.shown, hide_scores)


def rows_sentence(facts: Facts) -> str:
    tree, node, rows = facts.tree, facts.node, counted(facts.weight, "row")
    start = f"The branch {phrases.arrival(tree, node)} has {rows}" if node else f"The root holds {rows}"
    if (facts.level.weight < 1).any():
        start += ", counting shares of rows with missing values"
    impurity = f"the {TERMS[facts.impurity_key].name} is {node_figure_text(facts.tally, facts.impurity_key)}"
    if facts.data.classes and np.count_nonzero(facts.tally.stats) == 1:
        name = phrases.class_name(facts.data, int(tree.prediction[node]))
        return f"{start}, {'' if facts.weight == 1 else 'all '}of class {name}, so {impurity}."
    if facts.data.classes:
        return f"{start}: {phrases.class_counts(tree, facts.tally.stats[:, 0])}, so {impurity}."
    target = phrases.shorten(facts.data.target.name, phrases.NAME_LENGTH)
    return f"{start}: the mean of {target} is {node_figure_text(facts.tally, 'mean')}, and {impurity}."


def decision_sentence(model: Model, node: int) -> str:
    """Why a node of `model.stopped` gets its test, or is a leaf."""
    if model.stopped.is_leaf(node):
        return leaf_sentence(model, node, model.stopped)
    return choice_sentence(Facts(model.grown, node))


def choice_sentence(facts: Facts) -> str:
    """Why an inner node of the grown tree gets its test."""
    chosen = facts.table.chosen
    assert chosen is not None
    first = _forced(facts, chosen) if facts.tree.forced[facts.node] else _greedy(facts, chosen)
    return " ".join(
        filter(None, (first, phrases.own_tie(chosen, facts.tree.settings), _id_warning(facts, chosen)))
    )


def closing_sentence(model: Model) -> str:
    tree, grown = model.tree, model.stopped
    size = f"{counted(tree.leaves[0], 'leaf')} and depth {tree.depth.max()}"
    start = "The tree is finished, with"
    if model.cuts:
        start = f"Pruning is finished: from {counted(grown.leaves[0], 'leaf')}, the tree now has"
    return f"{start} {size}. {_fit(tree)}"


def _fit(tree: Tree) -> str:
    rows, rate = len(tree.data), error(tree, tree.data)
    if not tree.data.classes:
        now, at_root = error_text(tree.data, rate), node_figure_text(tree.tally[:1], "variance")
        fall = "" if tree.is_leaf(0) else f", against {at_root} for the root alone"
        return f"Its mean squared error on the {counted(rows, 'training row')} is {now}{fall}."
    if rate == 0:
        return "It gets every training row right."
    return f"It gets {round(rate * rows):,} of the {rows:,} training rows wrong ({display.percent(rate)})."


def _best(facts: Facts) -> str:
    """As in "highest information gain"."""
    return f"{'lowest' if facts.quotes_index else 'highest'} {TERMS[facts.quoted_key].name}"


def _name(facts: Facts, candidate: Candidate) -> str:
    return phrases.split_mention(facts.data, candidate.split)


def _subject(facts: Facts, candidate: Candidate) -> str:
    """The test's name, to start a sentence. A column's name keeps its own case."""
    name = _name(facts, candidate)
    return capital(name) if candidate.feature == LINEAR else name


def _question(facts: Facts) -> str:
    if len(facts.table.candidates) == 1:
        return f"Only {_name(facts, facts.ranked[0])} can split these rows. Is it worth splitting?"
    return f"Which of these {len(facts.table.candidates):,} tests will have the {_best(facts)}?"


def _candidates(facts: Facts) -> str:
    candidates, name = facts.table.candidates, TERMS[facts.quoted_key].name
    if len(candidates) == 1:
        only = candidates[0]
        if only.standing == Standing.PENALISED:
            return f"Only {_name(facts, only)} can split these rows. Its gain must exceed its penalty."
        return f"Only {_name(facts, only)} can split these rows. Its {name} is {facts.shown(only)}."
    features = sum(c.feature != LINEAR for c in candidates)
    extra = " and one linear test" if features < len(candidates) else ""
    sentence = f"{counted(features, 'feature')}{extra} can split these rows. Each is scored by its {name}."
    numbers = any(isinstance(c.split, ThresholdSplit) for c in candidates)
    groupings = facts.tree.settings.branching != "multiway" and any(
        isinstance(c.split, CategorySplit) for c in candidates
    )
    if numbers and groupings:
        return f"{sentence} Numbers use their best threshold, and categories their best two groups."
    if numbers or groupings:
        part = "A number uses its best threshold" if numbers else "Categories use their best two groups"
        return f"{sentence} {part}."
    return f"{sentence} {'Lower' if facts.quotes_index else 'Higher'} is better."


def _one_candidate(facts: Facts, shown: int, hide_scores: bool) -> str:
    *earlier, new = facts.table.candidates[:shown]
    before, name = facts.leaders(earlier), TERMS[facts.quoted_key].name
    leader = f"{_name(facts, before[0])} ({facts.shown(before[0])})" if before else ""
    if hide_scores:
        return f"Will {_name(facts, new)} beat {leader}?" if before else f"How good is {_name(facts, new)}?"
    if new.standing == Standing.PENALISED:
        gain, penalty = facts.shown(new, "information_gain"), facts.shown(new, "penalty")
        return f"{_subject(facts, new)} gains {gain}, no more than its penalty of {penalty}, so it drops out."
    now = facts.leaders([*earlier, new])
    if not before:
        verdict = "the best so far"
    elif new not in now:
        verdict = f"{leader} is still the best"
    else:
        verdict = f"a tie with {leader}" if len(now) > 1 else f"it beats {leader} and is the best so far"
    article = "an" if name[0] in "aeiouS" else "a"
    sentence = f"{_subject(facts, new)} has {article} {name} of {facts.shown(new)}: {verdict}."
    return f"{sentence} {phrases.own_tie(new, facts.tree.settings)}".strip()


def _greedy(facts: Facts, chosen: Candidate) -> str:
    table, subject, score = facts.table, _subject(facts, chosen), facts.shown(chosen)
    rule = phrases.tie_winner(facts.tree.settings)
    if chosen.score <= facts.tolerance:
        tie = f", the {rule} of {len(table.tied):,} that tie," if table.tied else ""
        return (
            f"No test lowers the {TERMS[facts.impurity_key].name}, but growth goes on at zero gain: "
            f"{_name(facts, chosen)}{tie} becomes the test, in case later splits help."
        )
    start, among = "", ""
    if barred := facts.passed_over:
        start = passed_over_sentence(facts, barred) + " "
        among = " of the rest"
    if table.tied:
        names = listed([phrases.feature_name(facts.data, c.feature) for c in table.tied])
        tie = f"{names} tie for the {_best(facts)}{among}, {score}"
        return f"{start}{tie}. The {rule} column wins, so {_name(facts, chosen)} becomes the test."
    if len(table.candidates) == 1:
        name = TERMS[facts.quoted_key].name
        return f"{subject} is the only candidate, so it becomes the test ({name} {score})."
    return f"{start}{subject} has the {_best(facts)}{among}, {score}, so it becomes the test."


def passed_over_sentence(facts: Facts, barred: Candidate) -> str:
    """Why C4.5 does not take the test with the best ratio."""
    gain, average = facts.shown(barred, "net_gain"), facts.text(facts.table.average_gain or 0)
    return (
        f"{_subject(facts, barred)} has the best ratio, {facts.shown(barred)}, but its "
        f"{phrases.net_gain_name(barred)}, {gain}, is below the average, {average}."
    )


def _forced(facts: Facts, chosen: Candidate) -> str:
    best = facts.table.best
    start = (
        f"You chose {_name(facts, chosen)}, whose {TERMS[facts.quoted_key].name} is {facts.shown(chosen)}."
    )
    if best is None:
        return f"{start} The algorithm would have made this a leaf."
    if best is chosen:
        return f"{start} No test scores better."
    if abs(best.score - chosen.score) <= facts.tolerance:
        return f"{start} It ties with the algorithm's choice, {_name(facts, best)}."
    return f"{start} The algorithm prefers {_name(facts, best)} ({facts.shown(best)})."


def _id_warning(facts: Facts, chosen: Candidate) -> str:
    if chosen.feature == LINEAR or not is_id_feature(facts.data, chosen.feature):
        return ""
    name = phrases.feature_name(facts.data, chosen.feature)
    return f"Beware: {name} looks like an id, so it says nothing about new rows."
