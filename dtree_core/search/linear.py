"""Coefficients for a linear test. Its threshold is then found like any number's."""

import numpy as np

from dtree_core.data import Dataset, Floats
from dtree_core.search.level import Level, sum_by

CLASSES_TRIED = 3
"""Each of this many commonest classes at a node is set against the rest."""
MOST_TERMS = 10
"""Beyond this many numeric features, those that follow the target most closely are used."""
_RIDGE = 1e-4  # keeps the coefficients finite where a line parts the classes perfectly
_NEWTON_STEPS = 25


def directions(data: Dataset, level: Level) -> Floats:
    """Attempts × nodes × features: logistic regression's coefficients, or least squares' for a number."""
    attempts = 1 if len(data.classes) <= 2 else CLASSES_TRIED
    found = np.zeros((attempts, level.size, len(data.features)))
    numeric = np.flatnonzero(data.numeric)
    order = np.argsort(level.node, kind="stable")
    stops = np.bincount(level.node, minlength=level.size).cumsum()
    for node, entries in enumerate(np.split(order, stops[:-1])):
        rows, weight = level.row[entries], level.weight[entries]
        x, y = data.x[np.ix_(numeric, rows)], data.y[rows]
        varying = np.fmax.reduce(x, axis=1) > np.fmin.reduce(x, axis=1)
        if varying.sum() < 2:
            continue
        targets = [y.astype(float)]
        if data.classes:
            counts = sum_by(y.astype(np.intp), weight, len(data.classes))
            commonest = np.argsort(-counts.round(9), kind="stable")[: min(attempts, (counts > 0).sum())]
            targets = [(y == k).astype(float) for k in commonest]
        for attempt, target in enumerate(targets):
            found[attempt, node, numeric[varying]] = _fit(x[varying], target, weight, bool(data.classes))
    return found


def _fit(x: Floats, y: Floats, weight: Floats, logistic: bool) -> Floats:
    scale = np.nanstd(x, axis=1)
    z = np.nan_to_num((x - np.nanmean(x, axis=1, keepdims=True)) / scale[:, None])
    centred = y - np.average(y, weights=weight)
    terms = np.sort(np.argsort(-abs(z @ (weight * centred)), kind="stable")[:MOST_TERMS])
    design = np.vstack([z[terms], np.ones(len(y))])
    ridge = _RIDGE * np.eye(len(design))
    beta: np.ndarray = np.zeros(len(design))
    if logistic:
        for _ in range(_NEWTON_STEPS):
            p = 0.5 + 0.5 * np.tanh(beta @ design / 2)
            curvature = (design * (weight * p * (1 - p))) @ design.T + ridge
            step = np.linalg.solve(curvature, design @ (weight * (y - p)) - _RIDGE * beta)
            beta += step
            if abs(step).max() < 1e-6:
                break
    else:
        beta = np.linalg.solve((design * weight) @ design.T + ridge, design @ (weight * centred))
    strength = abs(beta[:-1])
    matters = strength > 1e-3 * strength.max()
    coefficients = np.zeros(len(x))
    if matters.sum() >= 2:
        raw = beta[:-1][matters] / scale[terms[matters]]
        # The first term gets 1 and the others four digits, so that the printed test is the real one.
        coefficients[terms[matters]] = [float(f"{value:.4g}") for value in raw / raw[0]]
    return coefficients
