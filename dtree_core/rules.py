"""A tree as indented text."""

from dtree_core import display, labels
from dtree_core.tree import Tree


def tree_text(tree: Tree) -> str:
    """One line a branch, in J48's layout: a leaf shows its rows, and any errors after a slash."""
    if tree.is_leaf(0):
        return _leaf_text(tree, 0)
    lines = []
    for node in tree.nodes[1:].tolist():
        line = "|   " * (tree.depth[node] - 1) + labels.condition(tree, node)
        lines.append(f"{line}: {_leaf_text(tree, node)}" if tree.is_leaf(node) else line)
    return "\n".join(lines)


def _leaf_text(tree: Tree, node: int) -> str:
    rows = display.count(tree.weight[node])
    if tree.data.classes and tree.errors[node] > 1e-6:
        rows += f"/{display.count(tree.errors[node])}"
    return f"{labels.prediction_text(tree, node)} ({rows})"


def rules_text(tree: Tree) -> str:
    lines = []
    for leaf in tree.nodes[tree.branches[tree.nodes] == 0].tolist():
        tests = " AND ".join(labels.condition(tree, node) for node in tree.lineage(leaf)[1:])
        lines.append(f"IF {tests or 'TRUE'} THEN {tree.data.target.name} = {_leaf_text(tree, leaf)}")
    return "\n".join(lines)
