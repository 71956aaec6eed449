// Chooses the view of the tree, and glides to it.
//
// A large tree is far wider than it is deep, so kx may be less than ky. The levels then stay apart, and each
// node is drawn as large as its neighbours allow: the top of the tree is readable while the crowded
// leaves shrink to dots.

import { clamp } from "../dom.js";
/** @import { Scales, TreeNode, View } from "./types.js" */

const READABLE = 0.74; // the least scale at which the camera shows the current node
export const SMALL = 0.62; // below this scale a node shows no figures
export const TINY = 0.27; // and below this one, no text
const SPREAD = 1.3; // how much wider than laid out a tree may be drawn, where there is room
const MAX_ZOOM = 3;
const GLIDE_MS = 320;
const MARGIN = { side: 12, top: 12, bottom: 38 }; // the legend and the zoom buttons lie along the bottom

/** @param {TreeNode} node @param {Scales} view */
export function nodeScale(node, view) {
  return Math.min(view.ky, view.kx * node.room);
}

export class Camera {
  width = 0;
  height = 0;
  textSize = 1;
  inner = { width: 1, height: 1 };
  frame = 0;

  /** @param {HTMLElement} pane @param {() => void} redraw */
  constructor(pane, redraw) {
    this.pane = pane;
    this.redraw = redraw;
    this.view = this.goal = { kx: 1, ky: 1, tx: 0, ty: 0 };
    this.moved = false; // by the user, whose zoom is then kept
    this.measure();
  }

  measure() {
    this.width = this.pane.clientWidth;
    this.height = this.pane.clientHeight;
    this.textSize = parseFloat(getComputedStyle(this.pane).fontSize) / 16 || 1;
    this.inner = {
      width: Math.max(this.width - 2 * MARGIN.side, 1),
      height: Math.max(this.height - MARGIN.top - MARGIN.bottom * this.textSize, 1),
    };
  }

  /**
   * The view that holds all these nodes, and enlarges none by more than `largest`.
   * @param {TreeNode[]} nodes @returns {View}
   */
  fitting(nodes, largest = 1.4 * this.textSize) {
    const top = Math.min(...nodes.map((node) => node.y));
    const depth = Math.max(...nodes.map((node) => node.y + node.h)) - top;
    const ky = Math.min(largest, this.inner.height / depth);
    const view = { kx: SPREAD * ky, ky, tx: 0, ty: MARGIN.top - top * ky + (this.inner.height - depth * ky) / 3 };
    if (this.span(nodes, view).width > this.inner.width) {
      let [low, high] = [0, view.kx];
      for (let round = 0; round < 24; round++) {
        view.kx = (low + high) / 2;
        if (this.span(nodes, view).width > this.inner.width) high = view.kx;
        else low = view.kx;
      }
      // Where the nodes have had to shrink only a little, they look best all one size.
      const even = this.inner.width / this.span(nodes, { kx: 1, ky: 1 }).width;
      const smallest = Math.min(...nodes.map((node) => nodeScale(node, view)));
      if (even > 0.6 && even < 0.99 * ky && even > 0.9 * smallest) return this.fitting(nodes, even);
    }
    return this.centred(nodes, view);
  }

  /** @param {TreeNode[]} nodes @param {Scales} view */
  span(nodes, view) {
    const half = (/** @type {TreeNode} */ node) => (node.w / 2) * nodeScale(node, view);
    const left = Math.min(...nodes.map((node) => node.x * view.kx - half(node)));
    return { left, width: Math.max(...nodes.map((node) => node.x * view.kx + half(node))) - left };
  }

  /** @param {TreeNode[]} nodes @param {Omit<View, "tx">} view */
  centred(nodes, view) {
    const { left, width } = this.span(nodes, view);
    return { ...view, tx: (this.width - width) / 2 - left };
  }

  /** @param {TreeNode[]} nodes */
  sees(nodes, view = this.goal) {
    const { left, width } = this.span(nodes, view);
    const inLevel = (/** @type {TreeNode} */ node) =>
      node.y * view.ky + view.ty >= 0 && (node.y + node.h) * view.ky + view.ty <= this.height - MARGIN.bottom + 1;
    return left + view.tx >= 0 && left + width + view.tx <= this.width && nodes.every(inLevel);
  }

  /** @param {TreeNode[]} nodes @param {Scales} view @param {number} least */
  reads(nodes, view, least) {
    return nodes.every((node) => nodeScale(node, view) >= least - 1e-6);
  }

  /**
   * The view for a step: `focus` and its shown children at a readable size, with as much else as fits.
   * @param {TreeNode} focus @param {TreeNode[]} shown
   */
  following(focus, shown, afresh = false) {
    if (this.moved) return this.sees([focus]) ? this.goal : this.looking(focus, this.goal);
    /** @param {TreeNode} [node] */
    const household = (node) => (node ? [node, ...node.children.filter((child) => child.shown)] : []);
    const near = household(focus);
    const family = focus.above ? [focus.above, ...near] : near;
    const readable = READABLE * this.textSize;
    const everything = this.fitting(shown);
    if (this.reads(near, everything, readable)) return everything;
    if (!afresh && this.sees(family) && this.reads(near, this.goal, readable)) return this.goal;

    // The focus sits low, with one level's room below it, since the way down to it is what there is to see.
    const level = (focus.children[0] ?? focus).y - (focus.above ?? focus).y;
    const below = focus.above && focus.children.length ? level / 2 : level;
    const bottom = focus.y + below + focus.h;
    let ky = Math.min(0.9 * this.textSize, this.inner.height / (2.5 * focus.h));
    const fromRoot = this.inner.height / (bottom - shown[0].y);
    if (fromRoot >= readable) ky = Math.min(ky, fromRoot);
    const low = MARGIN.top + this.inner.height - bottom * ky;
    const ty = Math.min(low, MARGIN.top - shown[0].y * ky);
    const room = Math.min(...near.map((node) => node.room));
    const widely = [...near, ...household(focus.above)];
    /** @type {[nodes: TreeNode[], least: number][]} */
    const wishes = [
      [[...widely, ...household(focus.above?.above)], readable],
      [widely, readable],
      [family, readable],
      [near, readable],
      [near, SMALL],
    ];
    for (const [nodes, least] of wishes) {
      const { kx } = this.fitting(nodes.map((node) => ({ ...node, y: 0 })), ky);
      if (kx * room >= Math.min(least, ky)) return this.centred(nodes, { kx, ky, ty });
    }
    return { ...this.looking(focus, { kx: Math.min(ky, readable / room), ky }), ty };
  }

  /** @param {TreeNode} node @param {Scales} scales */
  looking(node, { kx, ky }) {
    const middle = MARGIN.top + this.inner.height / 2;
    return { kx, ky, tx: this.width / 2 - node.x * kx, ty: middle - (node.y + node.h / 2) * ky };
  }

  /** @param {number} factor @param {View} whole */
  zoom(factor, whole, x = this.width / 2, y = this.height / 2, glide = false) {
    const old = this.goal;
    const kx = clamp(old.kx * factor, Math.min(whole.kx * 0.6, old.kx), MAX_ZOOM);
    const ky = Math.max(kx / SPREAD, clamp(old.ky * factor, Math.min(whole.ky * 0.6, old.ky), Math.max(kx, this.textSize)));
    this.moved = true;
    this.go({ kx, ky, tx: x - ((x - old.tx) * kx) / old.kx, ty: y - ((y - old.ty) * ky) / old.ky }, glide);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.moved = true;
    this.go({ ...this.view, tx: this.view.tx + dx, ty: this.view.ty + dy }, false);
  }

  /**
   * A new layout has moved a node by (dx, dy): keep it where it was on the screen.
   * @param {number} dx @param {number} dy
   */
  anchor(dx, dy) {
    const shifted = (/** @type {View} */ view) => ({ ...view, tx: view.tx - dx * view.kx, ty: view.ty - dy * view.ky });
    [this.view, this.goal] = [shifted(this.view), shifted(this.goal)];
  }

  /** @param {View} goal */
  go(goal, glide = true) {
    cancelAnimationFrame(this.frame);
    const from = this.view;
    const names = /** @type {(keyof View)[]} */ (Object.keys(from));
    this.goal = goal;
    const still = names.every((name) => Math.abs(goal[name] - from[name]) < 1e-6);
    if (still || !glide || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.view = goal;
      this.redraw();
      return;
    }
    const start = performance.now();
    const tick = () => {
      const time = Math.min((performance.now() - start) / GLIDE_MS, 1);
      const eased = 1 - (1 - time) ** 3;
      this.view = { ...from };
      for (const name of names) this.view[name] += (goal[name] - from[name]) * eased;
      this.redraw();
      if (time < 1) this.frame = requestAnimationFrame(tick);
    };
    // The first frame shows only what changed, such as the table. Moving every node would hold it up.
    this.redraw();
    this.frame = requestAnimationFrame(() => (this.frame = requestAnimationFrame(tick)));
  }
}
