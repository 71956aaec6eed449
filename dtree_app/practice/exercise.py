"""What there is to practise on: a table small enough for pencil and paper, and the rules to follow."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.criteria import criterion_for
from dtree_core.data import Dataset, Feature, Floats
from dtree_core.scoring.sampling import draw_sample, take
from dtree_core.settings import Settings

MOST_ROWS, MOST_FEATURES = 30, 10
"""The largest table that is practised whole."""
EXCERPT_ROWS, EXCERPT_FEATURES = 12, 4
_FEW_CATEGORIES, _FEW_CLASSES = 5, 4
_REGRESSION_MIN_SPLIT = 4


@dataclass(frozen=True, eq=False)
class Exercise:
    data: Dataset
    settings: Settings
    notes: tuple[str, ...]
    """Sentences on how it differs from the table and the settings that it was made from."""


def set_exercise(data: Dataset, settings: Settings) -> Exercise:
    """An exercise with the settings' criterion, branching and bins, and no pruning."""
    notes = []
    if settings.bins:
        data = draw_sample(data, Settings(bins=settings.bins)).train
    if len(data) > MOST_ROWS or len(data.features) > MOST_FEATURES:
        whole, data = data, _excerpt(data)
        sizes = (("rows", len(data), len(whole)), ("features", len(data.features), len(whole.features)))
        parts = " and ".join(f"{kept} of its {had:,} {name}" for name, kept, had in sizes if kept < had)
        notes.append(f"The table is too large to work by hand, so this is an excerpt: {parts}.")
    rules = rules_of(settings)
    rules = replace(rules, criterion=criterion_for(rules.criterion, data.task).name)
    if data.task == "regression":
        rules = replace(rules, min_split=_REGRESSION_MIN_SPLIT)
        notes.append(
            "The target is a number, so a leaf predicts its mean. "
            f"Stop at a node with fewer than {_REGRESSION_MIN_SPLIT} rows."
        )
    elif settings.traits.filters_by_average_gain:
        notes.append("Practice leaves out C4.5's filter, penalty, least branch size and pruning.")
    elif settings.changes().keys() - {"criterion", "branching", "stop_at_zero_gain", "bins", "ties"}:
        notes.append("Practice grows the full tree on every row: your other settings do not apply here.")
    return Exercise(data, rules, tuple(notes))


def rules_of(settings: Settings) -> Settings:
    return Settings(
        algorithm=Settings.algorithm if settings.traits.filters_by_average_gain else settings.algorithm,
        criterion=settings.criterion,
        branching=settings.branching,
        stop_at_zero_gain=settings.stop_at_zero_gain,
    )


def _excerpt(data: Dataset) -> Dataset:
    """A small table: rows spread over the target's range, and the leftmost easy features."""
    if len(data) > MOST_ROWS:
        rows = np.argsort(data.y, kind="stable")
        if data.classes:
            commonest = np.argsort(-np.bincount(data.y.astype(np.intp)), kind="stable")[:_FEW_CLASSES]
            rows = rows[np.isin(data.y[rows], commonest)]
        places = np.arange(EXCERPT_ROWS) * (len(rows) - 1) // (EXCERPT_ROWS - 1)
        data = take(data, np.unique(rows[places]))
    distinct = np.array([len(np.unique(values[~np.isnan(values)])) for values in data.x])
    awkward = ~data.numeric & (distinct > _FEW_CATEGORIES)
    kept = np.sort(np.argsort(2 * (distinct < 2) + awkward, kind="stable")[:EXCERPT_FEATURES])
    features, x = zip(*(_recoded(data.features[at], data.x[at]) for at in kept), strict=True)
    target, y = _recoded(data.target, data.y.astype(float))
    return Dataset(features, np.array(x), target, y.astype(np.intp) if data.classes else y, data.rows)


def _recoded(feature: Feature, values: Floats) -> tuple[Feature, Floats]:
    """The feature without the categories that these rows lack, which would be empty branches."""
    if feature.categories is None:
        return feature, values
    present = np.unique(values[~np.isnan(values)])
    names = tuple(feature.categories[int(code)] for code in present)
    codes = np.where(np.isnan(values), np.nan, np.searchsorted(present, values))
    return replace(feature, categories=names), codes
