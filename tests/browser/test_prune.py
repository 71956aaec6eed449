import re
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.harness import PROJECTOR, drag, settle, stage, tree_node, visit

# PlayTennis has five pure leaves. At depth 1 it gets 4 of its 14 rows wrong, and as one leaf 5.
OUTLOOK, SUNNY, OVERCAST, RAIN, HIGH = range(5)


def open_prune(page, query=""):
    visit(page, f"/prune?{query}")
    expect(stage(page).locator(".readouts dd").nth(2)).to_contain_text("±", timeout=60_000)
    settle(page)
    expect(page.get_by_test_id("stProgress")).to_have_count(0)


def slider(page, name):
    return stage(page).locator(f'[data-slider="{name}"]')


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").click()


def expect_tree(page, leaves, training, ghosts):
    readouts = stage(page).locator(".readouts dd")
    expect(readouts.nth(0)).to_have_text(str(leaves))
    expect(readouts.nth(1)).to_have_text(training)
    expect(stage(page).locator(".node.ghost")).to_have_count(ghosts)


def expect_link(page, pattern):
    expect(page).to_have_url(re.compile(pattern))


def marker_x(page):
    """Found and measured at once, since Plotly replaces its shapes whenever it redraws."""
    marker = '.st-key-prune_curve .shapelayer path[data-index="0"]'
    measure = "marker => document.querySelector(marker)?.getBoundingClientRect().x"
    return page.wait_for_function(measure, arg=marker).json_value()


def test_the_tree_comes_before_the_chart_and_crowded_leaves_share_one_size(page):
    page.add_init_script("""new MutationObserver(() => {
      if (!document.querySelector(".st-key-prune_curve")) return;
      window.nodesBeforeChart ??= window.treeMailboxes?.prune?.viewer?.tree.shown.length ?? 0;
    }).observe(document, { childList: true, subtree: true })""")
    visit(page, "/prune?dataset=cars&max_depth=3")
    expect(page.locator(".st-key-prune_curve")).to_be_visible()
    assert page.evaluate("nodesBeforeChart") > 0
    leaves = stage(page).locator('.node[data-face="leaf"]:not(.ghost)')
    boxes = sorted((leaf.bounding_box() for leaf in leaves.all()), key=lambda box: box["x"])
    assert len(boxes) == 2**3
    assert min(box["height"] for box in boxes) > 50
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))


def test_ghosts_readouts_and_the_marker_follow_a_drag_before_its_release(page):
    open_prune(page)
    expect(slider(page, "alpha")).to_be_enabled()
    box = stage(page).bounding_box()
    assert box["y"] + box["height"] <= PROJECTOR["height"]
    start, place = marker_x(page), tree_node(page, HIGH).bounding_box()

    drag(page, slider(page, "alpha"), 1, release=False)
    expect_tree(page, 1, "35.7%", ghosts=7)
    expect(stage(page).locator(".readouts dd").last).to_have_text("35.7% ± 12.8")
    assert marker_x(page) > start + 200
    assert tree_node(page, HIGH).bounding_box() == place
    assert "alpha" not in page.url
    page.mouse.up()
    expect_link(page, "alpha=0.3")
    expect_tree(page, 1, "35.7%", ghosts=7)


def test_sliders_combine_and_reset_and_a_ghost_names_its_rule(page):
    open_prune(page)
    drag(page, slider(page, "max_depth"), 0.5)
    expect_tree(page, 3, "28.6%", ghosts=4)
    expect(page.locator(".st-key-prune_curve")).to_contain_text("Maximum depth")
    tree_node(page, HIGH).click()
    expect(page.locator(".verdict").first).to_contain_text("at Outlook = Sunny, by the depth limit")

    press(page, "More rules")
    expect(slider(page, "min_split")).to_be_enabled()
    drag(page, slider(page, "min_split"), 1)
    expect_tree(page, 1, "35.7%", ghosts=7)
    expect_link(page, "(?=.*depth=1)(?=.*split=15)")
    press(page, "Reset")
    expect_tree(page, 5, "0.0%", ghosts=0)


def test_a_node_is_cut_and_restored_by_hand(page):
    open_prune(page)
    tree_node(page, SUNNY).click()
    expect(page.locator(".node-panel .won")).to_contain_text(re.compile("Humidity.*0.971"))
    press(page, "Cut here")
    expect_tree(page, 4, "14.3%", ghosts=2)
    expect(stage(page).locator(".readouts dd").last).to_have_text("–")
    expect(page.locator(".verdict").first).to_have_text("Cut here by hand.")
    press(page, "Restore")
    expect_tree(page, 5, "0.0%", ghosts=0)

    drag(page, slider(page, "max_depth"), 0)
    expect_link(page, "depth=0")
    tree_node(page, RAIN).click()
    expect(page.locator(".node-panel h3")).to_have_text("Outlook = Rain")
    press(page, "Restore")
    expect_tree(page, 4, "14.3%", ghosts=2)


def test_cut_by_cut_shows_each_cuts_arithmetic(page):
    open_prune(page)
    page.get_by_text("Cut by cut").click()
    press(page, "Step through every cut")
    expect(stage(page).locator(".sentence")).to_contain_text("The weakest link is the test on Outlook")
    expect(stage(page).locator(".panel")).to_contain_text("(0.940 − 0.000) ÷ (5 − 1) = 0.235")
    expect(stage(page).locator(".node.ghost")).to_have_count(7)
    page.keyboard.press("ArrowRight")
    expect(stage(page).locator(".sentence")).to_contain_text("Pruning is finished")


def test_the_noisy_table_overfits_and_one_standard_error_finds_its_four_regions(page):
    open_prune(page)
    # Its true rule, x1 > 4 and x2 > 3, or x2 > 8, takes four leaves.
    press(page, "Open a noisy table")
    expect(stage(page).locator(".legend")).to_contain_text("class")
    press(page, "One standard error: 4 leaves")
    expect(stage(page).locator(".readouts dd").first).to_have_text("4")
    page.get_by_role("link", name="Predict").click()
    expect_link(page, "predict.*alpha=")


def test_another_method_and_a_held_out_share_on_a_numeric_target(page):
    open_prune(page, "dataset=play_time")
    press(page, "Rows and noise")
    page.get_by_role("slider", name="Held-out share").press("End")
    page.keyboard.press("Escape")
    expect(stage(page).locator(".readouts dt").nth(2)).to_have_text("Held-out MSE")
    expect(tree_node(page, 0)).to_contain_text("7 rows")
    page.get_by_role("combobox", name="Post-pruning method").click()
    expect(page.get_by_role("option")).to_have_text(["Cost-complexity", "Error + λ·size", "Reduced-error"])
    page.get_by_role("option", name="Error + λ·size").click()
    expect(slider(page, "size_penalty")).to_be_enabled()
    drag(page, slider(page, "size_penalty"), 1)
    expect(stage(page).locator(".readouts dd").first).to_have_text("1")
