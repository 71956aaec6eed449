// The viewer's data source in a downloaded file, where everything is embedded in the page.

const { story, scenes, frames, panels, texts, last } = JSON.parse(document.getElementById("walkthrough").text);
const viewer = new Viewer(document.querySelector("main"), { mode: "steps", report: answer });
let scene;

function answer({ step, node }) {
  const wanted = scenes.findLast((candidate) => candidate.from <= step);
  if (wanted !== scene) viewer.setScene((scene = wanted));
  const near = {};
  for (let at = Math.max(step - 30, 0); at <= Math.min(step + 30, last); at++) {
    near[at] = { sentence: frames[at][0], panel: texts[frames[at][1]] };
  }
  viewer.feed({ story, frames: near, panels: node === null ? {} : { [node]: texts[panels[node]] } });
}

const linked = clamp(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0), 0, last);
answer({ step: linked, node: null });
viewer.feed({ story, seek: { number: 0, step: linked, first: 0, last, node: null } });
