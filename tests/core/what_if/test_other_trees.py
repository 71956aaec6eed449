"""Overruling, comparing, stumps, resampling and the exact search."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_core.errors import InputError
from dtree_core.explain.candidates import node_table
from dtree_core.model import fit
from dtree_core.prediction import error
from dtree_core.pruning import by_hand
from dtree_core.reading import Reading, prepare
from dtree_core.settings import Forced, Settings
from dtree_core.splits import NO_TEST
from dtree_core.what_if import smallest
from dtree_core.what_if.bootstrap import regrown, resample, winning_roots
from dtree_core.what_if.comparison import first_parting, summarise
from dtree_core.what_if.smallest import Contradiction, smallest_tree
from dtree_core.what_if.stumps import stump
from tests.bundled import model_of


def refit(model, new_settings):
    return fit(model.sample.source, new_settings, full=True)


def column(model, name):
    return [feature.name for feature in model.tree.data.features].index(name)


def forced(model, path, name, threshold=None, group=None):
    node = model.grown.find(path)
    (row,) = [c for c in node_table(model.grown, node).candidates if c.feature == column(model, name)]
    return refit(model, by_hand.force(model, node, row.split, threshold, group))


def table(rows):
    """Each row is some category codes, then a class."""
    frame = pd.DataFrame([[f"v{code}" for code in row] for row in rows]).add_prefix("f")
    return prepare(frame, Reading(target=frame.columns[-1], keep=list(frame.columns[:-1]))).data


# Overruling.


def test_accent_first_gives_the_vampires_a_larger_tree():
    greedy = model_of("vampires")
    yours = forced(greedy, (), "Accent")
    # On paper: Garlic or Shadow then settles each of the three accents.
    assert summarise(greedy.tree, greedy.sample).leaves == 4
    assert summarise(yours.tree, yours.sample).leaves == 7
    assert error(yours.tree, yours.tree.data) == 0
    assert yours.tree.forced.tolist() == [True] + [False] * (len(yours.tree.forced) - 1)
    assert by_hand.greedy(yours.settings) == greedy.settings


def test_the_user_groups_the_categories_of_a_two_way_test():
    greedy = refit(model_of("play_tennis"), Settings.preset("cart"))
    tree = forced(greedy, (), "Outlook", group=["Sunny"]).grown
    # Sunny has 2 Yes and 3 No, and the other days 7 and 2.
    assert tree.weight[list(tree.children(0))].tolist() == [5, 9]
    gini_after = 5 / 14 * 12 / 25 + 9 / 14 * 28 / 81
    assert node_table(tree, 0).chosen.measures["gini_index"] == pytest.approx(gini_after)
    assert forced(greedy, (), "Outlook", group=["Overcast"]).settings.forced == (Forced((), "Outlook"),)
    for group in ([], ["Fog"], ["Sunny", "Overcast", "Rain"]):
        with pytest.raises(InputError, match="same way"):
            forced(greedy, (), "Outlook", group=group)


def test_forcing_drops_the_edits_under_the_node_and_keeps_the_others():
    model = forced(forced(model_of("play_tennis"), (0,), "Wind"), (2,), "Temperature")
    model = forced(model, (0, 0), "Temperature")
    model = refit(model, by_hand.end_branch(model, model.grown.find((0, 1))))
    assert model.settings.cut == ((0, 1),)
    model = forced(model, (0,), "Temperature")
    assert set(model.settings.forced) == {Forced((2,), "Temperature"), Forced((0,), "Temperature")}
    assert model.settings.cut == ()


def test_forcing_under_a_cut_lifts_the_cut():
    model = model_of("play_tennis", cut=((),))
    assert forced(model, (0,), "Wind").tree.split(1).feature == column(model, "Wind")


def test_a_whole_tree_can_be_built_by_hand():
    model = forced(forced(model_of("play_tennis"), (), "Humidity"), (0,), "Wind")
    for path in ((0, 0), (0, 1), (1,)):
        model = refit(model, by_hand.end_branch(model, model.grown.find(path)))
    summary = summarise(model.tree, model.sample)
    # High and Weak is 2 to 2, High and Strong 1 to 2, and Normal 6 to 1.
    assert (summary.leaves, summary.tests, summary.depth) == (3, 2, 2)
    assert summary.training_error == pytest.approx(4 / 14)


def test_a_test_can_go_where_growth_saw_no_gain():
    model = fit(table([(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]), Settings(), full=True)
    assert model.tree.is_leaf(0) and by_hand.can_split(model, 0)
    assert forced(model, (), "f1").tree.leaves[0] == 4


def test_a_pure_node_takes_no_test():
    model = model_of("play_tennis")
    assert not by_hand.can_split(model, model.grown.find((1,)))


def test_a_threshold_of_ones_own_routes_the_rows():
    tree = forced(model_of("points"), (), "x1", 0.45).tree
    assert (tree.split(0).threshold, tree.weight[1], tree.weight[2]) == (0.45, 4, 6)
    assert forced(model_of("points"), (), "x1", 0.1).tree.weight[1] == 1


@pytest.mark.parametrize("threshold", [0.05, 0.9, 7])
def test_a_threshold_that_parts_no_rows_gets_a_message(threshold):
    with pytest.raises(InputError, match=r"every row here the same way.*at least 0\.1 and below 0\.9"):
        forced(model_of("points"), (), "x1", threshold)


def test_a_kept_test_outlasts_a_stopping_rule():
    model = forced(model_of("play_tennis", max_depth=1), (0,), "Wind")
    assert model.tree.is_leaf(1) and by_hand.lost_tests(model) == [1]
    kept = refit(model, by_hand.keep(model, 1))
    assert not kept.tree.is_leaf(1) and by_hand.lost_tests(kept) == []


# Comparing.


def test_trees_part_at_the_highest_difference():
    greedy = model_of("play_tennis")
    yours = forced(forced(greedy, (0,), "Humidity"), (2,), "Temperature")
    parting = first_parting(yours.tree, greedy.tree)
    assert yours.tree.path(parting.left) == greedy.tree.path(parting.right) == (2,)
    assert first_parting(greedy.tree, model_of("play_tennis", "c45").tree) is None


def test_two_names_for_one_threshold_are_no_difference():
    greedy = model_of("points")
    low, _ = greedy.tree.split(0).gap
    name = greedy.tree.data.features[greedy.tree.split(0).feature].name
    assert first_parting(forced(greedy, (), name, low).tree, greedy.tree) is None


def test_play_tennis_stumps_make_the_errors_of_one_rule():
    """Witten and Frank's 1R table gives 4, 5, 4 and 5 errors."""
    model = model_of("play_tennis")
    stumps = [stump(model, column(model, name)) for name in ("Outlook", "Temperature", "Humidity", "Wind")]
    assert [round(14 * error(tree, tree.data)) for tree in stumps] == [4, 5, 4, 5]
    assert [tree.leaves[0] for tree in stumps] == [3, 3, 2, 2]


@pytest.mark.parametrize(
    ("name", "algorithm"), [("play_tennis", "id3"), ("points", "c45"), ("play_time", "cart")]
)
def test_the_roots_counted_are_those_of_trees_grown_on_the_resamples(name, algorithm):
    model = model_of(name, algorithm)
    roots = winning_roots(model)
    assert sorted(number for root in roots for number in root.resamples) == list(range(200))
    assert len(roots) > 1
    for root in roots:
        for number in root.resamples[:4]:
            split = regrown(model, number).grown.split(0)
            assert (split.feature if split else NO_TEST) == root.feature


def test_resamples_follow_the_seed():
    first, again, other = (resample(model_of("iris", seed=seed), 3) for seed in (0, 0, 1))
    assert first.tolist() == again.tolist() != other.tolist()
    assert len(first) == 150 and len(np.unique(first)) == pytest.approx(150 * 0.632, abs=12)


# The exact search.


def every_size(rows, unused, categories):
    """The leaves of every consistent tree, by trying them all."""
    if len({row[-1] for row in rows}) <= 1:
        return {1}
    sizes = set()
    for feature in unused:
        totals = {0}
        for value in categories[feature]:
            below = every_size([row for row in rows if row[feature] == value], unused - {feature}, categories)
            totals = {total + size for total in totals for size in below}
        sizes |= totals
    return sizes


@settings(max_examples=120)
@given(st.data())
def test_the_exact_search_agrees_with_brute_force(draw):
    widths = draw.draw(st.lists(st.integers(2, 3), min_size=2, max_size=4))
    cells = st.tuples(*(st.integers(0, width - 1) for width in widths))
    labelled = draw.draw(st.dictionaries(cells, st.integers(0, 2), min_size=3, max_size=14))
    rows = [(*key, label) for key, label in labelled.items()] * 2
    categories = [{row[feature] for row in rows} for feature in range(len(widths))]
    data = table(rows)
    tree = smallest_tree(data)
    assert error(tree, data) == 0
    assert tree.leaves[0] == min(every_size(rows, set(range(len(widths))), categories))


def test_the_exact_search_sees_past_a_tempting_feature():
    """The class is f1 xor f2. f0 agrees with it in six rows of eight, so greedy growth starts there."""
    rows = [(a ^ b ^ (twist and a == b), a, b, a ^ b) for a in (0, 1) for b in (0, 1) for twist in (0, 1)]
    data = table([tuple(map(int, row)) for row in rows])
    assert fit(data, smallest.consistent_settings("entropy")).tree.leaves[0] == 5
    tree = smallest_tree(data)
    assert Counter(tree.splits.feature[tree.branches > 0].tolist()) == {1: 1, 2: 2}
    assert not tree.forced.any()


def test_contradicting_rows_are_named():
    with pytest.raises(Contradiction, match="No consistent tree exists: rows 2 and 4 agree"):
        smallest_tree(table([(0, 0, 0), (1, 0, 1), (0, 0, 0), (1, 0, 0), (1, 1, 1)]))


@pytest.mark.parametrize(("name", "cause"), [("iris", "is a number"), ("votes", "at most 12 features")])
def test_the_exact_search_refuses_what_is_past_its_limits(name, cause):
    with pytest.raises(InputError, match=cause):
        smallest_tree(model_of(name).tree.data)


def test_the_exact_search_gives_up_at_its_budget(monkeypatch):
    monkeypatch.setattr(smallest, "MAX_SETS", 10)
    with pytest.raises(InputError, match="gave up after 10"):
        smallest_tree(model_of("restaurant").tree.data)
