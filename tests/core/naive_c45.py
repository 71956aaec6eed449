"""C4.5 as Weka's J48 runs it (-C 0.25 -M 2), written plainly from its rules and sharing no code with ours.

An example is (values, class, weight). A value is a number, a category or None; a class is a position.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from math import log2, sqrt

SMALL = 1e-6
MIN_LEAF = 2
CONFIDENCE, Z = 0.25, 0.6744897502


@dataclass
class Node:
    counts: list
    label: int
    feature: str | None = None
    threshold: float | None = None
    children: list = field(default_factory=list)

    @property
    def weight(self):
        return sum(self.counts)

    @property
    def errors(self):
        return self.weight - max(self.counts)

    def leaves(self):
        return [leaf for child in self.children for leaf in child.leaves()] or [self]


def information(weights):
    """The entropy of these weights, times their total."""
    return -sum(w * log2(w / sum(weights)) for w in weights if w > 1e-12)


def upper_limit(n, e):
    """The estimated errors of a leaf with e wrong out of n."""
    if n < SMALL:
        return 0
    if e < 1:
        none = n * (1 - CONFIDENCE ** (1 / n))
        return none + e * (upper_limit(n, 1) - none)
    if e + 0.5 >= n:
        return max(n, e)
    f = (e + 0.5) / n
    return n * (f + Z**2 / (2 * n) + Z * sqrt(f * (1 - f) / n + Z**2 / (4 * n**2))) / (1 + Z**2 / n)


def estimate(node):
    return sum(upper_limit(leaf.weight, leaf.errors) for leaf in node.leaves())


class J48:
    def __init__(self, examples, categories, classes):
        """`categories` lists the declared values of each nominal feature; `classes` is how many there are."""
        self.examples, self.categories, self.classes = examples, categories, classes
        self.features = list(examples[0][0])
        many = {name for name, values in categories.items() if len(values) >= 0.3 * len(examples) - SMALL}
        self.averaged = set(self.features) - many or many

    def tree(self, pruned=True):
        root = self.collapse(self.grow(self.examples, 0))
        return self.prune(root, self.examples, 0) if pruned else root

    def counts(self, examples):
        counts = [0.0] * self.classes
        for _, y, w in examples:
            counts[y] += w
        return counts

    def leaf(self, examples, parents_label):
        counts = self.counts(examples)
        label = next((y for y, w in enumerate(counts) if w > 0 and w > max(counts) - SMALL), parents_label)
        return Node(counts, label)

    def grow(self, examples, parents_label):
        node = self.leaf(examples, parents_label)
        if node.errors < SMALL or node.weight < 2 * MIN_LEAF - SMALL:
            return node
        tests = {name: test for name in self.features if (test := self.test(name, examples, node.weight))}
        gains = [gain for name, (gain, _, _) in tests.items() if name in self.averaged]
        best = 0
        for name, (gain, ratio, threshold) in tests.items() if gains else ():
            if gain >= sum(gains) / len(gains) - 1e-3 and ratio > best + SMALL:
                best, node.feature, node.threshold = ratio, name, threshold
        if node.feature is not None:
            node.children = [self.grow(part, node.label) for part in self.divide(node, examples)]
        return node

    def test(self, name, examples, total):
        """(gain, gain ratio, threshold) of the feature's test, or None if it has no valid one."""
        known = [example for example in examples if example[0][name] is not None]
        before = self.counts(known)

        def gain_of(branches):
            return (information(before) - sum(map(information, branches))) / total

        def ratio_of(gain, branches):
            return gain / (information([*map(sum, branches), total - sum(before)]) / total)

        if name in self.categories:
            branches = [self.counts(e for e in known if e[0][name] == v) for v in self.categories[name]]
            if sum(sum(branch) > MIN_LEAF - SMALL for branch in branches) < 2:
                return None
            return gain_of(branches), ratio_of(gain_of(branches), branches), None

        least = min(max(0.1 * sum(before) / self.classes, MIN_LEAF), 25) - SMALL
        known.sort(key=lambda example: example[0][name])
        cuts, left = [], [0.0] * self.classes
        for (low, y, w), (high, _, _) in pairwise(known):
            left[y] += w
            branches = [left[:], [whole - part for whole, part in zip(before, left, strict=True)]]
            if low[name] + 1e-5 < high[name] and min(map(sum, branches)) > least:
                cuts.append((gain_of(branches), branches, (low[name] + high[name]) / 2))
        if not cuts:
            return None
        highest = max(gain for gain, _, _ in cuts)
        gain, branches, midpoint = next(cut for cut in cuts if cut[0] > highest - SMALL)
        gain -= log2(len(cuts)) / total
        if gain <= SMALL:
            return None
        values = (row[name] for row, _, _ in self.examples if row[name] is not None)
        return gain, ratio_of(gain, branches), max(value for value in values if value <= midpoint + SMALL)

    def divide(self, node, examples):
        """Each branch's examples. One with a missing value enters all, by their known weights."""
        names = self.categories.get(node.feature)
        parts, missing = [[] for _ in names or "≤>"], []
        for example in examples:
            value = example[0][node.feature]
            if value is None:
                missing.append(example)
            else:
                parts[names.index(value) if names else value > node.threshold].append(example)
        weights = [sum(w for _, _, w in part) for part in parts]
        shares = [w / sum(weights) if sum(weights) else 1 / len(parts) for w in weights]
        return [
            part + [(row, y, w * share) for row, y, w in missing if share]
            for part, share in zip(parts, shares, strict=True)
        ]

    def collapse(self, node):
        if sum(leaf.errors for leaf in node.leaves()) >= node.errors - 1e-3:
            return Node(node.counts, node.label)
        node.children = [self.collapse(child) for child in node.children]
        return node

    def refilled(self, node, examples, parents_label, below):
        """The node's test on these examples, with `below` making each of its children."""
        new = self.leaf(examples, parents_label)
        if node.children:
            new.feature, new.threshold = node.feature, node.threshold
            parts = zip(node.children, self.divide(node, examples), strict=True)
            new.children = [below(child, part, new.label) for child, part in parts]
        return new

    def redistribute(self, node, examples, parents_label):
        return self.refilled(node, examples, parents_label, self.redistribute)

    def prune(self, node, examples, parents_label):
        node = self.refilled(node, examples, parents_label, self.prune)
        if not node.children:
            return node
        most = max(child.weight for child in node.children)
        heaviest = [child for child in node.children if child.weight > most - SMALL][-1]
        leaf = Node(node.counts, node.label)
        as_leaf, as_tree = estimate(leaf), estimate(node)
        as_branch = estimate(self.redistribute(heaviest, examples, parents_label))
        if as_leaf < min(as_tree, as_branch) + 0.1 + SMALL:
            return leaf
        return self.prune(heaviest, examples, parents_label) if as_branch < as_tree + 0.1 + SMALL else node
