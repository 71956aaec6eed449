"""Bins: a number cut into intervals becomes a feature with one category for each."""

from itertools import pairwise

import numpy as np

from dtree_core.data import Feature, Floats
from dtree_core.settings import Bins
from dtree_core.text import display


def binned(feature: Feature, values: Floats, bins: Bins) -> Feature:
    """The feature with its bins as categories. Computed edges come from `values`, the training rows."""
    edges = np.array(bins.edges, float)
    known = values[~np.isnan(values)]
    if bins.method != "edges":
        edges = _computed_edges(known, bins, feature.is_date) if len(known) else np.zeros(0)
    cuts = tuple(np.unique(edges).tolist())
    names = ["−∞", *(display.cell(feature, edge) for edge in cuts), "∞"]
    labels = tuple(f"({low}, {high}{')' if high == '∞' else ']'}" for low, high in pairwise(names))
    return Feature(feature.name, labels, feature.is_date, cuts)


def bin_codes(feature: Feature, values: Floats) -> Floats:
    return np.where(np.isnan(values), np.nan, np.searchsorted(feature.edges, values))


def _computed_edges(known: Floats, bins: Bins, is_date: bool) -> Floats:
    shares = np.arange(1, bins.count) / bins.count
    low, high = known.min(), known.max()
    if low == high:
        return np.zeros(0)
    edges = low + shares * (high - low) if bins.method == "width" else np.quantile(known, shares)
    # Rounded to a ten-thousandth of the range or finer, so that the label is short and is the real edge.
    places = 0 if is_date and high - low > bins.count else 4 - int(np.floor(np.log10(high - low)))
    on_a_row = np.isin(edges, known)
    edges = np.where(on_a_row, edges, [round(edge, places) for edge in edges.tolist()])
    return edges[edges < high]
