"""The walkthrough as one HTML file that needs no Python and no network."""

import json
from string import Template
from typing import Any

from dtree_app.render import viewer
from dtree_app.render.panels.node_panel import PANEL_CSS
from dtree_app.render.templates import html
from dtree_app.render.viewer.frames import clicked_panel, frame
from dtree_app.render.viewer.scene import scene_starts, step_scene
from dtree_core.errors import InputError
from dtree_core.explain.steps import Walkthrough
from dtree_core.search.routing import rows_at
from dtree_core.text import display
from dtree_core.tree import Tree

OFFLINE_NODES = 700
OFFLINE_STEPS = 3_000
OFFLINE_CELLS = 100_000
"""The most cells of the table, if its rows are included."""

_STORY = "offline"


def check_offline(walkthrough: Walkthrough, with_rows: bool = False) -> None:
    """Raises an InputError where the walkthrough is past a limit."""
    tree = walkthrough.model.stopped
    if (nodes := int(tree.size[0])) > OFFLINE_NODES:
        raise InputError(
            f"An offline walkthrough covers up to {OFFLINE_NODES} nodes, and this one grows {nodes:,}. "
            "Set a maximum depth on the Prune page."
        )
    if len(walkthrough) > OFFLINE_STEPS:
        raise InputError(
            f"An offline walkthrough covers up to {OFFLINE_STEPS:,} steps, and this one has "
            f"{len(walkthrough):,}. Show the candidates all at once, or set a maximum depth."
        )
    if with_rows and (cells := tree.data.x.size + len(tree.data)) > OFFLINE_CELLS:
        raise InputError(
            f"An offline walkthrough holds up to {OFFLINE_CELLS:,} cells of the table, and this one has "
            f"{cells:,}. Leave the rows out."
        )


def offline_html(
    walkthrough: Walkthrough, title: str, with_rows: bool = False, hide_scores: bool = False
) -> str:
    """The file's text. It holds no row of the table unless `with_rows` is set."""
    check_offline(walkthrough, with_rows)
    tree = walkthrough.model.stopped
    places: dict[str, int] = {}

    def once(panel: str) -> int:
        return places.setdefault(panel, len(places))

    frames = [frame(walkthrough, step, hide_scores) for step in range(len(walkthrough))]
    starts = scene_starts(walkthrough, OFFLINE_NODES)
    content = {
        "story": _STORY,
        "scenes": [step_scene(walkthrough, step, _STORY, limit=OFFLINE_NODES).content for step in starts],
        "steps": [
            {
                "sentence": shown["sentence"],
                "panel": once(shown["panel"]),
                "node": walkthrough.position(step).node,
            }
            for step, shown in enumerate(frames)
        ],
        "clicked": {node: once(clicked_panel(walkthrough, node)) for node in tree.nodes.tolist()},
        "panels": list(places),
        "table": _table(tree) if with_rows else None,
    }
    return Template(viewer.read("hosts/offline.html")).substitute(
        title=html(title),
        styles=viewer.styles() + PANEL_CSS,
        # Only "</" and "<!" could end or upset a script element.
        content=json.dumps(content, separators=(",", ":")).replace("</", "<\\/").replace("<!", "<\\u0021"),
        script=viewer.script("offline"),
    )


def _table(tree: Tree) -> dict[str, Any]:
    data = tree.data
    columns = [*zip(data.features, data.x, strict=True), (data.target, data.y)]
    return {
        "names": ["Row", *(feature.name for feature, _ in columns)],
        "rows": [
            [int(data.rows[row]) + 1, *(display.cell(feature, values[row]) for feature, values in columns)]
            for row in range(len(data))
        ],
        "at": {node: rows_at(tree, node).row.tolist() for node in tree.nodes.tolist()},
    }
