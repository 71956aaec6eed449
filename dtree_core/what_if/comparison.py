"""Two trees on one table: their sizes and errors, and the first node where they part."""

from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dtree_core.criteria import CriterionName
from dtree_core.growth import Progress
from dtree_core.model import Model
from dtree_core.prediction import error
from dtree_core.pruning.by_hand import greedy
from dtree_core.scoring.sampling import Sample
from dtree_core.scoring.validation import Estimate, Validation, stretch
from dtree_core.search.measures import Outcome
from dtree_core.search.routing import rows_at
from dtree_core.search.split_arrays import SplitArrays
from dtree_core.settings import AlgorithmName, Settings
from dtree_core.tree import Tree


@dataclass(frozen=True)
class Summary:
    """A tree's size and errors: rates for classes, and mean squared errors for a number."""

    leaves: int
    tests: int
    depth: int
    training_error: float
    held_out_error: float | None


class Parting(NamedTuple):
    """The ids, in two trees, of the node where they first differ."""

    left: int
    right: int


def summarise(tree: Tree, sample: Sample) -> Summary:
    leaves = int(tree.leaves[0])
    held_out = error(tree, sample.held_out) if len(sample.held_out_rows) else None
    return Summary(
        leaves, int(tree.size[0]) - leaves, int(tree.depth.max()), error(tree, tree.data), held_out
    )


def with_preset(settings: Settings, algorithm: AlgorithmName) -> Settings:
    """The algorithm's own settings, with the same rows and bins."""
    kept = {name: getattr(settings, name) for name in ("holdout", "label_noise", "seed", "bins")}
    return Settings.preset(algorithm, **kept)


def with_criterion(settings: Settings, criterion: CriterionName) -> Settings:
    return replace(greedy(settings), criterion=criterion)


def unpruned(model: Model) -> Model:
    """The tree as it grew, before any stopping rule or pruning."""
    return Model(model.sample, model.grown.settings, model.grown, model.grown, ())


def validate_each(models: Sequence[Model], progress: Progress | None = None) -> list[Estimate]:
    return [
        Validation(model).estimates([model.settings], stretch(progress, at, len(models)))[0]
        for at, model in enumerate(models)
    ]


def validate_pruning(model: Model, progress: Progress | None = None) -> list[Estimate]:
    """The validation errors with the model's pruning, and with none."""
    return Validation(model).estimates([model.settings, Settings()], progress)


def first_parting(left: Tree, right: Tree) -> Parting | None:
    """The highest node, and the leftmost of those, where the trees do not divide the rows alike."""
    waiting = deque([Parting(0, 0)])
    while waiting:
        here = waiting.popleft()
        ours, theirs = _branches(left, here.left), _branches(right, here.right)
        if ours.keys() != theirs.keys():
            return here
        waiting.extend(Parting(child, theirs[branch]) for branch, child in ours.items())
    return None


def measures_of(tree: Tree, node: int, test: SplitArrays) -> dict[str, float]:
    """Any test's measures on a node's rows, named as in `Candidate.measures`."""
    outcome = Outcome.of(tree.data, rows_at(tree, node), test)
    return {name: float(values[0]) for name, values in outcome.measures(tree.data).items()}


def _branches(tree: Tree, node: int) -> dict[Hashable, int]:
    split = tree.split(node)
    if split is None:
        return {}
    return {split.meaning(branch): child for branch, child in enumerate(tree.children(node))}
