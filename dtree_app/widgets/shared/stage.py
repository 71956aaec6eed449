"""The tree viewer, in its three modes. Call each inside a fragment, so that a click reruns little."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import streamlit as st

from dtree_app.render.viewer.frames import clicked_panel, frame
from dtree_app.render.viewer.scene import step_scene, tree_scene
from dtree_app.render.viewer.sliders import Nodes, Slider, pruning_news
from dtree_app.widgets.shared.channel import Channel, Place, ViewerMove
from dtree_app.widgets.state import controls, session
from dtree_core.explain.steps import Walkthrough
from dtree_core.tree import Tree

Panel = Callable[[int], str]
"""The HTML to show beside the tree for a clicked node."""

_AHEAD = (1, 2, -1, 3)
_FRAMES_REMEMBERED = 100
_CELLS_AHEAD = 500_000
_FAR_AHEAD, _CELLS_OF_A_SMALL_TABLE = range(-2, 30), 5_000
"""A lecture on a small table is sent so far ahead that it can go on if the server goes away."""


class Menu(NamedTuple):
    """A choice among the step controls in lecture mode."""

    label: str
    acts: dict[str, tuple[str, Callable[[], None]]]
    """By name: a title, and what choosing it does."""


def chosen_node(is_on_show: Callable[[int], bool], tree: Tree, name: str = "node") -> int | None:
    """The node that one of the page's choices selects, if it is on show."""

    def read(text: str) -> int:
        if not 0 <= int(text) < len(tree.parent) or not is_on_show(int(text)):
            raise ValueError
        return int(text)

    return session.choice(name, read, None)


def node_at_step(walkthrough: Walkthrough, step: int, name: str = "node") -> int | None:
    return chosen_node(lambda node: 0 <= walkthrough.appears[node] <= step, walkthrough.model.grown, name)


def linked_stage(walkthrough: Walkthrough, *, key: str, first: int = 0, height: int | None = None) -> None:
    """A walkthrough other than Grow's. Its place is among the page's choices, as `KEY_step` and so on."""
    step = first + controls.chosen_number(f"{key}_step", range(len(walkthrough) - first), 0)
    place = Place(
        step, node_at_step(walkthrough, step, f"{key}_node"), controls.switched_on(f"{key}_lecture")
    )

    def go(to: Place) -> None:
        values = {"step": to.step - first or None, "node": to.node, "lecture": to.lecture or None}
        session.choose(**{f"{key}_{name}": value for name, value in values.items()})

    walkthrough_stage(walkthrough, place, go, key=key, first=first, height=height)


def walkthrough_stage(
    walkthrough: Walkthrough,
    place: Place,
    on_place: Callable[[Place], None],
    *,
    key: str,
    first: int = 0,
    hide_scores: bool = False,
    menu: Callable[[Place], Menu] | None = None,
    height: int | None = None,
) -> None:
    """Step controls, sentence, tree and panel, for the steps from `first` on.

    The viewer moves at once, and then gives `on_place` its new place. Without a height it fills the window.
    """
    channel, last, step = Channel.of(key), len(walkthrough) - 1, place.step
    channel.show((walkthrough, first, hide_scores), place)
    focus = walkthrough.position(step).node if place.node is None else place.node
    scene = channel.scene
    if not (scene and focus in scene.opened and scene.content["from"] <= step <= scene.content["to"]):
        channel.set_scene(step_scene(walkthrough, step, channel.story, focus))

    def on_move(move: ViewerMove) -> None:
        if menu and "choice" in move and (chosen := menu(channel.place).acts.get(move["choice"])):
            chosen[1]()

    with st.container(gap=None):
        channel.mount("steps", on_place, on_move, height=height)
        panels = {} if place.node is None else {place.node: clicked_panel(walkthrough, place.node)}
        frames = {step: frame(walkthrough, step, hide_scores)}
        channel.feed("now", seek=channel.seek(first=first, last=last), frames=frames, panels=panels)
        if menu and place.lecture:
            label, acts = menu(place)
            channel.feed(
                "menu", menu={"label": label, "options": {name: text for name, (text, _) in acts.items()}}
            )
        # Sent apart, so that the table in view never waits for those that may come next.
        can_run_on = place.lecture and walkthrough.model.grown.data.x.size <= _CELLS_OF_A_SMALL_TABLE
        near = [step + offset for offset in (_FAR_AHEAD if can_run_on else _AHEAD)]
        ahead = [at for at in near if first <= at <= last and at not in channel.sent]
        frames = {at: frame(walkthrough, at, hide_scores) for at in ahead}
        panels = {
            node: clicked_panel(walkthrough, node) for node in _likely_clicks(walkthrough, channel, focus)
        }
        channel.feed("ahead", frames=frames, panels=panels)
        channel.sent_nodes = [*channel.sent_nodes, *panels][-_FRAMES_REMEMBERED:]
        channel.sent = [*channel.sent, step, *ahead][-_FRAMES_REMEMBERED:]


def _likely_clicks(walkthrough: Walkthrough, channel: Channel, focus: int) -> list[int]:
    """A few of the nodes on show around this one, whose panels the viewer lacks and are cheap to make."""
    tree = walkthrough.model.stopped
    above = tree.lineage(focus)[::-1][:3]
    near = dict.fromkeys([*above, *(child for node in above for child in tree.children(node)[:8])])
    wanted: list[int] = []
    cells = 0.0
    for node in near:
        if (
            node in channel.drawn
            and node not in channel.sent_nodes
            and walkthrough.appears[node] <= channel.place.step
        ):
            cells += tree.weight[node] * len(tree.data.features)
            if cells > _CELLS_AHEAD or len(wanted) == len(_AHEAD):
                break
            wanted.append(node)
    return wanted


def tree_stage(
    tree: Tree,
    *,
    key: str,
    marks: Mapping[int, str] | None = None,
    lit: Nodes = (),
    ghosts: Nodes = (),
    panel: Panel | None = None,
    height: int = 420,
) -> int | None:
    """A finished tree. What is under `ghosts`, or off the `lit` path, fades.

    With a `panel`, the clicked node is the page's choice `node`, and is returned.
    """
    texts = {int(node): text for node, text in (marks or {}).items()}
    path = [int(node) for node in lit]
    place = Place(node=chosen_node(lambda node: tree.depth[node] >= 0, tree)) if panel else None
    channel = _channel_to(tree, key, path or list(texts), place)
    cut = sorted(channel.drawn.intersection(map(int, ghosts)))
    node = channel.place.node
    with st.container(gap=None):
        channel.mount("plain", panel and (lambda to: session.choose(node=to.node)), height=height)
        highlight: dict[str, Any] = {
            "marks": texts,
            "lit": sorted(channel.drawn.intersection(path)),
            "cut": cut,
        }
        highlight["start"] = None if path else next(iter(texts), 0)
        panels = {} if node is None else {node: panel(node) if panel else ""}
        channel.feed("now", seek=channel.seek(), highlight=highlight, panels=panels)
    return node


def pruning_stage(
    tree: Tree,
    sliders: Sequence[Slider],
    place: Place,
    on_place: Callable[[Place], None],
    *,
    key: str,
    cut: Nodes,
    readouts: Mapping[str, str],
    on_slide: Callable[[str, Any], None],
    on_reset: Callable[[], None],
    marks: Mapping[int, str],
    chart: tuple[str, str],
    live: bool,
) -> None:
    """A grown tree under sliders that cut it.

    `on_slide` is given a slider's name and value when its thumb is released and, if `live`, on the way.
    `chart` is a Plotly chart's key and a slider's name: the chart's first shape follows that slider's thumb.
    """
    channel = _channel_to(tree, key, [], place)

    def on_move(move: ViewerMove) -> None:
        if "slider" in move:
            on_slide(move["slider"], move["value"])
        elif "reset" in move:
            on_reset()

    with st.container(gap=None):
        channel.mount("sliders", on_place, on_move, chart={"key": chart[0], "slider": chart[1]})
        channel.feed(
            "now",
            seek=channel.seek(answer=channel.report is None),
            pruning=pruning_news(sliders, cut, readouts, channel.scene) | {"live": live},
            highlight={"marks": {int(node): text for node, text in marks.items()}},
            panels={} if place.node is None else {place.node: ""},
        )


def _channel_to(tree: Tree, key: str, wanted: list[int], place: Place | None) -> Channel:
    """With a scene that is open at the clicked node, or else holds the `wanted` nodes.

    Without a `place` a click only unfolds the drawing, and like a zoom it is not in the workspace.
    """
    channel = Channel.of(key)
    # By content, since a page may work out the same pruned tree again on every run.
    splits = tree.splits
    arrays = (
        tree.parent,
        tree.branches,
        tree.weight,
        splits.feature,
        splits.threshold,
        splits.sides,
        tree.forced,
    )
    subject = (tree.data, tree.criterion, hashlib.sha256(b"".join(one.tobytes() for one in arrays)).digest())
    channel.show(subject, place or (channel.place if subject == channel.subject else Place()))
    wanted = sorted((node for node in wanted if tree.depth[node] >= 0), key=lambda node: tree.depth[node])
    if (node := channel.place.node) is not None:
        if not (channel.scene and node in channel.scene.opened):
            channel.set_scene(tree_scene(tree, channel.story, node))
    elif not channel.scene or not channel.drawn.issuperset(wanted[-1:]):
        channel.set_scene(tree_scene(tree, channel.story, wanted[-1] if wanted else 0, wanted))
    return channel
