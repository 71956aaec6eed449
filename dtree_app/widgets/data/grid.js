// A grid to type a table in. Every key lands in one text box at once, so no speed of typing can lose a letter.
// Only the rows in view are drawn. What is typed stays in the tab's storage until it is used.

import { element } from "../../render/viewer/dom.js";

const ROW = 30;
const COLUMN = 130;
const GUTTER = 64;
const SPARE = { rows: 20, columns: 8 };
const UNDOS = 100;
const DRAFT = "dtree grid ";

/** @typedef {string[][]} Cells */
/** @typedef {[before: Cells, row: number, column: number]} Undo */
/** @typedef {{name: string, cells: string, firstRow: number, limits: {columns: number, cells: number}}} GridData */

class Grid {
  /** @type {Undo[]} */ undos = [];
  /** @type {number?} */ tabbedFrom = null;

  /** @param {ParentNode} parent @param {GridData} data @param {(cells: Cells?) => void} done */
  constructor(parent, { name, cells, firstRow, limits }, done) {
    this.key = DRAFT + name;
    this.firstRow = firstRow;
    this.limits = limits;
    /** @type {Cells} */
    this.cells = window.dtreeTab.drafts.get(this.key) ?? JSON.parse(window.dtreeTab.stored(this.key) ?? cells);
    this.at = this.anchor = { row: 0, column: 0 };

    this.rows = element("div", "rows");
    this.box = Object.assign(element("textarea", "box"), { rows: 1, wrap: "off", spellcheck: false });
    this.box.autocapitalize = "off";
    this.sheet = element("div", "sheet", this.rows, this.box);
    this.scroller = element("div", "scroller", this.sheet);
    this.problem = Object.assign(element("p", "problem"), { role: "alert" });
    const use = Object.assign(element("button", "primary", "Use this table"), { onclick: () => done(this.filled()) });
    const close = Object.assign(element("button", "", "Close"), { onclick: () => done(null) });
    const again = Object.assign(element("button", "", "Start again"), { onclick: () => this.restore(JSON.parse(cells)) });
    this.buttons = [use, close, again];
    this.root = element("div", "grid", this.scroller, element("div", "actions", ...this.buttons, this.problem));
    parent.append(this.root);

    this.scroller.onscroll = () => this.draw();
    this.rows.onmousedown = (event) => this.click(event);
    // A phone's keyboard may send a line break or a tab without a key.
    this.box.onbeforeinput = (event) => {
      const isEnter = event.inputType === "insertLineBreak" || event.data === "\n";
      const key = isEnter ? "Enter" : event.data === "\t" && "Tab";
      if (!key) return;
      event.preventDefault();
      this.actFor({ key })?.();
    };
    this.box.oninput = () => this.type();
    this.box.onkeydown = (event) => this.press(event);
    this.box.onpaste = (event) => this.paste(event);
    this.box.oncopy = this.box.oncut = (event) => this.copy(event);
    this.go(0, 0);
  }

  /** @param {number} row @param {number} column */
  text(row, column) {
    return this.cells[row]?.[column] ?? "";
  }

  get width() {
    return this.cells.reduce((widest, row) => Math.max(widest, row.length), 0);
  }

  // The cells as a rectangle.
  filled() {
    const { width } = this;
    return this.cells.map((_, row) => Array.from({ length: width }, (_, column) => this.text(row, column)));
  }

  /**
   * Writes a block of texts with its corner at this cell, all of it or none.
   * @param {Cells} block @param {number} row @param {number} column @returns {Undo?}
   */
  write(block, row, column) {
    const height = Math.max(this.cells.length, row + block.length);
    const width = block.reduce((widest, line) => Math.max(widest, column + line.length), this.width);
    const { columns, cells } = this.limits;
    const fits = width <= columns && width * height <= cells;
    const limit = `${columns.toLocaleString("en")} columns and ${cells.toLocaleString("en")} cells`;
    this.problem.textContent = fits ? "" : `The grid holds ${limit}. For more, use Paste a table or upload a file.`;
    if (!fits) return null;
    const before = block.map((line, down) => line.map((_, across) => this.text(row + down, column + across)));
    while (this.cells.length < height) this.cells.push([]);
    for (const [down, line] of block.entries()) {
      const written = this.cells[row + down];
      while (written.length < column) written.push("");
      written.splice(column, line.length, ...line);
    }
    this.save();
    return [before, row, column];
  }

  /** @param {Cells} block @param {number} row @param {number} column */
  change(block, row, column) {
    const undo = this.write(block, row, column);
    if (undo) this.undos = [...this.undos.slice(-UNDOS), undo];
  }

  save() {
    const tab = window.dtreeTab;
    tab.drafts.set(this.key, this.cells);
    if (tab.store(this.key, JSON.stringify(this.cells))) tab.unkept.delete(this.key);
    else tab.unkept.add(this.key);
  }

  type() {
    const { row, column } = this.at;
    this.anchor = this.at;
    if (this.isTyping) this.write([[this.box.value]], row, column);
    else this.change([[this.box.value]], row, column);
    this.isTyping = true;
  }

  /** @param {number} row @param {number} column */
  go(row, column, extend = false) {
    this.at = { row: Math.max(row, 0), column: Math.min(Math.max(column, 0), this.limits.columns - 1) };
    if (!extend) this.anchor = this.at;
    this.isTyping = false;
    const [top, left] = [this.at.row * ROW, GUTTER + this.at.column * COLUMN];
    Object.assign(this.box.style, { top: `${top}px`, left: `${left}px` });
    this.box.value = this.text(this.at.row, this.at.column);
    this.box.ariaLabel = `${this.at.row ? `Row ${this.rowName(this.at.row)}` : "Name"}, column ${this.at.column + 1}`;
    this.draw();
    const { scroller } = this;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, top + ROW - scroller.clientHeight), top - ROW);
    scroller.scrollLeft = Math.min(Math.max(scroller.scrollLeft, left + COLUMN - scroller.clientWidth), left - GUTTER);
    this.box.focus({ preventScroll: true });
    this.box.select();
  }

  /** @param {number} row */
  rowName(row) {
    return row ? String(this.firstRow + row - 1) : "Names";
  }

  // The selected rectangle, with both ends included.
  get range() {
    const [top, bottom] = [this.at.row, this.anchor.row].sort((a, b) => a - b);
    const [left, right] = [this.at.column, this.anchor.column].sort((a, b) => a - b);
    return { top, bottom, left, right, isMany: top < bottom || left < right };
  }

  selected() {
    const { top, bottom, left, right } = this.range;
    return span(top, bottom + 1).map((row) => span(left, right + 1).map((column) => this.text(row, column)));
  }

  clear() {
    const { top, left } = this.range;
    this.change(this.selected().map((line) => line.map(() => "")), top, left);
    this.go(top, left);
  }

  /** @param {MouseEvent} event */
  click(event) {
    const cell = /** @type {Element} */ (event.target).closest("[data-row]");
    if (!(cell instanceof HTMLElement)) return;
    event.preventDefault();
    this.tabbedFrom = null;
    const row = Number(cell.dataset.row);
    if (cell.dataset.column) return this.go(row, Number(cell.dataset.column), event.shiftKey);
    this.anchor = { row: event.shiftKey ? this.anchor.row : row, column: Math.max(this.width - 1, 0) };
    this.go(row, 0, true);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    event.stopPropagation(); // Streamlit has keys of its own
    const act = event.isComposing ? null : this.actFor(event);
    if (!act) return;
    event.preventDefault();
    act();
  }

  /** @param {Partial<KeyboardEvent> & {key: string}} press */
  actFor({ key, shiftKey, ctrlKey, metaKey }) {
    const { row, column } = this.at;
    const { selectionStart, selectionEnd, value } = this.box;
    /** @param {number} down @param {number} across */
    const move = (down, across) => () => {
      this.tabbedFrom = null;
      this.go(row + down, column + across, shiftKey);
    };
    if (ctrlKey || metaKey) {
      if (key === "z" && !shiftKey) return () => this.undo();
      if (key !== " ") return null;
      return () => {
        this.anchor = { row: Math.max(this.cells.length - 1, 0), column };
        this.go(0, column, true);
      };
    }
    const page = Math.floor(this.scroller.clientHeight / ROW) - 2;
    const erase = this.range.isMany ? () => this.clear() : null;
    return {
      ArrowUp: move(-1, 0),
      ArrowDown: move(1, 0),
      PageUp: move(-page, 0),
      PageDown: move(page, 0),
      ArrowLeft: selectionStart === 0 ? move(0, -1) : null,
      ArrowRight: selectionEnd === value.length ? move(0, 1) : null,
      Delete: erase,
      Backspace: erase,
      F2: () => this.box.setSelectionRange(value.length, value.length),
      Escape: () => this.buttons[0].focus(), // Tab cannot leave the grid
      Tab: () => {
        this.tabbedFrom ??= column;
        this.go(row, column + (shiftKey ? -1 : 1));
      },
      // As in a spreadsheet, it goes back to the column where a run of Tabs began.
      Enter: () => {
        this.go(row + (shiftKey ? -1 : 1), this.tabbedFrom ?? column);
        this.tabbedFrom = null;
      },
    }[key];
  }

  /** Back to these cells, as one change that Ctrl+Z takes back. @param {Cells} cells */
  restore(cells) {
    this.change(
      this.filled().map((line, row) => line.map((_, column) => cells[row]?.[column] ?? "")),
      0,
      0,
    );
    this.go(0, 0);
  }

  undo() {
    const undo = this.undos.pop();
    if (!undo) return;
    const [block, row, column] = undo;
    this.write(block, row, column);
    this.go(row, column);
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const { top, left } = this.range;
    this.change(cellsOf(text), top, left);
    this.go(top, left);
  }

  /** @param {ClipboardEvent} event */
  copy(event) {
    if (!this.range.isMany) return;
    event.preventDefault();
    const quoted = (/** @type {string} */ text) => (/["\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    event.clipboardData?.setData("text/plain", this.selected().map((line) => line.map(quoted).join("\t")).join("\n"));
    if (event.type === "cut") this.clear();
  }

  draw() {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.scroller;
    const height = Math.max(this.cells.length, this.at.row + 1) + SPARE.rows;
    const width = Math.min(Math.max(this.width, this.at.column + 1) + SPARE.columns, this.limits.columns);
    Object.assign(this.sheet.style, { height: `${height * ROW}px`, width: `${GUTTER + width * COLUMN}px` });
    /** @type {(scrolled: number, length: number, size: number, count: number) => number[]} */
    const inView = (scrolled, length, size, count) =>
      span(Math.floor(scrolled / size), Math.min(Math.ceil((scrolled + (length || 1500)) / size), count));
    const { top, bottom, left, right } = this.range;
    const columns = inView(scrollLeft, clientWidth, COLUMN, width);
    /** @type {(className: string, text: string, row: number, x: number, y: number) => HTMLElement} */
    const cell = (className, text, row, x, y) => {
      const made = element("div", className, text);
      made.dataset.row = String(row);
      Object.assign(made.style, { left: `${x}px`, top: `${y}px` });
      return made;
    };
    // The names stay in view above the other rows, and the numbers to their left.
    const rows = [...inView(scrollTop, clientHeight, ROW, height).filter(Boolean), 0];
    const cells = rows.flatMap((row) => {
      const y = row ? row * ROW : scrollTop;
      const line = columns.map((column) => {
        const made = cell(row ? "cell" : "cell name", this.text(row, column), row, GUTTER + column * COLUMN, y);
        made.dataset.column = String(column);
        made.classList.toggle("selected", top <= row && row <= bottom && left <= column && column <= right);
        return made;
      });
      return [...line, cell("cell number", this.rowName(row), row, scrollLeft, y)];
    });
    this.rows.replaceChildren(...cells);
  }
}

/**
 * What a spreadsheet puts on the clipboard: tabs and line ends, and quotes around a cell that holds either.
 * @param {string} text
 */
function cellsOf(text) {
  /** @type {Cells} */
  const rows = [[]];
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  for (const [, inQuotes, plain, end] of lines.matchAll(/(?:"((?:[^"\t]|"")*)"(?=[\t\n]|$)|([^\t\n]*))(\t|\n|$)/g)) {
    rows.at(-1)?.push(inQuotes?.replaceAll('""', '"') ?? plain);
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

/** @param {number} start @param {number} stop */
function span(start, stop) {
  return Array.from({ length: Math.max(stop - start, 0) }, (_, offset) => start + offset);
}

/**
 * The draft goes once the server has closed the grid in answer to Use this table, and not before.
 * @param {string} key
 */
function forget(key) {
  window.dtreeTab.drafts.delete(key);
  window.dtreeTab.unkept.delete(key);
  window.dtreeTab.store(key, null);
}

/** @param {Component<GridData> & {parentElement: {grid?: Grid}}} component */
export default function mount({ parentElement, data, setStateValue }) {
  if (parentElement.grid) return;
  window.dtreeTab.onceClosed = null;
  parentElement.grid = new Grid(parentElement, data, (cells) => {
    if (cells) window.dtreeTab.onceClosed = () => forget(DRAFT + data.name);
    setStateValue("done", { cells });
  });
}
