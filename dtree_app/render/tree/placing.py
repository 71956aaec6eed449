"""Graphviz, run in this process by pygraphviz, whose wheel carries it."""

import threading
from collections.abc import Sequence
from functools import lru_cache

import graphviz
import pygraphviz

_LOCK = threading.Lock()  # Graphviz keeps global state
_POINTS_AN_INCH = 72


def run_dot(source: str, file_format: str) -> bytes:
    with _LOCK:
        graph = pygraphviz.AGraph(string=source)
        try:
            output: bytes = graph.draw(format=file_format, prog="dot")
        finally:
            graph.close()
    return output


def place(parents: Sequence[int], widths: Sequence[int], height: int) -> list[tuple[int, int]]:
    """The position of the middle of each box's top edge, with y downwards. Siblings keep their order."""
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "nodesep": "0.11", "ranksep": "0.5", "splines": "line"},
        node_attr={"shape": "box", "fixedsize": "true", "label": "", "height": _inches(height)},
    )
    for box, (parent, width) in enumerate(zip(parents, widths, strict=True)):
        graph.node(str(box), width=_inches(width))
        if parent >= 0:
            graph.edge(str(parent), str(box))
    return _positions(graph.source)


@lru_cache(maxsize=128)
def _positions(source: str) -> list[tuple[int, int]]:
    lines = (line.split() for line in run_dot(source, "plain").decode().splitlines())
    centres = {int(line[1]): (float(line[2]), float(line[3])) for line in lines if line[0] == "node"}
    top = centres[0][1]
    ordered = (centres[box] for box in range(len(centres)))
    return [(round(x * _POINTS_AN_INCH), round((top - y) * _POINTS_AN_INCH)) for x, y in ordered]


def _inches(points: float) -> str:
    return f"{points / _POINTS_AN_INCH:.3f}"
