"""How a frame's columns are understood."""

import datetime as dt
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from dtree_app.files.reader import read_text
from dtree_core.data import UNSEEN
from dtree_core.errors import InputError
from dtree_core.reading import Question, Reading, TargetNeeded, prepare
from tests.files.tables import cells_of, table_of, understood


def with_column(cells, name="x", **choices):
    """A table in which `cells` stand beside an ordinary feature and target."""
    frame = pd.DataFrame({name: cells})
    frame["other"] = np.arange(len(frame)) // 2 + 0.0
    frame["go"] = (["yes", "no"] * len(frame))[: len(frame)]
    return prepare(frame, Reading(**choices))


def read(cells, **choices):
    return cells_of(with_column(cells, **{"keep": "x", **choices}).data)["x"]


def days(*date):
    return (dt.datetime(*date) - dt.datetime(1970, 1, 1)) / dt.timedelta(days=1)


def roles(table):
    return {column.name: column.role for column in table.columns}


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "12,345,678", "5"], [1234, 12345678, 5]),
        (["1,234.5", "1,000"], [1234.5, 1000]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1,5", "2.5", "3,5"], [1.5, 2.5, 3.5]),
        (["1 234,5", "1'000", "1,00,000"], [1234.5, 1000, 100000]),
        (["12%", "0.5 %", "0", "100%"], [12, 0.5, 0, 100]),
        (["$1,200", "-$5", "($3.50)", "$ 7"], [1200, -5, -3.5, 7]),
        (["3,50 €", "12 €"], [3.5, 12]),
        (["70 kg", "65.5 kg", "80 kg", "81kg"], [70, 65.5, 80, 81]),
        (["125K", "100K", "70K", "120K", "95K"], [125, 100, 70, 120, 95]),
        (["1", ".", "2", ".."], [1, None, 2, None]),
        ([1.234, "1,5"], [1.234, 1.5]),
        (["1.2e3", "+4", "−2", ".5", "3.", "007"], [1200, 4, -2, 0.5, 3, 7]),
        (["0.3", "0.30000000000000004", "?"], [0.3, 0.30000000000000004, None]),
        (["1", "", "?", "NA", "n/a", "NaN", "null", "-", "#DIV/0!", "#N/A"], [1, *[None] * 9]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    assert read(cells) == numbers


@pytest.mark.parametrize(
    "cells",
    [
        ["2", "3", "4", "5more"] * 3,
        ["2", "4", "more"] * 3,
        ["0", "1", "2", "3+"] * 3,
        ["1st", "2nd", "3rd", "1st"],
        ["3G", "4G", "5G", "4G"],
        ["0–10", "10-30", ">60", ">60"],
        ["<=30", "31..40", ">40"],
        ["$", "$$", "$$$"],
        ["1.2.10", "1.2.11", "2.0.10"],
        ["10-20-30", "20-30-40"],
        ["None", "NA", "?", "-"],
        ["True", "False"],
        ["nan", "inf"],
    ],
)
def test_names_with_digits_and_marks_stay_categories(cells):
    assert read(cells) == cells


def test_semicolons_leave_three_decimals_in_doubt():
    text = "mass;go\n1,234;yes\n2,345;no\n"
    with pytest.raises(Question, match=r"“1,234” could be 1234 or 1.234") as asked:
        table_of(text)
    assert [remedy.option for remedy in asked.value.remedies[:2]] == ["--decimal point", "--decimal comma"]
    assert understood(text, decimal="comma")["mass"] == [1.234, 2.345]
    assert understood("mass;depth;go\n1,234;0,5;yes\n2,345;1;no\n")["mass"] == [1.234, 2.345]


@pytest.mark.parametrize("stray", ["twelve", "about 12", "1O", "12 kg", "inf", "1e999", "None"])
def test_one_stray_word_is_named(stray):
    cells = [*map(str, range(300)), stray]
    with pytest.raises(Question, match=f"“x” holds numbers, but row 301 has “{stray}”") as asked:
        with_column(cells)
    as_missing, as_categories, leave_out = (
        remedy.apply(Reading(keep="x")) for remedy in asked.value.remedies
    )
    assert read(cells, numeric=as_missing.numeric) == [*range(300), None]
    assert read(cells, categorical=as_categories.categorical) == cells
    assert roles(with_column(cells, ignore=leave_out.ignore))["x"] == "ignored"
    assert read(cells, missing=stray) == [*range(300), None]


def test_a_stray_is_named_in_a_homework_table_and_where_it_repeats():
    with pytest.raises(Question, match="row 3 has “hot”"):
        with_column(["85", "80", "hot", "70", "85"])
    with pytest.raises(Question, match=r"row 21 has “unknown” \(and 9 more"):
        with_column([*map(str, range(20)), *["unknown"] * 10])


def test_a_word_that_recurs_is_a_stray_among_measurements_and_gets_a_note_among_codes():
    with pytest.raises(Question, match=r"row 2 has “unknown” \(and 1 more"):
        with_column(["85", "unknown", "83", "unknown", "68", "65"])
    (note,) = with_column(["1", "2", "3", "4", "unknown"] * 4).notes
    assert note.remedy.option == "--numeric x"


def test_a_bare_fraction_among_percentages_is_not_guessed():
    with pytest.raises(Question, match=r"row 3 has “0.5”"):
        with_column(["12%", "40%", "0.5"])


def test_infinity_in_a_frame_is_named():
    with pytest.raises(Question, match="row 2 has “-inf”"):
        with_column([1.0, -np.inf, 2.0])
    assert read([1.0, -np.inf, 2.0], numeric="x") == [1, None, 2]


def test_a_number_can_be_a_missing_mark():
    assert read([1.5, -999.0], missing="-999") == read(["1.5", "-999.0"], missing=[-999]) == [1.5, None]


def test_a_mark_for_missing_numbers_is_missing_in_text_too():
    text = "age,sex,go\n30,male,yes\nNA,NA,no\n20,male,no\n"
    table = table_of(text)
    assert cells_of(table.data)["sex"] == ["male", None, "male"]
    undone = prepare(table.frame, table.notes[0].remedy.apply(table.reading))
    assert cells_of(undone.data) == {
        "age": [30, None, 20],
        "sex": ["male", "NA", "male"],
        "go": ["yes", "no", "no"],
    }


@pytest.mark.parametrize("row", [1, 90])
def test_a_mark_counts_wherever_it_stands_in_a_long_column(row):
    frame = pd.DataFrame({"x": ["0.5", "1.5"] * 50, "kind": ["a", "?"] * 50, "go": "yes"})
    frame.loc[row, "x"] = "?"
    assert [column.missing for column in prepare(frame).columns] == [1, 50, 0]


def test_a_note_offers_to_read_a_question_mark_as_missing():
    table = with_column(["?", "a", "a"])
    assert read(["?", "a", "a"], missing=table.notes[0].remedy.apply(Reading()).missing) == [None, "a", "a"]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2023-02-01"],
        ["31/01/2024", "01/02/2023"],
        ["1/31/2024", "2/1/2023"],
        ["31-01-24", "01-02-23"],
        ["31.01.2024", "1.2.2023"],
        ["2024/1/31", "2023年2月1日"],
        ["31 Jan 2024", "01-Feb-23"],
        ["January 31st, 2024", "Wed, Feb 1, 2023"],
        ["2024-01-31T01:00:00+01:00", "2023-02-01 00:00"],
        [dt.date(2024, 1, 31), dt.date(2023, 2, 1)],
        pd.to_datetime(["2024-01-31", "2023-02-01"]),
        pd.to_datetime(["2024-01-31", "2023-02-01"], utc=True),
    ],
    ids=str,
)
def test_dates_are_ordered_and_shown_as_dates(cells):
    table = with_column(cells)
    assert table.data.features[0].is_date
    assert table.data.x[0].tolist() == [days(2024, 1, 31), days(2023, 2, 1)]


def test_times_of_day_count():
    assert read(["1/31/2024 6:00 PM", "1/31/2024 12:00 am", "-"]) == [
        days(2024, 1, 31, 18),
        days(2024, 1, 31),
        None,
    ]


def test_ambiguous_dates_are_asked_about():
    cells = ["01/02/2024", "03/04/2024"]
    with pytest.raises(Question, match="“01/02/2024” could have its day or its month first"):
        with_column(cells)
    assert read(cells, dates="day-first") == [days(2024, 2, 1), days(2024, 4, 3)]
    assert read(cells, dates="month-first") == [days(2024, 1, 2), days(2024, 3, 4)]
    assert understood("a,b,go\n01/02/2024,13/02/2024,yes\n")["a"] == [days(2024, 2, 1)]


@pytest.mark.parametrize("odd", ["30/02/2024", "02/13/2024", "soon"])
def test_an_impossible_date_is_named(odd):
    with pytest.raises(Question, match=f"holds dates, but row 4 has “{odd}”"):
        with_column(["13/02/2024", "14/02/2024", "01/03/2024", odd])


def test_letter_case_is_folded_onto_the_commonest_spelling_and_can_be_undone():
    cells = ["WEAK", "Strong", "Weak", "Weak"]
    table = with_column(cells)
    assert table.data.features[0].categories == ("Weak", "Strong")
    assert read(cells, keep_case=table.notes[0].remedy.apply(Reading()).keep_case) == cells
    assert read([">50K", ">50K.", "＞５０Ｋ", ">50K"]) == [">50K"] * 4
    assert read(["Y", "n", "y", "N", "Y"]) == ["Y", "n", "Y", "n", "Y"]


@pytest.mark.parametrize(
    "cells", [["Aa", "AA", "aa"], ["AaBb", "AABB", "aabb"], ["A", "a"], ["mA", "MA", "kA"]]
)
def test_letter_case_that_carries_the_meaning_is_kept(cells):
    assert read(cells) == cells


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("Day", ["D1", "D2", "D3", "D4"], "id"),
        ("ticket", [f"T{n % 21}" for n in range(41)], "id"),
        ("ticket", [f"T{n % 21}" for n in range(42)], "feature"),
        ("ticket", [f"T{n % 20}" for n in range(21)], "feature"),
        ("cabin", [*(f"C{n}" for n in range(30)), *[""] * 100], "id"),
        *(
            (name, [7, 3, 5, 9], "id")
            for name in ("#", "id", "PassengerId", "user_id", "No.", "", "Unnamed: 0")
        ),
        *((name, [7, 3, 5, 9], "feature") for name in ("age", "paid", "Acid", "Day", "COVID")),
        ("Example", [1, 2, 3, 4], "id"),
        ("id", [1, 2, 2, 3], "feature"),
        ("id", [1.5, 2.5, 3.5, 4.5], "feature"),
        ("x", ["", "", "", ""], "empty"),
    ],
)
def test_id_columns(name, cells, role):
    assert with_column(cells, name).columns[0].role == role


def test_an_id_comes_back_with_one_click_or_if_nothing_else_is_left():
    table = with_column(["D1", "D2", "D3"])
    assert roles(prepare(table.frame, table.notes[0].remedy.apply(table.reading)))["x"] == "feature"
    assert roles(with_column(["D1", "D2", "D3"], ignore="other"))["x"] == "feature"
    with pytest.raises(Question, match="No feature is left"):
        with_column(["D1", "D2", "D3"], ignore=["x", "other"])


@pytest.mark.parametrize(
    ("cells", "task"),
    [
        ([*range(10)] * 2, "classification"),
        ([*range(11)] * 2, "regression"),
        ([0, 1, 2, 0, 1], "regression"),
        ([0.5, 1.5] * 5, "regression"),
        ([True, False], "classification"),
    ],
)
def test_few_whole_numbers_are_classes(cells, task):
    assert with_column(cells, target="x", ignore="go").data.task == task


def test_numeric_classes_keep_their_spelling_and_the_task_can_be_switched():
    cells = ["+1", "-1", "1.0", "-1"]
    assert with_column(cells, target="x").data.classes == ("+1", "-1")
    assert with_column(cells, target="x", task="regression").data.y.tolist() == [1, -1, 1, -1]
    assert with_column([0.5, 1.5], target="x", task="classification").data.classes == ("0.5", "1.5")


def test_rows_without_a_target_are_left_out_before_anything_is_ordered():
    table = table_of("sky,age,go\nfog,30,\nsun,31,no\nrain,32,yes\nsun,33,no\nrain,old,\n")
    assert table.data.rows.tolist() == [1, 2, 3]
    assert table.data.features[0].categories == ("sun", "rain")
    assert table.notes[0].text == "2 rows with no “go” are left out: rows 1, 5."


@pytest.mark.parametrize(
    ("last", "choices", "message"),
    [
        ([f"n{n % 101}" for n in range(500)], {}, "last column, “y”, has 101 different values.*at most 100"),
        ([f"n{n}" for n in range(30)], {}, "looks like an id"),
        (["2024-01-01", "2024-01-02"], {}, "holds dates"),
        (["", ""], {"target": "y"}, "is empty"),
        (["a", "b"], {"task": "regression"}, "Regression needs numbers"),
        (range(101), {"task": "classification"}, "at most 100 classes"),
        ([1e200, 0.5], {}, "beyond"),
    ],
)
def test_an_unusable_target_is_a_question(last, choices, message):
    with pytest.raises(TargetNeeded, match=message):
        prepare(pd.DataFrame({"x": 1.5, "y": last}), Reading(**choices))


def test_a_guessed_target_gets_a_note_if_another_is_likelier():
    (note,) = table_of("Survived,Age,Port\n1,30,S\n0,20,C\n").notes
    assert note.remedy.option == "--target Survived"


def test_a_last_column_of_one_value_gets_a_note():
    (note,) = table_of("Age,Go,Remarks\n30,yes,checked\n20,yes,checked\n").notes
    assert note.remedy.option == "--target Go"


def test_a_question_mark_is_a_class_until_it_is_called_missing():
    assert understood("x,go\n1,y\n2,n\n3,?\n")["go"] == ["y", "n", "?"]
    assert understood("x,go\n1,y\n2,n\n3,?\n", missing="?")["go"] == ["y", "n"]


def test_columns_are_found_in_any_case_or_suggested():
    assert with_column([1, 2], target="GO").reading.target == "go"
    with pytest.raises(InputError, match=r"no column “othre”. Did you mean “other”"):
        with_column([1, 2], ignore="othre")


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
