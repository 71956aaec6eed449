"""The Data page, as a user meets it."""

import re

from playwright.sync_api import expect

from tests.browser.actions import choose, press, upload
from tests.browser.harness import expect_step, settle, stage, visit
from tests.tables.sample_files import xlsx

PASSENGERS = "PassengerId,Survived,Sex,Age,Port\n" + "".join(
    f"{n},{n % 2},{['male', 'female'][n % 2]},{20 + n % 7},{'SCQ'[n % 3]}\n" for n in range(1, 25)
)


def title(page):
    return page.locator(".data-title")


def test_an_upload_leads_to_its_target_and_a_saved_walkthrough_reopens_at_its_step(page, tmp_path):
    visit(page, "/data")
    upload(page, "ship.csv", PASSENGERS)
    expect(page.get_by_text("Which column should the tree predict?")).to_be_visible()
    press(page, "Predict Survived")
    expect(title(page)).to_have_text("ship 24 rows · 3 features")
    press(page, "Put it back")
    expect(title(page)).to_contain_text("4 features")
    choose(page, "Role of PassengerId", "Left out")
    expect(title(page)).to_contain_text("3 features")

    press(page, "Grow the tree")
    expect_step(page, 0)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect_step(page, 2)
    expect(stage(page)).to_contain_text("Sex")
    settle(page)
    page.get_by_role("link", name="Data", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save walkthrough").click()

    page.evaluate("sessionStorage.clear()")
    visit(page, "/data")
    expect(title(page)).to_contain_text("PlayTennis")
    upload(page, download.value.suggested_filename, download.value.path().read_bytes())
    expect(title(page)).to_have_text("ship 24 rows · 3 features")
    press(page, "Grow the tree")
    expect_step(page, 2)


def test_a_failed_upload_changes_nothing_and_a_doubt_is_asked_about(page):
    visit(page, "/data?dataset=iris&algorithm=cart&max_depth=2")
    upload(page, "broken.csv", "a,b,c\n1,2,x\n1,2,3,4\n3,4,y\n")
    expect(page.get_by_role("alert")).to_contain_text("Line 3 has 4 cells")
    expect(title(page)).to_have_text("Iris 150 rows · 4 features")
    expect(page).to_have_url(re.compile("max_depth=2"))

    days = [["day", "go"], *([f"0{n}/02/2024", "no" if n > 2 else "yes"] for n in range(1, 6))]
    upload(page, "book.xlsx", xlsx({"Days": days, "Sizes": [["size", "go"], [1, "no"], [2, "yes"]]}))
    expect(page.get_by_role("button", name="Grow the tree")).to_be_disabled()
    press(page, "Day first")
    expect(page.locator(".distribution").first).to_have_text("2024-02-01 to 2024-02-05")
    choose(page, "Sheet", "Sizes")
    expect(title(page)).to_have_text("book: Sizes 2 rows · 1 feature")


def test_a_table_can_be_pasted_and_one_cell_changed(page):
    visit(page, "/data")
    press(page, "Paste a table")
    page.get_by_role("dialog").get_by_role("textbox").fill("<b>sky</b>\tgo\n$$$\tyes\n$$$\tyes\n>60\tno\n")
    press(page, "Use this table")
    expect(page.locator(".column-name").first).to_have_text("<b>sky</b>")
    expect(page.locator(".distribution").first).to_have_text("$$$ (2) · >60 (1)")

    page.get_by_role("tab", name="Rows").click()
    press(page, "Edit cells")
    page.locator('.grid [data-row="2"][data-column="1"]').click()
    page.keyboard.type("no")
    press(page, "Use this table")
    expect(title(page)).to_contain_text("Pasted table (edited)")
    page.get_by_role("tab", name="Columns").click()
    expect(page.locator(".distribution").last).to_have_text("yes (1) · no (2)")
