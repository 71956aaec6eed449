"""Small inputs that break other tree tools. The right results were worked out by hand."""

import pickle

import numpy as np
import pandas as pd
import pytest

from dtree_core import Bins, InputError, grow, growth
from dtree_core.explain.candidates import Standing, node_table
from dtree_core.explain.steps import Walkthrough
from dtree_core.pruning.cost_complexity import cost_complexity_path
from dtree_core.pruning.methods import Stop
from dtree_core.text import display, labels
from tests.paths import CASES


def read(name):
    return pd.read_csv(CASES / f"{name}.csv", dtype=str, keep_default_na=False)


def accuracy(result, frame):
    return (result.predict(frame) == frame.iloc[:, -1]).mean()


def root_measures(tree, measure):
    return {c.split.subject(): c.measures[measure] for c in node_table(tree, 0).candidates}


def test_a_midpoint_that_rounds_onto_the_upper_value_falls_back_to_the_lower():
    assert str(grow(read("adjacent_float_midpoint"))) == "dose ≤ 0.3: low (2)\ndose > 0.3: high (2)"


def test_a_midpoint_is_the_one_on_paper():
    result = grow(pd.DataFrame({"x": [0.6, 0.7], "y": ["a", "b"]}))
    assert result.tree.split(0).threshold == 0.65
    assert result.predict(pd.DataFrame({"x": [0.65]})).tolist() == ["a"]


def test_midpoints_of_huge_numbers_do_not_overflow():
    frame = pd.DataFrame({"x": [-1.7e308, 1.6e308, 1.7e308], "y": ["a", "b", "c"]})
    assert accuracy(grow(frame), frame) == 1


def test_tiny_thresholds_are_printed_in_full():
    tree = grow(read("tiny_threshold_display")).tree
    printed = [tree.split(n).threshold_text for n in tree.nodes if not tree.is_leaf(n)]
    assert printed == ["2.5e-06", "4.5e-06"]


@pytest.mark.parametrize("algorithm", ["id3", "c45"])
def test_printed_thresholds_part_the_rows_as_the_tree_does(algorithm):
    random = np.random.default_rng(0)
    x = np.concatenate([1e6 + random.random(60) * 1e-4, random.random(60) * 1e-7, -random.random(60)])
    y = np.where(x < -0.5, "c", random.choice(["a", "b"], len(x)))
    tree = grow(pd.DataFrame({"x": x, "y": y}), algorithm=algorithm).tree
    assert len(tree.split(0).threshold_text) <= len("-0.12345")
    for split in filter(None, map(tree.split, tree.nodes)):
        assert ((x <= float(split.threshold_text)) == (x <= split.threshold)).all()


def test_a_large_target_keeps_its_variance():
    tree = grow(read("large_target_variance"), task="regression").tree
    assert (tree.impurity[0], tree.gain[0], tree.split(0).threshold) == (1, 1, 3.5)
    assert tree.prediction[1:].tolist() == [10_000_000_000, 10_000_000_002]


def test_a_mean_of_zero_is_not_shown_as_rounding_noise():
    assert str(grow(pd.DataFrame({"x": [1, 1, 1], "y": [1.5, -1.7, 0.2]}))) == "0.000 (3)"


def test_a_constant_target_is_one_pure_leaf():
    tree = grow(read("constant_target"), task="regression", algorithm="cart").tree
    assert (tree.reason(0), tree.prediction[0], tree.impurity[0]) == (Stop.PURE, 0.1, 0)


def test_a_single_class_has_an_entropy_of_plain_zero():
    result = grow(read("single_class"))
    assert str(result) == "pass (3)"
    assert not np.signbit(result.tree.impurity[0])
    assert display.fixed(-1e-12) == "0.000"


def test_xor_stops_id3_and_not_cart():
    frame = read("xor_zero_gain")
    id3, cart = grow(frame), grow(frame, algorithm="cart")
    assert (id3.tree.reason(0), accuracy(id3, frame)) == (Stop.ZERO_GAIN, 0.5)
    assert root_measures(id3.tree, "gain_ratio") == {"upper": 0, "lower": 0}
    assert (cart.tree.depth.max(), cart.tree.leaves[0], accuracy(cart, frame)) == (2, 4, 1)
    assert grow(frame, criterion="gain-ratio", stop_at_zero_gain=False).tree.leaves[0] == 4


def test_contradictory_rows_end_in_an_impure_leaf():
    result = grow(read("contradictory_rows"))
    assert str(result) == "colour = green: no (3/1)\ncolour = red: yes (2)"
    assert (result.tree.gain[0], result.tree.impurity[1]) == pytest.approx((0.4200, 0.9183), abs=5e-5)
    assert result.tree.reason(1) == Stop.NO_FEATURE


@pytest.mark.parametrize("branching", ["multiway", "subset"])
def test_an_unseen_category_stops_at_its_node(branching):
    result = grow(read("unseen_category"), branching=branching)
    new = pd.DataFrame({"soil": ["clay", "peat"], "light": ["lamp", "sun"]})
    assert result.predict(new).tolist() == ["no", "yes"]
    assert result.predict_proba(new)["yes"][1] == pytest.approx(7 / 11)
    if branching == "multiway":
        assert result.predict_proba(new)["no"][0] == pytest.approx(2 / 3)


def test_a_missing_value_blends_the_branches():
    result = grow(read("unseen_category"))
    new = pd.DataFrame({"soil": [None], "light": ["sun"]})
    assert result.predict_proba(new)["yes"][0] == pytest.approx(3 / 11 + 6 / 11)  # clay and loam, not sand


def test_an_id_column_wins_only_on_plain_gain():
    frame = read("id_column_wins")
    assert root_measures(grow(frame).tree, "information_gain") == pytest.approx({"paid": 0.5488}, abs=5e-5)
    for options, root in [
        ({}, "ticket"),
        ({"criterion": "gain-ratio"}, "paid"),
        ({"algorithm": "c45"}, "paid"),
    ]:
        tree = grow(frame, keep="ticket", **options).tree
        assert tree.split(0).subject() == root
    ratios = root_measures(grow(frame, keep="ticket").tree, "gain_ratio")
    assert ratios == pytest.approx({"ticket": 0.3333, "paid": 0.5750}, abs=5e-5)


def test_none_and_na_are_categories():
    tree = grow(read("none_is_a_category")).tree
    assert root_measures(tree, "information_gain") == pytest.approx(
        {"topping": 0.9183, "region": 0}, abs=5e-5
    )


@pytest.mark.parametrize("algorithm", ["id3", "c45"])
def test_whole_numbers_are_classes_and_come_back_as_numbers(algorithm):
    frame = pd.read_csv(CASES / "integer_class_target.csv")
    assert grow(frame, algorithm=algorithm).predict(frame).tolist() == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("kind", [object, "category", "Int64", bool, float])
def test_classes_come_back_as_the_frame_had_them(kind):
    frame = pd.DataFrame({"x": list("aabb"), "y": pd.Series([1, 1, 0, 0]).astype(kind)})
    assert grow(frame).predict(frame).tolist() == frame["y"].tolist()


def test_a_deep_chain_needs_no_recursion():
    frame = read("deep_chain")
    result = grow(frame, algorithm="cart")
    assert (result.tree.depth.max(), result.tree.leaves[0], accuracy(result, frame)) == (1199, 1200, 1)
    assert len(str(pickle.loads(pickle.dumps(result))).splitlines()) == 2398
    assert cost_complexity_path(result.tree)[-1].leaves == 1
    assert len(Walkthrough(result.model, "best-first")) == 3 * 1199 + 2 * 1200 + 1


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_DEPTH", 9), ("MAX_NODES", 20), ("MAX_CELLS_VISITED", 32_500)]
)
def test_growth_stops_at_its_budget_and_says_so(monkeypatch, limit, value):
    monkeypatch.setattr(growth, limit, value)
    result = grow(read("deep_chain"), algorithm="cart")
    assert result.tree.depth.max() == 9
    assert (result.tree.stop == Stop.BUDGET).sum() == 1
    assert "budget" in result.notes[-1]


def test_tied_cuts_are_one_step_of_the_pruning_path():
    path = cost_complexity_path(grow(read("pruning_path_tie"), algorithm="cart").tree)
    assert [(step.alpha, step.leaves) for step in path] == [(0, 4), (0.5, 2), (25, 1)]


@pytest.mark.parametrize(("ties", "root"), [("first", "height ≤ 2.5"), ("last", "length ≤ 25")])
def test_the_tie_rule_picks_the_column(ties, root):
    tree = grow(read("tied_features"), algorithm="cart", ties=ties).tree
    assert (tree.split(0).text, tree.gain[0]) == (root, 0.5)
    assert len(node_table(tree, 0).tied) == 2


@pytest.mark.parametrize(("ties", "threshold"), [("first", 1.5), ("last", 3.5)])
def test_the_tie_rule_picks_the_threshold(ties, threshold):
    tree = grow(pd.DataFrame({"x": [1, 2, 3, 4], "y": list("abba")}), ties=ties).tree
    assert (tree.split(0).threshold, node_table(tree, 0).best.ties) == (threshold, 2)


def test_c45_passes_over_a_high_ratio_with_a_low_gain():
    # rare: gain 0.108, ratio 0.230. broad: gain 0.400, ratio 0.172. Their average gain is 0.254.
    y = list("aaaa" + "bbbb" + "aabb" * 3)
    frame = pd.DataFrame({"rare": list("rr") + list("c" * 18), "broad": np.repeat(list("vwxyz"), 4), "y": y})
    table = node_table(grow(frame, algorithm="c45").model.grown, 0)
    assert [row.score for row in table.candidates] == pytest.approx([0.230, 0.172], abs=5e-4)
    assert [row.standing for row in table.candidates] == [Standing.BELOW_AVERAGE, Standing.COMPETES]
    assert (table.chosen.feature, table.average_gain) == (1, pytest.approx(0.254, abs=5e-4))


def test_many_categories_and_classes_still_find_a_clean_grouping():
    frame = pd.DataFrame({"x": [f"k{i % 18}" for i in range(180)], "y": [f"c{i % 3}" for i in range(180)]})
    result = grow(frame, algorithm="cart")
    assert (result.tree.leaves[0], accuracy(result, frame)) == (3, 1)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_one_linear_test_replaces_the_staircase(task):
    points = np.random.default_rng(1).random((400, 2))
    margin = points[:, 0] + 2 * points[:, 1] - 1.5
    frame = pd.DataFrame(points, columns=["a", "b"]).assign(
        y=np.sign(margin) if task != "regression" else margin
    )
    staircase, linear = (grow(frame, task=task, linear=linear).tree for linear in (False, True))
    assert [c for _, c in linear.split(0).terms] == pytest.approx([1, 2], rel=0.03)
    assert linear.gain[0] > staircase.gain[0]
    assert task == "regression" or linear.leaves[0] == 2 < 10 < staircase.leaves[0]


@pytest.mark.parametrize(
    ("bins", "expected"),
    [
        (Bins("x", edges=(20, 0, 10)), {"(−∞, 0]": 1, "(0, 10]": 4, "(10, 20]": 1, "(20, ∞)": 2}),
        (Bins("x", "width", count=2), {"(−∞, 20]": 6, "(20, ∞)": 2}),
        (Bins("x", "quantiles", count=2), {"(−∞, 6.5]": 4, "(6.5, ∞)": 4}),
    ],
)
def test_bins_give_one_branch_for_each_interval(bins, expected):
    frame = pd.DataFrame({"x": [0, 1, 2, 3, 10, 20, 30, 40], "y": list("aaaabbbb")})
    result = grow(frame, bins=[bins])
    assert {
        labels.branch_label(result.tree, n): result.tree.weight[n] for n in result.tree.children(0)
    } == expected
    assert result.predict(pd.DataFrame({"x": [-5, 99]})).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"algorithm": "c5"}, "algorithm"),
        ({"max_depth": -1}, "max-depth"),
        ({"alpha": float("nan")}, "alpha"),
        ({"min_leaf": 0}, "min-leaf"),
        ({"depth": 3}, "depth"),
        ({"criterion": "variance"}, "regression"),
        ({"alpha": 0.1, "confidence": 0.1}, "one pruning method"),
        ({"bins": [Bins("colour", "width")]}, "colour"),
        ({"algorithm": "c45", "target": "weight", "task": "regression"}, "C4.5"),
    ],
)
def test_a_bad_option_is_named(options, named):
    with pytest.raises(InputError, match=named):
        grow(read("contradictory_rows"), **options)


def test_a_gain_of_zero_stays_zero_in_a_large_and_nearly_pure_table():
    # A third of each class has each value, so the feature says nothing.
    frame = pd.DataFrame({"x": ["a", "b", "b"] * 160_000, "y": ["rare"] * 3 + ["common"] * 479_997})
    assert grow(frame).tree.reason(0) == Stop.ZERO_GAIN
