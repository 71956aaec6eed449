"""One node's table, and its rows, as CSV for a spreadsheet."""

import numpy as np
import pandas as pd

from dtree_app.render import escape
from dtree_app.render.words.phrases import RULED_OUT
from dtree_core.criteria import CRITERIA, MEASURES
from dtree_core.data import Feature, Floats, Ints
from dtree_core.explain.candidates import Candidate, NodeTable, node_table
from dtree_core.search.routing import rows_at
from dtree_core.splits import CategorySplit
from dtree_core.text import display
from dtree_core.tree import Tree


def candidates_csv(tree: Tree, node: int) -> bytes:
    """The node's candidates in column order, unrounded. `tree` is from before any raising."""
    data, table = tree.data, node_table(tree, node)
    measures = [key for name, keys in MEASURES.items() if CRITERIA[name].task == data.task for key in keys]
    if data.classes:
        measures[2:2] = ["split_information", "gain_ratio"]
    names = ["feature", "test", "threshold", *measures, "known_share", "penalty", "remark"]
    lines = []
    for candidate in dict.fromkeys(filter(None, (*table.candidates, table.chosen))):
        split = candidate.split
        figures = [*(candidate.measures[key] for key in measures), candidate.known_share, candidate.penalty]
        threshold = "" if isinstance(split, CategorySplit) else split.exact_threshold
        test = [split.subject(), split.text, threshold]
        lines.append([*test, *map(display.number, figures), _remark(table, candidate)])
    return _csv(pd.DataFrame(lines, columns=names))


def rows_csv(tree: Tree, node: int) -> bytes:
    """The rows that reach the node, as the tree reads them. A missing value above makes a weight below 1."""
    data, level = tree.data, rows_at(tree, node)
    features = [*data.features, data.target]
    columns = [
        pd.Series(data.rows[level.row] + 1, name="row"),
        _cells(Feature("weight"), level.weight),
        *(_cells(one, values[level.row]) for one, values in zip(features, [*data.x, data.y], strict=True)),
    ]
    return _csv(pd.concat(columns, axis="columns"))


def _cells(feature: Feature, values: Floats | Ints) -> pd.Series:
    distinct, which = np.unique(values, return_inverse=True)
    texts = np.array([display.cell(feature, value) for value in distinct.tolist()], object)
    return pd.Series(texts[which], name=feature.name, dtype=str)


def _remark(table: NodeTable, candidate: Candidate) -> str:
    remarks = {
        "chosen": candidate is table.chosen,
        "best": candidate is table.best and candidate is not table.chosen,
        "tied": candidate in table.tied,
        **{why: candidate.standing == standing for standing, why in RULED_OUT.items()},
    }
    return "; ".join(remark for remark, applies in remarks.items() if applies)


def _csv(frame: pd.DataFrame) -> bytes:
    """CSV with a byte-order mark, without which Excel garbles ≤ and accents."""
    return escape.csv_frame(frame).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")
