"""Dividing the rows into training, held-out and pruning rows. The tree sees only the first."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_core.data import UNSEEN, Dataset, Floats, Ints, Mask
from dtree_core.reading.bins import bin_codes, binned
from dtree_core.settings import Settings

_NOISE, _HOLDOUT, _PRUNING, FOLDS = range(4)
"""Separate random streams, so that moving one slider leaves the other draws alone."""


@dataclass(frozen=True, eq=False)
class Sample:
    """A table's rows, divided by their use."""

    source: Dataset
    """The whole table, after any label noise."""
    train: Dataset
    train_rows: Ints
    """These three are positions in `source`."""
    held_out_rows: Ints
    pruning_rows: Ints

    def encode(self, x: Floats) -> Floats:
        """Values in the tree's coding, which has bins and may lack some of the source's categories."""
        if self.train.features == self.source.features:
            return x
        x = x.copy()
        for values, old, new in zip(x, self.source.features, self.train.features, strict=True):
            if old.is_numeric and not new.is_numeric:
                values[:] = bin_codes(new, values)
            elif old.categories is not None and old != new:
                position = {name: code for code, name in enumerate(new.categories or ())}
                codes = np.array([*(position.get(name, UNSEEN) for name in old.categories), UNSEEN])
                known = ~np.isnan(values)
                values[known] = codes[values[known].astype(np.intp)]
        return x

    def rows(self, rows: Ints) -> Dataset:
        """Any rows of the source, coded as the tree's are."""
        part = take(self.source, rows)
        return replace(part, features=self.train.features, x=self.encode(part.x))

    @cached_property
    def held_out(self) -> Dataset:
        return self.rows(self.held_out_rows)

    @cached_property
    def pruning(self) -> Dataset:
        return self.rows(self.pruning_rows)


def take(data: Dataset, rows: Ints) -> Dataset:
    """These rows, which may repeat, with the coding unchanged."""
    return replace(data, x=data.x.take(rows, axis=1), y=data.y[rows], rows=data.rows[rows])


def draw_sample(data: Dataset, settings: Settings, held_out: Mask | None = None) -> Sample:
    """Divides the rows. `held_out` marks a fold's rows; without it, the settings' share is drawn."""
    source = _with_noise(data, settings)
    rows = np.arange(len(source))
    if held_out is None:
        held_out = _draw_share(source, rows, settings.holdout, settings.seed, _HOLDOUT)
    rest = rows[~held_out]
    share = settings.pruning_value if settings.pruning.sets_rows_aside else 0
    pruning = _draw_share(source, rest, share, settings.seed, _PRUNING)
    train_rows = rest[~pruning]

    features = list(source.features)
    bins = {bins.feature: bins for bins in settings.bins}
    for at, feature in enumerate(features):
        if feature.is_numeric and feature.name in bins:
            features[at] = binned(feature, source.x[at, train_rows], bins[feature.name])
        elif feature.categories is not None and len(train_rows) < len(source):
            values = source.x[at, train_rows]
            seen = np.unique(values[~np.isnan(values)]).astype(np.intp).tolist()
            features[at] = replace(feature, categories=tuple(feature.categories[code] for code in seen))
    sample = Sample(source, source, train_rows, rows[held_out], rest[pruning])
    if len(train_rows) == len(source) and tuple(features) == source.features:
        return sample
    sample = replace(sample, train=replace(source, features=tuple(features)))
    return replace(sample, train=sample.rows(train_rows))


def shuffled_by_class(data: Dataset, rows: Ints, seed: int, stream: int) -> Ints:
    """Positions in `rows`, shuffled, with each class together: every k-th of them is a stratified sample."""
    order = np.random.default_rng([seed, stream]).permutation(len(rows))
    return order[np.argsort(data.y[rows[order]], kind="stable")] if data.classes else order


def _draw_share(data: Dataset, rows: Ints, share: float, seed: int, stream: int) -> Mask:
    drawn = np.zeros(len(rows), bool)
    if share:
        drawn[shuffled_by_class(data, rows, seed, stream)] = np.diff(
            np.floor(np.arange(len(rows) + 1) * share + 1e-9)
        )
    return drawn


def _with_noise(data: Dataset, settings: Settings) -> Dataset:
    """Gives a share of the rows another class, or another row's number. More noise adds to the same rows."""
    if not settings.label_noise or len(data.classes) == 1:
        return data
    random = np.random.default_rng([settings.seed, _NOISE])
    rows = random.permutation(len(data))[: round(settings.label_noise * len(data))]
    classes = len(data.classes)
    other = (
        (data.y + random.integers(1, classes, len(data))) % classes if classes else random.permutation(data.y)
    )
    y = data.y.copy()
    y[rows] = other[rows]
    return replace(data, y=y)
