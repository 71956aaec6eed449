"""Each kind of split routes rows as its labels say."""

import numpy as np
import pandas as pd
import pytest

from dtree_core import grow
from dtree_core.data import UNSEEN
from dtree_core.splits import MISSING, NO_BRANCH, CategorySplit, LinearSplit, ThresholdSplit


def root(columns, y, **options):
    return grow(pd.DataFrame({**columns, "y": list(y)}), keep=list(columns), **options).tree.split(0)


def routes(split, *columns):
    x = np.array(columns, float)
    return split.route(x, np.arange(x.shape[1])).tolist()


def test_a_threshold():
    split = root({"age": [10, 20, 40, 50]}, "aabb")
    assert type(split) is ThresholdSplit
    assert (split.text, split.label(1), split.features, split.branches) == ("age ≤ 30", "> 30", (0,), 2)
    assert routes(split, [30, 30.5, np.nan]) == [0, 1, MISSING]
    moved = split.moved_to(45, 40, 50)
    assert (moved.condition(1), routes(moved, [41, 46]), routes(split, [41])) == ("age > 45", [0, 1], [1])


def test_a_weighted_sum():
    u, v = np.mgrid[:6, :6].reshape(2, -1)
    split = root({"u": u, "v": v}, np.where(u + v > 5, "b", "a"), linear=True)
    assert type(split) is LinearSplit
    assert (split.text, split.weights) == ("u + 1·v ≤ 5.5", {0: 1, 1: 1})
    assert routes(split, [5, 1, 0], [0, 5, np.nan]) == [0, 1, MISSING]


@pytest.mark.parametrize(
    ("branching", "text", "conditions", "branches"),
    [
        ("multiway", "sky", ["sky = sun", "sky = fog", "sky = rain"], [0, 1, 2]),
        ("subset", "sky in {sun, rain}", ["sky in {sun, rain}", "sky = fog"], [0, 1, 0]),
    ],
)
def test_categories(branching, text, conditions, branches):
    split = root({"sky": ["sun", "fog", "rain"] * 2}, "abaaba", branching=branching)
    assert type(split) is CategorySplit
    assert (split.text, [split.condition(at) for at in range(split.branches)]) == (text, conditions)
    assert routes(split, [0, 1, 2, UNSEEN, np.nan]) == [*branches, NO_BRANCH, MISSING]
