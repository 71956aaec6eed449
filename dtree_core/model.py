"""From a dataset and settings to the finished tree, with each stage on the way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_core.data import Dataset, Mask
from dtree_core.growth import Progress, grow_tree
from dtree_core.pruning.bottom_up import collapse, cut_topmost
from dtree_core.pruning.cuts import Cut, Pruned, apply_cuts
from dtree_core.pruning.methods import PruningJob, Stop
from dtree_core.pruning.stopping import apply_stopping_rules
from dtree_core.scoring.sampling import Sample, draw_sample
from dtree_core.settings import Path, Settings
from dtree_core.tree import Tree


@dataclass(frozen=True, eq=False)
class Model:
    """A tree at each stage: `grown`, `stopped` and the pruned `tree`, which share their node ids."""

    sample: Sample
    settings: Settings
    grown: Tree
    """Before any stopping rule or pruning. Gain tables describe it."""
    stopped: Tree
    """After the stopping rules: what the walkthrough grows."""
    stages: tuple[Pruned, ...]

    @property
    def tree(self) -> Tree:
        """After all pruning: the current tree."""
        return self.stages[-1].tree if self.stages else self.stopped

    @cached_property
    def cuts(self) -> list[Cut]:
        """The cuts that lead from `stopped` to `tree`, in order."""
        return [cut for stage in self.stages for cut in stage.cuts()]

    def after(self, cuts: int) -> Tree:
        """The tree once this many of the cuts are made."""
        if cuts <= 0:
            return self.stopped
        return self.tree if cuts >= len(self.cuts) else apply_cuts(self.stopped, self.cuts[:cuts])

    def repruned(self, settings: Settings) -> Model:
        """A `full` model's tree, pruned by other settings. They must agree on `for_growth()`."""
        return prune(self.sample, self.grown, settings)


def fit(
    data: Dataset,
    settings: Settings,
    *,
    full: bool = False,
    held_out: Mask | None = None,
    progress: Progress | None = None,
) -> Model:
    """Grows and prunes. With `full`, growth ignores the stopping rules, so they can be changed later."""
    sample = draw_sample(data, settings, held_out)
    growth = settings.for_growth() if full or settings.restored else settings
    return prune(sample, grow_tree(sample.train, growth, progress), settings)


def prune(sample: Sample, grown: Tree, settings: Settings) -> Model:
    """Applies the stopping rules, C4.5's collapsing, the pruning method and the cuts by hand."""
    keep = np.zeros(len(grown.parent), bool)
    for node in _find(grown, settings.restored):
        keep[grown.lineage(node)] = True
    tree = stopped = replace(apply_stopping_rules(grown, settings, keep), settings=settings)
    stages = []
    if settings.traits.collapses:
        stages.append(collapse(tree, keep))
        tree = stages[-1].tree
    method = settings.pruning
    if tree.data.task in method.tasks and (len(sample.pruning_rows) or not method.sets_rows_aside):
        stages.append(method.prune(PruningJob(method, tree, keep, settings.pruning_value, sample)))
        tree = stages[-1].tree
    if settings.cut:
        chosen = np.isin(np.arange(len(keep)), _find(grown, settings.cut))
        stages.append(cut_topmost(tree, chosen, Stop.BY_HAND))
    return Model(sample, settings, grown, stopped, tuple(stages))


def _find(tree: Tree, paths: Sequence[Path]) -> list[int]:
    return [node for path in paths if (node := tree.find(path)) is not None]
