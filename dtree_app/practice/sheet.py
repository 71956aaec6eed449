"""What stands beside the questions: the figures found so far, the full working, and the closing words."""

from dataclasses import replace

from dtree_app.practice.attempt import Attempt
from dtree_app.practice.questions import Topic
from dtree_app.render.formulas import Line
from dtree_app.render.panels.node_rows import RowTable, row_table
from dtree_app.render.panels.pieces import column_titles, figure_table, paragraph, table_row, wrap
from dtree_app.render.templates import Html
from dtree_app.render.tree.cards import text_width
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.terms import capital, impurity_name
from dtree_app.render.working.arithmetic import candidate_working, node_working
from dtree_core.text import display
from dtree_core.text.wording import counted

_SHEET_PIXELS, _LEAF_PIXELS = 860, 85
"""The room beside the question on a projector, and what a leaf needs to stay readable."""


def figures_html(attempt: Attempt) -> Html:
    """The figures found so far, in column order, with nothing to mark the winner."""
    tree, facts = attempt.tree, Facts(attempt.tree, attempt.node)
    tests = [phrases.split_name(tree.data, test.split) for test in attempt.scored]
    tests += [
        phrases.feature_name(tree.data, test.feature) for test in attempt.table.candidates[len(tests) :]
    ]
    figures = [facts.shown(test) for test in attempt.scored] + ["?"] * (len(tests) - len(attempt.scored))
    rows = (table_row(test, [figure]) for test, figure in zip(tests, figures, strict=True))
    impurity = (
        f"{capital(impurity_name(tree.criterion))} here: {display.figure(float(tree.impurity[attempt.node]))}"
    )
    table = figure_table(column_titles(("Test", attempt.measure.name)), rows)
    return wrap(paragraph(impurity), table)


def node_rows(attempt: Attempt) -> RowTable:
    """The node's rows, with the tested column marked. The last hint groups them by branch."""
    question = attempt.question
    facts = Facts(attempt.tree, attempt.node)
    if question is None or question.candidate is None:
        return row_table(facts)
    grouped = row_table(facts, question.candidate.split)
    if question.kind == Topic.SCORE and attempt.hints >= len(question.hints):
        return grouped
    return replace(row_table(facts), tested=grouped.tested)


def column_shares(attempt: Attempt) -> tuple[float, float]:
    """The shares of the width for the rows and for the tree beside them."""
    table = row_table(Facts(attempt.tree, 0))
    columns = zip(table.titles, *table.groups[0].cells, strict=True)
    needed = 40 + sum(10 + max(text_width(text, 14) for text in column) for column in columns)
    share = min(max(needed / _SHEET_PIXELS, 0.35), 0.66)
    return share, 1 - share


def tree_fits_beside_rows(attempt: Attempt) -> bool:
    return bool(attempt.so_far()[0].leaves[0] * _LEAF_PIXELS <= column_shares(attempt)[1] * _SHEET_PIXELS)


def full_working(attempt: Attempt) -> list[Line]:
    assert attempt.question
    facts, asked = Facts(attempt.tree, attempt.node), attempt.question.candidate
    if attempt.question.kind == Topic.MEAN:
        return node_working(facts)[:1]
    if asked is None:
        return node_working(facts)
    # The working tells the search's own test from one at another threshold.
    return candidate_working(
        facts, next((c for c in facts.table.candidates if c.split == asked.split), asked)
    )


def closing_words(attempt: Attempt) -> str:
    leaves = counted(attempt.tree.leaves[0], "leaf")
    questions = counted(attempt.asked, "question")
    score = f"You answered {attempt.unaided} of {questions} at the first try, without help"
    skipped = f", and skipped {attempt.skipped}" if attempt.skipped else ""
    return f"It has {leaves}. {score}{skipped}."
