// The pruning sliders. Every position comes with its cuts and read-outs, so a drag needs no server.

import { button, element, setRange, withAttributes } from "../dom.js";
/** @import { Drag, Pruning, Slider } from "../protocol.js" */

/**
 * @typedef {object} SliderActions
 * @property {(dragged: Drag) => void} changed
 * @property {(slider: string, value: number | null) => void} released
 * @property {() => void} reset
 * @property {() => void} toggled
 */
/** @typedef {Record<"element" | "name" | "value", HTMLElement> & {input: HTMLInputElement, slider: Slider}} Row */

export class Sliders {
  /** @type {Row[]} */ rows = [];
  /** @type {Drag?} */ dragged = null; // the slider that is ahead of what Python has been told, or has answered
  layout = "";

  /** @param {SliderActions} actions */
  constructor({ changed, released, reset, toggled }) {
    this.changed = changed;
    this.released = released;
    this.primary = element("div", "slider-rows");
    this.others = element("div", "slider-rows");
    this.readouts = withAttributes(element("dl", "readouts"), { "aria-live": "polite" });
    this.more = element("button", "tool more", "More rules");
    this.more.onclick = () => {
      this.showOthers(!this.showsMore);
      toggled();
    };
    this.showOthers(false);
    const actions = element("div", "buttons", this.more, button("reset", "Reset", reset, "Reset"));
    const summary = element("div", "summary", this.readouts, actions);
    this.element = element("div", "sliders", this.primary, this.others, summary);
  }

  /** @param {boolean} open */
  showOthers(open) {
    this.others.hidden = !open;
    this.more.ariaExpanded = String(open);
  }

  /**
   * `upToDate` is false while a release is still on its way to Python: its answer would pull the thumb back.
   * @param {Pruning} pruning @param {boolean} upToDate
   */
  update(pruning, upToDate) {
    this.postponed = this.held && upToDate ? pruning : null;
    if (this.held || !upToDate) return;
    this.pruning = pruning;
    this.dragged = null;
    const layout = JSON.stringify(pruning.sliders.map((slider) => [slider.name, slider.primary]));
    if (layout !== this.layout) {
      this.layout = layout;
      this.rows = pruning.sliders.map((slider) => this.makeRow(slider));
      const rowsOf = (/** @type {boolean} */ primary) =>
        this.rows.filter((row) => row.slider.primary === primary).map((row) => row.element);
      this.primary.replaceChildren(...rowsOf(true));
      this.others.replaceChildren(...rowsOf(false));
      this.more.hidden = !this.others.children.length;
    }
    for (const [place, slider] of pruning.sliders.entries()) {
      const row = Object.assign(this.rows[place], { slider });
      row.name.textContent = row.input.ariaLabel = slider.label;
      row.element.title = slider.help;
      row.input.dataset.slider = slider.name;
      this.drawRow(row, slider.index);
    }
    const inUse = pruning.sliders.filter((slider) => !slider.primary && slider.active).length;
    this.more.textContent = inUse ? `More rules (${inUse} on)` : "More rules";
    this.drawReadouts();
  }

  /** @param {Slider} slider */
  makeRow(slider) {
    const input = withAttributes(element("input"), { type: "range" });
    const [name, value] = [element("span", "name"), element("span", "value")];
    const row = { slider, input, name, value, element: element("label", "slider", name, value, input), slid: false };
    input.onpointerdown = () => (this.held = true);
    input.oninput = () => {
      this.dragged = { slider: row.slider, position: row.slider.positions[input.valueAsNumber] };
      row.slid = true;
      this.drawRow(row, input.valueAsNumber);
      this.drawReadouts();
      this.changed(this.dragged);
    };
    // A thumb that ends where it began gives no `change` event.
    input.onchange = input.onpointerup = input.onpointercancel = () => {
      this.held = false;
      if (row.slid) this.released(row.slider.name, row.slider.positions[input.valueAsNumber].value);
      else if (this.postponed) this.update(this.postponed, true);
      row.slid = false;
      this.postponed = null;
    };
    return row;
  }

  /** @param {Row} row @param {number} index */
  drawRow({ input, value, slider }, index) {
    setRange(input, index, slider.positions.length - 1);
    input.disabled = slider.positions.length < 2;
    value.textContent = input.ariaValueText = slider.positions[index].label;
  }

  drawReadouts() {
    /** @param {[string, string]} readout @param {number} place */
    const entry = ([name, text], place) =>
      element("div", "", element("dt", "", name), element("dd", "", this.dragged?.position.readouts[place] ?? text));
    this.readouts.replaceChildren(...(this.pruning?.readouts ?? []).map(entry));
  }

  get showsMore() {
    return !this.others.hidden;
  }

  get stubs() {
    return (this.dragged?.position ?? this.pruning)?.stubs;
  }

  get cut() {
    return (this.dragged?.position ?? this.pruning)?.cut ?? [];
  }
}
