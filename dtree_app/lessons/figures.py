"""The figures that a lesson's sentences can hold. Each returns plain text."""

import math
from typing import Literal

import numpy as np

from dtree_app.lessons.calls import Function
from dtree_app.lessons.examples import LessonTable, swept
from dtree_app.lessons.variations import NEVER_SEEN, UNKNOWN, row_choices
from dtree_app.render.words import phrases
from dtree_app.render.words.error_text import error_text
from dtree_app.render.words.facts import Facts, node_figure_text
from dtree_core import prediction
from dtree_core.criteria import CRITERIA, MEASURES
from dtree_core.errors import InputError
from dtree_core.explain.candidates import node_table
from dtree_core.pruning.significance import chi_squared
from dtree_core.scoring import validation
from dtree_core.splits import Split
from dtree_core.text import display, labels
from dtree_core.text.wording import listed
from dtree_core.what_if.smallest import smallest_tree

ImpurityName = Literal["entropy", "gini", "misclassification"]
Pick = Literal["best", "one-se"]


# Of plain numbers.


def impurity_of(counts: tuple[int, ...], measure: ImpurityName = "entropy") -> str:
    if not counts or min(counts) < 0 or not sum(counts):
        raise InputError("Give each class's count, such as [30, 70].")
    stats = np.array(counts, float)
    return display.fixed(float(CRITERIA[measure].impurity(stats, stats.sum())))


def surprise(p: float) -> str:
    if not 0 < p <= 1:
        raise InputError("A probability is above 0 and at most 1.")
    return display.fixed(-math.log2(p))


def boolean_functions(attributes: int) -> str:
    if not 0 <= attributes <= 7:
        raise InputError("Give from 0 to 7 attributes: beyond that the count does not fit on a line.")
    return f"{2**2**attributes:,}"


# Of a node.


def rows(table: LessonTable, at: int = 0) -> str:
    return display.count(table.model.grown.weight[at])


def counts(table: LessonTable, at: int = 0) -> str:
    _need(table, "classification")
    return phrases.class_counts(table.model.grown, table.model.grown.tally.stats[:, at])


def predicted(table: LessonTable, at: int = 0) -> str:
    return labels.prediction_text(table.model.grown, at)


def probability(table: LessonTable, at: int = 0) -> str:
    """The share of the node's rows that have the predicted class."""
    _need(table, "classification")
    return display.percent(float(table.model.grown.value[:, at].max()))


def test(table: LessonTable, at: int = 0) -> str:
    return _split(table, at).text


def tied(table: LessonTable, at: int = 0) -> str:
    tree = table.model.grown
    if not (ties := node_table(tree, at).tied):
        raise InputError("No tests tie at that node.")
    return listed([each.split.text for each in ties], len(ties))


def p_value(table: LessonTable, at: int = 0) -> str:
    _split(table, at)
    return display.figure(float(chi_squared(table.model.grown, np.array([at])).p_value[0]))


def _of_a_node(key: str, task: str) -> Function:
    def figure(table: LessonTable, at: int = 0) -> str:
        _need(table, task)
        return node_figure_text(table.model.grown.tally[at : at + 1], key)

    return figure


def _of_a_test(key: str, task: str) -> Function:
    def figure(table: LessonTable, feature: int, at: int = 0) -> str:
        _need(table, task)
        return Facts(table.model.grown, at).shown(table.candidate(feature, at), key)

    return figure


# Of a tree.


def leaves(table: LessonTable) -> str:
    return f"{table.model.tree.leaves[0]:,}"


def fewest_leaves(table: LessonTable) -> str:
    return f"{smallest_tree(table.model.sample.train).leaves[0]:,}"


def prediction_for(table: LessonTable, row: tuple[str, ...]) -> str:
    """As in "No, with 71.4%". The row has a value for each feature, as the `trace` piece offers them."""
    tree, data = table.model.tree, table.model.tree.data
    choices = [row_choices(data, feature) for feature in range(len(data.features))]
    if len(row) != len(choices) or any(value not in its for value, its in zip(row, choices, strict=True)):
        names = listed([feature.name for feature in data.features], 12)
        raise InputError(
            f"Give one of the table's values, or {UNKNOWN} or {NEVER_SEEN}, for each of {names}."
        )
    x = np.array([[its[value]] for value, its in zip(row, choices, strict=True)])
    values = prediction.predict_values(tree, x)
    if not data.classes:
        return display.figure(float(values[0, 0]))
    name = phrases.class_name(data, int(prediction.decide(data, values)[0]))
    return f"{name}, with {display.percent(float(values.max()))}"


def accuracy(table: LessonTable) -> str:
    _need(table, "classification")
    return display.percent(1 - prediction.error(table.model.tree, table.model.sample.train))


def training_error(table: LessonTable) -> str:
    return error_text(table.table.data, prediction.error(table.model.tree, table.model.sample.train))


def validation_error(table: LessonTable) -> str:
    if (estimate := validation.validation_error(table.model)) is None:
        raise InputError("A tree that was edited by hand has no validation error.")
    return error_text(table.table.data, estimate.error)


def chosen_alpha(
    table: LessonTable, rule: Pick = "best", figure: Literal["alpha", "leaves", "error"] = "alpha"
) -> str:
    """The α that validation picks, or its tree's leaves or validation error."""
    sweep = swept(table, "alpha")
    at = sweep.best() if rule == "best" else sweep.one_standard_error()
    if figure == "error" and sweep.validation:
        return error_text(table.table.data, sweep.validation[at].error)
    return f"{sweep.leaves[at]:,}" if figure == "leaves" else display.number(sweep.values[at] or 0)


def _split(table: LessonTable, at: int) -> Split:
    if (split := table.model.grown.split(at)) is None:
        raise InputError("That node is a leaf, so it has no test.")
    return split


def _need(table: LessonTable, task: str) -> None:
    if table.table.data.task != task:
        raise InputError(f"That figure is for {task}, and {table.work.title} is for {table.table.data.task}.")


FIGURES: dict[str, Function] = {
    **{name: _of_a_node(name, CRITERIA[name].task) for name in MEASURES},
    **{name: _of_a_node(name, "regression") for name in ("mean", "cv")},
    **{key: _of_a_test(key, CRITERIA[name].task) for name, keys in MEASURES.items() for key in keys},
    **{key: _of_a_test(key, "classification") for key in ("split_information", "gain_ratio")},
    **{
        figure.__name__: figure
        for figure in (
            *(impurity_of, surprise, boolean_functions, rows, counts, predicted, probability, test, tied),
            *(p_value, leaves, fewest_leaves, accuracy, training_error, validation_error, chosen_alpha),
            prediction_for,
        )
    },
}
