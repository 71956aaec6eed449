"""How a column's cells are read: numbers, missing marks, dates and categories."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

from dtree_core.reading import Question, Reading, prepare
from tests.core.reading.tables import read, roles, with_column
from tests.tables.sample_files import cells_of, table_of, understood


def days(*date):
    return (dt.datetime(*date) - dt.datetime(1970, 1, 1)) / dt.timedelta(days=1)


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
    cells = [*map(str, range(0, 600, 2)), stray]
    with pytest.raises(Question, match=f"“x” holds numbers, but row 301 has “{stray}”") as asked:
        with_column(cells)
    as_missing, as_categories, leave_out = (
        remedy.apply(Reading(keep="x")) for remedy in asked.value.remedies
    )
    assert read(cells, numeric=as_missing.numeric) == [*range(0, 600, 2), None]
    assert read(cells, categorical=as_categories.categorical) == cells
    assert roles(with_column(cells, ignore=leave_out.ignore))["x"] == "ignored"
    assert read(cells, missing=stray) == [*range(0, 600, 2), None]


def test_a_stray_is_named_in_a_homework_table_and_where_it_repeats():
    with pytest.raises(Question, match="row 3 has “hot”"):
        with_column(["85", "80", "hot", "70", "85"])
    with pytest.raises(Question, match=r"row 21 has “unknown” \(and 9 more"):
        with_column([*map(str, range(20)), *["unknown"] * 10])


def test_a_word_that_recurs_is_a_stray_among_measurements_and_gets_a_note_among_codes():
    with pytest.raises(Question, match=r"row 2 has “unknown” \(and 1 more"):
        with_column(["85", "unknown", "83", "unknown", "68", "65"])
    (note,) = with_column(["1", "2", "3", "4", "unknown"] * 4, target="go").notes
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
    frame = pd.DataFrame({"x": ["0.5", "1.5"] * 50, "kind": ["a", "?"] * 50, "go": ["yes", "no"] * 50})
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
