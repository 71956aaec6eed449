"""Fitting settings to a table, and carrying edits by hand over to a tree that has grown again."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dtree_app.render.words.settings_text import went
from dtree_app.workspace.edits import under_algorithm, without_idle_parameters
from dtree_core.criteria import CRITERIA
from dtree_core.data import Dataset
from dtree_core.pruning.by_hand import greedy
from dtree_core.settings import Forced, Path, Settings
from dtree_core.splits import CategorySplit, LinearSplit, Split
from dtree_core.tree import Tree

Grow = Callable[[Settings], Tree]
"""The full tree for these settings."""


def suited(settings: Settings, data: Dataset) -> tuple[Settings, list[str]]:
    """Without the settings that this table cannot use, and sentences that name them."""
    notices = []
    if data.task not in settings.traits.tasks:
        title, settings = settings.traits.title, under_algorithm(settings, Settings.algorithm)
        notices.append(f"{title} predicts classes, and this target is a number, so ID3 grows the tree.")
    preset, changes = Settings.preset(settings.algorithm), settings.changes()
    unsuited = ["min_cv"] * bool(data.classes) + ["method"] * (data.task not in settings.pruning.tasks)
    unsuited += ["criterion"] * (CRITERIA[settings.criterion].task != data.task)
    lost = {name: changes[name] for name in unsuited if name in changes}
    usual: dict[str, Any] = {name: getattr(preset, name) for name in lost}
    notices.append(went(f"This target is {'a class' if data.classes else 'a number'}", lost))

    numbers = {feature.name for feature in data.features if feature.is_numeric}
    bins = tuple(bins for bins in settings.bins if bins.feature in numbers)
    if idle := tuple(other for other in settings.bins if other not in bins):
        notices.append(went("Only a numeric feature can be cut into bins", {"bins": idle}))
    return without_idle_parameters(replace(settings, bins=bins, **usual)), list(filter(None, notices))


def carried(settings: Settings, earlier: Tree, grow: Grow) -> Settings:
    """With the edits by hand that were made on `earlier` moved to the nodes that the same tests lead to."""
    kept, waiting = greedy(settings), list(settings.forced)
    tree = grow(kept)
    while waiting:  # from the top down, since a forced test decides what lies under it
        ready = [forced for forced in waiting if not any(_is_under(forced, other) for other in waiting)]
        waiting = [forced for forced in waiting if forced not in ready]
        moved = [
            replace(f, path=path) for f in ready if (path := _same_place(f.path, earlier, tree)) is not None
        ]
        if moved:
            kept = replace(kept, forced=(*kept.forced, *moved))
            tree = grow(kept)

    def places(paths: tuple[Path, ...]) -> tuple[Path, ...]:
        return tuple(place for path in paths if (place := _same_place(path, earlier, tree)) is not None)

    return replace(kept, cut=places(settings.cut), restored=places(settings.restored))


def in_force(settings: Settings, grown: Tree) -> Settings:
    """Without the edits by hand that have no effect on the full tree that these settings grow."""

    def inner(paths: tuple[Path, ...]) -> tuple[Path, ...]:
        return tuple(
            path for path in paths if (node := grown.find(path)) is not None and not grown.is_leaf(node)
        )

    forced = tuple(
        f for f in settings.forced if (node := grown.find(f.path)) is not None and grown.forced[node]
    )
    return replace(settings, forced=forced, cut=inner(settings.cut), restored=inner(settings.restored))


def _is_under(forced: Forced, other: Forced) -> bool:
    return len(forced.path) > len(other.path) and forced.path[: len(other.path)] == other.path


def _same_place(path: Path, earlier: Tree, tree: Tree) -> Path | None:
    old = new = 0
    for branch in path:
        before, after = earlier.split(old), tree.split(new)
        if before is None or after is None or not 0 <= branch < earlier.branches[old]:
            return None
        if (same := _same_branch(branch, before, after)) is None:
            return None
        old, new = earlier.children(old)[branch], tree.children(new)[same]
    return tree.path(new)


def _same_branch(branch: int, before: Split, after: Split) -> int | None:
    """A threshold may shift a little with the rows, so a side of it counts as the same branch."""
    if type(before) is not type(after) or not (
        isinstance(before, LinearSplit) or before.subject() == after.subject()
    ):
        return None
    if not (isinstance(before, CategorySplit) and isinstance(after, CategorySplit)):
        return branch
    earlier, later = (
        [set(split.categories(at)) for at in range(split.branches)] for split in (before, after)
    )
    wanted, known = earlier[branch] & set().union(*later), set().union(*earlier)
    return next((at for at, group in enumerate(later) if wanted and group & known == wanted), None)
