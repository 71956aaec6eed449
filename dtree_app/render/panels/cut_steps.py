"""The sentence and the panel for one step of post-pruning. `made` counts the cuts, this one included."""

from threading import Lock
from weakref import WeakKeyDictionary

from cachetools import LRUCache, cached

from dtree_app.render.panels.node_panel import heading
from dtree_app.render.panels.pieces import STAR, column_titles, figure_table, paragraph, table_row, wrap
from dtree_app.render.templates import Html
from dtree_app.render.words import phrases
from dtree_app.render.words.cut_choices import CutChoice
from dtree_app.render.words.error_text import rmse_figure, unit
from dtree_app.render.words.pruning_words import CUT_WORDS, CutPhrases, cut_working
from dtree_core.data import Dataset
from dtree_core.explain.cut_details import Changes, changes, reaching
from dtree_core.model import Model
from dtree_core.prediction import loss
from dtree_core.pruning.cuts import apply_cuts
from dtree_core.text import display
from dtree_core.text.wording import counted, listed
from dtree_core.tree import Tree

_ROWS_LISTED = 12
_TREES_KEPT = 8


def cut_sentence(model: Model, made: int) -> str:
    """What the cut does and why, as plain text."""
    cut, before = model.cuts[made - 1], _after(model, made - 1)
    test = f"the test on {phrases.split_name(before.data, before.splits[cut.node])}"
    outcome = f"a leaf that predicts {_value(before.data, before.prediction[cut.node])}"
    words = CUT_WORDS[cut.reason]
    return words.sentence(CutPhrases(before, cut, test, outcome, words.why(model, cut)))


def cut_panel(model: Model, made: int) -> Html:
    cut, before = model.cuts[made - 1], _after(model, made - 1)
    working = cut_working(model, before, cut)
    titles = column_titles(("", "Leaves", working.measure, *working.more))
    parts = [heading(before, cut.node), figure_table(titles, map(_choice, working.choices))]
    parts += [paragraph(working.verdict, "verdict"), paragraph(working.note, "note")]
    data, kind = before.data, "training row"
    if model.settings.pruning.sets_rows_aside and cut.reason == model.settings.pruning.stop:
        data, kind = model.sample.pruning, "pruning row"
    data = reaching(before, cut.node, data)
    return wrap(*parts, _changed_rows(data, changes(before, _after(model, made), data), kind))


@cached(WeakKeyDictionary(), key=lambda model: model, lock=Lock())
def _recent(model: Model) -> tuple[LRUCache[int, Tree], Lock]:
    """The trees of the model's last few steps, by their number of cuts."""
    return LRUCache(_TREES_KEPT), Lock()


def _after(model: Model, made: int) -> Tree:
    """`model.after`, going on from a recent step, since replaying every raising from the start is slow."""
    trees, lock = _recent(model)
    with lock:
        if made not in trees:
            start = max((known for known in trees if known < made), default=0)
            trees[made] = apply_cuts(trees.get(start, model.stopped), model.cuts[start:made])
        return trees[made]


def _value(data: Dataset, value: float) -> str:
    return phrases.class_name(data, int(value)) if data.classes else display.figure(float(value))


def _choice(choice: CutChoice) -> Html:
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
        effect = listed([f"{rows.sum():,} {way}" for way, rows in ways.items() if rows.any()])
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
