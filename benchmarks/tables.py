"""The tables that the benchmarks run on. Each has its target last."""

import os
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_friedman1

from tests.paths import DATASETS, PUBLIC

UCI = Path(os.environ.get("DTREE_BENCHMARK_DATA", PUBLIC / "data"))
"""A folder with adult.csv.gz and mushroom.csv, which the project does not ship."""


def classes(rows=100_000, columns=20, count=2, missing=0.0):
    x, y = make_classification(rows, columns, n_informative=10, n_classes=count, random_state=0)
    x[np.random.default_rng(0).random(x.shape) < missing] = np.nan
    return pd.DataFrame(x).add_prefix("x").assign(y=pd.Series(y).map("class {}".format))


def regression():
    x, y = make_friedman1(100_000, 20, noise=1, random_state=0)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def many_categories():
    random = np.random.default_rng(0)
    codes = {f"of {count}": random.integers(0, count, 50_000) for count in (5, 20, 50, 200, 1000)}
    score = sum(random.normal(size=column.max() + 1)[column] for column in codes.values())
    frame = pd.DataFrame(codes).map("v{}".format)
    return frame.assign(y=np.where(score + random.normal(size=len(score)) > 0, "yes", "no"))


def read(path, target):
    if not path.exists():
        return None
    frame = pd.read_csv(path)
    return frame[[*frame.columns.drop(target), target]]


MAKERS = {
    "PlayTennis": lambda: read(DATASETS / "play_tennis.csv", "PlayTennis?"),
    "penguins": lambda: read(DATASETS / "penguins.csv", "species"),
    "mushroom": lambda: read(UCI / "mushroom.csv", "class"),
    "Adult": lambda: read(UCI / "adult.csv.gz", "income"),
    "100,000 × 20": classes,
    "1,000 × 500": lambda: classes(1_000, 500),
    "1,000 categories": many_categories,
    "100 classes": lambda: classes(20_000, count=100),
    "a third missing": lambda: classes(10_000, missing=1 / 3),
}


@cache
def table(name):
    """None where the file is absent."""
    return MAKERS[name]()


def one_hot(frame):
    """(features, target) as scikit-learn takes them."""
    return pd.get_dummies(frame.iloc[:, :-1]).to_numpy(np.float32), frame.iloc[:, -1].to_numpy()
