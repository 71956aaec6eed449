// One node of a scene as an element. It holds every face of the node, and its `data-face` picks one.

import { clamp, element, withAttributes } from "../dom.js";
/** @import { SceneNode } from "../protocol.js" */
/** @import { Face, TreeNode } from "./types.js" */

/** @param {SceneNode} node */
export function makeCard(node) {
  const box = element("span", "box");
  if (node.stub) {
    box.append(node.stub);
  } else {
    const bar = element("span", "bar");
    bar.style.background = barGradient(node.bar);
    box.append(element("span", "heading"), element("span", "rows", node.rows));
    box.append(element("span", "impurity", node.impurity), bar);
  }
  box.style.width = `${node.box}px`;
  const card = element("button", "node", element("span", "branch", node.branch), box, element("span", "mark"));
  card.style.cssText = `width: ${node.w}px; height: ${node.h}px; margin-left: ${-node.w / 2}px`;
  card.style.setProperty("--class", node.colour ?? "transparent");
  card.dataset[node.stub ? "opens" : "node"] = String(node.id);
  return withAttributes(card, { type: "button", tabindex: -1, hidden: "" });
}

/** @param {SceneNode["bar"]} parts */
function barGradient(parts) {
  let end = 0;
  const stops = parts.map(([colour, share]) => `${colour} ${end}% ${(end += 100 * share)}%`);
  return `linear-gradient(to right, ${[...stops, "var(--line) 0"].join(", ")})`;
}

/** @param {SceneNode} node @returns {Face} */
export function finalFace(node) {
  if (node.stub) return "stub";
  return node.test === null ? "leaf" : "test";
}

/** @param {SceneNode} node @param {number} step */
export function faceAt(node, step) {
  if (step < node.appears) return null;
  if (node.stub || step >= node.decided) return finalFace(node);
  return step >= node.visited ? "visited" : "waiting";
}

/** A stub counts only those of its nodes that are not cut. @param {TreeNode} stub @param {string} text */
export function relabel(stub, text) {
  const box = stub.card.children[1];
  if (box.textContent !== text) box.textContent = text;
}

/** @param {TreeNode} node @param {Face} face @param {string} mark */
export function showFace(node, face, mark) {
  const { card } = node;
  if (card.dataset.face === face && card.children[2].textContent === mark) return;
  card.dataset.face = face;
  card.children[2].textContent = mark;
  if (node.stub) {
    card.title = "Open these nodes";
    return;
  }
  /** @param {string?} test @param {string} leaf */
  const byFace = (test, leaf) => (face === "test" ? test : face === "leaf" ? leaf : null);
  const text = byFace(node.test, node.prediction) ?? "?";
  card.getElementsByClassName("heading")[0].textContent = text;
  // A small card shows only its heading and its branch, as large as they will go.
  card.style.setProperty("--heading", String(clamp((node.box - 12) / node.widths[face === "test" ? 0 : 1], 1, 1.9)));
  card.style.setProperty("--branch", String(clamp((node.w - 4) / node.widths[2], 1, 1.5)));
  const heading = byFace(node.full_test, `Predicts ${node.full_prediction}`) ?? "Not decided yet";
  card.title = [node.full_branch, heading, node.summary, mark].filter(Boolean).join("\n");
}

/**
 * Gives the card and its branch a class for each look that is on. Most steps change very few.
 * @param {TreeNode} node @param {Record<string, boolean>} looks
 */
export function showLooks(node, looks) {
  const on = Object.keys(looks).filter((name) => looks[name]);
  if (on.join() === node.looks) return;
  node.looks = on.join();
  node.edge.setAttribute("class", on.join(" "));
  for (const name in looks) node.card.classList.toggle(name, on.includes(name));
}
