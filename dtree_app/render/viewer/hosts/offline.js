// The viewer's host in a downloaded file, where everything is embedded: see render/exports/offline.py.

import { element } from "../dom.js";
import { Viewer } from "../stage/viewer.js";
/** @import { Frame, Report, Scene } from "../protocol.js" */
/** @import { Table, Walkthrough } from "./types.js" */

const STEPS_AHEAD = 30;
const ROWS_LISTED = 200;

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @type {Walkthrough} */
const { story, scenes, steps, clicked, panels, table } = JSON.parse(part("#walkthrough").textContent);
const last = steps.length - 1;
const viewer = new Viewer(part("main"), { mode: "steps", report: answer });
/** @type {Scene | undefined} */
let scene;

/** @param {Pick<Report, "step" | "node">} place */
function answer({ step, node }) {
  const wanted = scenes.findLast((candidate) => candidate.from <= step);
  if (wanted && wanted !== scene) viewer.setScene((scene = wanted));
  /** @type {Record<number, Frame>} */
  const frames = {};
  for (let at = Math.max(step - STEPS_AHEAD, 0); at <= Math.min(step + STEPS_AHEAD, last); at++) {
    frames[at] = { sentence: steps[at].sentence, panel: panels[steps[at].panel] };
  }
  viewer.feed({ story, frames, panels: node === null ? {} : { [node]: panels[clicked[node]] } });
  if (table) listRows(table, table.at[node ?? steps[step].node]);
}

/** @param {Table} table @param {number[]} rows */
function listRows(table, rows) {
  /** @param {"th" | "td"} tag @param {string[]} cells */
  const line = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const title = rows.length > ROWS_LISTED ? `The first ${ROWS_LISTED} rows at this node` : "The rows at this node";
  const lines = rows.slice(0, ROWS_LISTED).map((row) => line("td", table.rows[row]));
  const section = part("#rows");
  section.hidden = false;
  section.replaceChildren(element("table", "", element("caption", "", title), line("th", table.names), ...lines));
}

// A link that ends in #step=7 opens at that step.
const linked = Math.min(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0), last);
answer({ step: linked, node: null });
viewer.feed({ story, seek: { number: 0, step: linked, node: null, first: 0, last } });
