"""The tree as JSON: a flat list of nodes, each with the table that chose its test."""

import json
import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from dtree_app.render.words.phrases import RULED_OUT
from dtree_core.data import Dataset
from dtree_core.explain.candidates import Candidate, NodeTable, inner_tables
from dtree_core.model import Model
from dtree_core.pruning.methods import Stop
from dtree_core.splits import CategorySplit, LinearSplit, Split
from dtree_core.text import labels
from dtree_core.tree import Tree

VERSION = 1

Fields = dict[str, Any]


def tree_json(model: Model, notes: Sequence[str] = ()) -> str:
    """The JSON, with one node a line so that it can be searched and compared as text."""
    tree, data = model.tree, model.tree.data
    head = {
        "format": VERSION,
        "task": data.task,
        "target": data.target.name,
        "rows": len(data),
        "algorithm": model.settings.algorithm,
        "notes": list(notes),
    }
    place = {node: position for position, node in enumerate(tree.nodes.tolist())}
    leaves: Iterator[tuple[int, Fields]] = ((node, {}) for node in place if tree.is_leaf(node))
    lines = [""] * len(place)
    for node, choice in chain(leaves, _choices(model)):
        ids = {"id": place[node], "parent": place.get(tree.parent.item(node))}
        lines[place[node]] = _dumps(ids | _node(tree, node) | choice)
    return _dumps(head).removesuffix("}") + ', "nodes": [\n' + ",\n".join(lines) + "\n]}"


def _choices(model: Model) -> Iterator[tuple[int, Fields]]:
    """Each inner node's candidates, from where its test was grown, which raising may have left."""
    tree, grown = model.tree, model.stopped
    node_of = np.full(len(grown.parent), -1)
    node_of[grown.parent[tree.first_child[tree.inner]]] = tree.inner
    for table in inner_tables(grown.cut(grown.sum_up(node_of >= 0) == 0, Stop.NONE)):
        if (node := node_of.item(table.node)) >= 0:
            yield node, _choice(model, node, table)


def _node(tree: Tree, node: int) -> Fields:
    data, weight = tree.data, _number(tree.weight[node])
    fields: Fields = {"branch": labels.branch_label(tree, node) if node else None, "weight": weight}
    if data.classes:
        counts = dict(zip(data.classes, tree.tally.stats[:, node].tolist(), strict=True))
        fields |= {"prediction": labels.prediction_text(tree, node), "counts": counts}
    else:
        mean = _number(tree.prediction[node])
        variance = _number(tree.errors[node] / weight) if weight else 0.0
        fields |= {"prediction": mean, "mean": mean, "variance": variance}
    if split := tree.split(node):
        return fields | _test(data, split)
    return fields | {"feature": None, "threshold": None, "tied": [], "stop": tree.reason(node).name.lower()}


def _test(data: Dataset, split: Split) -> Fields:
    threshold = None if isinstance(split, CategorySplit) else _number(split.threshold)
    fields: Fields = {"feature": split.subject(), "threshold": threshold}
    if isinstance(split, LinearSplit):
        fields["terms"] = {data.features[feature].name: factor for feature, factor in split.terms}
    elif isinstance(split, CategorySplit) and not split.is_multiway:
        fields["groups"] = [split.categories(branch) for branch in range(len(split.groups))]
    return fields


def _choice(model: Model, node: int, table: NodeTable) -> Fields:
    data = model.tree.data
    fields: Fields = {
        "tied": [candidate.split.subject() for candidate in table.tied],
        "candidates": [_candidate(data, candidate) for candidate in table.candidates],
    }
    grown_weight = model.stopped.weight[table.node]
    if table.node != node or not math.isclose(grown_weight, model.tree.weight[node]):
        fields["grown_weight"] = _number(grown_weight)
    return fields


def _candidate(data: Dataset, candidate: Candidate) -> Fields:
    fields = _test(data, candidate.split) | {name: _number(x) for name, x in candidate.measures.items()}
    if candidate.known_share < 1:
        fields["known_share"] = candidate.known_share
    if candidate.penalty:
        fields["penalty"] = candidate.penalty
    if candidate.standing in RULED_OUT:
        fields["ruled_out"] = RULED_OUT[candidate.standing]
    return fields


def _number(value: Any) -> float | None:
    """Strict JSON has no infinity. Adding zero turns −0.0 into 0.0."""
    return float(value) + 0.0 if math.isfinite(value) else None


def _dumps(fields: Fields) -> str:
    return json.dumps(fields, ensure_ascii=False, allow_nan=False)
