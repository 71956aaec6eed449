"""Overrule, Compare and the decision surface, as a user meets them."""

import re

from playwright.sync_api import expect

from tests.browser.actions import choose, open_tab, press
from tests.browser.harness import PROJECTOR, drag, settle, stage, tree_node, visit

# Each region is one closed piece of a fill's path.
_REGIONS = """count => count === [...document.querySelectorAll('[class*="_surface"] path.js-fill')]
    .reduce((sum, fill) => sum + (fill.getAttribute("d") || "").split("M").length - 1, 0)"""


def expect_leaves(page, *counts):
    expect(page.locator(".summaries th[scope=row] + td")).to_have_text(list(map(str, counts)))


def expect_regions(page, count):
    page.wait_for_function(_REGIONS, arg=count)


def expect_finding(page, text):
    expect(page.locator(".finding")).to_contain_text(text)


def expect_in_view(locator):
    box = locator.bounding_box()
    assert box["y"] + box["height"] <= PROJECTOR["height"]


def test_overrule_the_root_compare_and_undo(page):
    visit(page, "/?dataset=vampires&vote=true")
    open_tab(page, "Overrule")
    expect(page.get_by_role("combobox", name="Test at the root")).to_have_value("Shadow")  # and no score
    expect_leaves(page, 4)
    choose(page, "Test at the root", "Accent")
    press(page, "Use this test")
    expect_leaves(page, 7, 4)
    expect_in_view(page.get_by_role("button", name="See them side by side"))
    expect(tree_node(page, 0)).to_contain_text("Accent?")

    page.get_by_role("button", name="See them side by side").click()
    expect_finding(page, "They part at the root: you chose Accent")
    press(page, "Undo")
    expect(page.get_by_text("Your tree is still the greedy one")).to_be_visible()


def test_a_grouping_of_ones_own_goes_into_the_link(page):
    visit(page, "/?algorithm=cart&step=2")
    open_tab(page, "Overrule")
    page.locator(".stMultiSelect").get_by_role("button", name="Clear all").click()
    choose(page, "First branch", "Sunny")
    page.keyboard.press("Escape")
    press(page, "Use this test")
    page.wait_for_url("**Sunny**")
    page.reload()
    expect(stage(page).locator(".sentence")).to_contain_text(
        "You chose Outlook = Sunny, whose Gini index is 0.394"
    )


def test_build_a_tree_by_hand(page):
    visit(page, "/?dataset=points&step=99")
    open_tab(page, "Overrule")
    choose(page, "Test at the root", "x1")
    threshold = page.get_by_role("spinbutton", name="Threshold")
    threshold.fill("5")
    threshold.press("Enter")
    settle(page)
    press(page, "Use this test")
    expect(page.get_by_text("sends every row here the same way")).to_be_visible()

    threshold.fill("0.45")
    threshold.press("Enter")
    settle(page)
    press(page, "Use this test")
    for node, branch in ((1, "≤"), (2, ">")):
        tree_node(page, node).click()
        expect(page.get_by_text(re.compile(f"Test under x1 \\W?{branch}"))).to_be_visible()
        press(page, "Make it a leaf")
    expect(page.locator(".summaries th[scope=row] + td").first).to_have_text("2")
    # Two of the four rows on the left are right, and three of the six on the right.
    expect(page.locator(".summaries")).to_contain_text("50.0%")
    press(page, "Back to the greedy tree")
    expect(page.locator(".summaries")).not_to_contain_text("Yours")


def test_the_surface_is_cut_as_the_steps_advance(page):
    visit(page, "/?dataset=iris&step=1")
    open_tab(page, "Surface")
    expect_regions(page, 1)
    expect(page.locator(".surface-notes")).to_contain_text("sepal length (cm) = 5.8")
    stage(page).get_by_role("button", name="Next").first.click()
    expect_regions(page, 2)
    choose(page, "Up", "sepal length")
    expect(page.locator(".surface-notes")).to_contain_text("petal width (cm) = 1.3")


def test_the_surface_heals_while_a_slider_is_dragged(page):
    visit(page, "/prune?dataset=points&max_depth=1")
    page.get_by_role("radio", name="Surface").click()
    expect_regions(page, 2)
    drag(page, stage(page).get_by_role("slider", name=re.compile("depth", re.I)), 0, release=False)
    expect_regions(page, 1)


def test_two_trees_side_by_side(page):
    visit(page, "/compare?dataset=vampires&view=criteria&left=entropy&right=gain-ratio")
    expect_finding(page, "takes Garlic (gain ratio 0.364, against 0.323 for Shadow)")
    for index in (0, 1):
        expect(stage(page, index)).to_contain_text("they part here")
    expect_in_view(page.get_by_text("Cross-validated accuracy").last)
    choose(page, "Right", "Gini")
    expect_finding(page, "the same way at every node")
    expect(page).to_have_url(re.compile("right=gini"))

    page.get_by_role("radio", name="Algorithms").click()
    expect_finding(page, "ID3")
    visit(page, "/compare?dataset=play_time&view=pruned&max_depth=1")
    expect_finding(page, "the pruned tree stops because the maximum depth of 1")


def test_stumps_instability_and_the_smallest_tree(page):
    visit(page, "/compare?dataset=restaurant&view=stumps")
    expect(page.locator(".stump")).to_have_count(10)
    expect(page.locator(".stump.best")).to_contain_text(re.compile(r"Pat.*0\.541"))
    expect_in_view(page.locator(".stumps-legend"))

    page.get_by_role("radio", name="Instability").click()
    expect_finding(page, "In 200 resamples")
    shown = page.get_by_text(re.compile(r"^Resample \d+$"))
    before = shown.inner_text()
    press(page, "Another resample")
    expect(shown).not_to_have_text(before)

    page.get_by_role("radio", name="Smallest tree").click()
    expect_finding(page, "Greedy growth needs 8 leaves where")
    choose(page, "Dataset", "Poisonous fruit")
    expect(page.get_by_text("No consistent tree exists")).to_be_visible()
