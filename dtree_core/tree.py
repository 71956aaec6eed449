"""A tree as flat, immutable arrays, indexed by node id. The root is 0, and siblings are neighbours."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dtree_core.criteria import CRITERIA, TOLERANCE, Criterion, criterion_for
from dtree_core.data import Dataset, Floats, Ints, Mask
from dtree_core.pruning.methods import Stop
from dtree_core.search.level import Tally, ranges, starts_of
from dtree_core.search.split_arrays import SplitArrays
from dtree_core.settings import Path, Settings
from dtree_core.splits import Split
lazy from dtree_core.pruning.significance import chi_squared


class Family(NamedTuple):
    """The inner nodes at one depth, and their children. `starts` says where each parent's begin."""

    parents: Ints
    children: Ints
    starts: Ints


def first_largest(values: Floats) -> Ints:
    """The row with the highest value in each column. Ties go to the first."""
    return np.argmax(values >= values.max(axis=0) * (1 - TOLERANCE), axis=0)


@dataclass(frozen=True, eq=False)
class Tree:
    """Arrays indexed by node id. Pruning keeps their length, so ids hold; `nodes` lists those left."""

    data: Dataset
    """The rows that it grew on."""
    settings: Settings
    parent: Ints
    """−1 at the root."""
    first_child: Ints
    branches: Ints
    """0 at a leaf."""
    tally: Tally
    splits: SplitArrays
    gain: Floats
    """The fall in impurity that the node's test brought when it was grown."""
    options: Ints
    """How many candidate tests the node had."""
    forced: Mask
    stop: Ints
    """A `Stop` for each node."""

    @property
    def criterion(self) -> Criterion:
        return criterion_for(self.settings.criterion, self.data.task)

    @property
    def weight(self) -> Floats:
        return self.tally.weight

    @cached_property
    def impurity(self) -> Floats:
        return self.tally.impurity(self.criterion)

    @cached_property
    def errors(self) -> Floats:
        """Each node's errors as a leaf: the weight of other classes, or the sum of squared errors."""
        if self.data.task == "classification":
            return self.tally.minority
        return self.weight * self.tally.impurity(CRITERIA["variance"])

    @cached_property
    def value(self) -> Floats:
        """Class shares × nodes, or the means as one row. An empty node has its parent's."""
        source = np.arange(len(self.parent))
        while (empty := (self.weight[source] == 0) & (source > 0)).any():
            source[empty] = self.parent[source[empty]]
        tally = self.tally[source]
        if self.data.task == "regression":
            return tally.mean[None]
        counts = tally.stats
        if tolerance := self.settings.traits.tolerance:
            most = counts.max(axis=0)
            counts = np.where((counts > most - tolerance) & (counts > 0), most, counts)
        return counts / counts.sum(axis=0)

    @cached_property
    def prediction(self) -> Ints | Floats:
        """Each node's class, as a position in `data.classes`, or its mean."""
        return first_largest(self.value) if self.data.task == "classification" else self.value[0]

    @cached_property
    def families(self) -> list[Family]:
        """The inner nodes of each depth, from the root down. Loops over these replace recursion."""
        families = []
        nodes = np.zeros(1, np.intp)
        while len(parents := nodes[self.branches[nodes] > 0]):
            nodes = self.children_of(parents)
            families.append(Family(parents, nodes, starts_of(self.branches[parents])))
        return families

    @property
    def inner(self) -> Ints:
        """The nodes that have a test, a depth at a time."""
        return np.concatenate([np.zeros(0, np.intp), *(family.parents for family in self.families)])

    @cached_property
    def depth(self) -> Ints:
        """Each node's depth, or −1 if pruning removed it."""
        depth = np.full(len(self.parent), -1)
        depth[0] = 0
        for below, family in enumerate(self.families, 1):
            depth[family.children] = below
        return depth

    @cached_property
    def leaves(self) -> Ints:
        """The number of leaves at or under each node."""
        return self.sum_up(self.branches == 0).astype(np.intp)

    @cached_property
    def size(self) -> Ints:
        """The number of nodes at or under each node."""
        return self.sum_up(np.ones(len(self.parent))).astype(np.intp)

    @cached_property
    def place(self) -> Ints:
        """Each node's position in `nodes`, if it has one."""
        place = np.zeros(len(self.parent), np.intp)
        for parents, children, starts in self.families:
            before = starts_of(self.size[children])
            place[children] = before + np.repeat(place[parents] + 1 - before[starts], self.branches[parents])
        return place

    @cached_property
    def nodes(self) -> Ints:
        """The nodes of the tree, depth-first."""
        present = np.flatnonzero(self.depth >= 0)
        return present[np.argsort(self.place[present])]

    @cached_property
    def best_first(self) -> Ints:
        """The nodes, taking next the waiting split that removes the most impurity. Leaves never wait."""
        removed = self.gain * self.weight
        priority = np.where(self.branches > 0, -(removed / (removed.max() or 1)).round(12), -np.inf)
        order, waiting = [], [(0.0, 0)]
        while waiting:
            order.append(heapq.heappop(waiting)[1])
            for child in self.children(order[-1]):
                heapq.heappush(waiting, (float(priority[child]), child))
        return np.array(order, np.intp)

    @cached_property
    def p_values(self) -> Floats:
        """The χ² p-value of each node's split, and 0 at a leaf."""
        p_value, inner = np.zeros(len(self.parent)), np.flatnonzero(self.branches)
        p_value[inner] = chi_squared(self, inner).p_value
        return p_value

    def sum_up(self, values: Floats | Mask) -> Floats:
        """Each node's value plus those of all nodes under it."""
        total = values.astype(float)
        for parents, children, starts in reversed(self.families):
            total[parents] += np.add.reduceat(total[children], starts)
        return total

    def is_leaf(self, node: int) -> bool:
        return bool(self.branches[node] == 0)

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.branches[node])

    def children_of(self, nodes: Ints) -> Ints:
        return ranges(self.first_child[nodes], self.branches[nodes])

    def branch(self, node: int) -> int:
        """Which of its parent's branches leads to the node."""
        return int(node - self.first_child[self.parent[node]])

    def split(self, node: int) -> Split | None:
        return None if self.is_leaf(node) else self.splits[node]

    def reason(self, node: int) -> Stop:
        return Stop(self.stop[node])

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root to this one."""
        nodes = [int(node)]
        while nodes[-1]:
            nodes.append(int(self.parent[nodes[-1]]))
        return nodes[::-1]

    def tests_above(self, node: int) -> list[tuple[Split, int]]:
        """The tests from the root to the node, each with the branch that leads on."""
        return [(self.splits[self.parent[step]], self.branch(step)) for step in self.lineage(node)[1:]]

    def lowest_present(self, node: int) -> int:
        """The node itself or, if pruning removed it, its lowest ancestor that is still in the tree."""
        return next(above for above in reversed(self.lineage(node)) if self.depth[above] >= 0)

    def subtree(self, node: int) -> Ints:
        """The node and all under it, depth-first."""
        return self.nodes[self.place[node] :][: self.size[node]]

    def path(self, node: int) -> Path:
        return tuple(self.branch(step) for step in self.lineage(node)[1:])

    def find(self, path: Sequence[int]) -> int | None:
        """The node at a path, or None if the path leads nowhere."""
        node = 0
        for branch in path:
            if not 0 <= branch < self.branches[node]:
                return None
            node = int(self.first_child[node] + branch)
        return node

    def cut(self, nodes: Ints | Mask, reason: Stop | Ints) -> Tree:
        """The tree with these nodes as leaves."""
        if not self.branches[nodes].any():
            return self
        branches, stop = self.branches.copy(), self.stop.copy()
        branches[nodes], stop[nodes] = 0, reason
        return replace(self, branches=branches, stop=stop)
