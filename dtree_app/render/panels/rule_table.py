"""Rules as a table, with their support and confidence."""

from collections.abc import Callable, Sequence
from string.templatelib import Template

from dtree_app.render.panels.pieces import stylesheet, swatch
from dtree_app.render.templates import Html, html
from dtree_app.render.words.phrases import shorten
from dtree_core.text import display, labels
from dtree_core.text.rules import Rule
from dtree_core.tree import Tree

ORDERS = frozendict(tree="Tree order", most="Most rows first", surest="Surest first")
_SORT_KEYS: dict[str, Callable[[Rule], tuple[float, ...]]] = {
    "tree": lambda rule: (),
    "most": lambda rule: (-rule.rows,),
    "surest": lambda rule: (not rule.rows, rule.deviation or -(rule.confidence or 0), -rule.rows),
}


def ordered(rules: Sequence[Rule], order: str, only_class: int | None = None) -> list[int]:
    """The positions in `rules` of those to show, in the chosen order."""
    kept = [at for at, rule in enumerate(rules) if only_class in (None, rule.tree.prediction[rule.node])]
    return sorted(kept, key=lambda at: _SORT_KEYS[order](rules[at]))


def rule_table(tree: Tree, rules: Sequence[Rule], shown: Sequence[int] | None = None) -> Html:
    """A table of the rules at the `shown` positions, numbered as the exported text numbers them."""
    names = ("Rows", "Support", "Confidence" if tree.data.classes else "SD")
    figures = (t'<th class="figure">{name}</th>' for name in names)
    head = t"<th>Rule</th><th>If</th><th>Then {shorten(tree.data.target.name)}</th>{figures}"
    body = (_line(at + 1, rules[at]) for at in (range(len(rules)) if shown is None else shown))
    table = t'<table class="rules"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return html(t'{stylesheet("predicting.css")}<div class="rules-frame">{table}</div>')


def legend(tree: Tree) -> str:
    support = "One rule for each leaf. Support is the share of all rows that meet its conditions"
    if tree.data.classes:
        return f"{support}, and confidence the share of those that have its class."
    return f"{support}, and SD how far those spread around its prediction."


def _line(number: int, rule: Rule) -> Template:
    tree = rule.tree
    tests = (html(t"<span>{shorten(one.worded(exact=False), 200)}</span>") for one in rule.conditions)
    conditions = html(t" <small>and</small> ").join(tests) or "always"
    colour = swatch(int(tree.prediction[rule.node]), tree.data.classes) if tree.data.classes else ""
    outcome = shorten(labels.prediction_text(tree, rule.node), 60)
    sureness = "–"
    if rule.confidence is not None:
        sureness = display.percent(rule.confidence)
    elif rule.deviation is not None:
        sureness = display.figure(rule.deviation)
    figures = (display.count(rule.rows), display.percent(rule.support), sureness)
    cells = (t'<td class="figure">{figure}</td>' for figure in figures)
    return (
        t'<tr><th scope="row">R{number}</th><td class="if">{conditions}</td>'
        t'<td class="then">{colour}<b>{outcome}</b></td>{cells}</tr>'
    )
