"""The right method for each figure, and the usual mistakes."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

import numpy as np

from dtree_app.practice.pencil import Figure, Method, Places, average, combine, entropies, impurities, step
from dtree_core.criteria import Criterion, CriterionName, surprise
from dtree_core.data import Floats
from dtree_core.search.level import Tally
from dtree_core.search.measures import Outcome
from dtree_core.tree import Tree

type ImpurityMethod = Callable[[Tally, Places], Floats]
"""A way to work out an impurity."""


class Slip(StrEnum):
    """A usual mistake. Its value is what the student is told."""

    UNWEIGHTED = "You did not weight the branches. Multiply each one's impurity by its share of the rows."
    NATURAL_LOG = "You used the natural logarithm. Entropy in bits needs log₂: divide by ln 2."
    LOG_TEN = "You used the base-10 logarithm. Entropy in bits needs log₂: divide by log₁₀ 2."
    WHOLE_TABLE = "You used the whole table. Only the rows that reach this node count here."
    AFTER_FOR_GAIN = "That is what is left after the split. Subtract it from what the node had before."
    GAIN_FOR_AFTER = "That is how far the impurity falls. The index is what is left after the split."
    LOST_SIGN = "You lost a sign. No impurity is negative, and a gain is before minus after."
    GINI_FOR_ENTROPY = "You used Gini impurity, 1 − Σ p². This question needs entropy, −Σ p·log₂ p."
    ENTROPY_FOR_GINI = "You used entropy, −Σ p·log₂ p. This question needs Gini impurity, 1 − Σ p²."
    NO_COMPLEMENT = "That measures purity. Subtract it from 1 to get the impurity."
    GAIN_FOR_RATIO = "That is the information gain. Now divide it by the split information."
    KNOWN_SHARE = "That holds for the rows whose value is known. Multiply it by their share of the node."
    SAMPLE_VARIANCE = "You divided by n − 1. A tree uses the population variance, so divide by n."
    STD_FOR_VARIANCE = "You used the standard deviation. This question needs its square, the variance."
    VARIANCE_FOR_STD = "You used the variance. This question needs its root, the standard deviation."


class Score(StrEnum):
    """Which figure of a test is asked for."""

    GAIN = "gain"
    INDEX = "index"
    RATIO = "ratio"


@dataclass(frozen=True)
class AnswerKey:
    """What an answer is marked against."""

    value: float
    work: Figure
    """The right method, with its steps."""
    slips: tuple[tuple[Slip, Figure], ...] = ()
    coarsest: float = math.inf
    """The most that an answer's last digit may be worth."""


_MIXED_UP: dict[CriterionName, tuple[CriterionName, Slip]] = {
    "entropy": ("gini", Slip.GINI_FOR_ENTROPY),
    "gini": ("entropy", Slip.ENTROPY_FOR_GINI),
    "variance": ("std", Slip.STD_FOR_VARIANCE),
    "std": ("variance", Slip.VARIANCE_FOR_STD),
}


def node_key(tree: Tree, node: int) -> AnswerKey:
    criterion, tally = tree.criterion, tree.tally[node : node + 1]
    work = partial(impurities, criterion.name, tally)
    slips: list[tuple[Slip, Method]] = [
        *((slip, partial(formula, tally)) for slip, formula in _wrong_formulas(criterion)),
        (Slip.WHOLE_TABLE, partial(impurities, criterion.name, tree.tally[0:1])),
        (Slip.LOST_SIGN, lambda places: -work(places)),
    ]
    value = float(tree.impurity[node])
    if criterion.impurity_key == "entropy":  # the minus sign kept on one term alone
        terms = surprise(tally.stats[:, 0] / tally.weight[0])
        figures = (sign * (2 * term - value) for term in terms for sign in (1, -1))
        slips += [(Slip.LOST_SIGN, Figure.of(figure).method) for figure in figures]
    return _key(value, work, slips)


def mean_key(tree: Tree, node: int) -> AnswerKey:
    """The key for a leaf's mean. It asks for more digits than all the targets share."""
    own, whole = (Figure.of(float(tree.prediction[at])) for at in (node, 0))
    key = _key(own.exact, own.method, [(Slip.WHOLE_TABLE, whole.method)])
    spread = float(np.ptp(tree.data.y))
    return replace(key, coarsest=10.0 ** (math.floor(math.log10(spread)) - 1)) if spread else key


def score_key(tree: Tree, score: Score, here: Outcome, everywhere: Outcome) -> AnswerKey:
    """The key for a test's score, from its outcome `here` at the node and on the whole table."""
    criterion, filled = tree.criterion, here.branches.weight > 0
    right = _Scoring(score, here, partial(impurities, criterion.name), here.known)
    slips: list[tuple[Slip, Method]] = [
        (Slip.UNWEIGHTED, replace(right, unweighted=int(filled.sum()))),
        (Slip.UNWEIGHTED, replace(right, unweighted=1)),
        (Slip.WHOLE_TABLE, replace(right, outcome=everywhere, node=everywhere.known)),
        (Slip.LOST_SIGN, lambda places: -right(places)),
    ]
    if score == Score.INDEX:
        slips.append((Slip.GAIN_FOR_AFTER, replace(right, score=Score.GAIN)))
    else:
        slips.append((Slip.AFTER_FOR_GAIN, replace(right, score=Score.INDEX)))
        slips.append((Slip.LOST_SIGN, replace(right, operation=np.add)))
        slips.append((Slip.KNOWN_SHARE, replace(right, scaled=False)))
        if here.weight[0] < tree.weight[0]:
            slips.append((Slip.WHOLE_TABLE, replace(right, node=tree.tally[0:1])))
    if score == Score.RATIO:
        slips.append((Slip.GAIN_FOR_RATIO, replace(right, score=Score.GAIN)))
    for slip, formula in _wrong_formulas(criterion):
        slips.append((slip, wrong := replace(right, formula=formula)))
        # Courses ask for Gini's index and for entropy's gain.
        if usual := {Slip.GINI_FOR_ENTROPY: Score.INDEX, Slip.ENTROPY_FOR_GINI: Score.GAIN}.get(slip):
            slips.append((slip, replace(wrong, score=usual)))
    has_value = score == Score.INDEX or here.gain(criterion)[0] > 0
    return _key(right(()).item() if has_value else 0.0, right, slips)


@dataclass(frozen=True)
class _Scoring:
    """The method for a test's score. Most mistakes change one of its parts."""

    score: Score
    outcome: Outcome
    formula: ImpurityMethod
    node: Tally
    """The rows whose impurity is the one before the split."""
    unweighted: int = 0
    """If set, the branches' impurities are added up and divided by this."""
    operation: np.ufunc = np.subtract
    scaled: bool = True
    """Whether the gain is multiplied by the share of known values."""

    def __call__(self, places: Places) -> Floats:
        sizes, share = self.outcome.branches.weight, self.outcome.known_share
        parts = self.formula(self.outcome.branches, places)
        if self.unweighted:
            after = step(parts, places)[:, sizes > 0].sum(axis=1) / self.unweighted
        else:
            after = average(parts, sizes / sizes.sum(), places)
        if self.score == Score.INDEX:
            return after
        gain = combine(self.operation, self.formula(self.node, places), after, places)
        if self.scaled and share < 1:
            gain = combine(np.multiply, gain, share, places)
        if self.score == Score.GAIN:
            return gain
        every_size = np.append(sizes, self.outcome.weight * (1 - share))
        return combine(np.divide, gain, entropies(every_size[:, None], places), places)


def _key(value: float, work: Method, slips: Iterable[tuple[Slip, Method]]) -> AnswerKey:
    """A key without the mistakes that happen to give the right value."""
    figures = ((slip, Figure(method)) for slip, method in slips)
    harmful = [
        (slip, wrong) for slip, wrong in figures if not math.isclose(wrong.exact, value, abs_tol=1e-12)
    ]
    return AnswerKey(value + 0.0, Figure(work), tuple(harmful))


def _wrong_formulas(criterion: Criterion) -> Iterator[tuple[Slip, ImpurityMethod]]:
    right = partial(impurities, criterion.name)

    def of_a_sample(tally: Tally, places: Places) -> Floats:
        bessel = np.divide(
            tally.weight, tally.weight - 1, out=np.ones(len(tally.weight)), where=tally.weight > 1
        )
        return right(tally, places) * (bessel if criterion.name == "variance" else np.sqrt(bessel))

    if criterion.impurity_key in _MIXED_UP:
        other, slip = _MIXED_UP[criterion.impurity_key]
        yield slip, partial(impurities, other)
    match criterion.impurity_key:
        case "entropy":
            yield Slip.NATURAL_LOG, lambda tally, places: entropies(tally.stats, places, np.log)
            yield Slip.LOG_TEN, lambda tally, places: entropies(tally.stats, places, np.log10)
        case "gini" | "misclassification":
            yield Slip.NO_COMPLEMENT, lambda tally, places: 1 - right(tally, places)
        case "variance" | "std":
            yield Slip.SAMPLE_VARIANCE, of_a_sample
