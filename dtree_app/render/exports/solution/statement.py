"""The opening that a solution and its worksheet share: the task, its conventions and the table."""

from collections.abc import Iterator
from dataclasses import replace

from dtree_app.render.exports.as_csv import rows_csv
from dtree_app.render.exports.solution.blocks import Attachment, Block, Heading, Paragraph
from dtree_app.render.panels.node_rows import RowTable, row_table
from dtree_app.render.panels.pseudocode import pruning_steps, stopping_conditions
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.phrases import shorten
from dtree_app.render.words.terms import score_name
from dtree_core.model import Model
from dtree_core.settings import ALGORITHM_NAMES
from dtree_core.text import display
from dtree_core.text.wording import counted

_MOST_ROWS = 60
_MOST_COLUMNS = 16
_WORKSHEET_ROWS, _WORKSHEET_CELLS = 500, 10_000
"""A worksheet prints a table within these limits, and carries a larger one as a file."""
_PAGE_CHARACTERS = 115
_BRANCHING = {
    "multiway": "Give each category its own branch.",
    "subset": "Split categories into the best two groups.",
    "one-vs-rest": "Test one category against the rest.",
}


def statement(model: Model, depth: int, to_solve: bool = False) -> Iterator[Block]:
    """The opening blocks. With `to_solve` they hold every row and column."""
    tree = model.stopped
    yield Paragraph(" ".join(_task(model)))
    if depth < tree.depth.max():
        size = f"The whole tree has depth {tree.depth.max():,} and {counted(tree.size[0], 'node')}."
        yield Paragraph(f"{size} This document covers it to depth {depth} only.", is_verdict=True)
    yield Heading("The table")
    if rows := " ".join(_rows(model)):
        yield Paragraph(rows)
    root = Facts(model.grown, 0)
    if not to_solve:
        yield from printed_rows(root, _MOST_ROWS, few=12)
    elif len(root.data) <= _WORKSHEET_ROWS and root.data.x.size <= _WORKSHEET_CELLS:
        yield from _in_bands(row_table(root, None, len(root.data), len(root.data.features)))
    else:
        size = f"{counted(len(root.data), 'row')} and {counted(len(root.data.features), 'feature')}"
        yield Paragraph(f"The table has {size}, too many to print. Work from table.csv in a spreadsheet.")
        yield Attachment("table.csv", rows_csv(model.grown, 0))


def printed_rows(facts: Facts, most: int, few: int) -> Iterator[RowTable]:
    """All the rows, or a `few` if there are too many to work by hand."""
    return _in_bands(row_table(facts, None, most if len(facts.level) <= most else few, _MOST_COLUMNS))


def _in_bands(table: RowTable) -> Iterator[RowTable]:
    """The table cut into bands of columns that each fit the page."""
    (group,), last = table.groups, len(table.titles) - 1
    widths = [3 + max(map(len, column)) for column in zip(table.titles, *group.cells, strict=True)]
    bands = [[0]]
    for column in range(1, last):
        if len(bands[-1]) > 1 and sum(widths[at] for at in (*bands[-1], column, last)) > _PAGE_CHARACTERS:
            bands.append([0])
        bands[-1].append(column)
    for band in bands:
        cells = [[row[at] for at in (*band, last)] for row in group.cells]
        more, note = (group.more, table.note) if band is bands[-1] else ("", "")
        titles = [table.titles[at] for at in (*band, last)]
        yield RowTable(titles, [], [replace(group, cells=cells, more=more)], note)


def _task(model: Model) -> Iterator[str]:
    tree, settings = model.stopped, model.settings
    data, score = tree.data, score_name(tree.criterion)
    target, algorithm = shorten(data.target.name, phrases.NAME_LENGTH), ALGORITHM_NAMES[settings.algorithm]
    yield f"Predict “{target}” with a tree grown by {algorithm}. Choose each test by {score}."
    if not data.numeric.all():
        yield _BRANCHING[settings.branching]
    if data.numeric.any():
        yield "Split a number at its best threshold."
    if settings.linear:
        yield "Also try a linear test over the numbers."
    if settings.min_leaf > 1:
        yield f"A split needs two branches of at least {settings.min_leaf:,} rows."
    if conditions := stopping_conditions(tree):
        yield f"Make a leaf if the rows agree, if no test is left, or if {', or if '.join(conditions)}."
    if not settings.stop_at_zero_gain:
        yield "Go on even at zero gain."
    yield f"Tied tests go to the {phrases.tie_winner(settings)} column."
    if steps := pruning_steps(model):
        yield f"Then prune: {'; then '.join(line.text for line in steps)}."
    if settings.forced:
        yield "Some tests were chosen by hand."
    yield "Logarithms are to base 2." if data.classes else "A variance divides by the number of rows."


def _rows(model: Model) -> Iterator[str]:
    sample, noise = model.sample, model.settings.label_noise
    if aside := len(sample.source) - len(sample.train):
        yield f"The tree grows on these {len(sample.train):,} rows; {aside:,} more are set aside."
    if noise:
        yield f"The target was changed at random in {display.percent(noise, 0)} of the rows."
    if not sample.train.ranked.complete.all():
        yield "A dash is a missing value. Its row goes down every branch, in proportion to their sizes."
