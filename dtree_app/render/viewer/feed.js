// An invisible component that passes news to the viewer of the same key, or keeps it until that viewer exists.

export default function deliver({ data }) {
  const mailbox = ((window.treeMailboxes ??= {})[data.key] ??= { news: {} });
  const news = (mailbox.news[data.slot] = data.news);
  mailbox.viewer?.feed(news);
  return () => {
    if (mailbox.news[data.slot] === news) delete mailbox.news[data.slot];
  };
}
