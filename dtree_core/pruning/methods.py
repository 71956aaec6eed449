"""The reasons for a leaf, and one record for each post-pruning method.

Settings, the command's options and the sliders follow from the records. The imports are lazy, and the
functions wrapped, so that `dtree --help` can list the methods without loading NumPy.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING, Literal, NamedTuple

from dtree_core.data import TASKS, Floats, Mask, Task
lazy from dtree_core.pruning import bottom_up, confidence, cost_complexity, cuts

if TYPE_CHECKING:  # a dataclass would load a lazy import that its annotations name
    from dtree_core.pruning.cuts import Pruned
    from dtree_core.scoring.sampling import Sample
    from dtree_core.tree import Tree


class Stop(IntEnum):
    """Why a node is a leaf."""

    NONE = 0
    # Growth had nothing more to do.
    EMPTY = auto()
    PURE = auto()
    MINORITY = auto()  # all other classes weigh less than one row
    NO_FEATURE = auto()  # every feature has one value here
    MIN_LEAF = auto()  # no test leaves two branches heavy enough
    ZERO_GAIN = auto()
    PENALTY = auto()  # C4.5: no threshold earns its penalty
    NO_AVERAGE = auto()  # C4.5: only many-valued features could split
    BUDGET = auto()
    # Stopping rules.
    MAX_DEPTH = auto()
    MIN_SPLIT = auto()
    MIN_IMPURITY = auto()
    MIN_CV = auto()
    MIN_GAIN = auto()
    NOT_SIGNIFICANT = auto()
    MAX_LEAVES = auto()
    # Post-pruning.
    COLLAPSED = auto()  # C4.5: the subtree makes as many training errors as a leaf
    COST_COMPLEXITY = auto()
    ERROR_SIZE = auto()
    REDUCED_ERROR = auto()
    CONFIDENCE = auto()
    RAISED = auto()  # C4.5: a leaf that took in more rows when its subtree was raised
    MERGED = auto()
    BY_HAND = auto()


class Parameter(NamedTuple):
    """The number that a method reads. Giving it selects the method."""

    name: str
    """A field of `Settings`, which holds its default."""
    symbol: str
    help: str
    """This and `symbol` are for `dtree --help`."""
    low: float = 0
    high: float = math.inf
    levels: tuple[float, ...] = ()
    """Where its slider stops. Without them, it stops once for each tree on the method's path."""


class PruningJob(NamedTuple):
    """What a method is given."""

    method: PruningMethod
    tree: Tree
    keep: Mask
    """The nodes that the user restored, which must not be cut."""
    value: float
    """Of the method's parameter."""
    sample: Sample


@dataclass(frozen=True)
class PruningMethod:
    name: str
    stop: Stop
    """The reason that its cuts give."""
    prune: Callable[[PruningJob], Pruned]
    parameter: Parameter | None = None
    tasks: tuple[Task, ...] = TASKS
    sets_rows_aside: bool = False
    """Its parameter is the share of rows that growth does not see, so changing it grows a new tree."""
    cost: Callable[[Tree], Floats] = lambda tree: tree.errors / tree.weight[0]
    """R(t), each node's cost as a leaf, for a method that minimises cost + parameter × leaves."""


_METHODS = (
    PruningMethod("none", Stop.NONE, lambda job: cuts.Pruned(job.tree, list)),
    PruningMethod(
        "cost-complexity",
        Stop.COST_COMPLEXITY,
        lambda job: cost_complexity.prune_to_alpha(job.tree, job.method, job.value, job.keep),
        Parameter("alpha", "A", "cost-complexity on impurity, as scikit-learn's ccp_alpha"),
        cost=lambda tree: tree.weight * tree.impurity / tree.weight[0],
    ),
    PruningMethod(
        "error-size",
        Stop.ERROR_SIZE,
        lambda job: cost_complexity.prune_to_alpha(job.tree, job.method, job.value, job.keep),
        Parameter("size_penalty", "L", "error + L × leaves"),
    ),
    PruningMethod(
        "reduced-error",
        Stop.REDUCED_ERROR,
        lambda job: bottom_up.reduced_error(job.tree, job.sample.pruning, job.keep),
        Parameter("pruning_share", "SHARE", "reduced-error, on this share of the rows", low=0.05, high=0.9),
        sets_rows_aside=True,
    ),
    PruningMethod(
        "confidence",
        Stop.CONFIDENCE,
        lambda job: confidence.prune_by_confidence(job.tree, job.value, job.keep),
        Parameter(
            "confidence",
            "CF",
            "C4.5's estimated errors (its default: 0.25)",
            low=1e-6,
            high=0.5,
            levels=(0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5),
        ),
        tasks=("classification",),
    ),
    PruningMethod(
        "merge",
        Stop.MERGED,
        lambda job: bottom_up.merge_alike(job.tree, job.keep),
        tasks=("classification",),
    ),
)

METHODS = frozendict({method.name: method for method in _METHODS})
MethodName = Literal[*METHODS]  # type: ignore[valid-type]

PARAMETERS: frozendict[str, Parameter] = frozendict(
    {method.parameter.name: method.parameter for method in _METHODS if method.parameter}
)
METHOD_WITH = frozendict({method.parameter.name: method for method in _METHODS if method.parameter})
"""Each parameter's method."""
