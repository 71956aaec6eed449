"""The roots and the trees that grow on bootstrap samples of the rows."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.data import Ints
from dtree_core.growth import Progress, grow_tree
from dtree_core.model import Model, prune
from dtree_core.pruning.by_hand import greedy
from dtree_core.pruning.methods import Stop
from dtree_core.scoring.sampling import FOLDS, take
from dtree_core.search.best_tests import Search
from dtree_core.search.level import Level, Tally
from dtree_core.search.winner import choose
from dtree_core.splits import LINEAR, NO_TEST

MOST_RESAMPLES, FEWEST_RESAMPLES = 200, 20
_CELLS = 40_000_000
"""Large tables get fewer resamples, so that about this many cells are searched in all."""
_STREAM = FOLDS + 1


@dataclass(frozen=True)
class Root:
    """A feature that won the root on some resamples."""

    feature: int
    """A position in the features, LINEAR, or NO_TEST where the root stayed a leaf."""
    resamples: tuple[int, ...]
    """Those that it won."""
    ties: int
    """How many of them it won only by the tie rule."""


def resample(model: Model, number: int) -> Ints:
    """A bootstrap sample: as many training rows as there are, drawn with replacement."""
    rows = len(model.sample.train)
    return np.sort(np.random.default_rng([model.settings.seed, _STREAM, number]).integers(rows, size=rows))


def winning_roots(model: Model, progress: Progress | None = None) -> list[Root]:
    """The root that growth picks on each resample, the most frequent first."""
    count = int(np.clip(_CELLS // max(model.sample.train.x.size, 1), FEWEST_RESAMPLES, MOST_RESAMPLES))
    winner, tied = np.zeros(count, np.intp), np.zeros(count, bool)
    for number in range(count):
        winner[number], tied[number] = _root_on(model, resample(model, number))
        if progress:
            progress((number + 1) / count)
    roots = [
        Root(feature, tuple(np.flatnonzero(winner == feature).tolist()), int(tied[winner == feature].sum()))
        for feature in np.unique(winner).tolist()
    ]
    return sorted(roots, key=lambda root: -len(root.resamples))


def regrown(model: Model, number: int, progress: Progress | None = None) -> Model:
    """The whole tree on one resample, grown and pruned as the model's was, with nothing done by hand."""
    rows, sample, settings = resample(model, number), model.sample, greedy(model.settings)
    sample = replace(sample, train=take(sample.train, rows), train_rows=sample.train_rows[rows])
    return prune(sample, grow_tree(sample.train, settings, progress), settings)


def _root_on(model: Model, rows: Ints) -> tuple[int, bool]:
    data = model.sample.train
    if np.ptp(data.y[rows]) == 0:
        return NO_TEST, False
    level = replace(Level.root(len(rows)), row=rows)
    choice = choose(Search(data, model.settings, level, Tally.of(data, level)).run())
    if choice.stop[0] != Stop.NONE:
        return NO_TEST, False
    winner = int(choice.winner[0])
    return LINEAR if winner == len(data.features) else winner, bool(choice.tied.sum() > 1)
