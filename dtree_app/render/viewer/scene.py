"""A laid-out tree, as the viewer takes it.

A scene is {story, focus, legend, nodes}, and in a walkthrough `from` and `to`, the steps that it holds for.
`nodes` is depth-first. Each has `id`, `parent` (a position in the list), `x`, `y`, `w`, `h` and `box`
(its width without the branch's label). A stub has `stub`, its label. A node has the fields of its `Card`, and
the `widths` of its test, prediction and branch. In a walkthrough it has the steps at which it `appears`, is
`visited` and is `decided`, and perhaps `cutAt` or `raisedAt`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtree_app.render.escape import in_order
from dtree_app.render.tree.cards import Card, Cards, text_width
from dtree_app.render.tree.folding import NODES_DRAWN, Slot, fold
from dtree_app.render.tree.placing import place
from dtree_core.explain.steps import Phase, Walkthrough
from dtree_core.text.wording import counted
from dtree_core.tree import Tree

# In pixels, as in viewer/tree/tree.css.
_HEIGHT = 88
_HEADING, _BRANCH, _DETAIL = 16, 14, 12
_NARROWEST, _PADDING = 76, 12


@dataclass(frozen=True)
class Scene:
    content: dict[str, Any]
    drawn: frozenset[int]
    opened: frozenset[int]
    """The nodes that are leaves, or have children drawn."""
    tree: Tree
    slots: list[Slot]


def tree_scene(
    tree: Tree,
    story: str,
    focus: int = 0,
    soon: Iterable[int] = (),
    limit: int = NODES_DRAWN,
    shrinks: bool = False,
) -> Scene:
    """The scene of one tree. If it `shrinks` while on show, a stub's count is an upper limit."""
    slots, cards = fold(tree, focus, soon, limit), Cards(tree)
    nodes = [_stub(slot, shrinks) if slot.folded else _node(cards[slot.node]) for slot in slots]
    positions = place([slot.parent for slot in slots], [node["w"] for node in nodes], _HEIGHT)
    for node, slot, (x, y) in zip(nodes, slots, positions, strict=True):
        node |= {"id": slot.node, "parent": slot.parent, "x": x, "y": y, "h": _HEIGHT}
    drawn = frozenset(slot.node for slot in slots if not slot.folded)
    parents = {int(tree.parent[node]) for node in drawn}
    opened = frozenset(node for node in drawn if node in parents or tree.is_leaf(node))
    content = {"story": story, "focus": focus, "legend": cards.legend(), "nodes": nodes}
    return Scene(content, drawn, opened, tree, slots)


def scene_starts(walkthrough: Walkthrough, limit: int) -> list[int]:
    """The steps that need a new layout: where C4.5 raises a subtree, and for a fresh view at the end."""
    cuts = walkthrough.model.cuts
    raises = [walkthrough.growth_steps + k for k, cut in enumerate(cuts) if cut.raised is not None]
    is_folded = walkthrough.model.stopped.size[0] > limit
    return [0, *raises, *([len(walkthrough) - 1] if cuts or is_folded else [])]


def step_scene(
    walkthrough: Walkthrough, step: int, story: str, focus: int | None = None, limit: int = NODES_DRAWN
) -> Scene:
    """The scene that holds a step, opened at `focus` or else at the step's node."""
    starts = [*scene_starts(walkthrough, limit), len(walkthrough)]
    index = int(np.searchsorted(starts, step, side="right"))
    first, last = starts[index - 1], starts[index] - 1
    tree, position = walkthrough.tree_at(first), walkthrough.position(step)
    if focus is None or tree.depth[focus] < 0:
        focus = position.node
    coming = walkthrough.nodes[walkthrough.visited[walkthrough.nodes] > step][:NODES_DRAWN]
    shrinks = bool(walkthrough.model.cuts) and first < last
    scene = tree_scene(tree, story, focus, coming.tolist(), limit, shrinks)

    cuts: dict[int, dict[str, int]] = {}
    for at in range(max(first, walkthrough.growth_steps), last + 1):
        if (made := walkthrough.position(at)).phase == Phase.CUT:
            is_raise = walkthrough.model.cuts[made.cuts - 1].raised is not None
            cuts.setdefault(made.node, {})["raisedAt" if is_raise else "cutAt"] = at
    for node in scene.content["nodes"]:
        node["appears"] = int(walkthrough.appears[node["id"]])
        if "stub" not in node:
            node["visited"] = int(walkthrough.visited[node["id"]])
            node["decided"] = int(walkthrough.decided[node["id"]])
            node |= cuts.get(node["id"], {})
    scene.content.update({"from": first, "to": last})
    return scene


def _node(card: Card) -> dict[str, Any]:
    """A node's fields. Its box fits both its test and its prediction, since a cut swaps them."""
    headings = [round(text_width(text, _HEADING)) for text in (card.test or "?", card.prediction)]
    branch = round(text_width(card.branch, _BRANCH)) + 4
    details = (text_width(text, _DETAIL) for text in (card.rows, card.impurity))
    width = round(max(_NARROWEST, max(*headings, *details) + _PADDING))
    fields = {
        name: in_order(value) if isinstance(value, str) else value for name, value in vars(card).items()
    }
    return fields | {"box": width, "w": max(width, branch + 4), "widths": [*headings, branch]}


def _stub(slot: Slot, shrinks: bool) -> dict[str, Any]:
    label = f"up to {counted(slot.folded, 'node')}" if shrinks else slot.label
    width = round(text_width(label, _BRANCH) + _PADDING)
    return {"stub": label, "branch": "", "thickness": 1, "box": width, "w": width}
