// How the nodes of one level share its width. Every list of nodes here is in reading order.

import { clamp } from "../dom.js";
/** @import { TreeNode } from "./types.js" */

const LEVELS_IN_VIEW = 24;
export const NODE_GAP = 6;
export const SPARSE = 0.45; // the least scale at which a level is worth spreading out

/** @param {TreeNode} node */
export function unstretched(node) {
  return { ...node, room: 1 };
}

/** Sets each node's `room`. @param {TreeNode[]} nodes */
export function shareRoom(nodes) {
  nodes.forEach((node, place) => {
    node.room = Infinity;
    const left = nodes[place - 1];
    if (left?.y !== node.y) return;
    node.room = Math.max(1, (node.x - left.x) / ((node.w + left.w) / 2 + NODE_GAP));
    left.room = Math.min(left.room, node.room);
  });
}

/** A very deep tree, seen whole, would be a thread. @param {TreeNode[]} nodes */
export function topLevels(nodes) {
  const lowest = [...new Set(nodes.map((node) => node.y))].slice(0, LEVELS_IN_VIEW).at(-1) ?? 0;
  return nodes.filter((node) => node.y <= lowest);
}

/**
 * The levels whose nodes could all be read side by side in this width.
 * @param {TreeNode[]} nodes @param {number} width
 */
export function sparseLevels(nodes, width) {
  /** @type {Map<number, TreeNode[]>} */
  const levels = new Map();
  for (const node of nodes) levels.get(node.y)?.push(node) ?? levels.set(node.y, [node]);
  return [...levels.values()].filter((level) => SPARSE * widthOf(level) <= width);
}

/** @param {TreeNode[]} level */
function widthOf(level) {
  return level.reduce((sum, node) => sum + node.w + NODE_GAP, -NODE_GAP);
}

/**
 * The layout packs a node with few descendants close to its sibling. This draws the whole level at one scale
 * instead, and pushes apart the nodes that would then overlap.
 * @param {TreeNode[]} level @param {number} left @param {number} width @param {number} largest
 */
export function spread(level, left, width, largest) {
  const scale = Math.min(largest, width / widthOf(level));
  const packed = level.map((node, place) => (widthOf(level.slice(0, place + 1)) - node.w / 2) * scale);
  // Nodes do not overlap as long as their shifts from the packed row never fall from left to right.
  const shifts = level.map((node, place) => node.left - packed[place]);
  level.forEach((node, place) => {
    const shift = (Math.max(...shifts.slice(0, place + 1)) + Math.min(...shifts.slice(place))) / 2;
    node.left = packed[place] + clamp(shift, left, left + width - widthOf(level) * scale);
    node.scale = scale;
  });
}
