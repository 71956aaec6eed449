"""One node's table, and its rows, as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from dtree_app.render import escape
from dtree_core import display, labels
from dtree_core.candidates import Candidate, NodeTable, Standing, node_table
from dtree_core.conditions import exact_threshold
from dtree_core.criteria import CRITERIA
from dtree_core.measures import MEASURES
from dtree_core.routing import rows_at
from dtree_core.tree import Tree


def candidates_csv(tree: Tree, node: int) -> bytes:
    """Every candidate, in column order, with every digit. `tree` is one from before any raising."""
    data, table = tree.data, node_table(tree, node)
    measures = [key for name, keys in MEASURES.items() if CRITERIA[name].task == data.task for key in keys]
    if data.classes:
        measures[2:2] = ["split_information", "gain_ratio"]
    lines = [["feature", "test", "threshold", *measures, "known_share", "penalty", "remark"]]
    for candidate in dict.fromkeys(filter(None, (*table.candidates, table.chosen))):
        split = candidate.split
        figures = [*(candidate.measures[key] for key in measures), candidate.known_share, candidate.penalty]
        threshold = "" if split.threshold is None else exact_threshold(data, split)
        test = [labels.subject(data, split), labels.split_text(data, split), threshold]
        lines.append([*test, *map(display.number, figures), _remark(table, candidate)])
    return _csv(lines)


def rows_csv(tree: Tree, node: int) -> bytes:
    """The rows that reach the node, as the tree reads them. A missing value above makes a weight below 1."""
    data, level = tree.data, rows_at(tree, node)
    features = [*data.features, data.target]
    cells = [
        [display.cell(feature, value) for value in values[level.row].tolist()]
        for feature, values in zip(features, [*data.x, data.y], strict=True)
    ]
    numbers = [str(row + 1) for row in data.rows[level.row].tolist()]
    names = ["row", "weight", *(feature.name for feature in features)]
    return _csv([names, *zip(numbers, map(display.number, level.weight.tolist()), *cells, strict=True)])


def _remark(table: NodeTable, candidate: Candidate) -> str:
    remarks = {
        "chosen": candidate is table.chosen,
        "best": candidate is table.best and candidate is not table.chosen,
        "tied": candidate in table.tied,
        candidate.standing.value: candidate.standing != Standing.COMPETES,
    }
    return "; ".join(remark for remark, applies in remarks.items() if applies)


def _csv(lines: Iterable[Iterable[str]]) -> bytes:
    """With a byte-order mark, without which Excel garbles ≤ and accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(escape.csv_cell, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")
