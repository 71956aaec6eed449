"""Tests that the user put in place of the search's winner."""

import numpy as np

from dtree_core.data import Floats
from dtree_core.search.best_tests import Search
from dtree_core.search.split_arrays import SplitArrays
from dtree_core.settings import Forced


def forced_split(search: Search, node: int, forced: Forced) -> SplitArrays | None:
    """The user's test at one node of the searched level, or None if it does not part that node's rows."""
    data = search.data
    names = [feature.name for feature in data.features] + [None] * search.settings.linear
    if forced.feature not in names:
        return None
    candidate = names.index(forced.feature)
    if not np.isfinite(search.gain[candidate, node]):
        return None
    splits = search.splits(np.array([candidate]), np.array([node]))
    if forced.group and splits.subset[0] >= 0:
        categories = data.features[candidate].categories or ()
        # A lone grouping's keys are the codes of the node's categories.
        splits.sides[:] = [categories[code] not in forced.group for code in splits.keys]
        return splits if 0 < splits.sides.sum() < len(splits.sides) else None
    if forced.threshold is None or np.isnan(splits.threshold[0]):
        return splits
    rows = search.level.row[search.level.node == node]
    values: Floats = splits.values(data.x, rows, np.zeros_like(rows))
    below, above = values[values <= forced.threshold], values[values > forced.threshold]
    if not len(below) or not len(above):
        return None
    splits.threshold[0], splits.gap[:, 0] = forced.threshold, (below.max(), above.min())
    return splits
