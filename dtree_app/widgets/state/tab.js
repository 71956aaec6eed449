// The tab keeps the workspace, and the server's copy is a cache. It also owns the address and the history.
// messages.d.ts describes what it sends and hears.

import { scrollPageToTop, takeOverHistory, watchConnection } from "../../render/viewer/hosts/internals.js";
/** @import { Entry, FilePlace, FileText, Kept, Message, Screen, SharedTab, TabNews } from "./messages.js" */

const WORKSPACE = "dtree workspace";
const FILE = "dtree file ";
const PIECE = 8_000_000; // Streamlit takes 25 MB in one message
const LARGE_MESSAGE = 4_000;
const SAY_MS = 8_000;
const AWAY = "The server is away. Your work is safe in this tab, and the page goes on when the server is back.";

const { pushState, replaceState } = History.prototype;

/** @implements {SharedTab} */
class Tab {
  /** @type {Map<string, string>} */ files = new Map();
  /** @type {string[]} */ atStake = [];
  /** @type {SharedTab["onceClosed"]} */ onceClosed = null;
  drafts = new Map();
  unkept = new Set();
  stored = stored;
  number = Date.now();
  greeting = 0;
  revision = 0;
  entered = 0;
  place = "";
  /** @type {string?} */ said = null;

  /** @param {SharedTab["report"]} report */
  constructor(report) {
    this.report = report;
    this.workspace = JSON.parse(stored(WORKSPACE) ?? "null");
    for (const key of storedKeys()) if (key.startsWith(FILE)) this.files.set(key.slice(FILE.length), stored(key) ?? "");
    this.line = Object.assign(document.createElement("p"), { className: "calm-line", popover: "manual" });
    this.line.role = "status";
    document.body.append(this.line);

    takeOverHistory(() => this.moveInHistory());
    addEventListener("beforeunload", (event) => this.wouldLoseWork() && event.preventDefault());
    watchConnection((isAway) => this.setAway(isAway));
  }

  /** @param {Message} fields */
  send(fields) {
    const message = { ...fields, number: ++this.number, has: [...this.files.keys()] };
    this.isLarge = JSON.stringify(message).length > LARGE_MESSAGE;
    this.report(message);
  }

  // A message takes the place of the one before it, so until this is heard no other goes.
  greet() {
    this.greeting = this.number + 1;
    this.revision = 0;
    const { workspace, moved } = this;
    this.send({ link: location.search.slice(1), screen: history.state?.screen, workspace, moved });
  }

  moveInHistory() {
    this.moved = true;
    this.greet();
  }

  /** @param {TabNews} news */
  hear(news) {
    if ("file" in news) return this.takeFile(news.file);
    if (news.heard < this.greeting || news.revision <= this.revision) return;
    this.revision = news.revision;
    this.moved = false;
    if (news.workspace) this.keep(news);
    if (news.heard < this.number) return;
    if (news.wanted) this.sendPiece(news.wanted);
    else if (this.isLarge || this.hasNewFile) this.acknowledge();
  }

  // Streamlit sends the latest message again with every act, so a large one must make way.
  acknowledge() {
    this.hasNewFile = false;
    this.send({});
  }

  /** @param {FileText} file */
  takeFile({ digest, text }) {
    if (this.files.has(digest)) return;
    this.files.set(digest, text);
    this.hasNewFile = true;
    this.storeFiles();
    if (this.revision) this.acknowledge();
  }

  /** @param {FilePlace} wanted */
  sendPiece({ digest, start }) {
    const text = this.files.get(digest) ?? "";
    this.send({ piece: { digest, start, text: text.slice(start, start + PIECE), is_last: start + PIECE >= text.length } });
  }

  /** @param {Kept} kept */
  keep({ workspace, files, atStake, say, ...entry }) {
    this.workspace = workspace;
    this.atStake = files.slice(0, atStake);
    if (String(files) !== String(this.named)) {
      this.named = files;
      for (const digest of this.files.keys()) if (!files.includes(digest)) this.files.delete(digest);
      this.storeFiles();
    }
    this.store(WORKSPACE, JSON.stringify(workspace));
    this.enter(entry, workspace.screen);
    if (!workspace.screen.choices?.["data.editor"]) {
      this.onceClosed?.(); // the grid's draft has been used
      this.onceClosed = null;
    }
    if (say !== this.said && !this.isAway) this.say(workspace.screen.lecture ? say : "", SAY_MS);
    this.said = say;
  }

  // Small things come before files, which take whatever room is left.
  /** @type {SharedTab["store"]} */
  store(key, text) {
    if (store(key, text)) return true;
    for (const other of storedKeys()) if (other.startsWith(FILE)) store(other, null);
    const fits = store(key, text);
    this.storeFiles();
    return fits;
  }

  storeFiles() {
    for (const key of storedKeys()) if (key.startsWith(FILE)) store(key, null);
    for (const digest of this.named ?? this.files.keys()) {
      store(FILE + digest, this.files.get(digest) ?? null);
    }
  }

  wouldLoseWork() {
    const keys = storedKeys();
    return this.unkept.size > 0 || this.atStake.some((digest) => !keys.includes(FILE + digest));
  }

  /** @param {Entry} entry @param {Screen} screen */
  enter({ address, place, subject }, screen) {
    const url = new URL(`./${address}`, location.href);
    for (const [name, value] of new URLSearchParams(location.search)) {
      if (name.startsWith("embed")) url.searchParams.append(name, value);
    }
    const entry = history.state;
    const isNew = Boolean(entry?.screen) && (entry.place !== place || entry.subject !== subject);
    try {
      (isNew && this.entered >= this.greeting ? pushState : replaceState).call(history, { screen, place, subject }, "", url);
    } catch {
      // Safari allows a hundred changes in ten seconds. The next one catches up.
    }
    this.entered = this.number;
    if (this.place && place !== this.place) scrollPageToTop();
    this.place = place;
  }

  /** @param {boolean} isAway */
  setAway(isAway) {
    this.isAway = isAway;
    this.say(isAway ? AWAY : "");
    dispatchEvent(new CustomEvent("dtree-away", { detail: isAway }));
    this.greet(); // while away too, so that it goes with the first run of a new session
  }

  /** A popover, since nothing else shows above a full-screen lecture. @param {string} text */
  say(text, milliseconds = 0) {
    clearTimeout(this.sayTimer);
    this.line.textContent = text;
    this.line.togglePopover(false);
    this.line.togglePopover(Boolean(text));
    if (milliseconds) this.sayTimer = setTimeout(() => this.isAway || this.say(""), milliseconds);
  }
}

/**
 * Storage may be full, or forbidden to a framed page. The tab's memory then holds everything until a reload.
 * @param {string} key
 */
function stored(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    return Object.keys(sessionStorage);
  } catch {
    return [];
  }
}

/** @param {string} key @param {string?} text */
function store(key, text) {
  try {
    if (text === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {Component<null>} component */
export default function mount({ setStateValue }) {
  const report = (/** @type {Message} */ message) => setStateValue("message", message);
  if (window.dtreeTab) window.dtreeTab.report = report;
  else (window.dtreeTab = new Tab(report)).greet();
}
