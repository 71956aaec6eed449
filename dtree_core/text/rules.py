"""A tree as indented text, and as one IF … THEN rule for each leaf."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from dtree_core.splits import LinearSplit
from dtree_core.text import display, labels
from dtree_core.text.conditions import Condition, quote
from dtree_core.text.wording import counted
from dtree_core.tree import Tree


@dataclass(frozen=True, eq=False)
class Rule:
    """The conditions that lead to one node."""

    tree: Tree
    node: int
    """A leaf, or the node where a row stops when its category has no branch."""
    conditions: tuple[Condition, ...]
    """One for each feature on the path."""

    @property
    def text(self) -> str:
        """A leaf's rule with its figures: "IF … THEN …  (4 rows, support 28.6%, confidence 100.0%)"."""
        figures = [counted(self.rows, "row"), f"support {display.percent(self.support)}"]
        if self.confidence is not None:
            figures.append(f"confidence {display.percent(self.confidence)}")
        if self.deviation is not None:
            figures.append(f"SD {display.figure(self.deviation)}")
        return f"{_statement(self, 'IF', 'THEN')}  ({', '.join(figures)})"

    @property
    def rows(self) -> float:
        return float(self.tree.weight[self.node])

    @property
    def support(self) -> float:
        """The share of all rows that meet the conditions."""
        return self.rows / float(self.tree.weight[0])

    @property
    def confidence(self) -> float | None:
        """The share of its rows that have the predicted class. None for a number, or with no rows."""
        if not (self.tree.data.classes and self.rows):
            return None
        return float(self.tree.value[:, self.node].max())

    @property
    def deviation(self) -> float | None:
        """The standard deviation of its rows' target. None for classes, or with no rows."""
        if self.tree.data.classes or not self.rows:
            return None
        return math.sqrt(self.tree.errors[self.node] / self.rows)


def rules(tree: Tree) -> tuple[list[Rule], list[Rule]]:
    """The leaves' rules, depth-first, and the rules for categories that a test has no branch for."""
    of_leaves, of_strays = [], []
    paths: dict[int, dict[Hashable, Condition]] = {0: {}}
    for node in tree.nodes.tolist():
        path, split = paths.pop(node), tree.split(node)
        if split is None:
            of_leaves.append(Rule(tree, node, tuple(path.values())))
            continue
        subject = split.terms if isinstance(split, LinearSplit) else split.feature
        so_far = path.get(subject) or Condition.before(split)
        for branch, child in enumerate(tree.children(node)):
            share = float(tree.weight[child] / tree.weight[node])
            paths[child] = path | {subject: so_far.narrowed(split, branch, share)}
        if stray := so_far.without_branch(split):
            of_strays.append(Rule(tree, node, tuple((path | {subject: stray}).values())))
    return of_leaves, of_strays


def rules_text(tree: Tree) -> str:
    """All the rules, with enough detail to predict any row as the tree does."""
    of_leaves, of_strays = rules(tree)
    lines = [f"R{at}: {rule.text}" for at, rule in enumerate(of_leaves, 1)]
    if of_strays:
        lines += ["", "# For a category that a test has no branch for:"]
        numbered = enumerate(of_strays, len(of_leaves) + 1)
        lines += [f"R{at}: {_statement(rule, 'WHEN', 'USE')}" for at, rule in numbered]
    if not (tree.is_leaf(0) and tree.data.classes):  # a mean has all its digits only here
        lines += ["", *_blending(tree)]
        lines += [f"R{at}: {_shares(rule)}" for at, rule in enumerate(of_leaves + of_strays, 1)]
    return "\n".join(lines)


def _statement(rule: Rule, opening: str, closing: str) -> str:
    tests = " AND ".join(condition.text for condition in rule.conditions) or "TRUE"
    outcome = f"{quote(rule.tree.data.target.name)} = {quote(labels.prediction_text(rule.tree, rule.node))}"
    return f"{opening} {tests} {closing} {outcome}"


def _blending(tree: Tree) -> list[str]:
    lines = [
        "# For missing values: a condition counts 1 if it holds, 0 if it fails, and its share below if its",
        "# value is missing. A rule weighs the product. Add up the rules' outcomes by weight.",
    ]
    if tree.data.classes:
        lines.append(f"# The largest class wins, or the first of: {', '.join(map(quote, tree.data.classes))}")
    return lines


def _shares(rule: Rule) -> str:
    shares = ", ".join(_ratio(condition.share) for condition in rule.conditions) or "1"
    classes, values = rule.tree.data.classes, rule.tree.value[:, rule.node].tolist()
    if not classes:
        return f"shares {shares}; outcome {display.number(values[0])}"
    outcome = ", ".join(f"{quote(name)} = {_ratio(p)}" for name, p in zip(classes, values, strict=True) if p)
    return f"shares {shares}; outcome {outcome}"


@lru_cache(maxsize=4096)
def _ratio(share: float) -> str:
    """5/14 where the share is such a fraction, else twelve digits."""
    fraction = Fraction(share).limit_denominator(10_000)
    return str(fraction) if math.isclose(fraction, share, rel_tol=1e-13) else f"{share:.12g}"


def tree_text(tree: Tree) -> str:
    """One line a branch, in J48's layout: a leaf shows its rows, and any errors after a slash."""
    if tree.is_leaf(0):
        return _leaf_text(tree, 0)
    lines = []
    for node in tree.nodes[1:].tolist():
        line = "|   " * (tree.depth[node] - 1) + labels.condition(tree, node)
        lines.append(f"{line}: {_leaf_text(tree, node)}" if tree.is_leaf(node) else line)
    return "\n".join(lines)


def _leaf_text(tree: Tree, node: int) -> str:
    rows = display.count(tree.weight[node])
    if tree.data.classes and tree.errors[node] > 1e-6:
        rows += f"/{display.count(tree.errors[node])}"
    return f"{labels.prediction_text(tree, node)} ({rows})"
