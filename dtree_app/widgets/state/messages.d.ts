// What passes between tab.js and tab.py, and what the tab offers to the page's other scripts.

export type Screen = { lecture?: boolean; choices?: Record<string, string> };
export type Workspace = { screen: Screen };
export type FileText = { digest: string; text: string };
export type FilePlace = { digest: string; start: number };

/** From the tab. Each also has a `number`, and `has`, the digests of the files that the tab holds. */
export interface Message {
  link?: string; // on loading and on reconnecting: the address's query,
  screen?: Screen; // the history entry's screen,
  workspace?: Workspace | null; // and the kept workspace
  moved?: boolean; // these three come after Back or Forward
  piece?: FilePlace & FileText & { is_last: boolean }; // part of a file that the server wanted
}

/** A new `place` or `subject` is a new history entry. */
export type Entry = { address: string; place: string; subject: string };

/** What to keep. The first `atStake` files would be missed after a reload. `say` holds the notices. */
export type Kept = Entry & { workspace: Workspace; files: string[]; atStake: number; say: string };

/** From the server. `heard` is the number of the tab's last message, and `wanted` a file that the server lacks. */
export type TabNews =
  | ({ revision: number; heard: number; wanted?: FilePlace } & (Kept | { workspace?: undefined }))
  | { file: FileText };

export interface SharedTab {
  hear(news: TabNews): void;
  stored(key: string): string | null;
  /** Null removes the key. Returns whether there was room. */
  store(key: string, text: string | null): boolean;
  /** The cells typed into each grid, by key. */
  drafts: Map<string, string[][]>;
  /** The keys of work that only this page's memory holds. */
  unkept: Set<string>;
  /** Called once the server has closed the grid. */
  onceClosed: (() => void) | null;
  report: (message: Message & { number: number; has: string[] }) => void;
}

declare global {
  var dtreeTab: SharedTab;
}
