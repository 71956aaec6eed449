"""A row's prediction, and the branch that it takes at each test."""

from collections.abc import Mapping
from string.templatelib import Template

import numpy as np

from dtree_app.render.palette import class_colour
from dtree_app.render.panels.pieces import stylesheet, swatch
from dtree_app.render.templates import Html, html
from dtree_app.render.words import phrases
from dtree_app.render.words.phrases import shorten
from dtree_core.criteria import TOLERANCE
from dtree_core.data import UNSEEN
from dtree_core.explain.trace import Trace
from dtree_core.prediction import decide
from dtree_core.splits import MISSING, NO_BRANCH, CategorySplit, LinearSplit, ThresholdSplit
from dtree_core.text import display, labels
from dtree_core.text.wording import counted, listed
from dtree_core.tree import Tree

NODES_LIT = 300
_MOST_STEPS = 40
_MOST_CLASSES = 6
_MOST_MARKS = 12
_BRANCHES_NAMED = 4


def trace_html(tree: Tree, trace: Trace, actual: str = "", texts: Mapping[int, str] | None = None) -> Html:
    """The row's way and its prediction. `actual` is its target; `texts` name its unseen categories."""
    shown = np.union1d(trace.heaviest(_MOST_STEPS), trace.heaviest(1, trace.ends)).tolist()
    steps = (_step(tree, trace, at, texts or {}) for at in shown)
    hidden = len(trace.nodes) - len(shown)
    more = t"<p><small>Not listed: {counted(hidden, 'more node')}.</small></p>" if hidden else ""
    answer = _answer(tree, trace, actual)
    body = t"{answer}<ol>{steps}</ol>{more}{_sum(tree, trace)}"
    return html(t'{stylesheet("predicting.css")}<div class="trace">{body}</div>')


def lit_nodes(trace: Trace) -> list[int]:
    """The nodes to highlight: a single path whole, or the heaviest of a blend."""
    is_path = trace.ends.sum() == 1
    return (trace.nodes if is_path else trace.nodes[trace.heaviest(NODES_LIT)]).tolist()


def marks(tree: Tree, trace: Trace) -> dict[int, str]:
    """Labels for the drawn nodes at which the row, or a part of it, ends."""
    ends = trace.heaviest(_MOST_MARKS, trace.ends).tolist()
    if len(ends) == 1:
        node = int(trace.nodes[ends[0]])
        return {node: "this row" if tree.is_leaf(node) else "stops here"}
    return {int(trace.nodes[at]): f"{display.percent(trace.weight[at])} of it" for at in ends}


def _answer(tree: Tree, trace: Trace, actual: str) -> Template:
    data, predicted = tree.data, decide(tree.data, trace.values[:, None])[0]
    name = data.classes[int(predicted)] if data.classes else display.figure(float(predicted))
    colour = swatch(int(predicted), data.classes) if data.classes else ""
    answer = t'<p class="answer" aria-live="polite">Predicts <b>{shorten(name, 80)}</b> {colour}</p>'
    if actual:
        verdict = "" if not data.classes else ", so that is right" if actual == name else ", so that is wrong"
        answer += t"<p>Actual: {shorten(actual, 80)}{verdict}.</p>"
    return answer + _chances(tree, trace) if data.classes else answer


def _chances(tree: Tree, trace: Trace) -> Template:
    order = np.argsort(-trace.values.round(9), kind="stable")
    is_few = len(order) <= _MOST_CLASSES
    named = [k for k in order[:_MOST_CLASSES].tolist() if is_few or trace.values[k] > 0]
    lines = [
        (phrases.class_name(tree.data, k), class_colour(k, tree.data.classes), float(trace.values[k]))
        for k in named
    ]
    if others := len(order) - len(named):
        lines.append((f"{others:,} more", "#888", float(trace.values[order[len(named) :]].sum())))
    cells = (
        t'<span>{name}</span><span class="bar"><i style="width:{100 * share:.1f}%;'
        t'background:{colour}"></i></span><b>{display.percent(share)}</b>'
        for name, colour, share in lines
    )
    is_tie = len(order) > 1 and trace.values[order[1]] >= trace.values[order[0]] * (1 - TOLERANCE)
    tie = t"<p><small>A tie goes to the class that comes first in the table.</small></p>" if is_tie else ""
    return t'<div class="chances">{cells}</div>{tie}'


def _step(tree: Tree, trace: Trace, at: int, texts: Mapping[int, str]) -> Template:
    node, weight = int(trace.nodes[at]), float(trace.weight[at])
    if tree.is_leaf(node):
        kind, (said, outcome) = "end", _leaf(tree, node)
    else:
        kind, (said, outcome) = "odd" * bool(trace.branch[at] < 0), _test(tree, trace, at, texts)
    part = t""
    if weight < 1:
        part = t"<small>{display.percent(weight)} of the row · {phrases.arrival(tree, node)}</small>"
    return t'<li class="{kind}">{part}{said}<small>{outcome}</small></li>'


def _test(tree: Tree, trace: Trace, at: int, texts: Mapping[int, str]) -> tuple[str, str]:
    data, node, branch = tree.data, int(trace.nodes[at]), int(trace.branch[at])
    split, seen = tree.splits[node], float(trace.seen[at])
    name = shorten(split.subject(), 120)
    if branch == MISSING:
        unknown = [f for f in split.features if np.isnan(trace.row[f])] or split.features[:1]
        names = listed([phrases.feature_name(data, feature) for feature in unknown])
        return f"{names} {'is' if len(unknown) == 1 else 'are'} missing.", _sharing(tree, node)
    if isinstance(split, LinearSplit):
        value = display.number(float(f"{seen:.10g}"))
    elif seen == UNSEEN and isinstance(split, CategorySplit):
        value = texts.get(split.feature, "something new")
    else:
        value = display.cell(split.column, seen)
    said = f"{name} is {'in ' if split.column.edges else ''}{shorten(value, 80)}."
    if branch == NO_BRANCH:
        why = "The tree has never seen that" if seen == UNSEEN else "No row that reached this test had that"
        return said, f"{why}, so there is no branch. It stops, and uses the {_contents(tree, node)}"
    # Inside the gap, a rounded threshold could contradict the branch.
    if isinstance(split, ThresholdSplit) and split.gap[0] < seen < split.gap[1]:
        return said, f"It takes the branch {'>' if branch else '≤'} {split.exact_threshold}."
    return said, f"It takes the branch {phrases.branch_name(data, split, branch)}."


def _sharing(tree: Tree, node: int) -> str:
    split, children = tree.splits[node], [child for child in tree.children(node) if tree.weight[child]]
    parts = [
        f"{phrases.branch_name(tree.data, split, tree.branch(child))} "
        f"({display.percent(tree.weight[child] / tree.weight[node])})"
        for child in children[:_BRANCHES_NAMED]
    ]
    if others := len(children) - len(parts):
        parts.append(counted(others, "other"))
    rows = counted(tree.weight[node], "row")
    return f"It takes every branch, in proportion to the {rows} here: {listed(parts)}."


def _leaf(tree: Tree, node: int) -> tuple[str, str]:
    said = f"Leaf: {shorten(labels.prediction_text(tree, node), 80)}."
    if not tree.weight[node]:
        return said, "No row came this way, so the leaf predicts as the node above it."
    return said, f"From the {_contents(tree, node)}"


def _contents(tree: Tree, node: int) -> str:
    rows = counted(tree.weight[node], "row")
    if tree.data.classes:
        return f"{rows} here: {phrases.class_counts(tree, tree.tally.stats[:, node])}."
    return f"mean of the {rows} here, {labels.prediction_text(tree, node)}."


def _sum(tree: Tree, trace: Trace) -> Template:
    """The arithmetic of a blend."""
    ends = trace.heaviest(_BRANCHES_NAMED + 1, trace.ends)
    if len(ends) == 1:
        return t""
    line = int(decide(tree.data, trace.values[:, None])[0]) if tree.data.classes else 0
    terms = [
        f"{display.fixed(trace.weight[at])} × {display.figure(tree.value[line, trace.nodes[at]])}"
        for at in ends
    ]
    terms += ["…"] * int(trace.ends.sum() > len(ends))
    name = f"P({phrases.class_name(tree.data, line)})" if tree.data.classes else "Prediction"
    return t"<p>{name} = {' + '.join(terms)} = <b>{display.figure(trace.values[line])}</b></p>"
