"""Which nodes of a large tree are drawn. The rest fold into stubs."""

import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.data import Ints
from dtree_core.search.level import starts_of
from dtree_core.text.wording import counted
from dtree_core.tree import Tree

NODES_DRAWN = 300
_SIBLINGS_DRAWN = 20


class Slot(NamedTuple):
    """A place in the drawing: a node, or a stub that stands for nodes that are not drawn."""

    node: int
    """For a stub, the node that opens it."""
    parent: int
    """A position in the list of slots, or −1."""
    folded: int = 0
    """How many nodes a stub stands for."""
    first: int = 0
    """The first of those, depth-first. A stub at the top stands for all but this node's subtree."""

    @property
    def label(self) -> str:
        return _label(self.folded)


def _label(nodes: int) -> str:
    return f"+{counted(nodes, 'node')}"


def stub_labels(tree: Tree, slots: Sequence[Slot], cut: Ints) -> dict[int, str]:
    """New labels, by position in `slots`, for stubs that lose some of their nodes when these become leaves.

    No node in `cut` lies under another. A stub that loses them all is a ghost, and counts what was cut.
    """
    stubs = {at: slot for at, slot in enumerate(slots) if slot.folded}
    if not stubs or not len(cut):
        return {}
    # Depth-first, the nodes under a cut are one run of places, and so are those of a stub.
    cut = cut[np.argsort(tree.place[cut])]
    runs = tree.size[cut] - 1
    starts, earlier = tree.place[cut] + 1, starts_of(runs)

    def cut_before(place: int) -> int:
        last = max(int(starts.searchsorted(place)) - 1, 0)
        return int(earlier[last] + min(max(place - starts[last], 0), runs[last]))

    def lost(slot: Slot) -> int:
        start = tree.place[slot.first]
        if slot.parent < 0:
            return int(runs.sum()) - cut_before(start + tree.size[slot.first]) + cut_before(start)
        return cut_before(start + slot.folded) - cut_before(start)

    left = {at: slot.folded - lost(slot) for at, slot in stubs.items()}
    return {at: _label(nodes) for at, nodes in left.items() if 0 < nodes < stubs[at].folded}


def fold(tree: Tree, focus: int = 0, soon: Iterable[int] = (), limit: int = NODES_DRAWN) -> list[Slot]:
    """About `limit` slots around `focus`, depth-first. The nodes in `soon` are the next to be opened."""
    if tree.size[0] <= limit:
        return _slots(tree, 0, {node: tree.children(node) for node in tree.nodes.tolist()})

    opened: dict[int, range] = {}
    distance = {focus: 0}
    used = 1

    def open_up(node: int, keep: int | None = None) -> None:
        nonlocal used
        opened[node] = children = _window(tree.children(node), keep)
        # A child takes a slot, and another for its stub. The node's stub goes, unless siblings need it.
        used += sum(1 if tree.is_leaf(child) else 2 for child in children)
        used -= 0 < len(children) == tree.branches[node]
        for child in children:
            distance.setdefault(child, distance[node] + 1)

    open_up(top := focus)
    while top and used < limit / 2:
        below, top = top, int(tree.parent[top])
        distance[top] = distance[below] + 1
        open_up(top, below)
    for node in soon:
        if node in distance and node not in opened and used < 0.85 * limit:
            open_up(node)

    def rank(node: int) -> tuple[int, float, int]:
        return distance[node], -tree.weight[node], node

    nearest = sorted(rank(node) for node in distance if node not in opened)
    while nearest and used < limit:
        open_up(node := heapq.heappop(nearest)[-1])
        for child in opened[node]:
            heapq.heappush(nearest, rank(child))
    return _slots(tree, top, opened)


def _window(children: range, keep: int | None) -> range:
    start = 0 if keep is None else children.index(keep) // _SIBLINGS_DRAWN * _SIBLINGS_DRAWN
    return children[start : start + _SIBLINGS_DRAWN]


def _slots(tree: Tree, top: int, opened: dict[int, range]) -> list[Slot]:
    slots = [Slot(int(tree.parent[top]), -1, int(tree.size[0] - tree.size[top]), top)] if top else []
    stack = [Slot(top, len(slots) - 1)]
    while stack:
        slots.append(slot := stack.pop())
        if slot.folded:
            continue
        place, children = len(slots) - 1, tree.children(slot.node)
        drawn = opened.get(slot.node, children[:0])
        before, after = range(children.start, drawn.start), range(drawn.stop, children.stop)
        if after:
            stack.append(Slot(after[0], place, int(tree.size[after].sum()), after[0]))
        stack += [Slot(child, place) for child in reversed(drawn)]
        if before:
            stack.append(Slot(before[-1], place, int(tree.size[before].sum()), before[0]))
    return slots
