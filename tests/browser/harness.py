"""An app server and a browser to open it in, for the browser tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.paths import ROOT

PROJECTOR = {"width": 1280, "height": 720}
_OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = (
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"),
    # Nothing but loopback can be reached. Blocking by Playwright's routes would turn the cache off.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)

# Notes when the page last spoke with the server, and how many uploads are under way.
_LISTEN = """
window.traffic = { last: Date.now(), uploads: 0 };
for (const [kind, end] of [[WebSocket, "message"], [XMLHttpRequest, "loadend"]]) {
  const { send } = kind.prototype;
  kind.prototype.send = function (...parts) {
    const isUpload = kind === XMLHttpRequest;
    traffic.last = Date.now();
    traffic.uploads += isUpload;
    const hear = () => Object.assign(traffic, { last: Date.now(), uploads: traffic.uploads - isUpload });
    if (!this.isHeard) this.addEventListener(end, hear);
    this.isHeard = true;
    return send.apply(this, parts);
  };
}"""
_IS_QUIET = """(since) => {
  const state = document.querySelector("[data-testid=stApp]")?.dataset ?? {};
  const { last, uploads } = window.traffic ?? { last: 0, uploads: 0 };
  const isIdle = state.testConnectionState === "CONNECTED" && state.testScriptState === "notRunning";
  if (!isIdle || uploads || document.querySelector("[data-testid=stSkeleton]")) window.busy = Date.now();
  return Date.now() - Math.max(since, last, window.busy ?? 0) > 200;
}"""

expect.set_options(timeout=20_000)


def find_chromium():
    """The browser that DTREE_CHROMIUM names, else one on PATH, else None."""
    names = [os.environ["DTREE_CHROMIUM"]] if "DTREE_CHROMIUM" in os.environ else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def serve(script=ROOT / "app.py", log=subprocess.DEVNULL, port=None):
    """Runs a Streamlit script on a loopback port, and gives its address."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true"]
    command += ["--server.address=127.0.0.1", f"--server.port={port}", "--browser.gatherUsageStats=false"]
    # An empty PATH shows that no system Graphviz is needed.
    server = subprocess.Popen(
        command,
        cwd=ROOT if script.is_relative_to(ROOT) else script.parent,
        env=os.environ | {"PATH": ""},
        stdout=log,
        stderr=log,
    )
    try:
        _wait_for_port(server, port)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _wait_for_port(server, port):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError("The app server did not start.")


def watch(page):
    """A list that gathers the page's script errors and its requests to other machines, which are blocked."""
    faults = []

    def note_request(request):
        if _OUTSIDE.match(request.url):
            faults.append(f"outside request: {request.url}")

    def note(message):
        # Streamlit catches a component's errors and only logs them.
        if message.type == "error" and "BidiComponent" in message.text:
            faults.append(message.text)

    page.add_init_script(_LISTEN)
    page.on("request", note_request)
    page.on("pageerror", lambda error: faults.append(f"script error: {error.stack}"))
    page.on("console", note)
    return faults


def settle(page):
    """Waits until the page and the server have nothing more to say to each other."""
    page.wait_for_function(_IS_QUIET, arg=time.time() * 1000, polling=20, timeout=90_000)


def visit(page, link="/"):
    page.goto(link)
    page.get_by_test_id("stElementContainer").first.wait_for(state="attached")
    settle(page)


def stage(page, index=0):
    """A tree viewer. See dtree_app/render/viewer/stage/viewer.js for its data attributes."""
    return page.locator(".stage").nth(index)


def tree_node(page, node, index=0):
    return stage(page, index).locator(f'.node[data-node="{node}"]')


def expect_step(page, step):
    """Waits until both the tree and the panel show this step."""
    expect(stage(page)).to_have_attribute("data-step", str(step))
    expect(stage(page)).to_have_attribute("data-panel-step", str(step))


def drag(page, slider, share, release=True):
    """Drags a range input's thumb to this share of its length."""
    box = slider.bounding_box()
    start = slider.evaluate("input => (input.value - input.min) / (input.max - input.min)")
    left, length, y = box["x"] + 8, box["width"] - 16, box["y"] + box["height"] / 2
    page.mouse.move(left + start * length, y)
    page.mouse.down()
    page.mouse.move(left + share * length, y, steps=8)
    if release:
        page.mouse.up()
