// What the page shows, as plain values.
() => {
  const bare = (text) => (text ?? "").replace(/[\s\u200e\u2060]+/g, "");
  const value = (label) => document.querySelector(`input[aria-label="${label}"]`)?.value;
  const hosts = [...document.querySelectorAll("[data-testid=stMain] *")].filter((one) => one.shadowRoot);
  const stage = hosts.map((host) => host.shadowRoot.querySelector(".stage")).find(Boolean);
  const text = (selector) => bare(stage?.querySelector(selector)?.textContent);
  // The viewer takes the cards that are out of its camera's view off the screen, so ask it which are on show.
  const { viewer } = Object.values(window.treeMailboxes ?? {}).find((box) => box.viewer?.root === stage) ?? {};
  const nodes = (viewer?.tree.nodes ?? []).filter((node) => node.shown && !node.stub).map((node) => node.card);
  const numbers = (cards) => cards.map((card) => Number(card.dataset.node)).sort((a, b) => a - b);
  const tab = document.querySelector("[data-testid=stMain] [role=tab][aria-selected=true]");
  const page = document.querySelector("h1 + h2")?.textContent;
  const blocks = [...document.querySelectorAll("[data-testid=stMain] [data-testid=stElementContainer]")]
    .filter((block) => !block.closest(".st-key-header, .st-key-notices") && !block.querySelector(".js-plotly-plot"));
  const choices = history.state?.screen?.choices ?? {};
  return {
    page,
    link: ["step", "node", "panel"].map((name) => new URLSearchParams(location.search).get(name)),
    kept: [history.state?.screen?.step ?? 0, choices["grow.node"] ?? null, choices["grow.panel"] ?? "working"],
    table: value("Dataset"),
    algorithm: value("Algorithm"),
    step: text(".counter"),
    sentence: text(".sentence"),
    gains: text(".panel"),
    nodes: numbers(nodes.filter((card) => !card.classList.contains("ghost"))),
    selected: numbers(nodes.filter((card) => card.classList.contains("selected"))),
    panel: tab?.textContent,
    depth: stage?.querySelector("[data-slider=max_depth]")?.ariaValueText,
    cards: nodes.map((card) => card.title),
    readouts: text(".readouts"),
    words: bare(blocks.map((block) => block.innerText).join("")),
    boxes: blocks.flatMap((block) => [...block.querySelectorAll("input:not([type=file])")].map((box) => box.value)),
    charts: [...document.querySelectorAll(".js-plotly-plot")]
      .map((plot) => JSON.stringify([plot.layout?.xaxis?.title, plot.data?.map((line) => [line.x, line.y])])),
    hasChart: Boolean(document.querySelector(".js-plotly-plot .cartesianlayer")),
    isWaiting: Boolean(viewer?.moves.length || document.querySelector("[data-testid=stProgress], [data-testid=stSkeleton], .stPlotlyChart:not(:has(.cartesianlayer))")),
  };
}
