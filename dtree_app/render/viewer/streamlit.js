// The viewer's data source in the app. Streamlit calls this again whenever the scene or the theme changes.
// News comes through separate small components (feed.js), so that a step resends neither this code nor the scene.

export default function mount({ parentElement, data, setStateValue }) {
  const mailbox = ((window.treeMailboxes ??= {})[data.key] ??= { news: {} });
  mailbox.report = (state) => setStateValue("view", state);
  mailbox.chart = data.chart;
  const isNew = mailbox.viewer?.root.parentNode !== parentElement;
  if (isNew) {
    mailbox.viewer?.close();
    mailbox.scene = null;
    mailbox.viewer = new Viewer(parentElement, {
      mode: data.mode,
      report: (state) => mailbox.report(state),
      slid: (dragged) => slideMarker(mailbox.chart, dragged),
    });
  }
  const { viewer } = mailbox;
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

// Moves the first shape of a Plotly chart to the dragged position. Asking Plotly to would cost whole frames.
function slideMarker(chart, { slider, position }) {
  if (chart?.slider !== slider.name) return;
  const plot = document.querySelector(`.st-key-${CSS.escape(chart.key)} .js-plotly-plot`);
  const marker = plot?.querySelector('.shapelayer path[data-index="0"]');
  if (!marker) return;
  const { xaxis, shapes } = plot._fullLayout;
  marker.setAttribute("transform", `translate(${xaxis.d2p(position.x) - xaxis.d2p(shapes[0].x0)})`);
}
