"""A tree's errors in words: a rate for classes; for a number, the mean squared error and its root."""

import math
from string.templatelib import Template

from dtree_app.render.templates import plain
from dtree_app.render.words.phrases import shorten
from dtree_core.data import Dataset
from dtree_core.model import Model
from dtree_core.scoring.validation import Estimate, holds_out
from dtree_core.text import display


def error_text(data: Dataset, error: float) -> str:
    """As in "16.7%" or "9.000 (RMSE 3.000 minutes)"."""
    return plain(error_phrase(data, error))


def error_phrase(data: Dataset, error: float) -> Template:
    """`error_text` for use in markup."""
    return t"{error_figure(data, error)}{rmse_aside(data, error)}"


def estimate_text(data: Dataset, estimate: Estimate) -> str:
    return estimate_figure(data, estimate) + plain(rmse_aside(data, estimate.error))


def error_figure(data: Dataset, error: float) -> str:
    """The error rate, or the MSE without its root."""
    return display.percent(error) if data.classes else display.spread(error)


def estimate_figure(data: Dataset, estimate: Estimate) -> str:
    return f"{error_figure(data, estimate.error)} ± {margin_figure(data, estimate)}"


def margin_figure(data: Dataset, estimate: Estimate) -> str:
    """The standard error, without the unit of the figure that it follows."""
    return error_figure(data, estimate.standard_error).removesuffix("%")


def rmse_figure(mse: float) -> str:
    return display.spread(math.sqrt(mse))


def rmse_aside(data: Dataset, error: float) -> Template:
    """The bracket that follows an MSE. Empty for classes."""
    return t"" if data.classes else t" (RMSE {rmse_figure(error)} {unit(data)})"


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
