"""The smallest tree that gets every row right, by exact search. Greedy growth only hopes for it.

A set of rows is a whole number with one bit for each row, so a branch is one `&`.
"""

from dataclasses import replace

import numpy as np

from dtree_core.criteria import CriterionName
from dtree_core.data import Dataset, Ints, Mask
from dtree_core.errors import InputError
from dtree_core.growth import Progress, grow_tree
from dtree_core.settings import Forced, Path, Settings
from dtree_core.text.wording import listed
from dtree_core.tree import Tree

MAX_FEATURES = 12
MAX_CATEGORIES = 20
MAX_ROWS = 2_000
MAX_SETS = 60_000
"""The search gives up once it has met this many different sets of rows."""


class Contradiction(InputError):
    """No tree is consistent. `rows` agree on every feature but not on the target."""

    def __init__(self, data: Dataset, rows: Ints) -> None:
        self.rows = rows
        numbers = listed([f"{row + 1:,}" for row in data.rows[rows].tolist()])
        super().__init__(
            f"No consistent tree exists: rows {numbers} agree on every feature but "
            f"differ in {data.target.name}. Add a feature that tells them apart, or correct one of them."
        )


def consistent_settings(criterion: CriterionName) -> Settings:
    """Settings that give each category a branch, and grow until every row is right."""
    return Settings(criterion=criterion, stop_at_zero_gain=False)


def smallest_tree(
    data: Dataset, criterion: CriterionName = "entropy", progress: Progress | None = None
) -> Tree:
    """The consistent tree with the fewest leaves, then the fewest tests. The criterion only labels it."""
    _check_size(data)
    if len(rows := contradicting_rows(data)):
        raise Contradiction(data, rows)
    categories = [
        [_as_set(values == code) for code in range(count)]
        for values, count in zip(data.x, data.category_counts, strict=True)
    ]
    everything = (1 << len(data)) - 1
    test = _best_tests(_mixed_sets(data, categories, everything), categories, progress)

    forced = []
    waiting: list[tuple[Path, int]] = [((), everything)]
    while waiting:
        path, here = waiting.pop()
        if here in test:
            forced.append(Forced(path, data.features[test[here]].name))
            waiting += [((*path, branch), here & part) for branch, part in enumerate(categories[test[here]])]
    tree = grow_tree(data, replace(consistent_settings(criterion), forced=tuple(forced)))
    return replace(tree, forced=np.zeros_like(tree.forced))  # these tests are not the user's


def contradicting_rows(data: Dataset) -> Ints:
    """The first two rows that agree on every feature and differ in the target, if there are any."""
    _, first, kind = np.unique(data.x.T, axis=0, return_index=True, return_inverse=True)
    twin = first[kind]
    differing = np.flatnonzero(data.y != data.y[twin])[:1]
    return np.concatenate([twin[differing], differing])


def _mixed_sets(data: Dataset, categories: list[list[int]], everything: int) -> set[int]:
    """Every set of rows that some tests lead to, and that one leaf cannot get right."""
    same_target = {value: _as_set(data.y == value) for value in np.unique(data.y).tolist()}
    like_row = [same_target[value] for value in data.y.tolist()]
    mixed: set[int] = set()
    waiting = [everything]
    while waiting:
        rows = waiting.pop()
        if rows in mixed or rows & like_row[rows.bit_length() - 1] == rows:
            continue
        mixed.add(rows)
        if len(mixed) > MAX_SETS:
            raise InputError(
                f"The exact search gave up after {MAX_SETS:,} different sets of rows. "
                "Leave out a feature or two on the Data page."
            )
        waiting += [rows & part for parts in categories for part in parts]
    return mixed


def _best_tests(mixed: set[int], categories: list[list[int]], progress: Progress | None) -> dict[int, int]:
    """The feature to test on each set. Small sets go first, so every branch's best size is known in time."""
    test: dict[int, int] = {}
    size: dict[int, tuple[int, int]] = {}
    for rows in sorted(mixed, key=int.bit_count):
        options = []
        for feature, parts in enumerate(categories):
            branches = [rows & part for part in parts]
            if rows not in branches:
                leaves, tests = zip(*[size.get(branch, (1, 0)) for branch in branches], strict=True)
                options.append(((sum(leaves), 1 + sum(tests)), feature))
        size[rows], test[rows] = min(options)
        if progress:
            progress(len(size) / len(mixed))
    return test


def _as_set(rows: Mask) -> int:
    return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")


def _check_size(data: Dataset) -> None:
    if len(data.features) > MAX_FEATURES or len(data) > MAX_ROWS:
        raise InputError(
            f"The exact search takes at most {MAX_FEATURES} features and {MAX_ROWS:,} rows, and this table "
            f"has {len(data.features):,} and {len(data):,}. Try a smaller one, such as Restaurant."
        )
    for feature, values in zip(data.features, data.x, strict=True):
        if feature.categories is None:
            fault = "is a number. Cut it into bins, or leave it out on the Data page"
        elif len(feature.categories) > MAX_CATEGORIES:
            fault = f"has {len(feature.categories):,}. Leave it out on the Data page"
        elif np.isnan(values).any():
            fault = "has missing values. Fill them in, or leave it out on the Data page"
        else:
            continue
        raise InputError(
            f"The exact search needs complete features of at most {MAX_CATEGORIES} categories, "
            f"and {feature.name} {fault}."
        )
