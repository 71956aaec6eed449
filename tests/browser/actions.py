"""What a user does to Streamlit's own widgets. Each waits for the rerun that follows."""

from tests.browser.harness import settle


def press(page, label):
    page.get_by_role("button", name=label, exact=True).locator("visible=true").click()
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def go_to(page, name):
    """Follows a link of the navigation bar, which keeps the session."""
    if under_more := name in ("Compare", "Practice", "Export"):
        page.get_by_test_id("stTopNavSection").click()
    page.get_by_role("menuitem" if under_more else "link", name=name, exact=True).click()
    settle(page)


def upload(page, name, content):
    content = content.encode() if isinstance(content, str) else content
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    settle(page)
