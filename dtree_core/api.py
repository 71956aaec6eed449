"""The Python interface: a frame goes in, and a tree that predicts comes out."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.criteria import CRITERIA
from dtree_core.data import Floats
from dtree_core.errors import InputError
from dtree_core.growth import Progress
from dtree_core.model import Model, fit
from dtree_core.prediction import decide, predict_values
from dtree_core.reading import Reading, Table, prepare
from dtree_core.rules import tree_text
from dtree_core.settings import Settings
from dtree_core.tree import Stop, Tree

_READING = {field.name for field in fields(Reading)}
_SETTINGS = {field.name for field in fields(Settings)}
_METHOD_OF = {
    "alpha": "cost-complexity",
    "size_penalty": "error-size",
    "confidence": "confidence",
    "pruning_share": "reduced-error",
}


@dataclass(frozen=True, eq=False)
class DecisionTree:
    table: Table
    model: Model

    @property
    def tree(self) -> Tree:
        return self.model.tree

    @property
    def notes(self) -> list[str]:
        """What was guessed or left out on the way."""
        return [str(note) for note in self.table.notes] + growth_notes(self.model)

    def predict(self, frame: pd.DataFrame) -> pd.Series:
        """A class or a number for each row. Classes come back as the training frame had them."""
        predicted: Any = decide(self.tree.data, self._values(frame))
        if self.tree.data.classes:
            predicted = self._classes()[predicted]
        return pd.Series(predicted, index=frame.index, name="prediction")

    def predict_proba(self, frame: pd.DataFrame) -> pd.DataFrame:
        """A column of probabilities for each class."""
        if not self.tree.data.classes:
            raise InputError("A regression tree predicts numbers, not probabilities. Use predict.")
        return pd.DataFrame(self._values(frame).T, index=frame.index, columns=self._classes())

    def __str__(self) -> str:
        return tree_text(self.tree)

    def _values(self, frame: pd.DataFrame) -> Floats:
        return predict_values(self.tree, self.model.sample.encode(self.table.encode(frame)))

    def _classes(self) -> pd.Index:
        data = self.table.data
        column = self.table.frame.iloc[:, [c.name for c in self.table.columns].index(data.target.name)]
        codes, first = np.unique(data.y, return_index=True)
        given = dict(zip(codes.tolist(), column.iloc[data.rows[first]], strict=True))
        cells = (given.get(code, name) for code, name in enumerate(data.classes))
        # Text takes its tidied spelling, of which there is one for each class.
        return pd.Index([n if isinstance(c, str) else c for c, n in zip(cells, data.classes, strict=True)])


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
    options = {name: value for name, value in options.items() if value is not None}
    reading = {name: options.pop(name) for name in _READING & set(options)}
    settings = settings_from_options(algorithm, **options)
    table = prepare(frame, Reading(target=None if target is None else str(target), **reading))
    if "criterion" in options and CRITERIA[settings.criterion].task != table.data.task:
        wanted = CRITERIA[settings.criterion].task
        raise InputError(
            f"The criterion {settings.criterion} is for {wanted}, but {table.data.target.name} makes this "
            f"{table.data.task}. Choose another criterion, or set the task to {wanted}."
        )
    _check_bins(table, settings)
    return DecisionTree(table, fit(table.data, settings, progress=progress))


def settings_from_options(algorithm: Any = "id3", unpruned: bool = False, **options: Any) -> Settings:
    """A preset with changes. A pruning method's parameter selects that method."""
    if unknown := sorted(set(options) - _SETTINGS):
        raise InputError(f"There is no option called {unknown[0]}.")
    methods = {method for name, method in _METHOD_OF.items() if options.get(name)}
    methods |= {options["method"]} if "method" in options else set()
    if len(methods) > 1:
        raise InputError(f"Use one pruning method at a time, not {' and '.join(sorted(methods))}.")
    if methods or unpruned:  # unpruned turns off the preset's own method, not one that was asked for
        options["method"] = methods.pop() if methods else "none"
    lists = {name: tuple(value) for name, value in options.items() if isinstance(value, list)}
    return Settings.preset(algorithm, **options | lists)


def growth_notes(model: Model) -> list[str]:
    tree = model.stopped
    spent = int((tree.stop[tree.nodes] == Stop.BUDGET).sum())
    note = f"Growth reached its work budget, so {spent:,} of the leaves could have been split further."
    return [note] if spent else []


def _check_bins(table: Table, settings: Settings) -> None:
    numbers = {feature.name for feature in table.data.features if feature.is_numeric}
    for bins in settings.bins:
        if bins.feature not in numbers:
            raise InputError(f"{bins.feature} is not a numeric feature, so it cannot be cut into bins.")
