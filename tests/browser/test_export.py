import json

from playwright.sync_api import expect

from tests.browser.harness import settle, tree_node, visit


def fetch(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label, exact=True).click()
    return download.value.path().read_bytes()


def test_pictures_of_the_current_step_and_the_finished_tree(page):
    visit(page, "/export?dataset=play_tennis&step=2")
    for label, start in {"PNG": b"\x89PNG", "PDF": b"%PDF", "DOT": b"digraph"}.items():
        assert fetch(page, label).startswith(start)
    so_far = fetch(page, "SVG")
    assert b"Outlook" in so_far and b"Humidity" not in so_far
    page.get_by_text("The finished tree").click()
    expect(page.get_by_text("5 leaves")).to_be_visible()
    settle(page)
    assert b"Humidity" in fetch(page, "SVG")


def test_text_and_code_are_of_the_pruned_tree(page):
    visit(page, "/export?dataset=play_tennis&max_depth=1&view=text&format=python")
    expect(page.get_by_text("Uses the pruned tree")).to_be_visible()
    scope = {}
    exec(fetch(page, "Download"), scope)
    assert scope["predict"]({"Outlook": "Sunny", "Humidity": "Normal"}) == "No"
    page.get_by_text("JSON", exact=True).click()
    expect(page.get_by_test_id("stCode")).to_contain_text('"format": 1')
    settle(page)
    assert len(json.loads(fetch(page, "Download"))["nodes"]) == 4


def test_a_clicked_nodes_table(page):
    visit(page, "/export?dataset=play_tennis&view=node")
    tree_node(page, 1).click()
    expect(page.locator(".node-panel h3")).to_have_text("Outlook = Sunny")
    settle(page)
    assert b"Humidity,Humidity,,0,0.97" in fetch(page, "Its table as CSV")
    assert fetch(page, "Its rows as CSV").count(b"Sunny") == 5


def test_documents(page):
    visit(page, "/export?dataset=play_tennis&view=documents")
    assert b"0.247" in fetch(page, "Worked solution")
    assert b"Outlook" in fetch(page, "Download walkthrough")
    assert b"Overcast" in fetch(page, "Save walkthrough")
