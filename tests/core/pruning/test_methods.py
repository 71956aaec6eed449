"""Each stopping rule and post-pruning method, against a peer or a calculation of the test's own."""

import itertools
import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import special, stats
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtree_core import grow
from dtree_core.prediction import predict
from dtree_core.pruning.confidence import estimated_errors
from dtree_core.pruning.cuts import apply_cuts
from dtree_core.pruning.methods import Stop
from dtree_core.pruning.significance import chi_squared, upper_tail
from dtree_core.search.routing import rows_at
from dtree_core.splits import CategorySplit
from tests.core.pruning.tables import full_model, inner, leaves, noisy_frame, pruned_models
from tests.core.test_properties import problems
from tests.paths import DATASETS

TASKS = ["classification", "regression"]


def every_subtree(tree, node=0):
    """Each as the list of its leaves."""
    below = [every_subtree(tree, child) for child in tree.children(node)]
    joined = [list(itertools.chain(*parts)) for parts in itertools.product(*below)] if below else []
    return [[node], *joined]


def cheapest(tree, cost):
    subtrees = every_subtree(tree)
    least = min(map(cost, subtrees))
    return set(min((found for found in subtrees if cost(found) <= least + 1e-10), key=len))


def targets(tree, node):
    level = rows_at(tree, node)
    return tree.data.y[level.row], level.weight


def errors_as_leaf(tree, node):
    y, weight = targets(tree, node)
    if not len(y):
        return 0
    if tree.data.classes:
        return weight.sum() - np.bincount(y, weight).max()
    return (weight * (y - np.average(y, weights=weight)) ** 2).sum()


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"max_depth": 3}, {"max_depth": 3}),
        ({"min_split": 40}, {"min_samples_split": 40}),
        ({"max_leaves": 2}, {"max_leaf_nodes": 2}),
        ({"max_leaves": 9}, {"max_leaf_nodes": 9}),
        ({"alpha": 0.008}, {"ccp_alpha": 0.008}),
        ({"alpha": 0.06}, {"ccp_alpha": 0.06}),
        ({"alpha": 0.004, "max_depth": 4}, {"ccp_alpha": 0.004, "max_depth": 4}),
    ],
)
def test_the_rules_that_scikit_learn_has_give_its_tree(task, ours, theirs):
    frame = noisy_frame(1, 400, task, text=False)
    tree = full_model(frame, algorithm="cart", min_leaf=8, **ours).tree
    kind = DecisionTreeClassifier if task == "classification" else DecisionTreeRegressor
    peer = kind(min_samples_leaf=8, random_state=0, **theirs).fit(frame.iloc[:, :-1], frame.y)
    reached = peer.apply(frame.iloc[:, :-1])
    expected = {tuple(np.flatnonzero(reached == leaf)) for leaf in set(reached)}
    assert {tuple(rows_at(tree, leaf).row) for leaf in leaves(tree)} == expected


def entropy_gain(tree, node):
    def entropy(at):
        return len(targets(tree, at)[0]) * stats.entropy(np.bincount(targets(tree, at)[0]), base=2)

    filled = [child for child in tree.children(node) if tree.weight[child]]
    return (entropy(node) - sum(map(entropy, filled))) / tree.weight[node]


def p_value(tree, node):
    groups = [targets(tree, child)[0] for child in tree.children(node) if tree.weight[child]]
    if tree.data.classes:
        table = np.array([np.bincount(y, minlength=len(tree.data.classes)) for y in groups])
        return stats.chi2_contingency(table[:, table.sum(axis=0) > 0], correction=False).pvalue
    y, fitted = np.concatenate(groups), np.concatenate([np.full(len(g), g.mean()) for g in groups])
    return stats.chi2.sf(len(y) * stats.pearsonr(y, fitted).statistic ** 2, len(groups) - 1)


@pytest.mark.parametrize(
    ("task", "name", "limit", "reason", "stops"),
    [
        ("classification", "min_gain", 0.12, Stop.MIN_GAIN, lambda t, n: entropy_gain(t, n) < 0.12),
        ("classification", "significance", 0.01, Stop.NOT_SIGNIFICANT, lambda t, n: p_value(t, n) > 0.01),
        ("regression", "significance", 0.01, Stop.NOT_SIGNIFICANT, lambda t, n: p_value(t, n) > 0.01),
        ("regression", "min_impurity", 0.8, Stop.MIN_IMPURITY, lambda t, n: targets(t, n)[0].var() < 0.8),
        ("regression", "min_cv", 0.2, Stop.MIN_CV, lambda t, n: stats.variation(targets(t, n)[0]) < 0.2),
    ],
)
def test_a_stopping_rule_cuts_the_highest_nodes_that_fail_it(task, name, limit, reason, stops):
    model = full_model(noisy_frame(3, task=task), **{name: limit})
    grown, kept, waiting = model.grown, set(), [0]
    while waiting:
        node = waiting.pop()
        if not grown.is_leaf(node) and not stops(grown, node):
            kept.add(node)
            waiting += grown.children(node)
    assert inner(model.tree) == kept
    assert 0 < len(kept) < len(inner(grown))
    assert {model.tree.reason(node) for node in leaves(model.tree) & inner(grown)} == {reason}


def test_a_figure_equal_to_the_limit_does_not_stop_a_node():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")})
    assert grow(frame, min_gain=1, min_impurity=1, min_split=4, max_leaves=2).tree.leaves[0] == 2


def test_chi_squared_at_play_tennis_root_is_scipys():
    tree = grow(pd.read_csv(DATASETS / "play_tennis.csv")).tree
    peer = stats.chi2_contingency([[2, 3], [4, 0], [3, 2]])
    assert np.concatenate(chi_squared(tree, np.array([0]))) == pytest.approx([peer.statistic, 2, peer.pvalue])


@given(st.floats(0, 3000), st.integers(1, 2000))
def test_the_chi_squared_tail_is_scipys(statistic, freedom):
    ours = upper_tail(np.array([statistic]), np.array([freedom]))[0]
    assert ours == pytest.approx(stats.chi2.sf(statistic, freedom), rel=1e-8, abs=1e-290)


@settings(max_examples=60)
@given(problems(), st.sampled_from([0.001, 0.02, 1 / 30, 0.1]), st.booleans())
def test_a_penalty_gives_the_cheapest_of_all_subtrees(problem, price, on_errors):
    frame, options = problem
    penalty = {"size_penalty" if on_errors else "alpha": price}
    model = full_model(frame, max_depth=3, **options, **penalty)
    tree = model.stopped
    assume(len(inner(tree)) <= 12)
    cost = {
        n: errors_as_leaf(tree, n) if on_errors else tree.weight[n] * tree.impurity[n] for n in tree.nodes
    }
    assert leaves(model.tree) == cheapest(
        tree, lambda found: sum(cost[n] / len(frame) + price for n in found)
    )
    alphas = [cut.alpha for cut in model.cuts]
    assert all(a <= b + 1e-10 for a, b in itertools.pairwise([*alphas, price]))


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("seed", range(4))
def test_reduced_error_gives_the_subtree_that_does_best_on_the_pruning_rows(task, seed):
    model = full_model(noisy_frame(seed, 90, task), algorithm="cart", max_depth=4, method="reduced-error")
    tree, rows = model.stopped, model.sample.pruning
    assert (len(rows), len(tree.data)) == (30, 60)
    assert not set(rows.rows) & set(tree.data.rows)

    def cost(found):
        predicted = predict(tree.cut(np.array(found), Stop.BY_HAND), rows.x)
        return (predicted != rows.y).sum() if rows.classes else ((predicted - rows.y) ** 2).sum()

    assert leaves(model.tree) == cheapest(tree, cost)


def test_merging_removes_exactly_the_tests_that_change_no_prediction():
    model = full_model(noisy_frame(0, 400), max_depth=4, method="merge")
    tree = model.stopped

    def classes(node):
        return set().union(*map(classes, tree.children(node))) or {tree.prediction[node]}

    assert inner(model.tree) == {node for node in inner(tree) if len(classes(node)) > 1} != inner(tree)


def test_c45s_estimates_for_quinlans_education_spending_subtree():
    # Leaves of 6, 9 and 1 rows with no errors have upper limits of 0.206, 0.143 and 0.750.
    rows = np.array([6.0, 9, 1])
    assert estimated_errors(rows, np.zeros(3), 0.25) / rows == pytest.approx([0.206, 0.143, 0.750], abs=5e-4)
    # One leaf has 1 error in 16. With the half-row correction, its limit is the top of Wilson's interval.
    limit = estimated_errors(np.array([16.0]), np.array([1.0]), 0.25)[0] / 16
    assert (limit - 1.5 / 16) / math.sqrt(limit * (1 - limit) / 16) == pytest.approx(stats.norm.ppf(0.75))


def upper_limit(rows, errors, confidence):
    if rows < 1e-6:
        return 0
    if errors < 1:
        none = rows * (1 - confidence ** (1 / rows))
        return none + errors * (upper_limit(rows, 1, confidence) - none)
    if errors + 0.5 >= rows:
        return max(rows, errors)
    z, f = -special.ndtri(confidence), (errors + 0.5) / rows
    root = math.sqrt(f * (1 - f) / rows + z * z / (4 * rows * rows))
    return rows * (f + z * z / (2 * rows) + z * root) / (1 + z * z / rows)


class RecursiveC45:
    """A tree is None for a leaf, or (test, subtrees). Rows are (position, weight) pairs."""

    def __init__(self, data, confidence):
        self.data, self.confidence = data, confidence

    def divide(self, rows, tree):
        test, subtrees = tree
        values = self.data.x[test.feature]
        parts = [[] for _ in subtrees]
        for row, weight in rows:
            if not math.isnan(value := values[row]):
                parts[int(value if isinstance(test, CategorySplit) else value > test.threshold)].append(
                    (row, weight)
                )
        known = [sum(weight for _, weight in part) for part in parts]
        for part, share in zip(parts, known, strict=True):
            share = share / sum(known) if sum(known) else 1 / len(parts)
            part += [(row, weight * share) for row, weight in rows if share and math.isnan(values[row])]
        return parts

    def estimate(self, rows, tree):
        if tree:
            return sum(map(self.estimate, self.divide(rows, tree), tree[1], strict=True))
        counts = Counter()
        for row, weight in rows:
            counts[self.data.y[row]] += weight
        return upper_limit(counts.total(), counts.total() - max(counts.values(), default=0), self.confidence)

    def prune(self, rows, tree):
        if not tree:
            return None
        parts = self.divide(rows, tree)
        tree = tree[0], list(map(self.prune, parts, tree[1], strict=True))
        weights = [round(sum(weight for _, weight in part), 6) for part in parts]
        heaviest = tree[1][max(range(len(parts)), key=lambda at: (weights[at], at))]
        leaf, subtree, branch = (self.estimate(rows, choice) for choice in (None, tree, heaviest))
        if leaf <= min(subtree, branch) + 0.1:
            return None
        return self.prune(rows, heaviest) if branch <= subtree + 0.1 else tree


def nested(tree, node=0):
    below = [nested(tree, child) for child in tree.children(node)]
    return (tree.split(node), below) if below else None


@pytest.mark.parametrize("gaps", [0, 0.15])
def test_confidence_pruning_and_raising_equal_the_recursive_definition(gaps):
    raised = 0
    for seed, confidence in zip(range(9), itertools.cycle([0.25, 0.1, 0.4])):
        # With few values to a feature, C4.5 grows deeper and raises more often.
        frame = noisy_frame(seed, gaps=gaps).round(0)
        model = full_model(frame, algorithm="c45", confidence=confidence, categorical=["c"])
        unpruned = model.repruned(replace(model.settings, method="none")).tree
        rows = [(row, 1.0) for row in range(len(unpruned.data))]
        expected = RecursiveC45(unpruned.data, confidence).prune(rows, nested(unpruned))
        assert repr(nested(model.tree)) == repr(expected)
        raised += sum(cut.raised is not None for cut in model.cuts)
    assert raised > 1


@settings(max_examples=80)
@given(pruned_models())
def test_replaying_the_cuts_one_by_one_gives_the_pruned_tree(example):
    _, model = example
    tree = model.stopped
    for cut in model.cuts:
        assert cut.node in inner(tree)
        assert cut.leaves == tree.leaves[cut.node]
        tree = apply_cuts(tree, [cut])
    assert tree.nodes.tolist() == model.tree.nodes.tolist()
    assert tree.weight[tree.nodes] == pytest.approx(model.tree.weight[tree.nodes])
