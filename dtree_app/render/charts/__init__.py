"""Plotly charts, and what they all share. The app's theme sets the colours of text and grid."""

from collections.abc import Sequence
from typing import Any

lazy from plotly.graph_objects import Figure

from dtree_app.render.templates import plotly

Spec = dict[str, Any]

# Each of these can be read on white and on near-black.
ACCENT = "#2b86c8"
CONTRAST = "#D55E00"
NEUTRAL = "#8a8f9a"

FONT_SIZE = 16
DAY = 86_400_000
"""A day in milliseconds, which is Plotly's unit of time."""

_TEXTS = frozenset({"name", "text", "ticktext", "hovertext"})
"""The keys whose values Plotly reads as markup."""
_AXIS: Spec = {
    "title": {"font": {"size": FONT_SIZE}, "standoff": 8},
    "tickfont": {"size": FONT_SIZE - 1},
    "automargin": True,
    "zeroline": False,
    "fixedrange": True,
}
_LAYOUT: Spec = {
    "template": {"layout": {}},  # copying the default template would cost more than the chart
    "height": 340,
    "margin": {"l": 8, "r": 12, "t": 36, "b": 8},
    "font": {"size": FONT_SIZE},
    "hoverlabel": {"font": {"size": FONT_SIZE - 1}},
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": FONT_SIZE}},
    "xaxis": _AXIS,
    "yaxis": _AXIS,
}


def figure(traces: Sequence[Spec], x_title: str = "", y_title: str = "", **layout: Any) -> Figure:
    """A figure in the app's style, from dicts in Plotly's nested form. Their texts are escaped here."""
    axes = {name: _AXIS for name in layout if name.startswith(("xaxis", "yaxis"))}
    titles = {"xaxis": {"title": {"text": x_title}}, "yaxis": {"title": {"text": y_title}}}
    merged = _merge(_merge(_LAYOUT | axes, titles), layout)
    # Plotly's checks of each property would take longer than all the rest of a step.
    return Figure(_escaped({"data": list(traces), "layout": merged}), _validate=False)


def vertical_line(x: float, colour: str = NEUTRAL, dash: str = "dash") -> Spec:
    """A layout shape that spans the chart's height."""
    line = {"color": colour, "width": 2, "dash": dash}
    return {"type": "line", "xref": "x", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def _merge(base: Spec, changes: Spec) -> Spec:
    nested = {name for name, value in changes.items() if isinstance(value, dict) and name in base}
    return base | changes | {name: _merge(base[name], changes[name]) for name in nested}


def _escaped(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _escaped(part, name) for name, part in value.items()}
    if isinstance(value, list) and value and (key in _TEXTS or isinstance(value[0], dict)):
        return [_escaped(part, key) for part in value]
    return str(plotly(value)) if key in _TEXTS and value else value
