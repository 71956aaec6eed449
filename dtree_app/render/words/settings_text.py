"""Settings in words: for sliders, for menus, and for the notice that an edit could not keep them."""

from collections.abc import Mapping, Sequence
from typing import Any

from dtree_app.render.words.pruning_words import PRUNING_WORDS, SliderWords
from dtree_app.render.words.terms import criterion_names
from dtree_core.settings import Path, Settings, leads_to
from dtree_core.text import display
from dtree_core.text.wording import counted, listed
from dtree_core.what_if.slider_values import METHOD_OF, Value

BRANCHING = frozendict(
    {"multiway": "One branch each", "subset": "Best two groups", "one-vs-rest": "One against the rest"}
)
METHOD_TITLES = frozendict({name: words.title for name, words in PRUNING_WORDS.items()})
RULES = {
    "max_depth": SliderWords(
        "Maximum depth", "No node at this depth is split. The root is at 0.", "no limit"
    ),
    **{name: words for name, method in METHOD_OF.items() if (words := PRUNING_WORDS[method].slider)},
    "min_split": SliderWords("Minimum rows to split", "A node with fewer rows is a leaf.", "off"),
    "min_gain": SliderWords("Minimum gain", "A node whose best test gains less is a leaf.", "off"),
    "max_leaves": SliderWords(
        "Maximum leaves", "The most useful splits are made first, up to this size.", "no limit"
    ),
    "min_impurity": SliderWords("Impurity ε", "A node whose impurity is below ε is a leaf.", "off"),
    "significance": SliderWords(
        "χ² significance", "A split whose p-value is above this level is not made.", "off"
    ),
    "min_cv": SliderWords("Coeff. of variation", "A node whose SD ÷ mean is below this is a leaf.", "off"),
}
"""The words of each pruning slider, by its field of `Settings`."""
_BY_HAND = ("forced", "cut", "restored")


def value_text(name: str, value: Value) -> str:
    """A slider's value as text, or the name of its default."""
    if value is None or (RULES[name].off and value == getattr(Settings, name)):
        return RULES[name].off
    if name == "min_cv":
        return display.exact_percent(value)
    if isinstance(value, int):
        return f"{value:,}"
    return display.written_out(display.number(value))


def went(why: str, settings: Mapping[str, Any], others: Sequence[str] = (), edits: int = 0) -> str:
    """One sentence that names these settings, other things and edits by hand. Empty if there are none."""
    edits += sum(len(settings.get(name, ())) for name in _BY_HAND)
    names = [_setting(name, value) for name, value in settings.items() if name not in _BY_HAND]
    names += [*others, *[counted(edits, "edit by hand", "edits by hand")] * bool(edits)]
    return f"{why}, so this was dropped: {listed(names, 8)}." if names else ""


def edits_under(settings: Settings, top: Path | None = None) -> int:
    """How many edits by hand lie below this node, or anywhere."""
    paths = [*(forced.path for forced in settings.forced), *settings.cut, *settings.restored]
    return sum(top is None or (path != top and leads_to(top, path)) for path in paths)


def _setting(name: str, value: Any) -> str:
    match name:
        case "criterion":
            names = criterion_names("classification") | criterion_names("regression")
            return f"tests chosen by {names[value]}"
        case "branching":
            return f"categories split “{BRANCHING[value].lower()}”"
        case "stop_at_zero_gain":
            return f"{'stopping' if value else 'going on'} at zero gain"
        case "min_leaf":
            return f"at least {counted(value, 'row')} a leaf"
        case "ties":
            return "ties to the rightmost column"
        case "linear":
            return "linear tests"
        case "bins":
            return f"bins for {listed([bins.feature for bins in value])}"
        case "holdout" | "label_noise" | "pruning_share":
            return f"{100 * value:.3g}% {'held out' if name == 'holdout' else name.replace('_', ' ')}"
        case "method":
            return f"the method “{METHOD_TITLES[value]}”"
        case _ if name in RULES:
            return f"“{RULES[name].label}” at {value_text(name, value)}"
    return f"{name.replace('_', ' ')} {value}"
