"""Times taken inside the browser, from a user's input to the frame that shows its result."""

from contextlib import contextmanager
from pathlib import Path

from tests.browser.harness import PROJECTOR, watch


@contextmanager
def timed_page(browser, url):
    with browser.new_context(viewport=PROJECTOR, base_url=url) as context:
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        context.set_default_timeout(30_000)
        watch(page := context.new_page())
        yield page


def until(page, action, *conditions):
    """Seconds from the action's input until each JavaScript condition is on the screen."""
    tests = ", ".join(f"() => {condition}" for condition in conditions)
    page.evaluate(f"() => {{ stopwatch.start = null; stopwatch.times = stopwatch.until([{tests}]); }}")
    action()
    return [time / 1000 for time in page.evaluate("stopwatch.times")]


def until_quiet(page, action):
    """Seconds until the whole page is at rest, and until a sign of progress showed, if one did."""
    page.evaluate("stopwatch.lookForProgress()")
    action()
    total, bar = page.evaluate("stopwatch.quiet()")
    return total / 1000, bar and bar / 1000


def on_stage(attribute, value):
    """A condition on the viewer, which lives in a shadow root."""
    stage = "[...document.querySelectorAll('[data-testid=stBidiComponentIsolated]')]"
    return f"{stage}.some((host) => host.shadowRoot?.querySelector('.stage[{attribute}=\"{value}\"]'))"
