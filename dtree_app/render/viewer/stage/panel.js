// The node panel. Its HTML comes from Python, which has escaped the user's text.

import { element, withAttributes } from "../dom.js";

const SMALLEST_TYPE = 14;

export class Panel {
  /** @type {string?} */ html = null;
  /** @type {Map<string | undefined, boolean>} */ kept = new Map();

  constructor() {
    const attributes = { "aria-label": "The node's table", tabindex: 0 };
    this.element = withAttributes(element("section", "panel"), attributes);
    this.element.addEventListener("change", () => this.fit());
  }

  /**
   * Undefined means that the HTML is on its way: the old stays, and fades if the wait grows long.
   * @param {string | undefined} html
   */
  show(html) {
    this.element.ariaBusy = String(html === undefined);
    if (html === undefined || html === this.html) return;
    this.html = html;
    /** @type {() => NodeListOf<HTMLDetailsElement & HTMLInputElement>} */
    const switches = () => this.element.querySelectorAll("[data-keep]");
    const state = (/** @type {Element} */ control) => (control.matches("details") ? "open" : "checked");
    for (const control of switches()) this.kept.set(control.dataset.keep, control[state(control)]);
    this.element.innerHTML = html;
    for (const control of switches()) {
      control[state(control)] = this.kept.get(control.dataset.keep) ?? control[state(control)];
    }
    this.fit();
    const row = this.element.querySelector("[data-current]");
    const below = row ? row.getBoundingClientRect().bottom - this.element.getBoundingClientRect().bottom : 0;
    this.element.scrollTop = row ? this.element.scrollTop + below + 8 : 0;
  }

  // A wide table takes smaller type before it scrolls sideways: a clicker cannot scroll.
  fit() {
    const { style } = this.element;
    style.fontSize = "";
    const { clientWidth } = this.element;
    const width = this.element.querySelector("table")?.offsetWidth ?? 0;
    if (!this.element.classList.toggle("wide", width > clientWidth)) return;
    const size = parseFloat(getComputedStyle(this.element).fontSize);
    style.fontSize = `${Math.max(SMALLEST_TYPE, (0.98 * size * clientWidth) / width)}px`;
  }
}
