"""The learner as a textbook writes it: slow, recursive, and using the standard library alone.

Read this first. `dtree_core` grows the same trees a level at a time, and the tests hold it to that.
A row is a dict, None is a missing value, and an example is a (row, weight) pair.
"""

from collections import Counter
from itertools import combinations, pairwise
from math import log2, sqrt

TARGET = "y"
TIE = 1e-9


def weight(examples):
    return sum(w for _, w in examples)


def shares(examples):
    counts = Counter()
    for row, w in examples:
        counts[row[TARGET]] += w
    return [count / weight(examples) for count in counts.values()]


def entropy(examples):
    return -sum(p * log2(p) for p in shares(examples))


def gini(examples):
    return 1 - sum(p * p for p in shares(examples))


def misclassification(examples):
    return 1 - max(shares(examples))


def variance(examples):
    mean = sum(w * row[TARGET] for row, w in examples) / weight(examples)
    return sum(w * (row[TARGET] - mean) ** 2 for row, w in examples) / weight(examples)


def std(examples):
    return sqrt(variance(examples))


def tests(feature, known, categories, branching):
    """Every test of one feature, each as a list with the values that go down each branch."""
    values = sorted({row[feature] for row, _ in known})
    if feature not in categories:
        cuts = [low for low, _ in pairwise(values)]
        return [[{v for v in values if v <= cut}, {v for v in values if v > cut}] for cut in cuts]
    if branching == "multiway":
        return [[{value} for value in categories[feature]]]
    values = [value for value in categories[feature] if value in values]
    if branching == "one-vs-rest":
        return [[{value}, set(values) - {value}] for value in values]
    rights = [set(right) for size in range(1, len(values)) for right in combinations(values[1:], size)]
    return [[set(values) - right, right] for right in rights]


def best_test(feature, examples, categories, impurity, branching, min_leaf):
    """(gain, branches, whether another test ties), or None if the feature cannot split these examples."""
    known = [(row, w) for row, w in examples if row[feature] is not None]
    scored = []
    for test in tests(feature, known, categories, branching):
        branches = [[(row, w) for row, w in known if row[feature] in values] for values in test]
        if sum(weight(branch) >= min_leaf - TIE for branch in branches) >= 2:
            after = sum(weight(branch) / weight(known) * impurity(branch) for branch in branches if branch)
            scored.append((weight(known) / weight(examples) * (impurity(known) - after), branches))
    if not scored:
        return None
    best = [test for test in scored if test[0] >= max(gain for gain, _ in scored) - TIE * impurity(examples)]
    return *best[0], len(best) > 1


def split_information(branches, examples):
    parts = [weight(branch) / weight(examples) for branch in branches]
    return -sum(p * log2(p) for p in [*parts, 1 - sum(parts)] if p > TIE)


def learn(examples, categories, impurity, ratio=False, branching="multiway", min_leaf=1, stop_at_zero=True):
    """A nested dict. `categories` lists the values of each feature that is not a number."""
    leaf = {"weight": weight(examples), "feature": None, "children": []}
    if len({row[TARGET] for row, _ in examples}) <= 1:
        return leaf
    if impurity not in (variance, std) and weight(examples) * misclassification(examples) < 1 - TIE:
        return leaf

    candidates = []
    for feature in [name for name in examples[0][0] if name != TARGET]:
        if test := best_test(feature, examples, categories, impurity, branching, min_leaf):
            gain, branches, tied = test
            score = gain / split_information(branches, examples) if ratio else gain
            candidates.append((score, feature, gain, branches, tied))
    if not candidates:
        return leaf
    tolerance = TIE * impurity(examples)
    top = max(score for score, *_ in candidates)
    score, feature, gain, branches, tied = next(c for c in candidates if c[0] >= top - tolerance)
    if stop_at_zero and score <= tolerance:
        return leaf

    # An example whose value is missing goes down every branch, with that branch's share of its weight.
    missing = [(row, w) for row, w in examples if row[feature] is None]
    children = []
    for branch in branches:
        share = weight(branch) / sum(map(weight, branches))
        part = branch + [(row, w * share) for row, w in missing if share]
        children.append(learn(part, categories, impurity, ratio, branching, min_leaf, stop_at_zero))
    return leaf | {"feature": feature, "gain": gain, "tied": tied, "children": children}
