"""A tree's errors in words: a rate for classes; for a number, the mean squared error and its root.

The root's unit is the target's name, which is users' text. It stays plain unless an escaper is given.
"""

import math
from collections.abc import Callable

from dtree_app.render.phrases import shorten
from dtree_core import display
from dtree_core.data import Dataset
from dtree_core.model import Model
from dtree_core.validation import Estimate, holds_out

type Escaper = Callable[[str], str]


def error_text(data: Dataset, error: float, escaped: Escaper = str) -> str:
    """As in "16.7%" or "9.000 (RMSE 3.000 minutes)"."""
    return error_figure(data, error) + _rmse_aside(data, error, escaped)


def estimate_text(data: Dataset, estimate: Estimate, escaped: Escaper = str) -> str:
    return estimate_figure(data, estimate) + _rmse_aside(data, estimate.error, escaped)


def error_figure(data: Dataset, error: float) -> str:
    """The rate or the MSE alone, for where the RMSE has a place of its own."""
    return display.percent(error) if data.classes else display.spread(error)


def estimate_figure(data: Dataset, estimate: Estimate) -> str:
    return f"{error_figure(data, estimate.error)} {margin_text(data, estimate)}"


def margin_text(data: Dataset, estimate: Estimate) -> str:
    return f"± {error_figure(data, estimate.standard_error).removesuffix('%')}"


def rmse_figure(mse: float) -> str:
    return display.spread(math.sqrt(mse))


def _rmse_aside(data: Dataset, error: float, escaped: Escaper) -> str:
    """To follow an MSE. Empty for classes."""
    return "" if data.classes else f" (RMSE {rmse_figure(error)} {escaped(unit(data))})"


def unit(data: Dataset) -> str:
    return shorten(data.target.name)


def measure_name(data: Dataset) -> str:
    return "error" if data.classes else "MSE"


def training_name(model: Model) -> str:
    return f"Training {measure_name(model.tree.data)}"


def validation_kind(model: Model) -> str:
    return "Held-out" if holds_out(model) else "Cross-validated"


def validation_name(model: Model) -> str:
    return f"{validation_kind(model)} {measure_name(model.tree.data)}"
