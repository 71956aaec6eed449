"""What the viewer shows beside the tree: a step's sentence and panel, and a clicked node's panel."""

from typing import TypedDict

from dtree_core.steps import Walkthrough

PANEL_CSS = ""


class Frame(TypedDict):
    sentence: str
    panel: str


def frame(walkthrough: Walkthrough, step: int, hide_scores: bool = False) -> Frame:
    return {"sentence": f"{walkthrough.position(step).phase}", "panel": "<p></p>"}


def clicked_panel(walkthrough: Walkthrough, node: int) -> str:
    return "<p></p>"
