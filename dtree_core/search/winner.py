"""Choosing each node's winning test from the candidates' gains."""

from dataclasses import dataclass

import numpy as np

from dtree_core.criteria import entropy
from dtree_core.data import Floats, Ints, Mask
from dtree_core.pruning.methods import Stop
from dtree_core.search import c45
from dtree_core.search.best_tests import Search


@dataclass(frozen=True, eq=False)
class Ranking:
    """How the candidates rank at each node. The first five fields are candidates × nodes."""

    penalty: Floats
    """What C4.5 takes off a threshold's gain."""
    score: Floats
    """What the candidates are ranked by: the gain less any penalty, or that over the split information."""
    valid: Mask
    """Has an allowed test, and earns its penalty."""
    eligible: Mask
    """Valid, and passes C4.5's average-gain filter."""
    tied: Mask
    """Eligible, with the best score."""
    average: Floats
    """The average gain, where C4.5's filter applies; else NaN."""
    winner: Ints
    stop: Ints
    """`Stop.NONE` where the winner is good enough to split on."""


def choose(search: Search) -> Ranking:
    settings, criterion, tolerance = search.settings, search.criterion, search.tolerance
    possible = np.isfinite(search.gain)
    gain, valid, penalty = search.gain, possible, np.broadcast_to(0.0, possible.shape)
    if search.traits.penalises_thresholds and criterion.impurity is entropy:
        penalty = c45.threshold_penalty(search.thresholds.astype(np.intp), search.tally.weight)
        gain = gain - penalty
        valid = possible & ((search.thresholds == 0) | (gain > tolerance))

    score, eligible, average = gain, valid, np.full(search.level.size, np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):
        if criterion.ratio:
            score = np.where(possible, gain / search.split_information, -np.inf)
        if criterion.ratio and search.traits.filters_by_average_gain:
            counted = valid.copy()
            counted[: len(search.data.features)] &= c45.counts_towards_average(search.data)[:, None]
            average = np.where(counted, gain, 0).sum(axis=0) / counted.sum(axis=0)
            eligible = valid & (gain >= average - c45.AVERAGE_SLACK)

    best = np.max(score, axis=0, where=eligible, initial=-np.inf)
    tied = eligible & (score >= best - tolerance)
    stop = np.select(
        [
            ~search.varies.any(axis=0),
            ~possible.any(axis=0),
            ~valid.any(axis=0),
            ~eligible.any(axis=0),
            (best <= tolerance) & settings.stop_at_zero_gain,
        ],
        [Stop.NO_FEATURE, Stop.MIN_LEAF, Stop.PENALTY, Stop.NO_AVERAGE, Stop.ZERO_GAIN],
        Stop.NONE,
    )
    return Ranking(penalty, score, valid, eligible, tied, average, _break_ties(tied, search), stop)


def _break_ties(tied: Mask, search: Search) -> Ints:
    features = len(search.data.features)
    order = np.arange(len(tied))
    if search.settings.ties == "last":  # a linear test still has to do better than any single feature
        order[:features] = order[:features][::-1]
    return order[tied[order].argmax(axis=0)] if len(tied) else np.zeros(tied.shape[1], np.intp)
