"""Every choice that shapes a tree. ID3, C4.5 and CART are presets of it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any, Literal, get_args

from dtree_core.criteria import CriterionName
from dtree_core.data import TASKS, Task
from dtree_core.errors import InputError
from dtree_core.pruning.methods import METHODS, PARAMETERS, MethodName, PruningMethod

Branching = Literal["multiway", "subset", "one-vs-rest"]
TieRule = Literal["first", "last"]
Binning = Literal["edges", "width", "quantiles"]

Path = tuple[int, ...]
"""A node, as the branch numbers that lead to it from the root."""

MAX_NODES = 1_000_000


def leads_to(above: Path, path: Path) -> bool:
    """Whether `above` is the node at `path`, or one of its ancestors."""
    return path[: len(above)] == above


@dataclass(frozen=True)
class Algorithm:
    """A set of default settings, and the traits that no setting changes."""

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


@dataclass(frozen=True)
class Bins:
    """How to cut a number into intervals: at `edges`, or into `count` of equal width or equal rows."""

    feature: str
    method: Binning = "edges"
    edges: tuple[float, ...] = ()
    count: int = 3

    def __post_init__(self) -> None:
        _check_choice("binning", self.method, Binning)
        _check_number("The number of bins", self.count, Integral, 2, 100)
        if isinstance(self.edges, str) or not isinstance(self.edges, Iterable):
            raise InputError(f"The edges of bins must be a list of numbers, not {self.edges!r}.")
        object.__setattr__(self, "edges", tuple(self.edges))
        for edge in self.edges:
            _check_number("A bin edge", edge, Real, -math.inf, math.inf)
        if self.method == "edges" and not self.edges:
            raise InputError(f"Give at least one edge to cut {self.feature} at.")


@dataclass(frozen=True)
class Forced:
    """The user's own test at one node."""

    path: Path
    feature: str | None
    """None stands for the linear test."""
    threshold: float | None = None
    """None takes the feature's best test at that node."""
    group: tuple[str, ...] = ()
    """The categories of a two-way test's first branch. Without any, it takes the best grouping."""

    def __post_init__(self) -> None:
        if self.threshold is not None:
            _check_number("A threshold", self.threshold, Real, -math.inf, math.inf)


@dataclass(frozen=True)
class Settings:
    """All the choices. The defaults are ID3's; `Settings.preset` starts from another algorithm's."""

    # How the tree grows.
    algorithm: AlgorithmName = "id3"
    criterion: CriterionName = "entropy"
    """A numeric target uses variance unless this is "std"."""
    branching: Branching = "multiway"
    stop_at_zero_gain: bool = True
    min_leaf: int = 1
    ties: TieRule = "first"
    linear: bool = False
    bins: tuple[Bins, ...] = ()
    forced: tuple[Forced, ...] = ()
    max_nodes: int | None = None
    """Part of the growth budget. With None, a tree too large to finish stops in proportion to its rows."""

    # Which rows it grows on.
    holdout: float = 0.0
    label_noise: float = 0.0
    seed: int = 0

    # Stopping rules. Each default stops nothing.
    max_depth: int | None = None
    min_split: int = 0
    min_gain: float = 0.0
    min_impurity: float = 0.0
    min_cv: float = 0.0
    """The coefficient of variation, as a fraction."""
    significance: float = 1.0
    max_leaves: int | None = None

    # Post-pruning: one method, which reads its own parameter.
    method: MethodName = "none"
    alpha: float = 0.0
    size_penalty: float = 0.0
    """λ in error + λ·leaves."""
    pruning_share: float = 1 / 3
    """The rows that reduced-error pruning keeps out of growth."""
    confidence: float = 0.25

    # By hand, with paths in the grown tree.
    cut: tuple[Path, ...] = ()
    restored: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            _check_choice(name, getattr(self, name), choices)
        for name, kind in _LISTS.items():
            items = getattr(self, name)
            if not isinstance(items, tuple | list) or not all(isinstance(item, kind) for item in items):
                raise InputError(f"{name} must be a list, each item a {kind.__name__}, not {items!r}.")
        for name in ("stop_at_zero_gain", "linear"):
            if getattr(self, name) not in (True, False):
                raise InputError(f"{name} must be True or False, not {getattr(self, name)!r}.")
        for name, limits in _RANGES.items():
            value = getattr(self, name)
            if value is not None or getattr(Settings, name) is not None:
                _check_number(name.replace("_", "-"), value, *limits)

    @staticmethod
    def preset(algorithm: AlgorithmName = "id3", **changes: Any) -> Settings:
        _check_choice("algorithm", algorithm, AlgorithmName)
        return Settings(algorithm=algorithm, **{**ALGORITHMS[algorithm].defaults, **changes})

    def changes(self) -> dict[str, Any]:
        """What differs from the preset: `Settings.preset(s.algorithm, **s.changes()) == s`."""
        preset = Settings.preset(self.algorithm)
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value != getattr(preset, name)}

    def for_growth(self) -> Settings:
        """These settings without their pruning. Settings that agree on this grow the same full tree."""
        reset = {name: getattr(Settings, name) for name in PRUNING_FIELDS}
        if self.pruning.sets_rows_aside and self.pruning.parameter:
            reset |= {"method": self.method, self.pruning.parameter.name: self.pruning_value}
        return replace(self, **reset)

    @property
    def traits(self) -> Algorithm:
        return ALGORITHMS[self.algorithm]

    @property
    def pruning(self) -> PruningMethod:
        return METHODS[self.method]

    @property
    def pruning_value(self) -> float:
        """The value of the pruning method's parameter, or 0 if it has none."""
        return getattr(self, self.pruning.parameter.name) if self.pruning.parameter else 0.0

    @property
    def edited_by_hand(self) -> bool:
        return bool(self.forced or self.cut or self.restored)


STOPPING_FIELDS = (
    "max_depth",
    "min_split",
    "min_gain",
    "min_impurity",
    "min_cv",
    "significance",
    "max_leaves",
)
PRUNING_FIELDS = (*STOPPING_FIELDS, "method", *PARAMETERS, "cut", "restored")

_CHOICES = {
    "algorithm": AlgorithmName,
    "criterion": CriterionName,
    "branching": Branching,
    "ties": TieRule,
    "method": MethodName,
}

_LISTS: dict[str, type] = {"bins": Bins, "forced": Forced, "cut": tuple, "restored": tuple}

_RANGES: dict[str, tuple[type, float, float]] = {
    "min_leaf": (Integral, 1, math.inf),
    "max_nodes": (Integral, 1, MAX_NODES),
    "holdout": (Real, 0, 0.9),
    "label_noise": (Real, 0, 1),
    "seed": (Integral, 0, math.inf),
    "max_depth": (Integral, 0, math.inf),
    "min_split": (Integral, 0, math.inf),
    "min_gain": (Real, 0, math.inf),
    "min_impurity": (Real, 0, math.inf),
    "min_cv": (Real, 0, math.inf),
    "significance": (Real, 0, 1),
    "max_leaves": (Integral, 1, math.inf),
    **{name: (Real, parameter.low, parameter.high) for name, parameter in PARAMETERS.items()},
}


def _check_choice(name: str, value: object, choices: Any) -> None:
    if value not in get_args(choices):
        raise InputError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}.")


def _check_number(name: str, value: Any, kind: type, low: float, high: float) -> None:
    number: Any = value
    if isinstance(value, kind) and low <= number <= high and abs(number) < 1e308:
        return
    what = "a whole number" if kind is Integral else "a number"
    if high < math.inf:
        what += f" from {low:,.7g} to {high:,.7g}"
    elif low > -math.inf:
        what += f" of at least {low:g}"
    raise InputError(f"{name} must be {what}, not {value!r}.")
