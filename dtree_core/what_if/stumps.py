"""Stumps: trees of a single test."""

from dataclasses import replace

from dtree_core.growth import grow_tree
from dtree_core.model import Model
from dtree_core.settings import Forced
from dtree_core.splits import LINEAR
from dtree_core.tree import Tree


def stump(model: Model, feature: int) -> Tree:
    """A feature's best test at the root, with leaves under it. Its data holds only the columns it needs."""
    data, linear = model.sample.train, feature == LINEAR
    if not linear:
        data = replace(data, features=(data.features[feature],), x=data.x[[feature]])
    test = Forced((), None if linear else data.features[0].name)
    return grow_tree(data, replace(model.grown.settings, forced=(test,), linear=linear, max_depth=1))
