import re

from playwright.sync_api import expect

from tests.browser.actions import open_tab
from tests.browser.harness import expect_step, settle, stage, tree_node, visit
from tests.render.examples import HOSTILE


def pick(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settle(page)


def working(page):
    return page.locator(".st-key-working_tab")


def line(page, label):
    return (
        working(page).locator("p").filter(has=page.locator("strong", has_text=label)).locator(".katex-html")
    )


def sentence(page):
    return stage(page).locator(".sentence")


def test_the_tabs_follow_the_step_the_pick_and_the_clicked_node(page):
    visit(page, "/?dataset=play_tennis")
    expect_step(page, 0)
    expect(line(page, "This node")).to_contain_text("=0.940")
    expect(working(page)).not_to_contain_text("Outlook")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect_step(page, 2)
    expect(line(page, "Information gain")).to_contain_text("=0.247")
    ratio = stage(page).get_by_role("columnheader", name="Gain ratio")
    expect(ratio).to_be_hidden()
    stage(page).get_by_label("More measures").check()
    expect(ratio).to_be_visible()

    pick(page, "Wind")
    expect(line(page, "Information gain")).to_contain_text("=0.048")
    pick(page, "Gini")
    expect(line(page, "Gini index")).to_contain_text("=0.429")
    open_tab(page, "Rows")
    groups = page.locator(".rows tbody th")
    expect(groups).to_have_text(["Wind = Weak: 6 Yes and 2 No", "Wind = Strong: 3 Yes and 3 No"])
    tree_node(page, 1).click()
    expect(groups).to_have_text(["Humidity = High: 3 No", "Humidity = Normal: 2 Yes"])
    open_tab(page, "Split chart")
    expect(page.locator(".xtick")).to_have_text(["High", "Normal"])
    open_tab(page, "Algorithm")
    expect(page.locator(".code [aria-current]").first).to_contain_text("highest information gain")


def test_growth_options_regrow_the_tree_and_are_explained(page):
    visit(page, "/?dataset=points&step=2")
    page.get_by_role("button", name="Growth").click()
    pick(page, "One against the rest")
    page.get_by_test_id("stPopoverBody").get_by_role("radio", name="Gain ratio").click()
    expect(sentence(page)).to_contain_text("highest gain ratio")
    open_tab(page, "Bins and linear tests")
    page.get_by_text("Also try a linear test").click()
    expect(stage(page).get_by_role("row").filter(has_text="linear")).to_have_count(1)

    pick(page, "My edges")
    edges = page.get_by_role("textbox", name="Edges")
    edges.fill("0,3")
    edges.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("could be one edge or several")
    expect(edges).to_have_value("0,3")
    edges.fill("0.3, 0.6")
    edges.press("Enter")
    page.wait_for_url(re.compile(r"bins=.*0\.6"))

    open_tab(page, "Stopping")
    epsilon = page.get_by_role("spinbutton", name="below ε")
    epsilon.fill("1.5")
    epsilon.press("Enter")
    expect(sentence(page)).to_contain_text("The entropy, 1.000, is below ε = 1.5")
    page.get_by_role("button", name="Reset to ID3").click()
    expect(sentence(page)).to_contain_text("x2 ≤ 0.35 has the highest information gain, 0.396")


def test_users_text_stays_text_beside_katex(page):
    visit(page, "/data")
    file = {"name": "hostile.csv", "mimeType": "text/csv", "buffer": HOSTILE.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".data-title")).to_contain_text("hostile")
    page.get_by_role("link", name="Grow", exact=True).click()
    expect_step(page, 0)
    tree_node(page, 0).click()
    labels = working(page).locator("strong")
    expect(labels).to_have_count(8)
    values = ["$$$", ">60", "50%_#{}", "[a]\\b^~", "*x* `y`"]
    shown = [text.replace("\u2060", "") for text in labels.all_inner_texts()]
    assert shown[1:6] == [f"<b>R&D</b> $x$ = {value}" for value in values]
    expect(working(page).locator(".katex")).to_have_count(8)
    expect(working(page).locator(".katex-error, code, a, script")).to_have_count(0)
    open_tab(page, "Rows")
    expect(page.locator(".rows thead")).to_contain_text("Màu 顏色 Цвет")
    open_tab(page, "Split chart")
    expect(page.locator(".xtick")).to_have_text(values)


def test_katex_sets_every_kind_of_formula(page):
    for query, last in (("penguins&algorithm=c45", "Average gain"), ("cars&criterion=std", "SD reduction")):
        visit(page, f"/?dataset={query}&step=2")
        expect(line(page, last)).to_be_visible()
        expect(working(page).locator(".katex-error")).to_have_count(0)
        assert "\\" not in "".join(working(page).locator(".katex-html").all_inner_texts())
