"""The tree as a Python program that needs only the standard library."""

import math
from contextlib import suppress
from typing import Any

from dtree_app.render import escape
from dtree_app.render.exports import program_parts as parts
from dtree_app.render.exports.nested import prediction_literal
from dtree_core import display, labels
from dtree_core.data import Feature
from dtree_core.importance import tested_features
from dtree_core.reading import Table
from dtree_core.reading.cells import MISSING_NUMBER_MARKS, SPREADSHEET_ERRORS
from dtree_core.splits import LINEAR, Split
from dtree_core.tree import Tree

DEEPEST_IF = 40
"""Python allows 100 levels of indentation, and a reader fewer."""

_INDENT = "    "


def python_program(table: Table, tree: Tree) -> str:
    """`decide` is the tree as if and else. `predict` also reads the row, and blends missing values."""
    target = escape.python(tree.data.target.name)
    head = f"# A decision tree that predicts {target}. Call predict(row)."
    if tree.is_leaf(0):
        return f"{head}\n\n\ndef predict(row):\n    return {prediction_literal(tree, 0)}"

    features = [tree.data.features[feature] for feature in sorted(tested_features(tree))]
    readers = _readers(features)
    imports = "import unicodedata"
    if parts.DAYS in readers:
        imports += "\nfrom datetime import datetime, timedelta, timezone"
    is_linear = (tree.splits.feature[tree.nodes] == LINEAR).any()
    sections = [
        f"{head}\n\n{imports}",
        *([parts.PREDICT_DEEP] if tree.depth.max() > DEEPEST_IF else [_decide(tree), parts.PREDICT]),
        _read(table, features),
        *readers,
        parts.BLEND_CLASSES if tree.data.classes else parts.BLEND_NUMBERS,
        parts.FOLLOW_LINEAR if is_linear else parts.FOLLOW_PLAIN,
        "\n".join([*_constants(table, tree, readers), *_nodes(tree)]),
    ]
    return "\n\n\n".join(sections)


def _decide(tree: Tree) -> str:
    lines = ["def decide(row):"]
    pending: list[int | str] = [0]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            lines.append(node)
            continue
        indent, split = _INDENT * (1 + int(tree.depth[node])), tree.split(node)
        outcome = f"{indent}return {prediction_literal(tree, node)}"
        if split is None:
            lines.append(outcome)
        elif split.threshold is not None:
            left, right = tree.children(node)
            pending += [right, f"{indent}else:", left, indent + _threshold_test(tree, split)]
        else:  # every branch returns, so no elif is needed: Python nests those, and a thousand would fail
            pending.append(f"{outcome}  # any other category")
            for branch, child in reversed(list(enumerate(tree.children(node)))):
                pending += [child, indent + _category_test(tree, split, branch)]
    return "\n".join(lines)


def _cell(feature: Feature) -> str:
    return f"row[{escape.python(feature.name)}]"


def _threshold_test(tree: Tree, split: Split) -> str:
    features, threshold = tree.data.features, split.threshold or 0.0
    (first, _), *others = split.terms or ((split.feature, 1.0),)
    terms = "".join(f" {'-' if c < 0 else '+'} {abs(c)!r} * {_cell(features[f])}" for f, c in others)
    remark = f"  # {display.date(threshold)}" if features[first].is_date and not others else ""
    return f"if {_cell(features[first])}{terms} <= {threshold!r}:{remark}"


def _category_test(tree: Tree, split: Split, branch: int) -> str:
    names = [escape.python(name) for name in labels.categories(tree.data, split, branch)]
    test = f"== {names[0]}" if len(names) == 1 else f"in ({', '.join(names)})"
    return f"if {_cell(tree.data.features[split.feature])} {test}:"


def _is_category(feature: Feature) -> bool:
    return not feature.is_numeric and not feature.edges


def _readers(features: list[Feature]) -> list[str]:
    amounts = [feature for feature in features if not _is_category(feature)]
    needed = {
        parts.TEXT: True,
        parts.CATEGORY: len(amounts) < len(features),
        parts.NUMBER: any(not feature.is_date for feature in amounts),
        parts.DAYS: any(feature.is_date for feature in amounts),
        parts.INTERVAL: any(feature.edges for feature in amounts),
    }
    return [source for source, is_needed in needed.items() if is_needed]


def _read(table: Table, features: list[Feature]) -> str:
    columns = {column.name: column for column in table.columns}
    lines = [
        "def read(row):",
        '    """The columns that the tree tests, read as its own rows were."""',
        "    return {",
    ]
    for feature in features:
        column, names = columns[feature.name], list(feature.categories or ())
        if _is_category(feature):
            marks = sorted(column.habits.missing_text - SPREADSHEET_ERRORS - {""})
            missing = f"NO_CATEGORY + {marks!r}" if marks else "NO_CATEGORY"
            value = f"category({_cell(feature)}, {names!r}, {missing}{', exact=True' * column.keep_case})"
        else:
            value = f"{'days' if feature.is_date else 'number'}({_cell(feature)})"
        if feature.edges:
            value = f"interval({value}, {list(feature.edges)!r}, {names!r})"
        lines.append(f"        {escape.python(feature.name)}: {value},")
    return "\n".join([*lines, "    }"])


def _constants(table: Table, tree: Tree, readers: list[str]) -> list[str]:
    lines = [f"CLASSES = {list(tree.data.classes)!r}"] if tree.data.classes else []
    if parts.CATEGORY in readers:
        lines.append(f"NO_CATEGORY = {['', *sorted(SPREADSHEET_ERRORS)]!r}")
    if parts.NUMBER in readers or parts.DAYS in readers:
        marks: list[str | float] = [*sorted(MISSING_NUMBER_MARKS)]
        for mark in table.reading.missing:
            marks.append(mark.lower())
            with suppress(ValueError):
                marks += [float(mark)] * math.isfinite(float(mark))
        lines.append(f"NO_NUMBER = {marks!r}")
    return lines


def _nodes(tree: Tree) -> list[str]:
    data = tree.data
    place = {node: position for position, node in enumerate(tree.nodes.tolist())}
    lines = ["NODES = {"]
    for node, position in place.items():
        split, values = tree.split(node), tree.value[:, node].tolist()
        fields: dict[str, Any] = {"rows": float(tree.weight[node])}
        if split is None or split.threshold is None:
            shares = {name: share for name, share in zip(data.classes, values, strict=False) if share}
            fields["outcome"] = shares or values[0]
        if split:
            if split.terms:
                fields["terms"] = {data.features[feature].name: factor for feature, factor in split.terms}
            else:
                fields["feature"] = data.features[split.feature].name
            if split.threshold is None:
                fields["groups"] = [labels.categories(data, split, at) for at in range(len(split.groups))]
            else:
                fields["threshold"] = split.threshold
            fields["children"] = [place[child] for child in tree.children(node)]
        lines.append(f"    {position}: {fields!r},")
    return [*lines, "}"]
