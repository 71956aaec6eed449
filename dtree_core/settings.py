"""Every choice that shapes a tree. ID3, C4.5 and CART are presets of it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any, Literal, get_args

from dtree_core.errors import InputError

Algorithm = Literal["id3", "c45", "cart"]
CriterionName = Literal["entropy", "gain-ratio", "gini", "misclassification", "variance", "std"]
Branching = Literal["multiway", "subset", "one-vs-rest"]
TieRule = Literal["first", "last"]
Method = Literal["none", "cost-complexity", "error-size", "reduced-error", "confidence", "merge"]
Binning = Literal["edges", "width", "quantiles"]

ALGORITHM_NAMES: dict[Algorithm, str] = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}

Path = tuple[int, ...]
"""A node, as the branch numbers that lead to it from the root."""


@dataclass(frozen=True)
class Bins:
    """Cuts a number into intervals: at `edges`, or into `count` of equal width or equal rows."""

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
    """The defaults are ID3's. `Settings.preset` starts from another algorithm."""

    # How the tree grows.
    algorithm: Algorithm = "id3"
    criterion: CriterionName = "entropy"
    """A numeric target uses variance unless this is "std"."""
    branching: Branching = "multiway"
    stop_at_zero_gain: bool = True
    min_leaf: int = 1
    ties: TieRule = "first"
    linear: bool = False
    bins: tuple[Bins, ...] = ()
    forced: tuple[Forced, ...] = ()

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
    method: Method = "none"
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
            if value is not None or name not in ("max_depth", "max_leaves"):
                _check_number(name.replace("_", "-"), value, *limits)

    @staticmethod
    def preset(algorithm: Algorithm = "id3", **changes: Any) -> Settings:
        _check_choice("algorithm", algorithm, Algorithm)
        return Settings(algorithm=algorithm, **{**_PRESETS[algorithm], **changes})

    def changes(self) -> dict[str, Any]:
        """What differs from the preset: `Settings.preset(s.algorithm, **s.changes()) == s`."""
        preset = Settings.preset(self.algorithm)
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value != getattr(preset, name)}

    def for_growth(self) -> Settings:
        """These settings without their pruning. Settings that agree on this grow the same full tree."""
        reset = {name: getattr(Settings, name) for name in PRUNING_FIELDS}
        if self.method == "reduced-error":  # it takes rows away from growth
            reset |= {"method": self.method, "pruning_share": self.pruning_share}
        return replace(self, **reset)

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
PRUNING_FIELDS = (
    *STOPPING_FIELDS,
    *("method", "alpha", "size_penalty", "pruning_share", "confidence", "cut", "restored"),
)

_PRESETS: dict[Algorithm, dict[str, Any]] = {
    "id3": {},
    "c45": {"criterion": "gain-ratio", "min_leaf": 2, "method": "confidence"},
    "cart": {"criterion": "gini", "branching": "subset", "stop_at_zero_gain": False},
}

_CHOICES = {
    "algorithm": Algorithm,
    "criterion": CriterionName,
    "branching": Branching,
    "ties": TieRule,
    "method": Method,
}

_LISTS: dict[str, type] = {"bins": Bins, "forced": Forced, "cut": tuple, "restored": tuple}

_RANGES: dict[str, tuple[type, float, float]] = {
    "min_leaf": (Integral, 1, math.inf),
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
    "alpha": (Real, 0, math.inf),
    "size_penalty": (Real, 0, math.inf),
    "pruning_share": (Real, 0.05, 0.9),
    "confidence": (Real, 1e-6, 0.5),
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
        what += f" from {low:g} to {high:g}"
    elif low > -math.inf:
        what += f" of at least {low:g}"
    raise InputError(f"{name} must be {what}, not {value!r}.")
