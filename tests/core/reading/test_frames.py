"""Frames from Python, with any dtype, names and index."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa

from dtree_core.reading import Reading, prepare
from tests.tables.sample_files import cells_of


def test_every_pandas_dtype():
    frame = pd.DataFrame(
        {
            "small": np.array([1, 2, 2], np.uint8),
            "nullable": pd.array([1, None, 3], "Int64"),
            "arrow": pd.array([0.5, None, 1.5], "float64[pyarrow]"),
            "bool": [True, False, True],
            "boolean": pd.array([None, False, False], "boolean"),
            "mixed": [1, "2.5", None],
            "decimal": [Decimal("0.1"), Decimal(2), np.nan],
            "python": pd.array(["1.5", None, "2"], pd.StringDtype("python")),
            "lists": [[1], [1], [2]],
            "nested": pd.array([[1], [1], None], pd.ArrowDtype(pa.list_(pa.int8()))),
            "span": pd.to_timedelta([1, 2, None], unit="min"),
            "moment": pd.to_datetime(["1970-01-02", None, "1970-01-03"]),
            "declared": pd.Categorical([2, 2, None], [3, 2, 1]),
            "y": pd.Categorical(["b", "b", "c"], ["c", "a", "b"]),
        }
    )
    before = frame.copy()
    table = prepare(frame)
    assert cells_of(table.data) == {
        "small": [1, 2, 2],
        "nullable": [1, None, 3],
        "arrow": [0.5, None, 1.5],
        "bool": ["True", "False", "True"],
        "boolean": [None, "False", "False"],
        "mixed": [1, 2.5, None],
        "decimal": [0.1, 2, None],
        "python": [1.5, None, 2],
        "lists": ["[1]", "[1]", "[2]"],
        "nested": ["[1]", "[1]", None],
        "span": [60, 120, None],
        "moment": [1, None, 2],
        "declared": ["2", "2", None],
        "y": ["b", "b", "c"],
    }
    assert (table.data.features[-1].categories, table.data.classes) == (("3", "2", "1"), ("c", "a", "b"))
    np.testing.assert_array_equal(table.encode(frame), table.data.x)
    pd.testing.assert_frame_equal(frame, before)


def test_names_that_are_numbers_or_repeated_and_an_index_that_is_not_a_count():
    frame = pd.DataFrame([[1.5, 2.5, 3.5, "a"], [4.5, 5.5, 6.5, "b"]], columns=[0, 0, 1, 2], index=["p", "p"])
    table = prepare(frame, Reading(target=2, ignore=[1]))
    assert cells_of(table.data) == {"0": [1.5, 4.5], "0 (2)": [2.5, 5.5], "2": ["a", "b"]}
    np.testing.assert_array_equal(table.encode(frame), table.data.x)


def test_a_change_to_the_frame_does_not_reach_the_dataset():
    frame = pd.DataFrame({"x": [1.5, 2.5], "y": [0.5, 0.25]})
    data = prepare(frame).data
    frame.iloc[0] = 9.0
    assert cells_of(data) == {"x": [1.5, 2.5], "y": [0.5, 0.25]}
