"""The pruning methods and sliders that suit a tree, and what each position shows."""

from collections.abc import Sequence
from typing import Any

from dtree_app.render.viewer.sliders import Nodes, Notch, Slider
from dtree_app.render.words.error_text import (
    error_figure,
    estimate_figure,
    rmse_figure,
    training_name,
    unit,
    validation_name,
)
from dtree_app.render.words.settings_text import METHOD_TITLES, RULES, value_text
from dtree_core.model import Model
from dtree_core.pruning.methods import METHODS, MethodName
from dtree_core.scoring.validation import Estimate, can_validate
from dtree_core.settings import PRUNING_FIELDS, Settings
from dtree_core.tree import Tree
from dtree_core.what_if.slider_values import METHOD_OF, Value, ascending, value_of
from dtree_core.what_if.sweep import Sweep

ROW_FIELDS = ("min_leaf", "holdout", "label_noise", "seed")
"""The Prune page's settings that grow the tree again."""

_PENDING = "…"


def methods_for(model: Model) -> list[MethodName]:
    """The methods to offer. Cost-complexity at α = 0 cuts nothing, so "none" only undoes a default."""
    suited = [name for name in METHOD_TITLES if model.tree.data.task in METHODS[name].tasks]
    return [name for name in suited if name != "none" or "method" in model.settings.traits.defaults]


def method_shown(model: Model) -> MethodName:
    return model.settings.method if model.settings.method in methods_for(model) else "cost-complexity"


def reset_changes(settings: Settings) -> dict[str, Any]:
    preset = Settings.preset(settings.algorithm)
    return {name: getattr(preset, name) for name in (*PRUNING_FIELDS, *ROW_FIELDS)}


def main_sliders(model: Model) -> list[str]:
    """The names of the sliders in view: the depth, and the method's own if it has one."""
    return ["max_depth", *(name for name, method in METHOD_OF.items() if method == method_shown(model))]


def other_sliders(model: Model) -> list[str]:
    skipped = {"max_depth", *METHOD_OF, *(["min_cv"] if model.tree.data.classes else [])}
    return [name for name in RULES if name not in skipped]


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


def swept_positions(model: Model, swept: Sweep, whole: Tree) -> list[Notch]:
    """A slider's positions, from its sweep. `whole` is the tree that is drawn."""
    estimates: Sequence[Estimate | None] = swept.validation or [None] * len(swept.values)
    figures = [readouts(model, *row) for row in zip(swept.leaves, swept.training, estimates, strict=True)]
    return _positions(swept.name, swept.values, swept.cuts(whole), figures)


def waiting_positions(model: Model, name: str, earlier: Sequence[Value], cut: Nodes) -> list[Notch]:
    """A slider's earlier positions without figures, to use until it is swept again."""
    values = ascending([*earlier, value_of(model.settings, name)])
    return _positions(name, values, [cut] * len(values), [readouts(model, None, None, None)] * len(values))


def slider(model: Model, name: str, positions: Sequence[Notch]) -> Slider:
    own, rule = value_of(model.settings, name), RULES[name]
    index = [position.value for position in positions].index(own)
    in_use = own != getattr(Settings, name)
    return Slider(name, rule.label, positions, index, name in main_sliders(model), rule.help, in_use)


def _positions(
    name: str, values: Sequence[Value], cuts: Sequence[Nodes], figures: Sequence[dict[str, str]]
) -> list[Notch]:
    return [
        Notch(value_text(name, value), cut, tuple(texts.values()), x=at, value=value)
        for at, (value, cut, texts) in enumerate(zip(values, cuts, figures, strict=True))
    ]
