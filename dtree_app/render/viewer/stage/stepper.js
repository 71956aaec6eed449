// The step controls. A press moves the step here at once, and the source hears of it afterwards.

import { button, clamp, element, icon, setRange, withAttributes } from "../dom.js";
import { listenForKeys } from "./keys.js";
/** @import { Menu, Press } from "../protocol.js" */

const PLAY_MS = 1800;

/**
 * @typedef {object} StepperActions
 * @property {() => void} changed
 * @property {(from: number, to: number) => number} reach How far a move can go.
 * @property {(press: Press) => void} pressed
 * @property {(choice: string) => void} chosen
 * @property {() => void} toggleLecture
 * @property {AbortSignal} signal
 */

export class Stepper {
  step = 0;
  first = 0;
  last = 0;

  /** @param {StepperActions} actions */
  constructor({ changed, reach, pressed, chosen, toggleLecture, signal }) {
    this.changed = changed;
    this.reach = reach;
    const [first, back, next, last] = /** @type {const} */ (["first", "back", "next", "last"]).map((name) => () => {
      pressed(name);
      this.press(name);
    });
    this.backward = [button("first", "First step", first), button("back", "Previous step", back)];
    this.forward = [button("next", "Next step", next), button("last", "Last step", last)];
    this.playButton = button("play", "Play", () => (this.timer ? this.pause() : this.play()));
    this.scrubber = withAttributes(element("input", "scrubber"), { type: "range", "aria-label": "Step" });
    this.scrubber.oninput = () => {
      this.pause();
      this.go(this.first + this.scrubber.valueAsNumber);
    };
    this.counter = element("span", "counter");
    this.menu = withAttributes(element("select", "tool menu"), { hidden: "" });
    this.menu.onchange = () => {
      chosen(this.menu.value);
      this.menu.selectedIndex = 0;
      this.menu.blur(); // or it would take the clicker's keys
    };
    this.lectureButton = button("lecture", "Lecture mode", toggleLecture, "Lecture");
    const buttons = element("div", "buttons", ...this.backward, this.playButton, ...this.forward);
    this.element = element("div", "controls", buttons, this.scrubber, this.counter, this.menu, this.lectureButton);
    const keys = { ArrowRight: next, PageDown: next, ArrowLeft: back, PageUp: back, Home: first, End: last };
    listenForKeys(keys, signal);
    signal.addEventListener("abort", () => this.pause());
  }

  /** @param {number} step @param {number} first @param {number} last */
  seek(step, first, last) {
    this.pause();
    Object.assign(this, { step, first, last });
    this.draw();
  }

  /** @param {Menu} menu */
  offer({ label, options }) {
    const entries = [["", label], ...Object.entries(options)];
    if (String(entries) === this.offered) return; // it may be open
    this.offered = String(entries);
    this.menu.replaceChildren(...entries.map(([value, text]) => new Option(text, value)));
    this.menu.options[0].disabled = true;
    Object.assign(this.menu, { ariaLabel: label, selectedIndex: 0, hidden: false, disabled: entries.length < 2 });
  }

  /** @param {Press} name */
  press(name) {
    this.pause();
    this.go({ first: this.first, back: this.step - 1, next: this.step + 1, last: this.last }[name]);
  }

  /** @param {number} step */
  go(step) {
    this.step = this.reach(this.step, clamp(step, this.first, this.last));
    this.draw();
    this.changed();
  }

  play() {
    const advance = () => {
      this.go(this.step + 1);
      if (this.step === this.last) this.pause();
    };
    this.timer = setInterval(advance, PLAY_MS);
    this.showPlaying("pause", "Pause");
    if (this.step === this.last) this.go(this.first);
    else advance();
  }

  pause() {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = null;
    this.showPlaying("play", "Play");
  }

  /** @param {"play" | "pause"} name @param {string} label */
  showPlaying(name, label) {
    withAttributes(this.playButton, { title: label, "aria-label": label }).replaceChildren(icon(name));
  }

  draw() {
    const [done, all] = [this.step - this.first, this.last - this.first];
    setRange(this.scrubber, done, all);
    this.counter.textContent = `step ${done.toLocaleString("en")} of ${all.toLocaleString("en")}`;
    // As wide as it will ever be, so that the scrubber keeps its length under the pointer.
    this.counter.style.minWidth = `${7 + 2 * all.toLocaleString("en").length}ch`;
    for (const control of this.backward) control.ariaDisabled = String(done === 0);
    for (const control of this.forward) control.ariaDisabled = String(done === all);
  }
}
