"""How one feature parts a node's rows: its values against the target, and the score at every threshold."""

from dataclasses import replace

import numpy as np
lazy from plotly.graph_objects import Figure

from dtree_app.render import charts
from dtree_app.render.charts import ACCENT, CONTRAST, DAY, NEUTRAL, Spec
from dtree_app.render.palette import class_colour
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.phrases import shorten
from dtree_app.render.words.terms import TERMS, capital
from dtree_core.data import Dataset, Floats, Ints
from dtree_core.explain.candidates import Candidate, threshold_curve
from dtree_core.search.best_tests import Search
from dtree_core.search.level import Level, Tally, sum_by
from dtree_core.splits import LINEAR, CategorySplit, ThresholdSplit
from dtree_core.text.wording import counted

MOST_CATEGORIES = 24
_MOST_CLASSES = 10
_MOST_POINTS = 1_200
_BINS = 40
_STACKED: Spec = {"barmode": "stack", "showlegend": True, "legend": {"traceorder": "normal"}}


def split_chart(facts: Facts, candidate: Candidate, scored: bool = True) -> Figure:
    """A candidate's chart. Unless `scored`, it shows no threshold, grouping or score."""
    split, values = candidate.split, facts.values_of(candidate.split)
    known = np.flatnonzero(~np.isnan(values))
    level, values = facts.level.entries(known), values[known]
    if isinstance(split, CategorySplit):
        return _categories(facts, split, level, values, scored)
    return _numbers(facts, candidate, split, level, values, scored)


def chart_caption(facts: Facts, candidate: Candidate) -> str:
    """What the chart leaves out, if anything."""
    notes = []
    if candidate.known_share < 1:
        notes.append(f"Not drawn: {counted(facts.weight - candidate.known.weight[0], 'row')} with no value.")
    if not facts.data.classes and len(facts.level) > _MOST_POINTS:
        notes.append(f"The points are a sample of up to {_MOST_POINTS:,} rows; the means use them all.")
    return " ".join(notes)


def _categories(facts: Facts, split: CategorySplit, level: Level, values: Floats, scored: bool) -> Figure:
    data, names, codes = facts.data, split.column.categories or (), values.astype(np.intp)
    weight = sum_by(codes, level.weight, len(names))
    largest = np.argsort(-weight, kind="stable")[:MOST_CATEGORIES]
    drawn = sorted(largest[weight[largest] > 0].tolist())
    grouped = scored and not split.is_multiway
    shapes = []
    if grouped:
        left = set(split.groups[0])
        drawn.sort(key=lambda code: code not in left)
        shapes.append(charts.vertical_line(len(left.intersection(drawn)) - 0.5, CONTRAST))
    place = np.full(len(names), len(drawn))
    place[drawn] = np.arange(len(drawn))
    ticks = [shorten(names[code], 18) for code in drawn]
    if others := np.count_nonzero(weight) - len(drawn):
        ticks.append(f"{others:,} others")
        shapes += [charts.vertical_line(len(drawn) - 0.5, NEUTRAL, "dot")] * grouped
    places = np.arange(len(ticks))
    if data.classes:
        traces = _class_bars(facts, level, place[codes], places, 0.7, ticks)
    else:
        traces = _strips(data, level, place[codes], len(ticks))
    axis = {"tickvals": places, "ticktext": ticks, "range": [-0.6, len(ticks) - 0.4], "showgrid": False}
    title = phrases.feature_name(data, split.feature)
    return charts.figure(traces, title, _y_title(data), xaxis=axis, shapes=shapes, **_STACKED)


def _numbers(
    facts: Facts, candidate: Candidate, split: ThresholdSplit, level: Level, values: Floats, scored: bool
) -> Figure:
    data, threshold, is_date = facts.data, split.threshold, split.column.is_date
    unit = DAY if is_date else 1
    if data.classes:
        place, centres, width = _bins(values, threshold if scored else float(values.min()))
        traces = _class_bars(facts, level, place, centres * unit, 0.92 * width * unit)
    else:
        sample = _sample(len(values))
        traces = [_points(values[sample] * unit, data.y[level.row[sample]])]
        ends = np.array([values.min(), threshold, values.max()]) * unit
        traces += [_means(ends[:2], ends[1:], candidate.branches.mean)] * scored
    title = shorten(split.subject(), 70)
    layout: Spec = {"xaxis": {"type": "date" if is_date else "linear"}, **_STACKED}
    if scored:
        traces += _scores(facts, candidate, split, unit)
        gain = capital(TERMS[facts.gain_key].name)
        layout["xaxis"]["anchor"] = "y2"
        layout |= {
            "height": 460,
            "yaxis": {"domain": [0.46, 1]},
            "yaxis2": {"domain": [0, 0.38], "title": {"text": gain}, "rangemode": "tozero", "nticks": 4},
            "shapes": [charts.vertical_line(threshold * unit, CONTRAST)],
        }
    return charts.figure(traces, title, _y_title(data), **layout)


def _bins(values: Floats, edge: float) -> tuple[Ints, Floats, float]:
    """Each value's bar, the bars' centres, and their width. No bar straddles `edge`."""
    distinct, place = np.unique(values, return_inverse=True)
    span, closest = distinct[-1] - distinct[0], np.diff(distinct).min()
    if span <= 3 * _BINS * closest:
        return place, distinct, min(closest, span / 12)
    width = span / _BINS
    place = np.ceil((values - edge) / width).astype(np.intp)
    first = place.min()
    return place - first, edge + (np.arange(first, place.max() + 1) - 0.5) * width, width


def _class_bars(
    facts: Facts, level: Level, place: Ints, x: np.ndarray, width: float, names: list[str] | None = None
) -> list[Spec]:
    data = facts.data
    y = data.y[level.row]
    named, others = phrases.classes_present(facts.tree, facts.tally.stats[:, 0], _MOST_CLASSES)
    series = [(phrases.class_name(data, k), class_colour(k, data.classes), y == k) for k in named]
    if others:
        series.append((f"{len(others):,} other classes", NEUTRAL, np.isin(y, others)))
    traces = []
    for name, colour, rows in series:
        counts = sum_by(place, level.weight * rows, len(x)).round(2)
        trace = {"type": "bar", "name": name, "x": x, "y": counts, "width": width}
        trace |= {"marker": {"color": colour}, "hoverinfo": "x+y+name"}
        if names and len(names) <= MOST_CATEGORIES // 2:
            texts = [f"{count:g} {shorten(name, 12)}" if count else "" for count in counts]
            trace |= {"text": texts, "textposition": "inside", "insidetextanchor": "middle", "textangle": 0}
        traces.append(trace)
    return traces


def _strips(data: Dataset, level: Level, place: Ints, count: int) -> list[Spec]:
    means = Tally.of(data, Level(level.row, place, level.weight, count)).mean
    sample = _sample(len(place))
    spread = np.random.default_rng(0).uniform(-0.2, 0.2, len(sample))
    points = _points(place[sample] + spread, data.y[level.row[sample]]) | {"hoverinfo": "y"}
    return [points, _means(np.arange(count) - 0.35, np.arange(count) + 0.35, means)]


def _sample(size: int) -> Ints:
    return np.random.default_rng(0).permutation(size)[:_MOST_POINTS]


def _points(x: np.ndarray, y: np.ndarray) -> Spec:
    few = len(x) <= 100
    marker = {"color": ACCENT, "size": 11 if few else 6, "opacity": 0.85 if few else 0.5}
    return {"type": "scatter", "mode": "markers", "name": "Rows", "x": x, "y": y, "marker": marker}


def _means(starts: np.ndarray, ends: np.ndarray, means: Floats) -> Spec:
    gaps = np.full(len(means), np.nan)
    x, y = np.column_stack([starts, ends, gaps]).ravel(), np.column_stack([means, means, gaps]).ravel()
    line = {"color": CONTRAST, "width": 4}
    look = {"mode": "lines", "line": line, "hoverinfo": "y"}
    return {"type": "scatter", "name": "Mean", "x": x, "y": y, **look}


def _scores(facts: Facts, candidate: Candidate, split: ThresholdSplit, unit: int) -> list[Spec]:
    thresholds, gains = _curve(facts, candidate)
    if len(gains) > _MOST_POINTS:  # the best of each stretch, so that no peak is lost
        stretches = np.array_split(np.arange(len(gains)), _MOST_POINTS // 2)
        kept = [stretch[gains[stretch].argmax()] for stretch in stretches]
        thresholds, gains = thresholds[kept], gains[kept]
    shared = {"type": "scatter", "yaxis": "y2", "hoverinfo": "x+y"}
    curve = {"x": thresholds * unit, "y": gains, "line": {"color": NEUTRAL, "width": 2}, "showlegend": False}
    curve |= {"mode": "lines+markers" if len(gains) <= 60 else "lines", "marker": {"size": 8}}
    gain = facts.shown(candidate, facts.gain_key)
    chosen = {
        "x": [split.threshold * unit],
        "y": [candidate.measures[facts.gain_key]],
        "mode": "markers",
        "marker": {"symbol": "star", "size": 17, "color": CONTRAST},
        "cliponaxis": False,
        "name": f"≤ {split.threshold_text} gives {gain}",
    }
    return [shared | curve, shared | chosen]


def _curve(facts: Facts, candidate: Candidate) -> tuple[Floats, Floats]:
    if candidate.feature != LINEAR:
        return threshold_curve(facts.tree, facts.node, candidate.feature, facts.level)
    # A weighted sum is searched as the only column of a table of this node's rows.
    data, rows = facts.data, facts.level.row
    sums = facts.values_of(candidate.split)[None]
    alone = Dataset((candidate.split.column,), sums, data.target, data.y[rows], rows)
    level = replace(facts.level, row=np.arange(len(rows)))
    return Search(alone, facts.tree.settings, level, facts.tally).curve(0)


def _y_title(data: Dataset) -> str:
    return "Rows" if data.classes else shorten(data.target.name)
