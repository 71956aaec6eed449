"""ARFF is read as Weka reads it. The values in ROWS and DATES are those that Weka 3.6.14 gives."""

import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_app.tables.reader import read_table
from dtree_core import grow
from dtree_core.errors import InputError
from tests.paths import ROOT
from tests.tables.sample_files import read_text, understood

HEAD = r"""@relation r
@attribute who {Bo, 'O\'Neil', "a b", '?'}
@attribute size real
@attribute go {y n}
@data
"""
ROWS = [
    ("Bo\t1.5\ty", ["Bo", 1.5, "y"]),
    ("Bo 1.5   y", ["Bo", 1.5, "y"]),
    (" Bo , 1.5 ,y,", ["Bo", 1.5, "y"]),
    ("'O\\'Neil',-.5,n % it's a comment", ["O'Neil", -0.5, "n"]),
    ("\"O'Neil\",'2',n", ["O'Neil", 2, "n"]),
    ("'a\\40b',1e2d,y", ["a b", 100, "y"]),
    ("?,?,y", [None, None, "y"]),
    ("'?',NaN,y", ["?", None, "y"]),
    ("{1 3, 2 n}", ["Bo", 3, "n"]),
    ("{0 'a b'\t1 ?}", ["a b", None, "y"]),
    ("{}", ["Bo", 0, "y"]),
    ("Bo,1,y,{1}", ["Bo", 1, "y"]),
    ("{2 n}, {1.0}", ["Bo", 0, "n"]),
]
DATES = [
    ("yy-MM-dd", "21-01-28", (2021, 1, 28)),
    ("dd/MM/yy", "01/02/65", (1965, 2, 1)),
    ("MM/dd/yy", "1/2/2024", (2024, 1, 2)),
    ("yyyyMMdd", "20240203", (2024, 2, 3)),
    ("yyyy", "1999", (1999, 1, 1)),
    ("EEE, d MMM yyyy", "Saturday, 3 February 2024", (2024, 2, 3)),
    ("d.M.yyyy 'at' h:mm a", "3.2.2024 at 1:30 PM", (2024, 2, 3, 13, 30)),
    ("yyyy-MM-dd'T'HH:mm:ss.SSSZ", "2024-02-03T10:00:00.250+0000", (2024, 2, 3, 10, 0, 0, 250_000)),
    ("HH:mm", "06:00", (1970, 1, 1, 6)),
    ("", "2024-02-03T06:00:00", (2024, 2, 3, 6)),
]


def dated(pattern, value):
    declared = f'"{pattern}"' if pattern else ""
    return f"@relation r\n@attribute d date {declared}\n@attribute y {{a}}\n@data\n'{value}',a\n"


@pytest.mark.parametrize(("row", "cells"), ROWS)
def test_a_row(row, cells):
    assert [column[1] for column in understood(f"{HEAD}Bo,0,y\n{row}\nBo,0,n\n").values()] == cells


@pytest.mark.parametrize(("pattern", "value", "date"), DATES)
def test_a_date_in_its_declared_format(pattern, value, date):
    days = (dt.datetime(*date) - dt.datetime(1970, 1, 1)) / dt.timedelta(days=1)
    assert understood(dated(pattern, value))["d"] == [pytest.approx(days, abs=1e-8)]


def test_declared_dates_are_split_once():
    learnt = grow(read_table((ROOT / "tests" / "data" / "date_format.arff").read_bytes(), "dates").frame)
    new = read_text("d\n2022-05-03\n2022-12-31\n2024-02-27\n", header=True).frame
    assert (len(learnt.tree.nodes), list(learnt.predict(new))) == (3, ["a", "a", "b"])


def test_a_string_of_digits_is_no_number():
    text = "@relation r\n@attribute zip string\n@attribute y {a}\n@data\n007,a\n7,a\n7,a\n"
    assert understood(text)["zip"] == ["007", "7", "7"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "Bo,1,y,{2}", "Line 6.*weight “2”"),
        (HEAD + "{1 4} {0.5}", "Line 6.*weight “0.5”"),
        (HEAD + "Bo,,y", "Line 6.*2 values for 3 attributes"),
        (HEAD + "Bo,1,5,y", "4 values for 3"),
        (HEAD + "Bo,1,y\nBo,tall,y", "Line 7.*“tall” for “size”, which is not a number"),
        (HEAD + "bo,1,y", "“bo” for “who”, which is not among"),
        (HEAD + "{3 y}", "position from 0 to 2"),
        (HEAD + "{1 2, 1 3}", "position from 0 to 2"),
        (HEAD, "no rows"),
        (HEAD.removesuffix("@data\n"), "no @data"),
        ("@relation r\n@attribute sepal length real\n@data\n1", "Line 2.*in quotes"),
        ("@relation r\n@attribute bag relational\n", "relational"),
        (dated("dd/MM/yyyy", "31/02/2024"), "not a date in the form “dd/MM/yyyy”"),
        (dated("yyyy-ww", "2024-05"), "date format “yyyy-ww”"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_rows_to_predict_may_have_weights():
    assert len(read_table(f"{HEAD}Bo,1,?,{{2}}".encode(), "new", every_row=True).frame) == 1


@given(
    st.lists(st.text("ab ,'\"%{}\\?é\t", min_size=1), min_size=1), st.sampled_from([",", " ", "\t", " , "])
)
def test_any_quoted_string_comes_back(values, separator):
    escaped = (value.replace("\\", "\\\\").replace("'", "\\'") for value in values)
    rows = "".join(f"'{value}'{separator}1\n" for value in escaped)
    frame = read_text(f"@relation r\n@attribute s string\n@attribute n real\n@data\n{rows}").frame
    assert frame["s"].tolist() == values
