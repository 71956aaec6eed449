"""Times taken inside the browser, from a user's input to the frame that shows its result."""

from contextlib import contextmanager

from tests.browser.harness import PROJECTOR

_WATCH = """
const watch = (window.stopwatch = { start: null, busy: 0, bar: null });
for (const type of ["keydown", "pointerup", "change"])
  addEventListener(type, () => (watch.start ??= performance.now()), true);
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  this.heard ??= this.addEventListener("message", () => (watch.busy = performance.now())) ?? true;
  watch.busy = performance.now();
  send.call(this, data);
};
new MutationObserver(() => (watch.busy = performance.now())).observe(document, { childList: true, subtree: true });

// A task queued from an animation frame runs once that frame is painted.
watch.until = async (conditions) => {
  const times = conditions.map(() => null);
  for (const began = performance.now(); times.includes(null); ) {
    if (performance.now() - began > 20000) throw Error(`Never shown: ${conditions[times.indexOf(null)]}`);
    const met = await new Promise((done) => requestAnimationFrame(() => done(conditions.map((test) => test()))));
    if (met.some((is, at) => is && times[at] === null)) await new Promise((done) => setTimeout(done));
    met.forEach((is, at) => is && (times[at] ??= performance.now() - watch.start));
  }
  return times;
};
watch.quiet = async () => {
  for (;;) {
    await new Promise((done) => setTimeout(done, 40));
    const waiting = document.querySelector("[data-testid=stProgress], [data-testid=stSpinner]");
    const running = document.querySelector("[data-test-script-state]")?.dataset.testScriptState !== "notRunning";
    if (waiting) watch.bar ??= performance.now();
    if (waiting || running) watch.seen = performance.now();
    else if (performance.now() - Math.max(watch.busy, watch.seen ?? 0, watch.start ?? 0) > 500)
      return [Math.max(watch.busy - watch.start, 0), watch.bar && watch.bar - watch.start];
  }
};
"""


@contextmanager
def timed_page(browser, url):
    with browser.new_context(viewport=PROJECTOR, base_url=url) as context:
        context.add_init_script(_WATCH)
        context.set_default_timeout(30_000)
        yield context.new_page()


def until(page, action, *conditions):
    """Seconds from the action's input until each JavaScript condition is on the screen."""
    tests = ", ".join(f"() => {condition}" for condition in conditions)
    page.evaluate(f"() => {{ stopwatch.start = null; stopwatch.times = stopwatch.until([{tests}]); }}")
    action()
    return [time / 1000 for time in page.evaluate("stopwatch.times")]


def until_quiet(page, action):
    """Seconds until the whole page is at rest, and until a sign of progress showed, if one did."""
    page.evaluate("() => { stopwatch.start = stopwatch.bar = null; }")
    action()
    total, bar = page.evaluate("stopwatch.quiet()")
    return total / 1000, bar and bar / 1000


def on_stage(attribute, value):
    """A condition on the viewer, which lives in a shadow root."""
    stage = "[...document.querySelectorAll('[data-testid=stBidiComponentIsolated]')]"
    return f"{stage}.some((host) => host.shadowRoot?.querySelector('.stage[{attribute}=\"{value}\"]'))"
