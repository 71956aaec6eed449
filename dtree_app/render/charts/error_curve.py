"""Training and validation error against one pruning slider."""

import numpy as np
lazy from plotly.graph_objects import Figure

from dtree_app.render import charts
from dtree_app.render.charts import ACCENT, CONTRAST, NEUTRAL, Spec
from dtree_app.render.palette import translucent
from dtree_app.render.words.error_text import error_text, estimate_text, unit, validation_kind
from dtree_app.render.words.settings_text import RULES, value_text
from dtree_core.model import Model
from dtree_core.scoring.validation import LEAVE_ONE_OUT_BELOW, holds_out
from dtree_core.text.wording import counted
from dtree_core.what_if.sweep import Sweep

_TICKS = 5
_ENOUGH_ROWS = 50
_BAND = translucent(CONTRAST, 0.18)


def error_curve(model: Model, swept: Sweep, height: int = 380) -> Figure:
    """The chart, with the slider's positions evenly apart. Its first shape marks the current one."""
    data, count = model.tree.data, len(swept.values)
    names = [value_text(swept.name, value) for value in swept.values]
    places = [f"{name}, {counted(n, 'leaf')}" for name, n in zip(names, swept.leaves, strict=True)]
    texts = [error_text(data, error) for error in swept.training]
    traces = [_line("Training", swept.training, places, texts, ACCENT, "square")]
    shapes = [charts.vertical_line(swept.place_of(model), dash="solid")]
    if swept.validation:
        errors, spread = np.array(swept.validation).T
        texts = [estimate_text(data, estimate) for estimate in swept.validation]
        name = validation_kind(model)
        traces = [
            _band(errors, spread),
            *traces,
            _line(name, errors.tolist(), places, texts, CONTRAST, "circle"),
        ]
        shapes.append(_level(sum(swept.validation[swept.best()])))
    ticks = np.unique(np.linspace(0, count - 1, _TICKS).round().astype(int)).tolist()
    margin = max(count - 1, 1) / 25
    return charts.figure(
        traces,
        f"{RULES[swept.name].label} (leaves)",
        "Error" if data.classes else f"MSE, in {unit(data)} squared",
        height=height,
        shapes=shapes,
        showlegend=True,
        hovermode="x",
        xaxis={
            "tickvals": ticks,
            "ticktext": [t"{names[at]}<br>({swept.leaves[at]:,})" for at in ticks],
            "tickangle": 0,
            "range": [-margin, count - 1 + margin],
            "showgrid": False,
        },
        yaxis={"rangemode": "tozero", "tickformat": ".3~%" if data.classes else "~g"},
    )


def curve_caption(model: Model) -> str:
    """How the validation error was measured, and what the band and the dotted line show."""
    sample = model.sample
    if holds_out(model):
        how = f"Scored on {counted(len(sample.held_out_rows), 'held-out row')}."
    elif len(sample.source) < LEAVE_ONE_OUT_BELOW:
        how = "Leave-one-out cross-validation."
    else:
        how = "Ten-fold cross-validation."
    return (
        f"{how} The band is ± one standard error. The dotted line is the top of the band at the least error."
    )


def few_rows_note(model: Model) -> str:
    """A warning if the validation error rests on few rows, else empty."""
    rows = len(model.sample.held_out_rows) or len(model.sample.source)
    return f"An error measured on only {counted(rows, 'row')} is rough." if rows < _ENOUGH_ROWS else ""


def _line(
    name: str, errors: list[float], places: list[str], texts: list[str], colour: str, symbol: str
) -> Spec:
    return {
        "type": "scatter",
        "name": name,
        "x": list(range(len(errors))),
        "y": errors,
        "mode": "lines+markers",
        "line": {"color": colour, "width": 2.5},
        "marker": {"symbol": symbol, "size": 6},
        "hovertext": [f"{text} at {place}" for text, place in zip(texts, places, strict=True)],
        "hoverinfo": "text",
    }


def _band(errors: np.ndarray, spread: np.ndarray) -> Spec:
    x = list(range(len(errors)))
    return {
        "type": "scatter",
        "x": x + x[::-1],
        "y": (errors + spread).tolist() + (errors - spread).clip(min=0).tolist()[::-1],
        "mode": "none",
        "fill": "toself",
        "fillcolor": _BAND,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _level(y: float) -> Spec:
    line = {"color": NEUTRAL, "width": 1.5, "dash": "dot"}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "yref": "y", "y0": y, "y1": y, "line": line}
