"""The Python interface: `grow` takes a frame and returns a `DecisionTree`."""

import sys
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.data import Floats
from dtree_core.errors import InputError
from dtree_core.growth import Progress
from dtree_core.importance import tested_features
from dtree_core.model import Model, fit
from dtree_core.prediction import decide, predict_values
from dtree_core.pruning.methods import Stop
from dtree_core.reading import Reading, Table, prepare
from dtree_core.reading.cells import Cells, matching_names, named
from dtree_core.reading.keywords import check_suits, settings_from_options, with_names
from dtree_core.reading.unnamed import names_by_position
from dtree_core.text.rules import tree_text
from dtree_core.tree import Tree

_READING = {field.name for field in fields(Reading)}
_IN_ASCII = str.maketrans({"≤": "<=", "−": "-", "∞": "inf", "·": "*"})


@dataclass(frozen=True, eq=False)
class DecisionTree:
    """A grown and pruned tree, with the table that it was read from."""

    table: Table
    model: Model

    @property
    def tree(self) -> Tree:
        return self.model.tree

    @property
    def notes(self) -> list[str]:
        """A sentence for each guess that was made and each thing that was left out."""
        return [str(note) for note in self.table.notes] + growth_notes(self.model)

    def predict(self, frame: pd.DataFrame) -> pd.Series:
        """A class or a number for each row. Classes come back as the training frame had them."""
        predicted: Any = decide(self.tree.data, self._values(frame))
        if self.tree.data.classes:
            return self._classes.take(predicted).set_axis(frame.index).rename("prediction")
        if self._target.dtype.kind == "m":
            predicted = pd.to_timedelta(predicted, unit="s")
        return pd.Series(predicted, index=frame.index, name="prediction")

    def predict_proba(self, frame: pd.DataFrame) -> pd.DataFrame:
        """A column of probabilities for each class: sorted as in scikit-learn, or as declared."""
        if not self.tree.data.classes:
            raise InputError("A regression tree predicts numbers, not probabilities. Use predict.")
        try:
            classes = self._classes.sort_values()
        except TypeError:  # text beside numbers
            classes = self._classes.iloc[np.argsort(self.tree.data.classes)]
        labels = pd.Index(classes.astype(object).to_numpy(), dtype=object, tupleize_cols=False)
        columns = labels if self._target.dtype == object else labels.infer_objects()
        return pd.DataFrame(self._values(frame)[classes.index].T, index=frame.index, columns=columns)

    def __str__(self) -> str:
        """The tree as indented text, with ASCII signs where standard output cannot write ≤."""
        text, encoding = tree_text(self.tree), getattr(sys.stdout, "encoding", None) or "utf-8"
        return text if "≤".encode(encoding, "ignore") else text.translate(_IN_ASCII)

    def _values(self, frame: pd.DataFrame) -> Floats:
        given = list(named(frame).columns)
        is_unnamed = frame.columns.equals(pd.RangeIndex(len(given)))
        if is_unnamed and not matching_names(list(self.table.frame.columns), given):
            frame = frame.set_axis(names_by_position(self.table, frame) or given, axis="columns")
        return predict_values(self.tree, encode_rows(self.table, self.model, frame))

    @property
    def _target(self) -> pd.Series:
        return self.table.frame[self.table.data.target.name]

    @cached_property
    def _classes(self) -> pd.Series:
        """Each class, as the value that the frame most often uses for it."""
        data, target = self.table.data, self._target
        cells = Cells(data.target.name, target)
        times = np.bincount(cells.codes[data.rows])[cells.codes[data.rows]]
        order = np.argsort(-times, kind="stable")
        codes, first = np.unique(data.y[order], return_index=True)
        given = target.iloc[data.rows[order[first]]].set_axis(codes)
        if len(codes) == len(data.classes):
            return given
        declared = [cells.words.index(name) for name in data.classes]  # a Categorical may have unused ones
        return pd.Series(target.cat.categories[declared], dtype=target.dtype)


def encode_rows(table: Table, model: Model, frame: pd.DataFrame) -> Floats:
    """New rows in the tree's coding. Only the columns that it tests are read."""
    return model.sample.encode(table.encode(frame, needed=tested_features(model.tree)))


def grow(
    frame: pd.DataFrame,
    target: Any = None,
    algorithm: Any = "id3",
    *,
    progress: Progress | None = None,
    **options: Any,
) -> DecisionTree:
    """Grows a tree on a frame. The target is the last column, unless named.

    The options are those of `dtree grow`, with underscores, and any other field of `Reading` or `Settings`.
    """
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function, not {progress!r}.")
    options = {name: value for name, value in {**options, "target": target}.items() if value is not None}
    options = with_names(options, frame)
    reading = {name: options.pop(name) for name in _READING & set(options)}
    settings = settings_from_options(algorithm, **options)
    table = prepare(frame, Reading(**reading))
    check_suits(table.data, settings, options)
    return DecisionTree(table, fit(table.data, settings, progress=progress))


def growth_notes(model: Model) -> list[str]:
    """A note if growth ran out of budget."""
    tree = model.stopped
    spent = int((tree.stop[tree.nodes] == Stop.BUDGET).sum())
    note = f"Growth reached its work budget, so {spent:,} of the leaves could have been split further."
    return [note] if spent else []
