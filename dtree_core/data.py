"""A table as the learner sees it: one matrix of numbers, and what its rows and columns mean."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

lazy import numpy as np
lazy from numpy.typing import NDArray

lazy from dtree_core.search.ranks import Ranks, rank_columns

type Floats = NDArray[np.float64]
type Ints = NDArray[np.intp]
type Mask = NDArray[np.bool_]
Task = Literal["classification", "regression"]
TASKS: tuple[Task, ...] = get_args(Task)

UNSEEN = -1.0
"""The code of a category that the tree's rows did not have."""


@dataclass(frozen=True)
class Feature:
    """One column. Its cells are numbers, or positions in `categories`; NaN is a missing value."""

    name: str
    categories: tuple[str, ...] | None = None
    """In order of first appearance, or as the file declares them. None for a number."""
    is_date: bool = False
    """A number that counts days since 1970-01-01, and is shown as a date."""
    edges: tuple[float, ...] = ()
    """Where a number was cut into the intervals that `categories` names."""

    @property
    def is_numeric(self) -> bool:
        return self.categories is None


@dataclass(frozen=True, eq=False)
class Dataset:
    """The features' values and the target of each row."""

    features: tuple[Feature, ...]
    x: Floats
    """Features × rows, so that each feature's values lie together."""
    target: Feature
    y: Floats | Ints
    """Positions in `classes`, or the numbers to predict. Never missing."""
    rows: Ints
    """Each row's position in the frame that it came from."""

    @property
    def task(self) -> Task:
        return "regression" if self.target.is_numeric else "classification"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.categories or ()

    @cached_property
    def numeric(self) -> Mask:
        """Which features are numbers."""
        return np.array([feature.is_numeric for feature in self.features], bool)

    @cached_property
    def category_counts(self) -> Ints:
        return np.array([len(feature.categories or ()) for feature in self.features], np.intp)

    @cached_property
    def ranked(self) -> Ranks:
        return rank_columns(self.x)

    def __len__(self) -> int:
        return len(self.y)
