"""How a tree's predictions compare with the truth, row by row."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_core.data import Dataset, Floats, Ints
from dtree_core.prediction import loss, predict
from dtree_core.tree import Tree


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A tree's predictions for some rows, beside their targets."""

    data: Dataset
    predicted: Ints | Floats

    @cached_property
    def losses(self) -> Floats:
        return loss(self.data, self.predicted, self.data.y)

    @property
    def error(self) -> float:
        """The error rate, or the mean squared error."""
        return float(self.losses.mean())

    @property
    def residuals(self) -> Floats:
        """Each row's actual value less its predicted one."""
        return np.subtract(self.data.y, self.predicted, dtype=float)

    @property
    def r_squared(self) -> float | None:
        """R², or None where the target never varies."""
        return 1 - self.error / float(np.var(self.data.y)) if np.ptp(self.data.y) else None

    def worst(self, among: Ints | None = None) -> Ints:
        """The rows that are not predicted exactly, or those given, largest error first."""
        rows = np.flatnonzero(self.losses) if among is None else among
        return rows[np.argsort(-self.losses[rows], kind="stable")]


@dataclass(frozen=True, eq=False)
class Confusion:
    """A confusion matrix. Where there are too many classes, a last line stands for all those not named."""

    classes: list[int]
    size: int
    cell: Ints
    """For each row: its actual line × size + its predicted line."""

    @cached_property
    def counts(self) -> Ints:
        """Actual × predicted."""
        return np.bincount(self.cell, minlength=self.size**2).reshape(self.size, self.size)

    def rows(self, cell: int) -> Ints:
        return np.flatnonzero(self.cell == cell)


def evaluate(tree: Tree, data: Dataset) -> Evaluation:
    return Evaluation(data, predict(tree, data.x))


def confusion(evaluation: Evaluation, most_lines: int) -> Confusion:
    """The confusion matrix. Past `most_lines`, only the classes in the most mistakes keep their own."""
    count = len(evaluation.data.classes)
    actual, predicted = evaluation.data.y.astype(np.intp), evaluation.predicted.astype(np.intp)
    named = np.arange(count)
    if count > most_lines:
        wrong = actual != predicted
        mistakes = np.bincount(np.concatenate([actual[wrong], predicted[wrong]]), minlength=count)
        named = np.sort(np.argsort(-mistakes, kind="stable")[: most_lines - 1])
    line = np.full(count, len(named))
    line[named] = np.arange(len(named))
    size = min(count, most_lines)
    return Confusion(named.tolist(), size, line[actual] * size + line[predicted])
