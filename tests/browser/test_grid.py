"""A table typed by hand."""

from playwright.sync_api import expect

from tests.browser.actions import press
from tests.browser.harness import visit

ROW_HEIGHT = 28


def type_row(page, row, cells):
    grid = page.get_by_role("dialog").locator("canvas").first
    editor = page.locator("textarea")
    box = grid.bounding_box()
    page.mouse.click(box["x"] + 160, box["y"] + 35 + ROW_HEIGHT * (row + 0.5))
    for column, text in enumerate(cells, start=2):
        expect(grid.get_by_test_id(f"glide-cell-{column}-{row}")).to_be_focused()
        page.keyboard.press(text[0])
        expect(editor).to_be_focused()
        page.keyboard.type(text[1:])
        expect(editor).to_have_value(text)
        page.keyboard.press("Tab")
        expect(editor).to_have_count(0)


def test_fast_typing_loses_no_cell_and_none_of_streamlits_shortcut_keys(page):
    visit(page, "/data")
    press(page, "Type a table")
    for row, cells in enumerate([("Sky", "Go"), ("Rain", "run"), ("Clear", "cycle")]):
        type_row(page, row, cells)
    press(page, "Use this table")
    expect(page.get_by_text("Rain (1) · Clear (1)")).to_be_visible()
    expect(page.get_by_text("run (1) · cycle (1)")).to_be_visible()
