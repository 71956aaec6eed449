// An invisible component that passes news to the viewer of the same key, or keeps it until that viewer exists.

import { mailboxOf } from "./mailbox.js";
/** @import { News } from "../protocol.js" */

/** @param {Component<{key: string, slot: string, news: News}>} component */
export default function deliver({ data }) {
  const mailbox = mailboxOf(data.key);
  const news = (mailbox.news[data.slot] = data.news);
  mailbox.viewer?.feed(news);
  return () => {
    if (mailbox.news[data.slot] === news) delete mailbox.news[data.slot];
  };
}
