// The step's sentence, and the way back to it from a clicked node.

import { element, withAttributes } from "../dom.js";

export class Narration {
  /** @param {() => void} goBack */
  constructor(goBack) {
    this.words = element("span");
    this.sentence = withAttributes(element("p", "sentence", this.words), { "aria-live": "polite" });
    this.returnButton = withAttributes(element("button", "tool"), { type: "button" });
    this.returnButton.onclick = goBack;
    this.aside = element("p", "aside", "Showing the node that you selected.", this.returnButton);
    this.aside.hidden = true;
    this.element = element("div", "narration", this.sentence, this.aside);
  }

  /** @param {string | undefined} text Undefined while on its way. @param {number} step @param {boolean} isAside */
  show(text, step, isAside) {
    this.aside.hidden = !isAside;
    this.returnButton.textContent = `Back to step ${step.toLocaleString("en")}`;
    this.sentence.ariaBusy = String(text === undefined);
    if (text === undefined || text === this.words.textContent) return;
    this.words.textContent = text;
    this.fit();
  }

  // A long sentence takes smaller type, since more lines would move the tree.
  fit() {
    for (const size of [100, 88, 76, 66]) {
      this.words.style.fontSize = `${size}%`;
      if (this.words.offsetHeight <= this.sentence.clientHeight + 1) break;
    }
  }
}
