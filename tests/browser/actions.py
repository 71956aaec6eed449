"""What a user does to Streamlit's own widgets. Each waits for the rerun that follows."""

import json

from tests.browser.harness import settle


def press(page, label):
    page.get_by_role("button", name=label, exact=True).locator("visible=true").click()
    settle(page)


def choose(page, label, option, exact=False):
    box = page.get_by_role("combobox", name=label)
    box.click()
    if label == "Dataset":  # a long menu draws only the options in view
        box.fill(option)
    page.get_by_role("option", name=option, exact=exact).click()
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def go_to(page, name):
    """Follows a link of the navigation bar, which keeps the session."""
    if under_more := name in ("Compare", "Practice", "Export"):
        page.get_by_role("button", name="More", exact=True).click()
    page.get_by_role("menuitem" if under_more else "link", name=name, exact=True).click()
    settle(page)


def upload(page, name, content):
    content = content.encode() if isinstance(content, str) else content
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    settle(page)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label, exact=True).click()
    return started.value.path().read_bytes()


def saved_columns(page):
    """The current table's cells, from the Data page's saved walkthrough."""
    return {
        column["name"]: column["cells"]
        for column in json.loads(download(page, "Save walkthrough"))["columns"]
    }
