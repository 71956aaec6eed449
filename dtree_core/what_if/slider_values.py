"""The values at which a pruning slider stops: a short number for each tree that it can give."""

import math
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

import numpy as np

from dtree_core.data import Floats, Ints
from dtree_core.model import Model
from dtree_core.pruning.cost_complexity import cost_complexity_path
from dtree_core.pruning.methods import METHOD_WITH, PARAMETERS
from dtree_core.pruning.stopping import coefficient_of_variation
from dtree_core.settings import Settings
from dtree_core.tree import Tree

type Value = float | None
"""None is no limit."""

MOST_POSITIONS = 40
METHOD_OF = frozendict(
    {name: method.name for name, method in METHOD_WITH.items() if not method.sets_rows_aside}
)
"""The method that each parameter's slider selects."""

# People ask for these by convention, whatever trees they give.
_LEVELS: dict[str, tuple[float, ...]] = {
    "significance": (1e-10, 1e-6, 0.0001, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0),
    **{name: parameter.levels for name, parameter in PARAMETERS.items() if parameter.levels},
}
_APART = 1e-7
"""Two figures closer than this share of their size are one figure and its rounding error."""


def value_of(settings: Settings, name: str) -> Value:
    """A slider's value. The parameter of a method that is not in use counts as its default."""
    in_use = METHOD_OF.get(name, settings.method) == settings.method
    value: Value = getattr(settings if in_use else Settings, name)
    return value


def moved(settings: Settings, name: str, value: Value) -> Settings:
    """The settings with a slider at this value. A method's slider also selects that method."""
    changes: dict = {name: value, "method": METHOD_OF.get(name, settings.method)}
    return replace(settings, **changes)


def released(settings: Settings, name: str) -> Settings:
    """The settings with this slider at its default."""
    return moved(settings, name, getattr(Settings, name))


def positions(model: Model, name: str) -> list[Value]:
    """A slider's values, ascending, with its default and its present value. The other sliders are held."""
    if name in _LEVELS:
        values: list[float] = list(_LEVELS[name])
    else:
        free = replace(released(model.settings, name), method="none", cut=())
        values = _values(model.repruned(free).tree, name)
    return ascending([*values, getattr(Settings, name), value_of(model.settings, name)])


def ascending(values: Iterable[Value]) -> list[Value]:
    return sorted(set(values), key=lambda value: math.inf if value is None else value)


def _values(tree: Tree, name: str) -> list[float]:
    """The slider's values that make the tree smaller."""
    if tree.is_leaf(0):
        return []
    if name == "max_leaves":
        added = tree.branches[tree.best_first]
        leaves = np.append(1, 1 + (added[added > 0] - 1).cumsum()[:-1])
        return [int(count) for count in leaves[_spread(leaves)]]
    if name in METHOD_OF:
        path = cost_complexity_path(tree, METHOD_WITH[name])[1:]
        return _between(np.array([step.alpha for step in path]), np.array([step.leaves for step in path]))
    if name == "max_depth":
        depths, leaves = _thresholds(tree, -tree.depth.astype(float))
        return [int(-depth) for depth in depths[_spread(leaves)]]
    if name == "min_split":
        rows, leaves = _thresholds(tree, np.floor(tree.weight * (1 + _APART)))
        return [int(count) + 1 for count in rows[_spread(leaves)]]
    if name == "min_cv":
        return _between(*_thresholds(tree, coefficient_of_variation(tree.tally)))
    return _between(*_thresholds(tree, tree.gain if name == "min_gain" else tree.impurity))


def _thresholds(tree: Tree, figure: Floats) -> tuple[Floats, Ints]:
    """For a rule that cuts where a figure is too low: the figures that matter, and the leaves beyond each."""
    lowest = figure.copy()  # a node goes with any node above it
    for _, children, _ in tree.families:
        lowest[children] = np.minimum(lowest[children], lowest[tree.parent[children]])
    inner = tree.inner[np.argsort(lowest[tree.inner])]
    figures, leaves = lowest[inner], tree.leaves[0] - (tree.branches[inner] - 1).cumsum()
    last = np.append(~np.isclose(figures[1:], figures[:-1], rtol=_APART, atol=0), True) & np.isfinite(figures)
    return figures[last], leaves[last]


def _spread(leaves: Ints) -> Ints:
    """Positions in a list of tree sizes: all, or else some whose sizes differ by a steady factor."""
    room = MOST_POSITIONS - 1
    if len(leaves) <= room:
        return np.arange(len(leaves))
    order = np.argsort(leaves)
    sizes, chosen = leaves[order], [0]
    while len(chosen) < room and chosen[-1] < len(sizes) - 1:
        size = sizes[chosen[-1]]
        wanted = size * (sizes[-1] / size) ** (1 / (room - len(chosen)))
        chosen.append(int(np.clip(np.searchsorted(sizes, wanted), chosen[-1] + 1, len(sizes) - 1)))
    return order[chosen]


def _between(limits: Floats, leaves: Ints) -> list[float]:
    """A short number above each of these ascending limits, and below the next."""
    above = np.append(limits[1:], 2 * limits[-1:])
    spans = [(float(limits[at]), float(above[at])) for at in _spread(leaves)]
    return [shortest_between(low, high) for low, high in spans if high == 0 or high > low * (1 + _APART)]


def shortest_between(low: float, high: float) -> float:
    """Of the numbers inside with the fewest digits, the nearest to the geometric mean, as in CART."""
    high = high or 0.002  # only splits that save nothing are left, and any value cuts them
    middle = Decimal(math.sqrt(low) * math.sqrt(high) or high / 2)
    margin = _APART / 10
    for digits in range(16):
        unit = Decimal(1).scaleb(middle.adjusted() - digits)
        below = middle // unit * unit
        for short in sorted((below, below + unit), key=lambda number: abs(number - middle)):
            if low * (1 + margin) < float(short) < high * (1 - margin):
                return float(short)
    return float(middle)
