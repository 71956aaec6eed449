"""Why a node is a leaf, and what it predicts, in words and with the figures."""

import numpy as np

from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts, node_figure_text
from dtree_app.render.words.pruning_words import CUT_WORDS
from dtree_app.render.words.terms import TERMS, capital
from dtree_core.explain.candidates import Standing, Unusable
from dtree_core.model import Model
from dtree_core.pruning.methods import Stop
from dtree_core.pruning.significance import chi_squared
from dtree_core.search import c45
from dtree_core.text import display, labels
from dtree_core.text.wording import counted, listed
from dtree_core.tree import Tree


def leaf_sentence(model: Model, node: int, tree: Tree) -> str:
    """The reason and the prediction, for a leaf of any of the model's trees."""
    return f"{capital(why_leaf(model, node, tree))}, so this is a leaf. {prediction_sentence(tree, node)}"


def prediction_sentence(tree: Tree, node: int) -> str:
    data, tied = tree.data, phrases.tied_classes(tree, node)
    name = phrases.class_name(data, int(tree.prediction[node])) if data.classes else ""
    if tree.weight[node] == 0:
        tie = f" The parent's classes tie, and {name} comes first in the table." if tied else ""
        return f"It predicts {name or labels.prediction_text(tree, node)}, as its parent would.{tie}"
    if not data.classes:
        return f"It predicts the mean, {labels.prediction_text(tree, node)}."
    if tied:
        names = listed([phrases.class_name(data, k) for k in tied], 4)
        return f"{names} tie: it predicts {name}, which comes first in the table."
    if tree.errors[node] < c45.TOLERANCE:
        return f"It predicts {name}."
    right, rows = (display.count(tree.weight[node] - wrong) for wrong in (tree.errors[node], 0))
    return f"It predicts {name}, the largest class ({right} of {rows})."


def why_leaf(model: Model, node: int, tree: Tree | None = None) -> str:
    """Why a node is a leaf, as a clause in lower case with no full stop."""
    tree = model.tree if tree is None else tree
    stop = tree.reason(node)
    if stop >= Stop.COLLAPSED:
        return _pruned(model, node, stop)
    return _stopped(model, node, stop) if stop >= Stop.MAX_DEPTH else _finished(model, node, stop)


def _finished(model: Model, node: int, stop: Stop) -> str:
    """The clause for a leaf at which growth had nothing more to do."""
    facts, least = Facts(model.grown, node), model.settings.min_leaf
    tree, data, rows = facts.tree, facts.data, counted(facts.weight, "row")
    match stop:
        case Stop.EMPTY:
            return f"no row here has {phrases.arrival(tree, node)}"
        case Stop.PURE if facts.weight == 1:
            return "only one row is here"
        case Stop.PURE:
            every = "both rows" if facts.weight == 2 else f"all {rows}"
            return f"{every} have the same {'class' if data.classes else 'value'}"
        case Stop.MINORITY:
            return f"the other classes weigh only {display.count(tree.errors[node])}, less than one whole row"
        case Stop.NO_FEATURE if all(why == Unusable.USED for _, why in facts.table.unusable):
            return "the rows still differ, but every feature has been used above"
        case Stop.NO_FEATURE:
            kind = "class" if data.classes else "value"
            return f"the {rows} differ in {kind}, but no feature tells them apart"
        case Stop.MIN_LEAF if facts.weight < 2 * least:
            return f"{rows} cannot fill two branches of at least {counted(least, 'row')}"
        case Stop.MIN_LEAF:
            needed = least
            if model.settings.traits.limits_thresholds:
                needed = c45.least_branch(tree.weight[[node]], len(data.classes), least)[0]
            more = f" (up to {display.count(needed)} for a threshold)" if needed > least else ""
            return f"no test gives two branches of at least {counted(least, 'row')}{more}"
        case Stop.ZERO_GAIN:
            allowed = f" with two branches of at least {least:,} rows" * (least > 1)
            return f"no test{allowed} lowers the {TERMS[facts.impurity_key].name}"
        case Stop.PENALTY:
            best = max(facts.table.candidates, key=lambda c: c.measures["information_gain"] - c.penalty)
            gain, penalty = facts.shown(best, "information_gain"), facts.shown(best, "penalty")
            name = phrases.split_name(data, best.split)
            return f"no threshold gains more than its penalty ({name} gains {gain} and pays {penalty})"
        case Stop.NO_AVERAGE:
            able = [c for c in facts.ranked if c.standing != Standing.PENALISED]
            names = listed([phrases.feature_name(data, c.feature) for c in able], 3)
            return f"C4.5 has no average gain to go by: only {names}, with very many values, can split"
        case Stop.BUDGET:
            return "growth used up its work budget before it could split these rows"
    raise ValueError(f"Node {node} is not a leaf.")


def _stopped(model: Model, node: int, stop: Stop) -> str:
    """The clause for a leaf that a stopping rule made."""
    facts, settings, grown = Facts(model.grown, node), model.settings, model.grown
    match stop:
        case Stop.MAX_DEPTH:
            return f"the maximum depth of {settings.max_depth} is reached"
        case Stop.MIN_SPLIT:
            rows = display.count(facts.weight)
            return f"a split needs {counted(settings.min_split, 'row')} and this node has {rows}"
        case Stop.MIN_IMPURITY:
            value, limit = phrases.told_apart(float(grown.impurity[node]), settings.min_impurity)
            return f"the {TERMS[facts.impurity_key].name}, {value}, is below ε = {limit}"
        case Stop.MIN_CV:
            value = node_figure_text(facts.tally, "cv")
            return f"the coefficient of variation, {value}, is below {display.exact_percent(settings.min_cv)}"
        case Stop.MIN_GAIN:
            value, limit = phrases.told_apart(float(grown.gain[node]), settings.min_gain)
            return f"{_grown_test(grown, node)} gains only {value}, below the minimum of {limit}"
        case Stop.NOT_SIGNIFICANT:
            test = chi_squared(grown, np.array([node]))
            figures = f"χ² = {display.figure(test.statistic[0])}, p = {display.figure(test.p_value[0])}"
            return f"{_grown_test(grown, node)} could be chance ({figures}, above {settings.significance:g})"
    return f"the limit of {counted(settings.max_leaves or 1, 'leaf')} leaves no room for this split"


def _pruned(model: Model, node: int, stop: Stop) -> str:
    if stop == Stop.RAISED:
        return "C4.5 raised this branch and gave it more rows, without growing it further"
    cut = next(cut for cut in model.cuts if cut.node == node and cut.raised is None)
    return CUT_WORDS[stop].why(model, cut)


def _grown_test(grown: Tree, node: int) -> str:
    return f"the split on {phrases.split_mention(grown.data, grown.splits[node])}"
