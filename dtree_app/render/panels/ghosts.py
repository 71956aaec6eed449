"""The panel of a node that is clicked in a pruned tree, with the rule that cut it."""

from dtree_app.render.panels.node_panel import node_panel
from dtree_app.render.panels.pieces import paragraph, wrap
from dtree_app.render.templates import Html
from dtree_app.render.words import phrases
from dtree_app.render.words.pruning_words import CUT_WORDS
from dtree_app.render.words.reasons import why_leaf
from dtree_core.model import Model
from dtree_core.pruning.methods import Stop

_RULES = {
    Stop.MAX_DEPTH: "the depth limit",
    Stop.MIN_SPLIT: "the minimum rows to split",
    Stop.MIN_IMPURITY: "the impurity rule",
    Stop.MIN_CV: "the coefficient of variation rule",
    Stop.MIN_GAIN: "the minimum gain",
    Stop.NOT_SIGNIFICANT: "the χ² test",
    Stop.MAX_LEAVES: "the maximum leaves",
    **{stop: words.name for stop, words in CUT_WORDS.items()},
}


def pruned_node_panel(model: Model, node: int) -> Html:
    """The panel for any node of a `full` model's grown tree."""
    note = pruning_note(model, node)
    if not note:
        return node_panel(model, node)
    return wrap(paragraph(note, "verdict")) + node_panel(model, node, model.grown)


def pruning_note(model: Model, node: int) -> str:
    """Why pruning removed the node or made it a leaf. Empty if it did neither."""
    tree, top = model.tree, model.tree.lowest_present(node)
    if top == node and (model.grown.is_leaf(node) or not tree.is_leaf(node)):
        return ""
    place = "here" if top == node else f"above, at {phrases.arrival(tree, top) if top else 'the root'},"
    if not tree.is_leaf(top):
        return f"Dropped {place} when C4.5 raised another branch."
    rule = tree.reason(top)
    if rule == Stop.RAISED:  # it was a leaf already when raising gave it more rows
        tree = model.stopped
        rule = tree.reason(top)
    why = "" if rule == Stop.BY_HAND else f": {why_leaf(model, top, tree)}"
    note = f"Cut {place} by {_RULES[rule]}{why}."
    if (stopped_at := model.stopped.lowest_present(node)) not in (node, top):
        note += f" Without that cut, {_RULES[model.stopped.reason(stopped_at)]} would still remove it."
    return note
