"""The table of candidate tests at a node, from the same search that grew the tree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from dtree_core.data import Floats, Ints
from dtree_core.pruning.methods import Stop
from dtree_core.search import c45
from dtree_core.search.best_tests import Search
from dtree_core.search.level import Level, Tally
from dtree_core.search.measures import Outcome
from dtree_core.search.routing import flow, rows_at
from dtree_core.search.split_arrays import SplitArrays
from dtree_core.search.winner import choose
from dtree_core.splits import LINEAR, CategorySplit, Split
from dtree_core.tree import Tree

_BLOCK = 1 << 15


class Standing(Enum):
    """Whether a candidate competes. Only C4.5 rules any out."""

    COMPETES = auto()
    PENALISED = auto()  # its threshold's penalty is as large as its gain
    BELOW_AVERAGE = auto()


class Unusable(Enum):
    """Why a feature has no test at a node."""

    USED = auto()  # a test of its categories lies above
    CONSTANT = auto()
    TOO_LIGHT = auto()  # its branches would be too small


@dataclass(frozen=True, eq=False)
class Candidate:
    """One feature's best test at a node, with its measures."""

    split: Split
    measures: dict[str, float]
    """Named as in `criteria.MEASURES`, plus split_information and gain_ratio. Under C4.5 a threshold's
    gain_ratio is (information_gain − penalty) ÷ split_information."""
    score: float
    """What the active criterion ranks it by. Higher is better."""
    known_share: float
    known: Tally
    """One node: the rows whose value is known."""
    branches: Tally
    """Those rows, by branch."""
    ties: int = 1
    """How many of the feature's thresholds, or groupings, reach this gain."""
    penalty: float = 0.0
    thresholds: int = 0
    """How many C4.5 had to choose from."""
    standing: Standing = Standing.COMPETES
    in_average: bool = False

    @property
    def feature(self) -> int:
        """A position in the features, or LINEAR."""
        return self.split.feature


@dataclass(frozen=True, eq=False)
class NodeTable:
    node: int
    candidates: tuple[Candidate, ...] = ()
    """In column order: one for each feature that can split here."""
    best: Candidate | None = None
    """The greedy choice, even where the node stayed a leaf or the user chose otherwise."""
    tied: tuple[Candidate, ...] = ()
    """Those with the best score, if there are several."""
    chosen: Candidate | None = None
    """The tree's own test. With a threshold of the user's it is not one of `candidates`."""
    average_gain: float | None = None
    """Where C4.5's filter applies."""
    unusable: tuple[tuple[int, Unusable], ...] = ()


def node_table(tree: Tree, node: int, level: Level | None = None) -> NodeTable:
    """One node's table, for a tree from before any raising. Pass `rows_at` as `level` if it is known."""
    if tree.reason(node) in (Stop.EMPTY, Stop.PURE):
        return NodeTable(node)
    level = rows_at(tree, node) if level is None else level
    table = _tables(tree, np.array([node]), level)[0]
    above = {split.feature for split, _ in tree.tests_above(node) if isinstance(split, CategorySplit)}
    unusable = tuple(
        (feature, Unusable.USED if why == Unusable.CONSTANT and feature in above else why)
        for feature, why in table.unusable
    )
    return replace(table, unusable=unusable)


def inner_tables(tree: Tree) -> Iterator[NodeTable]:
    """The table of every inner node, a level at a time. After raising, these describe the nodes' new rows."""
    for nodes, level in flow(tree):
        inner = (tree.branches[nodes] > 0) & (tree.weight[nodes] > 0)
        if inner.any():
            yield from _tables(tree, nodes[inner], level.nodes(inner))


def threshold_curve(tree: Tree, node: int, feature: int, level: Level | None = None) -> tuple[Floats, Floats]:
    """Every allowed threshold of a number at a node, and its gain under the active criterion."""
    level = rows_at(tree, node) if level is None else level
    if tree.weight[node] == 0 or (tree.data.task == "regression" and tree.impurity[node] == 0):
        return np.zeros(0), np.zeros(0)
    return Search(tree.data, tree.settings, level, Tally.of(tree.data, level)).curve(feature)


def _tables(tree: Tree, nodes: Ints, level: Level) -> list[NodeTable]:
    search = Search(tree.data, tree.settings, level, Tally.of(tree.data, level)).run()
    choice = choose(search)
    possible = np.isfinite(search.gain)
    averaged = np.append(c45.counts_towards_average(tree.data), True)
    found: list[dict[int, Candidate]] = [{} for _ in nodes]
    step = max(1, _BLOCK // len(level))
    for first in range(0, len(possible), step):
        block = possible[first : first + step]
        rows, at = np.nonzero(block)
        rows += first
        if not len(rows):
            continue
        pairs = Level.join([level] * len(block)).nodes(block.ravel())
        described = _describe(tree, pairs, search.splits(rows, at), choice.penalty[rows, at])
        for row, i, fields in zip(rows.tolist(), at.tolist(), described, strict=True):
            valid = bool(choice.valid[row, i])
            standing = Standing.BELOW_AVERAGE if valid else Standing.PENALISED
            found[i][row] = Candidate(
                **fields,
                score=float(choice.score[row, i]),
                ties=int(search.ties[row, i]),
                thresholds=int(search.thresholds[row, i]),
                standing=Standing.COMPETES if choice.eligible[row, i] else standing,
                in_average=valid and bool(averaged[row]) and not np.isnan(choice.average[i]),
            )

    tables = []
    for i, (node, candidates) in enumerate(zip(nodes.tolist(), found, strict=True)):
        tied = tuple(candidates[row] for row in np.flatnonzero(choice.tied[:, i]).tolist())
        unusable = tuple(
            (row, Unusable.TOO_LIGHT if search.varies[row, i] else Unusable.CONSTANT)
            for row in np.flatnonzero(~possible[: len(tree.data.features), i]).tolist()
        )
        tables.append(
            NodeTable(
                node,
                tuple(candidates.values()),
                best=candidates[int(choice.winner[i])] if tied else None,
                tied=tied if len(tied) > 1 else (),
                chosen=_chosen(tree, node, candidates, level, i),
                average_gain=None if np.isnan(choice.average[i]) else float(choice.average[i]),
                unusable=unusable,
            )
        )
    return tables


def _chosen(
    tree: Tree, node: int, candidates: dict[int, Candidate], level: Level, at: int
) -> Candidate | None:
    """The candidate for the node's own test, which may be one that the user forced."""
    split = tree.split(node)
    if split is None:
        return None
    row = candidates.get(len(tree.data.features) if split.feature == LINEAR else split.feature)
    if not tree.forced[node] or (row and row.split == split):
        return row
    own = level.nodes(np.arange(level.size) == at)
    (fields,) = _describe(
        tree, own, tree.splits.take(np.array([node])), np.array([row.penalty if row else 0])
    )
    score = fields["measures"]["gain_ratio"] if tree.criterion.ratio else tree.gain[node] - fields["penalty"]
    return Candidate(**fields, score=float(score), thresholds=row.thresholds if row else 0)


def _describe(tree: Tree, level: Level, splits: SplitArrays, penalty: Floats) -> Iterator[dict]:
    """The fields of a Candidate that follow from its test alone, for one test at each node of the level."""
    outcome = Outcome.of(tree.data, level, splits)
    measures = outcome.measures(tree.data)
    if "gain_ratio" in measures:
        measures["gain_ratio"] -= penalty / measures["split_information"]
    values = np.array(list(measures.values())).T.tolist()
    shares, starts, stops = outcome.known_share, outcome.starts, outcome.starts + splits.branches
    for at in range(level.size):
        yield {
            "split": splits[at],
            "measures": dict(zip(measures, values[at], strict=True)),
            "known_share": float(shares[at]),
            "known": outcome.known[at : at + 1],
            "branches": outcome.branches[starts[at] : stops[at]],
            "penalty": float(penalty[at]),
        }
