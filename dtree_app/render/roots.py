"""The gallery of stumps, and the chart of how often each root wins."""

from collections.abc import Sequence
from importlib.resources import files
from typing import TYPE_CHECKING

from dtree_app.render import escape, phrases
from dtree_app.render.cards import Cards
from dtree_app.render.charts import ACCENT, NEUTRAL, Spec, figure
from dtree_app.render.facts import facts_at
from dtree_app.render.summaries import quality, quality_name
from dtree_app.render.terms import TERMS
from dtree_core import display
from dtree_core.candidates import Candidate
from dtree_core.data import Dataset
from dtree_core.model import Model
from dtree_core.prediction import error
from dtree_core.roots import Root, stump
from dtree_core.splits import NO_TEST

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

STUMPS_A_PAGE = 10
_BRANCHES_SHOWN = 5
_ROOTS_SHOWN = 10


def stumps_sentence(model: Model) -> str:
    facts = facts_at(model.grown, 0)
    if not facts.ranked:
        return "No test can split these rows, so there is no stump."
    count, term = len(facts.ranked), TERMS[facts.quoted_key]
    which = "Only one is possible here" if count == 1 else f"Here are all {count:,}, ranked by {term.name}"
    return f"A stump is a tree with one test. {which}; ★ marks the algorithm's choice."


def stump_pages(model: Model) -> list[list[Candidate]]:
    ranked = facts_at(model.grown, 0).ranked
    return [ranked[first : first + STUMPS_A_PAGE] for first in range(0, len(ranked), STUMPS_A_PAGE)]


def stump_gallery(model: Model, candidates: Sequence[Candidate]) -> str:
    """HTML for some of the root's candidates."""
    legend = "".join(
        f"<span>{_swatch(colour, 1) if colour else ''}{escape.html(name)}</span>"
        for name, colour in Cards(model.grown).legend()
    )
    stumps = "".join(_stump(model, candidate) for candidate in candidates)
    css = files(__package__).joinpath("roots.css").read_text("utf-8")
    return f'<style>{css}</style><div class="stumps">{stumps}</div><p class="stumps-legend">{legend}</p>'


def _stump(model: Model, candidate: Candidate) -> str:
    facts, tree = facts_at(model.grown, 0), stump(model, candidate.feature)
    cards, children, is_best = Cards(tree), tree.children(0), candidate is facts.table.best
    shown = children if len(children) <= _BRANCHES_SHOWN else children[: _BRANCHES_SHOWN - 1]
    branches = []
    for card in map(cards.__getitem__, shown):
        bar = "".join(_swatch(colour, share) for colour, share in card.bar)
        branches.append(
            f'<li title="{escape.html(f"{card.full_branch}: {card.summary}")}">'
            f"<span>{escape.html(card.branch)}</span><b>→ {escape.html(card.prediction)}</b>"
            f'<span class="bar">{bar}</span><small>{card.rows}</small></li>'
        )
    if len(shown) < len(children):
        branches.append(f"<li><small>+{len(children) - len(shown):,} more branches</small></li>")
    heading = escape.html(cards[0].test or "") + " ★" * is_best
    fit = quality(error(tree, tree.data), tree.data)
    return (
        f'<section class="stump{" best" * is_best}"><header title="{escape.html(cards[0].full_test or "")}">'
        f"{heading}</header><ul>{''.join(branches)}</ul><footer>"
        f"{TERMS[facts.quoted_key].name} <b>{facts.shown(candidate)}</b><br>"
        f"training {quality_name(tree.data)} <b>{fit}</b></footer></section>"
    )


def _swatch(colour: str, share: float) -> str:
    return f'<i style="background: {colour}; width: {share:.1%}"></i>'


def root_name(data: Dataset, root: Root) -> str:
    return "no test" if root.feature == NO_TEST else phrases.feature_name(data, root.feature)


def roots_sentence(data: Dataset, roots: Sequence[Root]) -> str:
    total, ties = sum(len(root.resamples) for root in roots), sum(root.ties for root in roots)
    first, wins = root_name(data, roots[0]), len(roots[0].resamples)
    start = f"In {total} resamples of the rows, each drawn at random with replacement, {first} wins the root"
    tied = f" The tie rule decides {ties} of the {total}." if ties else ""
    if wins == total:
        return f"{start} every time.{tied}"
    rest = phrases.listed([f"{root_name(data, root)} ({len(root.resamples)})" for root in roots[1:]], 4)
    return f"{start} {phrases.counted(wins, 'time')}. The others go to {rest}.{tied}"


def roots_figure(data: Dataset, roots: Sequence[Root], height: int = 440) -> Figure:
    total = sum(len(root.resamples) for root in roots)
    rows = [(root_name(data, root), len(root.resamples), root.ties) for root in roots]
    if len(rows) > _ROOTS_SHOWN:
        rows, rest = rows[: _ROOTS_SHOWN - 1], rows[_ROOTS_SHOWN - 1 :]
        rows.append((f"{len(rest):,} others", sum(row[1] for row in rest), sum(row[2] for row in rest)))
    names, wins, ties = zip(*rows, strict=True)
    places = list(range(len(rows)))
    bar: Spec = {"type": "bar", "orientation": "h", "y": places, "hoverinfo": "x+name"}
    clear = [won - tied for won, tied in zip(wins, ties, strict=True)]
    shares = [f"\u00a0{display.percent(won / total)}" for won in wins]
    traces: list[Spec] = [
        bar | {"name": "won outright", "x": clear, "marker": {"color": ACCENT}},
        bar | {"name": "won by the tie rule", "x": ties, "marker": {"color": NEUTRAL}},
        {"type": "scatter", "mode": "text", "x": wins, "y": places, "text": shares}
        | {"textposition": "middle right", "hoverinfo": "skip", "showlegend": False},
    ]
    return figure(
        traces,
        "resamples",
        height=min(height, 130 + 60 * len(rows)),
        barmode="stack",
        showlegend=any(ties),
        legend={"traceorder": "normal"},
        xaxis={"range": [0, 1.25 * max(wins)]},
        yaxis={"tickvals": places, "ticktext": list(map(escape.plotly, names)), "showgrid": False}
        | {"range": [len(rows) - 0.5, -0.5]},
    )
