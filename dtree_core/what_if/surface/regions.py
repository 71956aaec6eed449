"""The decision surface: how a tree's tests cut a plane into regions."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dtree_core.splits import NO_BRANCH, CategorySplit, Split
from dtree_core.tree import Tree
from dtree_core.what_if.surface.plane import Plane

MAX_REGIONS = 600

type Polygon = list[tuple[float, float]]
"""The corners of a convex shape, in order."""


class Region(NamedTuple):
    node: int
    """The node whose prediction holds here."""
    corners: Polygon


class Surface(NamedTuple):
    regions: list[Region]
    complete: bool
    """If not, the smallest regions were left uncut, and each has its inner node's prediction."""


def surface_of(plane: Plane, tree: Tree, limit: int = MAX_REGIONS) -> Surface:
    """Cuts the largest region first, so that a limit loses only the finest detail."""
    regions: list[Region] = []
    waiting = [(0.0, 0, _frame(plane))]
    while waiting and len(regions) + len(waiting) < limit:
        _, node, corners = heapq.heappop(waiting)
        if tree.is_leaf(node):
            regions.append(Region(node, corners))
            continue
        for branch, part in _parts(plane, tree.splits[node], corners):
            if branch == NO_BRANCH:
                regions.append(Region(node, part))
            else:
                heapq.heappush(waiting, (-_share(plane, part), int(tree.first_child[node]) + branch, part))
    regions += [Region(node, corners) for _, node, corners in waiting]
    return Surface(regions, all(tree.is_leaf(node) for _, node, _ in waiting))


def outline(plane: Plane, tree: Tree, node: int) -> list[Polygon]:
    """The part of the plane that reaches a node. A group of bins or categories can leave it in pieces."""
    pieces = [_frame(plane)]
    for split, wanted in tree.tests_above(node):
        pieces = [part for old in pieces for branch, part in _parts(plane, split, old) if branch == wanted]
    return pieces


def _frame(plane: Plane) -> Polygon:
    x, y = plane.across, plane.up
    return [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]


def _parts(plane: Plane, split: Split, corners: Polygon) -> Iterator[tuple[int, Polygon]]:
    """Each branch's share of a polygon, if it has any."""
    if isinstance(split, CategorySplit):
        yield from _category_parts(plane, split, corners)
        return
    # A plain threshold is a weighted sum of one term. On the plane either is a·x + b·y ≤ c.
    terms = split.weights
    a, b = (
        0.0 if axis.feature is None else terms.pop(axis.feature, 0.0) for axis in (plane.across, plane.up)
    )
    rest = sum(factor * float(plane.held[feature]) for feature, factor in terms.items())
    if a == b == 0:
        yield int(rest > split.threshold), corners
        return
    for branch, sign in enumerate((1, -1)):
        if part := _clip(corners, sign * a, sign * b, sign * (split.threshold - rest)):
            yield branch, part


def _category_parts(plane: Plane, split: CategorySplit, corners: Polygon) -> Iterator[tuple[int, Polygon]]:
    if split.feature not in (plane.across.feature, plane.up.feature):
        (branch,) = split.route(plane.held[:, None], np.zeros(1, np.intp)).tolist()
        yield NO_BRANCH if branch < 0 else branch, corners
        return
    axis, a, b = (plane.across, 1, 0) if split.feature == plane.across.feature else (plane.up, 0, 1)
    branches = np.full(len(axis.edges) + 1, NO_BRANCH)
    for branch, group in enumerate(split.groups):
        branches[list(group)] = branch
    for code in np.flatnonzero(np.diff(branches)):  # neighbours on one branch stay in one piece
        edge = float(axis.edges[code])
        if part := _clip(corners, a, b, edge):
            yield int(branches[code]), part
        corners = _clip(corners, -a, -b, -edge)
    if corners:
        yield int(branches[-1]), corners


def _clip(corners: Polygon, a: float, b: float, c: float) -> Polygon:
    """The part where a·x + b·y ≤ c (Sutherland and Hodgman), or nothing if that part has no area."""
    beyond = [a * x + b * y - c for x, y in corners]
    if min(beyond, default=0) >= 0:
        return []
    kept = []
    for at, (x, y) in enumerate(corners):
        (last_x, last_y), last, here = corners[at - 1], beyond[at - 1], beyond[at]
        if last < 0 < here or here < 0 < last:
            way = last / (last - here)
            # An upright or level cut lies at its threshold exactly, whatever the rounding.
            kept.append(
                (last_x + way * (x - last_x) if b else c / a, last_y + way * (y - last_y) if a else c / b)
            )
        if here <= 0:
            kept.append((x, y))
    return kept


def _share(plane: Plane, corners: Polygon) -> float:
    """How much of the plane the polygon's bounding box covers."""
    xs, ys = zip(*corners, strict=True)
    x, y = plane.across, plane.up
    return (max(xs) - min(xs)) / (x.high - x.low) * (max(ys) - min(ys)) / (y.high - y.low)
