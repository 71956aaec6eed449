"""Editing a tree by hand. Each edit gives new settings, so it undoes, saves and links like any other."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from dtree_core import display
from dtree_core.errors import InputError
from dtree_core.model import Model
from dtree_core.routing import rows_at
from dtree_core.settings import Forced, Path, Settings
from dtree_core.splits import CategorySplit, LinearSplit, Split, ThresholdSplit
from dtree_core.tree import Tree


def can_split(model: Model, node: int) -> bool:
    """Whether any test can be put at the node, even one that growth turned down."""
    return bool(model.grown.options[node])


def force(
    model: Model, node: int, split: Split, threshold: float | None = None, group: Sequence[str] | None = None
) -> Settings:
    """Puts the test of one row of the node's table there, with another threshold or first group if given."""
    tree, path = model.grown, model.grown.path(node)
    if not isinstance(split, ThresholdSplit) or threshold == split.threshold:
        threshold = None
    elif threshold is not None:
        _check_threshold(tree, node, split, threshold)
    own = _own_group(split, group) if isinstance(split, CategorySplit) and group is not None else ()
    feature = None if isinstance(split, LinearSplit) else split.column.name
    settings = hand_back(model, node)
    return replace(
        settings,
        forced=(*settings.forced, Forced(path, feature, threshold, own)),
        cut=_not_above(settings.cut, path),
    )


def end_branch(model: Model, node: int) -> Settings:
    """Makes the node a leaf."""
    settings = hand_back(model, node)
    return replace(settings, cut=(*settings.cut, model.grown.path(node)))


def lost_tests(model: Model) -> list[int]:
    """The nodes whose forced tests are not in the finished tree, from the top down."""
    grown, tree = model.grown, model.tree
    in_use = tree.first_child[(tree.depth >= 0) & (tree.branches > 0)]  # a raised test keeps its children
    return np.flatnonzero(grown.forced & ~np.isin(grown.first_child, in_use)).tolist()


def keep(model: Model, node: int) -> Settings:
    """Shields the node's test from the stopping rules and from pruning."""
    settings, path = model.settings, model.grown.path(node)
    return replace(settings, restored=(*settings.restored, path), cut=_not_above(settings.cut, path))


def hand_back(model: Model, node: int) -> Settings:
    """Drops the edits at and under a node. Once its test changes, their paths would lead to other rows."""
    settings, top = model.settings, model.grown.path(node)
    return replace(
        settings,
        forced=tuple(forced for forced in settings.forced if not _within(forced.path, top)),
        cut=tuple(path for path in settings.cut if not _within(path, top)),
        restored=tuple(path for path in settings.restored if not _within(path, top)),
    )


def greedy(settings: Settings) -> Settings:
    """The same settings with nothing done by hand."""
    return replace(settings, forced=(), cut=(), restored=())


def _not_above(cuts: tuple[Path, ...], path: Path) -> tuple[Path, ...]:
    """A cut on the way to a node would hide its test."""
    return tuple(cut for cut in cuts if not _within(path, cut))


def _within(path: Path, top: Path) -> bool:
    return path[: len(top)] == top


def _own_group(split: CategorySplit, group: Sequence[str]) -> tuple[str, ...]:
    """Empty where it parts the categories as the test already does."""
    first, second = (set(split.categories(branch)) for branch in (0, 1))
    chosen = (first | second).intersection(group)
    if not chosen or chosen == first | second:
        raise InputError("That sends every row here the same way. Put some categories in each branch.")
    return () if chosen in (first, second) else tuple(sorted(chosen))


def _check_threshold(tree: Tree, node: int, split: ThresholdSplit, threshold: float) -> None:
    values = split.values(tree.data.x, rows_at(tree, node).row)
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if not low <= threshold < high:
        text = partial(display.cell, split.column)
        raise InputError(
            f"{split.subject()} ≤ {text(threshold)} sends every row here the same way. "
            f"Choose a threshold of at least {text(low)} and below {text(high)}."
        )
