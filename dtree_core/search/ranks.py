"""Each column's values replaced by their ranks, so that the search sorts small whole numbers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Ranks:
    """The ranks of a matrix's cells, and the value that each rank stands for."""

    ranks: NDArray[np.uint32]
    """Columns × rows. A missing value has rank 0."""
    values: NDArray[np.float64]
    """Column c's value of rank r is at `starts[c] + r`."""
    starts: NDArray[np.intp]
    highest: NDArray[np.intp]
    complete: NDArray[np.bool_]
    """Which columns have no missing value."""

    def distinct(self, column: int) -> NDArray[np.float64]:
        """The column's known values, ascending."""
        return self.values[self.starts[column] + 1 :][: self.highest[column]]


def rank_columns(x: NDArray[np.float64]) -> Ranks:
    ranks = np.zeros(x.shape, np.uint32)
    known = ~np.isnan(x)
    complete = np.asarray(known.all(axis=1))
    values = []
    for column, cells in enumerate(x):
        rows = slice(None) if complete[column] else known[column]
        distinct, position = np.unique(cells[rows], return_inverse=True)
        ranks[column, rows] = position + 1
        values += [np.array([np.nan]), distinct]
    sizes = np.array([len(distinct) + 1 for distinct in values[1::2]], np.intp)
    return Ranks(ranks, np.concatenate([*values, [np.nan]]), sizes.cumsum() - sizes, sizes - 1, complete)
