"""The current tree in every format that the command and the Export page offer."""

from collections.abc import Sequence
from typing import NamedTuple

lazy from dtree_app.render import escape
lazy from dtree_app.render.exports.as_json import tree_json
lazy from dtree_app.render.exports.nested import nested_dict
lazy from dtree_app.render.exports.program import python_program
lazy from dtree_app.render.tree.drawing import picture
lazy from dtree_core import DecisionTree
lazy from dtree_core.text.rules import rules_text, tree_text


class Format(NamedTuple):
    title: str
    ending: str
    mime: str


FORMATS = {
    "text": Format("Text", ".txt", "text/plain"),
    "rules": Format("Rules", ".txt", "text/plain"),
    "json": Format("JSON", ".json", "application/json"),
    "python": Format("Python", ".py", "text/x-python"),
    "dict": Format("Nested dict", ".py", "text/x-python"),
    "svg": Format("SVG", ".svg", "image/svg+xml"),
    "png": Format("PNG", ".png", "image/png"),
    "pdf": Format("PDF", ".pdf", "application/pdf"),
    "dot": Format("DOT", ".dot", "text/vnd.graphviz"),
}


def export(learnt: DecisionTree, name: str, notes: Sequence[str] = ()) -> bytes:
    match name:
        case "svg" | "png" | "pdf" | "dot":
            return picture(learnt.tree, name)
        case "json":
            text = tree_json(learnt.model, notes)
        case "python":
            text = python_program(learnt.table, learnt.tree)
        case "dict":
            text = nested_dict(learnt.tree)
        case _:
            lines = (rules_text if name == "rules" else tree_text)(learnt.tree).split("\n")
            text = "\n".join(map(escape.one_line, lines))
    return f"{text}\n".encode()
