/** Where a viewer's components meet, since Streamlit loads each as a module of its own. @param {string} key */
export function mailboxOf(key) {
  return ((window.treeMailboxes ??= {})[key] ??= { news: {} });
}
