"""The sliders' fast path and cross-validation, against growing everything again."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.tree import DecisionTreeRegressor

from dtree_core import Bins
from dtree_core.model import fit
from dtree_core.prediction import error, predict
from dtree_core.pruning.cost_complexity import cost_complexity_path
from dtree_core.pruning.methods import Stop
from dtree_core.scoring import validation
from dtree_core.scoring.validation import Estimate, Validation, can_validate, fold_of_rows, validation_error
from dtree_core.text.rules import tree_text
from dtree_core.what_if import subtrees
from dtree_core.what_if.slider_values import MOST_POSITIONS, moved, positions, shortest_between
from dtree_core.what_if.sweep import Sweep, sweep, validated, with_ghosts
from tests.core.pruning.tables import full_model, leaves, noisy_frame, pruned_models, raising_model
from tests.paths import CASES, DATASETS

BY_FIGURE = [
    "max_depth",
    "min_split",
    "min_gain",
    "min_impurity",
    "min_cv",
    "max_leaves",
    "alpha",
    "size_penalty",
]
SLIDERS = [*BY_FIGURE, "significance", "confidence"]


def plain_estimate(data, model, pruning):
    """Grows a tree afresh for each fold, stopping rules and all."""
    fold = fold_of_rows(model)
    masks = [None] if len(model.sample.held_out_rows) else [fold == k for k in set(fold)]
    losses = []
    for mask in masks:
        refit = fit(data, pruning, held_out=mask)
        rows = refit.sample.held_out
        predicted = predict(refit.tree, rows.x)
        losses += list(1.0 * (predicted != rows.y) if data.classes else (predicted - rows.y) ** 2)
    return pytest.approx((np.mean(losses), np.std(losses) / math.sqrt(len(losses))), abs=1e-7)


def check_sweep(data, model, name, validated_at):
    swept = validated(sweep(model, name), model, Validation(model))
    for at, value in enumerate(swept.values):
        tree = fit(data, moved(model.settings, name, value)).tree
        assert swept.leaves[at] == tree.leaves[0]
        assert swept.training[at] == pytest.approx(error(tree, tree.data), abs=1e-12)
    for at in {at % len(swept.values) for at in validated_at}:
        assert swept.validation[at] == plain_estimate(
            data, model, moved(model.settings, name, swept.values[at])
        )


@settings(max_examples=30)
@given(pruned_models(), st.sampled_from(SLIDERS), st.integers(0, 40))
def test_a_sweep_equals_refitting_at_each_position(example, name, at):
    data, model = example
    assume(model.settings.method != "reduced-error" or name not in ("alpha", "size_penalty", "confidence"))
    check_sweep(data, model, name, [at])


@pytest.mark.parametrize("name", ["confidence", "max_depth"])
def test_a_sweep_equals_refitting_where_subtrees_are_raised(name):
    model = raising_model(gaps=True)
    check_sweep(model.sample.source, model, name, [8])


def test_small_memory_limits_change_no_figure(monkeypatch):
    model = full_model(noisy_frame(0, 60, gaps=0.3), max_depth=3)
    monkeypatch.setattr(subtrees, "_FIRST_ROWS", 3)
    monkeypatch.setattr(subtrees, "_ENTRIES", 40)
    monkeypatch.setattr(validation, "_NODES_KEPT", 100)
    check_sweep(model.sample.source, model, "min_split", [0, 5])


def test_each_fold_is_grown_once(monkeypatch):
    model, grown, grow_tree = full_model(noisy_frame(0, 40)), [], validation.grow_tree
    monkeypatch.setattr(validation, "grow_tree", lambda *args: grown.append(1) or grow_tree(*args))
    folds = Validation(model)
    for name in ("alpha", "max_depth"):
        validated(sweep(model, name), model, folds)
    assert len(grown) == 10


def test_cross_validation_equals_scikit_learns_on_the_same_folds():
    frame = noisy_frame(2, 300, "regression", text=False)
    model = full_model(frame, algorithm="cart", min_leaf=10, alpha=0.03)
    peer = DecisionTreeRegressor(min_samples_leaf=10, ccp_alpha=0.03, random_state=0)
    predicted = cross_val_predict(peer, frame.iloc[:, :-1], frame.y, cv=PredefinedSplit(fold_of_rows(model)))
    assert validation_error(model).error == pytest.approx(((predicted - frame.y) ** 2).mean())


def test_leave_one_out_of_a_single_leaf_on_play_tennis():
    # Without any one row the majority is still Yes, so just the 5 No rows are wrong.
    model = full_model(pd.read_csv(DATASETS / "play_tennis.csv"), max_depth=0)
    assert validation_error(model) == pytest.approx((5 / 14, math.sqrt(5 / 14 * 9 / 14 / 14)))


@pytest.mark.parametrize(("rows", "folds"), [(19, 19), (20, 10), (153, 10)])
def test_folds_are_even_stratified_and_seeded(rows, folds):
    frame = noisy_frame(0, rows)
    fold = fold_of_rows(full_model(frame))
    counts = pd.crosstab(fold, frame.y, margins=True).iloc[:-1]
    assert len(counts) == folds
    assert (counts.max() - counts.min() <= 1).all()
    assert (fold == fold_of_rows(full_model(frame))).all()
    assert (fold != fold_of_rows(full_model(frame, seed=1))).any()


def test_hand_edits_have_a_held_out_error_but_none_by_cross_validation():
    assert validation_error(full_model(noisy_frame(), cut=[(0,)])) is None
    model = full_model(noisy_frame(), cut=[(0,)], holdout=0.3)
    assert len(model.sample.held_out) == 45
    assert validation_error(model).error == error(model.tree, model.sample.held_out)


def test_one_row_cannot_be_validated():
    assert not can_validate(full_model(pd.DataFrame({"x": [1], "y": ["a"]})))


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "c45"},
        {"algorithm": "cart", "alpha": 0.01, "linear": True},
        {"method": "reduced-error"},
        {"bins": [Bins("a", "quantiles"), Bins("b", "width")]},
    ],
)
def test_nothing_about_validation_rows_reaches_the_tree(options):
    frame = noisy_frame(4, gaps=0.1)
    hidden = np.arange(len(frame)) >= 100
    spoilt = frame.copy()
    spoilt.loc[hidden, ["a", "b", "c"]] *= -3.7
    spoilt.loc[hidden, "d"], spoilt.loc[hidden, "y"] = "new", "no"
    alone = full_model(frame[~hidden], **options)
    for table in (frame, spoilt):
        data = full_model(table).sample.source
        assert tree_text(fit(data, alone.settings, held_out=hidden).tree) == tree_text(alone.tree)


@settings(max_examples=60)
@given(pruned_models(), st.sampled_from(BY_FIGURE), st.lists(st.floats(0, 1), min_size=8, max_size=8))
def test_a_slider_reaches_every_tree_that_its_setting_can_give(example, name, shares):
    _, model = example
    assume(model.settings.method != "reduced-error" or name not in ("alpha", "size_penalty"))
    values = positions(model, name)
    assume(len(values) < MOST_POSITIONS)

    def tree_at(value):
        return frozenset(leaves(model.repruned(moved(model.settings, name, value)).tree))

    whole = name in ("max_depth", "min_split", "max_leaves")
    tried = [1 + round(45 * share**2) if whole else round(2 * share**3, 6) for share in shares]
    assert set(map(tree_at, tried)) <= set(map(tree_at, values))


def test_a_large_tree_has_a_spread_of_positions_and_its_own_value():
    model = full_model(noisy_frame(0, 1000, "regression"), alpha=0.012345)
    swept = sweep(model, "alpha")
    assert MOST_POSITIONS - 2 <= len(swept.values) <= MOST_POSITIONS + 1
    assert swept.values[swept.place_of(model)] == 0.012345
    assert (swept.leaves[0], swept.leaves[-1]) == (model.grown.leaves[0], 1)
    assert swept.leaves == sorted(swept.leaves, reverse=True)


@pytest.mark.parametrize(
    ("low", "high", "short"), [(0.5, 25, 4), (0.0123, 0.0131, 0.013), (0.2, 0.3, 0.24), (0, 0.08, 0.04)]
)
def test_a_position_is_a_short_number_inside_its_interval(low, high, short):
    assert shortest_between(low, high) == short


def test_tied_cuts_are_one_position():
    model = full_model(pd.read_csv(CASES / "pruning_path_tie.csv"), algorithm="cart", task="regression")
    swept = sweep(model, "alpha")
    assert (swept.leaves, swept.training) == ([4, 2, 1], [0, 1, 26])
    assert swept.values[0] == 0 and 0.5 < swept.values[1] < 25 < swept.values[2]
    sizes = [
        model.repruned(moved(model.settings, "alpha", a)).tree.leaves[0] for a in (0.499, 0.5, 24.99, 25)
    ]
    assert sizes == [4, 2, 2, 1]


def test_a_deep_chain_is_pruned_without_recursion():
    model = full_model(pd.read_csv(CASES / "deep_chain.csv"), algorithm="cart")
    swept = sweep(model, "max_depth")
    assert swept.leaves == [1200 if depth is None else depth + 1 for depth in swept.values]
    assert (swept.training[0], swept.training[-1]) == (0.5, 0)
    assert cost_complexity_path(model.grown)[-1].leaves == 1
    assert model.repruned(moved(model.settings, "alpha", 1)).cuts[-1].node == 0
    assert model.repruned(replace(model.settings, method="merge")).tree.leaves[0] == 1200


def test_the_best_and_the_one_standard_error_positions():
    errors = [Estimate(e, 0.02) for e in (0.30, 0.20, 0.20, 0.215, 0.23, 0.50)]
    swept = Sweep("alpha", list(range(6)), [], [60, 20, 9, 5, 3, 1], [], errors)
    assert (swept.best(), swept.one_standard_error()) == (2, 3)


@pytest.mark.parametrize("gaps", [0, 0.1])
def test_the_drawn_tree_without_its_ghosts_is_the_current_tree(gaps):
    for model in (raising_model(gaps), full_model(noisy_frame(gaps=gaps), alpha=0.02, max_depth=5)):
        whole, swept = with_ghosts(model), sweep(model, "max_depth")
        drawn = whole.cut(swept.cuts(whole)[swept.place_of(model)], Stop.BY_HAND)
        assert tree_text(drawn) == tree_text(model.tree)
