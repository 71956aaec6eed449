"""The name and the one-line definition of every figure that a node's table can show."""

from typing import NamedTuple

from dtree_core.criteria import CRITERIA, MEASURES, Criterion, CriterionName
from dtree_core.data import Task


class Term(NamedTuple):
    name: str
    """As it reads inside a sentence."""
    definition: str
    better: str = ""
    """An arrow that points the good way."""


TERMS = {
    # Of a node.
    "entropy": Term("entropy", "How mixed the classes are, in bits: −Σ p·log₂ p. It is 0 for one class."),
    "gini": Term("Gini impurity", "The chance that two rows drawn at random differ in class: 1 − Σ p²."),
    "misclassification": Term(
        "misclassification impurity", "The share of rows outside the largest class: 1 − max p."
    ),
    "mean": Term("mean", "The average of the target. A leaf predicts it."),
    "variance": Term("variance", "The average squared distance from the mean: the error of predicting it."),
    "std": Term("SD", "The standard deviation: the square root of the variance."),
    "cv": Term("coefficient of variation", "The standard deviation as a share of the mean's size."),
    # Of a test.
    "known_share": Term(
        "known", "The share of rows that have a value to test. Each gain is multiplied by it."
    ),
    "entropy_before": Term("entropy before", "The entropy of the rows whose value is known."),
    "average_entropy": Term("entropy after", "The branches' entropies, averaged by their rows.", "↓"),
    "information_gain": Term("information gain", "The entropy before the split less the entropy after.", "↑"),
    "penalty": Term("penalty", "What C4.5 takes off a number's gain: log₂(thresholds tried) ÷ rows."),
    "net_gain": Term("net gain", "The information gain less the penalty.", "↑"),
    "split_information": Term(
        "split information", "The entropy of the branch sizes: high for many small branches."
    ),
    "gain_ratio": Term("gain ratio", "The gain, less any penalty, divided by the split information.", "↑"),
    "gini_before": Term("Gini before", "The Gini impurity of the rows whose value is known."),
    "gini_index": Term("Gini index", "The branches' Gini impurities, averaged by their rows.", "↓"),
    "gini_gain": Term("Gini gain", "The Gini impurity before the split less the Gini index.", "↑"),
    "misclassification_before": Term(
        "misclassification before", "The misclassification of the rows whose value is known."
    ),
    "misclassification_index": Term(
        "misclassification index", "The share of rows that would be wrong if each branch were a leaf.", "↓"
    ),
    "misclassification_gain": Term(
        "misclassification gain", "The misclassification before the split less its index.", "↑"
    ),
    "variance_before": Term("variance before", "The variance of the rows whose value is known."),
    "average_error": Term("average error", "The branches' variances, averaged by their rows.", "↓"),
    "variance_reduction": Term(
        "variance reduction", "The variance before the split less the average error.", "↑"
    ),
    "std_before": Term("SD before", "The standard deviation of the rows whose value is known."),
    "average_std": Term("SD after", "The branches' standard deviations, averaged by their rows.", "↓"),
    "std_reduction": Term("SD reduction", "The standard deviation before the split less the SD after.", "↑"),
    "average_gain": Term("average gain", "C4.5 compares ratios only among tests with at least this gain."),
}


_CRITERIA: dict[CriterionName, str] = {
    "entropy": "information gain",
    "gain-ratio": "gain ratio",
    "gini": "Gini",
    "misclassification": "misclassification",
    "variance": "variance",
    "std": "standard deviation",
}


def criterion_names(task: Task) -> dict[CriterionName, str]:
    """The criteria that suit the task, as they read inside a sentence."""
    return {name: text for name, text in _CRITERIA.items() if CRITERIA[name].task == task}


def criterion_titles(task: Task) -> dict[CriterionName, str]:
    """The same, for a menu."""
    return {name: capital(text) for name, text in criterion_names(task).items()}


def impurity_key(criterion: CriterionName) -> CriterionName:
    """The impurity that a criterion lowers, as a key of `TERMS`, `CRITERIA` and `MEASURES`."""
    return "entropy" if criterion == "gain-ratio" else criterion


def impurity_name(criterion: Criterion) -> str:
    return TERMS[impurity_key(criterion.name)].name


def score_name(criterion: Criterion) -> str:
    """What the criterion takes the highest of."""
    return TERMS["gain_ratio" if criterion.ratio else MEASURES[criterion.name][1]].name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
