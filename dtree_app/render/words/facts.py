"""One node's rows, its table of candidates, and the figure that they are ranked by."""

from collections.abc import Callable, Sequence
from functools import cached_property
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary, ref

import numpy as np
from cachetools import LRUCache, cached

from dtree_app.render.words.criterion_words import CRITERION_WORDS
from dtree_core.criteria import CRITERIA, TOLERANCE, Criterion
from dtree_core.data import Floats, Ints
from dtree_core.explain.candidates import Candidate, NodeTable, Standing, node_table
from dtree_core.pruning.stopping import coefficient_of_variation
from dtree_core.search.level import Level, Tally
from dtree_core.search.routing import rows_at
from dtree_core.splits import Split
from dtree_core.text import display
from dtree_core.tree import Tree

_NODES_KEPT = 8
_DIGITS = range(3, 7)


class Facts:
    """What is known of one node of a model's `grown` tree. Each part is worked out when first needed."""

    def __init__(self, tree: Tree, node: int) -> None:
        self.tree, self.node, self.data = tree, int(node), tree.data
        self.tally = tree.tally[node : node + 1]
        self.weight = float(tree.weight[node])
        self.write = display.fixed if tree.data.classes else display.spread
        criterion = tree.criterion
        self.impurity_key = criterion.impurity_key
        self.after_key, self.gain_key = criterion.after_key, criterion.gain_key

    @cached_property
    def level(self) -> Level:
        """The node's rows, with their weights."""
        return _rows(self.tree, self.node)

    @cached_property
    def table(self) -> NodeTable:
        return _table(self.tree, self.node)

    @cached_property
    def ranked(self) -> list[Candidate]:
        """The candidates: the greedy choice, those tied with it, then the others by score."""
        table = self.table
        tied, unit = set(table.tied), self.tolerance or 1
        return sorted(
            table.candidates, key=lambda c: (c is not table.best, c not in tied, -round(c.score / unit))
        )

    @cached_property
    def has_missing(self) -> bool:
        return any(candidate.known_share < 1 for candidate in self.table.candidates)

    @cached_property
    def has_penalty(self) -> bool:
        return any(candidate.penalty for candidate in self.table.candidates)

    @cached_property
    def score_key(self) -> str:
        """The key of the figure that `Candidate.score` holds."""
        if self.tree.criterion.ratio:
            return "gain_ratio"
        return "net_gain" if self.has_penalty else self.gain_key

    @cached_property
    def quotes_index(self) -> bool:
        """Whether sentences quote the impurity after the split. That will not do if values are missing."""
        return CRITERION_WORDS[self.impurity_key].quotes_index and not self.has_missing

    @cached_property
    def quoted_key(self) -> str:
        """The key of the figure that sentences quote."""
        return self.after_key if self.quotes_index else self.score_key

    @cached_property
    def tolerance(self) -> float:
        return self.tree.settings.traits.tolerance or TOLERANCE * node_figure(self.tally, self.impurity_key)

    @cached_property
    def passed_over(self) -> Candidate | None:
        """The candidate with the best ratio, if C4.5's average-gain filter kept it from winning."""
        best = self.table.best
        barred = [c for c in self.ranked if c.standing == Standing.BELOW_AVERAGE]
        return barred[0] if best and barred and barred[0].score > best.score + self.tolerance else None

    @cached_property
    def digits(self) -> int:
        """The decimals to show: three, or more if three would hide the winner's score or its lead."""
        best = self.table.best
        if best is None or best.score <= self.tolerance:
            return _DIGITS[0]
        behind = [c for c in self.ranked if c.score < best.score - self.tolerance]
        pairs = [(best.score, 0.0)]
        pairs += [(value_of(best, self.quoted_key), value_of(c, self.quoted_key)) for c in behind[:1]]
        clear = (d for d in _DIGITS if all(self.write(a, d) != self.write(b, d) for a, b in pairs))
        return next(clear, _DIGITS[-1])

    def text(self, value: float) -> str:
        """An impurity or a score, rounded to this node's digits."""
        return self.write(value, self.digits)

    def shown(self, candidate: Candidate, key: str | None = None) -> str:
        """One of a candidate's figures as text, by default the quoted one."""
        value = value_of(candidate, key or self.quoted_key)
        return display.percent(value) if key == "known_share" else self.text(value)

    def values_of(self, split: Split) -> Floats:
        """The value that a test looks at in each of the node's rows. NaN is a missing value."""
        return split.values(self.data.x, self.level.row)

    def branches_of(self, split: Split) -> Ints:
        """The branch that each of the node's rows takes under one of its candidates, or MISSING."""
        return split.route(self.data.x, self.level.row)

    def leaders(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The candidates with the best score among these, the tie rule's choice first."""
        valid = [c for c in candidates if c.standing != Standing.PENALISED]
        best = max((c.score for c in valid), default=0.0)
        tied = [c for c in valid if c.score >= best - self.tolerance]
        return sorted(tied, key=lambda c: -c.feature) if self.tree.settings.ties == "last" else tied


def once_per_node[T](compute: Callable[[Tree, int], T]) -> Callable[[Tree, int], T]:
    """Keeps the results for a tree's last few nodes while the tree lives. They must not refer to it."""

    @cached(WeakKeyDictionary(), key=lambda tree: tree, lock=Lock())
    def of_tree(tree: Tree) -> Callable[[int], T]:
        alive: Callable[[], Any] = ref(tree)
        # With a lock, two threads that ask for one node get the same object.
        return cached(LRUCache(_NODES_KEPT), lock=Lock())(lambda node: compute(alive(), node))

    return lambda tree, node: of_tree(tree)(node)


_rows = once_per_node(rows_at)
_table = once_per_node(lambda tree, node: node_table(tree, node, _rows(tree, node)))


def value_of(candidate: Candidate, key: str) -> float:
    """A candidate's figure, by its key in `terms.TERMS`."""
    if key in ("known_share", "penalty"):
        return getattr(candidate, key)
    if key == "net_gain":
        return candidate.measures["information_gain"] - candidate.penalty
    if key.endswith("_before"):
        return node_figure(candidate.known, key.removesuffix("_before"))
    return candidate.measures[key]


def node_figure(tally: Tally, key: str) -> float:
    """A node's figure, by its key in `terms.TERMS`, from a tally of that node alone."""
    if key == "mean":
        return float(tally.mean[0])
    figure = coefficient_of_variation(tally) if key == "cv" else tally.impurity(CRITERIA[key])
    return float(figure[0])


def node_figure_text(tally: Tally, key: str) -> str:
    value = node_figure(tally, key)
    if key == "cv":
        return display.percent(value) if np.isfinite(value) else "undefined"
    return display.figure(value) if key == "mean" else impurity_text(CRITERIA[key], value)


def impurity_text(criterion: Criterion, value: float) -> str:
    """An impurity, rounded as in the node's table. Only a pure node shows 0.000."""
    if criterion.task == "regression":
        return display.spread(value)
    return display.figure(value, 1) if TOLERANCE < value < 0.0005 else display.fixed(value)
