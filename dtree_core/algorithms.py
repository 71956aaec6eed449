"""ID3, C4.5 and CART: each is a set of default settings, and the traits that no setting changes."""

from dataclasses import dataclass
from typing import Any, Literal

from dtree_core.data import TASKS, Task


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    defaults: frozendict[str, Any] = frozendict()
    """The fields of `Settings` that it changes."""
    tasks: tuple[Task, ...] = TASKS
    tolerance: float | None = None
    """Gains and weights this close are equal. Without it, only rounding errors are forgiven."""
    splits_fractions: bool = False
    """A node is split even where its other classes weigh less than one row."""
    limits_thresholds: bool = False
    """Each side of a threshold needs a tenth of an average class, and the values must differ by 1e-5."""
    penalises_thresholds: bool = False
    """A number's information gain pays for the choice among its thresholds."""
    threshold_is_a_value: bool = False
    """A threshold is named by a value of the table, not by the midpoint."""
    filters_by_average_gain: bool = False
    """Only tests with at least the average gain compete by gain ratio."""
    collapses: bool = False
    """A subtree that gets no more training rows right than a leaf is cut, even without pruning."""


_ALGORITHMS = (
    Algorithm("id3", "ID3"),
    Algorithm(
        "c45",
        "C4.5",
        frozendict(criterion="gain-ratio", min_leaf=2, method="confidence"),
        tasks=("classification",),
        tolerance=1e-6,
        splits_fractions=True,
        limits_thresholds=True,
        penalises_thresholds=True,
        threshold_is_a_value=True,
        filters_by_average_gain=True,
        collapses=True,
    ),
    Algorithm("cart", "CART", frozendict(criterion="gini", branching="subset", stop_at_zero_gain=False)),
)

ALGORITHMS = frozendict({algorithm.name: algorithm for algorithm in _ALGORITHMS})
AlgorithmName = Literal[*ALGORITHMS]  # type: ignore[valid-type]
ALGORITHM_NAMES = frozendict({algorithm.name: algorithm.title for algorithm in _ALGORITHMS})


def algorithm_titles(task: Task) -> dict[str, str]:
    """The algorithms that suit the task: name → title."""
    return {name: algorithm.title for name, algorithm in ALGORITHMS.items() if task in algorithm.tasks}
