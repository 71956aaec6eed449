"""Small tables around one column of interest."""

import numpy as np
import pandas as pd

from dtree_app.tables.reader import read_table
from dtree_core.reading import Reading, prepare
from tests.paths import ROOT
from tests.tables.sample_files import cells_of


def with_column(cells, name="x", **choices):
    """A table in which `cells` stand beside an ordinary feature and target."""
    frame = pd.DataFrame({name: cells})
    frame["other"] = np.arange(len(frame)) // 2 + 0.0
    frame["go"] = (["yes", "no"] * len(frame))[: len(frame)]
    return prepare(frame, Reading(**choices))


def read(cells, **choices):
    return cells_of(with_column(cells, **{"keep": "x", **choices}).data)["x"]


def roles(table):
    return {column.name: column.role for column in table.columns}


def fault(name):
    """A small file that was once misread."""
    return read_table((ROOT / "tests/data/faults" / f"{name}.csv").read_bytes(), name, header=True).frame
