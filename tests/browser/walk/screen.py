"""What the browser shows, and what the model says that it should."""

import html
import re

from dtree_app.render.frames import clicked_panel, frame

READ = r"""() => {
  const bare = (text) => (text ?? "").replace(/[\s\u200e\u2060]+/g, "");
  const value = (label) => document.querySelector(`input[aria-label="${label}"]`)?.value;
  const hosts = [...document.querySelectorAll("[data-testid=stMain] *")].filter((one) => one.shadowRoot);
  const stage = hosts.map((host) => host.shadowRoot.querySelector(".stage")).find(Boolean);
  const text = (selector) => bare(stage?.querySelector(selector)?.textContent);
  const nodes = [...(stage?.querySelectorAll(".node[data-node]:not([hidden])") ?? [])];
  const numbers = (cards) => cards.map((card) => Number(card.dataset.node)).sort((a, b) => a - b);
  const tab = document.querySelector("[data-testid=stMain] [role=tab][aria-selected=true]");
  const page = document.querySelector("h1 + h2")?.textContent;
  const blocks = [...document.querySelectorAll("[data-testid=stMain] [data-testid=stElementContainer]")]
    .filter((block) => !block.closest(".st-key-header, .st-key-notices") && !block.querySelector(".js-plotly-plot"));
  return {
    page,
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
    charts: [...document.querySelectorAll(".js-plotly-plot")].map((plot) => JSON.stringify([plot.layout?.xaxis?.title, plot.data?.map((line) => [line.x, line.y])])),
    isWaiting: Boolean(document.querySelector("[data-testid=stProgress], [data-testid=stSkeleton]")),
  };
}"""


def expected(asked):
    """The parts of `READ`'s result that follow from the model alone."""
    wanted = {
        "page": asked.page,
        "table": asked.title,
        "algorithm": asked.settings.traits.title,
        "isWaiting": False,
    }
    walkthrough, step = asked.walkthrough, asked.step
    if asked.page == "Prune":
        depth = asked.settings.max_depth
        wanted["depth"] = "no limit" if depth is None else str(depth)
        wanted["nodes"] = sorted(walkthrough.model.tree.nodes.tolist())
    if asked.page == "Grow":
        words = frame(walkthrough, step)
        wanted |= {
            "step": f"step{step}of{len(walkthrough) - 1}",
            "sentence": _bare(words["sentence"]),
            "gains": _text(words["panel"] if asked.node is None else clicked_panel(walkthrough, asked.node)),
            "selected": [] if asked.node is None else [asked.node],
            "panel": asked.panel if asked.panel in asked.panels else "Working",
        }
        if step < walkthrough.growth_steps:
            wanted["nodes"] = sorted(
                int(node) for node in walkthrough.nodes if walkthrough.appears[node] <= step
            )
    return wanted


def _text(markup):
    return _bare(html.unescape(re.sub(r"<[^>]*>", "", str(markup))))


def _bare(text):
    return re.sub(r"[\s\u200e\u2060]+", "", text)
