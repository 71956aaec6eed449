"""A flat slice through the space of rows: two features vary, and the others are held fixed."""

from dataclasses import dataclass

import numpy as np

from dtree_core.data import Feature, Floats, Ints
from dtree_core.model import Model
from dtree_core.splits import LINEAR

MAX_POINTS = 800
MAX_AXIS_CATEGORIES = 20
_MARGIN = 0.05
_JITTER = 0.3


@dataclass(frozen=True, eq=False)
class Axis:
    feature: int | None
    """A position in the features. None stands for the target, when there is no second feature."""
    column: Feature
    """As the axis shows it: a number that was cut into bins is still a number here."""
    low: float
    high: float
    edges: Floats
    """Where one category or bin ends and the next begins."""
    values: Floats
    """Of the plane's rows."""
    places: Floats
    """Where they are drawn: rows of one category are spread over its band."""


@dataclass(frozen=True, eq=False)
class Plane:
    across: Axis
    up: Axis
    held: Floats
    """A value for every feature, coded as the tree's rows are. The axes' own are not used."""
    rows: Ints
    """The training rows to draw."""
    eligible: int
    """How many rows have both values, and so could be drawn."""
    moved: tuple[int, ...] = ()
    """The features that are held at one node's typical value, not the whole table's."""

    @property
    def hidden(self) -> list[int]:
        return [f for f in range(len(self.held)) if f not in (self.across.feature, self.up.feature)]


def axis_choices(model: Model) -> list[int]:
    """The features that can be an axis: numbers first, and within each kind the most used first."""
    tree, numeric = model.grown, model.sample.source.numeric
    inner = np.flatnonzero(tree.branches)
    # The impurity that a test removes, times its rows again: the first steps matter most to a viewer.
    removed, feature = (tree.gain * tree.weight**2)[inner], tree.splits.feature[inner]
    use = np.bincount(feature[feature >= 0], removed[feature >= 0], len(numeric)).astype(float)
    if (linear := feature == LINEAR).any():
        use += removed[linear] @ (tree.splits.coefficients[inner[linear]] != 0)
    fits = numeric | (tree.data.category_counts <= MAX_AXIS_CATEGORIES)
    known = tree.data.ranked.highest > 0
    return [f for f in np.lexsort((-use, ~numeric)).tolist() if fits[f] and known[f]]


def default_axes(model: Model) -> tuple[int, int | None]:
    first, *second = sorted(axis_choices(model)[:2])
    return first, second[0] if second else None


def plane_for(model: Model, axes: tuple[int, int | None] | None = None) -> Plane:
    """The slice through the typical row: each number's median and each other feature's commonest value."""
    sample = model.sample
    axes = axes or default_axes(model)
    values = [_values(model, feature) for feature in axes]
    rows = complete = np.flatnonzero(~np.isnan(np.array(values)).any(axis=0))
    if len(rows) > MAX_POINTS:
        rows = np.sort(np.random.default_rng(0).choice(rows, MAX_POINTS, replace=False))
    across, up = (_axis(model, axes[at], values[at], rows, seed=at) for at in (0, 1))
    held = np.array(list(map(typical, sample.train.features, sample.train.x, strict=True)))
    return Plane(across, up, held, rows, len(complete))


def typical(feature: Feature, values: Floats) -> float:
    """The lower median of a number, or the commonest category. NaN if no value is known."""
    known = values[~np.isnan(values)]
    if not len(known):
        return np.nan
    if feature.is_numeric:
        return float(np.quantile(known, 0.5, method="lower"))
    return float(np.bincount(known.astype(np.intp)).argmax())


def _values(model: Model, feature: int | None) -> Floats:
    sample = model.sample
    if feature is None:
        return sample.train.y.astype(float)
    if sample.source.numeric[feature]:
        return sample.source.x[feature, sample.train_rows]
    return sample.train.x[feature]


def _axis(model: Model, feature: int | None, values: Floats, rows: Ints, seed: int) -> Axis:
    sample = model.sample
    column = sample.train.target if feature is None else sample.train.features[feature]
    edges, drawn = np.array(column.edges), values[rows]
    if feature is not None and sample.source.numeric[feature]:
        column = sample.source.features[feature]
    if column.categories is None:
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        margin = _MARGIN * high - _MARGIN * low or max(0.5, _MARGIN * abs(high))
        return Axis(feature, column, low - margin, high + margin, edges, drawn, drawn)
    bands = len(column.categories)
    spread = np.random.default_rng(seed).uniform(-_JITTER, _JITTER, len(rows))
    return Axis(
        feature, column, -0.5, bands - 0.5, np.arange(0.5, bands - 1, dtype=float), drawn, drawn + spread
    )
