"""The tree as the nested dict of the textbooks: {feature: {branch: subtree}}, and a prediction at a leaf."""

from collections.abc import Callable, Sequence
from functools import partial

from dtree_app.render import escape
from dtree_core.splits import ThresholdSplit
from dtree_core.text import labels
from dtree_core.tree import Tree

LEVELS_A_PART = 40
"""A deeper tree is written in named parts, since Python reads at most 200 nested brackets."""

_INDENT = "    "


def nested_dict(tree: Tree) -> str:
    """Python source that binds `tree`."""
    tops = [0]
    parts = [written_out(top, partial(_lines, tree, top, tops)) for top in tops]  # `tops` grows on the way
    return "\n\n".join(reversed(parts))


def prediction_literal(tree: Tree, node: int) -> str:
    if tree.data.classes:
        return escape.python(labels.prediction_text(tree, node))
    return repr(float(tree.prediction[node]) + 0.0)


def written_out(top: int, expand: Callable[[int], Sequence[str | int]]) -> str:
    """A subtree's source, without recursion. `expand` gives a node's lines, and its children among them."""
    lines, pending = [], list[str | int]([top])
    while pending:
        if isinstance(item := pending.pop(), str):
            lines.append(item)
        else:
            pending += reversed(expand(item))
    return "\n".join(lines)


def _lines(tree: Tree, top: int, later: list[int], node: int) -> list[str | int]:
    level = int(tree.depth[node] - tree.depth[top])
    indent = _INDENT * level
    start, end = (f"{indent}{_key(tree, node)}: ", ",") if level else (f"{_name(top)} = ", "")
    if tree.is_leaf(node):
        return [start + prediction_literal(tree, node) + end]
    if level == LEVELS_A_PART:
        later.append(node)
        return [start + _name(node) + end]
    subject = escape.python(tree.splits[node].subject())
    return [f"{start}{{{subject}: {{", *tree.children(node), f"{indent}}}}}{end}"]


def _name(node: int) -> str:
    return f"subtree_{node}" if node else "tree"


def _key(tree: Tree, node: int) -> str:
    """The dict key of the branch to a node: a category, a tuple of them, or a side of a threshold."""
    split, branch = tree.splits[tree.parent[node]], tree.branch(node)
    if isinstance(split, ThresholdSplit):
        return escape.python(f"{'>' if branch else '<='} {split.exact_threshold}")
    names = ", ".join(map(escape.python, split.categories(branch)))
    return f"({names})" if len(split.groups[branch]) > 1 else names
