"""The tree as a Python program that needs only the standard library."""

from typing import Any

from dtree_app.render import escape
from dtree_app.render.exports.nested import prediction_literal, written_out
from dtree_app.render.exports.program import cell_readers
from dtree_app.render.exports.program import fixed_parts as parts
from dtree_app.render.exports.program.column_readers import reader_source
from dtree_app.render.exports.program.excerpts import global_names, source_of
from dtree_core.data import Feature
from dtree_core.importance import tested_features
from dtree_core.reading import Table
from dtree_core.splits import LINEAR, CategorySplit, LinearSplit, ThresholdSplit
from dtree_core.text import display
from dtree_core.tree import Tree

DEEPEST_IF = 40
"""The deepest tree that is written as if and else. Python allows 100 levels of indentation."""

_INDENT = "    "


def python_program(table: Table, tree: Tree) -> str:
    """The source. Its `decide` is the tree as if and else; `predict` also reads and blends."""
    target = escape.python(tree.data.target.name)
    head = f"# A decision tree that predicts {target}. Call predict(row)."
    if tree.is_leaf(0):
        return f"{head}\n\n\ndef predict(row):\n    return {prediction_literal(tree, 0)}"

    features = [tree.data.features[feature] for feature in sorted(tested_features(tree))]
    readers = [f"{_INDENT}{escape.python(one.name)}: {reader_source(table, one)}," for one in features]
    reading = "\n".join(["READERS = {", *readers, "}"])
    source = source_of(cell_readers.__name__, ["cells_of", *global_names(reading)])
    tested = {feature.name.casefold() for feature in features}
    names = [column.name for column in table.columns if column.name.casefold() in tested]
    is_linear = (tree.splits.feature[tree.nodes] == LINEAR).any()
    sections = [
        "\n".join([head, "", *source.imports]),
        *([parts.PREDICT_DEEP] if tree.depth.max() > DEEPEST_IF else [_decide(tree), parts.PREDICT]),
        parts.READ.format(names=repr(names)),
        parts.BLEND_CLASSES if tree.data.classes else parts.BLEND_NUMBERS,
        parts.FOLLOW_LINEAR if is_linear else parts.FOLLOW_PLAIN,
        "\n".join(_nodes(tree)),
        parts.READING,
        *source.definitions,
        reading,
    ]
    return "\n\n\n".join(sections)


def _decide(tree: Tree) -> str:
    def lines(node: int) -> list[str | int]:
        indent, split, children = _INDENT * (1 + int(tree.depth[node])), tree.split(node), tree.children(node)
        outcome = f"{indent}return {prediction_literal(tree, node)}"
        if split is None:
            return [outcome]
        if isinstance(split, ThresholdSplit):
            return [indent + _threshold_test(tree, split), children[0], f"{indent}else:", children[1]]
        # Every branch returns, so no elif is needed: Python nests those, and a thousand would fail.
        tests: list[str | int] = []
        for branch, child in enumerate(children):
            tests += [indent + _category_test(split, branch), child]
        return [*tests, f"{outcome}  # any other category"]

    return "def decide(row):\n" + written_out(0, lines)


def _cell(feature: Feature) -> str:
    return f"row[{escape.python(feature.name)}]"


def _threshold_test(tree: Tree, split: ThresholdSplit) -> str:
    features, threshold = tree.data.features, split.threshold
    (first, _), *others = split.weights.items()
    terms = "".join(f" {'-' if c < 0 else '+'} {abs(c)!r} * {_cell(features[f])}" for f, c in others)
    remark = f"  # {display.date(threshold)}" if features[first].is_date and not others else ""
    return f"if {_cell(features[first])}{terms} <= {threshold!r}:{remark}"


def _category_test(split: CategorySplit, branch: int) -> str:
    names = [escape.python(name) for name in split.categories(branch)]
    test = f"== {names[0]}" if len(names) == 1 else f"in ({', '.join(names)})"
    return f"if {_cell(split.column)} {test}:"


def _nodes(tree: Tree) -> list[str]:
    data = tree.data
    place = {node: position for position, node in enumerate(tree.nodes.tolist())}
    lines = [*([f"CLASSES = {list(data.classes)!r}"] if data.classes else []), "NODES = {"]
    for node, position in place.items():
        split, values = tree.split(node), tree.value[:, node].tolist()
        fields: dict[str, Any] = {"rows": float(tree.weight[node])}
        if split is None or isinstance(split, CategorySplit):
            shares = {name: share for name, share in zip(data.classes, values, strict=False) if share}
            fields["outcome"] = shares or values[0]
        if split:
            if isinstance(split, LinearSplit):
                fields["terms"] = {data.features[feature].name: factor for feature, factor in split.terms}
            else:
                fields["feature"] = split.column.name
            if isinstance(split, CategorySplit):
                fields["groups"] = [split.categories(at) for at in range(len(split.groups))]
            else:
                fields["threshold"] = split.threshold
            fields["children"] = [place[child] for child in tree.children(node)]
        lines.append(f"    {position}: {fields!r},")
    return [*lines, "}"]
