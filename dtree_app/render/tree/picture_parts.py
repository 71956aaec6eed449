"""A tree too wide or too deep to read in one picture, cut into numbered parts."""

from collections.abc import Sequence
from itertools import batched
from typing import NamedTuple

_WHOLE_LEAVES, _WHOLE_LEVELS = 36, 24
"""A tree within these limits stays in one piece."""
_PART_LEAVES, _PART_LEVELS = 20, 12


class Part(NamedTuple):
    """One part of a picture. Its nodes are given as places in the list of the tree's nodes."""

    top: int
    below: list[int]
    """The nodes under `top`, depth-first."""
    levels: int


def cut_into_parts(parents: Sequence[int]) -> list[Part]:
    """The parts of a tree, from its depth-first `parents`. A part's top is drawn again in it."""
    children: list[list[int]] = [[] for _ in parents]
    depths = [0] * len(parents)
    for node, parent in enumerate(parents[1:], 1):
        children[parent].append(node)
        depths[node] = depths[parent] + 1
    if children.count([]) <= _WHOLE_LEAVES and max(depths) < _WHOLE_LEVELS:
        return [Part(0, list(range(1, len(parents))), max(depths) + 1)]

    leaves, levels = [1] * len(parents), [1] * len(parents)
    tops = {0}
    for node in reversed(range(len(parents))):
        for child in sorted(children[node], key=lambda child: -leaves[child]):
            is_wide = leaves[child] > 1 and sum(leaves[each] for each in children[node]) > _PART_LEAVES
            if is_wide or levels[child] >= _PART_LEVELS:
                tops.add(child)
                leaves[child] = levels[child] = 1
        if children[node]:
            leaves[node] = sum(leaves[child] for child in children[node])
            levels[node] = 1 + max(levels[child] for child in children[node])

    parts = []
    for top in sorted(tops):
        for branches in batched(children[top], _PART_LEAVES, strict=False):
            below, waiting = [], list(reversed(branches))
            while waiting:
                below.append(node := waiting.pop())
                waiting += [] if node in tops else reversed(children[node])
            parts.append(Part(top, below, 1 + max(levels[branch] for branch in branches)))
    return parts
