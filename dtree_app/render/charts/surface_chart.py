"""The decision surface as a Plotly figure, and the words that go with it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import numpy as np
lazy from plotly.graph_objects import Figure

from dtree_app.render.charts import DAY, NEUTRAL, Spec, figure
from dtree_app.render.palette import class_colour, translucent, value_colour
from dtree_app.render.templates import Plotly, plotly
from dtree_app.render.words.phrases import shorten
from dtree_core.data import Floats, Mask
from dtree_core.search.routing import rows_at
from dtree_core.text import display, labels
from dtree_core.text.wording import listed
from dtree_core.tree import Tree
from dtree_core.what_if.surface.plane import Axis, Plane
from dtree_core.what_if.surface.regions import MAX_REGIONS, Polygon, Region, outline, surface_of

_SYMBOLS = (
    *("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "x"),
    *("star", "pentagon", "hourglass", "triangle-left", "bowtie", "triangle-right"),
)
"""Thirteen against the palette's fourteen colours, so no pair repeats before the 183rd class."""
_CLASSES_NAMED = 10
_SHADES = 24
_HELD_NAMED = 6
_OUTLINE = "#d6336c"
"""No class has this colour, and it reads on a light page and on a dark one."""


def surface_figure(
    plane: Plane, tree: Tree, node: int | None = None, waiting: Collection[int] = (), height: int = 380
) -> Figure:
    """The regions and the rows. `node` is outlined, and undecided `waiting` leaves are paler."""
    surface = surface_of(plane, tree)
    inside = np.isin(plane.rows, rows_at(tree, node).row) if node else np.ones(len(plane.rows), bool)
    traces = [*_fills(plane, tree, surface.regions, waiting), *_points(plane, tree, inside)]
    if plane.up.feature is None and not tree.data.classes:
        traces.append(_steps(plane, tree, surface.regions))
    else:
        traces.append(
            _names(plane, tree, [region for region in surface.regions if region.node not in waiting])
        )
    if node is not None:
        line = {"color": _OUTLINE, "width": 3.5}
        traces.append(_lines(plane, outline(plane, tree, node)) | {"name": "outline", "line": line})
    layout: Spec = {
        "height": height,
        "xaxis": _axis_layout(plane.across),
        "yaxis": _axis_layout(plane.up),
        "legend": {"itemsizing": "constant", "tracegroupgap": 0},
        "hovermode": "closest",
        "showlegend": bool(tree.data.classes),
        "uirevision": f"{plane.across.feature} {plane.up.feature}",  # a zoom outlasts a step
    }
    if not surface.complete:
        note = f"The {MAX_REGIONS} largest regions; finer cuts are not drawn"
        place = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "xanchor": "right", "yanchor": "bottom"}
        look = {"showarrow": False, "bgcolor": "white", "font": {"size": 13, "color": "#22252e"}}
        layout["annotations"] = [{"text": note, **place, **look}]
    return figure(traces, **layout)


def surface_notes(plane: Plane, tree: Tree, node: int | None = None) -> list[str]:
    """Sentences on what the picture holds fixed and what it leaves out."""
    notes = _held_notes(plane, tree, node) if plane.hidden else []
    rows = len(tree.data)
    if plane.eligible < rows:
        notes.append(f"Not drawn, for lack of a value: {rows - plane.eligible:,} of {rows:,} rows.")
    if len(plane.rows) < plane.eligible:
        notes.append(f"The points are a random {len(plane.rows):,} of {plane.eligible:,} rows.")
    return notes


def _held_notes(plane: Plane, tree: Tree, node: int | None) -> list[str]:
    features, tested = tree.data.features, set(tree.splits.feature[tree.inner].tolist())
    known = [feature for feature in plane.hidden if not np.isnan(plane.held[feature])]
    named = sorted(known, key=lambda feature: (feature not in plane.moved, feature not in tested))
    values = [f"{shorten(features[f].name)} = {_held_text(plane, tree, f)}" for f in named[:_HELD_NAMED]]
    if len(named) > _HELD_NAMED:
        values.append(f"and {len(named) - _HELD_NAMED:,} more")
    if not values:
        return []
    notes = [f"Held fixed, at the median or commonest value: {', '.join(values)}."]
    if plane.moved:
        notes.append(
            f"{listed([shorten(features[f].name) for f in plane.moved])} moved from there to show this node."
        )
    notes.append("Points keep their own values.")
    split = None if node is None else tree.split(node)
    if node is not None and not outline(plane, tree, node):
        notes.append("This node's region lies outside the picture.")
    elif split and split.feature in plane.hidden:
        notes.append(f"This node tests {shorten(split.column.name)}, so its cut does not show.")
    return notes


def _held_text(plane: Plane, tree: Tree, feature: int) -> str:
    return shorten(display.cell(tree.data.features[feature], plane.held[feature]))


def _fills(plane: Plane, tree: Tree, regions: list[Region], waiting: Collection[int]) -> Iterator[Spec]:
    """One trace for each colour, however many regions there are."""
    low, high = float(tree.data.y.min()), float(tree.data.y.max())
    by_colour: dict[str, list[Polygon]] = defaultdict(list)
    for node, corners in regions:
        if tree.data.classes:
            colour = class_colour(int(tree.prediction[node]), tree.data.classes)
        else:
            colour = value_colour(
                round(_SHADES * (tree.prediction[node] - low) / (high - low or 1)) / _SHADES
            )
        by_colour[translucent(colour, 0.14 if node in waiting else 0.32)].append(corners)
    for colour, polygons in by_colour.items():
        look = {"fill": "toself", "fillcolor": colour, "line": {"color": NEUTRAL, "width": 1}}
        yield _lines(plane, polygons) | {"name": "regions", **look}


def _lines(plane: Plane, polygons: Iterable[Polygon]) -> Spec:
    gap = (np.nan, np.nan)
    corners = np.array([corner for shape in polygons for corner in (*shape, shape[0], gap)]).reshape(-1, 2)
    return _at(plane, *corners.T) | {"mode": "lines", "hoverinfo": "skip", "showlegend": False}


def _steps(plane: Plane, tree: Tree, regions: list[Region]) -> Spec:
    """The tree as a step function, for one feature and a numeric target."""
    steps = [[(x, float(tree.prediction[node])) for x, _ in corners] for node, corners in regions]
    return _lines(plane, steps) | {"name": "prediction", "line": {"color": NEUTRAL, "width": 4}}


def _names(plane: Plane, tree: Tree, regions: list[Region]) -> Spec:
    """Each large region's prediction, in its top left corner, where it hides the fewest points."""
    places, texts = [], []
    for node, corners in regions:
        xs, ys = zip(*corners, strict=True)
        text, corner = shorten(labels.prediction_text(tree, node), 16), (min(xs), max(ys))
        wide = (max(xs) - min(xs)) / (plane.across.high - plane.across.low) > 0.03 + 0.024 * len(text)
        if wide and (max(ys) - min(ys)) / (plane.up.high - plane.up.low) > 0.1 and corner in corners:
            places.append(corner)
            texts.append("\u00a0" + text)
    look = {"mode": "text", "textposition": "bottom right", "textfont": {"size": 14}}
    quiet = {"hoverinfo": "skip", "showlegend": False}
    return _at(plane, *np.array(places).reshape(-1, 2).T) | {"name": "names", "text": texts, **look, **quiet}


def _points(plane: Plane, tree: Tree, inside: Mask) -> Iterator[Spec]:
    data, y = tree.data, tree.data.y[plane.rows]
    size = 13 if len(y) <= 40 else 9 if len(y) <= 400 else 7
    words = np.array([f"Row {row + 1:,}" for row in data.rows[plane.rows].tolist()], object)
    columns = [(axis.column, axis.values) for axis in (plane.across, plane.up) if axis.feature is not None]
    for column, values in [*columns, (data.target, y)]:
        name, (distinct, which) = shorten(column.name), np.unique(values, return_inverse=True)
        lines = [str(plotly(t"<br>{name}: {display.cell(column, value)}")) for value in distinct.tolist()]
        words += np.array(lines, object)[which]

    def trace(which: Mask, name: str, **marker: Any) -> Spec:
        marker |= {"size": size, "opacity": np.where(inside[which], 1, 0.3)}
        marker["line"] = {"width": 0.7, "color": "rgba(255,255,255,0.8)"}
        look = {
            "mode": "markers",
            "marker": marker,
            "hovertext": [*map(Plotly, words[which])],
            "hoverinfo": "text",
        }
        return _at(plane, plane.across.places[which], plane.up.places[which]) | {"name": name, **look}

    if not data.classes:
        scale = {"colorscale": [[0, value_colour(0)], [1, value_colour(1)]], "cmin": data.y.min()}
        bar = {"title": {"text": shorten(data.target.name), "side": "right"}, "thickness": 12}
        every = np.ones(len(y), bool)
        yield trace(every, "rows", color=y, cmax=data.y.max(), colorbar=bar, **scale)
        return
    for k, name in enumerate(data.classes[:_CLASSES_NAMED]):
        named = trace(y == k, shorten(name), color=class_colour(k, data.classes), symbol=_SYMBOLS[k])
        group = {"legendgroup": str(k)}
        yield named | group | {"showlegend": False}
        # The legend copies a trace's first point, which may be a faded one.
        sample = {"x": [None], "y": [None], "hovertext": "", "marker": named["marker"] | {"opacity": 1}}
        yield named | group | sample
    if len(others := y[y >= _CLASSES_NAMED].tolist()):
        colours, symbols = [class_colour(k) for k in others], [_SYMBOLS[k % len(_SYMBOLS)] for k in others]
        more = f"+{len(data.classes) - _CLASSES_NAMED:,} more"
        yield trace(y >= _CLASSES_NAMED, more, color=colours, symbol=symbols)


def _at(plane: Plane, x: Floats, y: Floats) -> Spec:
    return {"type": "scatter", "x": x * _scale(plane.across), "y": y * _scale(plane.up)}


def _scale(axis: Axis) -> int:
    return DAY if axis.column.is_date else 1


def _axis_layout(axis: Axis) -> Spec:
    layout: Spec = {
        "title": {"text": shorten(axis.column.name, 40)},
        "type": "date" if axis.column.is_date else "linear",
        "range": [axis.low * _scale(axis), axis.high * _scale(axis)],
        "showgrid": False,
        "fixedrange": False,
    }
    if names := axis.column.categories:
        ticks = [shorten(name, 16) for name in names]
        layout |= {"tickvals": list(range(len(names))), "ticktext": ticks}
    return layout
