"""A tree as a picture drawn by Graphviz, for downloads and documents."""

import re
from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import Literal

import graphviz
import numpy as np

from dtree_app.render import escape
from dtree_app.render.cards import Card, Cards
from dtree_app.render.folding import fold
from dtree_app.render.layout import run_dot
from dtree_core.steps import Walkthrough
from dtree_core.tree import Stop, Tree

Format = Literal["dot", "svg", "png", "pdf"]

PICTURE_NODES = 900
"""In SVG, PNG and PDF a larger tree folds into stubs. DOT always holds every node."""
SMALL_NODES = 60

_INK, _MUTED, _LINE, _ACCENT = "#22252e", "#555a66", "#a5a9b2", "#1f7ac0"
_FONT = "Helvetica"
_BAR_POINTS = 72
# Inches. A PNG may be at most 32,767 pixels wide, and a PDF's page 200 inches.
_LIMITS: dict[Format, dict[str, str]] = {"png": {"dpi": "144", "size": "110,40"}, "pdf": {"size": "190,190"}}


def picture(tree: Tree, file_format: Format, waiting: Collection[int] = ()) -> bytes:
    """`waiting` are leaves whose turn has not come: they show a question mark."""
    limit = len(tree.parent) if file_format == "dot" else PICTURE_NODES
    source = _graph(tree, waiting, limit, _LIMITS.get(file_format, {})).source
    if file_format == "svg":
        return _svg(source).encode()
    return source.encode() if file_format == "dot" else run_dot(source, file_format)


def small_svg(
    tree: Tree, waiting: Collection[int] = (), limit: int = SMALL_NODES, current: int | None = None
) -> str:
    """An <svg> element that shrinks to fit its place, with its branch labels in the page's own colour."""
    graph = _graph(tree, waiting, limit, {"bgcolor": "transparent"}, legend=False, current=current)
    svg = _svg(graph.source)
    # Graphviz's ids would repeat on a page of several trees, and its titles would show as tooltips.
    svg = re.sub(r'(?<=<g) id="\w+"|<title>.*?</title>|<!--.*?-->|\n', "", svg[svg.index("<svg") :])
    style = 'role="img" aria-label="Decision tree" style="max-width: 100%; height: auto" fill="currentColor"'
    return svg.replace("<svg", f"<svg {style}", 1)


def so_far(walkthrough: Walkthrough, step: int) -> tuple[Tree, set[int]]:
    """The tree that a step shows, and its leaves that are still waiting."""
    undecided = np.flatnonzero(walkthrough.decided > step)
    return walkthrough.tree_at(step).cut(undecided, Stop.NONE), set(undecided.tolist())


def _svg(source: str) -> str:
    """Anchors each line at its node's middle. Graphviz centres it for its own font, not the reader's."""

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
) -> graphviz.Digraph:
    cards = Cards(tree)
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "nodesep": "0.2", "ranksep": "0.3", "pad": "0.15", **attributes},
        node_attr={"shape": "box", "fontname": _FONT, "fontcolor": _INK, "margin": "0.08,0.05"},
        edge_attr={"arrowhead": "none", "color": _LINE, "fontname": _FONT, "fontsize": "12"},
    )
    if legend:
        graph.attr(label=_legend(cards), fontname=_FONT, fontsize="11")
    # Most nodes of a very large tree are leaves that look like an earlier one.
    looks: dict[Hashable, tuple[str, float]] = {}
    for place, slot in enumerate(fold(tree, limit=limit)):
        node, parent = slot.node, slot.parent
        if slot.folded:
            graph.node(
                f"n{place}", slot.label, style="rounded,dashed,filled", fillcolor="white", color=_MUTED
            )
            graph.edge(f"n{parent}", f"n{place}", style="dashed")
            continue
        is_plain_leaf = tree.is_leaf(node) and not (node in waiting or node == current or tree.forced[node])
        key = (tree.tally.stats[:, node].tobytes(), tree.prediction[node]) if is_plain_leaf else node
        if key not in looks:
            card = cards[node]
            looks[key] = _attributes(card, node in waiting, node == current), 0.7 * card.thickness
        look, width = looks[key]
        graph.body.append(f"\tn{place}{look}\n")
        if parent >= 0:
            label = f"<&nbsp;{escape.dot(cards.branch(node))}&nbsp;>"
            graph.body.append(f"\tn{parent} -> n{place} [label={label} penwidth={width:.1f}]\n")
    return graph


def _attributes(card: Card, is_waiting: bool, is_current: bool) -> str:
    if is_waiting:
        card = replace(card, impurity="", forced=False)
        heading, look = "?", {"style": "filled,dashed", "fillcolor": "white", "color": _MUTED}
    elif card.test is not None:
        heading, look = card.test, {"style": "filled", "fillcolor": "white", "color": _MUTED}
    else:
        look = {"style": "filled,rounded", "fillcolor": _tint(card.colour), "color": card.colour}
        heading = card.prediction
    if is_current:
        look |= {"color": _ACCENT, "penwidth": "3"}
    settings = "".join(f' {name}="{value}"' for name, value in look.items())
    return f" [label={_label(heading, card)}{settings}]"


def _label(heading: str, card: Card) -> str:
    details = filter(None, (card.rows, card.impurity, "your choice" if card.forced else ""))
    rows = [f"<b>{escape.dot(heading)}</b>"]
    rows += [f'<font point-size="11" color="{_MUTED}">{escape.dot(text)}</font>' for text in details]
    parts = [(colour, round(share * _BAR_POINTS)) for colour, share in card.bar]
    parts.append(("#dddddd", _BAR_POINTS - sum(width for _, width in parts)))
    bar = "".join(_block(colour, width, 6) for colour, width in parts if width > 0)
    size = f'fixedsize="true" width="{_BAR_POINTS + len(parts)}" height="6"'
    rows.append(f'<table border="0" cellspacing="0" cellpadding="0" {size}><tr>{bar}</tr></table>')
    return "<" + _table("".join(f"<tr><td>{row}</td></tr>" for row in rows)) + ">"


def _legend(cards: Cards) -> str:
    cells = (
        f"{_block(colour, 10, 10) if colour else ''}<td>&nbsp;{escape.dot(name)}&nbsp;&nbsp;</td>"
        for name, colour in cards.legend()
    )
    return "<" + _table(f"<tr>{''.join(cells)}</tr>") + ">"


def _table(rows: str) -> str:
    return f'<table border="0" cellspacing="0" cellpadding="1">{rows}</table>'


def _block(colour: str, width: int, height: int) -> str:
    return f'<td bgcolor="{colour}" width="{width}" height="{height}" fixedsize="true"></td>'


def _tint(colour: str) -> str:
    """One part of the colour to four of white."""
    return "#" + "".join(f"{round(204 + channel / 5):02X}" for channel in bytes.fromhex(colour[1:]))
