// The viewer shows, hides and reports. Every number and decision comes from Python, through a data source
// that calls `setScene` and `feed` and listens to `report`: streamlit.js in the app, offline.js in a file.
//
// setScene(scene)  A layout: see scene.py. It is large, and changes rarely.
// feed(news)       Small, and sent often. `story` names what it belongs to, as the scene's does. Any of:
//     seek       {number, step, node, first, last, lecture, more}: taken only if `number` is new. With `answer`,
//                it is reported back once it is painted. With `resumes`, a viewer that has a place keeps it
//     heard      the number of the last move that was dealt with
//     frames     {step: {sentence, panel}}
//     panels     {node: the panel of a clicked node}
//     menu       {label, options: {value: text}}: a choice among the step controls, in lecture mode
//     highlight  {marks: {node: text}, lit: [node], cut: [node], start: the node to look at if not all can be read}
//     pruning    {sliders, cut, readouts, live}: see sliders.py
// report(state)    {seek, step, node, lecture, more, moves}: the whole state, never a difference, so a report that
//                  is lost or merged does no harm. `moves` are those not yet heard. Each has a `number`, and a
//                  `press` of a step button, a `slider` and its `value`, `reset`, `lecture`, or the menu's `choice`.
//
// For tests, `data-step` and `data-panel-step` on `.stage` are the steps that the tree and the panel show, and
// `data-panel-node` is the clicked node whose panel is shown.

const REPORT_MS = 120; // a lone press is reported at once, and a burst this often
const POINTING_MS = 2000;
const FRAMES_KEPT = 400;

class Viewer {
  // `mode` is "steps", "sliders" or "plain".
  constructor(parent, { mode, report, slid = () => {} }) {
    Object.assign(this, { report, seekNumber: null, selected: null, lecture: false, highlight: {} });
    Object.assign(this, { moves: [], moveNumber: 0 });
    this.frames = new Map();
    this.panels = new Map();
    this.early = [];
    this.closing = new AbortController();
    const { signal } = this.closing;

    this.tree = new TreePane({
      select: (node, isStub) => this.select(node === this.selected && !isStub ? null : node),
      toggleFullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : this.fillScreen()),
      fillsScreen: () => this.lecture || Boolean(document.fullscreenElement),
    });
    this.panel = new Panel();
    this.root = element("div", `stage ${mode}-mode`, element("div", "body", this.tree.element, this.panel.element));
    if (mode === "steps") {
      const toggleLecture = () => this.setLecture(!this.lecture);
      const pressed = (press) => this.note({ press });
      const chosen = (choice) => this.move({ choice });
      const [changed, reach] = [() => this.select(null), (from, to) => this.reach(from, to)];
      this.stepper = new Stepper({ changed, reach, pressed, chosen, toggleLecture, signal });
      this.sentence = withAttributes(element("p", "sentence", element("span")), { "aria-live": "polite" });
      this.tree.element.append(element("p", "hint", "Press ", element("kbd", "", "→"), " to grow the tree"));
      this.returnButton = withAttributes(element("button", "tool"), { type: "button" });
      this.returnButton.onclick = () => this.deselect();
      this.aside = element("p", "aside", "Showing the node that you selected.", this.returnButton);
      this.aside.hidden = true;
      this.root.prepend(this.stepper.element, element("div", "narration", this.sentence, this.aside));
    } else if (mode === "sliders") {
      this.sliders = new Sliders({
        changed: () => {
          this.drawTree(true);
          this.drawnState = null;
          slid(this.sliders.dragged);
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
    const isOurs = (event) => event.target === document.body || event.composedPath().includes(this.root);
    const escape = (event) => (this.lecture ? leaveLecture() : isOurs(event) && this.deselect());
    addEventListener("keydown", (event) => event.key === "Escape" && escape(event), { signal });
    this.root.addEventListener("fullscreenchange", () => document.fullscreenElement || leaveLecture());
    for (const name of ["pointermove", "pointerdown"]) this.root.addEventListener(name, () => this.wake());
  }

  close() {
    this.closing.abort();
    this.tree.resizing.disconnect();
    clearTimeout(this.reportTimer);
    this.root.remove();
  }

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

  feed(news) {
    if (news.story !== this.story) {
      this.early = [...this.early.slice(-3), news]; // it has overtaken its scene
      return;
    }
    const { seek, pruning } = news;
    if (news.heard) this.moves = this.moves.filter((move) => move.number > news.heard);
    if (seek && seek.number !== this.seekNumber) this.seek(seek);
    this.ready ||= Boolean(seek);
    remember(this.frames, news.frames);
    remember(this.panels, news.panels);
    if (news.menu) this.stepper.offer(news.menu);
    if (news.highlight) this.highlight = news.highlight;
    if (pruning) {
      this.isLive = pruning.live;
      this.sliders.update(pruning, !this.moves.length);
      this.tellOfDrag();
    }
    this.draw();
  }

  seek({ number, resumes, answer, step, first, last, node, lecture, more }) {
    const keepsPlace = resumes && this.seekNumber !== null;
    this.seekNumber = number;
    if (keepsPlace) {
      this.stepper?.seek(clamp(this.stepper.step, first, last), first, last);
      this.moves = this.moves.filter((move) => !move.press);
    } else {
      this.selected = node;
      this.stepper?.seek(step, first, last);
      this.sliders?.showOthers(more);
      // Moves made while this place was on its way count from it.
      const isLecture = this.moves.findLast((move) => "lecture" in move)?.lecture ?? Boolean(lecture);
      if (this.stepper && isLecture !== this.lecture) this.showLecture(isLecture);
      for (const { press } of this.moves) if (press) this.stepper.press(press);
    }
    if (answer || keepsPlace || this.moves.length) this.tellOncePainted();
  }

  // While the source is away, the viewer keeps to the steps and nodes whose words it has.
  setAway(isAway) {
    this.isAway = isAway;
    if (!isAway || !this.stepper) return;
    const known = Number(this.root.dataset.panelStep);
    if (!this.frames.has(this.stepper.step) && this.frames.has(known)) this.stepper.go(known);
  }

  reach(from, to) {
    if (!this.isAway) return to;
    const { scene } = this.tree;
    const isKnown = (step) => this.frames.has(step) && scene.from <= step && step <= scene.to;
    if (isKnown(to)) return to;
    let step = from;
    while (step !== to && isKnown(step + Math.sign(to - from))) step += Math.sign(to - from);
    return step;
  }

  select(node) {
    if (this.isAway && node !== null && !this.panels.has(node)) return;
    this.selected = node;
    if (node !== null) this.stepper?.pause();
    this.draw();
    this.tellOncePainted();
  }

  deselect() {
    if (this.selected === null) return;
    const hadFocus = this.aside?.matches(":focus-within");
    this.select(null);
    if (hadFocus) this.stepper.forward[0].focus(); // the button that had it is gone
  }

  // Numbered by the clock, so that a viewer that is mounted afresh carries on above the last one's.
  note(move) {
    this.moveNumber = Math.max(this.moveNumber + 1, Math.round(performance.timeOrigin + performance.now()));
    this.moves.push({ ...move, number: this.moveNumber });
  }

  move(move) {
    this.note(move);
    this.tell();
  }

  // A live stage reports during the drag too, one position at a time.
  tellOfDrag() {
    const { held, dragged } = this.sliders;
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
      this.reportTimer = null;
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
    const isCurrent = (node) =>
      (node.visited <= step && step <= node.decided) || node.cutAt === step || node.raisedAt === step;
    const current = nodes.find(isCurrent);
    const cut = new Set(nodes.filter((node) => (node.cutAt ?? Infinity) <= step).map((node) => node.id));
    const growing = step < stepper.last;
    this.tree.show({ faceOf: (node) => faceAt(node, step), cut, current: current?.id, selected, growing });
    this.root.classList.toggle("at-start", step === 0);
    const { from, to } = this.tree.scene;
    if (from <= step && step <= to && (current || !growing)) this.root.dataset.step = step;
  }

  drawPanel() {
    const { selected, root } = this;
    const step = this.stepper?.step;
    const frame = this.frames.get(step);
    const html = selected === null ? (this.stepper ? frame?.panel : "") : this.panels.get(selected);
    this.panel.show(html);
    if (html !== undefined) {
      root.classList.toggle("no-panel", !html);
      root.dataset.panelNode = selected ?? "";
    }
    if (!this.stepper) return;
    this.aside.hidden = selected === null;
    this.returnButton.textContent = `Back to step ${(step - this.stepper.first).toLocaleString("en")}`;
    this.sentence.ariaBusy = !frame;
    if (!frame) return;
    if (this.sentence.textContent !== frame.sentence) this.say(frame.sentence);
    root.dataset.panelStep = step;
  }

  // A long sentence takes smaller type, since more lines would move the tree.
  say(text) {
    const words = this.sentence.firstChild;
    words.textContent = text;
    for (const size of [100, 88, 76, 66]) {
      words.style.fontSize = `${size}%`;
      if (words.offsetHeight <= this.sentence.clientHeight + 1) break;
    }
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

  showLecture(on) {
    this.lecture = on;
    this.root.classList.toggle("lecture-mode", on);
    this.stepper.lectureButton.ariaPressed = on;
    if (!on && this.root.matches(":fullscreen")) document.exitFullscreen();
  }

  setLecture(on) {
    this.showLecture(on);
    this.root.getRootNode().activeElement?.blur();
    this.tree.camera.moved = false;
    this.say(this.sentence.textContent);
    this.panel.fit();
    if (on && !document.fullscreenElement) this.fillScreen();
    this.move({ lecture: on });
  }
}

function finalFace(node) {
  if (node.stub) return "stub";
  return node.test === null ? "leaf" : "test";
}

function faceAt(node, step) {
  if (step < node.appears) return null;
  if (node.stub || step >= node.decided) return finalFace(node);
  return step >= node.visited ? "visited" : "waiting";
}

function remember(store, entries = {}) {
  for (const [key, value] of Object.entries(entries)) {
    store.delete(Number(key));
    store.set(Number(key), value);
    if (store.size > FRAMES_KEPT) store.delete(store.keys().next().value);
  }
}
