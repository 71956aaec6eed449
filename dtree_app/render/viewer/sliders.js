// The pruning sliders. Every position comes with its cuts and read-outs, so a drag needs no server.

class Sliders {
  constructor({ changed, released, reset, toggled }) {
    Object.assign(this, { changed, released });
    this.rows = new Map();
    this.dragged = null; // the slider that is ahead of what Python has been told, or has answered
    this.primary = element("div", "slider-rows");
    this.others = element("div", "slider-rows");
    this.readouts = withAttributes(element("dl", "readouts"), { "aria-live": "polite" });
    this.more = element("button", "tool more", "More rules");
    this.more.onclick = () => {
      this.showOthers(this.others.hidden);
      toggled();
    };
    this.showOthers(false);
    const actions = element("div", "buttons", this.more, button("reset", "Reset", reset, "Reset"));
    const summary = element("div", "summary", this.readouts, actions);
    this.element = element("div", "sliders", this.primary, this.others, summary);
  }

  showOthers(open) {
    this.others.hidden = !open;
    this.more.ariaExpanded = open;
  }

  // `upToDate` is false while a release is still on its way to Python: its answer would pull the thumb back.
  update(pruning, upToDate) {
    this.postponed = this.held && upToDate ? pruning : null;
    if (this.held || !upToDate) return;
    this.pruning = pruning;
    this.dragged = null;
    const layout = JSON.stringify(pruning.sliders.map((slider) => [slider.name, slider.primary]));
    if (layout !== this.layout) {
      this.layout = layout;
      this.rows = new Map(pruning.sliders.map((slider) => [slider.name, this.makeRow()]));
      const rowsOf = (primary) =>
        pruning.sliders.filter((slider) => slider.primary === primary).map(({ name }) => this.rows.get(name).element);
      this.primary.replaceChildren(...rowsOf(true));
      this.others.replaceChildren(...rowsOf(false));
      this.more.hidden = !this.others.children.length;
    }
    for (const slider of pruning.sliders) {
      const row = Object.assign(this.rows.get(slider.name), { slider });
      row.name.textContent = row.input.ariaLabel = slider.label;
      row.element.title = slider.help;
      row.input.dataset.slider = slider.name;
      this.drawRow(row, slider.index);
    }
    const inUse = pruning.sliders.filter((slider) => !slider.primary && slider.active).length;
    this.more.textContent = inUse ? `More rules (${inUse} on)` : "More rules";
    this.drawReadouts();
  }

  makeRow() {
    const input = withAttributes(element("input"), { type: "range" });
    const row = { input, name: element("span", "name"), value: element("span", "value") };
    row.element = element("label", "slider", row.name, row.value, input);
    input.onpointerdown = () => (this.held = true);
    input.oninput = () => {
      this.dragged = { slider: row.slider, position: row.slider.positions[input.valueAsNumber] };
      row.slid = true;
      this.drawRow(row, input.valueAsNumber);
      this.drawReadouts();
      this.changed();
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

  drawRow({ input, value, slider }, index) {
    setRange(input, index, slider.positions.length - 1);
    input.disabled = slider.positions.length < 2;
    value.textContent = input.ariaValueText = slider.positions[index].label;
  }

  drawReadouts() {
    const entry = ([name, text], place) =>
      element("div", "", element("dt", "", name), element("dd", "", this.dragged?.position.readouts[place] ?? text));
    this.readouts.replaceChildren(...this.pruning.readouts.map(entry));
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
