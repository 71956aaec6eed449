// Runs in the page before its own scripts. See stopwatch.py.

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
    for (const [at, is] of met.entries()) if (is) times[at] ??= performance.now() - watch.start;
  }
  return times;
};
const WAITING = "[data-testid=stProgress], [data-testid=stSpinner], .stPrintGraphic > [data-testid=stSkeleton]";
watch.lookForProgress = () => {
  watch.start = watch.bar = null;
  watch.looking ??= setInterval(() => {
    const line = getComputedStyle(document.querySelector("[data-testid=stApp]"), "::after").transform;
    const hasLine = line !== "none" && new DOMMatrix(line).a > 0;
    if (hasLine || document.querySelector(`${WAITING}, [data-testid=stSpinnerIcon]`)) watch.bar ??= performance.now();
  }, 40);
};
watch.quiet = async () => {
  for (;;) {
    await new Promise((done) => setTimeout(done, 40));
    const waiting = document.querySelector(WAITING);
    const running = document.querySelector("[data-test-script-state]")?.dataset.testScriptState !== "notRunning";
    if (waiting || running) watch.seen = performance.now();
    else if (performance.now() - Math.max(watch.busy, watch.seen ?? 0, watch.start ?? 0) > 500)
      return [Math.max(watch.busy - (watch.start ?? Infinity), 0), watch.bar && watch.bar - watch.start];
  }
};
