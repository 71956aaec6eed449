"""grow, predict and solve. Nothing is written until the whole result is ready."""

from argparse import Namespace
from pathlib import Path

from dtree_app.cli import streams
from dtree_app.cli.arguments import keywords
from dtree_app.render.exports import FORMATS, export
from dtree_app.render.exports.scores import score
from dtree_core import DecisionTree, InputError, grow
from dtree_core.importance import tested_features
from dtree_core.reading.choices import quoted
from dtree_core.reading.columns import looks_like_id


def run(given: Namespace) -> None:
    inputs = [given.file, given.rows] if given.command == "predict" else [given.file]
    if inputs.count(streams.STANDARD) > 1:
        raise InputError("Only one of FILE and --rows can come from standard input.")
    if given.command == "grow":
        given.format = given.format or _format_for(given.output)
    is_binary = getattr(given, "format", None) in ("png", "pdf", "latex")
    streams.check_output(given.output, inputs, is_binary)

    loaded = streams.read(given.file, given.sheet, given.header)
    learnt = grow(loaded.frame, **keywords(given))
    warnings = _id_warnings(learnt)
    notes = [*map(str, loaded.notes), *learnt.notes, *warnings]
    content = {"grow": _grow, "predict": _predict}[given.command](given, learnt, notes)
    streams.write(given.output, content)
    for note in notes:
        streams.say(note if note in warnings else f"Note: {note}")


def _grow(given: Namespace, learnt: DecisionTree, notes: list[str]) -> bytes:
    return export(learnt, given.format, notes)


def _predict(given: Namespace, learnt: DecisionTree, notes: list[str]) -> bytes:
    try:
        new = streams.read(given.rows, given.rows_sheet, header=given.header is not False)
    except InputError as error:
        raise InputError(f"In the new rows: {error}") from None
    scores = score(learnt.table, learnt.model, new.frame, given.probabilities)
    notes += [*(f"In the new rows: {note}" for note in new.notes), *scores.notes]
    return scores.csv()


def _format_for(output: str) -> str:
    ending = Path(output).suffix.lower()
    return next((name for name, one in FORMATS.items() if one.ending == ending), "text")


def _id_warnings(learnt: DecisionTree) -> list[str]:
    tree, columns = learnt.tree, learnt.table.columns
    names = {tree.data.features[feature].name for feature in tested_features(tree)}
    return [
        f"Warning: the tree tests {quoted(column.name)}, which looks like an id. "
        "An id tells these rows apart, but says nothing about new ones."
        for column in columns
        if column.name in names and looks_like_id(column, column is columns[0])
    ]
