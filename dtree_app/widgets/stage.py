"""The tree viewer, in its three modes. Call each inside a fragment, so that a click reruns little."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import streamlit as st

from dtree_app.render.frames import clicked_panel, frame
from dtree_app.render.scene import step_scene, tree_scene
from dtree_app.render.sliders import Nodes, Slider, pruning_news
from dtree_app.widgets.stage_link import Link
from dtree_core.steps import Walkthrough
from dtree_core.tree import Tree

Panel = Callable[[int], str]
"""The HTML to show beside the tree for a clicked node."""

_AHEAD = (1, 2, -1, 3)
_FRAMES_REMEMBERED = 100
_CELLS_AHEAD = 500_000


class Place(NamedTuple):
    step: int
    clicked: int | None


def walkthrough_stage(
    walkthrough: Walkthrough,
    *,
    key: str,
    step: int | None = None,
    lecture: bool = False,
    on_report: Callable[[int, bool], None] | None = None,
    first: int = 0,
    hide_scores: bool = False,
    height: int | None = None,
) -> Place:
    """Step controls, sentence, tree and panel, for the steps from `first` on.

    The viewer owns the step. To keep it elsewhere too, store the step and the lecture switch that
    `on_report` is given, and pass them back: any other `step` moves the viewer there. Without a height,
    the stage fills the window.
    """
    link, last = Link.of(key), len(walkthrough) - 1
    wanted = min(max(first if step is None else step, first), last)
    link.tell_of((walkthrough, first, hide_scores), wanted)
    if step is not None and wanted != link.step:
        link.seek(wanted)
    focus = walkthrough.position(link.step).node if link.node is None else link.node
    scene = link.scene
    if not (scene and focus in scene.opened and scene.content["from"] <= link.step <= scene.content["to"]):
        link.set_scene(step_scene(walkthrough, link.step, link.story, focus))

    with st.container(gap=None):
        link.mount(
            "steps", lambda view: on_report and on_report(view["step"], view["lecture"]), height=height
        )
        panels = {} if link.node is None else {link.node: clicked_panel(walkthrough, link.node)}
        frames = {link.step: frame(walkthrough, link.step, hide_scores)}
        seek = link.position(first=first, last=last, lecture=lecture)
        link.feed("now", seek=seek, frames=frames, panels=panels)
        # Sent apart, so that the table in view never waits for those that may come next.
        near = [link.step + offset for offset in _AHEAD]
        ahead = [at for at in near if first <= at <= last and at not in link.sent]
        frames = {at: frame(walkthrough, at, hide_scores) for at in ahead}
        panels = {node: clicked_panel(walkthrough, node) for node in _likely_clicks(walkthrough, link, focus)}
        link.feed("ahead", frames=frames, panels=panels)
        link.sent_nodes = [*link.sent_nodes, *panels][-_FRAMES_REMEMBERED:]
        link.sent = [*link.sent, link.step, *ahead][-_FRAMES_REMEMBERED:]
    return Place(link.step, link.node)


def _likely_clicks(walkthrough: Walkthrough, link: Link, focus: int) -> list[int]:
    """A few of the nodes on show around this one, whose panels the viewer lacks and are cheap to make."""
    tree = walkthrough.model.stopped
    above = tree.lineage(focus)[::-1][:3]
    near = dict.fromkeys([*above, *(child for node in above for child in tree.children(node)[:8])])
    wanted: list[int] = []
    cells = 0.0
    for node in near:
        if node in link.drawn and node not in link.sent_nodes and walkthrough.appears[node] <= link.step:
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
    """A finished tree, and the node clicked in it. What is under `ghosts`, or off the `lit` path, fades."""
    texts = {int(node): text for node, text in (marks or {}).items()}
    path = [int(node) for node in lit]
    link = _link_to(tree, key, path or list(texts))
    cut = sorted(link.drawn.intersection(map(int, ghosts)))
    with st.container(gap=None):
        link.mount("plain", height=height)
        highlight: dict[str, Any] = {"marks": texts, "lit": sorted(link.drawn.intersection(path)), "cut": cut}
        highlight["start"] = None if path else next(iter(texts), 0)
        link.feed("now", seek=link.position(), highlight=highlight, panels=_panels(link, panel))
    return link.node


def pruning_stage(
    tree: Tree,
    sliders: Sequence[Slider],
    *,
    key: str,
    cut: Nodes,
    readouts: Mapping[str, str],
    on_slide: Callable[[str, Any], None],
    on_reset: Callable[[], None],
    marks: Mapping[int, str] | None = None,
    panel: Panel | None = None,
    chart: tuple[str, str] | None = None,
    live: bool = False,
    height: int | None = None,
) -> int | None:
    """A grown tree under sliders that cut it, and the node clicked in it.

    `on_slide` is given a slider's name and value when its thumb is released and, if `live`, on the way.
    `chart` is a Plotly chart's key and a slider's name: the chart's first shape follows that slider's thumb.
    """
    link = _link_to(tree, key, [])

    def on_report(report: dict[str, Any]) -> None:
        for move in report["moves"]:
            on_slide(move["slider"], move["value"]) if "slider" in move else on_reset()

    with st.container(gap=None):
        marker = chart and {"key": chart[0], "slider": chart[1]}
        link.mount("sliders", on_report, chart=marker, height=height)
        link.feed(
            "now",
            seek=link.position(answer=not link.has_reported),
            pruning=pruning_news(sliders, cut, readouts, link.drawn) | {"live": live},
            highlight={"marks": {int(node): text for node, text in (marks or {}).items()}},
            panels=_panels(link, panel),
        )
    return link.node


def _link_to(tree: Tree, key: str, wanted: list[int]) -> Link:
    """With a scene that is open at the clicked node, or else holds the `wanted` nodes."""
    link = Link.of(key)
    # By content, since a page may work out the same pruned tree again on every run.
    arrays = (
        tree.parent,
        tree.branches,
        tree.weight,
        tree.splits.feature,
        tree.splits.threshold,
        tree.splits.sides,
        tree.forced,
    )
    digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays)).digest()
    link.tell_of((tree.data, tree.criterion, digest))
    wanted = sorted((node for node in wanted if tree.depth[node] >= 0), key=lambda node: tree.depth[node])
    if link.node is not None:
        if not (link.scene and link.node in link.scene.opened):
            link.set_scene(tree_scene(tree, link.story, link.node))
    elif not link.scene or not link.drawn.issuperset(wanted[-1:]):
        link.set_scene(tree_scene(tree, link.story, wanted[-1] if wanted else 0, wanted))
    return link


def _panels(link: Link, panel: Panel | None) -> dict[int, str]:
    return {} if link.node is None else {link.node: panel(link.node) if panel else ""}
