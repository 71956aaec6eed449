"""Moving a plane so that it meets a node, whose region may lie outside the usual slice."""

from dataclasses import replace

import numpy as np

from dtree_core.data import Ints
from dtree_core.search.routing import rows_at
from dtree_core.splits import LINEAR, CategorySplit
from dtree_core.tree import Tree
from dtree_core.what_if.surface.plane import Plane, typical
from dtree_core.what_if.surface.regions import outline


def through(plane: Plane, tree: Tree, node: int) -> Plane:
    """A nearby slice that meets a node: a held value that leads elsewhere gives way to the node's own."""
    way = np.array(tree.lineage(node)[1:], np.intp)
    if LINEAR in tree.splits.feature[tree.parent[way]]:
        return plane if outline(plane, tree, node) else _through_a_row(plane, tree, node)
    astray = _astray(plane, tree, way)
    if not astray:
        return plane
    rows, held = rows_at(tree, node).row, plane.held.copy()
    for feature, child in astray.items():
        split = tree.splits[tree.parent[child]]
        held[feature] = typical(tree.data.features[feature], tree.data.x[feature, rows])
        if np.isnan(held[feature]):  # no row here has a value, so the branch itself supplies one
            branch = tree.branch(child)
            held[feature] = split.groups[branch][0] if isinstance(split, CategorySplit) else split.gap[branch]
    return replace(plane, held=held, moved=tuple(astray))


def _through_a_row(plane: Plane, tree: Tree, node: int) -> Plane:
    """The slice through one of the node's rows. Medians taken one by one can fail a test on their sum."""
    way = tree.lineage(node)[:-1]
    tested = np.isin(np.arange(len(plane.held)), tree.splits.feature[way])
    tested |= tree.splits.coefficients[way].any(axis=0)
    moved = [feature for feature in plane.hidden if tested[feature]]
    values = tree.data.x[moved][:, rows_at(tree, node).row]
    if not values.size:
        return plane
    held = plane.held.copy()
    row = values[:, np.isnan(values).sum(axis=0).argmin()]
    held[moved] = np.where(np.isnan(row), held[moved], row)
    return replace(plane, held=held, moved=tuple(moved))


def _astray(plane: Plane, tree: Tree, way: Ints) -> dict[int, int]:
    """Each held feature whose value leaves the path, with the child of the last test of it."""
    way = way[np.isin(tree.splits.feature[tree.parent[way]], plane.hidden)]
    parents = tree.parent[way]
    branch = tree.splits.route(plane.held[:, None], np.zeros_like(way), parents)
    features = tree.splits.feature[parents]
    wrong = np.isin(features, features[branch != way - tree.first_child[parents]])
    return dict(zip(features[wrong].tolist(), way[wrong].tolist(), strict=True))
