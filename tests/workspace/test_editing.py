import pandas as pd
import pytest

from dtree_app.workspace import catalogue, table_edits
from dtree_core.errors import InputError
from dtree_core.reading import Reading, prepare
from tests.tables.sample_files import read_text


@pytest.mark.parametrize("name", ["play_tennis", "penguins"])
def test_an_untouched_grid_gives_the_same_table(name):
    frame = catalogue.load(name)
    assert table_edits.from_sheet(table_edits.to_sheet(frame, 0), frame)[0].equals(frame)


def test_a_typed_table_loses_its_empty_rows_and_columns():
    sheet = [["", "sky", "go"], ["", "", " "], ["", "sun", ""]]
    assert table_edits.from_sheet(sheet)[0].to_dict("list") == {"sky": ["sun"], "go": [""]}
    for empty in ([], [["", " "]]):
        with pytest.raises(InputError, match="grid is empty"):
            table_edits.from_sheet(empty)


def test_an_empty_row_of_names_is_not_replaced_by_the_first_row():
    frame, _ = table_edits.from_sheet([["", ""], ["sun", "yes"], ["rain", "no"]])
    assert frame.to_dict("list") == {"Column 1": ["sun", "rain"], "Column 2": ["yes", "no"]}


def test_a_window_of_a_long_table_is_edited_in_place_and_the_original_is_kept():
    frame = pd.DataFrame({"n": map(str, range(5_000)), "go": "yes"})
    sheet = table_edits.to_sheet(frame, 2_500)
    sheet[1][1] = "no"
    sheet[0].append("new")
    sheet[2].append("x")
    del sheet[3]
    edited, _ = table_edits.from_sheet(sheet, frame, 2_500)
    assert edited["n"].tolist() == [str(n) for n in range(5_000) if n != 2_502]
    assert edited.iloc[2_499:2_502, 1:].to_numpy().tolist() == [["yes", ""], ["no", ""], ["yes", "x"]]
    assert set(frame["go"]) == {"yes"}


def test_choices_follow_renamed_columns_and_declared_categories_stay():
    frame = read_text("@relation r\n@attribute a real\n@attribute b {z,y}\n@data\n1,y\n2,y\n").frame
    edited, renamed = table_edits.from_sheet([["", "B"], ["", "y"], ["", "x"]], frame)
    assert edited["B"].cat.categories.tolist() == ["z", "y", "x"]
    assert table_edits.after_renaming(Reading(target="b", keep="a"), renamed) == Reading(target="B")


def test_features_can_be_picked_at_once():
    table = prepare(catalogue.load("play_tennis"))
    picked = prepare(table.frame, table_edits.with_features(table, ["Wind", "Day"]))
    assert [feature.name for feature in picked.data.features] == ["Day", "Wind"]


def test_roles_and_types_can_be_changed_and_changed_back():
    table = prepare(catalogue.load("play_tennis_numeric"))
    for role in ("feature", "ignored", "target"):
        changed = prepare(table.frame, table_edits.with_role(table.reading, table.columns[0], role))
        assert changed.columns[0].role == role
    changed = prepare(table.frame, table_edits.with_type(table.reading, table.columns[2], True))
    assert changed.columns[2].kind == "category"
    assert table_edits.with_type(changed.reading, changed.columns[2], False) == table.reading
