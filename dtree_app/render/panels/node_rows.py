"""A node's rows as a table, grouped by the branches of a test."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from string.templatelib import Template

import numpy as np

from dtree_app.render.panels.pieces import paragraph, swatch, wrap
from dtree_app.render.templates import Html, html
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.phrases import shorten
from dtree_core.data import Ints
from dtree_core.search.level import Tally
from dtree_core.splits import MISSING, Split
from dtree_core.text import display
from dtree_core.text.wording import counted, listed

MOST_ROWS = 60
MOST_COLUMNS = 14
_MOST_GROUPS = 20
_LEAST_IN_A_GROUP = 3


@dataclass(frozen=True)
class Group:
    """The rows that take one branch, as text."""

    title: str
    """Empty where the rows are not grouped."""
    cells: list[list[str]]
    swatches: list[Html]
    """The colour of each row's class. Empty for a numeric target."""
    more: str


@dataclass(frozen=True)
class RowTable:
    """A node's rows as text. The columns are the number, any weight, the features and the target."""

    titles: list[str]
    tested: list[int]
    """The columns that the test looks at."""
    groups: list[Group]
    note: str


def row_table(
    facts: Facts, split: Split | None = None, most_rows: int = MOST_ROWS, most_columns: int = MOST_COLUMNS
) -> RowTable:
    data, level = facts.data, facts.level
    tested = split.features if split else ()
    others = [feature for feature in range(len(data.features)) if feature not in tested]
    features = sorted([*tested, *others][:most_columns])
    weighted = bool((level.weight < 1).any())

    def cells(entry: int) -> list[str]:
        row = level.row[entry]
        values = [display.cell(data.features[f], data.x[f, row]) or "–" for f in features]
        texts = map(shorten, [*values, display.cell(data.target, data.y[row])])
        return [str(data.rows[row] + 1), *[display.count(level.weight[entry])] * weighted, *texts]

    parts = _parts(facts, split)
    shown = parts[:_MOST_GROUPS]
    each = most_rows if len(level) <= most_rows else max(_LEAST_IN_A_GROUP, most_rows // len(shown))
    swatch_of = cache(lambda k: swatch(k, data.classes))
    groups = []
    for name, entries in shown:
        first = entries[:each].tolist()
        swatches = [*map(swatch_of, data.y[level.row[first]].tolist())] if data.classes else []
        more = f"and {counted(len(entries) - each, 'more row')}" if len(entries) > each else ""
        groups.append(
            Group(name and f"{name}: {_summary(facts, entries)}", list(map(cells, first)), swatches, more)
        )

    titles = ["Row", *["Weight"] * weighted, *(shorten(data.features[f].name) for f in features)]
    marked = [1 + weighted + at for at, feature in enumerate(features) if feature in tested]
    left_out = [
        counted(len(data.features) - len(features), "more column") * (len(data.features) > len(features)),
        counted(len(parts) - len(shown), "more branch", "more branches") * (len(parts) > len(shown)),
    ]
    note = f"Not shown: {listed(list(filter(None, left_out)))}." if any(left_out) else ""
    return RowTable([*titles, shorten(data.target.name)], marked, groups, note)


def rows_html(facts: Facts, split: Split | None = None) -> Html:
    """The node's rows as a panel."""
    return wrap(row_table_html(row_table(facts, split)))


def row_table_html(table: RowTable) -> Html:
    kinds = [html(t' class="tested"' if at in table.tested else "") for at in range(len(table.titles))]
    titles = (t'<th scope="col"{kind}>{title}</th>' for kind, title in zip(kinds, table.titles, strict=True))
    bodies = (t"<tbody>{_group_html(group, kinds)}</tbody>" for group in table.groups)
    note = paragraph(table.note, "note")
    return html(t'<div class="rows"><table><thead><tr>{titles}</tr></thead>{bodies}</table></div>{note}')


def _group_html(group: Group, kinds: list[Html]) -> Iterator[Template]:
    cell = cache(lambda kind, text, colour: html(t"<td{kind}>{colour}{text}</td>"))  # most cells repeat
    if group.title:
        yield t'<tr><th scope="rowgroup" colspan="{len(kinds)}">{group.title}</th></tr>'
    for cells, colour in zip_longest(group.cells, group.swatches, fillvalue=""):
        colours = [""] * (len(cells) - 1) + [colour]
        yield t"<tr>{map(cell, kinds, cells, colours, strict=True)}</tr>"
    if group.more:
        yield t'<tr><td class="note" colspan="{len(kinds)}">{group.more}</td></tr>'


def _parts(facts: Facts, split: Split | None) -> list[tuple[str, Ints]]:
    """Each branch's name and its rows' places in the node's level. Of many, the empty come last."""
    if split is None:
        return [("", np.arange(len(facts.level)))]
    branch = facts.branches_of(split)
    order = np.argsort(branch, kind="stable")
    count = split.branches
    lost, *parts = np.split(order, np.searchsorted(branch[order], np.arange(count)))
    taken = sorted(range(count), key=lambda at: count > _MOST_GROUPS and not len(parts[at]))
    named = [(phrases.condition(facts.data, split, at), parts[at]) for at in taken]
    if (branch == MISSING).any():
        named.insert(min(count, _MOST_GROUPS - 1), ("Value missing, so shared among the branches", lost))
    return named


def _summary(facts: Facts, entries: Ints) -> str:
    if not len(entries):
        return "no rows"
    tally = Tally.of(facts.data, facts.level.entries(entries))
    if facts.data.classes:
        return phrases.class_counts(facts.tree, tally.stats[:, 0])
    return f"{counted(tally.weight[0], 'row')}, mean {display.figure(tally.mean[0])}"
