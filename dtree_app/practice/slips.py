"""The right figure, the figures that honest rounding leads to, and those that the usual mistakes lead to."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product

import numpy as np

from dtree_core.criteria import CRITERIA, Criterion, surprise
from dtree_core.data import Floats
from dtree_core.level import Tally
from dtree_core.measures import Outcome
from dtree_core.settings import CriterionName
from dtree_core.tree import Tree


class Slip(StrEnum):
    """Each value is what the student is told."""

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
class Key:
    """What an answer is marked against."""

    value: float
    on_the_way: tuple[float, ...] = ()
    """What the right method gives when its steps are rounded."""
    slips: tuple[tuple[Slip, float], ...] = ()
    coarsest: float = math.inf
    """A last digit worth more than this says nothing."""


_MIXED_UP: dict[CriterionName, tuple[CriterionName, Slip]] = {
    "entropy": ("gini", Slip.GINI_FOR_ENTROPY),
    "gain-ratio": ("gini", Slip.GINI_FOR_ENTROPY),
    "gini": ("entropy", Slip.ENTROPY_FOR_GINI),
    "variance": ("std", Slip.STD_FOR_VARIANCE),
    "std": ("variance", Slip.VARIANCE_FOR_STD),
}
_DIGITS = (2, 3, 4)


def node_key(tree: Tree, node: int) -> Key:
    criterion, tally = tree.criterion, tree.tally[node : node + 1]
    value = float(tree.impurity[node])
    slips = [(slip, float(wrong[0])) for slip, wrong in _wrong_impurities(criterion, tally)]
    slips += [(Slip.WHOLE_TABLE, float(tree.impurity[0])), (Slip.LOST_SIGN, -value)]
    if criterion.name in ("entropy", "gain-ratio"):  # the minus sign kept on one term alone
        terms = surprise(tally.stats[:, 0] / tally.weight[0])
        slips += [(Slip.LOST_SIGN, sign * (2 * term - value)) for term in terms for sign in (1, -1)]
    rounded = (float(way[0]) for digits in _DIGITS for way in _rounded_impurities(criterion, tally, digits))
    return _key(value, rounded, slips)


def mean_key(tree: Tree, node: int) -> Key:
    """Where the targets share their first digits, those digits alone show no work."""
    key = _key(float(tree.prediction[node]), iter(()), [(Slip.WHOLE_TABLE, float(tree.prediction[0]))])
    spread = float(np.ptp(tree.data.y))
    return replace(key, coarsest=10.0 ** (math.floor(math.log10(spread)) - 1)) if spread else key


def score_key(tree: Tree, score: Score, here: Outcome, everywhere: Outcome) -> Key:
    """`here` is what a test does to the node's rows, and `everywhere` what it does to the whole table."""
    criterion, share = tree.criterion, float(here.known_share[0])
    weights = here.branches.weight / here.known.weight
    before, parts = float(here.known.impurity(criterion)[0]), here.branches.impurity(criterion)
    after, gain = float(weights @ parts), float(here.gain(criterion)[0])
    information = float(here.measures(tree.data)["split_information"][0])

    def finish(before: float, after: float) -> float:
        if score == Score.INDEX:
            return after
        return share * (before - after) / (information if score == Score.RATIO else 1)

    value = finish(before, after) if gain or score == Score.INDEX else 0.0
    whole = {
        Score.INDEX: everywhere.after(criterion),
        Score.GAIN: everywhere.gain(criterion),
        Score.RATIO: everywhere.gain(criterion) / everywhere.measures(tree.data)["split_information"],
    }
    slips = [(Slip.GAIN_FOR_AFTER, gain) if score == Score.INDEX else (Slip.AFTER_FOR_GAIN, after)]
    slips += [(Slip.GAIN_FOR_RATIO, gain)] if score == Score.RATIO else []
    slips += [
        (Slip.UNWEIGHTED, finish(before, float(parts[weights > 0].mean()))),
        (Slip.UNWEIGHTED, finish(before, float(parts.sum()))),
        (Slip.WHOLE_TABLE, float(whole[score][0])),
        (Slip.LOST_SIGN, -value),
        (Slip.LOST_SIGN, finish(before, -after)),
    ]
    if here.weight[0] < tree.weight[0]:
        slips.append((Slip.WHOLE_TABLE, finish(float(tree.impurity[0]), after)))
    if score != Score.INDEX:
        slips.append((Slip.KNOWN_SHARE, value / share))
    wrong_parts = dict(_wrong_impurities(criterion, here.branches))
    for slip, wrong in _wrong_impurities(criterion, here.known):
        wrong_after = float(weights @ wrong_parts[slip])
        slips.append((slip, finish(float(wrong[0]), wrong_after)))
        if slip == Slip.GINI_FOR_ENTROPY:  # the Gini index is the Gini figure that courses ask for
            slips.append((slip, wrong_after))
        elif slip == Slip.ENTROPY_FOR_GINI:
            slips.append((slip, share * (float(wrong[0]) - wrong_after)))

    def on_the_way() -> Iterator[float]:
        for digits in _DIGITS:
            ways = (_rounded_impurities(criterion, tally, digits) for tally in (here.known, here.branches))
            for (first, others), shares in product(zip(*ways, strict=True), (weights, weights.round(digits))):
                for terms in (shares * others, (shares * others).round(digits)):
                    # Steps of two decimals scatter too widely to vouch for a third.
                    yield round(finish(float(first[0]), float(terms.sum())), 2 if digits == 2 else 9)
            yield finish(round(before, digits), round(after, digits))
            yield finish(round(before, digits), float(weights @ parts.round(digits)))
            if score == Score.RATIO and round(information, digits):
                yield round(gain, digits) / round(information, digits)

    return _key(value, on_the_way(), slips)


def _key(value: float, on_the_way: Iterator[float], slips: list[tuple[Slip, float]]) -> Key:
    """Leaves out the mistakes that happen to do no harm here."""
    harmful = [(slip, wrong) for slip, wrong in slips if not math.isclose(wrong, value, abs_tol=1e-12)]
    return Key(value, tuple(on_the_way), tuple(harmful))


def _wrong_impurities(criterion: Criterion, tally: Tally) -> Iterator[tuple[Slip, Floats]]:
    right = tally.impurity(criterion)
    if criterion.name in _MIXED_UP:
        other, slip = _MIXED_UP[criterion.name]
        yield slip, tally.impurity(CRITERIA[other])
    if criterion.name in ("entropy", "gain-ratio"):
        yield Slip.NATURAL_LOG, right * math.log(2)
        yield Slip.LOG_TEN, right * math.log10(2)
    elif criterion.task == "classification":
        yield Slip.NO_COMPLEMENT, 1 - right
    else:
        bessel = np.divide(tally.weight, tally.weight - 1, out=np.ones(len(right)), where=tally.weight > 1)
        yield Slip.SAMPLE_VARIANCE, right * (bessel if criterion.name == "variance" else np.sqrt(bessel))


def _rounded_impurities(criterion: Criterion, tally: Tally, digits: int) -> Iterator[Floats]:
    """With only the result rounded, and then with the class shares and each term rounded too."""
    yield tally.impurity(criterion).round(digits)
    if criterion.task == "classification":
        filled = tally.weight > 0
        shares = tally.stats / np.where(filled, tally.weight, 1)
        yield filled * criterion.impurity(shares.round(digits), np.ones(len(filled))).round(digits + 1)
        if criterion.name in ("entropy", "gain-ratio"):
            yield surprise(shares).round(digits).sum(axis=0)
