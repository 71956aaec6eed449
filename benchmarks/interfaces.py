"""Every feature through every interface, on small and large tables. It finds gaps; it has no peer.

DTREE_BENCHMARK_TABLES, a regular expression, narrows the tables.
"""

import os
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import tables
from benchmarks.report import heading, row, seconds
from benchmarks.stopwatch import timed_page, until_quiet
from dtree_core import grow
from tests.browser import actions
from tests.browser.harness import chromium, drag, serve, settle, tree_node, visit


def run():
    wanted = os.environ.get("DTREE_BENCHMARK_TABLES", "")
    names = [name for name in tables.MAKERS if re.search(wanted, name) and tables.table(name) is not None]
    with tempfile.TemporaryDirectory() as folder:
        files = {name: Path(folder, f"{at}.csv") for at, name in enumerate(names)}
        for name, file in files.items():
            tables.table(name).to_csv(file, index=False)
        report("Python, in seconds", {name: dict(python(tables.table(name))) for name in names})
        report("The command line, in seconds", {name: dict(command(file)) for name, file in files.items()})
        with chromium() as browser, serve() as url:
            results = {}
            for name, file in files.items():
                with timed_page(browser, url) as page:
                    results[name] = dict(app(page, file))
        report("The app, in seconds until the page is at rest (* with a sign of progress)", results)


def report(title, results):
    heading(title, "", *results)
    for feature in dict.fromkeys(feature for times in results.values() for feature in times):
        row(feature, *(times.get(feature, "") for times in results.values()))


def once(action):
    return f"{seconds(action, 1):.2f}"


def python(frame):
    for algorithm in ("id3", "c45", "cart"):
        yield f"grow, {algorithm}", once(partial(grow, frame, algorithm=algorithm))
    tree = grow(frame)
    yield "predict", once(lambda: tree.predict(frame))


def command(file):
    def dtree(*words):
        line = [
            sys.executable,
            "-m",
            "dtree_app.cli",
            words[0],
            file,
            *words[1:],
            "-o",
            file.with_suffix(".out"),
        ]
        return once(lambda: subprocess.run(line, check=True, capture_output=True))

    for name in ("text", "rules", "json", "dot", "svg", "png", "pdf"):
        yield f"grow, {name}", dtree("grow", "--format", name)
    yield "predict", dtree("predict", "--rows", file)
    yield "solve", dtree("solve")


def app(page, file):
    def timed(action, *arguments):
        total, progress = until_quiet(page, lambda: action(page, *arguments))
        return f"{total:.2f}{'*' if progress is not None else ''}" if total else ""

    def view(page, name):
        page.get_by_role("radio", name=name, exact=True).click()

    def click_node(page):
        page.keyboard.press("Shift")
        tree_node(page, 0).dispatch_event("click")

    def slide(page, name):
        slider = page.locator(f"[data-slider={name}]")
        if slider.get_attribute("max") != "0":  # the others may leave nothing to cut
            drag(page, slider, 0.6)

    def download(label):
        def click():
            with page.expect_download():
                page.get_by_role("button", name=label).first.click()

        page.evaluate("stopwatch.lookForProgress()")
        return once(click) + ("*" if page.evaluate("stopwatch.bar") else "")

    yield "start", once(lambda: visit(page, "/data"))
    page.evaluate("stopwatch.quiet()")
    yield "upload", timed(actions.upload, file.name, file.read_bytes())
    yield "open Grow", timed(actions.go_to, "Grow")
    for name in ("first table", "step", "step to a child"):
        yield name, timed(lambda page: page.keyboard.press("ArrowRight"))
    yield "node click", timed(click_node)
    for tab in ("Rows", "Split chart", "Surface", "Overrule"):
        if page.get_by_role("tab", name=tab).count():
            yield f"{tab} tab", timed(actions.open_tab, tab)
    page.locator(".st-key-grow_overrule").get_by_role("combobox").first.click()
    page.get_by_role("option").nth(1).click()
    settle(page)
    yield "overrule", timed(actions.press, "Use this test")
    timed(actions.press, "Undo")
    yield "last step", timed(lambda page: page.keyboard.press("End"))

    yield "open Prune, with cross-validation", timed(actions.go_to, "Prune")
    for name in ("alpha", "max_depth"):
        yield f"release {name}", timed(slide, name)
    yield "more rules", timed(lambda page: page.get_by_text("More rules").click())
    for name in ("min_split", "min_gain", "max_leaves", "min_impurity", "significance"):
        yield f"release {name}", timed(slide, name)
    timed(actions.press, "Reset")

    yield "open Predict", timed(actions.go_to, "Predict")
    for name in ("Errors", "Importance", "Rules", "A file"):
        yield f"Predict, {name}", timed(view, name)
    yield "score a file", timed(actions.upload, file.name, file.read_bytes())
    yield "open Compare", timed(actions.go_to, "Compare")
    for name in ("Stumps", "Instability", "Smallest tree"):
        yield f"Compare, {name}", timed(view, name)

    yield "open Export", timed(actions.go_to, "Export")
    for name in ("SVG", "PNG", "PDF", "DOT"):
        yield f"download {name}", download(name)
    yield "Export, text", timed(view, "Text and code")
    yield "Export, documents", timed(view, "Documents")
    for name in ("Worked solution", "Download walkthrough", "Save walkthrough"):
        if page.get_by_role("button", name=name).count():
            yield name.lower(), download(name)
