"""A tree as a picture drawn by Graphviz, for downloads and documents."""

import math
import re
from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from functools import lru_cache
from typing import Literal

import graphviz
import numpy as np

from dtree_app.render.palette import mix
from dtree_app.render.templates import Content, Dot, Html, dot
from dtree_app.render.tree.cards import Card, Cards
from dtree_app.render.tree.folding import Slot, fold
from dtree_app.render.tree.picture_parts import Part, cut_into_parts
from dtree_app.render.tree.placing import run_dot
from dtree_app.render.words import phrases
from dtree_core.explain.steps import Walkthrough
from dtree_core.pruning.methods import Stop
from dtree_core.tree import Tree

PictureFormat = Literal["dot", "svg", "png", "pdf"]

PICTURE_NODES = 900
"""The most nodes in SVG, PNG and PDF; the rest fold into stubs. DOT holds every node."""
SMALL_NODES = 60

_INK, _MUTED, _LINE, _ACCENT = "#22252e", "#555a66", "#a5a9b2", "#1f7ac0"
_FONT = "Helvetica"
_BAR_POINTS = 72
_STUB = {"style": "rounded,dashed,filled", "fillcolor": "white", "color": _MUTED}
# Inches. A PNG may be at most 32,767 pixels wide, and a PDF's page 200 inches.
_LIMITS: dict[PictureFormat, dict[str, str]] = {
    "png": {"dpi": "144", "size": "160,160"},
    "pdf": {"size": "190,190"},
}
_WIDEST_FAN, _LEVELS_A_COLUMN = 8, 75
_PARTS_DPI = "84"
"""The lowest legible resolution. A picture of many parts takes much memory."""


def picture(tree: Tree, file_format: PictureFormat, waiting: Collection[int] = ()) -> bytes:
    """The tree as a file. The `waiting` leaves, not yet decided, show a question mark.

    PNG and PDF have a largest size, so they draw a wide or deep tree in parts and do not shrink it.
    """
    limit = len(tree.parent) if file_format == "dot" else PICTURE_NODES
    source = _graph(
        tree, waiting, limit, _LIMITS.get(file_format, {}), in_parts=file_format in _LIMITS
    ).source
    if file_format == "svg":
        return _svg(source).encode()
    return source.encode() if file_format == "dot" else run_dot(source, file_format)


def small_svg(tree: Tree, waiting: Collection[int] = (), current: int | None = None) -> Html:
    """An <svg> element that shrinks to fit its place, with its branch labels in the page's own colour."""
    graph = _graph(tree, waiting, SMALL_NODES, {"bgcolor": "transparent"}, legend=False, current=current)
    svg = _svg(graph.source)
    # Graphviz's ids would repeat on a page of several trees, and its titles would show as tooltips.
    svg = re.sub(r'(?<=<g) id="\w+"|<title>.*?</title>|<!--.*?-->|\n', "", svg[svg.index("<svg") :])
    style = 'role="img" aria-label="Decision tree" style="max-width: 100%; height: auto" fill="currentColor"'
    return Html(svg.replace("<svg", "<svg " + style, 1))


def so_far(walkthrough: Walkthrough, step: int) -> tuple[Tree, set[int]]:
    """The tree that a step shows, and its leaves that are still waiting."""
    undecided = np.flatnonzero(walkthrough.decided > step)
    return walkthrough.tree_at(step).cut(undecided, Stop.NONE), set(undecided.tolist())


def _svg(source: str) -> str:
    """SVG with each line of text centred by its anchor, so that it is centred in any font."""

    def centre(node: re.Match[str]) -> str:
        outline = re.findall(r' (?:points|d)="([^"]+)"', node[0])[0]
        xs = [float(x) for x in re.findall(r"(-?[\d.]+),", outline)]
        middle = f'text-anchor="middle" x="{(min(xs) + max(xs)) / 2:.2f}"'
        return re.sub(r'text-anchor="start" x="[^"]+"', middle, node[0])

    return re.sub(r'(?s)class="node">.*?</g>', centre, run_dot(source, "svg").decode())


def _graph(
    tree: Tree,
    waiting: Collection[int],
    limit: int,
    attributes: dict[str, str],
    legend: bool = True,
    current: int | None = None,
    in_parts: bool = False,
) -> graphviz.Digraph:
    cards = Cards(tree)
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "nodesep": "0.2", "ranksep": "0.3", "pad": "0.15", **attributes},
        node_attr={"shape": "box", "fontname": _FONT, "fontcolor": _INK, "margin": "0.08,0.05"},
        edge_attr={"arrowhead": "none", "color": _LINE, "fontname": _FONT, "fontsize": "12"},
    )
    if legend:
        graph.attr(label=f"<{_legend(cards)}>", fontname=_FONT, fontsize="11")
    # Most nodes of a very large tree are leaves that look like an earlier one.
    looks: dict[Hashable, tuple[str, float]] = {}

    def draw(slot: Slot, name: str, parent: str | None) -> None:
        node = slot.node
        if slot.folded:
            graph.node(name, slot.label, **_STUB)
            graph.edge(str(parent), name, style="dashed")
            return
        is_plain_leaf = tree.is_leaf(node) and not (node in waiting or node == current or tree.forced[node])
        key = (tree.tally.stats[:, node].tobytes(), tree.prediction[node]) if is_plain_leaf else node
        # Graphviz lets the labels of a wide fan drift over the wrong nodes, so those go inside.
        branch = cards.branch(node) if parent else ""
        inside = branch if in_parts and tree.branches[tree.parent[node]] > _WIDEST_FAN else ""
        if (key, inside) not in looks:
            card = cards[node]
            looks[key, inside] = (
                _attributes(card, node in waiting, node == current, inside),
                0.7 * card.thickness,
            )
        look, width = looks[key, inside]
        graph.body.append(f"\t{name}{look}\n")
        if parent:
            label = "headport=n" if inside else f"label=<{dot(t'&nbsp;{branch}&nbsp;')}>"
            graph.body.append(f"\t{parent} -> {name} [{label} penwidth={width:.1f}]\n")

    slots = fold(tree, limit=limit)
    parts = cut_into_parts([slot.parent for slot in slots]) if in_parts else []
    if len(parts) < 2:
        for place, slot in enumerate(slots):
            draw(slot, f"n{place}", f"n{slot.parent}" if place else None)
        return graph

    graph.attr(labelloc="t", **{"dpi": _PARTS_DPI} if "dpi" in attributes else {})
    _draw_parts(graph, tree, slots, parts, draw)
    return graph


def _draw_parts(
    graph: graphviz.Digraph,
    tree: Tree,
    slots: list[Slot],
    parts: list[Part],
    draw: Callable[[Slot, str, str | None], None],
) -> None:
    columns = math.ceil(sum(part.levels for part in parts) / _LEVELS_A_COLUMN)
    lowest = ""
    for at, part in enumerate(parts):
        title = dot(t"<b>Part {at + 1}</b>: {phrases.where(tree, slots[part.top].node, most=2)}")
        graph.body.append(
            f'\tsubgraph cluster{at} {{ label=<{title}> fontsize=14 labeljust=l color="{_LINE}"\n'
        )
        draw(slots[part.top], top := f"p{at}_{part.top}", None)
        levels = {top: 0}
        for below in part.below:
            draw(slots[below], name := f"p{at}_{below}", parent := f"p{at}_{slots[below].parent}")
            levels[name] = levels[parent] + 1
            if onward := _onward(parts, below):
                graph.node(f"to{below}", onward, **_STUB)
                graph.edge(name, f"to{below}", style="dashed")
                levels[f"to{below}"] = levels[name] + 1
        graph.body.append("\t}\n")
        # An unseen edge hangs each part under the one before. Graphviz's packing drops edges' labels.
        if at % math.ceil(len(parts) / columns):
            graph.edge(lowest, top, style="invis", weight="0")
        lowest = max(levels, key=levels.__getitem__)


def _onward(parts: list[Part], place: int) -> str:
    """The names of the parts in which a node's branches are drawn. Empty if there are none."""
    numbers = [number for number, part in enumerate(parts, 1) if part.top == place]
    if len(numbers) > 1:
        return f"Parts {numbers[0]}–{numbers[-1]}"
    return f"Part {numbers[0]}" if numbers else ""


def _attributes(card: Card, is_waiting: bool, is_current: bool, branch: str) -> str:
    if is_waiting:
        card = replace(card, impurity="", forced=False)
        heading, look = "?", {"style": "filled,dashed", "fillcolor": "white", "color": _MUTED}
    elif card.test is not None:
        heading, look = card.test, {"style": "filled", "fillcolor": "white", "color": _MUTED}
    else:
        look = {
            "style": "filled,rounded",
            "fillcolor": mix("#FFFFFF", card.colour, 0.2),
            "color": card.colour,
        }
        heading = card.prediction
    if is_current:
        look |= {"color": _ACCENT, "penwidth": "3"}
    settings = "".join(f' {name}="{value}"' for name, value in look.items())
    return f" [label=<{_label(heading, card, branch)}>{settings}]"


def _label(heading: str, card: Card, branch: str) -> Dot:
    details = filter(None, (card.rows, card.impurity, "your choice" if card.forced else ""))
    top = t"<tr><td><i>{branch}:</i></td></tr>" if branch else t""
    bar = _bar(*((colour, round(share * _BAR_POINTS)) for colour, share in card.bar))
    rows = t"{top}<tr><td><b>{heading}</b></td></tr>{map(_small_row, details)}<tr><td>{bar}</td></tr>"
    return _table(rows)


@lru_cache(maxsize=1024)
def _small_row(figure: str) -> Dot:
    return dot(t'<tr><td><font point-size="11" color="{_MUTED}">{figure}</font></td></tr>')


@lru_cache(maxsize=1024)
def _bar(*parts: tuple[str, int]) -> Dot:
    """A stacked bar of these colours and widths, filled up with grey."""
    parts += (("#dddddd", _BAR_POINTS - sum(width for _, width in parts)),)
    blocks = (_block(colour, width, 6) for colour, width in parts if width > 0)
    size = t'fixedsize="true" width="{_BAR_POINTS + len(parts)}" height="6"'
    return dot(t'<table border="0" cellspacing="0" cellpadding="0" {size}><tr>{blocks}</tr></table>')


def _legend(cards: Cards) -> Dot:
    cells = (
        t"{_block(colour, 10, 10) if colour else ()}<td>&nbsp;{name}&nbsp;&nbsp;</td>"
        for name, colour in cards.legend()
    )
    return _table(t"<tr>{cells}</tr>")


def _table(rows: Content) -> Dot:
    return dot(t'<table border="0" cellspacing="0" cellpadding="1">{rows}</table>')


def _block(colour: str, width: int, height: int) -> Dot:
    return dot(t'<td bgcolor="{colour}" width="{width}" height="{height}" fixedsize="true"></td>')
