"""The sentence and the panel for one step of post-pruning. `made` counts the cuts, this one included."""

from weakref import WeakKeyDictionary

from dtree_app.render import phrases
from dtree_app.render.cut_working import Choice, cut_working
from dtree_app.render.error_text import rmse_figure, unit
from dtree_app.render.markup import STAR, column_titles, figure_table, paragraph, table_row, wrap
from dtree_app.render.panel import heading
from dtree_app.render.phrases import counted
from dtree_app.render.reasons import why_leaf
from dtree_app.render.templates import Html
from dtree_app.render.terms import capital
from dtree_core import display
from dtree_core.data import Dataset
from dtree_core.model import Model
from dtree_core.prediction import loss
from dtree_core.pruning.accounts import Changes, changes, reaching
from dtree_core.pruning.confidence import SLACK
from dtree_core.pruning.cuts import Cut, apply_cuts
from dtree_core.pruning.methods import Stop
from dtree_core.tree import Tree

_ROWS_LISTED = 12
_TREES_KEPT = 8
_recent: WeakKeyDictionary[Model, dict[int, Tree]] = WeakKeyDictionary()


def cut_sentence(model: Model, made: int) -> str:
    """Plain text, not yet escaped."""
    cut, before = model.cuts[made - 1], _after(model, made - 1)
    test = f"the test on {_test(before, cut.node)}"
    outcome = f"a leaf that predicts {_value(before.data, before.prediction[cut.node])}"
    if cut.reason == Stop.BY_HAND:
        return f"You cut {test}, so its {cut.leaves:,} leaves become {outcome}."
    if cut.reason == Stop.CONFIDENCE:
        return _confidence(before, cut, test, outcome)
    why = why_leaf(model, cut.node, _after(model, made))
    if cut.reason in (Stop.COST_COMPLEXITY, Stop.ERROR_SIZE):
        return f"The weakest link is {test}: {why}. It becomes {outcome}."
    return f"{capital(test)} becomes {outcome}: {why}."


def cut_panel(model: Model, made: int) -> Html:
    cut, before = model.cuts[made - 1], _after(model, made - 1)
    working = cut_working(model, before, cut)
    titles = column_titles(("", "Leaves", working.measure, *working.more))
    parts = [heading(before, cut.node), figure_table(titles, map(_choice, working.choices))]
    parts += [paragraph(working.verdict, "verdict"), paragraph(working.note, "note")]
    data, kind = before.data, "training row"
    if cut.reason == Stop.REDUCED_ERROR:
        data, kind = model.sample.pruning, "pruning row"
    data = reaching(before, cut.node, data)
    return wrap(*parts, _changed_rows(data, changes(before, _after(model, made), data), kind))


def _after(model: Model, made: int) -> Tree:
    """`model.after`, going on from a recent step: replaying every raising from the start is slow."""
    recent = _recent.setdefault(model, {})
    if made not in recent:
        start = max((known for known in recent if known < made), default=0)
        recent[made] = apply_cuts(recent.get(start, model.stopped), model.cuts[start:made])
        if len(recent) > _TREES_KEPT:
            del recent[max(recent, key=lambda known: abs(known - made))]
    return recent[made]


def _confidence(before: Tree, cut: Cut, test: str, outcome: str) -> str:
    leaf, subtree, branch = (display.fixed(e or 0, 2) for e in (cut.as_leaf, cut.as_subtree, cut.as_branch))
    if cut.raised is None:
        estimates = f"{leaf} errors from one leaf, against {subtree} from these {cut.leaves:,}"
        close = f". That is within its margin of {SLACK}" if cut.as_leaf > cut.as_subtree else ""
        return f"C4.5 expects {estimates}{close}, so {test} becomes {outcome}."
    return (
        f"C4.5 raises the test on {_test(before, cut.raised)} to replace {test}: given all the rows here, it "
        f"should make {branch} errors, against {subtree} for the subtree and {leaf} for a leaf."
    )


def _test(tree: Tree, node: int) -> str:
    return phrases.split_name(tree.data, tree.splits[node])


def _value(data: Dataset, value: float) -> str:
    return phrases.class_name(data, int(value)) if data.classes else display.figure(float(value))


def _choice(choice: Choice) -> Html:
    name = t'{choice.name}{STAR * choice.taken}<div class="terms">{choice.arithmetic}</div>'
    return table_row(
        name, (f"{choice.leaves:,}", choice.figure, *choice.more), t' class="{"won" * choice.taken}"'
    )


def _changed_rows(data: Dataset, changed: Changes, kind: str) -> Html:
    if not len(changed.rows):
        return paragraph(f"No {kind} changes its prediction.")
    if data.classes:
        ways = {
            "now wrong": changed.rise > 0,
            "now right": changed.rise < 0,
            "still wrong": changed.rise == 0,
        }
        effect = phrases.listed([f"{rows.sum():,} {way}" for way, rows in ways.items() if rows.any()])
    else:
        actual = data.y[changed.rows]
        old, new = (
            rmse_figure(loss(data, values, actual).mean()) for values in (changed.before, changed.after)
        )
        effect = f"RMSE {old} before and {new} after, in {unit(data)}"
    lines = [
        table_row(f"{data.rows[row] + 1:,}", (_value(data, value) for value in (data.y[row], old, new)))
        for row, old, new in zip(changed.rows[:_ROWS_LISTED], changed.before, changed.after, strict=False)
    ]
    others = len(changed.rows) - len(lines)
    return (
        paragraph(f"The prediction changes for {counted(len(changed.rows), kind)}: {effect}.")
        + figure_table(column_titles(("Row", "Actual", "Before", "After")), lines)
        + (paragraph(f"Not shown: {counted(others, 'more row')}.", "note") if others else "")
    )
