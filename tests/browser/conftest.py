import os

import pytest

from tests.browser import harness


@pytest.fixture(scope="session")
def browser():
    if harness.find_chromium() is None:
        reason = "no Chromium on PATH or in DTREE_CHROMIUM"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server_log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log.txt"


@pytest.fixture(scope="session")
def app_url(browser, server_log):
    with server_log.open("wb") as log, harness.serve(log=log) as url:
        yield url


@pytest.fixture(scope="session")
def window(browser, app_url):
    """Shared, so that Streamlit's scripts are fetched and compiled once. Each tab is still a new session."""
    with browser.new_context(viewport=harness.PROJECTOR, base_url=app_url) as context:
        context.new_page()  # keeps the window open between tests
        yield context


@pytest.fixture
def page(window, server_log):
    """A fresh session. Links are relative to the app: `harness.visit(page, "/?dataset=iris")`."""
    logged = server_log.stat().st_size
    window.set_offline(False)
    with window.new_page() as page:
        faults = harness.watch(page)
        yield page
        faults += page.get_by_test_id("stException").all_inner_texts()
    log = server_log.read_bytes()[logged:].decode(errors="replace")
    assert "Uncaught app" not in log, log
    assert not faults
