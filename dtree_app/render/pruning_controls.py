"""The pruning methods and sliders that suit a tree, their names, and what each position shows."""

from collections.abc import Sequence
from typing import Any

from dtree_app.render.error_text import (
    error_figure,
    estimate_figure,
    rmse_figure,
    training_name,
    unit,
    validation_name,
)
from dtree_app.render.pruning_words import PRUNING_WORDS, SliderWords
from dtree_app.render.sliders import Nodes, Position, Slider
from dtree_core import display
from dtree_core.model import Model
from dtree_core.positions import METHOD_OF, Value, ascending, value_of
from dtree_core.pruning import methods
from dtree_core.pruning.methods import MethodName
from dtree_core.settings import PRUNING_FIELDS, Settings
from dtree_core.sweep import Sweep
from dtree_core.tree import Tree
from dtree_core.validation import Estimate, can_validate

METHODS = frozendict({name: words.title for name, words in PRUNING_WORDS.items()})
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
ROW_FIELDS = ("min_leaf", "holdout", "label_noise", "seed")
"""The Prune page's settings that grow the tree again."""

_PENDING = "…"


def methods_for(model: Model) -> list[MethodName]:
    """The methods to offer. Cost-complexity at α = 0 cuts nothing, so "none" only undoes a default."""
    suited = [name for name in METHODS if model.tree.data.task in methods.METHODS[name].tasks]
    return [name for name in suited if name != "none" or "method" in model.settings.traits.defaults]


def method_shown(model: Model) -> MethodName:
    return model.settings.method if model.settings.method in methods_for(model) else "cost-complexity"


def method_changes(method: MethodName) -> dict[str, Any]:
    """The changes of settings that switch to a method, at its default parameter."""
    return {"method": method} | {name: getattr(Settings, name) for name in methods.PARAMETERS}


def reset_changes(settings: Settings) -> dict[str, Any]:
    preset = Settings.preset(settings.algorithm)
    return {name: getattr(preset, name) for name in (*PRUNING_FIELDS, *ROW_FIELDS)}


def main_sliders(model: Model) -> list[str]:
    """The names of the sliders in view: the depth, and the method's own if it has one."""
    return ["max_depth", *(name for name, method in METHOD_OF.items() if method == method_shown(model))]


def other_sliders(model: Model) -> list[str]:
    skipped = {"max_depth", *METHOD_OF, *(["min_cv"] if model.tree.data.classes else [])}
    return [name for name in RULES if name not in skipped]


def value_text(name: str, value: Value) -> str:
    if value is None or (RULES[name].off and value == getattr(Settings, name)):
        return RULES[name].off
    if name == "min_cv":
        return display.exact_percent(value)
    if isinstance(value, int):
        return f"{value:,}"
    return display.written_out(display.number(value))


def readouts(
    model: Model, leaves: int | None, training: float | None, estimate: Estimate | None
) -> dict[str, str]:
    """The figures beside the sliders, by name. None stands for one that is not known yet."""
    data, unknown = model.tree.data, _PENDING if can_validate(model) else "–"
    figures = {
        "Leaves": _PENDING if leaves is None else f"{leaves:,}",
        training_name(model): _PENDING if training is None else error_figure(data, training),
        validation_name(model): unknown if estimate is None else estimate_figure(data, estimate),
    }
    if not data.classes:
        first = _PENDING if training is None else rmse_figure(training)
        second = unknown if estimate is None else rmse_figure(estimate.error)
        figures[f"RMSE of each, in {unit(data)}"] = f"{first} and {second}"
    return figures


def swept_positions(model: Model, swept: Sweep, whole: Tree) -> list[Position]:
    """A slider's positions, from its sweep. `whole` is the tree that is drawn."""
    estimates: Sequence[Estimate | None] = swept.validation or [None] * len(swept.values)
    figures = [readouts(model, *row) for row in zip(swept.leaves, swept.training, estimates, strict=True)]
    return _positions(swept.name, swept.values, swept.cuts(whole), figures)


def waiting_positions(model: Model, name: str, earlier: Sequence[Value], cut: Nodes) -> list[Position]:
    """A slider's earlier positions without figures, to use until it is swept again."""
    values = ascending([*earlier, value_of(model.settings, name)])
    return _positions(name, values, [cut] * len(values), [readouts(model, None, None, None)] * len(values))


def slider(model: Model, name: str, positions: Sequence[Position]) -> Slider:
    own, rule = value_of(model.settings, name), RULES[name]
    index = [position.value for position in positions].index(own)
    in_use = own != getattr(Settings, name)
    return Slider(name, rule.label, positions, index, name in main_sliders(model), rule.help, in_use)


def _positions(
    name: str, values: Sequence[Value], cuts: Sequence[Nodes], figures: Sequence[dict[str, str]]
) -> list[Position]:
    return [
        Position(value_text(name, value), cut, tuple(texts.values()), x=at, value=value)
        for at, (value, cut, texts) in enumerate(zip(values, cuts, figures, strict=True))
    ]
