"""What the live pieces work out when the student changes something."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd

from dtree_app.lessons.examples import LessonTable
from dtree_core import grow
from dtree_core.data import UNSEEN, Dataset
from dtree_core.model import Model, fit
from dtree_core.settings import Forced
from dtree_core.text import display
from dtree_core.tree import Tree

UNKNOWN, NEVER_SEEN = "(unknown)", "(unseen value)"


@lru_cache(maxsize=64)
def asking_first(table: LessonTable, feature: int) -> Model:
    first = Forced((), table.table.data.features[feature].name)
    return fit(table.table.data, replace(table.work.settings, forced=(first,)))


def truth_rows(attributes: int) -> list[str]:
    return ["".join(bits) for bits in itertools.product("01", repeat=attributes)]


def boolean_tree(attributes: int, true_rows: Sequence[str]) -> Tree:
    """The tree of the function that is true on just these rows of its truth table."""
    rows = [[*row, str(row in true_rows)] for row in truth_rows(attributes)]
    frame = pd.DataFrame(rows, columns=[*"ABC"[:attributes], "f"])
    frame["f"] = pd.Categorical(frame["f"], ["False", "True"])  # each keeps its colour, even when alone
    names = list(frame.columns[:-1])
    return grow(frame, target="f", categorical=names, keep=names, stop_at_zero_gain=False).tree


def row_choices(data: Dataset, feature: int) -> dict[str, float]:
    """The values that a traced row may hold in one column, each with its code."""
    column, values = data.features[feature], data.x[feature]
    choices = {display.cell(column, value): float(value) for value in pd.unique(values[~np.isnan(values)])}
    return choices | {UNKNOWN: np.nan} | ({} if column.is_numeric else {NEVER_SEEN: UNSEEN})
