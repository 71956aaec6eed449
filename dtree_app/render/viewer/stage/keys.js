// Keys that step the walkthrough from anywhere on the page, unless something else has a use for them.

const TEXT_FIELDS =
  "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=file])";
const KEY_USERS = "[role=slider], [type=range], [role=grid], canvas, [role=listbox], [role=menu], [aria-modal=true]";
const ARROW_USERS = "[role=tab], [role=radio], [type=radio], [role=radiogroup], [role=toolbar], .node, .panel";

/** @param {Record<string, () => void>} actions @param {AbortSignal} signal */
export function listenForKeys(actions, signal) {
  // A tab or a closed drop-down keeps the focus after a click, but only someone who came by Tab wants its keys.
  let cameByTab = false;
  addEventListener("pointerdown", () => (cameByTab = false), { capture: true, signal });

  /** @param {Element} target @param {string} key */
  const isTaken = (target, key) => {
    if (target.matches(".scrubber")) return false;
    if (target.matches(".menu, [role=combobox][aria-expanded=false]")) return cameByTab && !key.startsWith("Page");
    if (target.closest(TEXT_FIELDS) || target.closest(KEY_USERS)) return true;
    return cameByTab && !key.startsWith("Page") && Boolean(target.closest(ARROW_USERS));
  };

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Tab") cameByTab = true;
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (isTaken(/** @type {Element} */ (event.composedPath()[0]), event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener("keydown", onKey, { capture: true, signal });
}
