import type { Highlight, SceneNode } from "../protocol.js";

export type Face = "waiting" | "visited" | "test" | "leaf" | "stub";

/** Where the layout falls on the screen: (x, y) is drawn at (x·kx + tx, y·ky + ty). */
export type View = Scales & { tx: number; ty: number };
export type Scales = { kx: number; ky: number };

/** A scene's node, with what the pane keeps about it. */
export interface TreeNode extends SceneNode {
  above?: TreeNode;
  children: TreeNode[];
  card: HTMLButtonElement;
  edge: SVGElement;
  room: number; // how much it could grow before it met a neighbour
  left: number; // its middle, top, scale and half width on the screen
  top: number;
  scale: number;
  reach: number;
  shown?: boolean;
  cut?: boolean;
  ghost?: boolean; // a node above it is cut
  pinned?: boolean;
  looks?: string; // its classes and its edge's path, as last drawn
  path?: string;
}

/** How to show the scene's nodes. */
export interface Showing extends Pick<Highlight, "marks" | "start"> {
  faceOf: (node: TreeNode) => Face | null; // null for a node that is not there yet
  cut: Set<number>;
  lit?: Set<number>;
  stubs?: Record<number, string>;
  current?: number;
  selected: number | null;
  growing?: boolean; // more nodes are to come, so the camera follows rather than shows the whole
  still?: boolean; // a slider is being dragged
}
