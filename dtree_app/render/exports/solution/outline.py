"""What a worked solution says: the table, each node's arithmetic and choice, the pruning, and the rules."""

from collections.abc import Iterator

import numpy as np

from dtree_app.render.exports.solution.blocks import (
    Arithmetic,
    Block,
    Document,
    Heading,
    Paragraph,
    Picture,
    ScoreTable,
)
from dtree_app.render.exports.solution.coverage import (
    MOST_CANDIDATES,
    MOST_LEAVES,
    checked_depth,
    covered,
    was_searched,
)
from dtree_app.render.exports.solution.statement import printed_rows, statement
from dtree_app.render.panels.cut_steps import cut_sentence
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.narration import closing_sentence, decision_sentence, rows_sentence
from dtree_app.render.words.phrases import shorten
from dtree_app.render.words.pruning_words import cut_working
from dtree_app.render.words.terms import TERMS, capital
from dtree_app.render.working import gain_table
from dtree_app.render.working.arithmetic import ROUNDING, average_working, candidate_working, node_working
from dtree_core.model import Model
from dtree_core.pruning.methods import Stop
from dtree_core.text.rules import rules
from dtree_core.text.wording import counted
from dtree_core.tree import Tree

_ROWS_AT_A_NODE = 24
_MOST_CUTS = 30
_MOST_RULES = 100
_LONGEST_RULE = 600


def solution(model: Model, title: str, depth: int | None) -> Document:
    depth = checked_depth(model, depth)
    blocks = [*statement(model, depth), Paragraph(ROUNDING)]
    searched = was_searched(model)
    waiting = set(np.flatnonzero((model.stopped.depth >= 0) & (model.stopped.depth <= depth)).tolist())
    for number, node in enumerate(covered(model.stopped, depth).tolist(), 1):
        waiting.remove(node)
        blocks += _node(model, node, number, bool(searched[node]))
        if not model.stopped.is_leaf(node):
            so_far = model.stopped.cut(np.array(sorted(waiting), np.intp), Stop.NONE)
            blocks.append(Picture("The tree so far", so_far, frozenset(waiting)))
    blocks += [*_pruning(model, depth), *_result(model, depth)]
    return Document(f"{shorten(title, 80)}: worked solution", blocks)


def _node(model: Model, node: int, number: int, searched: bool) -> Iterator[Block]:
    tree, facts = model.stopped, Facts(model.grown, node)
    yield Heading(f"Node {number}: {phrases.where(tree, node)}")
    if facts.weight:
        yield Paragraph(rows_sentence(facts))
    if facts.weight and node:
        yield from printed_rows(facts, _ROWS_AT_A_NODE, few=6)
    if facts.tree.impurity[node] > 0 or (facts.weight > 1 and not facts.data.classes):
        yield Arithmetic(node_working(facts))
    if searched:
        yield from _candidates(facts, splits=not tree.is_leaf(node))
    yield Paragraph(decision_sentence(model, node), is_verdict=True)
    if tree.branches[node] > MOST_LEAVES:
        yield Paragraph(
            f"Of its {tree.branches[node]:,} branches, leaves after the {MOST_LEAVES}th are left out."
        )


def _candidates(facts: Facts, splits: bool) -> Iterator[Block]:
    table = gain_table.decided(facts, splits, MOST_CANDIDATES)
    for row in sorted(table.rows, key=lambda row: (row.candidate.feature < 0, row.candidate.feature)):
        yield Heading(f"Try {row.name}", 3)
        yield Arithmetic(candidate_working(facts, row.candidate))
    yield Heading("Compare", 3)
    if average := average_working(facts):
        yield Arithmetic(average)
    keys = [key for key, usual in gain_table.columns(facts).items() if usual]
    rows = [
        [
            f"{row.name} ({row.remark})" if row.remark else row.name,
            *(facts.shown(row.candidate, k) for k in keys),
        ]
        for row in table.rows
    ]
    yield ScoreTable(["Test", *(capital(TERMS[key].name) for key in keys)], rows, 0 if splits else None)
    if table.notes:
        yield Paragraph(" ".join(table.notes))


def _pruning(model: Model, depth: int) -> Iterator[Block]:
    if not model.cuts:
        return
    yield Heading("Pruning")
    near = [made for made, cut in enumerate(model.cuts, 1) if model.stopped.depth[cut.node] < depth]
    near = near[:_MOST_CUTS]
    if len(near) < len(model.cuts):
        shown = f"{len(near):,} of them, near the root, are shown" if near else "all lie deeper than this"
        yield Paragraph(f"Pruning makes {counted(len(model.cuts), 'cut')}; {shown}.")
    for made in near:
        cut, before = model.cuts[made - 1], model.after(made - 1)
        working = cut_working(model, before, cut)
        yield Heading(f"Cut {made:,}: {phrases.where(before, cut.node)}", 3)
        rows = [
            [f"{c.name}: {c.arithmetic}" if c.arithmetic else c.name, f"{c.leaves:,}", c.figure]
            for c in working.choices
        ]
        taken = next((at for at, choice in enumerate(working.choices) if choice.taken), None)
        yield ScoreTable(["Choice", "Leaves", working.measure], rows, taken)
        if remarks := " ".join(filter(None, (working.verdict, working.note))):
            yield Paragraph(remarks)
        yield Paragraph(cut_sentence(model, made), is_verdict=True)


def _result(model: Model, depth: int) -> Iterator[Block]:
    deeper = (model.tree.depth == depth) & (model.tree.branches > 0)
    top = model.tree.cut(deeper, Stop.NONE)
    yield Heading("The tree")
    caption = f"To depth {depth}. Each question mark stands for a subtree." if deeper.any() else ""
    yield Picture(caption, top, frozenset(np.flatnonzero(deeper).tolist()))
    yield Paragraph(closing_sentence(model))
    yield Heading("The rules")
    yield from _rules(top, model.tree)


def _rules(top: Tree, whole: Tree) -> Iterator[Block]:
    shown = [rule for rule in rules(top)[0] if whole.is_leaf(rule.node)][:_MOST_RULES]
    for number, rule in enumerate(shown, 1):
        yield Paragraph(f"{number}. {shorten(rule.text, _LONGEST_RULE)}")
    if more := whole.leaves[0] - len(shown):
        yield Paragraph(f"Not shown: {counted(more, 'rule')} for the leaves beyond those covered here.")
