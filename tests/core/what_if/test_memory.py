"""Columns with very many categories give trees that are nearly all empty leaves."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from dtree_core.errors import InputError
from dtree_core.prediction import error
from dtree_core.pruning.methods import Stop
from dtree_core.scoring.validation import Validation
from dtree_core.what_if.slider_values import moved
from dtree_core.what_if.sweep import sweep, validated
from tests.core.pruning.tables import full_model


def shops(rows, categories, classes=3):
    random = np.random.default_rng(0)
    sizes = {"zip": categories, "shop": categories, "y": classes}
    return pd.DataFrame(
        {name: [f"{name}{k}" for k in random.integers(size, size=rows)] for name, size in sizes.items()}
    )


def test_sliders_and_folds_cost_no_more_than_a_few_trees():
    tracemalloc.start()
    try:
        model = full_model(shops(2_000, 350))
        one_tree = tracemalloc.get_traced_memory()[0]
        validated(sweep(model, "alpha"), model, Validation(model))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(model.grown.parent) > 50 * 2_000
    assert peak < 4 * one_tree


def test_held_out_rows_that_end_in_empty_leaves_are_scored_as_predicted():
    model = full_model(shops(300, 25), holdout=0.3)
    swept = validated(sweep(model, "alpha"), model, Validation(model))
    trees = [model.repruned(moved(model.settings, "alpha", value)).tree for value in swept.values]
    expected = [error(tree, model.sample.held_out) for tree in trees]
    assert [estimate.error for estimate in swept.validation] == pytest.approx(expected)


def test_a_tree_that_cannot_be_finished_stops_in_proportion_to_its_rows():
    tree = full_model(shops(6_000, 2_000)).grown
    assert len(tree.parent) <= 4 * 6_000 and Stop.BUDGET in tree.stop


@pytest.mark.parametrize("limit", [50_000, 1_000_000])
def test_a_fixed_limit_is_filled_to_within_one_test(limit):
    tree = full_model(shops(6_000, 2_000), max_nodes=limit).grown
    assert limit - 2_000 < len(tree.parent) <= limit


@pytest.mark.parametrize("limit", [0, 1_000_001, 2.5])
def test_the_limit_has_a_range(limit):
    with pytest.raises(InputError, match="max-nodes must be a whole number from 1 to 1,000,000"):
        full_model(shops(10, 2), max_nodes=limit)
