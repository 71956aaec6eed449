from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PROJECTOR, expect_step, settle, stage, tree_node, visit

# PlayTennis, depth-first: three steps for each of 3 tests, two for each of 5 leaves, then the summary.
LAST = 3 * 3 + 5 * 2
OUTLOOK, SUNNY, OVERCAST, RAIN = range(4)


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def shown(page):
    return stage(page).locator(".node:visible")


def open_grow(page, query="", step=0):
    visit(page, f"/?{query}&step={step}")
    expect_step(page, step)


def test_the_tree_grows_in_place_and_nothing_shows_before_its_step(page):
    open_grow(page)
    expect(stage(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("tab", name="Working")).to_be_in_viewport(ratio=1)
    root = tree_node(page, OUTLOOK)
    place = root.bounding_box()
    expect(shown(page)).to_have_count(1)
    assert "Outlook" not in root.inner_text() + root.get_attribute("title")
    press(page, "ArrowRight")
    press(page, "PageDown")
    expect_step(page, 2)
    expect(root).to_contain_text("Outlook?")
    expect(shown(page).locator(".branch")).to_have_text(["", "Sunny", "Overcast", "Rain"])
    press(page, "End")
    expect_step(page, LAST)
    headings = ["Outlook?", "Humidity?", "No", "Yes", "Yes", "Wind?", "Yes", "No"]
    expect(shown(page).locator(".heading")).to_have_text(headings)
    assert root.bounding_box() == place
    press(page, "Home")
    expect(shown(page)).to_have_count(1)


def test_forty_fast_presses_lose_none_and_the_link_keeps_the_step(page):
    open_grow(page, "dataset=penguins")
    entries = page.evaluate("history.length")
    press(page, "ArrowRight", 40)
    expect_step(page, 40)
    page.wait_for_url("**step=40*")
    settle(page)
    expect_step(page, 40)
    assert page.evaluate("history.length") == entries
    page.reload()
    expect_step(page, 40)


def test_presses_made_while_a_new_tree_is_on_its_way_count_in_it(page):
    held = None

    def relay(browser_side):
        def pass_on(message):
            browser_side.send(message) if held is None else held.append(partial(browser_side.send, message))

        browser_side.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/stream", relay)
    open_grow(page, step=LAST)
    held = []
    page.get_by_role("combobox", name="Dataset").click()
    page.get_by_role("option", name="Vampires").click()
    press(page, "PageDown", 3)
    press(page, "PageUp")
    expect_step(page, LAST - 1)  # the old tree is still there
    while held:
        held.pop(0)()
    held = None
    expect(tree_node(page, 0)).to_contain_text("Shadow?")
    page.wait_for_url("**dataset=vampires&step=2")
    expect_step(page, 2)


def test_a_clicked_node_shows_its_table_until_the_next_step(page):
    open_grow(page, step=2)
    tree_node(page, RAIN).click()
    expect(stage(page)).to_have_attribute("data-panel-node", str(RAIN))
    # Mitchell's figures for Rain: Wind gains all 0.971 bits, and Temperature 0.020.
    panel = stage(page).locator(".panel")
    expect(panel.get_by_role("row").filter(has_text="Wind")).to_contain_text("0.971")
    expect(panel.get_by_role("row").filter(has_text="Temperature")).to_contain_text("0.020")
    press(page, "ArrowRight")
    expect_step(page, 3)
    expect(stage(page)).to_have_attribute("data-panel-node", "")


def test_a_clicked_node_offers_the_way_back_to_the_step(page):
    open_grow(page, step=2)
    back = stage(page).get_by_role("button", name="Back to step 2")
    for leave in (back.click, lambda: press(page, "Escape")):
        tree_node(page, RAIN).click()
        expect(stage(page)).to_have_attribute("data-panel-node", str(RAIN))
        expect(stage(page).locator(".sentence")).to_be_hidden()
        leave()
        expect(stage(page)).to_have_attribute("data-panel-node", "")
        expect(back).to_be_hidden()
    expect_step(page, 2)


def test_a_node_is_reached_by_the_keyboard_alone(page):
    open_grow(page, step=2)
    stage(page).get_by_role("button", name="Lecture mode").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "Enter"):
        press(page, key)
    expect(stage(page)).to_have_attribute("data-panel-node", str(OVERCAST))
    expect_step(page, 2)


def test_keys_are_left_to_a_field_but_not_to_a_clicked_tab(page):
    open_grow(page, step=5)
    field = page.get_by_role("combobox", name="Dataset")
    field.click()
    field.fill("ris")
    press(page, "ArrowLeft", 3)
    press(page, "i")
    expect(field).to_have_value("iris")
    expect_step(page, 5)
    press(page, "Escape")
    page.get_by_role("tab", name="Rows").click()
    press(page, "ArrowRight")
    expect_step(page, 6)
    expect(page.get_by_role("tab", name="Rows")).to_have_attribute("aria-selected", "true")


def test_another_order_keeps_the_node_and_changes_what_comes_next(page):
    open_grow(page, step=5)  # Sunny has just split
    page.get_by_role("button", name="Steps").click()
    page.get_by_text("Breadth-first").click()
    page.wait_for_url("**order=breadth-first*")
    settle(page)
    expect(stage(page).locator(".node.current")).to_have_attribute("data-node", str(SUNNY))
    press(page, "ArrowRight")
    expect(stage(page).locator(".node.current")).to_have_attribute("data-node", str(OVERCAST))


def test_play_runs_to_the_end_and_stops(page):
    open_grow(page, step=LAST - 2)
    stage(page).get_by_role("button", name="Play", exact=True).click()
    expect(stage(page).get_by_role("button", name="Pause")).to_be_visible()
    expect_step(page, LAST)
    expect(stage(page).get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_large_tree_folds_and_a_click_or_a_step_opens_a_stub(page):
    open_grow(page, "dataset=cars")
    press(page, "End")
    expect(stage(page).locator(".node.current")).to_have_count(0)
    stub = stage(page).locator("[data-opens]:visible").first
    settle(page)
    assert 250 <= stage(page).locator(".node").count() <= 320
    hidden = stub.get_attribute("data-opens")
    stub.click()
    expect(tree_node(page, hidden)).to_be_in_viewport(ratio=1)
    expect(stage(page)).to_have_attribute("data-panel-node", hidden)

    stage(page).get_by_role("slider", name="Step").fill("700")
    expect_step(page, 700)
    current = stage(page).locator(".node.current")
    expect(current).to_be_in_viewport(ratio=1)
    expect(current).not_to_contain_class("small")


def test_lecture_mode_fills_the_screen_and_a_clicker_drives_it(page):
    open_grow(page, "vote=true")
    stage(page).get_by_role("button", name="Lecture mode").click()
    expect(stage(page)).to_contain_class("lecture-mode")
    assert stage(page).bounding_box() == {"x": 0, "y": 0, **PROJECTOR}
    press(page, "PageDown")
    expect_step(page, 1)
    expect(stage(page).locator(".panel")).to_contain_text("Outlook")
    expect(stage(page)).not_to_contain_text("0.247")
    press(page, "PageDown")
    expect(stage(page).locator(".panel")).to_contain_text("0.247")
    expect(stage(page).locator(".controls")).to_have_css("opacity", "0")
    press(page, "Escape")
    expect(stage(page)).not_to_contain_class("lecture-mode")


def test_lecture_mode_starts_large_and_can_overrule(page):
    open_grow(page, "dataset=restaurant&lecture=true", step=2)
    root, menu = tree_node(page, 0), stage(page).get_by_role("combobox", name="Overrule")
    assert root.bounding_box()["height"] > PROJECTOR["height"] / 6
    menu.focus()
    menu.select_option(label="Type")
    expect(stage(page).locator(".sentence")).to_contain_text(
        "You chose Type, whose information gain is 0.000"
    )
    press(page, "PageDown")
    expect_step(page, 3)
    press(page, "PageUp")
    menu.select_option(label="Let the algorithm choose")
    expect(root).to_contain_text("Pat?")
    expect(stage(page)).to_contain_class("lecture-mode")


def test_fit_undoes_a_pan_and_a_zoom(page):
    page.emulate_media(reduced_motion="reduce")
    open_grow(page, step=2)
    root = tree_node(page, OUTLOOK)
    place = root.bounding_box()
    root.hover()
    page.mouse.down()
    page.mouse.move(place["x"] + place["width"] / 2 + 60, place["y"] + place["height"] / 2, steps=3)
    page.mouse.up()
    assert root.bounding_box()["x"] == pytest.approx(place["x"] + 60, abs=1)
    expect(root).not_to_contain_class("selected")
    stage(page).get_by_role("button", name="Zoom out").click()
    assert root.bounding_box()["width"] < place["width"]
    stage(page).get_by_role("button", name="Fit the tree").click()
    assert root.bounding_box() == place
