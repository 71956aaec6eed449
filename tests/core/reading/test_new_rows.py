"""Rows to predict, read against the table that the tree grew on."""

import numpy as np
import pandas as pd
import pytest

from dtree_core.data import UNSEEN
from dtree_core.errors import InputError
from dtree_core.reading import Question
from tests.core.reading.tables import with_column
from tests.tables.sample_files import read_text, table_of

TRAINING = (
    "wind;mass;day;share;go\nWeak;0,5;13/01/1970;10%;yes\nStrong;NA;14/01/1970;20%;no\nWeak;2;NA;5%;no\n"
)


def test_new_rows_are_read_as_the_known_ones_were():
    new = pd.DataFrame(
        {
            "extra": "",
            "share": ["7%", "8", "", "-"],
            "DAY": ["02/01/1970", "1970-01-05", "", None],
            "mass": ["1,234", "2", "?", None],
            "wind": [" WEAK ", "Gale", "NA", None],
        }
    )
    expected = [
        [0, UNSEEN, np.nan, np.nan],
        [1.234, 2, np.nan, np.nan],
        [1, 4, np.nan, np.nan],
        [7, 8, np.nan, np.nan],
    ]
    table = table_of(TRAINING)
    np.testing.assert_array_equal(table.encode(new), expected)
    assert table.encode(new.iloc[:0]).shape == (4, 0)
    assert np.isnan(table.encode(pd.DataFrame(np.nan, [0], new.columns))).all()


POINTS, COMMAS = "a,b,go\n0.5,1.5,yes\n", "a;b;go\n0,5;1,5;yes\n"


@pytest.mark.parametrize(
    ("known", "choices", "new", "value"),
    [
        (POINTS, {}, "a;b\n1,234;0,5", 1.234),
        (POINTS, {}, "a;b;other\n1,234;2;0,5", 1.234),
        (COMMAS, {}, "a,b\n1.234,0.5", 1.234),
        (COMMAS, {}, "a;b\n1.234;2", 1234),
        ("a;b;go\n1,234;2;yes\n", {"decimal": "comma"}, "a,b\n1.234,0.5", 1.234),
        ("a,b,go\n13/01/1970,14/01/1970,yes\n", {}, "a,b\n01/02/1970,1/31/1970", 1),
    ],
)
def test_new_rows_from_another_locale_follow_their_own_habits(known, choices, new, value):
    assert table_of(known, **choices).encode(read_text(new, header=True).frame)[0, 0] == value


@pytest.mark.parametrize(
    ("known", "new", "message"),
    [
        (POINTS, "a;b\n1,234;2", "could be 1234 or 1.234"),
        (COMMAS, "a,b\n1.234,2", "could be 1.234 or 1234"),
        ("a,b,go\n12%,1,yes\n", "a,b\n0.12,2", "percentages.*0.12"),
    ],
)
def test_new_rows_that_could_be_a_hundred_times_out_are_asked_about(known, new, message):
    with pytest.raises(Question, match=message):
        table_of(known).encode(read_text(new, header=True).frame)


def test_new_rows_that_cannot_be_read_are_named():
    table = table_of(TRAINING)
    with pytest.raises(InputError, match="no column “mass”"):
        table.encode(table.frame.drop(columns="mass"))
    with pytest.raises(InputError, match=r"new rows.*“mass”.*row 1 has “heavy”"):
        table.encode(table.frame.assign(mass="heavy"))


def test_new_rows_find_numeric_categories_and_respect_kept_case():
    table = with_column(["1.0", "2.0", "2.0"], categorical="x")
    assert table.encode(pd.DataFrame({"x": [2, 1, 3], "other": 0}))[0].tolist() == [1, 0, UNSEEN]
    table = with_column(["Aa", "AA", "AA"])
    assert table.encode(pd.DataFrame({"x": ["AA", "aa"], "other": 0}))[0].tolist() == [1, UNSEEN]


def test_times_in_several_zones_are_said_to_be_in_utc():
    table = with_column(["1970-01-02T01:00+01:00", "1970-01-03T02:00+02:00"])
    assert table.data.x[0].tolist() == [1, 2]
    assert any("read in UTC" in note.text for note in table.notes)
