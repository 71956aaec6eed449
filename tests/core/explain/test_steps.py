import pandas as pd
import pytest

from dtree_core import grow
from dtree_core.explain.steps import Phase, Walkthrough
from dtree_core.text import labels
from tests.paths import DATASETS


def model(name, **options):
    return grow(pd.read_csv(DATASETS / f"{name}.csv", dtype=str, keep_default_na=False), **options).model


def visits(walk):
    return [labels.branch_label(walk.model.stopped, node) for node in walk.nodes[1:]]


def test_the_three_orders():
    tennis = model("play_tennis")
    assert visits(Walkthrough(tennis)) == ["Sunny", "High", "Normal", "Overcast", "Rain", "Weak", "Strong"]
    assert visits(Walkthrough(tennis, "breadth-first"))[:3] == ["Sunny", "Overcast", "Rain"]
    # The right-hand split removes a squared error of 200, the left-hand one of 2.
    numbers = grow(pd.DataFrame({"x": [1, 2, 3, 4], "y": [0, 2, 100, 120]})).model
    assert visits(Walkthrough(numbers, "best-first"))[:4] == ["> 2.5", "≤ 3.5", "> 3.5", "≤ 2.5"]


def test_a_node_shows_its_rows_then_its_candidates_then_its_decision():
    walk = Walkthrough(model("play_tennis"))
    assert [walk.position(step).phase for step in range(4)] == ["rows", "candidates", "decision", "rows"]
    assert len(walk) == 3 * 3 + 5 * 2 + 1
    assert walk.appears[[1, 2, 3]].tolist() == [2, 2, 2]
    assert (walk.position(-5), walk.position(99).phase) == (walk.position(0), Phase.DONE)


def test_candidates_can_come_one_at_a_time():
    walk = Walkthrough(model("play_tennis"), one_by_one=True)
    assert [walk.position(step).shown for step in range(6)] == [None, 1, 2, 3, 4, None]


@pytest.mark.parametrize("order", ["breadth-first", "best-first"])
def test_a_position_survives_a_change_of_order(order):
    restaurant = model("restaurant")
    before, after = Walkthrough(restaurant), Walkthrough(restaurant, order)
    for step in range(len(before)):
        assert after.position(after.carry_over(step, before)) == before.position(step)


def test_a_position_under_a_cut_moves_up_to_it():
    full, stump = Walkthrough(model("play_tennis")), Walkthrough(model("play_tennis", max_depth=1))
    position = stump.position(stump.carry_over(6, full))  # the rows of Sunny, High
    assert (stump.model.stopped.path(position.node), position.phase) == ((0,), Phase.DECISION)


def test_c45_grows_first_and_prunes_after():
    walk = Walkthrough(model("votes", algorithm="c45", missing="?"))
    leaves = [walk.tree_at(step).leaves[0] for step in range(walk.growth_steps - 1, len(walk) - 1)]
    assert (leaves[0], leaves[-1]) == (walk.model.grown.leaves[0], 6)  # J48's published tree has 6 leaves
    assert leaves == sorted(set(leaves), reverse=True)
