// What passes between Python and the viewer. A host calls `setScene` and `feed`, and listens to `report`.

export type Mode = "steps" | "sliders" | "plain";

/** A laid-out tree, from scene.py. It is large, and changes rarely. */
export interface Scene {
  story: string; // names what it belongs to
  focus: number;
  legend: [name: string, colour: string][];
  nodes: SceneNode[]; // depth first
  from: number; // in a walkthrough, the steps that it holds for
  to: number;
}

/** A node, or a stub that stands for folded nodes and has none of the fields from `test` on. */
export interface SceneNode {
  id: number;
  parent: number; // a position in `nodes`
  x: number;
  y: number;
  w: number;
  h: number;
  box: number; // its width without the branch's label
  branch: string;
  thickness: number;
  stub?: string;
  appears: number; // a step of a walkthrough, as are the last four
  test: string | null;
  prediction: string;
  rows: string;
  impurity: string;
  summary: string;
  full_test: string | null;
  full_prediction: string;
  full_branch: string;
  colour: string | null;
  bar: [colour: string, share: number][];
  empty: boolean;
  forced: boolean;
  widths: [test: number, prediction: number, branch: number];
  visited: number;
  decided: number;
  cutAt?: number;
  raisedAt?: number;
}

/** Small, and sent often. */
export interface News {
  story: string;
  seek?: Seek;
  heard?: number; // the number of the last move that was dealt with
  frames?: Record<number, Frame>; // by step
  panels?: Record<number, string>; // by clicked node
  menu?: Menu;
  highlight?: Highlight;
  pruning?: Pruning;
}

/** A place to go to. It is taken only if its `number` is new. */
export interface Seek {
  number: number;
  step: number;
  node: number | null;
  first: number;
  last: number;
  lecture?: boolean;
  more?: boolean; // whether every slider is in view
  answer?: boolean; // report it back once it is painted
  resumes?: boolean; // a viewer that has a place keeps it
}

export type Frame = { sentence: string; panel: string };

/** A choice among the step controls, in lecture mode. */
export type Menu = { label: string; options: Record<string, string> };

/** `start` is the node to look at if not all can be read. */
export type Highlight = { marks?: Record<number, string>; lit?: number[]; cut?: number[]; start?: number };

/** The nodes that become leaves, and the stubs' labels by position in `nodes`. See sliders.py. */
export type Cuts = { cut: number[]; stubs: Record<number, string> };
export type Pruning = Cuts & { sliders: Slider[]; readouts: [name: string, text: string][]; live: boolean };
export type Notch = Cuts & { label: string; readouts: string[]; x: number; value: number | null };
export type Drag = { slider: Slider; position: Notch };

export interface Slider {
  name: string;
  label: string;
  help: string;
  positions: Notch[];
  index: number;
  primary: boolean;
  active: boolean;
}

/** The whole state, never a difference, so a report that is lost or merged does no harm. */
export interface Report {
  seek: number | null;
  step: number;
  node: number | null;
  lecture: boolean;
  more?: boolean;
  moves: (Move & { number: number })[]; // those not yet heard
}

export type Press = "first" | "back" | "next" | "last";

/** One act of the user's. It has one of these, or a `slider` and its `value`. */
export interface Move {
  press?: Press;
  slider?: string;
  value?: number | null;
  reset?: true;
  lecture?: boolean;
  choice?: string; // from the menu
}
