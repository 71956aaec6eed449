import csv
import io

from playwright.sync_api import expect

from tests.browser.actions import choose, upload
from tests.browser.harness import settle, stage, tree_node, visit


def enter(page, label, text):
    page.get_by_label(label).first.fill(text)
    page.keyboard.press("Enter")
    settle(page)


def listed(page, column=0):
    return page.locator(f'[data-testid^="glide-cell-{column}-"]')


def test_a_picked_row_lights_its_path_and_odd_values_are_explained(page):
    visit(page, "/predict?dataset=play_tennis&row=3")
    trace, lit = page.locator(".trace"), stage(page).locator(".node.lit")
    expect(trace).to_contain_text("Outlook is Overcast")
    expect(lit).to_have_count(2)
    enter(page, "Row of 14", "6")
    expect(trace).to_contain_text("Wind is Strong")
    expect(trace).to_contain_text("Predicts No")
    expect(lit).to_have_count(3)

    box = page.get_by_role("combobox", name="Outlook")
    box.click()
    box.fill("Fog")
    page.get_by_role("option", name="Fog").click()
    expect(trace).to_contain_text("Outlook is Fog.The tree has never seen that")
    expect(tree_node(page, 0)).to_contain_text("stops here")
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(trace).to_contain_text("Outlook is missing")
    expect(trace.locator(".chances")).to_contain_text("Yes64.3%")
    page.get_by_role("button", name="Restore").click()
    expect(trace).to_contain_text("Wind is Strong")


def test_a_typed_number_goes_down_the_pruned_tree(page):
    visit(page, "/predict?dataset=iris&max_depth=2")
    expect(page.get_by_text("Uses the pruned tree: 3 leaves")).to_be_visible()
    field = page.get_by_role("textbox").first
    field.fill("long")
    field.press("Enter")
    expect(page.get_by_test_id("stAlert")).to_contain_text("needs a number")
    field.fill("2.46")
    field.press("Enter")
    expect(page.locator(".trace")).to_contain_text("Predicts versicolor")
    expect(page.locator(".chances")).to_contain_text("90.7%")  # 49 of 54


def test_a_file_is_scored_and_downloaded(page):
    visit(page, "/predict?dataset=play_tennis&view=file")
    upload(page, "new.csv", "Outlook,Wind\nSunny,Weak\n")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Humidity")
    upload(page, "new.csv", "Outlook,Temperature,Humidity,Wind\nSunny,Hot,High,Weak\nRain,,Normal,Weak\n")
    expect(page.get_by_role("button", name="Download CSV")).to_be_visible()
    for view in ("Rules", "A file"):  # the file outlives a look at another view
        page.get_by_text(view, exact=True).click()
        settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text()))
    assert [(row["Outlook"], row["prediction"]) for row in rows] == [("Sunny", "No"), ("Rain", "Yes")]


def test_a_cell_lists_its_rows_and_a_row_can_be_followed(page):
    visit(page, "/predict?dataset=iris&max_depth=2&view=errors")
    expect(page.get_by_text("accuracy 96")).to_be_visible()
    expect(listed(page, 1)).to_have_count(6)
    box = page.locator(".annotation-text").get_by_text("1", exact=True).bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 30)
    page.wait_for_timeout(200)  # Plotly clicks on what it has hovered over
    page.mouse.click(box["x"] + 31, box["y"] + 31)
    expect(listed(page, 1)).to_have_text(["71"])
    settle(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 52})
    expect(page.locator(".trace")).to_contain_text("Actual: versicolor, so that is wrong")


def test_residuals_on_held_out_rows(page):
    visit(page, "/predict?dataset=cars&max_depth=3&holdout=0.25&view=errors")
    points = page.locator(".scatterlayer .point")
    expect(points).to_have_count(99)
    box = points.first.bounding_box()
    page.mouse.move(box["x"] - 9, box["y"] - 9)
    page.mouse.down()
    page.mouse.move(box["x"] + 20, box["y"] + 20, steps=5)
    page.mouse.up()
    expect(page.get_by_text("The selected rows")).to_be_visible()
    page.get_by_text("Training rows").click()
    expect(points).to_have_count(299)


def test_importance_and_rules(page):
    visit(page, "/predict?dataset=play_tennis&view=importance")
    expect(page.locator(".bartext").last).to_contain_text("26.2%")  # Outlook: 0.247 of 0.940 bits
    page.get_by_text("Rules", exact=True).click()
    lines = page.locator(".rules tbody tr")
    expect(lines).to_have_count(5)
    choose(page, "Order", "Most rows first")
    expect(lines.first).to_have_text("R3Outlook = OvercastYes428.6%100.0%")
    choose(page, "Class", "No")
    expect(lines).to_have_count(2)


def test_a_lone_leaf(page):
    visit(page, "/predict?dataset=play_time&max_depth=0")
    expect(page.locator(".trace")).to_contain_text("From the mean of the 14 rows")
    for view, text in {"Errors": "0.000", "Importance": "uses no feature", "Rules": "always"}.items():
        page.get_by_text(view, exact=True).click()
        expect(page.get_by_text(text).first).to_be_visible()
