"""grow, predict and solve. Nothing is written until the whole result is ready."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from dtree_app.cli import streams
from dtree_app.cli.arguments import keywords
from dtree_app.predicting import score_file
from dtree_app.render.exports import FORMATS, export
from dtree_core import DecisionTree, InputError, grow
from dtree_core.importance import tested_features
from dtree_core.reading.choices import Reading
from dtree_core.reading.columns import is_id_feature
from dtree_core.text.wording import quoted
lazy from dtree_app.render.exports.solution import solution_html, solution_zip


def run(given: Namespace) -> None:
    inputs = [given.file, given.rows] if given.command == "predict" else [given.file]
    if inputs.count(streams.STANDARD) > 1:
        raise InputError("Only one of FILE and --rows can come from standard input.")
    given.format = _format(given)
    streams.check_output(given.output, inputs, is_binary=given.format in ("png", "pdf", "latex"))

    try:
        content, messages = _result(given)
    finally:
        streams.show_status("")
    streams.write(given.output, content)
    for message in messages:
        streams.say(message)


def _result(given: Namespace) -> tuple[bytes, list[str]]:
    if given.file != streams.STANDARD:  # the user may be typing there
        streams.show_status("Reading the table...")
    loaded = streams.read(given.file, given.sheet, given.header)
    options = keywords(given)
    choices = Reading(**{name: options[name] for name in asdict(loaded.reading)})
    learnt = grow(
        loaded.frame,
        progress=lambda share: streams.show_status(f"Growing the tree... {share:.0%}"),
        **options | asdict(loaded.reading_with(choices)),
    )
    streams.show_status("" if getattr(given, "rows", None) == streams.STANDARD else "Writing the result...")
    notes, warnings = [*map(str, loaded.notes), *learnt.notes], _id_warnings(learnt)
    messages = [*(f"Note: {note}" for note in notes), *warnings]
    if given.command == "grow":
        return export(learnt, given.format, notes + warnings), messages
    if given.command == "solve":
        return _solve(given, learnt), messages
    content, notes = _predict(given, learnt)
    return content, messages + [f"Note: {note}" for note in notes]


def _predict(given: Namespace, learnt: DecisionTree) -> tuple[bytes, list[str]]:
    content, name = streams.content_of(given.rows), Path(given.rows).name
    scores = score_file(content, name, given.rows_sheet, learnt.table, learnt.model, given.probabilities)
    notes = list(scores.notes)
    if not given.raw and (formula := scores.first_formula()):
        notes.append(
            f"Text that a spreadsheet would run, such as {quoted(formula)}, now starts with '. "
            "To leave it as it is: --raw."
        )
    return scores.csv(given.raw), notes


def _solve(given: Namespace, learnt: DecisionTree) -> bytes:
    title = "Your table" if given.file == streams.STANDARD else Path(given.file).stem
    if given.format == "latex":
        return solution_zip(learnt.model, title, given.depth)
    return solution_html(learnt.model, title, given.depth, worksheet=given.format == "worksheet").encode()


def _format(given: Namespace) -> str:
    """As asked, or else as the output's ending says."""
    if given.command == "predict":
        return "csv"
    ending = Path(given.output).suffix.lower()
    if given.format:
        return given.format
    if given.command == "solve":
        if ending in (".pdf", ".tex"):
            raise InputError("Name OUT.html, which prints to PDF from a browser, or OUT.zip for LaTeX.")
        return "latex" if ending == ".zip" else "html"
    if ending in (".jpg", ".jpeg", ".gif", ".eps", ".html", ".xlsx", ".docx"):
        raise InputError(f"There is no {ending} format. Choose --format from {', '.join(FORMATS)}.")
    return next((name for name, one in FORMATS.items() if one.ending == ending), "text")


def _id_warnings(learnt: DecisionTree) -> list[str]:
    data = learnt.table.data
    return [
        f"Warning: the tree tests {quoted(data.features[feature].name)}, which looks like an id. "
        "An id tells these rows apart, but says nothing about new ones."
        for feature in sorted(tested_features(learnt.tree))
        if is_id_feature(data, feature)
    ]
