"""The words and formulas of each split criterion: one record for each in `dtree_core.criteria`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dtree_app.render.formulas import Expression, Printer, exact, less, log2, root, squared, times


class Term(NamedTuple):
    """A figure's name, as it reads inside a sentence, and its one-line definition."""

    name: str
    definition: str
    better: str = ""
    """An arrow that points the good way."""
    narrow: str = ""
    """The name for a heading with little room, if that differs. A soft hyphen lets a long word break."""


@dataclass(frozen=True, kw_only=True)
class CriterionWords:
    name: str
    """As it reads inside a sentence."""
    on_card: str
    """The impurity's name on a node of the drawn tree."""
    impurity: Term
    before: Term
    after: Term
    gain: Term
    unit: str = ""
    quotes_index: bool = False
    """Books compare tests by the impurity after the split, not by the gain."""

    symbol: str
    """The impurity in LaTeX, as are `gain_symbol` and `rule`."""
    gain_symbol: str = r"\mathrm{Gain}"
    rule: str = ""
    from_counts: Callable[[Printer, Sequence[float], float], Expression] | None = None
    """For classes: the impurity's arithmetic, from each class's rows and their total."""
    term_per_class: bool = True
    """That arithmetic grows with the classes, so it is left out where they are many."""
    from_variance: Callable[[Expression], Expression] | None = None
    """For a numeric target: the impurity's arithmetic, unless it is the variance itself."""


def entropy_sum(p: Printer, parts: Sequence[float], whole: float) -> Expression:
    return less(None, *(times(p.share(part, whole), log2(p.share(part, whole))) for part in parts))


_ENTROPY = CriterionWords(
    name="information gain",
    on_card="entropy",
    impurity=Term("entropy", "How mixed the classes are, in bits: −Σ p·log₂ p. It is 0 for one class."),
    before=Term("entropy before", "The entropy of the rows whose value is known."),
    after=Term("entropy after", "The branches' entropies, averaged by their rows.", "↓"),
    gain=Term("information gain", "The entropy before the split less the entropy after.", "↑"),
    unit="bits",
    symbol="H",
    rule=r"-\sum p \log_2 p",
    from_counts=entropy_sum,
)
_GINI = CriterionWords(
    name="Gini",
    on_card="Gini",
    impurity=Term(
        "Gini impurity", "The chance that two rows drawn at random differ in class: 1 − Σ p².", narrow="Gini"
    ),
    before=Term("Gini before", "The Gini impurity of the rows whose value is known."),
    after=Term("Gini index", "The branches' Gini impurities, averaged by their rows.", "↓"),
    gain=Term("Gini gain", "The Gini impurity before the split less the Gini index.", "↑"),
    quotes_index=True,
    symbol=r"\mathrm{Gini}",
    rule=r"1 - \sum p^2",
    from_counts=lambda p, parts, whole: less(exact(1), *(squared(p.share(part, whole)) for part in parts)),
)
_MISCLASSIFICATION = CriterionWords(
    name="misclassification",
    on_card="error",
    impurity=Term(
        "misclassification impurity",
        "The share of rows outside the largest class: 1 − max p.",
        narrow="misclassification",
    ),
    before=Term(
        "misclassification before",
        "The misclassification of the rows whose value is known.",
        narrow="misclassi\xadfication before",
    ),
    after=Term(
        "misclassification index",
        "The share of rows that would be wrong if each branch were a leaf.",
        "↓",
        narrow="misclassi\xadfication index",
    ),
    gain=Term(
        "misclassification gain",
        "The misclassification before the split less its index.",
        "↑",
        narrow="misclassi\xadfication gain",
    ),
    quotes_index=True,
    symbol=r"\mathrm{Err}",
    rule=r"1 - \max p",
    from_counts=lambda p, parts, whole: less(exact(1), p.share(max(parts), whole)),
    term_per_class=False,
)
_VARIANCE = CriterionWords(
    name="variance",
    on_card="var",
    impurity=Term("variance", "The average squared distance from the mean: the error of predicting it."),
    before=Term("variance before", "The variance of the rows whose value is known."),
    after=Term("average error", "The branches' variances, averaged by their rows.", "↓"),
    gain=Term("variance reduction", "The variance before the split less the average error.", "↑"),
    symbol=r"\mathrm{Var}",
    gain_symbol=r"\mathrm{VR}",
)
_STD = CriterionWords(
    name="standard deviation",
    on_card="SD",
    impurity=Term("SD", "The standard deviation: the square root of the variance."),
    before=Term("SD before", "The standard deviation of the rows whose value is known."),
    after=Term("SD after", "The branches' standard deviations, averaged by their rows.", "↓"),
    gain=Term("SD reduction", "The standard deviation before the split less the SD after.", "↑"),
    symbol=r"\mathrm{SD}",
    gain_symbol=r"\mathrm{SDR}",
    from_variance=root,
)

CRITERION_WORDS = frozendict(
    {
        "entropy": _ENTROPY,
        "gain-ratio": replace(_ENTROPY, name="gain ratio"),
        "gini": _GINI,
        "misclassification": _MISCLASSIFICATION,
        "variance": _VARIANCE,
        "std": _STD,
    }
)
