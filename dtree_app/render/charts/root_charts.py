"""The gallery of stumps, and the chart of how often each root wins."""

from collections.abc import Sequence
from string.templatelib import Template

lazy from plotly.graph_objects import Figure

from dtree_app.render.charts import ACCENT, NEUTRAL, Spec, figure
from dtree_app.render.panels.pieces import stylesheet
from dtree_app.render.panels.tree_summaries import quality, quality_name
from dtree_app.render.templates import Html, html
from dtree_app.render.tree.cards import Cards
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.narration import passed_over_sentence
from dtree_app.render.words.terms import TERMS
from dtree_core.data import Dataset
from dtree_core.explain.candidates import Candidate
from dtree_core.model import Model
from dtree_core.prediction import error
from dtree_core.splits import NO_TEST
from dtree_core.text import display
from dtree_core.text.wording import counted, listed
from dtree_core.what_if.bootstrap import Root
from dtree_core.what_if.stumps import stump

STUMPS_A_PAGE = 10
_BRANCHES_SHOWN = 5
_ROOTS_SHOWN = 10


def stumps_sentence(model: Model) -> str:
    facts = Facts(model.grown, 0)
    if not facts.ranked:
        return "No test can split these rows, so there is no stump."
    count, measure = len(facts.ranked), TERMS[facts.quoted_key].name
    if count == 1:
        which = "Only one is possible here."
    elif len(facts.table.tied) == count:
        every = "Both" if count == 2 else f"All {count:,}"
        which = f"{every} tie, with {measure} {facts.shown(facts.ranked[0])}."
    else:
        which = f"There are {count:,} here, {'scored' if facts.passed_over else 'ranked'} by {measure}."
    if lacking := [phrases.feature_name(facts.data, feature) for feature, _ in facts.table.unusable]:
        which += f" {listed(lacking, 3)} cannot make two branches with enough rows."
    return f"A stump is a tree with one test. {which} {_choice_sentence(facts)}"


def _choice_sentence(facts: Facts) -> str:
    best, starred = _choice(facts), _starred(facts)
    if best is None:
        why = "C4.5 rules each one out" if facts.table.best is None else "there is no gain"
        return f"The algorithm leaves the root a leaf, since {why}."
    barred = f" {passed_over_sentence(facts, facts.passed_over)}" if facts.passed_over else ""
    if not facts.table.tied:
        return f"★ marks the algorithm's choice.{barred}"
    marks = f"★ marks the {len(starred):,} that tie for best. " if starred else ""
    name, rule = phrases.feature_name(facts.data, best.feature), phrases.tie_winner(facts.tree.settings)
    return f"{marks}The algorithm takes the {rule} column, {name}.{barred}"


def _choice(facts: Facts) -> Candidate | None:
    """The test that growth takes when left to itself."""
    best = facts.table.best
    gives_up = best and best.score <= facts.tolerance and facts.tree.settings.stop_at_zero_gain
    return None if gives_up else best


def _starred(facts: Facts) -> Sequence[Candidate]:
    """The candidates that tie for best. None, if all tie or the root stays a leaf."""
    best, tied = _choice(facts), facts.table.tied
    return () if best is None or len(tied) == len(facts.ranked) else tied or (best,)


def stump_pages(model: Model) -> list[list[Candidate]]:
    ranked = Facts(model.grown, 0).ranked
    return [ranked[first : first + STUMPS_A_PAGE] for first in range(0, len(ranked), STUMPS_A_PAGE)]


def stump_gallery(model: Model, candidates: Sequence[Candidate]) -> Html:
    """A small one-test tree for each of these candidates of the root."""
    legend = (
        t"<span>{_swatch(colour, 1) if colour else ''}{name}</span>"
        for name, colour in Cards(model.grown).legend()
    )
    stumps = (_stump(model, candidate) for candidate in candidates)
    return html(
        t'{stylesheet("roots.css")}<div class="stumps">{stumps}</div><p class="stumps-legend">{legend}</p>'
    )


def _stump(model: Model, candidate: Candidate) -> Template:
    facts, tree = Facts(model.grown, 0), stump(model, candidate.feature)
    cards, children, is_best = Cards(tree), tree.children(0), candidate in _starred(facts)
    shown = children if len(children) <= _BRANCHES_SHOWN else children[: _BRANCHES_SHOWN - 1]
    branches = [
        t'<li title="{card.full_branch}: {card.summary}"><span>{card.branch}</span><b>→ {card.prediction}</b>'
        t'<span class="bar">{[_swatch(*part) for part in card.bar]}</span><small>{card.rows}</small></li>'
        for card in map(cards.__getitem__, shown)
    ]
    if len(shown) < len(children):
        branches.append(t"<li><small>+{len(children) - len(shown):,} more branches</small></li>")
    root, fit = cards[0], quality(error(tree, tree.data), tree.data)
    return (
        t'<section class="stump{" best" * is_best}"><header title="{root.full_test or ""}">'
        t"{root.test or ''}{' ★' * is_best}</header><ul>{branches}</ul><footer>"
        t"{TERMS[facts.quoted_key].name} <b>{facts.shown(candidate)}</b><br>"
        t"training {quality_name(tree.data)} <b>{fit}</b></footer></section>"
    )


def _swatch(colour: str, share: float) -> Template:
    return t'<i style="background: {colour}; width: {share:.1%}"></i>'


def root_name(data: Dataset, root: Root) -> str:
    return "no test" if root.feature == NO_TEST else phrases.feature_name(data, root.feature)


def roots_sentence(data: Dataset, roots: Sequence[Root]) -> str:
    total, ties = sum(len(root.resamples) for root in roots), sum(root.ties for root in roots)
    first, wins = root_name(data, roots[0]), len(roots[0].resamples)
    start = f"In {total} resamples of the rows, each drawn at random with replacement, {first} wins the root"
    tied = f" The tie rule decides {ties} of the {total}." if ties else ""
    if wins == total:
        return f"{start} every time.{tied}"
    rest = listed([f"{root_name(data, root)} ({len(root.resamples)})" for root in roots[1:]], 4)
    return f"{start} {counted(wins, 'time')}. The others go to {rest}.{tied}"


def roots_figure(data: Dataset, roots: Sequence[Root]) -> Figure:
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
        height=min(440, 130 + 60 * len(rows)),
        barmode="stack",
        showlegend=any(ties),
        legend={"traceorder": "normal"},
        xaxis={"range": [0, 1.25 * max(wins)]},
        yaxis={"tickvals": places, "ticktext": list(names), "showgrid": False}
        | {"range": [len(rows) - 0.5, -0.5]},
    )
