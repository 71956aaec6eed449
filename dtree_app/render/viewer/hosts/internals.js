// All that our scripts know of Streamlit's and Plotly's internals. Each use names the test in tests/browser
// that fails if an upgrade breaks it.

/**
 * Streamlit would add a history entry for every step, and run the old screen's page on Back.
 * Test: test_forty_fast_presses_lose_none_and_the_link_keeps_the_step
 * Test: test_back_goes_through_lessons_and_exercises
 * @param {() => void} moved Called after Back or Forward.
 */
export function takeOverHistory(moved) {
  history.pushState = () => {};
  const onMove = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation();
    moved();
  };
  addEventListener("popstate", onMove, { capture: true });
}

/** Test: test_the_next_lesson_opens_at_its_top */
export function scrollPageToTop() {
  document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
}

/**
 * While the server is away, this closes Streamlit's "Connection error", which would cover the lecture and take
 * the clicker's keys.
 * Test: test_the_tab_outlives_its_server
 * @param {(isAway: boolean) => void} changed
 */
export function watchConnection(changed) {
  const app = /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));
  const close = "[data-testid=stDialog]:not(:has([data-st-user-dialog])) button[aria-label=Close]";
  const dialogs = new MutationObserver(() => /** @type {HTMLElement?} */ (document.querySelector(close))?.click());
  let wasAway = false;
  const check = () => {
    const isAway = app.dataset.testConnectionState !== "CONNECTED";
    if (isAway === wasAway) return;
    wasAway = isAway;
    if (isAway) dialogs.observe(document.body, { childList: true, subtree: true });
    else dialogs.disconnect();
    changed(isAway);
  };
  new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

/**
 * Moves the first shape of a Plotly chart to `x`. Asking Plotly to would cost whole frames.
 * Test: test_ghosts_readouts_and_the_marker_follow_a_drag_before_its_release
 * @param {string} chartKey @param {number} x
 */
export function slideMarker(chartKey, x) {
  /** @type {Element & {_fullLayout: {xaxis: {d2p(x: number): number}, shapes: {x0: number}[]}} | null} */
  const plot = document.querySelector(`.st-key-${CSS.escape(chartKey)} .js-plotly-plot`);
  if (!plot) return;
  const marker = plot.querySelector('.shapelayer path[data-index="0"]');
  if (!marker) return;
  const { xaxis, shapes } = plot._fullLayout;
  marker.setAttribute("transform", `translate(${xaxis.d2p(x) - xaxis.d2p(shapes[0].x0)})`);
}
