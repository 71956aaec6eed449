// The viewer shows, hides and reports. Every number and decision comes from Python, through one of the hosts:
// see protocol.d.ts.
//
// For tests, `data-step` and `data-panel-step` on `.stage` are the steps that the tree and the panel show, and
// `data-panel-node` is the clicked node whose panel is shown.

import { clamp, element } from "../dom.js";
import { faceAt, finalFace } from "../tree/cards.js";
import { TreePane } from "../tree/tree.js";
import { Narration } from "./narration.js";
import { Panel } from "./panel.js";
import { Sliders } from "./sliders.js";
import { Stepper } from "./stepper.js";
/** @import { Drag, Frame, Highlight, Mode, Move, News, Report, Scene, SceneNode, Seek } from "../protocol.js" */

const REPORT_MS = 120; // a lone press is reported at once, and a burst this often
const POINTING_MS = 2000;
const FRAMES_KEPT = 400;

export class Viewer {
  /** @type {Map<number, Frame>} */ frames = new Map();
  /** @type {Map<number, string>} */ panels = new Map();
  /** @type {News[]} */ early = [];
  /** @type {Report["moves"]} */ moves = [];
  /** @type {Highlight} */ highlight = {};
  /** @type {number?} */ selected = null;
  /** @type {number?} */ seekNumber = null;
  /** @type {string?} */ story = null;
  /** @type {string?} */ drawnState = null;
  /** @type {Drag?} */ toldDrag = null;
  moveNumber = 0;
  lecture = false;
  closing = new AbortController();

  /** @param {ParentNode} parent @param {{mode: Mode, report(state: Report): void, slid?(dragged: Drag): void}} host */
  constructor(parent, { mode, report, slid = () => {} }) {
    this.report = report;
    const { signal } = this.closing;

    this.tree = new TreePane({
      select: (node, isStub) => this.select(node === this.selected && !isStub ? null : node),
      toggleFullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : this.fillScreen()),
      fillsScreen: () => this.lecture || Boolean(document.fullscreenElement),
    });
    this.panel = new Panel();
    this.root = element("div", `stage ${mode}-mode`, element("div", "body", this.tree.element, this.panel.element));
    if (mode === "steps") {
      this.stepper = new Stepper({
        changed: () => this.select(null),
        reach: (from, to) => this.reach(from, to),
        pressed: (press) => this.note({ press }),
        chosen: (choice) => this.move({ choice }),
        toggleLecture: () => this.setLecture(!this.lecture),
        signal,
      });
      this.narration = new Narration(() => this.deselect());
      this.tree.element.append(element("p", "hint", "Press ", element("kbd", "", "→"), " to grow the tree"));
      this.root.prepend(this.stepper.element, this.narration.element);
    } else if (mode === "sliders") {
      this.sliders = new Sliders({
        changed: (dragged) => {
          this.drawTree(true);
          this.drawnState = null;
          slid(dragged);
          this.tellOfDrag();
        },
        released: (slider, value) => this.move({ slider, value }),
        reset: () => this.move({ reset: true }),
        toggled: () => this.tell(),
      });
      this.root.prepend(this.sliders.element);
    }
    parent.append(this.root);

    const leaveLecture = () => this.lecture && this.setLecture(false);
    // A click on a node leaves the focus on the body. Anywhere else, Esc may be meant for a menu.
    /** @param {Event} event */
    const isOurs = (event) => event.target === document.body || event.composedPath().includes(this.root);
    const onEscape = (/** @type {Event} */ event) => (this.lecture ? leaveLecture() : isOurs(event) && this.deselect());
    addEventListener("keydown", (event) => event.key === "Escape" && onEscape(event), { signal });
    this.root.addEventListener("fullscreenchange", () => document.fullscreenElement || leaveLecture());
    for (const name of ["pointermove", "pointerdown"]) this.root.addEventListener(name, () => this.wake());
  }

  close() {
    this.closing.abort();
    this.tree.resizing.disconnect();
    clearTimeout(this.reportTimer);
    this.root.remove();
  }

  /** @param {Scene} scene */
  setScene(scene) {
    if (scene.story !== this.story) {
      this.story = scene.story;
      this.frames.clear();
      this.panels.clear();
      this.ready = false;
    }
    this.tree.setScene(scene);
    this.draw();
    for (const news of this.early.splice(0)) if (news.story === this.story) this.feed(news);
  }

  /** @param {News} news */
  feed(news) {
    if (news.story !== this.story) {
      this.early = [...this.early.slice(-3), news]; // it has overtaken its scene
      return;
    }
    const { seek, heard, pruning } = news;
    if (heard) this.moves = this.moves.filter((move) => move.number > heard);
    if (seek && seek.number !== this.seekNumber) this.seek(seek);
    this.ready ||= Boolean(seek);
    remember(this.frames, news.frames);
    remember(this.panels, news.panels);
    if (news.menu) this.stepper?.offer(news.menu);
    if (news.highlight) this.highlight = news.highlight;
    if (pruning) {
      this.isLive = pruning.live;
      this.sliders?.update(pruning, !this.moves.length);
      this.tellOfDrag();
    }
    this.draw();
  }

  /** @param {Seek} seek */
  seek({ number, resumes, answer, step, first, last, node, lecture, more }) {
    const keepsPlace = resumes && this.seekNumber !== null;
    this.seekNumber = number;
    if (keepsPlace) {
      this.stepper?.seek(clamp(this.stepper.step, first, last), first, last);
      this.moves = this.moves.filter((move) => !move.press);
    } else {
      this.selected = node;
      this.stepper?.seek(step, first, last);
      this.sliders?.showOthers(Boolean(more));
      // Moves made while this place was on its way count from it.
      const isLecture = this.moves.findLast((move) => "lecture" in move)?.lecture ?? Boolean(lecture);
      if (this.stepper && isLecture !== this.lecture) this.showLecture(isLecture);
      for (const { press } of this.moves) if (press) this.stepper?.press(press);
    }
    if (answer || keepsPlace || this.moves.length) this.tellOncePainted();
  }

  /** While the source is away, the viewer keeps to the steps and nodes whose words it has. @param {boolean} isAway */
  setAway(isAway) {
    this.isAway = isAway;
    if (!isAway || !this.stepper) return;
    const known = Number(this.root.dataset.panelStep);
    if (!this.frames.has(this.stepper.step) && this.frames.has(known)) this.stepper.go(known);
  }

  /** @param {number} from @param {number} to */
  reach(from, to) {
    const { scene } = this.tree;
    if (!this.isAway || !scene) return to;
    const isKnown = (/** @type {number} */ step) => this.frames.has(step) && scene.from <= step && step <= scene.to;
    if (isKnown(to)) return to;
    let step = from;
    while (step !== to && isKnown(step + Math.sign(to - from))) step += Math.sign(to - from);
    return step;
  }

  /** @param {number?} node */
  select(node) {
    if (this.isAway && node !== null && !this.panels.has(node)) return;
    this.selected = node;
    if (node !== null) this.stepper?.pause();
    this.draw();
    this.tellOncePainted();
  }

  deselect() {
    if (this.selected === null) return;
    const hadFocus = this.narration?.aside.matches(":focus-within");
    this.select(null);
    if (hadFocus) this.stepper?.forward[0].focus(); // the button that had it is gone
  }

  /**
   * Numbered by the clock, so that a viewer that is mounted afresh carries on above the last one's.
   * @param {Move} move
   */
  note(move) {
    this.moveNumber = Math.max(this.moveNumber + 1, Math.round(performance.timeOrigin + performance.now()));
    this.moves.push({ ...move, number: this.moveNumber });
  }

  /** @param {Move} move */
  move(move) {
    this.note(move);
    this.tell();
  }

  // A live stage reports during the drag too, one position at a time.
  tellOfDrag() {
    const { held, dragged } = this.sliders ?? {};
    if (!this.isLive || !held || !dragged || dragged === this.toldDrag || this.moves.length) return;
    this.toldDrag = dragged;
    this.move({ slider: dragged.slider.name, value: dragged.position.value });
  }

  // A report makes the host page work too, which would hold the change up.
  tellOncePainted() {
    requestAnimationFrame(() => setTimeout(() => this.closing.signal.aborted || this.tell()));
  }

  tell() {
    this.untold = Boolean(this.reportTimer);
    if (this.untold) return;
    this.reportTimer = setTimeout(() => {
      this.reportTimer = undefined;
      if (this.untold) this.tell();
    }, REPORT_MS);
    const { seekNumber: seek, selected: node, lecture, moves } = this;
    this.report({ seek, step: this.stepper?.step ?? 0, node, lecture, more: this.sliders?.showsMore, moves });
  }

  draw() {
    if (!this.ready) return;
    // Most news changes nothing in the tree, and must not disturb the camera.
    const state = JSON.stringify([this.stepper?.step, this.selected, this.highlight, this.sliders?.cut, this.sliders?.stubs]);
    if (state !== this.drawnState || !this.tree.shown.length) this.drawTree(Boolean(this.sliders?.held));
    this.drawnState = state;
    this.drawPanel();
  }

  /** @param {boolean} still */
  drawTree(still) {
    const { selected, highlight, stepper } = this;
    if (!stepper) {
      const cut = new Set(this.sliders?.cut ?? highlight.cut);
      const { marks, start } = highlight;
      this.tree.show({ faceOf: finalFace, cut, stubs: this.sliders?.stubs, selected, marks, start, lit: new Set(highlight.lit), still });
      return;
    }
    const { step } = stepper;
    const nodes = this.tree.nodes.filter((node) => !node.stub);
    const isCurrent = (/** @type {SceneNode} */ node) =>
      (node.visited <= step && step <= node.decided) || node.cutAt === step || node.raisedAt === step;
    const current = nodes.find(isCurrent);
    const cut = new Set(nodes.filter((node) => (node.cutAt ?? Infinity) <= step).map((node) => node.id));
    const growing = step < stepper.last;
    this.tree.show({ faceOf: (node) => faceAt(node, step), cut, current: current?.id, selected, growing });
    this.root.classList.toggle("at-start", step === 0);
    const { scene } = this.tree;
    if (scene && scene.from <= step && step <= scene.to && (current || !growing)) this.root.dataset.step = String(step);
  }

  drawPanel() {
    const { selected, root, stepper } = this;
    const frame = stepper && this.frames.get(stepper.step);
    const html = selected === null ? (stepper ? frame?.panel : "") : this.panels.get(selected);
    this.panel.show(html);
    if (html !== undefined) {
      root.classList.toggle("no-panel", !html);
      root.dataset.panelNode = String(selected ?? "");
    }
    if (!stepper) return;
    this.narration?.show(frame?.sentence, stepper.step - stepper.first, selected !== null);
    if (frame) root.dataset.panelStep = String(stepper.step);
  }

  fillScreen() {
    // A frame on a course site may forbid it. Lecture mode still fills the frame.
    if (document.fullscreenEnabled) this.root.requestFullscreen().catch(() => {});
  }

  wake() {
    if (!this.lecture) return;
    this.root.classList.add("pointing");
    clearTimeout(this.sleepTimer);
    this.sleepTimer = setTimeout(() => this.root.classList.remove("pointing"), POINTING_MS);
  }

  /** @param {boolean} on */
  showLecture(on) {
    this.lecture = on;
    this.root.classList.toggle("lecture-mode", on);
    this.stepper?.lectureButton.setAttribute("aria-pressed", String(on));
    if (!on && this.root.matches(":fullscreen")) document.exitFullscreen();
  }

  /** @param {boolean} on */
  setLecture(on) {
    this.showLecture(on);
    const { activeElement } = /** @type {Document | ShadowRoot} */ (this.root.getRootNode());
    /** @type {HTMLElement?} */ (activeElement)?.blur();
    this.tree.camera.moved = false;
    this.narration?.fit();
    this.panel.fit();
    if (on && !document.fullscreenElement) this.fillScreen();
    this.move({ lecture: on });
  }
}

/** @template T @param {Map<number, T>} store @param {Record<number, T>} entries */
function remember(store, entries = {}) {
  for (const [key, value] of Object.entries(entries)) {
    store.delete(Number(key));
    store.set(Number(key), value);
    if (store.size > FRAMES_KEPT) store.delete([...store.keys()][0]);
  }
}
