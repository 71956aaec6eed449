"""New rows as they were given, with the tree's prediction beside each."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from dtree_app.render import escape
from dtree_core.api import encode_rows
from dtree_core.data import UNSEEN, Floats, Ints
from dtree_core.errors import InputError
from dtree_core.model import Model
from dtree_core.prediction import decide, descend, predict_values
from dtree_core.reading import Table
from dtree_core.reading.cells import SEMICOLONS, SEPARATOR, unique_names
from dtree_core.reading.new_rows import decimal_of
from dtree_core.scoring.evaluation import Evaluation
from dtree_core.text import display
from dtree_core.text.wording import counted, quoted, quoted_list
from dtree_core.tree import Tree

_ROWS_FOR_THE_MARK = 1000


@dataclass(frozen=True, eq=False)
class Scores:
    """New rows with their predictions, and the form in which to write them back."""

    frame: pd.DataFrame
    added: list[str]
    """The names of the new columns, the prediction first."""
    notes: list[str]
    checked: Evaluation | None
    """The evaluation of the rows that come with their own target."""
    separator: str = ","
    decimal: str = "."
    sheets: tuple[str, ...] = ()
    """If the rows came from a workbook: its sheets, and the one that was read."""
    sheet: str | None = None

    @cached_property
    def escaped(self) -> pd.DataFrame:
        return escape.csv_frame(self.frame)

    def first_formula(self) -> str | None:
        """A name or a cell that a spreadsheet would run, if there is one."""
        for (name, cells), (safe_name, safe) in zip(self.frame.items(), self.escaped.items(), strict=True):
            if name != safe_name:
                return str(name)
            if not safe.equals(cells):
                return str(cells[cells.notna() & (cells != safe)].iloc[0])
        return None

    def csv(self, raw: bool = False, byte_order_mark: bool = False) -> bytes:
        """The rows as CSV. Excel needs the byte-order mark for accents; other programs do not."""
        frame = self.frame if raw else self.escaped
        text = frame.to_csv(index=False, sep=self.separator, decimal=self.decimal, lineterminator="\n")
        return text.encode("utf-8-sig" if byte_order_mark and not text.isascii() else "utf-8")


def score(table: Table, model: Model, rows: pd.DataFrame, probabilities: bool = False) -> Scores:
    tree, classes = model.tree, model.tree.data.classes
    if probabilities and not classes:
        raise InputError("A regression tree predicts numbers, not probabilities. Leave out --probabilities.")
    x = encode_rows(table, model, rows)
    values = predict_values(tree, x)
    decided = decide(tree.data, values)
    predicted = decided.tolist()
    separator, decimal = _dialect(table, rows)
    columns = [[classes[one] if classes else display.number(one).replace(".", decimal) for one in predicted]]
    names = ["prediction"]
    if probabilities:
        columns += list(values)
        names += [f"P({name})" for name in classes]

    added = unique_names([*rows.columns, *names])[len(rows.columns) :]
    notes = _stopping_notes(tree, x)
    if added[0] != names[0]:
        notes.append(f"The rows already have a column “prediction”, so the new one is {quoted(added[0])}.")
    new = pd.DataFrame(dict(zip(added, columns, strict=True)), index=rows.index)
    frame = pd.concat([rows, new], axis="columns")
    return Scores(frame, added, notes, _check(table, rows, x, decided), separator, decimal)


def _dialect(table: Table, rows: pd.DataFrame) -> tuple[str, str]:
    """The separator and the decimal mark that the rows came with."""
    separator = rows.attrs.get(SEPARATOR)
    if rows.shape[1] == 1 and decimal_of(rows.head(_ROWS_FOR_THE_MARK)) == "comma":
        return ";", ","  # one column shows no separator
    if separator not in (";", "\t"):
        return ",", "."
    decimal = decimal_of(rows.head(_ROWS_FOR_THE_MARK)) or table.reading.decimal
    if decimal is None and bool(table.frame.attrs.get(SEMICOLONS)) == (separator == ";"):
        decimal = decimal_of(table.frame.head(_ROWS_FOR_THE_MARK))
    return separator, "," if decimal == "comma" or (decimal is None and separator == ";") else "."


def _check(table: Table, rows: pd.DataFrame, x: Floats, predicted: Ints | Floats) -> Evaluation | None:
    try:
        (actual,) = table.encode(rows, "target")
    except InputError:  # the predictions do not need it
        return None
    known = np.flatnonzero(~np.isnan(actual))
    if not len(known) or (table.data.classes and (actual[known] == UNSEEN).all()):
        return None
    return Evaluation(replace(table.data, x=x[:, known], y=actual[known], rows=known), predicted[known])


def _stopping_notes(tree: Tree, x: Floats) -> list[str]:
    """Notes on the rows that met a test that could not send them down one branch."""
    unseen, missing = np.zeros(x.shape[1], bool), np.zeros(x.shape[1], bool)
    features: set[int] = set()
    for row, node, weight, ends in descend(tree, x):
        stuck = ends & (tree.branches[node] > 0)
        unseen[row[stuck]] = True
        missing[row[weight < 1]] = True
        features.update(np.unique(tree.splits.feature[node[stuck]]).tolist())
    notes = []
    if unseen.any():
        names = quoted_list(tree.data.features[feature].name for feature in sorted(features))
        notes.append(
            f"In {counted(int(unseen.sum()), 'row')} (first: row {unseen.argmax() + 1:,}), a test of {names} "
            "has no branch for the category, so the prediction is that of the node where it stops."
        )
    if missing.any():
        notes.append(
            f"In {counted(int(missing.sum()), 'row')} (first: row {missing.argmax() + 1:,}), a tested value "
            "is missing, so the branches are blended by their weight."
        )
    return notes
