"""A tree's mistakes and its feature importances, as charts and lists."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
lazy from plotly.graph_objects import Figure

from dtree_app.render.charts import ACCENT, CONTRAST, NEUTRAL, Spec, figure
from dtree_app.render.palette import translucent
from dtree_app.render.panels.tree_summaries import quality
from dtree_app.render.templates import Markdown, markdown
from dtree_app.render.words import phrases
from dtree_app.render.words.error_text import error_phrase, unit
from dtree_app.render.words.phrases import shorten
from dtree_app.render.words.sample_notes import sample_notes
from dtree_app.render.words.terms import impurity_name
from dtree_core.data import Dataset, Ints
from dtree_core.importance import Importance, tested_features, untested_features
from dtree_core.model import Model
from dtree_core.reading import Table
from dtree_core.reading.cells import unique_names
from dtree_core.scoring.evaluation import Confusion, Evaluation
from dtree_core.splits import LINEAR
from dtree_core.text import display
from dtree_core.text.wording import counted, listed
from dtree_core.tree import Tree

MATRIX_LINES = 10
ROWS_LISTED = 1_000
MOST_BARS = 15
_COLUMNS_LISTED = 30
_MOST_POINTS = 2_000
_HEIGHT = 470


def verdict(evaluation: Evaluation) -> Markdown:
    """One sentence on how well the tree predicts these rows."""
    data, error = evaluation.data, evaluation.error
    rows = Markdown(counted(len(data), "row"))
    if data.classes:
        right = len(data) - int(evaluation.losses.sum())
        return markdown(t"{right:,} of {rows} right: accuracy {quality(error, data)}.")
    absolute = display.spread(float(abs(evaluation.residuals).mean()))
    fit = "" if evaluation.r_squared is None else t", R² {display.fixed(evaluation.r_squared)}"
    errors = t"MSE {error_phrase(data, error)}, mean absolute error {absolute} {unit(data)}"
    return markdown(t"On {rows}: {errors}{fit}.")


def line_names(data: Dataset, matrix: Confusion) -> list[str]:
    """The names of the confusion matrix's rows and columns."""
    names = [shorten(data.classes[k], 20) for k in matrix.classes]
    return names + [f"{len(data.classes) - len(names):,} others"] * (matrix.size > len(names))


def cell_names(data: Dataset, matrix: Confusion) -> dict[int, str]:
    """A description of each cell of the confusion matrix, by its number."""
    names, counts = line_names(data, matrix), matrix.counts.ravel()
    return {
        cell: f"{names[cell // matrix.size]}, predicted as {names[cell % matrix.size]} ({counts[cell]:,})"
        for cell in range(len(counts))
    }


def confusion_figure(data: Dataset, matrix: Confusion, chosen: int | None) -> Figure:
    """The matrix as a heat map. A hidden point on each cell lets Streamlit report clicks."""
    size, counts = matrix.size, matrix.counts
    actual, predicted = np.divmod(np.arange(size**2), size)
    sign = np.where(np.eye(size), 1, -1)
    if size > len(matrix.classes):
        sign[-1, -1] = 0  # among the unnamed classes, some are right and some wrong
    depth = sign * (counts > 0) * (0.3 + 0.7 * counts / counts.sum(axis=1, keepdims=True).clip(min=1))
    stops = [
        (0, CONTRAST, 0.6),
        (0.4, CONTRAST, 0.2),
        (0.5, NEUTRAL, 0.08),
        (0.6, ACCENT, 0.1),
        (1, ACCENT, 0.4),
    ]
    scale = [[at, translucent(colour, opacity)] for at, colour, opacity in stops]
    cells = {"type": "heatmap", "z": depth.tolist(), "zmin": -1, "zmax": 1, "colorscale": scale}
    cells |= {"showscale": False, "xgap": 3, "ygap": 3, "hoverinfo": "skip"}
    unseen = {"marker": {"opacity": 0}}
    points: Spec = {"type": "scatter", "mode": "markers", "x": predicted.tolist(), "y": actual.tolist()}
    points |= {"marker": {"size": 300 / size, "symbol": "square", "opacity": 0}, "hoverinfo": "none"}
    points |= {"selected": unseen, "unselected": unseen}
    font = {"size": 26 if size <= 4 else 18 if size <= 6 else 14, "weight": 700}
    look = {"showarrow": False, "font": font}
    numbers = [
        {"x": x, "y": y, "text": f"{count:,}", "opacity": 1 if count else 0.4, **look}
        for (y, x), count in np.ndenumerate(counts)
    ]
    outline = []
    if chosen is not None:
        y, x = divmod(chosen, size)
        box = {"x0": x - 0.48, "x1": x + 0.48, "y0": y - 0.48, "y1": y + 0.48}
        outline = [{"type": "rect", "line": {"color": NEUTRAL, "width": 4}, **box}]
    ticks = line_names(data, matrix)
    axis = {"tickvals": list(range(size)), "ticktext": ticks, "showgrid": False}
    return figure(
        [cells, points],
        "Predicted",
        "Actual",
        xaxis=axis | {"side": "top", "range": [-0.5, size - 0.5]},
        yaxis=axis | {"range": [size - 0.5, -0.5]},
        annotations=numbers,
        shapes=outline,
        showlegend=False,
        height=_HEIGHT,
        hoverdistance=-1,
    )


def plotted_rows(evaluation: Evaluation) -> Ints:
    """All the rows, or an even sample of them and the worst."""
    count = len(evaluation.data)
    sample = np.linspace(0, count - 1, min(count, _MOST_POINTS)).round().astype(np.intp)
    return np.union1d(sample, evaluation.worst()[:50])


def residual_figure(evaluation: Evaluation, rows: Ints) -> Figure:
    points = {"type": "scatter", "mode": "markers", "marker": {"color": ACCENT, "size": 9, "opacity": 0.6}}
    points |= {"x": evaluation.predicted[rows].tolist(), "y": evaluation.residuals[rows].tolist()}
    points |= {"customdata": (evaluation.data.rows[rows] + 1).tolist()}
    points |= {"hovertemplate": "Row %{customdata}<br>predicted %{x:.5g}<br>residual %{y:.5g}<extra></extra>"}
    return figure(
        [points],
        f"Predicted {shorten(evaluation.data.target.name, 40)}",
        "Residual: actual − predicted",
        xaxis={"fixedrange": False},
        yaxis={"fixedrange": False, "zeroline": True, "zerolinecolor": NEUTRAL, "zerolinewidth": 2},
        dragmode="select",
        height=_HEIGHT,
    )


def row_list(table: Table, tree: Tree, evaluation: Evaluation, rows: Ints) -> pd.DataFrame:
    """A frame of the first of these rows: number, actual, predicted, then tested features first."""
    data, rows = evaluation.data, rows[:ROWS_LISTED]
    actual, predicted = data.y[rows], evaluation.predicted[rows]
    columns: dict[str, object] = {"Row": data.rows[rows] + 1}
    if data.classes:
        names = np.array(data.classes, object)
        columns |= {"Actual": names[actual.astype(int)], "Predicted": names[predicted.astype(int)]}
    else:
        columns |= {"Actual": actual, "Predicted": predicted, "Residual": evaluation.residuals[rows]}
    features = list(dict.fromkeys([*tested_features(tree), *range(len(data.features))]))[:_COLUMNS_LISTED]
    given = table.frame[[data.features[feature].name for feature in features]].iloc[data.rows[rows]]
    listed = pd.concat([pd.DataFrame(columns), given.reset_index(drop=True)], axis="columns")
    return listed.set_axis(unique_names(listed.columns), axis="columns")


def importance_figure(data: Dataset, found: Sequence[Importance]) -> Figure:
    found = found[:MOST_BARS]
    names = [
        "linear tests" if one.feature == LINEAR else phrases.feature_name(data, one.feature) for one in found
    ]
    bars: Spec = {"type": "bar", "orientation": "h", "marker": {"color": ACCENT}, "hoverinfo": "skip"}
    bars |= {"x": [one.share for one in found], "y": list(range(len(found)))}
    bars |= {"text": [f"{display.percent(one.share)} · {counted(one.tests, 'test')}" for one in found]}
    bars |= {"textposition": "outside", "cliponaxis": False, "constraintext": "none"}
    return figure(
        [bars],
        xaxis={"visible": False, "range": [0, found[0].share or 1]},
        yaxis={"tickvals": bars["y"], "ticktext": names, "autorange": "reversed"},
        margin={"r": 150, "t": 8},
        height=min(30 + 56 * len(found), _HEIGHT),
    )


def importance_notes(tree: Tree, found: Sequence[Importance]) -> list[str]:
    """Sentences on what the bars show, and on which features have none."""
    data, impurity = tree.data, impurity_name(tree.criterion)
    notes = [
        f"Each bar is a feature's share of the {impurity} that the tree's tests remove, weighted by rows."
    ]
    if rest := found[MOST_BARS:]:
        share = display.percent(sum(one.share for one in rest))
        notes.append(f"Not shown: {counted(len(rest), 'more feature')}, with {share} together.")
    if unused := untested_features(tree):
        notes.append(f"Never tested: {listed([phrases.feature_name(data, f) for f in unused], 8)}.")
        notes.append("A feature may be useful and still go untested, if another tells the same story.")
    return notes


def tree_caption(model: Model) -> str:
    """Sentences on which tree a page uses: its size, its pruning and its rows."""
    tree, full = model.tree, int(model.grown.leaves[0])
    size = f"{counted(tree.leaves[0], 'leaf')}, depth {tree.depth.max():,}"
    if tree.size[0] == model.grown.size[0]:
        which = f"Uses the current tree, with nothing pruned: {size}."
    else:
        which = f"Uses the pruned tree: {size}. Unpruned, it has {full:,} leaves."
    return " ".join([which, *sample_notes(model)])
