"""Each NAME.json was saved by release 0.1.0, and NAME.txt is the tree that it gave."""

import json

import pandas as pd
import pytest

from dtree_app.workspace import saved
from dtree_app.workspace.carrying import suited
from dtree_app.workspace.migrations import from_format_1
from dtree_app.workspace.workspace import Screen, Work
from dtree_core import DecisionTree
from dtree_core.model import fit
from dtree_core.reading import Reading, prepare
from dtree_core.settings import Settings
from tests.paths import ROOT

FORMAT_1 = sorted((ROOT / "tests" / "data" / "released" / "format-1").glob("*.json"))


@pytest.mark.parametrize("path", FORMAT_1, ids=lambda path: path.stem)
def test_format_1_keeps_its_tree(path):
    content = path.read_bytes()
    frame, opened = saved.loads(saved.dumps(*saved.loads(content)))  # and keeps it when it is saved again
    table = prepare(frame, opened.work.reading)
    tree = DecisionTree(table, fit(table.data, suited(opened.work.settings, table.data)[0]))
    assert opened.step == json.loads(content)["step"]
    assert str(tree).strip() == path.with_suffix(".txt").read_text("utf-8").strip()


def test_only_the_target_is_added_where_the_guesses_agree():
    frame = pd.DataFrame({"id": ["1", "2", "3"], "sky": ["a", "a", "b"], "go": ["y", "n", "n"]})
    assert from_format_1(frame, Reading(), Settings())[1] == Reading(target="go")


def test_a_table_that_had_no_tree_keeps_its_choices():
    frame = pd.DataFrame({"sky": ["a", "b"], "day": ["2024-01-01", "2024-01-02"]})
    assert from_format_1(frame, Reading(keep="sky"), Settings())[1] == Reading(keep="sky")


@pytest.mark.parametrize(
    ("version", "rows", "declared", "limit"),
    [(1, 1_000, 2, 1_000_000), (1, 500, 2_000, 1_000_000), (1, 999, 2, None), (2, 1_000, 2, None)],
)
def test_format_1_keeps_its_limit_on_nodes_where_a_tree_could_reach_it(version, rows, declared, limit):
    shop = pd.Categorical(["s0"] * rows, [f"s{k}" for k in range(declared)])
    frame = pd.DataFrame({"shop": shop, "go": "y"})
    document = json.loads(saved.dumps(frame, Screen(Work("Shops")))) | {"version": version}
    _, opened = saved.loads(saved.dumps(*saved.loads(json.dumps(document).encode())))
    assert opened.work.settings.max_nodes == limit
