"""A node's branch and prediction, as plain text that is not yet escaped."""

from dtree_core.text import display
from dtree_core.tree import Tree


def branch_label(tree: Tree, node: int) -> str:
    """The label on the branch that leads to a node."""
    return tree.splits[tree.parent[node]].label(tree.branch(node))


def condition(tree: Tree, node: int) -> str:
    """What a row must satisfy to go from the node's parent to it."""
    return tree.splits[tree.parent[node]].condition(tree.branch(node))


def prediction_text(tree: Tree, node: int) -> str:
    prediction = tree.prediction[node]
    return tree.data.classes[int(prediction)] if tree.data.classes else display.figure(float(prediction))
