// The tab keeps the workspace, and the server's copy is a cache. It also owns the address and the history.
//
// The tab sends numbered messages, each with `has`, the digests of the files that it holds, and perhaps:
//     link, screen, workspace   On loading, on reconnecting and, with `moved`, after Back or Forward: the
//                               address's query, the history entry's screen and the kept workspace
//     piece                     {digest, start, text, is_last}: part of a file that the server wanted
// The server sends news, each with a `revision` and the number of the last message `heard`, and any of:
//     workspace, files          What to keep. The first `atStake` files would be missed after a reload
//     address, place, subject   A new place or subject is a new history entry
//     say                       A notice that lecture mode would hide
//     wanted                    {digest, start}: a file that the server lacks
// A file that the tab lacks comes on its own, as {file: {digest, text}}.

const WORKSPACE = "dtree workspace";
const FILE = "dtree file ";
const PIECE = 8_000_000; // Streamlit takes 25 MB in one message
const LARGE_MESSAGE = 4_000;
const SAY_MS = 8_000;
const AWAY = "The server is away. Your work is safe in this tab, and the page goes on when the server is back.";

const { pushState, replaceState } = History.prototype;

class Tab {
  constructor() {
    this.files = new Map();
    this.number = Date.now();
    this.workspace = JSON.parse(stored(WORKSPACE) ?? "null");
    for (const key of stored()) if (key.startsWith(FILE)) this.files.set(key.slice(FILE.length), stored(key));
    this.atStake = [];
    this.unkept = new Set(); // other work that only this page's memory holds
    this.line = Object.assign(document.createElement("p"), { className: "calm-line", popover: "manual" });
    this.line.role = "status";
    document.body.append(this.line);

    // Streamlit would add an entry for every step, and run the old screen's page on Back.
    history.pushState = () => {};
    addEventListener("popstate", (event) => this.moveInHistory(event), { capture: true });
    addEventListener("beforeunload", (event) => this.wouldLoseWork() && event.preventDefault());
    this.watchConnection();
  }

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

  moveInHistory(event) {
    event.stopImmediatePropagation();
    this.moved = true;
    this.greet();
  }

  hear(news) {
    if (news.file) return this.takeFile(news.file);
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

  takeFile({ digest, text }) {
    if (this.files.has(digest)) return;
    this.files.set(digest, text);
    this.hasNewFile = true;
    this.storeFiles();
    if (this.revision) this.acknowledge();
  }

  sendPiece({ digest, start }) {
    const text = this.files.get(digest) ?? "";
    this.send({ piece: { digest, start, text: text.slice(start, start + PIECE), is_last: start + PIECE >= text.length } });
  }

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
      this.onceClosed?.(); // the grid's draft has been used or cancelled
      this.onceClosed = null;
    }
    if (say !== this.said) this.say((this.said = say), SAY_MS);
  }

  // Small things come before files, which take whatever room is left.
  store(key, text) {
    if (store(key, text)) return true;
    for (const other of stored()) if (other.startsWith(FILE)) store(other, null);
    const fits = store(key, text);
    this.storeFiles();
    return fits;
  }

  storeFiles() {
    for (const key of stored()) if (key.startsWith(FILE)) store(key, null);
    for (const digest of this.named ?? this.files.keys()) {
      if (this.files.has(digest)) store(FILE + digest, this.files.get(digest));
    }
  }

  wouldLoseWork() {
    const keys = stored();
    return this.unkept.size > 0 || this.atStake.some((digest) => !keys.includes(FILE + digest));
  }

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
    if (this.place && place !== this.place) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    this.place = place;
  }

  watchConnection() {
    const app = document.querySelector("[data-testid=stApp]");
    const dialogs = new MutationObserver(() => {
      // Streamlit's "Connection error" would cover the lecture and take the clicker's keys.
      const theirs = "[data-testid=stDialog]:not(:has([data-st-user-dialog]))";
      document.querySelector(`${theirs} button[aria-label=Close]`)?.click();
    });
    const check = () => {
      const isAway = app.dataset.testConnectionState !== "CONNECTED";
      if (isAway === Boolean(this.isAway)) return;
      this.isAway = isAway;
      if (isAway) dialogs.observe(document.body, { childList: true, subtree: true });
      else dialogs.disconnect();
      this.say(isAway ? AWAY : "");
      dispatchEvent(new CustomEvent("dtree-away", { detail: isAway }));
      this.greet(); // while away too, so that it goes with the first run of a new session
    };
    new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state"] });
  }

  // A popover, since nothing else shows above a full-screen lecture.
  say(text, milliseconds) {
    clearTimeout(this.sayTimer);
    this.line.textContent = text;
    this.line.togglePopover(false);
    this.line.togglePopover(Boolean(text));
    if (milliseconds) this.sayTimer = setTimeout(() => this.isAway || this.say(""), milliseconds);
  }
}

// Storage may be full, or forbidden to a framed page. The tab's memory then holds everything until a reload.
function stored(key) {
  try {
    return key ? sessionStorage.getItem(key) : Object.keys(sessionStorage);
  } catch {
    return key ? null : [];
  }
}

function store(key, text) {
  try {
    if (text === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export default function mount({ setStateValue }) {
  const isNew = !window.dtreeTab;
  const tab = (window.dtreeTab ??= Object.assign(new Tab(), { stored }));
  tab.report = (message) => setStateValue("message", message);
  if (isNew) tab.greet();
}
