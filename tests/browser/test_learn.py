import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from dtree_app.lessons.library import find_lessons
from tests.browser.harness import settle, stage, visit

FORCED = '[{"path":[],"feature":"Temperature"}]'
BINS = '[{"feature":"Temperature","edges":[0.0,10.0,20.0]}]'

# Each lesson's buttons in order: the label, the link that it leads to, and what is on show there.
LANDINGS = {
    "trees": [
        ("Watch it grow", "/?dataset=play_tennis", "The root holds 14 rows"),
        ("Open the binary tree", "/?dataset=play_tennis&algorithm=cart", "finished, with 7 leaves"),
        ("Open the rules", "/predict?dataset=play_tennis&view=rules", "Support is the share"),
        ("See all the stumps of another table", "/compare?dataset=vampires&view=stumps", "Shadow?"),
    ],
    "impurity": [
        ("Open a table with four classes", "/?dataset=image_type", "entropy is 2.000"),
        ("Open Wine by entropy", "/?dataset=wine", "flavanoids ≤ 1.575 has the highest"),
        ("Open Wine by Gini", "/?dataset=wine&criterion=gini", "proline ≤ 755 has the lowest"),
    ],
    "gain": [
        ("Open this step", "/?dataset=play_tennis", "4 features can split"),
        ("Work it out yourself", "/practice?dataset=play_tennis", "What is the entropy"),
        ("Watch Day win", '/?dataset=play_tennis&keep=["Day"]', "Day has the highest"),
        ("Open Vampires by gain ratio", "/?dataset=vampires&criterion=gain-ratio", "Garlic has the highest"),
    ],
    "growing": [
        ("Open the node under Sunny", "/?dataset=play_tennis", "3 features can split"),
        ("Open the tie", "/?dataset=restaurant", "Hun, Price, Res, Type and Est tie"),
        ("Open the majority vote", "/?dataset=poisonous_fruit", "no feature tells them apart"),
        ("Open a stop below ε", "/?dataset=restaurant&min_impurity=0.95", "0.918, is below ε"),
    ],
    "greed": [
        ("Open the bad start", f"/?dataset=play_tennis&forced={FORCED}", "You chose"),
        ("Watch ID3 give up", "/?dataset=xor", "No test lowers the entropy"),
        ("Go on at zero gain", "/?dataset=xor&stop_at_zero_gain=false", "B is the only candidate"),
    ],
    "theory": [
        ("Compare the two trees", "/compare?dataset=restaurant&view=smallest", "Fri?"),
        ("Count the roots that win", "/compare?dataset=play_tennis&view=instability", "wins the root"),
    ],
    "predicting": [
        ("Trace a row of your own", "/predict?dataset=play_tennis", "Predicts"),
        ("See the rows it gets wrong", "/predict?dataset=titanic&max_depth=2&view=errors", "78.3%"),
    ],
    "numbers": [
        ("See x1 used again", "/?dataset=points", "x1 ≤ 0.5 becomes the test"),
        ("Open the bins", f"/?dataset=play_tennis_numeric&bins={BINS}", "4 features can split"),
        ("Grow the three blobs", "/?dataset=blobs", "becomes the test"),
        ("Open the linear test", "/?dataset=diagonal&linear=true", "The linear test has the highest"),
    ],
    "regression": [
        ("Open this step", "/?dataset=play_time", "scored by its variance reduction"),
        ("Work it out yourself", "/practice?dataset=play_time", "What is the variance"),
        ("Open the stop under Overcast", "/?dataset=play_time&min_cv=0.2", "15.8%, is below 20%"),
    ],
    "overfitting": [
        ("Open the full tree", "/prune?dataset=noisy", "Maximum depth (leaves)"),
        ("Open the χ² rule", "/prune?dataset=noisy&significance=0.01", "χ² significance (leaves)"),
        ("Open the best α", "/prune?dataset=noisy&method=cost-complexity&alpha=0.03", "α (leaves)"),
        ("Open error + λ·size", "/prune?dataset=noisy&method=error-size&size_penalty=0.02", "λ (leaves)"),
    ],
}


def place(link):
    """Without the step and the slider of the curve, which the text on the screen shows."""
    parts = urlsplit(link)
    return parts.path, {
        name: value for name, value in parse_qsl(parts.query) if name not in ("step", "slider")
    }


def buttons(page):
    return page.locator("[class*='st-key-lesson'][class*='_button_'] button")


def test_every_lesson_opens_and_every_button_lands_where_it_says(page):
    assert list(LANDINGS) == list(find_lessons()[0])
    visit(page, "/learn?lesson=trees")
    for name, landings in LANDINGS.items():
        expect(page).to_have_url(re.compile(f"lesson={name}"))
        for at, (label, link, shown) in enumerate(landings):
            expect(buttons(page)).to_have_text([label for label, *_ in landings])
            expect(page.get_by_test_id("stAlert")).to_have_count(0)
            # A click can miss: the button moves while the charts and trees above it load.
            buttons(page).nth(at).press("Enter")
            expect(buttons(page)).to_have_count(0)
            expect(page.get_by_text(shown).filter(visible=True).first, label).to_be_visible()
            settle(page)
            assert place(page.url) == place(link), label
            page.get_by_role("link", name="Learn", exact=True).click()
        if name != "overfitting":
            page.get_by_role("button", name="Next lesson").press("Enter")
            expect(page).not_to_have_url(re.compile(f"lesson={name}"))
            expect(page.get_by_role("heading", level=3).first).to_be_in_viewport()


def test_the_playground_follows_the_counts(page):
    visit(page, "/learn?lesson=impurity")
    legend = page.locator(".legend").first
    expect(legend).to_contain_text("Entropy 0.881")
    page.get_by_role("slider", name="Rows of A").first.press("End")
    expect(legend).to_contain_text("Entropy 0.977")  # 100 and 70
    expect(legend).to_contain_text("0.484")


def test_an_uploaded_table_outlives_a_lessons_button(page):
    visit(page, "/data")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"sky,go\nwet,no\ndry,yes\ndry,yes\n"}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".data-title")).to_contain_text("mine")
    page.get_by_role("link", name="Learn", exact=True).click()
    expect(page.get_by_text("Yours stays in the dataset menu")).to_be_visible()
    page.get_by_role("button", name="Watch it grow").click()
    expect(page.locator(".notice")).to_contain_text("is kept")
    settle(page)
    page.get_by_role("button", name="Undo").click()
    expect(stage(page)).to_contain_text("The root holds 3 rows")
