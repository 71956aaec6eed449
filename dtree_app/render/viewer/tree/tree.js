// The tree's pane. It draws a scene, shows each node as it is told to, and reports clicks.

import { button, clamp, element, svgElement, withAttributes } from "../dom.js";
import { Camera, nodeScale, SMALL, TINY } from "./camera.js";
import { makeCard, relabel, showFace, showLooks } from "./cards.js";
import { listenForGestures } from "./gestures.js";
import { NODE_GAP, SPARSE, shareRoom, sparseLevels, spread, topLevels, unstretched } from "./levels.js";
/** @import { Scene } from "../protocol.js" */
/** @import { Zoom } from "./gestures.js" */
/** @import { Showing, TreeNode } from "./types.js" */

const STEADY = 0.66; // the least scale at which the camera holds still on the whole tree
const BRANCH_LABEL_HEIGHT = 20;

export class TreePane {
  /** @type {TreeNode[]} */ nodes = [];
  /** @type {TreeNode[]} */ levels = []; // the same, in reading order
  /** @type {TreeNode[]} */ shown = [];
  /** @type {TreeNode[]} */ subject = []; // those that the camera should hold
  /** @type {TreeNode[]} */ settled = []; // the nodes of a finished tree, which may be moved apart

  /** @param {{select(id: number, isStub: boolean): void, toggleFullScreen(): void, fillsScreen(): boolean}} actions */
  constructor({ select, toggleFullScreen, fillsScreen }) {
    this.edges = withAttributes(svgElement("svg"), { class: "edges", "aria-hidden": true });
    this.cards = withAttributes(element("div", "cards"), { role: "group", "aria-label": "Decision tree" });
    this.legend = element("div", "legend");
    /** @type {Zoom} */
    const zoom = (factor, x, y, glide) => this.camera.zoom(factor, this.whole(), x, y, glide);
    const tools = element(
      "div",
      "zoom",
      button("minus", "Zoom out", () => zoom(1 / 1.5, undefined, undefined, true)),
      button("plus", "Zoom in", () => zoom(1.5, undefined, undefined, true)),
      button("fit", "Fit the tree", () => this.fit()),
      button("expand", "Full screen", toggleFullScreen),
    );
    this.element = element("div", "tree", this.edges, this.cards, element("div", "footer", this.legend, tools));
    this.camera = new Camera(this.element, () => this.draw());
    this.select = select;
    listenForGestures(this.element, { pan: (dx, dy) => this.camera.pan(dx, dy), zoom, fillsScreen });
    this.cards.addEventListener("keydown", (event) => this.walk(event));
    this.resizing = new ResizeObserver(() => {
      this.camera.measure();
      this.findSteadyView();
      this.aim(false);
    });
    this.resizing.observe(this.element);
  }

  /** @param {Scene} scene */
  setScene(scene) {
    const before = new Map(this.shown.filter((node) => !node.stub).map((node) => [node.id, node]));
    const hadFocus = this.cards.matches(":focus-within");
    const isSameStory = scene.story === this.scene?.story;
    this.scene = scene;
    const unplaced = { room: 1, left: 0, top: 0, scale: 1, reach: 0 };
    this.nodes = scene.nodes.map((node) => {
      return { ...node, ...unplaced, children: [], card: makeCard(node), edge: svgElement("path") };
    });
    for (const node of this.nodes) {
      node.above = this.nodes[node.parent];
      node.above?.children.push(node);
      node.card.onclick = () => this.select(node.id, Boolean(node.stub));
    }
    this.levels = this.nodes.toSorted((a, b) => a.y - b.y || a.x - b.x);
    this.cards.replaceChildren(...this.nodes.map((node) => node.card));
    this.edges.replaceChildren(...this.nodes.map((node) => node.edge));
    this.legend.replaceChildren(...scene.legend.map(legendEntry));
    this.findSteadyView();
    this.shown = [];
    this.settled = [];
    this.refocus = hadFocus;

    // The deepest node that both layouts have stays where it is on the screen.
    let kept = this.find(scene.focus);
    while (kept && !before.has(kept.id)) kept = kept.above;
    const old = isSameStory && kept && before.get(kept.id);
    this.jump = !old;
    if (kept && old) this.camera.anchor(kept.x - old.x, kept.y - old.y);
    else this.camera.moved = false;
  }

  /** @param {number | null | undefined} id */
  find(id) {
    return this.nodes.find((node) => node.id === id && !node.stub);
  }

  /** @param {Showing} showing */
  show({ faceOf, cut, stubs = {}, current, selected, lit = new Set(), marks = {}, start, growing = false, still = false }) {
    const [currentNode, selectedNode] = [this.find(current), this.find(selected)];
    const trail = new Set();
    for (let node = selectedNode ?? currentNode; node; node = node.above) trail.add(node);
    for (const [index, node] of this.nodes.entries()) {
      if (node.stub) relabel(node, stubs[index] ?? node.stub);
      const face = faceOf(node);
      const isLit = !node.stub && lit.has(node.id);
      node.shown = face !== null;
      node.cut = !node.stub && cut.has(node.id);
      node.ghost = Boolean(node.above && (node.above.cut || node.above.ghost));
      const isYours = node.forced && face === "test" && !node.cut;
      const mark = (!node.stub && marks[node.id]) || (isYours ? "your choice" : "");
      node.pinned = trail.has(node) && node !== (selectedNode ?? currentNode);
      if (face) showFace(node, node.cut && !node.ghost ? "leaf" : face, mark);
      showLooks(node, {
        ghost: node.ghost,
        empty: node.empty,
        lit: isLit || trail.has(node),
        dim: lit.size > 0 && !isLit,
        current: node === currentNode,
        selected: node === selectedNode,
      });
    }
    const live = this.levels.filter((node) => node.shown && !node.ghost);
    // During a drag nothing moves, unless the tree grows out of sight.
    if (still && (this.camera.moved || this.camera.sees(topLevels(live)))) return;
    this.shown = this.levels.filter((node) => node.shown);
    this.growing = growing;
    const path = live.filter((node) => !node.stub && lit.has(node.id));
    this.subject = path.length ? path : topLevels(still || growing ? this.shown : live);
    this.focus = still ? undefined : (selectedNode ?? currentNode ?? this.find(start));
    this.isOverview = !still && !growing && !selectedNode && !currentNode && !path.length;
    // The step is inside a stub: wait for the layout that opens it.
    this.waiting = !this.focus && !still && (growing || selected !== null);
    this.setTabStop(this.focus?.shown ? this.focus : this.shown[0]);
    shareRoom(this.shown);
    if (!still) shareRoom(path.length ? path : live); // faded nodes give way
    this.settled = still || growing || path.length ? [] : live;
    this.aim(!this.jump);
    this.jump = false;
    if (this.refocus) this.tabStop?.card.focus({ preventScroll: true });
    this.refocus = false;
  }

  // A tree that is readable as a whole keeps one view from first step to last.
  findSteadyView() {
    const nodes = this.nodes.map(unstretched);
    const view = this.camera.fitting(nodes);
    this.steadyView = this.camera.reads(nodes, view, STEADY * this.camera.textSize) ? view : null;
  }

  whole() {
    return this.steadyView ?? this.camera.fitting(this.shown);
  }

  overview() {
    const { camera, subject } = this;
    const view = camera.fitting(subject, camera.textSize);
    return view.ky >= SPARSE && sparseLevels(subject, camera.width).flat().length === subject.length ? view : null;
  }

  fit() {
    this.camera.moved = false;
    this.camera.go(this.whole());
  }

  /** @param {boolean} glide */
  aim(glide) {
    const { camera, focus } = this;
    if (!this.shown.length || !camera.width) return;
    let goal = camera.moved ? null : this.steadyView;
    // A tree that will end up smaller than full size has the room while it is young.
    if (goal && goal.ky < camera.textSize && this.growing) goal = camera.fitting(this.shown.map(unstretched));
    // A finished tree that can be read whole is shown whole, until a node is clicked.
    if (!goal && !camera.moved && this.isOverview) goal = this.overview();
    if (!goal && focus?.shown) goal = camera.following(focus, this.shown, !glide);
    if (!goal && (camera.moved || (this.waiting && glide))) goal = camera.goal;
    goal ??= camera.fitting(this.subject, camera.textSize);
    camera.go(goal, glide);
  }

  // Works out each node's place on the screen. In a wide tree the current node's ancestors would be far off to
  // one side, so they wait at the pane's edge. Returns those that do, by level.
  project() {
    const { view, width, moved } = this.camera;
    /** @type {Map<number, TreeNode>} */
    const pins = new Map();
    for (const node of this.nodes) {
      node.scale = nodeScale(node, view);
      node.left = node.x * view.kx + view.tx;
      node.top = node.y * view.ky + view.ty;
    }
    const span = this.camera.span(this.settled, view);
    for (const level of sparseLevels(this.settled, width)) spread(level, span.left + view.tx, span.width, view.ky);
    for (const node of this.nodes) {
      const x = node.left;
      node.reach = (node.w / 2) * node.scale;
      node.left = node.pinned && !moved ? clamp(x, node.reach + NODE_GAP, width - node.reach - NODE_GAP) : x;
      if (node.left !== x) pins.set(node.y, node);
    }
    return pins;
  }

  draw() {
    const { view, width, height } = this.camera;
    const pins = this.project();
    for (const node of this.nodes) {
      const { card, edge, above, scale, reach, left: x, top: y } = node;
      const pin = pins.get(node.y);
      const covered = pin && pin !== node && Math.abs(pin.left - x) < pin.reach + reach;
      const inView = x + reach > 0 && x - reach < width && y + node.h * scale > 0 && y < height && !covered;
      const hidden = !node.shown || !(inView || node === this.tabStop);
      if (card.hidden !== hidden) card.hidden = hidden;
      if (!hidden) {
        card.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
        card.classList.toggle("small", scale < SMALL);
        card.classList.toggle("tiny", scale < TINY);
      }
      let path = "";
      if (node.shown && above) {
        const start = above.top + (above.stub ? BRANCH_LABEL_HEIGHT + 28 : above.h) * above.scale;
        const end = node.branch && scale >= TINY ? y : y + BRANCH_LABEL_HEIGHT * scale;
        const middle = (start + end) / 2;
        const crosses = Math.max(x, above.left) > 0 && Math.min(x, above.left) < width && end > 0 && start < height;
        if (crosses) path = `M${above.left} ${start}C${above.left} ${middle} ${x} ${middle} ${x} ${end}`;
      }
      if (path === node.path) continue;
      edge.setAttribute("d", (node.path = path));
      edge.setAttribute("stroke-width", String(Math.max(0.75, node.thickness * Math.min(view.ky, 1.3))));
    }
  }

  /**
   * The tree is one stop for the Tab key. Inside it the arrows move between nodes, and Enter selects.
   * @param {KeyboardEvent} event
   */
  walk(event) {
    const node = this.tabStop;
    if (!node) return;
    const place = this.shown.indexOf(node);
    /** @type {Record<string, TreeNode | undefined>} */
    const moves = {
      ArrowUp: node.above,
      ArrowDown: node.children[0],
      ArrowLeft: this.shown[place - 1],
      ArrowRight: this.shown[place + 1],
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const next = moves[event.key];
    if (!next?.shown) return;
    this.setTabStop(next);
    next.card.hidden = false;
    next.card.focus({ preventScroll: true });
    if (!this.steadyView || this.camera.moved) this.camera.go(this.camera.following(next, this.shown));
  }

  /** @param {TreeNode} node */
  setTabStop(node) {
    if (this.tabStop) this.tabStop.card.tabIndex = -1;
    this.tabStop = node;
    node.card.tabIndex = 0;
  }
}

/** @param {Scene["legend"][number]} entry */
function legendEntry([name, colour]) {
  const swatch = element("i");
  swatch.style.background = colour;
  return element("span", "", ...(colour ? [swatch] : []), name);
}
