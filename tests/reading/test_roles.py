"""Which column is the target, and which are ids."""

import pandas as pd
import pytest

from dtree_core.errors import InputError
from dtree_core.reading import Question, Reading, TargetNeeded, prepare
from tests.files.tables import table_of, understood
from tests.reading.tables import roles, with_column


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
