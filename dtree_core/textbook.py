"""The learner as a textbook writes it: slow, recursive, and using the standard library alone.

Read this first, starting at `learn`. The rest of `dtree_core` grows the same trees a level at a time, and
the tests hold it to that. To run it on a CSV whose last column is the class, leaving some columns out:

    python -m dtree_core.textbook datasets/play_tennis.csv Day
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from math import log2, sqrt
from pathlib import Path
from typing import Any, NamedTuple

TIE = 1e-9
"""Figures this close differ only by rounding."""


class Example(NamedTuple):
    values: dict[str, Any]  # by feature; None is a missing value
    target: Any
    weight: float = 1


type Examples = list[Example]


def weight(examples: Examples) -> float:
    return sum(example.weight for example in examples)


def shares(examples: Examples) -> dict[Any, float]:
    """Each class's share of the weight."""
    counts: dict[Any, float] = defaultdict(float)
    for example in examples:
        counts[example.target] += example.weight
    return {name: count / weight(examples) for name, count in counts.items()}


def mean(examples: Examples) -> float:
    return sum(example.weight * example.target for example in examples) / weight(examples)


def entropy(examples: Examples) -> float:
    return -sum(p * log2(p) for p in shares(examples).values())


def gini(examples: Examples) -> float:
    return 1 - sum(p * p for p in shares(examples).values())


def misclassification(examples: Examples) -> float:
    return 1 - max(shares(examples).values())


def variance(examples: Examples) -> float:
    centre = mean(examples)
    return sum(example.weight * (example.target - centre) ** 2 for example in examples) / weight(examples)


def std(examples: Examples) -> float:
    return sqrt(variance(examples))


class ScoredTest(NamedTuple):
    feature: str
    branches: dict[str, Examples]  # by condition; only examples whose value is known
    gain: float
    score: float  # the gain, or the gain ratio


@dataclass
class Node:
    weight: float
    prediction: Any
    test: ScoredTest | None = None
    children: dict[str, Node] = field(default_factory=dict)


@dataclass
class Learner:
    """The defaults are ID3's. CART is `impurity=gini, branching="subset", stop_at_zero_gain=False`."""

    categories: dict[str, list[str]]  # the values of each feature that is not a number
    impurity: Callable[[Examples], float] = entropy
    ratio: bool = False
    branching: str = "multiway"
    min_leaf: int = 1
    stop_at_zero_gain: bool = True
    regression: bool = False

    def learn(self, examples: Examples, parents_prediction: Any = None) -> Node:
        if not examples:
            return Node(0, parents_prediction)
        share = shares(examples)
        node = Node(
            weight(examples), mean(examples) if self.regression else max(share, key=share.__getitem__)
        )
        if len(share) == 1 or (not self.regression and node.weight * misclassification(examples) < 1 - TIE):
            return node

        tolerance = TIE * self.impurity(examples)
        candidates = [tests[0] for name in examples[0].values if (tests := self.best_tests(name, examples))]
        top = max((test.score for test in candidates), default=0)
        if not candidates or (self.stop_at_zero_gain and top <= tolerance):
            return node
        node.test = next(test for test in candidates if test.score >= top - tolerance)

        # An example whose value is missing goes down every branch, with that branch's share of its weight.
        missing = [example for example in examples if example.values[node.test.feature] is None]
        for condition, branch in node.test.branches.items():
            part = weight(branch) / (node.weight - weight(missing))
            shared = [example._replace(weight=example.weight * part) for example in missing if part]
            node.children[condition] = self.learn(branch + shared, node.prediction)
        return node

    def best_tests(self, feature: str, examples: Examples) -> list[ScoredTest]:
        """The feature's tests with the highest gain. There are none if it cannot split these examples."""
        known = [example for example in examples if example.values[feature] is not None]
        scored = []
        for test in self.tests(feature, {example.values[feature] for example in known}):
            branches = {
                text: [e for e in known if e.values[feature] in group] for text, group in test.items()
            }
            if sum(weight(branch) >= self.min_leaf - TIE for branch in branches.values()) >= 2:
                filled = [branch for branch in branches.values() if branch]
                after = sum(weight(branch) / weight(known) * self.impurity(branch) for branch in filled)
                gain = weight(known) / weight(examples) * (self.impurity(known) - after)
                score = gain / split_information(filled, examples) if self.ratio else gain
                scored.append(ScoredTest(feature, branches, gain, score))
        enough = max((test.gain for test in scored), default=0) - TIE * self.impurity(examples)
        return [test for test in scored if test.gain >= enough]

    def tests(self, feature: str, values: set[Any]) -> Iterator[dict[str, set[Any]]]:
        """Every test of a feature that has these values: each branch's condition, and the values it takes."""
        if feature not in self.categories:
            for low, high in pairwise(sorted(values)):
                left, threshold = {value for value in values if value <= low}, (low + high) / 2
                yield {f"{feature} ≤ {threshold:g}": left, f"{feature} > {threshold:g}": values - left}
        elif self.branching == "multiway":
            yield {f"{feature} = {value}": {value} for value in self.categories[feature]}
        else:
            present = [value for value in self.categories[feature] if value in values]
            for size in [1] if self.branching == "one-vs-rest" else range(1, len(present)):
                for group in combinations(present, size):
                    if self.branching == "one-vs-rest" or present[0] in group:  # else it is a mirror image
                        names = ", ".join(group)
                        yield {
                            f"{feature} in {names}": {*group},
                            f"{feature} not in {names}": values - {*group},
                        }


def split_information(branches: list[Examples], examples: Examples) -> float:
    """The entropy of the branches' weights. Missing values count as one more branch."""
    parts = [weight(branch) / weight(examples) for branch in branches]
    return -sum(p * log2(p) for p in [*parts, 1 - sum(parts)] if p > TIE)


def lines(node: Node, depth: int = 0) -> Iterator[str]:
    """The tree as indented text."""
    for condition, child in node.children.items():
        yield "|   " * depth + condition + ("" if child.test else f": {child.prediction} ({child.weight:g})")
        yield from lines(child, depth + 1)


def read(path: str, ignored: Sequence[str] = ()) -> tuple[Examples, dict[str, list[str]]]:
    """A CSV's examples, and its categories. A column is numbers if every cell that is not empty is one."""
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        (*names, _), *rows = filter(None, csv.reader(file))
    examples, categories = [Example({}, row[-1]) for row in rows], {}
    for at, name in enumerate(names):
        if name in ignored:
            continue
        values: list[Any] = [row[at] or None for row in rows]
        try:
            values = [value and float(value) for value in values]
        except ValueError:
            categories[name] = list(dict.fromkeys(filter(None, values)))
        for example, value in zip(examples, values, strict=True):
            example.values[name] = value
    return examples, categories


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    table, categorical = read(sys.argv[1], ignored=sys.argv[2:])
    root = Learner(categorical).learn(table)
    print("\n".join(lines(root)) or root.prediction)
