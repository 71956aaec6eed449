"""Editing a tree by hand. Each edit returns new settings, so it undoes, saves and links like any other."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from dtree_core.errors import InputError
from dtree_core.model import Model
from dtree_core.search.routing import rows_at
from dtree_core.settings import Forced, Path, Settings, leads_to
from dtree_core.splits import CategorySplit, LinearSplit, Split, ThresholdSplit
from dtree_core.text import display
from dtree_core.tree import Tree


def can_split(model: Model, node: int) -> bool:
    """Whether any test can be put at the node, even one that growth turned down."""
    return bool(model.grown.options[node])


def force(
    model: Model, node: int, split: Split, threshold: float | None = None, group: Sequence[str] | None = None
) -> Settings:
    """Settings that put a candidate's test at the node, with another threshold or first group if given."""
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
    """Settings that make the node a leaf, and drop the edits under it."""
    settings = hand_back(model, node)
    return replace(settings, cut=(*settings.cut, model.grown.path(node)))


def has_own_test(model: Model, node: int) -> bool:
    """Whether the node is in the current tree with the test that it was grown with."""
    tree, grown = model.tree, model.grown
    unmoved = tree.first_child[node] == grown.first_child[node]
    return bool(tree.depth[node] >= 0 and tree.branches[node] == grown.branches[node] and unmoved)


def cut_node(model: Model, node: int) -> Settings:
    """Settings that make a leaf of an inner node of a `full` model's tree, with the fewest edits."""
    path, settings = model.grown.path(node), model.settings
    settings = replace(settings, cut=_outside(settings.cut, path), restored=_outside(settings.restored, path))
    if model.repruned(settings).tree.depth[node] < 0:  # it was in the tree only by hand
        settings = replace(settings, restored=(*settings.restored, path[:-1]))
    if model.repruned(settings).tree.is_leaf(node):
        return settings
    return replace(settings, cut=(*settings.cut, path))


def restore_node(model: Model, node: int) -> Settings:
    """Settings that bring back a node's test, and those above it. The rules still apply to its children."""
    path, settings = model.grown.path(node), model.settings
    settings = replace(settings, cut=_not_above(settings.cut, path))
    if has_own_test(model.repruned(settings), node):
        return settings
    return replace(settings, restored=(*_not_above(settings.restored, path), path))


def lost_tests(model: Model) -> list[int]:
    """The nodes whose forced tests are not in the finished tree, from the top down."""
    grown, tree = model.grown, model.tree
    in_use = tree.first_child[(tree.depth >= 0) & (tree.branches > 0)]  # a raised test keeps its children
    return np.flatnonzero(grown.forced & ~np.isin(grown.first_child, in_use)).tolist()


def keep(model: Model, node: int) -> Settings:
    """Settings that shield the node's test from the stopping rules and from pruning."""
    settings, path = model.settings, model.grown.path(node)
    return replace(settings, restored=(*settings.restored, path), cut=_not_above(settings.cut, path))


def hand_back(model: Model, node: int) -> Settings:
    """Settings without the edits at and under the node."""
    settings, top = model.settings, model.grown.path(node)
    return replace(
        settings,
        forced=tuple(forced for forced in settings.forced if not leads_to(top, forced.path)),
        cut=_outside(settings.cut, top),
        restored=_outside(settings.restored, top),
    )


def greedy(settings: Settings) -> Settings:
    """The same settings with nothing done by hand."""
    return replace(settings, forced=(), cut=(), restored=())


def _not_above(paths: tuple[Path, ...], node: Path) -> tuple[Path, ...]:
    """The paths, without the node's own and its ancestors'."""
    return tuple(path for path in paths if not leads_to(path, node))


def _outside(paths: tuple[Path, ...], top: Path) -> tuple[Path, ...]:
    """The paths, without those in the subtree at `top`."""
    return tuple(path for path in paths if not leads_to(top, path))


def _own_group(split: CategorySplit, group: Sequence[str]) -> tuple[str, ...]:
    """The chosen categories of the first branch, or () if the test already parts them so."""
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
