"""Settings in words, for the notice that an edit could not keep them."""

from collections.abc import Mapping, Sequence
from typing import Any

from dtree_app.render.phrases import counted, listed
from dtree_app.render.pruning_controls import METHODS, RULES, value_text
from dtree_app.render.terms import criterion_names
from dtree_core.settings import Path, Settings

BRANCHING = frozendict(
    {"multiway": "One branch each", "subset": "Best two groups", "one-vs-rest": "One against the rest"}
)
_BY_HAND = ("forced", "cut", "restored")


def went(why: str, settings: Mapping[str, Any], others: Sequence[str] = (), edits: int = 0) -> str:
    """One sentence that names these settings, other things and edits by hand. Empty if there are none."""
    edits += sum(len(settings.get(name, ())) for name in _BY_HAND)
    names = [_setting(name, value) for name, value in settings.items() if name not in _BY_HAND]
    names += [*others, *[counted(edits, "edit by hand", "edits by hand")] * bool(edits)]
    return f"{why}, so this was dropped: {listed(names, 8)}." if names else ""


def edits_under(settings: Settings, top: Path | None = None) -> int:
    """How many edits by hand lie below this node, or anywhere."""
    paths = [*(forced.path for forced in settings.forced), *settings.cut, *settings.restored]
    return sum(top is None or (len(path) > len(top) and path[: len(top)] == top) for path in paths)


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
            return f"the method “{METHODS[value]}”"
        case _ if name in RULES:
            return f"“{RULES[name].label}” at {value_text(name, value)}"
    return f"{name.replace('_', ' ')} {value}"
