"""Cutting and restoring nodes by hand, under every method."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_core.model import fit
from dtree_core.prediction import predict
from dtree_core.pruning.by_hand import cut_node, has_own_test, restore_node
from dtree_core.text.rules import tree_text
from tests.core.pruning.tables import (
    METHODS,
    full_model,
    inner,
    leaves,
    noisy_frame,
    pruned_models,
    raising_model,
)


def without_branches(tree, node):
    return {int(other) for other in tree.nodes if node not in tree.lineage(other)[:-1]}


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method["method"])
@pytest.mark.parametrize("algorithm", ["cart", "c45"])
def test_a_cut_removes_just_that_subtree_and_restoring_undoes_it(algorithm, method):
    model = full_model(noisy_frame(1), algorithm=algorithm, **method)
    assert inner(model.tree)
    for node in sorted(inner(model.tree))[:8]:
        cut = model.repruned(cut_node(model, node))
        assert set(cut.tree.nodes) == without_branches(model.tree, node)
        assert restore_node(cut, node) == model.settings


@settings(max_examples=60)
@given(pruned_models(), st.lists(st.integers(0, 999), min_size=1, max_size=6))
def test_any_series_of_edits_does_as_asked(example, clicks):
    data, model = example
    for click in clicks:
        node, before = click % len(model.grown.parent), model.tree
        if node in inner(before):
            model = model.repruned(cut_node(model, node))
            assert set(model.tree.nodes) == without_branches(before, node)
        else:
            model = model.repruned(restore_node(model, node))
            assert node in model.tree.nodes
            assert model.tree.branches[node] == model.grown.branches[node]
    assert tree_text(fit(data, model.settings).tree) == tree_text(model.tree)


def raised_node(model):
    return next(
        node for node in model.tree.nodes if node in inner(model.tree) and not has_own_test(model, node)
    )


def test_a_node_in_a_raised_subtree_can_be_cut():
    model = raising_model()
    node = next(child for child in model.tree.children(raised_node(model)) if child in inner(model.tree))
    cut = model.repruned(cut_node(model, node))
    assert set(cut.tree.nodes) == without_branches(model.tree, node)
    assert cut.tree.weight[node] == model.tree.weight[node] >= model.grown.weight[node]
    assert restore_node(cut, node) == model.settings


def test_restoring_a_raised_node_gives_it_its_own_test_back():
    model = raising_model()
    node = raised_node(model)
    restored = model.repruned(restore_node(model, node)).tree
    assert restored.split(node) == model.grown.split(node) != model.tree.split(node)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_restoring_a_deep_ghost_brings_back_only_the_way_to_it(task):
    model = full_model(noisy_frame(task=task), max_depth=0)
    grown = model.grown
    node = next(node for node in inner(grown) if grown.depth[node] == 4)
    restored = model.repruned(restore_node(model, node))
    assert inner(restored.tree) == set(grown.lineage(node))
    again = restored.repruned(cut_node(restored, node))
    assert inner(again.tree) == set(grown.lineage(node)[:-1])
    assert node in leaves(again.tree)


def test_a_path_that_leads_nowhere_changes_nothing():
    model = full_model(noisy_frame())
    edited = model.repruned(replace(model.settings, cut=((9, 9),), restored=((0,) * 99,)))
    assert (predict(edited.tree, model.tree.data.x) == model.tree.data.y).all()
