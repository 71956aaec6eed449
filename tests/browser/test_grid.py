"""A table typed by hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, open_tab, press, saved_columns, upload
from tests.browser.harness import settle, visit


def open_grid(page):
    visit(page, "/data")
    press(page, "Type a table")
    expect(page.locator(".grid textarea")).to_be_focused()


def type_rows(page, rows):
    for first, *others in rows:
        page.keyboard.type(first)
        for text in others:
            page.keyboard.press("Tab")
            page.keyboard.type(text)
        page.keyboard.press("Enter")


def paste(page, text):
    page.locator(".grid textarea").evaluate(
        """(box, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        text,
    )


def test_fast_typing_loses_no_cell_and_survives_a_reload(page):
    open_grid(page)
    rows = [
        ("Sky", "Go"),
        *((f"Rain{row}", "cr"[row % 2]) for row in range(40)),
    ]  # R and C are Streamlit's keys
    type_rows(page, rows)
    page.reload()
    expect(page.locator(".grid")).to_contain_text("Rain3")
    press(page, "Use this table")
    assert saved_columns(page) == {name: list(cells) for name, *cells in zip(*rows, strict=True)}
    press(page, "Type a table")
    expect(page.locator(".grid textarea")).to_have_value("")


@pytest.mark.parametrize(("rows", "columns"), [(3, 30), (3000, 12)])
def test_the_grid_grows_to_hold_a_paste(page, rows, columns):
    cells = [[f"c{column}r{row % 7}" for column in range(columns)] for row in range(rows)]
    cells[1][1] = 'two\nlines, "quoted"'
    open_grid(page)
    paste(
        page, "\r\n".join("\t".join(line) for line in cells).replace(cells[1][1], '"two\nlines, ""quoted"""')
    )
    press(page, "Use this table")
    assert saved_columns(page) == {name: list(texts) for name, *texts in zip(*cells, strict=True)}


def test_a_paste_past_the_limit_is_refused_whole(page):
    open_grid(page)
    paste(page, "\t".join("x" * 1001))
    expect(page.get_by_text("The grid holds 1,000 columns")).to_be_visible()
    expect(page.locator(".grid textarea")).to_have_value("")


def test_arrows_move_as_in_a_spreadsheet_and_empty_names_are_made_up(page):
    open_grid(page)
    for key in ("ArrowDown", *"sun", "ArrowRight", *"yes", "ArrowDown", *"no", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    press(page, "Use this table")
    assert saved_columns(page) == {"Column 1": ["sun", ""], "Column 2": ["yes", "no"]}


def test_a_refused_closed_or_cleared_table_is_not_lost(page):
    open_grid(page)
    type_rows(page, [("Sky",), ("sun",)])
    press(page, "Use this table")
    expect(page.get_by_text("only one column")).to_be_visible()
    press(page, "Close")
    press(page, "Type a table")
    expect(page.locator(".grid")).to_contain_text("sun")
    press(page, "Start again")
    expect(page.locator(".grid")).not_to_contain_text("sun")
    page.keyboard.press("Control+z")
    expect(page.locator(".grid")).to_contain_text("sun")


def test_editing_a_bundled_table_keeps_an_upload_and_the_edits_by_hand(page):
    visit(page, "/data?dataset=play_tennis&cut=[[2]]")
    upload(page, "marks.csv", "pupil,result\na,pass\nb,fail\na,pass\n")
    press(page, "Undo")
    open_tab(page, "Rows")
    press(page, "Edit cells")
    page.locator('.grid [data-row="1"][data-column="2"]').click()
    page.keyboard.type("Mild")
    press(page, "Use this table")
    expect(page.locator(".data-title")).to_contain_text("(edited)")
    assert saved_columns(page)["Temperature"][:2] == ["Mild", "Hot"]
    assert page.evaluate("history.state.screen.work.settings.cut") == [[2]]
    choose(page, "Dataset", "Yours: marks")
    settle(page)
    expect(page.locator(".data-title")).to_contain_text("marks")
