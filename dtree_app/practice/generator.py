"""Fresh exercises from a seed: small, consistent, and with one clear winner at every node."""

import hashlib
import itertools
from collections.abc import Sequence
from functools import lru_cache

import pandas as pd

from dtree_app.practice.exercise import rules_of
from dtree_core.data import Dataset
from dtree_core.explain.candidates import inner_tables
from dtree_core.growth import grow_tree
from dtree_core.reading import Reading, prepare
from dtree_core.settings import Settings

type Values = tuple[str, ...]

LAST_SEED = 999_999
MARGIN = 0.0213
"""The winner's lead, which shows at two decimals. No fraction of so few rows falls just on it."""
_RULES = (
    Settings(),
    Settings(criterion="gini"),
    *(rules_of(Settings.preset(algorithm)) for algorithm in ("c45", "cart")),
)


# Changing a theme, or the order of the draws, changes every exercise that anyone has linked to.
_THEMES: dict[str, dict[str, Values]] = {
    "Late": {"Travel": ("Bus", "Bike", "Foot"), "Sky": ("Wet", "Dry"), "Hour": ("8", "9", "11")},
    "Sprouts": {"Soil": ("Clay", "Sand", "Loam"), "Light": ("Sun", "Shade"), "Sown": ("Deep", "Shallow")},
    "Sold": {"Cover": ("Hard", "Soft"), "Genre": ("Crime", "Poetry", "Travel"), "Price": ("4", "6", "10")},
    "Bites": {"Water": ("Clear", "Murky"), "Time": ("Dawn", "Noon"), "Bait": ("Worm", "Fly", "Corn")},
    "Rises": {"Flour": ("Rye", "Wheat", "Spelt"), "Yeast": ("Fresh", "Dried"), "Room": ("Warm", "Cool")},
    "Adopted": {"Animal": ("Cat", "Dog", "Rabbit"), "Coat": ("Long", "Short"), "Age": ("1", "3", "7")},
}
"""By target: each feature's values."""


class _Dice:
    """Draws from SHA-256, since neither `random` nor NumPy promises the same draws in every version."""

    def __init__(self, seed: int) -> None:
        self.seed, self.throws = seed, itertools.count()

    def pick[T](self, options: Sequence[T]) -> T:
        digest = hashlib.sha256(f"{self.seed} {next(self.throws)}".encode()).digest()
        return options[int.from_bytes(digest[:8]) % len(options)]


def generate(seed: int) -> pd.DataFrame:
    """A table of three features and a Yes or No target, in eight to twelve rows."""
    columns, rows = _generate(seed)
    return pd.DataFrame(rows, columns=columns)


def generated_data(seed: int) -> Dataset:
    return prepare(generate(seed), Reading()).data


@lru_cache(maxsize=256)
def _generate(seed: int) -> tuple[list[str], list[Values]]:
    dice = _Dice(seed)
    target = dice.pick(list(_THEMES))
    columns = [*_THEMES[target], target]
    while True:
        rows = _draw_rows(dice, list(_THEMES[target].values()))
        if rows and _is_fair(prepare(pd.DataFrame(rows, columns=columns), Reading(columns[-1])).data):
            return columns, rows


def _draw_rows(dice: _Dice, features: list[Values]) -> list[Values] | None:
    """Distinct rows, labelled by a hidden tree of two tests. None if a value or a class is scarce."""
    unused = list(itertools.product(*features))
    rows = [unused.pop(dice.pick(range(len(unused)))) for _ in range(dice.pick(range(8, 13)))]
    first = dice.pick(range(len(features)))
    second = dice.pick([at for at in range(len(features)) if at != first])
    undecided = dice.pick(features[first])
    answers = {(at, value): dice.pick(("Yes", "No")) for at in (first, second) for value in features[at]}
    deciding = (second if row[first] == undecided else first for row in rows)
    rows = [(*row, answers[at, row[at]]) for row, at in zip(rows, deciding, strict=True)]
    columns = zip(zip(*rows, strict=True), [*features, ("Yes", "No")], strict=True)
    plenty = all(column.count(value) >= 2 for column, values in columns for value in values)
    return rows if plenty and len({row[-1] for row in rows if row[first] == undecided}) == 2 else None


def _is_fair(data: Dataset) -> bool:
    """Whether all rules give two or three tests, each with a clear winner and no empty branch."""
    for rules in _RULES:
        tree = grow_tree(data, rules)
        if not 2 <= (tree.branches > 0).sum() <= 3 or tree.weight.min() == 0:
            return False
        for table in inner_tables(tree):
            best, second, *_ = [*sorted((each.score for each in table.candidates), reverse=True), 0.0]
            if best - second < MARGIN or any(each.ties > 1 for each in table.candidates):
                return False
    return True
