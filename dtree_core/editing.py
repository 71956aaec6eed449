"""Cutting and restoring nodes by hand. Each gives the fewest edits that have the effect asked for."""

from dataclasses import replace

from dtree_core.model import Model
from dtree_core.settings import Path, Settings


def has_own_test(model: Model, node: int) -> bool:
    """Whether the node is in the current tree with the test that it was grown with."""
    tree, grown = model.tree, model.grown
    unmoved = tree.first_child[node] == grown.first_child[node]
    return bool(tree.depth[node] >= 0 and tree.branches[node] == grown.branches[node] and unmoved)


def cut_node(model: Model, node: int) -> Settings:
    """Makes a leaf of an inner node of a `full` model's current tree."""
    path, settings = model.grown.path(node), model.settings
    settings = replace(settings, cut=_outside(settings.cut, path), restored=_outside(settings.restored, path))
    if model.repruned(settings).tree.depth[node] < 0:  # it was in the tree only by hand
        settings = replace(settings, restored=(*settings.restored, path[:-1]))
    if model.repruned(settings).tree.is_leaf(node):
        return settings
    return replace(settings, cut=(*settings.cut, path))


def restore_node(model: Model, node: int) -> Settings:
    """Brings back a node and its test, and so those above it. The rules still apply to its children."""
    path, settings = model.grown.path(node), model.settings
    settings = replace(settings, cut=tuple(cut for cut in settings.cut if not _leads_to(cut, path)))
    if has_own_test(model.repruned(settings), node):
        return settings
    others = (restored for restored in settings.restored if not _leads_to(restored, path))
    return replace(settings, restored=(*others, path))


def _leads_to(above: Path, path: Path) -> bool:
    return path[: len(above)] == above


def _outside(paths: tuple[Path, ...], top: Path) -> tuple[Path, ...]:
    return tuple(path for path in paths if not _leads_to(top, path))
