"""From a file of new rows to their predictions, in the same way for the app and the command."""

from dataclasses import replace

from dtree_app.render.exports.scores import Scores, score
from dtree_app.tables.reader import Loaded, read_table
from dtree_core.errors import InputError
from dtree_core.model import Model
from dtree_core.reading import Note, Table
from dtree_core.reading.cells import matching_names, unique_names
from dtree_core.reading.unnamed import names_by_position
from dtree_core.text.wording import quoted_list


def score_file(
    content: bytes, name: str, sheet: str | None, table: Table, model: Model, probabilities: bool = False
) -> Scores:
    """A file's predictions. Raises `InputError`, or a `Question` with remedies for `table.reading`."""
    try:
        loaded = _with_names(content, name, sheet, table)
    except InputError as error:
        raise InputError(f"In the new rows: {error}") from None
    scores = score(table, model, loaded.frame, probabilities)
    notes = [*(f"In the new rows: {note.text}" for note in loaded.notes), *scores.notes]
    return replace(scores, notes=notes, sheets=loaded.sheets, sheet=loaded.sheet)


def _with_names(content: bytes, name: str, sheet: str | None, table: Table) -> Loaded:
    """The new rows under column names. Their first row is data if it fits the table's columns."""
    headed = read_table(content, name, sheet, header=True, every_row=True)
    known, width = list(table.frame.columns), headed.frame.shape[1]
    made_up = set(unique_names([""] * max(width, len(known))))
    matches = matching_names(known, list(headed.frame.columns)).keys()
    if headed.header is None or 2 * len(matches - made_up) > width:
        return headed
    if bare := _by_position(read_table(content, name, sheet, header=False, every_row=True), table):
        return bare
    if made_up.issuperset(known) and not matches:  # the table has no names that these could match
        return _by_position(headed, table) or headed
    return headed


def _by_position(loaded: Loaded, table: Table) -> Loaded | None:
    frame = loaded.frame
    names = names_by_position(table, frame)
    if names is None and frame.shape[1] > 1 and (frame.iloc[:, -1] == "").all():  # a trailing separator
        frame = frame.iloc[:, :-1]
        names = names_by_position(table, frame)
    if names is None:
        return None
    note = Note(f"The columns are taken, by their order, to be {quoted_list(names, 8)}.")
    return replace(loaded, frame=frame.set_axis(names, axis="columns"), notes=(*loaded.notes, note))
