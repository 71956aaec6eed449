"""A seeded random walk. After each act the screen must equal the model's, and a fresh opening's."""

import json
import random
import re
import time
from contextlib import ExitStack
from itertools import takewhile
from tempfile import TemporaryFile

from playwright.sync_api import Error as BrowserError

from tests.browser import harness
from tests.browser.walk import screen
from tests.browser.walk.acts import ACTS
from tests.browser.walk.model import UPLOADS, Model
from tests.paths import ROOT

PATIENCE = 20
"""Seconds for a screen to come right."""


class Walk:
    def __init__(self, browser, app, stack):
        self.app, self.port, self.log = app, harness.free_port(), stack.enter_context(TemporaryFile())  # noqa: SIM115
        self.server = stack.enter_context(ExitStack())
        url = self.server.enter_context(harness.serve(app, self.log, self.port))
        context = stack.enter_context(
            browser.new_context(viewport=harness.PROJECTOR, base_url=url, reduced_motion="reduce")
        )
        self.page, self.fresh = context.new_page(), context.new_page()
        self.faults = [harness.watch(self.page), harness.watch(self.fresh)]
        self.model, self.openings, self.shown_panel = Model(), {}, None
        harness.visit(self.page)

    def restart(self):
        self.server.close()
        self.page.locator("[data-testid=stApp]:not([data-test-connection-state=CONNECTED])").wait_for()
        self.server.enter_context(harness.serve(self.app, self.log, self.port))

    @staticmethod
    def starting(name):
        """Matches a test on this feature."""
        return re.compile(rf"^{re.escape(name)}\W")

    def check(self):
        wanted = screen.expected(self.model.now)
        _comes_to(self.page, lambda: wanted, "the model")
        harness.settle(self.page)  # what comes late must not change it
        self.shown_panel = _comes_to(self.page, lambda: wanted, "the model")["panel"]
        # The same address and workspace open the same screen, so that is opened only once.
        key = (self.page.url, self.model.now, self.page.evaluate("JSON.stringify(history.state)"))
        if key in self.openings:
            _comes_to(self.page, lambda: self.openings[key], "a fresh opening")
        else:
            self._open_afresh()
            self.openings[key] = _drawn(
                _comes_to(self.page, lambda: _drawn(self.fresh.evaluate(screen.READ)), "a fresh opening")
            )
        assert not any(self.faults), self.faults
        assert not self.page.get_by_test_id("stException").count(), "The page shows an exception."

    def _open_afresh(self):
        """A new session: by the link alone or, for the user's own table, as a duplicated tab is."""
        is_own = self.model.now.table in UPLOADS
        kept = self.page.evaluate("[{ ...sessionStorage }, history.state]") if is_own else [{}, None]
        self.fresh.goto("/_stcore/health")
        self.fresh.evaluate(
            """([storage, state, address]) => {
              sessionStorage.clear();
              Object.assign(sessionStorage, storage);
              history.replaceState(state, "", address);
            }""",
            [*kept, self.page.url],
        )
        self.fresh.reload()
        self.fresh.locator("h1 + h2").wait_for(state="attached")


def _drawn(shown):
    """Without what the tab keeps of other pages, which a link does not hold."""
    return {name: value for name, value in shown.items() if name != "kept"}


def _comes_to(page, wanted, source):
    deadline = time.monotonic() + PATIENCE
    while True:
        shown = page.evaluate(screen.READ)
        wrong = {
            name: _difference(value, shown[name]) for name, value in wanted().items() if shown[name] != value
        }
        if not wrong:
            return shown
        assert time.monotonic() < deadline, (
            f"{page.url} differs from {source}: {json.dumps(wrong, ensure_ascii=False)}"
        )
        page.wait_for_timeout(100)


def _difference(wanted, shown):
    """From just before where the two part."""
    wanted, shown = str(wanted), str(shown)
    alike = sum(takewhile(bool, map(str.__eq__, wanted, shown, strict=False)))
    start = max(alike - 30, 0)
    return {"wanted": wanted[start:][:200], "shown": shown[start:][:200]}


def walk(browser, seed, acts, app=ROOT / "app.py"):
    dice, done = random.Random(seed), []
    with ExitStack() as stack:
        walking = Walk(browser, app, stack)
        try:
            walking.check()
            for _ in range(acts):
                possible = [(do, weight) for do, weight, can in ACTS if can(walking.model)]
                (do,) = dice.choices(*zip(*possible, strict=True))
                done.append(do.__name__)
                done[-1] += f" {do(walking, walking.page, walking.model, dice) or ''}".rstrip()
                walking.check()
            walking.log.seek(0)
            log = walking.log.read().decode(errors="replace")
            assert "Uncaught app" not in log, log
        except (AssertionError, BrowserError) as failure:
            raise AssertionError(
                f"Seed {seed}, act {len(done)}, after {'; '.join(done[-8:])}:\n{failure}"
            ) from None
