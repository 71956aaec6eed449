// The viewer's host in the app. Streamlit calls this again whenever the scene or the theme changes.
// News comes through separate small components (feed.js), so that a step resends neither this code nor the scene.

import { Viewer } from "../stage/viewer.js";
import { slideMarker } from "./internals.js";
import { mailboxOf } from "./mailbox.js";
/** @import { ViewerData } from "./types.js" */

/** @param {Component<ViewerData>} component */
export default function mount({ parentElement, data, setStateValue }) {
  const mailbox = mailboxOf(data.key);
  mailbox.report = (state) => setStateValue("view", state);
  mailbox.chart = data.chart;
  let { viewer } = mailbox;
  const isNew = viewer?.root.parentNode !== parentElement;
  if (!viewer || isNew) {
    viewer?.close();
    mailbox.scene = null;
    viewer = mailbox.viewer = new Viewer(parentElement, {
      mode: data.mode,
      report: (state) => mailbox.report?.(state),
      slid: ({ slider, position }) => mailbox.chart?.slider === slider.name && slideMarker(mailbox.chart.key, position.x),
    });
  }
  if (data.height) viewer.root.style.setProperty("--height", `${data.height}px`);
  if (mailbox.scene !== data.scene) viewer.setScene(JSON.parse((mailbox.scene = data.scene)));
  if (isNew) for (const news of Object.values(mailbox.news)) viewer.feed(news);
  return () => {
    viewer.close();
    if (mailbox.viewer === viewer) mailbox.viewer = null;
  };
}

addEventListener("dtree-away", ({ detail }) => {
  for (const { viewer } of Object.values(window.treeMailboxes ?? {})) viewer?.setAway(detail);
});
