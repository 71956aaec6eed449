"""Every node of the classroom tables, against figures worked out with exact fractions."""

import json
import subprocess
import sys

import pandas as pd
import pytest

from dtree_core import grow
from dtree_core.criteria import CRITERIA
from dtree_core.explain.candidates import node_table, threshold_curve
from dtree_core.pruning.methods import Stop
from dtree_core.pruning.stopping import coefficient_of_variation
from dtree_core.search.routing import rows_at
from dtree_core.text import labels
from dtree_core.text.rules import tree_text
from tests.paths import DATASETS, ROOT, TEXTBOOK

NAMES = sorted(path.stem for path in TEXTBOOK.glob("*.json"))
OUR_MEASURE = {"gain": "information_gain", "split_info": "split_information", "sdr": "std_reduction"}
REASONS = {"pure": {Stop.PURE}, "remaining features constant": {Stop.NO_FEATURE}}


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


def load(name, **options):
    book = json.loads((TEXTBOOK / f"{name}.json").read_text("utf-8"))
    frame = pd.read_csv(DATASETS / f"{name}.csv", dtype=str, keep_default_na=False)
    return book, grow(frame, book["target"], **options).tree


def test_there_are_ten_tables():
    assert len(NAMES) == 10


@pytest.mark.parametrize("name", NAMES)
def test_every_node(name):
    book, tree = load(name)
    nodes = {
        tuple(labels.branch_label(tree, step).replace("≤", "<=") for step in tree.lineage(node)[1:]): node
        for node in tree.nodes
        if tree.weight[node] > 0
    }
    assert len(nodes) == len(book["nodes"])
    for expected in book["nodes"]:
        node = nodes[tuple(branch.removesuffix(".0") for _, branch in expected["path"])]
        assert rows_at(tree, node).row.tolist() == expected["rows"]
        check_tally(tree, tree.tally[node : node + 1], expected)
        if tree.data.classes:
            assert labels.prediction_text(tree, node) == expected["prediction"]
        if expected["chosen"] is None:
            assert tree.reason(node) in REASONS[expected["leaf_reason"]]
        else:
            check_table(tree, node, expected)


def check_tally(tree, tally, expected):
    assert tally.weight[0] == expected["n"]
    if tree.data.classes:
        counts = dict(zip(tree.data.classes, tally.stats[:, 0], strict=True))
        assert {name: count for name, count in counts.items() if count} == expected["counts"]
    else:
        assert tally.mean[0] == close(expected["mean"])
        assert coefficient_of_variation(tally)[0] == close(expected["cv"])
    for name in ("entropy", "gini", "misclassification") if tree.data.classes else ("variance", "std"):
        assert tally.impurity(CRITERIA[name])[0] == close(expected[name])


def check_table(tree, node, expected):
    table = node_table(tree, node)
    name = {candidate: candidate.split.subject() for candidate in table.candidates}
    assert name[table.chosen] == name[table.best] == expected["chosen"]
    assert [name[candidate] for candidate in table.tied] == expected["tied"]
    empty = [labels.branch_label(tree, child) for child in tree.children(node) if not tree.weight[child]]
    assert empty == expected.get("empty_branches", [])
    splittable = {feature: row for feature, row in expected["candidates"].items() if row["splittable"]}
    assert list(name.values()) == list(splittable)

    for candidate, row in zip(table.candidates, splittable.values(), strict=True):
        figures = {OUR_MEASURE.get(key, key): value for key, value in row.items() if isinstance(value, float)}
        assert getattr(candidate.split, "threshold", None) == figures.pop("threshold", None)
        assert {key: candidate.measures[key] for key in figures} == close(figures)
        filled = [at for at, weight in enumerate(candidate.branches.weight) if weight]
        for at, branch in zip(filled, sorted_like_ours(tree, candidate, row["branches"]), strict=True):
            check_tally(tree, candidate.branches[at : at + 1], branch)
        if "all_thresholds" in row:
            thresholds, gains = threshold_curve(tree, node, candidate.feature)
            assert thresholds.tolist() == [cut["threshold"] for cut in row["all_thresholds"]]
            assert gains.tolist() == close([cut["gain"] for cut in row["all_thresholds"]])
            assert candidate.ties == max(1, len(row["tied_thresholds"]))


def sorted_like_ours(tree, candidate, branches):
    categories = tree.data.features[candidate.feature].categories
    return [branches[name] for name in categories or branches if name in branches]


@pytest.mark.parametrize("name", NAMES)
def test_each_criterion_picks_its_own_root(name):
    criteria = {"gain_ratio": "gain-ratio", "gini_index": "gini", "sdr": "std"}
    criteria |= {
        "misclassification_index": "misclassification",
        "gain": "entropy",
        "average_error": "variance",
    }
    for measure, winners in load(name)[0]["nodes"][0]["best_by"].items():
        _, tree = load(name, criterion=criteria[measure], stop_at_zero_gain=False)
        assert tree.split(0).subject() == winners[0]


@pytest.mark.parametrize("arguments", [["play_tennis.csv", "Day"], ["points.csv", "#"]])
def test_the_textbook_learner_prints_our_tree(arguments):
    name, *ignored = arguments
    command = [sys.executable, "-X", "utf8", "-m", "dtree_core.textbook", DATASETS / name, *ignored]
    printed = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    assert printed == f"{tree_text(grow(pd.read_csv(DATASETS / name, dtype=str)).tree)}\n"
