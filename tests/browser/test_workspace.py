"""The workspace is never lost or contradicted. test_walk.py mixes these acts at random."""

import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.actions import choose, go_to, open_tab, press, saved_columns, upload
from tests.browser.harness import expect_step, settle, stage, tree_node, visit
from tests.paths import ROOT
from tests.tables.sample_files import xlsx


def toggle_menu(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()
    settle(page)


def notice(page):
    return page.locator(".notice")


def test_a_closed_menu_changes_nothing(page):
    visit(page, "/?dataset=play_tennis&step=1")
    for _ in range(2):
        toggle_menu(page, "Growth")
    choose(page, "Algorithm", "CART")
    page.keyboard.press("PageDown")
    expect(stage(page).locator(".sentence")).to_contain_text("0.357")  # Han, Kamber and Pei's Gini index
    choose(page, "Algorithm", "C4.5")
    page.keyboard.press("PageUp")
    page.wait_for_url("**/?dataset=play_tennis&algorithm=c45&step=1")

    toggle_menu(page, "Growth")
    page.get_by_text("Rightmost column").click()
    page.wait_for_url("**ties=last*")
    toggle_menu(page, "Growth")
    press(page, "Undo")
    page.keyboard.press("PageDown")
    page.wait_for_url("**/?dataset=play_tennis&algorithm=c45&step=2")


def test_another_table_opens_clean_and_says_what_stayed_behind(page):
    visit(page, "/prune?dataset=noisy&label_noise=0.3&max_depth=3")
    for _ in range(2):
        toggle_menu(page, "Rows and noise")
    choose(page, "Dataset", "Iris")
    expect(notice(page)).to_contain_text("30% label noise")
    page.get_by_role("slider", name="Maximum depth").press("ArrowLeft")
    page.wait_for_url(lambda url: "dataset=iris&max_depth=" in url and "noise" not in url)


def test_a_link_restores_the_whole_screen_and_names_what_cannot_apply(page):
    link = "/?dataset=penguins&step=5&node=1&panel=surface&across=body_mass_g&up=bill_depth_mm"
    visit(page, f"{link}&feature=wings&colour=red")
    expect(stage(page)).to_have_attribute("data-panel-node", "1")
    expect(page.get_by_role("combobox", name="Across")).to_have_value("Across: body_mass_g")
    expect(notice(page)).to_contain_text("feature=“wings”")
    expect(notice(page)).to_contain_text("colour=“red”")
    assert page.url.endswith(link)
    visit(page, "/prune?dataset=iris&alpha=0.1&cut_by_cut=true&cut_step=1")
    expect(stage(page).locator(".counter")).to_contain_text("step 1 of")
    expect(notice(page)).to_have_count(0)
    assert "method=cost-complexity" in page.url


def test_undo_of_an_overrule_returns_to_its_step(page):
    visit(page, "/?dataset=play_tennis&step=15&node=0&panel=overrule&feature=Wind")
    press(page, "Use this test")
    expect(tree_node(page, 0)).to_contain_text("Wind?")
    press(page, "Undo")
    expect_step(page, 15)
    expect(tree_node(page, 0)).to_contain_text("Outlook?")


def test_back_goes_through_lessons_and_exercises(page):
    visit(page, "/learn")
    page.get_by_role("button", name="Next lesson").click()
    page.wait_for_url("**lesson=impurity")
    go_to(page, "Practice")
    page.get_by_role("radio", name="A fresh exercise").click()
    page.wait_for_url("**/practice?exercise=*")
    number = page.url.split("=")[-1]
    expect(page.get_by_role("combobox", name="Dataset")).to_have_value(f"Exercise {number}")
    press(page, "Open in Grow")
    page.wait_for_url(f"**/?exercise={number}")
    for link in (f"**/practice?exercise={number}", "**/practice?dataset=play_tennis", "**lesson=impurity"):
        page.go_back()
        page.wait_for_url(link)
        settle(page)
    expect(page.get_by_role("heading", name="Entropy is expected surprise")).to_be_visible()


def test_the_next_lesson_opens_at_its_top(page):
    visit(page, "/learn")
    main, onward = page.get_by_test_id("stMain"), page.get_by_role("button", name="Next lesson")
    onward.scroll_into_view_if_needed()
    expect(main).not_to_have_js_property("scrollTop", 0)
    onward.click()
    page.wait_for_url("**lesson=impurity")
    settle(page)
    expect(main).to_have_js_property("scrollTop", 0)


def test_a_practice_attempt_survives_a_reload_and_a_double_click_is_one_answer(page):
    visit(page, "/practice?dataset=play_tennis")
    press(page, "Skip to the choice")
    page.get_by_role("button", name="Show the answer").click()
    expect(page.get_by_role("heading", name="Sunny")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Sunny")).to_be_visible()
    box = page.get_by_role("button", name="Show the answer").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    (attempt,) = page.evaluate("JSON.parse(sessionStorage['dtree workspace']).attempts")
    assert len(attempt["moves"]) == 3


def test_each_sheet_keeps_its_target(page):
    rows = [["sky", "wind", "go"], ["sun", "low", "yes"], ["rain", "high", "no"], ["sun", "high", "no"]]
    visit(page, "/data")
    upload(page, "book.xlsx", xlsx({"one": rows, "two": rows[:-1]}))
    choose(page, "Target", "wind")
    choose(page, "Sheet", "two")
    expect(page.get_by_role("combobox", name="Target")).to_have_value("go")
    choose(page, "Sheet", "one")
    expect(page.get_by_role("combobox", name="Target")).to_have_value("wind")


def noise(megabytes):
    dice = random.Random(0)
    lines = (
        f"{dice.randbytes(497).hex()},{'ab'[row % 2]},{'xy'[row % 2]}" for row in range(1000 * megabytes)
    )
    return "\n".join(["text,kind,class", *lines])


@pytest.fixture
def restartable(browser):
    """A page, a function that stops its server, and one that starts a new one at the same address."""
    with ExitStack() as stack:
        server, port = stack.enter_context(ExitStack()), harness.free_port()

        def start():
            return server.enter_context(harness.serve(port=port))

        page = stack.enter_context(
            browser.new_context(viewport=harness.PROJECTOR, base_url=start())
        ).new_page()
        faults = harness.watch(page)
        yield page, server.close, start
        assert not faults


def test_the_tab_outlives_its_server(restartable):
    page, stop, start = restartable
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    visit(page, "/data")
    upload(page, "two.csv", noise(2))
    page.reload()
    expect(page.locator(".data-title")).to_contain_text("2,000 rows")
    assert not asked

    upload(page, "large.csv", noise(14))  # too large to store, and for one message
    go_to(page, "Grow")
    stage(page).get_by_role("button", name="Lecture mode").click()
    page.keyboard.press("PageDown")
    page.wait_for_url("**lecture=true")
    settle(page)
    stop()
    expect(page.get_by_text("The server is away")).to_be_visible()
    page.wait_for_timeout(3_000)  # Streamlit's dialog would be there by now
    expect(page.get_by_text("Connection error")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect_step(page, 2)
    start()
    expect(page.get_by_text("The server is away")).to_be_hidden()
    settle(page)
    expect_step(page, 2)
    page.keyboard.press("End")
    expect(stage(page).locator(".sentence")).to_contain_text("finished")
    expect(tree_node(page, 0)).to_contain_text("14,000")
    assert page.evaluate("document.fullscreenElement !== null")

    page.keyboard.press("Escape")
    go_to(page, "Data")
    upload(page, "next.csv", "a,b\nx,y\nz,w\n")
    assert saved_columns(page) == {"a": ["x", "z"], "b": ["y", "w"]}
    page.reload()
    expect(notice(page)).to_contain_text("Upload “large” again")
    assert asked == ["beforeunload"]
    choose(page, "Dataset", "Yours: two")
    expect(page.locator(".data-title")).to_contain_text("2,000 rows")


def test_a_walkthrough_of_the_first_release_opens_at_its_step(page):
    path = ROOT / "tests" / "data" / "released" / "format-1" / "row_counter_as_feature.json"
    visit(page, "/data")
    upload(page, path.name, path.read_bytes())
    open_tab(page, "Rows")
    go_to(page, "Grow")
    page.keyboard.press("End")
    expect(tree_node(page, 0)).to_contain_text(path.with_suffix(".txt").read_text("utf-8").split()[0])


def test_a_question_about_the_table_stands_in_for_the_tree_and_its_answer_keeps_practice(page):
    visit(page, "/data")
    upload(
        page,
        "weeks.csv",
        "Week,sky,go\n" + "".join(f"{n},{'ab'[n % 2]},{'xy'[n % 2]}\n" for n in range(1, 7)),
    )
    go_to(page, "Grow")
    page.get_by_role("link", name="Choose on the Data page").click()
    press(page, "Leave it out")
    go_to(page, "Practice")
    press(page, "Skip to the choice")
    go_to(page, "Data")
    press(page, "Predict go")
    go_to(page, "Practice")
    expect(page.get_by_text("Which test does this node get")).to_be_visible()
