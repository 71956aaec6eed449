"""Sending new rows down a tree. `x` is features × rows, coded as `tree.data` is."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from dtree_core.data import Dataset, Floats, Ints, Mask
from dtree_core.search.level import Level, sum_by
from dtree_core.splits import MISSING, NO_BRANCH
from dtree_core.tree import Tree, first_largest

_BATCH = 1_000_000


class Visits(NamedTuple):
    """Rows, or parts of rows, and the nodes that they are at."""

    row: Ints
    node: Ints
    weight: Floats
    ends: Mask
    """It goes no further: the node is a leaf, or its test has no branch for the row's category."""


def descend(tree: Tree, x: Floats) -> Iterator[Visits]:
    """Every node that each row passes. A missing value takes all branches, in proportion to their weight."""
    pending = [(np.zeros(1, np.intp), Level.root(x.shape[1]))]
    while pending:
        nodes, level = pending.pop()
        node = nodes[level.node]
        branches = tree.branches[node]
        branch = np.full(len(level), NO_BRANCH)
        inner = np.flatnonzero(branches)
        if len(inner):
            branch[inner] = tree.splits.route(x, level.row[inner], node[inner])
        if len(level) > 1 and branches[branch == MISSING].sum() > _BATCH:  # bounds the memory
            half = len(level) // 2
            pending += [(nodes, level.entries(part)) for part in (slice(half), slice(half, None))]
            continue
        yield Visits(level.row, node, level.weight, branch == NO_BRANCH)
        if len(moving := np.flatnonzero(branch != NO_BRANCH)):
            level = level.entries(moving)
            visited = np.bincount(level.node, minlength=level.size) > 0
            nodes, level = nodes[visited], level.nodes(visited)
            children = tree.children_of(nodes)
            shares = tree.weight[children] / tree.weight[tree.parent[children]]
            pending.append((children, level.divide(branch[moving], tree.branches[nodes], shares)))


def endings(tree: Tree, x: Floats) -> Iterator[Visits]:
    """The visits at which rows stop, in batches of bounded size."""
    batch: list[Visits] = []
    size = 0
    for visits in descend(tree, x):
        if size > _BATCH:
            yield Visits(*map(np.concatenate, zip(*batch, strict=True)))
            batch, size = [], 0
        ends = np.flatnonzero(visits.ends)
        batch.append(Visits(visits.row[ends], visits.node[ends], visits.weight[ends], visits.ends[ends]))
        size += len(ends)
    yield Visits(*map(np.concatenate, zip(*batch, strict=True)))


def blend(value: Floats, ends: Iterable[Visits], rows: int) -> Floats:
    """For each row, the weighted sum of `value` (anything × nodes) over the nodes where it ends."""
    total = np.zeros((len(value), rows))
    for row, node, weight, _ in ends:
        for sums, values in zip(total, value, strict=True):
            sums += sum_by(row, weight * values[node], rows)
    return total


def predict_values(tree: Tree, x: Floats) -> Floats:
    """Class probabilities × rows, or the predicted numbers as one row."""
    return blend(tree.value, endings(tree, x), x.shape[1])


def decide(data: Dataset, values: Floats) -> Ints | Floats:
    """A class or a number for each row, from its `predict_values`."""
    return first_largest(values) if data.task == "classification" else values[0]


def predict(tree: Tree, x: Floats) -> Ints | Floats:
    return decide(tree.data, predict_values(tree, x))


def loss(data: Dataset, predicted: Ints | Floats, actual: Ints | Floats) -> Floats:
    """1 for a wrong class, or the squared error."""
    wrong = predicted != actual if data.task == "classification" else (predicted - actual) ** 2
    return wrong.astype(float)


def error(tree: Tree, data: Dataset) -> float:
    """The error rate, or the mean squared error, on these rows."""
    return float(loss(data, predict(tree, data.x), data.y).mean())
