"""What every kind of file becomes before its header is found: a rectangle of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pandas as pd

from dtree_core.data import Ints
from dtree_core.reading import Note


@dataclass(eq=False)
class Grid:
    cells: pd.DataFrame
    """Columns are numbered from 0, and the index is the line in the file. Short rows are padded with ""."""
    widths: Ints | None = None
    """How many cells each line really had, where that varies and matters."""
    separator: str = ""
    notes: list[Note] = field(default_factory=list)


def rectangle(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> pd.DataFrame:
    columns = zip_longest(*rows, fillvalue="")
    cells = pd.DataFrame({position: pd.array(column, dtype="str") for position, column in enumerate(columns)})
    return cells.set_axis(pd.Index(np.asarray(lines, np.intp)))
