"""The walkthrough in a real browser, beside a plain Streamlit page and dtreeviz."""

import io
import os
from pathlib import Path
from statistics import median
from unittest.mock import patch

import dtreeviz
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.tree import DecisionTreeClassifier

from benchmarks import tables
from benchmarks.report import at_least, at_most, heading, ms, row, seconds
from benchmarks.stopwatch import on_stage, timed_page, until, until_quiet
from tests.browser.actions import go_to, upload
from tests.browser.harness import chromium, drag, expect_step, serve, stage, tree_node, visit

SAMPLES = 11


def run():
    heading("The walkthrough in Chromium", "What", "Ours", "Compared with", "Its time", "Ratio")
    with chromium() as browser, serve() as url:
        for benchmark in (against_plain_page, dragging, growth_setting, adult_steps, first_table):
            with timed_page(browser, url) as page:
                benchmark(page)


def steps(page, first, count=SAMPLES):
    """Median seconds from a key to the tree, to the table, and to the tab under them."""
    times = []
    for step in range(first + 1, first + 1 + count):
        shown = (on_stage("data-step", step), on_stage("data-panel-step", step))
        tree, table = until(page, lambda: page.keyboard.press("ArrowRight"), *shown)
        times.append((tree, table, page.evaluate("stopwatch.quiet()")[0] / 1000))
    return [median(column) for column in zip(*times, strict=True)]


def against_plain_page(page):
    visit(page, "/?dataset=titanic&algorithm=cart&max_leaves=30&step=120")
    expect_step(page, 120)
    tree, table, _ = steps(page, 120)
    nodes = stage(page).locator(".node").count()

    script = Path(__file__).with_name("plain_page.py")
    with patch.dict(os.environ, STREAMLIT_RUNNER_POST_SCRIPT_GC="true"), serve(script) as url:  # the default
        for query, kind in (("", "the same nodes"), ("?bare=1", "bare boxes")):
            visit(page, url + query)
            plain_tree, plain_table = plain_steps(page)
            plain = f"button and `st.graphviz_chart`, {kind}"
            row(
                f"Step to tree, {nodes} nodes",
                ms(tree),
                plain,
                ms(plain_tree),
                at_least(plain_tree / tree, 20),
            )
            row(
                f"Step to table, {nodes} nodes",
                ms(table),
                plain,
                ms(plain_table),
                at_least(plain_table / table, 10),
            )


def plain_steps(page):
    times = []
    for step in range(1, SAMPLES + 1):
        page.evaluate("stopwatch.quiet()")
        shown = [
            f"document.querySelector('[data-testid={element}]')?.textContent.includes('{what} at {step}.')"
            for element, what in (("stGraphVizChart", "tree"), ("stTable", "table"))
        ]
        times.append(until(page, page.get_by_role("button", name="Next").click, *shown))
    return [median(column) for column in zip(*times, strict=True)]


def dragging(page):
    visit(page, "/prune?dataset=titanic&algorithm=cart")
    page.evaluate("stopwatch.quiet()")
    slider = page.locator("[data-slider=max_depth]")
    page.evaluate("""() => {
        window.frameTimes = [];
        const tick = (time) => { frameTimes.push(time); requestAnimationFrame(tick); };
        requestAnimationFrame(tick);
    }""")
    drag(page, slider, 0, release=False)
    box = slider.bounding_box()
    for share in (1, 0) * 3:
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=25)
    times = page.evaluate("frameTimes")
    page.mouse.up()
    frame = (times[-1] - times[0]) / (len(times) - 1) / 1000
    what = f"A frame while dragging, {stage(page).locator('.node').count()} nodes"
    row(what, ms(frame), "30 frames a second", ms(1 / 30), at_least(1 / 30 / frame, 1))


def growth_setting(page):
    visit(page, "/?dataset=breast_cancer&algorithm=cart&step=9999")
    page.get_by_role("button", name="Growth").click()
    page.get_by_role("tab", name="Stopping").click()
    field, times = page.get_by_role("spinbutton", name="per leaf"), []
    for min_leaf in range(2, 7):
        page.evaluate("stopwatch.quiet()")
        stage(page).evaluate("stage => (stage.dataset.panelStep = 'stale')")
        tree_node(page, 0).evaluate("node => (window.oldRoot = node)")
        field.fill(str(min_leaf))
        changed = f"!oldRoot.isConnected && !{on_stage('data-panel-step', 'stale')}"
        times += until(page, lambda: field.press("Enter"), changed)

    data = load_breast_cancer()

    def refit_and_redraw():
        tree = DecisionTreeClassifier(min_samples_leaf=4).fit(data.data, data.target)
        names = {"feature_names": list(data.feature_names), "class_names": list(data.target_names)}
        dtreeviz.model(tree, data.data, data.target, **names).view(fontname="DejaVu Sans").svg()

    ours, theirs = median(times), seconds(refit_and_redraw, 2)
    row("A growth setting, breast cancer", ms(ours), "dtreeviz", ms(theirs), at_least(theirs / ours, 5))


def open_table(page, name, content):
    """Seconds from choosing a file on the Data page to the first gain table, less the user's pauses."""
    visit(page, "/data")
    page.evaluate("stopwatch.quiet()")
    read, _ = until_quiet(page, lambda: upload(page, name, content))
    (grown,) = until(page, lambda: go_to(page, "Grow"), on_stage("data-panel-step", 0))
    (shown,) = until(page, lambda: page.keyboard.press("ArrowRight"), on_stage("data-panel-step", 1))
    page.evaluate("stopwatch.quiet()")
    return read + grown + shown


def csv_of(name):
    return tables.table(name).to_csv(index=False).encode()


def adult_steps(page):
    if tables.table("Adult") is None:
        return
    times = {}
    for name in ("PlayTennis", "Adult"):
        open_table(page, f"{name}.csv", csv_of(name))
        page.keyboard.press("Home")
        page.evaluate("stopwatch.quiet()")
        _, table, tab = steps(page, 0, 5)  # in both trees: two nodes' rows, candidates and choices
        clicks = []
        page.keyboard.press("End")
        page.evaluate("stopwatch.quiet()")
        for node in range(8):
            target = tree_node(page, node)

            def click(target=target):  # by event, since the node may lie outside the window
                page.keyboard.press("Shift")
                target.dispatch_event("click")

            clicks += until(page, click, on_stage("data-panel-node", node))
            page.evaluate("stopwatch.quiet()")
        times[name] = (table, tab, median(clicks))
    whats = ("Step to table", "Step to the Working tab", "Node click to table")
    for what, small, large in zip(whats, *times.values(), strict=True):
        row(f"{what}, Adult", ms(large), "PlayTennis", ms(small), at_most(large / small, 2))


def first_table(page):
    if tables.table("Adult") is None:
        return
    contents = {name: csv_of(name) for name in ("PlayTennis", "Adult")}
    tiny, adult = (
        median(open_table(page, "t.csv", content) for _ in range(3)) for content in contents.values()
    )
    peer = seconds(
        lambda: DecisionTreeClassifier().fit(*tables.one_hot(pd.read_csv(io.BytesIO(contents["Adult"]))))
    )
    what = "Upload to first table, Adult, beyond a tiny upload"
    row(
        what,
        ms(adult - tiny),
        "`read_csv` and a scikit-learn fit",
        ms(peer),
        at_most((adult - tiny) / peer, 3),
    )
