"""The tree as the nested dict of the textbooks: {feature: {branch: subtree}}, and a prediction at a leaf."""

from dtree_app.render import escape
from dtree_core import labels
from dtree_core.splits import ThresholdSplit
from dtree_core.tree import Tree

LEVELS_A_PART = 40
"""Python reads at most 200 nested brackets, so a deeper tree is written in named parts."""

_INDENT = "    "


def nested_dict(tree: Tree) -> str:
    """Python source that binds `tree`."""
    tops = [0]
    parts = [_part(tree, top, tops) for top in tops]  # `tops` grows on the way
    return "\n\n".join(reversed(parts))


def prediction_literal(tree: Tree, node: int) -> str:
    if tree.data.classes:
        return escape.python(labels.prediction_text(tree, node))
    return repr(float(tree.prediction[node]) + 0.0)


def _part(tree: Tree, top: int, later: list[int]) -> str:
    lines = []
    pending: list[int | str] = [top]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            lines.append(node)
            continue
        level = int(tree.depth[node] - tree.depth[top])
        indent = _INDENT * level
        start, end = (f"{indent}{_key(tree, node)}: ", ",") if level else (f"{_name(top)} = ", "")
        if tree.is_leaf(node):
            lines.append(start + prediction_literal(tree, node) + end)
        elif level == LEVELS_A_PART:
            later.append(node)
            lines.append(start + _name(node) + end)
        else:
            lines.append(f"{start}{{{escape.python(tree.splits[node].subject())}: {{")
            pending += [f"{indent}}}}}{end}", *reversed(tree.children(node))]
    return "\n".join(lines)


def _name(node: int) -> str:
    return f"subtree_{node}" if node else "tree"


def _key(tree: Tree, node: int) -> str:
    """A category, a tuple of them, or a side of a threshold."""
    split, branch = tree.splits[tree.parent[node]], tree.branch(node)
    if isinstance(split, ThresholdSplit):
        return escape.python(f"{'>' if branch else '<='} {split.exact_threshold}")
    names = ", ".join(map(escape.python, split.categories(branch)))
    return f"({names})" if len(split.groups[branch]) > 1 else names
