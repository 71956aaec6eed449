"""What the browser shows, and what the model says that it should."""

import html
import re
from pathlib import Path

from dtree_app.render.viewer.frames import clicked_panel, frame
from tests.browser.walk.model import BUNDLED

READ = Path(__file__).with_name("read.js").read_text("utf-8")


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
        wanted["hasChart"] = True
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
        if wanted["panel"] == "Surface":
            wanted["hasChart"] = True
        node, panel = asked.node, wanted["panel"].split()[0].lower()
        if asked.table in BUNDLED:
            wanted["link"] = [_part(step, 0), _part(node), _part(panel, "working")]
        else:
            wanted["kept"] = [step, _part(asked.clicked), asked.panel.split()[0].lower()]
        if step < walkthrough.growth_steps:
            wanted["nodes"] = sorted(
                int(node) for node in walkthrough.nodes if walkthrough.appears[node] <= step
            )
    return wanted


def _part(value, default=None):
    return None if value == default else str(value)


def _text(markup):
    return _bare(html.unescape(re.sub(r"<[^>]*>", "", str(markup))))


def _bare(text):
    return re.sub(r"[\s\u200e\u2060]+", "", text)
