"""Charts and tables for the lessons' playgrounds, where the student sets the class counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
lazy from plotly.graph_objects import Figure

from dtree_app.render import charts
from dtree_app.render.charts import ACCENT, CONTRAST, NEUTRAL, Spec
from dtree_app.render.palette import class_colour
from dtree_app.render.panels.pieces import column_titles, figure_table, table_row, wrap
from dtree_app.render.templates import Html, html
from dtree_app.render.words.terms import TERMS, capital
from dtree_core.criteria import CRITERIA, CriterionName
from dtree_core.data import Floats
from dtree_core.search.level import Tally
from dtree_core.text import display

CLASS_NAMES = "ABCDEF"
_CURVES: dict[CriterionName, tuple[str, str]] = {
    "entropy": (ACCENT, "solid"),
    "gini": (CONTRAST, "dash"),
    "misclassification": (NEUTRAL, "dot"),
}


class Weighting(NamedTuple):
    before: float
    entropies: Floats
    shares: Floats
    weighted: float
    plain: float
    """The average that counts each branch with rows alike."""


def impurity_curves(counts: Sequence[int]) -> Figure:
    """Each impurity against the first class's share, while the others keep their proportions."""
    first, *others = counts
    rest = np.array(others if any(others) else [1] * len(others), float)
    here = first / sum(counts)
    p = np.union1d(np.linspace(0, 1, 201), [here])
    mixes = np.vstack([p, np.outer(rest / rest.sum(), 1 - p)])
    traces: list[Spec] = []
    for name, (colour, dash) in _CURVES.items():
        curve = Tally.of_counts(mixes).impurity(CRITERIA[name])
        value = float(curve[p == here][0])
        shared: Spec = {"type": "scatter", "hoverinfo": "skip"}
        line = {"color": colour, "width": 3, "dash": dash}
        label = t"{capital(TERMS[name].name)} <b>{display.fixed(value)}</b>"
        traces.append(
            shared | {"mode": "lines", "name": label, "x": p.tolist(), "y": curve.tolist(), "line": line}
        )
        dot = {"marker": {"color": colour, "size": 14}, "showlegend": False, "cliponaxis": False}
        traces.append(shared | dot | {"mode": "markers", "x": [here], "y": [value]})
    return charts.figure(
        traces,
        f"p, the share of class A: {display.fixed(here)}",
        "Impurity",
        height=300,
        shapes=[charts.vertical_line(here)],
        legend={"itemclick": False, "itemdoubleclick": False},
        xaxis={"range": [0, 1]},
        yaxis={"range": [0, 1.05 * float(np.log2(len(counts)))]},
    )


def weigh(left: Sequence[int], right: Sequence[int]) -> Weighting:
    """The entropies of two branches, given as class counts, and their weighted and plain averages."""
    tally = Tally.of_counts(np.array([np.add(left, right), left, right], float).T)
    before, entropies = np.split(tally.impurity(CRITERIA["entropy"]), [1])
    shares = tally.weight[1:] / tally.weight[0]
    return Weighting(
        before.item(), entropies, shares, float(shares @ entropies), float(entropies[shares > 0].mean())
    )


def weighting_html(left: Sequence[int], right: Sequence[int]) -> Html:
    """Two tables in the node panel's style: the branches, and the two ways to average them."""
    sums, total = weigh(left, right), sum(left) + sum(right)
    branches = (
        t'<tr><th scope="row">{name}</th>'
        t'<td style="text-align: left; white-space: normal">{_rows(counts)}</td>'
        t"<td>{sum(counts)}/{total}</td><td>{display.fixed(entropy) if sum(counts) else '–'}</td></tr>"
        for name, counts, entropy in zip(("Left", "Right"), (left, right), sums.entropies, strict=True)
    )
    averages = (
        table_row(name, map(display.fixed, (sums.before, after, sums.before - after)), t' class="{kind}"')
        for kind, name, after in (
            ("won", "Weighted by rows", sums.weighted),
            ("", "Plain (wrong)", sums.plain),
        )
    )
    return wrap(
        figure_table(column_titles(("Branch", "", "share", "entropy")), branches),
        t"<p></p>",
        figure_table(column_titles(("Average", "entropy before", "entropy after", "gain")), averages),
    )


def _rows(counts: Sequence[int]) -> Html:
    letters = (
        html(t'<b style="border-bottom: 4px solid {class_colour(k)}">{" ".join(CLASS_NAMES[k] * count)}</b>')
        for k, count in enumerate(counts)
    )
    return Html(" ").join(letters)
