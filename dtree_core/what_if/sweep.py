"""The tree and its errors at every position of one slider, worked out before it is dragged."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.criteria import TOLERANCE
from dtree_core.data import Ints, Mask
from dtree_core.growth import Progress
from dtree_core.model import Model
from dtree_core.pruning.cuts import recount
from dtree_core.scoring.validation import Estimate, Validation, stretch
from dtree_core.tree import Tree
from dtree_core.what_if.slider_values import Value, moved, positions, value_of
from dtree_core.what_if.subtrees import Subtrees, has_raised


@dataclass(frozen=True, eq=False)
class Sweep:
    """One slider's results. Each list has an entry for each of `values`."""

    name: str
    """A field of `Settings`."""
    values: list[Value]
    packed: list[np.ndarray]
    """Which nodes are in the tree, a bit each."""
    leaves: list[int]
    training: list[float]
    validation: list[Estimate] | None = None

    def place_of(self, model: Model) -> int:
        return self.values.index(value_of(model.settings, self.name))

    def cuts(self, whole: Tree) -> list[Ints]:
        """For each position, the `topmost_cuts` in a tree from `with_ghosts`."""
        return [topmost_cuts(whole, np.unpackbits(bits, count=len(whole.parent)) > 0) for bits in self.packed]

    def best(self) -> int:
        """The position with the least validation error. Ties go to the smaller tree."""
        return self._smallest_within(0)

    def one_standard_error(self) -> int:
        """The smallest tree whose error is within one standard error of the best (Breiman and others)."""
        return self._smallest_within(1)

    def _smallest_within(self, standard_errors: int) -> int:
        estimates = self.validation or []
        least = min(estimates)
        limit = (least.error + standard_errors * least.standard_error) * (1 + TOLERANCE)
        good = [at for at, estimate in enumerate(estimates) if estimate.error <= limit]
        return min(good, key=lambda at: (self.leaves[at], estimates[at].error))


def sweep(model: Model, name: str, progress: Progress | None = None) -> Sweep:
    """The trees that a slider gives a `full` model, and their errors on the rows that they grew on."""
    values, train = positions(model, name), model.sample.train
    subtrees, packed, leaves = Subtrees(model.grown, train), [], []
    for done, value in enumerate(values):
        stretch(progress, 0, 2)(done / len(values))
        tree = model.repruned(moved(model.settings, name, value)).tree
        subtrees.add(tree)
        packed.append(np.packbits(tree.depth >= 0))
        leaves.append(int(tree.leaves[0]))
    training = subtrees.losses(stretch(progress, 1, 2))[:, 0] / len(train)
    return Sweep(name, values, packed, leaves, training.tolist())


def validated(swept: Sweep, model: Model, validation: Validation, progress: Progress | None = None) -> Sweep:
    prunings = [moved(model.settings, swept.name, value) for value in swept.values]
    return replace(swept, validation=validation.estimates(prunings, progress))


def with_ghosts(model: Model) -> Tree:
    """The current tree with its cut branches put back. Subtrees that C4.5 has raised stay raised."""
    if not has_raised(model.grown, model.tree):
        return model.grown
    return recount(replace(model.tree, branches=model.tree.splits.branches))


def topmost_cuts(whole: Tree, present: Mask) -> Ints:
    """The highest inner nodes that have no `present` node under them."""
    bare = whole.sum_up(present) == present
    highest = np.append(True, ~bare[whole.parent[1:]])
    return np.flatnonzero(bare & highest & (whole.branches > 0) & (whole.depth >= 0))
