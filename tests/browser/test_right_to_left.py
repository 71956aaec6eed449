"""Where a browser really puts the pieces of a condition whose names run from right to left."""

import pandas as pd
import pytest

from dtree_app.render import escape
from dtree_app.render.exports.offline import offline_html
from dtree_app.render.exports.solution import solution_html
from dtree_app.render.panels.rule_table import rule_table
from dtree_core import grow
from dtree_core.explain.steps import Walkthrough
from dtree_core.text.rules import rules
from tests.browser.harness import expect_step
from tests.paths import FAULTS

# For each visible text that has the pieces in order and on one line: how far left each piece stands.
PLACES = """pieces => {
  const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, boxes = [];
    let end = 0;
    for (const piece of pieces) {
      const start = node.data.indexOf(piece, end), range = new Range();
      if (start < 0) break;
      range.setStart(node, start);
      range.setEnd(node, end = start + piece.length);
      boxes.push(range.getBoundingClientRect());
    }
    if (boxes.length === pieces.length && boxes.every(box => box.width && box.top < boxes[0].bottom - 4))
      found.push(boxes.map(box => box.left));
  }
  return found;
}"""


def assert_left_to_right(page, *pieces):
    found = page.evaluate(PLACES, list(pieces))
    assert found
    assert all(places == sorted(places) for places in found)


@pytest.fixture(scope="module")
def model():
    return grow(pd.read_csv(FAULTS / "hebrew.csv")).model


def test_rules_and_solutions(page, model):
    for html in (rule_table(model.tree, rules(model.tree)[0]), solution_html(model, "Hebrew")):
        page.set_content(html)
        assert_left_to_right(page, "17.5", "<", "גיל", "≤", "25")
    assert_left_to_right(page, "מזג", "=", "שמש")


def test_the_viewers_sentence_and_table(page, model, tmp_path):
    file = tmp_path / "walkthrough.html"
    file.write_text(offline_html(Walkthrough(model), "Hebrew"), encoding="utf-8")
    page.goto(f"{file.as_uri()}#step=2")
    expect_step(page, 2)
    assert_left_to_right(page, "גיל", "≤", "17.5")


def test_a_name_of_several_words_still_reads_from_the_right(page):
    page.set_content(escape.html("حالة الطقس in {مشمس, ممطر} › العمر > 30"))
    assert_left_to_right(page, "الطقس", "{", "مشمس", "ممطر", "العمر", ">", "30")
    ((first, second),) = page.evaluate(PLACES, ["حالة", "الطقس"])
    assert first > second
