// Small helpers for building elements. Text always goes in as text, never as markup.

const ICONS = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  back: "M15 5l-7 7 7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l8 6-8 6z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M12 3v4M12 17v4M3 12h4M17 12h4M8 8h8v8H8z",
  expand: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  lecture: "M3 4h18v12H3zM12 16v4M8 20h8",
  reset: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} tag */
export function svgElement(tag) {
  return document.createElementNS("http://www.w3.org/2000/svg", tag);
}

/** @template {Element} T @param {T} target @param {Record<string, string | number | boolean>} attributes */
export function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const picture = withAttributes(svgElement("svg"), { viewBox: "0 0 24 24", "aria-hidden": true });
  picture.append(withAttributes(svgElement("path"), { d: ICONS[name] }));
  return picture;
}

/** @param {keyof typeof ICONS} name @param {string} label @param {() => void} action */
export function button(name, label, action, text = "") {
  const made = element("button", `tool ${name}`, icon(name), ...(text ? [element("span", "", text)] : []));
  made.onclick = action;
  return withAttributes(made, { type: "button", title: label, "aria-label": label });
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * A range input whose track is filled up to its thumb.
 * @param {HTMLInputElement} input @param {number} value @param {number} max
 */
export function setRange(input, value, max) {
  input.max = String(max);
  input.value = String(value);
  input.style.setProperty("--filled", `${max ? (100 * value) / max : 0}%`);
}
