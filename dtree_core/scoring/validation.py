"""The error on rows that a tree did not grow on: a held-out share, or else cross-validation."""

import math
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtree_core.data import Floats, Ints
from dtree_core.growth import Progress, grow_tree
from dtree_core.model import Model, prune
from dtree_core.scoring.sampling import FOLDS, Sample, draw_sample, shuffled_by_class, take
from dtree_core.settings import Settings
from dtree_core.tree import Tree
from dtree_core.what_if.subtrees import Subtrees

FOLD_COUNT = 10
LEAVE_ONE_OUT_BELOW = 20
_NODES_KEPT, _NODES_KEPT_A_ROW = 2_000_000, 2 * FOLD_COUNT
"""Fold trees beyond either total are grown again when needed. A binary tree has under two nodes a row."""


class Estimate(NamedTuple):
    """The mean of the rows' losses: an error rate, or a mean squared error."""

    error: float
    standard_error: float

    @staticmethod
    def of(total: float, squares: float, rows: int) -> Estimate:
        """From the sum of the losses and of their squares. For a rate p, its error is √(p(1 − p) ÷ rows)."""
        mean = total / rows
        return Estimate(mean, math.sqrt(max(squares / rows - mean * mean, 0) / rows))


def holds_out(model: Model) -> bool:
    return len(model.sample.held_out_rows) > 0


def can_validate(model: Model) -> bool:
    """Whether there is a validation error. Cross-validation cannot repeat edits by hand."""
    return holds_out(model) or (len(model.sample.source) > 1 and not model.settings.edited_by_hand)


def fold_of_rows(model: Model) -> Ints:
    """Each row's fold, stratified by class."""
    data = model.sample.source
    folds = FOLD_COUNT if len(data) >= LEAVE_ONE_OUT_BELOW else len(data)
    rows = np.arange(len(data))
    fold = np.empty_like(rows)
    fold[shuffled_by_class(data, rows, model.settings.seed, FOLDS)] = rows % folds
    return fold


def validation_error(model: Model) -> Estimate | None:
    """The pruned model's validation error, or None if it has none."""
    return Validation(model).estimates([model.settings])[0] if can_validate(model) else None


def stretch(progress: Progress | None, part: int, parts: int) -> Progress:
    """The progress of one of several equal parts of the work."""
    return lambda share: progress((part + share) / parts) if progress else None


class Validation:
    """The validation errors of prunings that agree on `for_growth()`. Each fold's tree grows once."""

    def __init__(self, model: Model) -> None:
        self._model = model
        # The sample's source has its noise already.
        self._growth = replace(model.settings.for_growth(), label_noise=0.0)
        self._fold = fold_of_rows(model)
        self._trees: dict[int, Tree] = {}
        self._room = min(_NODES_KEPT, _NODES_KEPT_A_ROW * max(len(self._fold), 5_000))
        self._growing = threading.Lock()

    def estimates(self, prunings: Sequence[Settings], progress: Progress | None = None) -> list[Estimate]:
        """An estimate for each pruning. A fold is pruned on its own rows, and scored on the rest."""
        folds = 1 if holds_out(self._model) else int(self._fold.max()) + 1
        sums, rows = np.zeros((len(prunings), 2)), 0
        for fold in range(folds):
            losses, scored = self._losses(fold, prunings, stretch(progress, fold, folds))
            sums, rows = sums + losses, rows + scored
        return [Estimate.of(total, squares, rows) for total, squares in sums.tolist()]

    def _losses(self, fold: int, prunings: Sequence[Settings], progress: Progress) -> tuple[Floats, int]:
        """One fold's sums of losses and their squares, and the number of rows scored."""
        sample, grown = self._grown(fold, stretch(progress, 0, 2))
        subtrees = Subtrees(grown, sample.held_out)
        for done, settings in enumerate(prunings):
            stretch(progress, 2, 4)(done / len(prunings))
            subtrees.add(prune(sample, grown, settings).tree)
        return subtrees.losses(stretch(progress, 3, 4)), len(sample.held_out)

    def _grown(self, fold: int, progress: Progress) -> tuple[Sample, Tree]:
        if holds_out(self._model):
            return self._model.sample, self._model.grown
        sample = draw_sample(self._model.sample.source, self._growth, self._fold == fold)
        with self._growing:
            tree = self._trees.get(fold)
            if tree is None:
                tree = grow_tree(sample.train, self._growth, progress)
                if sum(len(kept.parent) for kept in (tree, *self._trees.values())) <= self._room:
                    # Kept without its rows, which would be nine more copies of the table.
                    self._trees[fold] = replace(tree, data=take(sample.train, np.zeros(0, np.intp)))
        return sample, replace(tree, data=sample.train)
