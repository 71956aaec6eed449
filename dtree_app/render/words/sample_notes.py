"""Sentences on how the rows that a tree grew on differ from the table."""

from dtree_core.model import Model
from dtree_core.settings import Settings
from dtree_core.text import display
from dtree_core.text.wording import counted


def noise_tag(settings: Settings) -> str:
    """As in "30% label noise". Empty without any."""
    return f"{display.exact_percent(settings.label_noise)} label noise" if settings.label_noise else ""


def sample_notes(model: Model) -> list[str]:
    """A sentence for the noise, and one for each set of rows that is kept out of growth."""
    sample, notes = model.sample, []
    if tag := noise_tag(model.settings):
        notes.append(f"The targets have {tag}.")
    for rows, fate in ((sample.held_out_rows, "held out"), (sample.pruning_rows, "kept for pruning")):
        if len(rows):
            notes.append(f"{counted(len(rows), 'row is', 'rows are')} {fate}.")
    return notes
