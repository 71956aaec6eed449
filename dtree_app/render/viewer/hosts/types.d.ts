import type { Mode, News, Report, Scene } from "../protocol.js";
import type { Viewer } from "../stage/viewer.js";

/** The Plotly chart whose marker follows a slider, by its key in Streamlit. */
export type Chart = { key: string; slider: string };
export type ViewerData = { key: string; mode: Mode; scene: string; height?: number; chart?: Chart };

/** What outlives the calls of one viewer's components. */
export interface Mailbox {
  news: Record<string, News>; // by slot
  viewer?: Viewer | null;
  scene?: string | null;
  chart?: Chart;
  report?: (state: Report) => void;
}

/** What render/exports/offline.py embeds. A step's or a clicked node's panel is a position in `panels`. */
export interface Walkthrough {
  story: string;
  scenes: Scene[];
  steps: { sentence: string; panel: number; node: number }[];
  clicked: Record<number, number>;
  panels: string[];
  table: Table | null;
}
export type Table = { names: string[]; rows: string[][]; at: Record<number, number[]> };

declare global {
  /** What Streamlit passes to a component's script. */
  interface Component<Data> {
    parentElement: HTMLElement | ShadowRoot;
    data: Data;
    setStateValue(name: string, value: unknown): void;
  }
  var treeMailboxes: Record<string, Mailbox> | undefined;
  interface WindowEventMap {
    "dtree-away": CustomEvent<boolean>;
  }
}
