"""A tree's errors in words: a rate for classes, and a mean squared error for a number."""

from dtree_core import display
from dtree_core.data import Dataset
from dtree_core.model import Model
from dtree_core.validation import Estimate, holds_out


def error_text(data: Dataset, error: float) -> str:
    return display.percent(error) if data.classes else display.figure(error, 3 if error < 1000 else 0)


def estimate_text(data: Dataset, estimate: Estimate) -> str:
    return f"{error_text(data, estimate.error)} {margin_text(data, estimate)}"


def margin_text(data: Dataset, estimate: Estimate) -> str:
    return f"± {error_text(data, estimate.standard_error).removesuffix('%')}"


def measure_name(data: Dataset) -> str:
    return "error" if data.classes else "MSE"


def training_name(model: Model) -> str:
    return f"Training {measure_name(model.tree.data)}"


def validation_name(model: Model) -> str:
    return f"{'Held-out' if holds_out(model) else 'Cross-validated'} {measure_name(model.tree.data)}"
