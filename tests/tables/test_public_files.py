"""Real files load with the right rows, columns and types. The figures are from their own descriptions."""

import numpy as np
import pandas as pd
import pytest

from dtree_app.tables.reader import read_table
from dtree_core.reading import Reading, prepare
from tests.paths import CASES, PUBLIC, needs_public
from tests.tables.sample_files import cells_of, table_of, understood

# The original, its converted twin, the target's position, the rows, and each column: number or category.
ORIGINALS = [
    ("adult.data.gz", "adult.csv.gz", 14, 32_561, "ncncncccccnnncc"),
    ("agaricus-lepiota.data", "mushroom.csv", 0, 8_124, "c" * 23),
    ("auto-mpg.data", "auto-mpg.csv", 0, 398, "n" * 8 + "c"),
    ("car.data", "car.csv", 6, 1_728, "c" * 7),
    ("contact-lenses.arff", "contact-lenses.csv", 4, 24, "c" * 5),
    ("iris.arff", "iris.csv", 4, 150, "nnnnc"),
    ("vote.arff", "vote.csv", 16, 435, "c" * 17),
    ("wdbc.data", "wdbc.csv", 1, 569, "nc" + "n" * 30),
    ("weather.nominal.arff", "weather.nominal.csv", 4, 14, "c" * 5),
    ("weather.numeric.arff", "weather.numeric.csv", 4, 14, "cnncc"),
    ("wine.data", "wine.csv", 0, 178, "c" + "n" * 13),
]


@needs_public
def test_every_original_is_listed():
    files = {path.name for path in (PUBLIC / "data" / "original").iterdir() if path.suffix != ".names"}
    assert files == {name for name, *_ in ORIGINALS}


@needs_public
@pytest.mark.parametrize(("name", "twin", "target", "rows", "kinds"), ORIGINALS)
def test_an_original_file_matches_pandas_reading_of_its_twin(name, twin, target, rows, kinds):
    frame = read_table((PUBLIC / "data" / "original" / name).read_bytes(), name).frame
    table = prepare(frame, Reading(target=frame.columns[target], missing="?"))
    assert len(table.data) == rows
    assert "".join(column.kind[0] for column in table.columns) == kinds
    expected = pd.read_csv(PUBLIC / "data" / twin, dtype=str, keep_default_na=False, na_values="?")
    for column, (_, cells) in zip(table.columns, expected.items(), strict=True):
        if column.kind == "number":
            np.testing.assert_array_equal(column.values, [float(cell) for cell in cells])
        else:
            names = column.feature.categories
            assert ["" if np.isnan(v) else names[int(v)] for v in column.values] == cells.fillna("").tolist()


@needs_public
def test_titanic_loses_its_ids():
    table = table_of((PUBLIC / "data" / "titanic.csv").read_bytes(), target="Survived")
    assert [c.name for c in table.columns if c.role == "id"] == ["PassengerId", "Name", "Ticket", "Cabin"]
    assert {c.name: c.missing for c in table.columns if c.missing} == {
        "Age": 177,
        "Cabin": 687,
        "Embarked": 2,
    }
    assert table.data.classes == ("0", "1")


def case(name, **choices):
    return understood((CASES / name).read_bytes(), **choices)


def test_the_cases_that_other_tools_misread():
    assert len(set(case("adjacent_float_midpoint.csv")["dose"])) == 4
    assert case("semicolon_decimal_comma.csv")["depth"] == [0.5, 1.25, 2.75, 10.5]
    assert case("arff_spaces_and_quotes.arff") == case("arff_spaces_and_quotes.csv")
    assert case("arff_spaces_and_quotes.arff")["sky"] == ["wet, cold", "wet, cold", "clear sky", "fog"]
    assert list(case("duplicate_column_names.csv")) == ["size", "size (2)", "size.1", "fits"]
    assert case("integer_class_target.csv")["group"] == list("002111")
    assert list(case("id_column_wins.csv")) == ["paid", "admit"]
    assert "ticket" in case("id_column_wins.csv", keep="ticket")
    toppings = case("none_is_a_category.csv")
    assert (set(toppings["topping"]), set(toppings["region"])) == ({"None", "Nuts", "Fudge"}, {"NA", "EU"})


@pytest.mark.parametrize("path", sorted(CASES.glob("*.csv")), ids=lambda path: path.stem)
def test_no_case_loses_a_row_or_a_cell(path):
    data = table_of(path.read_bytes()).data
    assert len(data) == len(path.read_text("utf-8").splitlines()) - 1
    assert not any(None in cells for cells in cells_of(data).values())
