"""What stands beside the questions: the figures found so far, the full working, and the closing words."""

from dtree_app.practice.attempt import Attempt
from dtree_app.practice.questions import Kind, Question, impurity_name
from dtree_app.render import escape, panel, phrases
from dtree_app.render.facts import facts_at
from dtree_app.render.formulas import Line
from dtree_app.render.terms import capital
from dtree_app.render.working import candidate_working, node_working
from dtree_core import display
from dtree_core.tree import Tree


def figures_html(attempt: Attempt) -> str:
    """In column order, with nothing to mark the winner."""
    tree, facts = attempt.tree, facts_at(attempt.tree, attempt.node)
    tests = [phrases.split_name(tree.data, test.split) for test in attempt.scored]
    tests += [
        phrases.feature_name(tree.data, test.feature) for test in attempt.table.candidates[len(tests) :]
    ]
    figures = [facts.shown(test) for test in attempt.scored] + ["?"] * (len(tests) - len(attempt.scored))
    rows = "".join(
        f'<tr><th scope="row">{escape.html(test)}</th><td>{figure}</td></tr>'
        for test, figure in zip(tests, figures, strict=True)
    )
    head = f'<tr><th scope="col">Test</th><th scope="col">{attempt.measure.name}</th></tr>'
    impurity = f"{capital(impurity_name(tree))} here: {display.figure(float(tree.impurity[attempt.node]))}"
    table = f'<div class="gains"><table><thead>{head}</thead><tbody>{rows}</tbody></table></div>'
    return panel.wrap(panel.paragraph(impurity), table)


def full_working(tree: Tree, node: int, question: Question) -> list[Line]:
    """Empty for a question that needs no arithmetic."""
    facts = facts_at(tree, node)
    if question.kind == Kind.SCORE and question.candidate:
        return candidate_working(facts, question.candidate)
    return node_working(facts) if question.key else []


def closing_words(attempt: Attempt) -> str:
    leaves = phrases.counted(attempt.tree.leaves[0], "leaf", "leaves")
    questions = phrases.counted(attempt.asked, "question")
    return f"It has {leaves}. You answered {attempt.unaided} of {questions} at the first try, without help."
