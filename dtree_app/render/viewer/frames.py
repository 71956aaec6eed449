"""What the viewer shows beside the tree: a step's sentence and panel, and a clicked node's panel."""

from typing import TypedDict

from dtree_app.render.escape import in_order
from dtree_app.render.panels.cut_steps import cut_panel, cut_sentence
from dtree_app.render.panels.node_panel import closing_panel, growth_panel, node_panel
from dtree_app.render.templates import Html
from dtree_app.render.words.narration import closing_sentence, growth_sentence
from dtree_core.explain.steps import Phase, Walkthrough


class Frame(TypedDict):
    sentence: str
    panel: Html


def frame(walkthrough: Walkthrough, step: int, hide_scores: bool = False) -> Frame:
    model, position = walkthrough.model, walkthrough.position(step)
    if position.phase == Phase.DONE:
        sentence, panel = closing_sentence(model), closing_panel(model)
    elif position.phase == Phase.CUT:
        sentence, panel = cut_sentence(model, position.cuts), cut_panel(model, position.cuts)
    else:
        sentence = growth_sentence(model, position, hide_scores)
        panel = growth_panel(model, position, hide_scores)
    return {"sentence": in_order(sentence), "panel": panel}


def clicked_panel(walkthrough: Walkthrough, node: int) -> Html:
    """A clicked node's panel, as the node was before post-pruning."""
    return node_panel(walkthrough.model, node, walkthrough.model.stopped)
