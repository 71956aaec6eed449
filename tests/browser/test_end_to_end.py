from playwright.sync_api import expect

from tests.browser.harness import drag, expect_step, settle, stage, tree_node, visit

# At the root, 3 stay and 5 go: entropy 0.954. Sky leaves (3 stay, 1 go) and (4 go), so it gains
# 0.954 − 4/8 · 0.811 = 0.549. Wind leaves (2 stay, 2 go) and (1 stay, 3 go), and gains 0.049.
TABLE = """sky,wind,plan
wet,calm,stay
wet,calm,stay
wet,gusty,stay
wet,gusty,go
dry,calm,go
dry,calm,go
dry,gusty,go
dry,gusty,go
"""


def test_upload_step_click_and_prune(page):
    visit(page, "/data")
    file = {"name": "outing.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".data-title")).to_contain_text("outing")
    page.get_by_role("link", name="Grow", exact=True).click()
    expect_step(page, 0)

    last = 2 * 3 + 3 * 2  # two tests and three leaves
    for _ in range(last):
        page.keyboard.press("ArrowRight")
    expect_step(page, last)
    expect(stage(page).locator(".heading:visible").first).to_have_text("sky?")
    tree_node(page, 0).click()
    rows = stage(page).get_by_role("row")
    expect(rows.filter(has_text="sky")).to_contain_text("0.549")
    expect(rows.filter(has_text="wind")).to_contain_text("0.049")

    page.get_by_role("link", name="Prune", exact=True).click()
    depth, leaves = page.locator("[data-slider=max_depth]"), stage(page).locator(".readouts dd").first
    expect(leaves).to_have_text("3")
    expect(depth).to_be_enabled()
    settle(page)
    place = tree_node(page, 3).bounding_box()
    drag(page, depth, 0.5, release=False)
    expect(leaves).to_have_text("2")
    expect(tree_node(page, 1)).to_have_attribute("data-face", "leaf")
    expect(stage(page).locator(".node.ghost")).to_have_count(2)
    assert tree_node(page, 3).bounding_box() == place
    page.mouse.up()
    settle(page)

    page.get_by_role("link", name="Grow", exact=True).click()
    expect(stage(page).locator(".counter")).to_have_text("step 7 of 7")
