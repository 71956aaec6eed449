"""The panel beside the tree, as HTML: a node's heading and table, or the finished tree's summary."""

from collections.abc import Iterable
from functools import cache
from string.templatelib import Template

from dtree_app.render.panels.pieces import STAR, column_titles, css, figure_table, paragraph, swatch, wrap
from dtree_app.render.templates import Content, Html, html
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts, node_figure_text, once_per_node
from dtree_app.render.words.narration import choice_sentence
from dtree_app.render.words.reasons import leaf_sentence, why_leaf
from dtree_app.render.words.terms import TERMS, capital
from dtree_app.render.working import gain_table
from dtree_app.render.working.gain_table import GainRow, GainTable
from dtree_core.explain.steps import Phase, Position
from dtree_core.importance import importances, untested_features
from dtree_core.model import Model
from dtree_core.text import display, labels
from dtree_core.text.wording import counted, listed
from dtree_core.tree import Tree

PANEL_CSS = css("panel.css")

_CLASSES_NAMED = 6
_ROOMY_COLUMNS = 3
_MORE = t'<label class="more"><input type="checkbox" data-keep="measures"> More measures</label>'


def growth_panel(model: Model, position: Position, hide_scores: bool = False) -> Html:
    """The panel for a step of growth. It shows nothing that a later step reveals."""
    node, facts = position.node, Facts(model.grown, position.node)
    if position.phase == Phase.ROWS:
        return wrap(heading(model.grown, node), _definitions(*node_keys(model.grown)))
    if position.phase == Phase.DECISION:
        is_leaf = model.stopped.is_leaf(node)
        verdict = _leaf_line(model, node) if is_leaf else ""
        return wrap(_MORE, heading(model.grown, node), verdict, _decided(facts, not is_leaf))
    if position.shown is None:
        table = gain_table.unscored(facts) if hide_scores else gain_table.scored(facts)
    else:
        table = gain_table.so_far(facts, position.shown, hide_scores)
    return wrap(_MORE, heading(model.grown, node), _with_definitions(facts, table))


def node_panel(model: Model, node: int, tree: Tree | None = None) -> Html:
    """A clicked node's whole table, as it was grown, and its fate in `tree`: by default the final one."""
    tree = model.tree if tree is None else tree
    grown, facts = model.grown, Facts(model.grown, node)
    splits = not grown.is_leaf(node)
    fate = [choice_sentence(facts) if splits else leaf_sentence(model, node, grown)]
    if tree.depth[node] < 0:
        fate.insert(0, "Pruning removed this node. As it was grown:")
    elif tree.is_leaf(node) and tree.stop[node] != grown.stop[node]:
        fate, splits = [leaf_sentence(model, node, tree)], False
    if tree.depth[node] >= 0 and _moved(grown, tree, node):
        fate.append("Raising a branch changed this node. The figures here are from before that.")
    return wrap(_MORE, heading(grown, node), paragraph(" ".join(fate), "verdict"), _decided(facts, splits))


def closing_panel(model: Model) -> Html:
    """The last step's panel: the tree's size, and each feature's share of the gain."""
    tree = model.tree
    used, leaves = importances(tree), tree.leaves[0]
    size = [
        counted(tree.size[0] - leaves, "test"),
        counted(leaves, "leaf"),
        f"depth {tree.depth.max()}",
    ]
    head = t"<h3>The finished tree</h3>{_strip(size)}"
    if not used:
        return wrap(head, paragraph("The root is its only node."))
    rows = (
        t'<tr><th scope="row">{phrases.feature_name(tree.data, feature)}</th>'
        t"<td>{tests:,}</td>{_bar_cell(display.percent(share), share / (used[0].share or 1))}</tr>"
        for feature, share, tests in used[: gain_table.MOST_ROWS]
    )
    titles = t'{column_titles(("Feature", "Tests"))}<th scope="col" class="score">Share of gain</th>'
    notes = ["Each test's gain counts in proportion to its rows."]
    if len(used) > gain_table.MOST_ROWS:
        notes.append(f"Not shown: {counted(len(used) - gain_table.MOST_ROWS, 'more feature')}.")
    if unused := untested_features(tree):
        names = [phrases.feature_name(tree.data, feature) for feature in unused]
        notes.append(f"Never tested: {listed(names, 6)}.")
    return wrap(head, figure_table(titles, rows), *(paragraph(note, "note") for note in notes))


def node_keys(tree: Tree) -> list[str]:
    """The keys of the figures in a node's heading."""
    usual = ["entropy", "gini"] if tree.data.classes else ["mean", "variance", "std", "cv"]
    return list(dict.fromkeys([*usual, tree.criterion.impurity_key]))


@once_per_node
def heading(tree: Tree, node: int) -> Html:
    """Where the node is, its rows, and its impurity."""
    tally = tree.tally[node : node + 1]
    parts: list[Content] = [t"<b>{counted(tree.weight[node], 'row')}</b>"]
    counts = tally.stats[: len(tree.data.classes), 0]
    named, others = phrases.classes_present(tree, counts, _CLASSES_NAMED)
    parts += [swatch(k, tree.data.classes) + phrases.class_count(tree.data, k, counts[k]) for k in named]
    if others:
        parts.append(f"+{counted(len(others), 'class')}")
    for key in node_keys(tree) if tree.weight[node] else ():
        name, figure = TERMS[key].narrow or TERMS[key].name, node_figure_text(tally, key)
        parts.append(t'<span title="{TERMS[key].definition}">{name}</span> <b>{figure}</b>')
    return html(t"<h3>{phrases.where(tree, node)}</h3>{_strip(parts)}")


def _gains(facts: Facts, table: GainTable, columns: dict[str, bool]) -> Html:
    kinds = {
        key: "score" if key == facts.score_key else "" if usual else "extra" for key, usual in columns.items()
    }
    titles = [column_titles(["Test"]), *(_title(key, kind) for key, kind in kinds.items())]
    rows = [_row(facts, row, table.rows, kinds) for row in table.rows]
    dense = sum(columns.values()) > _ROOMY_COLUMNS
    return figure_table(titles, rows, dense) + html(paragraph(note, "note") for note in table.notes)


def _leaf_line(model: Model, node: int) -> Html:
    tree = model.stopped
    name = phrases.shorten(labels.prediction_text(tree, node), phrases.NAME_LENGTH)
    return html(t'<p class="verdict"><b>Leaf: {name}</b><br>{capital(why_leaf(model, node, tree))}.</p>')


def _moved(grown: Tree, tree: Tree, node: int) -> bool:
    new_test = not tree.is_leaf(node) and tree.first_child[node] != grown.first_child[node]
    return bool(
        new_test
        or tree.parent[node] != grown.parent[node]
        or abs(tree.weight[node] - grown.weight[node]) > 1e-6
    )


def _decided(facts: Facts, splits: bool) -> Html:
    if not facts.table.candidates:
        return _definitions(*node_keys(facts.tree)) if facts.weight else Html()
    caption = "" if splits else paragraph("The tests that it passed up:", "note")
    return caption + _with_definitions(facts, gain_table.decided(facts, splits))


def _with_definitions(facts: Facts, table: GainTable) -> Html:
    columns = gain_table.columns(facts)
    keys = [*node_keys(facts.tree), *columns, *["average_gain"] * (facts.table.average_gain is not None)]
    return _gains(facts, table, columns) + _definitions(*keys)


@cache
def _definitions(*keys: str) -> Html:
    items = (t"<dt>{capital(TERMS[key].name)}</dt><dd>{TERMS[key].definition}</dd>" for key in keys)
    return html(
        t'<details data-keep="terms"><summary>What the terms mean</summary><dl>{items}</dl></details>'
    )


def _strip(parts: Iterable[Content]) -> Template:
    return t'<p class="strip">{Html(" ").join(html(t"<span>{part}</span>") for part in parts)}</p>'


@cache
def _title(key: str, kind: str) -> Html:
    term = TERMS[key]
    name = capital(term.narrow or term.name)
    arrow = t"&nbsp;{term.better}" if term.better else ""
    return html(t'<th scope="col" class="{kind}" title="{term.definition}">{name}{arrow}</th>')


def _row(facts: Facts, row: GainRow, rows: list[GainRow], kinds: dict[str, str]) -> Template:
    remark = t" <small>{row.remark}</small>" if row.remark else ""
    cells = [t'<th scope="row">{row.name}{STAR * row.won}{remark}</th>']
    for key, kind in kinds.items():
        if row.hidden:
            cells.append(t'<td class="{kind}">?</td>')
        elif kind == "score":
            cells.append(_bar_cell(facts.shown(row.candidate, key), gain_table.bar_length(facts, row, rows)))
        else:
            none = key == "penalty" and not row.candidate.thresholds
            cells.append(t'<td class="{kind}">{"–" if none else facts.shown(row.candidate, key)}</td>')
    states = {"won": row.won, "leads": row.leads, "out": row.ruled_out}
    kind = " ".join(name for name, holds in states.items() if holds)
    return t'<tr class="{kind}"{" data-current" * row.current}>{cells}</tr>'


def _bar_cell(text: str, length: float) -> Template:
    bar = t'<span class="bar"><i style="width:{100 * length:.0f}%"></i></span>'
    return t'<td class="score"><div>{text}{bar}</div></td>'
