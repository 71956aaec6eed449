// Drag to pan; pinch, or turn the wheel with Ctrl held, to zoom. A plain wheel still scrolls the page.

import { clamp } from "../dom.js";

/** @typedef {(factor: number, x?: number, y?: number, glide?: boolean) => void} Zoom */

const DRAG_PIXELS = 4;

/**
 * @param {HTMLElement} pane
 * @param {{pan(dx: number, dy: number): void, zoom: Zoom, fillsScreen(): boolean}} actions
 */
export function listenForGestures(pane, { pan, zoom, fillsScreen }) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let dragged = false;

  /** @param {number} factor @param {number} x @param {number} y */
  const zoomAt = (factor, x, y) => {
    const box = pane.getBoundingClientRect();
    zoom(factor, x - box.left, y - box.top);
  };

  // A clicked node takes no focus, so that the arrow keys go on stepping.
  pane.addEventListener("mousedown", (event) => {
    event.preventDefault();
    /** @type {HTMLElement?} */ (document.activeElement)?.blur();
  });
  pane.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pointers.set(event.pointerId, event);
    dragged = false;
  });
  pane.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before || !event.buttons) return;
    const [dx, dy] = [event.clientX - before.clientX, event.clientY - before.clientY];
    if (!dragged && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    dragged = true;
    pane.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (!other) return pan(dx, dy);
    /** @param {PointerEvent} pointer */
    const distance = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
    zoomAt(distance(event) / distance(before), other.clientX, other.clientY);
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    pane.addEventListener(name, (event) => pointers.delete(event.pointerId));
  }
  pane.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey && !fillsScreen()) return;
      event.preventDefault();
      zoomAt(Math.exp(-clamp(event.deltaY, -30, 30) / 130), event.clientX, event.clientY);
    },
    { passive: false },
  );
}
