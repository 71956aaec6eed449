"""What the exports say, against Mitchell's PlayTennis and small sums done apart."""

import csv
import io
import json
import re

import pandas as pd
import pytest

from dtree_app.render.exports import export
from dtree_app.render.exports.as_csv import candidates_csv, rows_csv
from dtree_app.render.exports.previews import PREVIEW_LINES, text_preview
from dtree_app.render.exports.scores import score
from dtree_core import Forced, grow
from tests.render.exports.test_predictions import bundled, case, run
from tests.tables.sample_files import read_text


def strict_json(learnt):
    def refuse(constant):
        raise AssertionError(constant)

    text = export(learnt, "json").decode()
    assert not re.search(r"-0\.0\b", text)
    return json.loads(text, parse_constant=refuse)


def records(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_nested_dict_is_the_books_tree():
    assert run(bundled("play_tennis"), "dict")["tree"] == {
        "Outlook": {
            "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
            "Overcast": "Yes",
            "Rain": {"Wind": {"Strong": "No", "Weak": "Yes"}},
        }
    }


def test_a_group_of_categories_is_a_tuple():
    tree = run(bundled("play_tennis", "cart", max_depth=1), "dict")["tree"]
    assert set(tree["Outlook"]) == {("Sunny", "Rain"), "Overcast"}


def test_rules_have_support_and_confidence():
    lines = export(bundled("play_tennis", max_depth=1), "rules").decode().split("\n")
    assert (
        lines[0] == "R1: IF Outlook = Sunny THEN PlayTennis? = No  (5 rows, support 35.7%, confidence 60.0%)"
    )


def test_conditions_on_one_feature_are_merged():
    text = export(grow(case("tiny_threshold_display")), "rules").decode()
    assert re.search(r"IF 2\.5e-06 < \S+ ≤ 4\.5e-06 THEN", text)
    assert " AND " not in text


def test_json_has_the_books_gains():
    tree = strict_json(bundled("play_tennis"))
    root, sunny = tree["nodes"][:2]
    assert (tree["format"], tree["task"], tree["target"], tree["rows"]) == (
        1,
        "classification",
        "PlayTennis?",
        14,
    )
    assert [node["parent"] for node in tree["nodes"]] == [None, 0, 1, 1, 0, 0, 5, 5]
    assert (root["feature"], root["threshold"], root["tied"]) == ("Outlook", None, [])
    assert (sunny["branch"], sunny["counts"], sunny["prediction"]) == ("Sunny", {"Yes": 2, "No": 3}, "No")
    gains = {candidate["feature"]: candidate["information_gain"] for candidate in root["candidates"]}
    book = {"Outlook": 0.246, "Humidity": 0.151, "Wind": 0.048, "Temperature": 0.029}
    assert gains == pytest.approx(book, abs=1e-3)
    assert [candidate["feature"] for candidate in sunny["candidates"]] == ["Temperature", "Humidity", "Wind"]


def test_json_names_ties():
    assert strict_json(grow(case("tied_features"), algorithm="cart"))["nodes"][0]["tied"] == [
        "height",
        "length",
    ]


def test_json_for_a_numeric_target():
    root, left, right = strict_json(grow(case("large_target_variance"), task="regression"))["nodes"]
    assert (root["variance"], root["threshold"], root["candidates"][0]["variance_reduction"]) == (1, 3.5, 1)
    assert (left["branch"], left["mean"], right["prediction"]) == ("≤ 3.5", 10000000000, 10000000002)


def test_after_raising_a_test_keeps_the_table_that_chose_it():
    learnt = bundled("titanic", "cart", confidence=0.25)
    assert any(cut.raised for cut in learnt.model.cuts)
    inner = [node for node in strict_json(learnt)["nodes"] if node["feature"]]
    assert any("grown_weight" in node for node in inner)
    for node in inner:
        gains = {candidate["feature"]: candidate["gini_gain"] for candidate in node["candidates"]}
        assert gains[node["feature"]] == pytest.approx(max(gains.values()))


def test_a_nodes_table():
    table = {line["feature"]: line for line in records(candidates_csv(bundled("play_tennis").tree, 1))}
    gains = {name: float(line["information_gain"]) for name, line in table.items()}
    assert gains == pytest.approx({"Humidity": 0.970, "Temperature": 0.570, "Wind": 0.019}, abs=1e-3)
    assert [name for name, line in table.items() if line["remark"] == "chosen"] == ["Humidity"]


def test_a_nodes_table_has_the_users_own_threshold():
    tree = bundled("iris", forced=[Forced((), "petal width (cm)", 1.75)]).tree
    assert [line["threshold"] for line in records(candidates_csv(tree, 0)) if "chosen" in line["remark"]] == [
        "1.75"
    ]


def test_a_nodes_rows():
    assert [line["row"] for line in records(rows_csv(bundled("play_tennis").tree, 1))] == [
        "1",
        "2",
        "8",
        "9",
        "11",
    ]


def test_a_spreadsheet_runs_none_of_the_tables_text():
    learnt = grow(pd.DataFrame({"=A1": ["@b", "@b", "c", "c"], "y": ["=1+1", "=1+1", "no", "no"]}))
    assert records(candidates_csv(learnt.tree, 0))[0]["feature"] == "'=A1"
    assert records(rows_csv(learnt.tree, 0))[0] == {"row": "1", "weight": "1", "'=A1": "'@b", "y": "'=1+1"}
    scores = score(learnt.table, learnt.model, pd.DataFrame({"=A1": ["@b"], "n": ["-1,5"]}))
    assert records(scores.csv()) == [{"'=A1": "'@b", "n": "-1,5", "prediction": "'=1+1"}]
    assert records(scores.csv(raw=True)) == [{"=A1": "@b", "n": "-1,5", "prediction": "=1+1"}]


def test_a_scored_files_target_follows_that_files_decimal_mark():
    learnt = grow(read_text("a,y\n0.5,1.25\n1.5,2.5\n").frame)
    rows = read_text("a;y\n0,5;1,250\n1,5;2,500\n").frame
    assert score(learnt.table, learnt.model, rows).checked.data.y.tolist() == [1.25, 2.5]


def test_scored_rows_are_checked_against_their_own_target():
    learnt = bundled("play_tennis", max_depth=1)
    assert score(learnt.table, learnt.model, learnt.table.frame).checked.error == pytest.approx(4 / 14)
    assert (
        score(learnt.table, learnt.model, learnt.table.frame.assign(**{"PlayTennis?": "?"})).checked is None
    )


def test_a_preview_says_when_it_is_cut_short():
    assert text_preview(b"a\nb\n") == ("a\nb", "")
    shown, note = text_preview(b"line\n" * 5000)
    assert shown.count("line") == PREVIEW_LINES and "5,000" in note
