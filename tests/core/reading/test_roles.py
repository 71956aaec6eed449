"""Which column is the target, and which are ids."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_core import grow
from dtree_core.errors import InputError
from dtree_core.reading import Question, Reading, TargetNeeded, prepare
from tests.core.reading.tables import fault, roles, with_column
from tests.tables.sample_files import cells_of, table_of, understood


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
    table = table_of("sky,age,go\nfog,30,\nsun,31,no\nrain,32,yes\nrain,old,\nsun,33,no\n")
    assert table.data.rows.tolist() == [1, 2, 4]
    assert table.data.features[0].categories == ("sun", "rain")
    assert table.notes[0].text == "2 rows with no “go” are left out: rows 1, 4."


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


WALKS = {"sky": list("aabbab"), "go": list("yynnyy")}


@pytest.mark.parametrize(
    ("name", "cells", "cause"),
    [
        ("Remarks", ["checked"] * 6, "the same value in every row"),
        ("Year", [2024] * 6, "the same value in every row"),
        ("Day", [f"D{n}" for n in range(1, 7)], "looks like an id"),
        ("Person", ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"], "looks like an id"),
        ("Zeile", range(1, 7), "looks like an id"),
        ("id", [70, 31, 55, 12, 98, 43], "looks like an id"),
    ],
)
def test_a_last_column_that_is_not_worth_predicting_is_asked_about(name, cells, cause):
    frame = pd.DataFrame(WALKS | {name: cells})
    with pytest.raises(TargetNeeded, match=f"“{name}”, .*{cause}") as asked:
        prepare(frame)
    assert prepare(frame, asked.value.remedies[0].apply(Reading())).data.target.name == name


@pytest.mark.parametrize(
    "columns",
    [
        WALKS | {"class": ["yes"] * 6},
        WALKS | {"rent": [70, 31, 55, 12, 98, 43]},
        {"sky": list("aab"), "wind": list("lhh"), "sport": ["golf", "sailing", "chess"]},
        {"sky": list("aab"), "go": ["yes"] * 3},
        {"sky": ["a"], "wind": ["low"], "go": ["yes"]},
    ],
)
def test_the_last_column_is_the_target_if_it_may_be_meant_or_no_other_is_better(columns):
    assert prepare(pd.DataFrame(columns)).data.target.name == list(columns)[-1]


def test_a_guessed_target_is_always_named():
    assert (
        "The target is the last column, “a2”. Predict “Classification”: --target Classification."
        in grow(fault("target_second")).notes
    )
    (note,) = table_of("Age,Class,Remarks\n30,yes,\n20,no,\n", ignore="Remarks").notes
    assert (note.text, note.remedy.option) == (
        "The target is the last column in use, “Class”.",
        "--target Class",
    )
    assert table_of("Age,Go\n30,yes\n20,no\n", target="Go").notes == ()


def test_minus_is_a_value_beside_plus():
    table = prepare(fault("target_second"), Reading(target="Classification"))
    assert [note.remedy.option for note in table.notes] == ["--keep Instance"]
    text = "age,go\n30,+\n-,-\n20,-\n"
    assert understood(text) == {"age": [30, None, 20], "go": ["+", "-", "-"]}
    assert understood(text, missing="-")["go"] == ["+"]


def test_a_final_row_whose_class_is_a_question_mark_is_to_be_predicted():
    table = prepare(fault("row_to_predict"))
    assert (len(table.data), table.data.classes, table.to_predict.tolist()) == (5, ("yes", "no"), [5])
    assert "row 6 is a row to predict" in table.notes[0].text
    undone = prepare(table.frame, table.notes[0].remedy.apply(table.reading))
    assert (undone.data.classes, undone.to_predict.tolist()) == (("yes", "no", "?"), [])


@pytest.mark.parametrize(
    ("target", "learnt", "to_predict"),
    [
        (["y", "n", "?", "", "???"], ["y", "n"], [2, 3, 4]),
        (["y", "", "n", "？"], ["y", "n"], [3]),
        (["1.5", "2.5", "??"], [1.5, 2.5], [2]),
        (["1.5", "?", "2.5", "?"], [1.5, 2.5], [3]),
        ([1.5, 2.5, None], [1.5, 2.5], [2]),
        (pd.Categorical(["y", "n", "?"]), ["y", "n"], [2]),
        (["y", "?", "n", "?"], ["y", "?", "n", "?"], []),
        (["y", "?", "n", "?", ""], ["y", "?", "n", "?"], [4]),
        (["?", "?"], ["?", "?"], []),
    ],
    ids=str,
)
def test_which_rows_are_to_be_predicted(target, learnt, to_predict):
    table = prepare(pd.DataFrame({"x": "a", "go": target}))
    assert cells_of(table.data)["go"] == learnt
    assert set(table.data.classes) <= set(learnt)
    assert table.to_predict.tolist() == to_predict


def test_a_final_row_with_no_feature_is_not_offered():
    frame = pd.DataFrame({"id": [1, 2, 3, 4], "x": ["a", "a", "b", ""], "go": ["y", "n", "?", ""]})
    assert prepare(frame).to_predict.tolist() == [2]


@pytest.mark.parametrize(("name", "root"), [("counter_chinese", "天气"), ("counter_serial_no", "sky")])
def test_the_rows_number_is_not_the_root(name, root):
    assert str(grow(fault(name))).startswith(f"{root} = ")


@pytest.mark.parametrize(
    "name",
    [
        "Sl. No.",
        "S/N",
        "Patient No",
        "Case #",
        "序号",
        "번호",
        "№ п/п",
        "Lp.",
        "Nº",
        "Número",
        "Lfd. Nr.",
        "رقم",
    ],
)
def test_a_counter_is_left_out_if_its_name_says_so(name):
    assert with_column([1, 2, 3, 4, 5, 6], name).columns[0].role == "id"


@pytest.mark.parametrize(
    "cells",
    [
        [1, 2, 3, 4, 5],
        [0, 1, 2, 3, 4],
        ["1.", "2.", "3.", "4.", "5."],
        ["(1)", "(2)", "(3)", "(4)", "(5)"],
        ["１", "２", "３", "４", "５"],
        [101, 102, 103, 104, 105],
        [1, 2, None, 4, 5, 6],
        [1, 2, 3, 5, 6, 7, 8],
    ],
    ids=str,
)
def test_a_counter_under_any_other_name_is_asked_about(cells):
    with pytest.raises(Question, match="children” counts") as asked:
        with_column(cells, "No. of children")
    frame = with_column(cells, "No. of children", keep="No. of children").frame
    answers = [prepare(frame, remedy.apply(Reading())) for remedy in asked.value.remedies]
    assert [table.columns[0].role for table in answers] == ["feature", "ignored"]


@pytest.mark.parametrize(
    "cells",
    [
        range(1990, 2030),
        range(20, 26),
        [3, 1, 2, 5, 4],
        [*range(1, 13)] * 3,
        [1, 2, 4, 8, 16],
        [1, 1, 2, 3, 4],
    ],
    ids=str,
)
def test_other_runs_of_numbers_are_features(cells):
    table = with_column(cells, target="go")
    assert (table.columns[0].role, table.notes) == ("feature", ())


@pytest.mark.parametrize("rows", [4, 10, 100])
def test_a_counter_stays_if_it_is_the_only_feature(rows):
    table = with_column(range(rows), ignore="other")
    assert table.columns[0].role == "feature"
    assert "“x” counts" in table.notes[0].text


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from(["y", "y", "n", "n", ""]), min_size=3, max_size=60).filter(
        lambda go: sum(map(bool, go)) >= 3
    ),
    st.sampled_from([0, 1]),
    st.sampled_from(["{}", "{}.", "#{}", "{:03}"]),
    st.booleans(),
)
def test_a_counter_is_never_silently_a_feature(go, start, form, counts_every_row):
    numbers = pd.Series([counts_every_row or bool(one) for one in go]).cumsum() - 1 + start
    cells = [form.format(n) if counts_every_row or one else "" for n, one in zip(numbers, go, strict=True)]
    try:
        table = prepare(pd.DataFrame({"sky": "sun", "ä": cells, "go": go}), Reading(target="go"))
    except Question as question:
        assert len(go) >= 5 and "“ä” counts" in question.text
    else:
        assert roles(table)["ä"] == "id" or len(table.data) < 5
        assert any("“ä”" in note.text for note in table.notes)


def test_columns_are_found_in_any_case_or_suggested():
    assert with_column([1, 2], target="GO").reading.target == "go"
    with pytest.raises(InputError, match=r"no column “othre”. Did you mean “other”"):
        with_column([1, 2], ignore="othre")
