"""The decision surface shows what the tree predicts."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_core.model import fit
from dtree_core.prediction import descend, predict
from dtree_core.reading import Reading, prepare
from dtree_core.settings import Bins, Settings
from dtree_core.what_if.surface.plane import MAX_POINTS, default_axes, plane_for
from dtree_core.what_if.surface.regions import outline, surface_of
from dtree_core.what_if.surface.slicing import through


def random_model(seed, regression=False, missing=0.0, rows=60, algorithm="cart", **changes):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, 3)).round(2), columns=["a", "b", "c"])
    frame["kind"] = random.choice(list("pqrs"), rows)
    y = frame.a + frame.b * frame.c + frame.kind.isin(["p", "r"]) + random.normal(size=rows) / 3
    frame = frame.mask(random.random(frame.shape) < missing)
    frame["y"] = y if regression else np.where(y > 1, "high", np.where(y > 0, "middle", "low"))
    return fit(prepare(frame, Reading()).data, Settings.preset(algorithm, **changes), full=True)


def scatter(model, plane, count=300):
    """Random places on the plane, and the rows that they stand for."""
    random = np.random.default_rng(1)
    places = np.array([random.uniform(axis.low, axis.high, count) for axis in (plane.across, plane.up)])
    x = np.repeat(plane.held[:, None], count, axis=1)
    for axis, values in zip((plane.across, plane.up), places, strict=True):
        edges = model.tree.data.features[axis.feature].edges
        if axis.column.categories:
            x[axis.feature] = values.round()
        else:
            x[axis.feature] = sum(values > edge for edge in edges) if edges else values
    return places, x


def inside(corners, places):
    x, y = places
    edges = zip(corners, [*corners[1:], corners[0]], strict=True)
    return np.all([(x2 - x1) * (y - y1) >= (y2 - y1) * (x - x1) for (x1, y1), (x2, y2) in edges], axis=0)


models = st.builds(
    random_model,
    st.integers(0, 1000),
    regression=st.booleans(),
    missing=st.sampled_from([0, 0.15]),
    branching=st.sampled_from(["multiway", "subset", "one-vs-rest"]),
    linear=st.booleans(),
    bins=st.sampled_from([(), (Bins("a", "quantiles", count=5),), (Bins("b", edges=(-0.5, 0.5, 40)),)]),
    max_depth=st.sampled_from([None, 2]),
    holdout=st.sampled_from([0, 0.3]),
)
axes = st.permutations(range(4)).map(lambda order: tuple(order[:2]))


@settings(max_examples=50)
@given(models, axes)
def test_each_place_lies_in_one_region_which_has_its_prediction(model, chosen):
    plane, tree = plane_for(model, chosen), model.tree
    places, x = scatter(model, plane)
    surface = surface_of(plane, tree)
    holds = np.array([inside(region.corners, places) for region in surface.regions])
    assert surface.complete and (holds.sum(axis=0) == 1).all()
    nodes = np.array([region.node for region in surface.regions])[holds.argmax(axis=0)]
    assert tree.prediction[nodes] == pytest.approx(predict(tree, x))


@settings(max_examples=40)
@given(models, axes, st.integers(0, 1000))
def test_the_outline_holds_the_places_that_reach_the_node(model, chosen, pick):
    tree = model.tree
    node = int(tree.nodes[pick % len(tree.nodes)])
    plane = through(plane_for(model, chosen), tree, node)
    places, x = scatter(model, plane)
    reach = [row for visits in descend(tree, x) for row in visits.row[visits.node == node].tolist()]
    outlined = [row for piece in outline(plane, tree, node) for row in np.flatnonzero(inside(piece, places))]
    assert sorted(outlined) == sorted(reach)


@pytest.mark.parametrize(("missing", "linear"), [(0, False), (0.2, False), (0, True)])
def test_the_slice_moves_to_meet_every_node(missing, linear):
    model = random_model(4, missing=missing, linear=linear)
    plane, tree = plane_for(model, (0, 1)), model.tree
    assert not all(outline(plane, tree, node) for node in tree.nodes)
    assert all(outline(through(plane, tree, node), tree, node) for node in tree.nodes)


def test_other_features_are_held_at_the_median_or_the_commonest_value():
    frame = pd.DataFrame({"idle": [1, 2, 90, 1, 2], "a": [1, 1, 2, 2, 2], "b": [1, 2, 1, 2, 2]})
    frame = frame.assign(kind=list("pqqpq"), y=list("nnnyy"))
    model = fit(prepare(frame, Reading()).data, Settings(), full=True)
    assert plane_for(model, (1, 2)).held[[0, 3]].tolist() == [2, 1]


def test_the_default_axes_are_the_numbers_that_the_tree_relies_on():
    frame = pd.DataFrame(np.random.default_rng(0).random((200, 5)), columns=list("abcde"))
    frame["y"] = np.where((frame.b > 0.3) & (frame.e > 0.4), "in", "out")
    assert default_axes(fit(prepare(frame, Reading()).data, Settings())) == (1, 4)


def test_a_large_tree_is_drawn_within_limits_and_leaves_no_gap():
    model = random_model(0, regression=True, rows=1500)
    plane = plane_for(model, (0, 1))
    surface = surface_of(plane, model.tree, limit=20)
    places, _ = scatter(model, plane)
    assert (len(plane.rows), plane.eligible) == (MAX_POINTS, 1500)
    assert not surface.complete and len(surface.regions) < 25
    assert (sum(inside(region.corners, places) for region in surface.regions) == 1).all()
