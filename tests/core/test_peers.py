"""The same trees as Weka, scikit-learn and rpart give on public data."""

import json

import numpy as np
import pytest

from dtree_core import grow
from dtree_core.explain.candidates import node_table
from dtree_core.pruning.cost_complexity import cost_complexity_path
from dtree_core.text import labels
from tests.core.public_data import SUMMARY, cases, expected_text, frame_of, grown, weka_lines
from tests.paths import PUBLIC, needs_public

pytestmark = needs_public


def check_against_weka(tree, text):
    lines = weka_lines(text)
    assert len(lines) == len(tree.nodes) - 1
    for node, (depth, feature, operator, value, label, rows, errors) in zip(
        tree.nodes[1:], lines, strict=True
    ):
        split = tree.split(tree.parent[node])
        assert (tree.depth[node] - 1, split.subject()) == (depth, feature)
        if operator == "=":
            assert labels.branch_label(tree, node) == value
        else:
            assert (split.threshold, tree.branch(node)) == (
                pytest.approx(float(value), abs=1e-6),
                operator == ">",
            )
        assert tree.is_leaf(node) == (label is not None)
        if label == "null":
            assert tree.weight[node] == 0
        elif label:
            assert labels.prediction_text(tree, node) == label
        if rows:
            figures = (float(rows), float(errors or 0))
            assert (tree.weight[node], tree.errors[node]) == pytest.approx(figures, abs=0.00501)


@pytest.mark.parametrize("peer", ["j48", "j48_unpruned"])
@pytest.mark.parametrize("name", cases("j48"))
def test_c45_equals_j48(name, peer):
    result = grown(name, "c45", unpruned=peer == "j48_unpruned")
    check_against_weka(result.tree, expected_text(name, peer))
    right = result.predict(frame_of(name)) == frame_of(name)[SUMMARY[name]["target"]]
    assert right.sum() == SUMMARY[name][peer]["train_correct"]


@pytest.mark.parametrize("name", cases("j48_arff"))
def test_c45_equals_j48_on_arff(name):
    from dtree_app.tables.reader import read_table

    path = PUBLIC / SUMMARY[name]["original"]
    frame = read_table(path.read_bytes(), path.name).frame
    check_against_weka(grow(frame, algorithm="c45").tree, expected_text(name, "j48_arff"))


@pytest.mark.parametrize("name", cases("id3"))
def test_id3_equals_wekas(name):
    tree = grown(name, "id3").tree
    check_against_weka(tree, expected_text(name, "id3"))
    root = json.loads((PUBLIC / "expected" / f"{name}.root-gain.json").read_text())
    for candidate in node_table(tree, 0).candidates:
        feature = candidate.split.subject()
        assert candidate.measures["information_gain"] == pytest.approx(root["root_info_gain"][feature])
        assert candidate.measures["gain_ratio"] == pytest.approx(root["root_gain_ratio"][feature])


def pairs(tree, root, flipped=lambda node, theirs: False):
    """Each of our nodes with the peer's node in the same place."""
    waiting = [(0, root)]
    while waiting:
        node, theirs = waiting.pop()
        assert tree.is_leaf(node) == ("left" not in theirs)
        assert tree.weight[node] == theirs["n"]
        yield node, theirs
        if "left" in theirs:
            sides = [theirs["left"], theirs["right"]]
            waiting += zip(tree.children(node), sides[::-1] if flipped(node, theirs) else sides, strict=True)


@pytest.mark.parametrize("name", cases("sklearn"))
def test_cart_equals_scikit_learn(name):
    peer = json.loads(expected_text(name, "sklearn"))
    for criterion in {"gini", "entropy", "squared_error"} & set(peer):
        expected, ours = peer[criterion], criterion.replace("squared_error", "variance")
        if expected["tie_free_tree"]:
            tree = grown(name, "cart", criterion=ours, max_depth=expected["tie_free_depth"]).tree
            for node, theirs in pairs(tree, expected["tie_free_tree"]):
                assert tree.impurity[node] == pytest.approx(theirs["impurity"], abs=1e-9)
                if "feature" in theirs:
                    assert tree.split(node).subject() == theirs["feature"]
                    assert tree.split(node).threshold == pytest.approx(theirs["threshold"], rel=1e-6)
        tree = grown(name, "cart", criterion=ours, max_depth=expected["same_partition_depth"]).tree
        path = expected["same_partition_ccp_path"]
        last_of_tie = np.append(np.diff(path["ccp_alphas"]) > 1e-12, True)
        steps = cost_complexity_path(tree)
        assert [step.alpha for step in steps] == pytest.approx(np.array(path["ccp_alphas"])[last_of_tie])
        assert [step.cost for step in steps] == pytest.approx(np.array(path["impurities"])[last_of_tie])


def check_rpart_split(tree, node, candidate, theirs):
    assert candidate.split.subject() == theirs["feature"]
    assert tree.weight[node] * candidate.measures["gini_gain"] == pytest.approx(theirs["improve"])
    if "threshold" in theirs:
        assert candidate.split.threshold == pytest.approx(theirs["threshold"])
    elif candidate.ties == 1:
        sides = {frozenset(candidate.split.categories(side)) for side in (0, 1)}
        assert sides == {frozenset(theirs["left_values"]), frozenset(theirs["right_values"])}


@pytest.mark.parametrize("name", cases("rpart"))
def test_cart_equals_rpart(name):
    peer = json.loads(expected_text(name, "rpart"))
    tree = grown(name, "cart", min_split=20, min_leaf=7, max_depth=3).tree
    root = {row.split.subject(): row for row in node_table(tree, 0).candidates}
    for theirs in peer["root_splits"]:
        check_rpart_split(tree, 0, root[theirs["feature"]], theirs)

    def flipped(node, theirs):
        return tree.tally.stats[:, tree.first_child[node]].tolist() != theirs["left"]["counts"]

    assert list(tree.data.classes) == peer["classes"]
    for node, theirs in pairs(tree, peer["tree_cp_negative"], flipped):
        assert tree.tally.stats[:, node].tolist() == theirs["counts"]
        if "feature" in theirs:
            check_rpart_split(tree, node, node_table(tree, node).chosen, theirs)
