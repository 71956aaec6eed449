import pandas as pd
from playwright.sync_api import expect

from dtree_app.render.exports.offline import offline_html
from dtree_core import grow
from dtree_core.explain.steps import Walkthrough
from tests.browser.harness import expect_step, stage, tree_node, visit
from tests.paths import DATASETS


def open_offline(page, folder, frame, algorithm="id3", **options):
    walkthrough = Walkthrough(grow(frame, algorithm=algorithm).model)
    file = folder / "walkthrough.html"
    file.write_text(offline_html(walkthrough, "A <b>title</b>", **options), encoding="utf-8")
    page.context.set_offline(True)
    page.goto(file.as_uri())
    expect_step(page, 0)
    return walkthrough


def step_through(page, steps):
    seen = []
    for step in range(steps):
        expect_step(page, step)
        seen.append([stage(page).locator(part).text_content() for part in (".sentence", ".panel", ".cards")])
        page.keyboard.press("ArrowRight")
    return seen


def test_with_the_network_off_the_file_shows_what_the_app_does(page, tmp_path):
    visit(page)
    in_the_app = step_through(page, 8)
    open_offline(page, tmp_path, pd.read_csv(DATASETS / "play_tennis.csv"))
    assert step_through(page, 8) == in_the_app
    tree_node(page, 0).click()
    expect(stage(page).get_by_role("row").filter(has_text="Outlook")).to_contain_text("0.247")
    expect(page.locator("#rows")).to_be_hidden()


def test_pruning_is_stepped_to_the_final_tree(page, tmp_path):
    walkthrough = open_offline(page, tmp_path, pd.read_csv(DATASETS / "votes.csv"), "c45")
    stage(page).get_by_role("slider").fill(str(walkthrough.growth_steps))
    expect(stage(page).locator(".node.current")).to_have_attribute("data-face", "leaf")
    expect(stage(page).locator(".node.ghost")).not_to_have_count(0)
    page.keyboard.press("End")
    expect_step(page, len(walkthrough) - 1)
    expect(stage(page).locator(".node")).to_have_count(len(walkthrough.model.tree.nodes))


def test_rows_are_listed_when_asked_for_and_markup_stays_text(page, tmp_path):
    odd = "</script><!--$x"
    frame = pd.DataFrame({"tag": [odd, odd, "<i>", "<i>"], "y": ["a", "a", "b", "b"]})
    open_offline(page, tmp_path, frame, with_rows=True)
    expect(page.get_by_role("heading", level=1)).to_have_text("A <b>title</b>")
    page.keyboard.press("End")
    tree_node(page, 1).click()
    expect(tree_node(page, 1)).to_contain_text(odd)
    expect(page.locator("#rows td")).to_have_text(["1", odd, "a", "2", odd, "a"])


def test_the_file_follows_the_systems_theme(page, tmp_path):
    open_offline(page, tmp_path, pd.read_csv(DATASETS / "play_tennis.csv"))
    for scheme, ink in (("dark", "rgb(250, 250, 250)"), ("light", "rgb(49, 51, 63)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("color", ink)
        expect(stage(page).locator(".sentence")).to_have_css("color", ink)
