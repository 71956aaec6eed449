"""Tests, branches and predictions in the data's own words. All of it is plain text, not yet escaped."""

import math
from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_HALF_UP, Context

from dtree_core import display
from dtree_core.data import Dataset
from dtree_core.splits import LINEAR, Split
from dtree_core.tree import Tree


def threshold_text(data: Dataset, split: Split) -> str:
    """Exact if that is short; else as few digits, from five up, as part the node's rows the same way."""
    threshold, (low, high) = float(split.threshold or 0), split.gap
    if split.feature != LINEAR and data.features[split.feature].is_date:
        whole_days = low.is_integer() and high.is_integer()
        return display.date(math.floor(threshold) if whole_days else threshold)
    if float(f"{threshold:.8g}") != threshold:
        rounding = ROUND_CEILING if threshold == low else ROUND_HALF_UP  # a row lies on C4.5's threshold
        for digits in range(5, 17):
            short = float(Context(digits, rounding).create_decimal(repr(threshold)))
            if low <= short < high and abs(short - threshold) < (high - low) / 20:
                return display.number(short)
    return display.number(threshold)


def subject(data: Dataset, split: Split, write: Callable[[str], str] = str) -> str:
    """What the test looks at: a feature's name, or a weighted sum. `write` may quote the names."""
    if split.feature != LINEAR:
        return write(data.features[split.feature].name)
    (first, _), *others = split.terms  # the first coefficient is always 1
    terms = (
        f" {'−' if c < 0 else '+'} {display.number(abs(c))}·{write(data.features[f].name)}" for f, c in others
    )
    return write(data.features[first].name) + "".join(terms)


def categories(data: Dataset, split: Split, branch: int) -> list[str]:
    names = data.features[split.feature].categories or ()
    return [names[code] for code in split.groups[branch]]


def branch_text(data: Dataset, split: Split, branch: int) -> str:
    """For a branch: "≤ 2.45", "Sunny" or "Sunny, Rain"."""
    if split.threshold is None:
        return ", ".join(categories(data, split, branch))
    return f"{'>' if branch else '≤'} {threshold_text(data, split)}"


def condition_text(data: Dataset, split: Split, branch: int) -> str:
    """For a branch: "petal ≤ 2.45", "Outlook = Sunny" or "Outlook in {Sunny, Rain}"."""
    return worded(data, split, branch, subject(data, split), branch_text(data, split, branch))


def worded(data: Dataset, split: Split, branch: int, name: str, text: str) -> str:
    """A branch's condition, from any spelling of its subject and its label."""
    if split.threshold is not None:
        return f"{name} {text}"
    if len(split.groups[branch]) > 1:
        return f"{name} in {{{text}}}"
    return f"{name} {'in' if data.features[split.feature].edges else '='} {text}"


def is_multiway(data: Dataset, split: Split) -> bool:
    """Whether the test has one branch for each category."""
    return split.threshold is None and len(split.groups) == data.category_counts[split.feature]


def split_text(data: Dataset, split: Split) -> str:
    """The whole test: "Outlook" with a branch for each category, else the first branch's condition."""
    return subject(data, split) if is_multiway(data, split) else condition_text(data, split, 0)


def branch_label(tree: Tree, node: int) -> str:
    """The label on the branch that leads to a node."""
    return branch_text(tree.data, tree.splits[tree.parent[node]], tree.branch(node))


def condition(tree: Tree, node: int) -> str:
    """What a row must satisfy to go from the node's parent to it."""
    return condition_text(tree.data, tree.splits[tree.parent[node]], tree.branch(node))


def prediction_text(tree: Tree, node: int) -> str:
    prediction = tree.prediction[node]
    return tree.data.classes[int(prediction)] if tree.data.classes else display.figure(float(prediction))
