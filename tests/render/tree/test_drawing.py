from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pygraphviz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_app.render.tree import drawing
from dtree_app.render.tree.cards import Cards
from dtree_app.render.tree.folding import NODES_DRAWN, fold
from dtree_app.render.viewer.scene import scene_starts, step_scene, tree_scene
from dtree_core import grow
from dtree_core.explain.steps import Phase, Walkthrough
from tests.paths import CASES, DATASETS


def grown(path, **options):
    return grow(pd.read_csv(path, keep_default_na=False), **options)


def texts(svg):
    return [text.text.strip("\xa0") for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def noise(rows):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.random(rows).round(3), "kind": random.choice(list("abcd"), rows)})
    return grow(
        frame.assign(z=random.integers(9, size=rows), y=random.choice(["no", "yes"], rows)),
    )


@pytest.fixture(scope="module")
def tennis():
    return grown(DATASETS / "play_tennis.csv")


@pytest.fixture(scope="module")
def large():
    return noise(1500).tree


@pytest.fixture(scope="module")
def chain():
    return grown(CASES / "deep_chain.csv", algorithm="cart").tree


def test_the_picture_is_mitchells_tree(tennis):
    shown = texts(drawing.picture(tennis.tree, "svg"))
    assert [text for text in shown if text in ("Outlook?", "Humidity?", "Wind?", "Temperature?")] == [
        *("Outlook?", "Humidity?", "Wind?")
    ]
    assert {"Sunny", "Overcast", "Rain", "14 rows", "entropy 0.940", "entropy 0.971"} <= set(shown)


@pytest.mark.parametrize(
    ("file_format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("dot", b"digraph")]
)
def test_formats(tennis, file_format, start):
    assert drawing.picture(tennis.tree, file_format).startswith(start)


def test_the_lines_of_a_node_are_centred_in_any_font(tennis):
    svg = ElementTree.fromstring(drawing.picture(tennis.tree, "svg"))
    nodes = svg.findall(".//{*}g[@class='node']")
    anchors = [
        {(text.get("text-anchor"), text.get("x")) for text in node.findall("{*}text")} for node in nodes
    ]
    assert [[anchor for anchor, _ in lines] for lines in anchors] == [["middle"]] * 8


def test_a_picture_at_a_step_holds_nothing_of_later_steps(tennis):
    walkthrough = Walkthrough(tennis.model)
    stages = (drawing.so_far(walkthrough, step) for step in (0, 2))
    first, split = (texts(drawing.picture(tree, "svg", waiting)) for tree, waiting in stages)
    assert first.count("?") == 1 and "Outlook?" not in first and "Sunny" not in first
    assert split.count("?") == 3 and "Outlook?" in split and "Humidity?" not in split


def test_shares_of_rows_that_add_up_to_one_are_one_row(tennis):
    tree = tennis.tree
    nearly_one = replace(tree.tally, weight=np.full(len(tree.weight), 0.7 + 0.2 + 0.1))
    assert Cards(replace(tree, tally=nearly_one))[0].rows == "1 row"


def test_special_characters_are_shown_as_they_stand():
    frame = pd.read_csv(CASES / "dot_special_characters.csv", keep_default_na=False)
    tree = grow(frame, keep=[frame.columns[0]]).tree
    for svg in (drawing.picture(tree, "svg"), drawing.small_svg(tree)):
        assert set(frame.iloc[:, 0]) <= {text.replace("\xa0", " ") for text in texts(svg)}


def test_a_single_class_is_one_leaf():
    tree = grown(CASES / "single_class.csv").tree
    assert {"pass", "3 rows", "entropy 0.000"} <= set(texts(drawing.picture(tree, "svg")))
    assert len(tree_scene(tree, "").content["nodes"]) == 1


def test_a_constant_numeric_target_is_drawn():
    tree = grown(CASES / "constant_target.csv", task="regression").tree
    assert {"0.100", "var 0.000"} <= set(texts(drawing.picture(tree, "svg")))


def test_a_deep_chain_is_whole_in_dot_and_folded_in_a_picture(chain):
    assert len(pygraphviz.AGraph(string=drawing.picture(chain, "dot").decode())) == 2399
    assert any(text.startswith("+") for text in texts(drawing.small_svg(chain)))


def test_the_bottom_of_a_deep_chain_has_a_stub_above_it(chain):
    deepest = int(chain.depth.argmax())
    scene = tree_scene(chain, "", deepest)
    assert deepest in scene.opened and 0 not in scene.drawn
    assert "stub" in scene.content["nodes"][0]


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.sampled_from([20, NODES_DRAWN]))
def test_folding_counts_every_node_once_and_opens_the_focus(large, pick, limit):
    focus = int(large.nodes[pick % len(large.nodes)])
    slots = fold(large, focus, limit=limit)
    drawn = [slot.node for slot in slots if not slot.folded]
    assert len(slots) <= limit + 8
    assert len(set(drawn)) + sum(slot.folded for slot in slots) == len(large.nodes) > limit
    assert {focus, *large.children(focus)} <= set(drawn)


def test_excess_siblings_fold_and_their_stub_opens_the_next_ones():
    frame = pd.DataFrame({"town": [f"t{k}" for k in range(400)] * 3, "y": ["a", "b"] * 600})
    tree = grow(frame).tree
    *_, stub = fold(tree)
    assert stub.label == "+380 nodes"
    assert [slot.folded for slot in fold(tree, stub.node) if slot.folded] == [20, 360]


def test_a_long_subset_is_shortened_and_says_how_many_it_leaves_out():
    frame = pd.DataFrame({"town": [f"town {k:02}" for k in range(40)] * 3, "y": ["a", "b"] * 60})
    card = Cards(grow(frame, algorithm="cart").tree)[1]
    assert card.branch == "town 00, town 02 +18 more"
    assert "town 38" in card.full_branch


def test_boxes_never_overlap_and_siblings_keep_their_order(large):
    levels = {}
    for node in tree_scene(large, "").content["nodes"]:
        levels.setdefault(node["y"], []).append(node)
    for level in levels.values():
        for left, right in pairwise(level):
            assert left["x"] + left["w"] / 2 <= right["x"] - right["w"] / 2


def test_each_pruning_step_has_its_node_in_its_scene_even_after_raising():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.choice(list("abc"), (120, 5)))
    frame["y"] = np.where((frame[0] == "a") ^ (random.random(120) < 0.3), "y", "n")
    walkthrough = Walkthrough(grow(frame, algorithm="c45").model)
    assert any(cut.raised is not None for cut in walkthrough.model.cuts)
    assert len(scene_starts(walkthrough, NODES_DRAWN)) > 2
    for step in range(walkthrough.growth_steps, len(walkthrough)):
        position, scene = walkthrough.position(step), step_scene(walkthrough, step, "").content
        assert scene["from"] <= step <= scene["to"]
        marked = [node["id"] for node in scene["nodes"] if step in (node.get("cutAt"), node.get("raisedAt"))]
        assert marked == ([position.node] if position.phase == Phase.CUT else [])
