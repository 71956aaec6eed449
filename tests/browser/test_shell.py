"""Links, page switches, undo, and viewers who share a server."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, go_to, upload
from tests.browser.harness import PROJECTOR, expect_step, stage, visit

PAGES = {
    "": "step 0 of",
    "prune": "Leaves",
    "predict": "Shadow",
    "learn": "Lesson",
    "data": "Complexion",
    "compare": "Shadow",
    "practice": "What is the",
    "export": "SVG",
}


@pytest.mark.parametrize(("path", "text"), PAGES.items())
def test_each_page_opens_by_a_cold_link(page, path, text):
    visit(page, f"/{path}?dataset=vampires&algorithm=cart")
    expect(page.get_by_role("combobox", name="Dataset")).to_have_value("Vampires")
    expect(page.get_by_role("combobox", name="Algorithm")).to_have_value("CART")
    expect(page.locator("h1 + h2")).to_have_text(path.title() or "Grow")
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def test_dataset_settings_and_step_survive_a_page_switch_and_a_reload(page):
    visit(page)
    choose(page, "Dataset", "Vampires")
    choose(page, "Algorithm", "CART")
    for _ in range(4):
        page.keyboard.press("PageDown")
    page.wait_for_url("**/?dataset=vampires&algorithm=cart&step=4")
    go_to(page, "Data")
    page.wait_for_url("**/data?dataset=vampires&algorithm=cart&step=4")
    page.reload()
    go_to(page, "Grow")
    expect_step(page, 4)
    expect(stage(page)).to_contain_text("Shadow")


def test_a_bad_link_falls_back_with_a_note(page):
    visit(page, "/?dataset=../README&step=3")
    expect(page.get_by_role("status").filter(has_text="no bundled table")).to_be_visible()
    expect_step(page, 0)
    visit(page, "/?dataset=cars&algorithm=c45&step=99999")
    expect(page.get_by_text("predicts classes")).to_be_visible()
    expect(page.get_by_role("combobox", name="Algorithm")).to_have_value("ID3")


def test_an_upload_is_never_lost_to_the_menu_and_never_seen_by_another_viewer(page, browser, app_url):
    visit(page, "/data")
    upload(page, "marks.csv", "pupil,result\nzebedee,pass\nzebedee,pass\nquentin,fail\n")
    page.wait_for_url("**own=table")
    with browser.new_context(viewport=PROJECTOR, base_url=app_url) as context:
        other = context.new_page()
        visit(other, page.url)
        expect(other.get_by_text("cannot hold your own table")).to_be_visible()
        assert "zebedee" not in other.content()
    choose(page, "Dataset", "Vampires")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".data-title")).to_contain_text("marks")
    choose(page, "Dataset", "Vampires")
    choose(page, "Dataset", "Yours: marks")
    expect(page.locator(".data-title")).to_contain_text("marks")
