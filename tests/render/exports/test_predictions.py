"""The exported rules and Python function predict as the tree does."""

import datetime as dt
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dtree_app.render.exports import export
from dtree_app.tables.reader import read_table
from dtree_app.workspace import catalogue
from dtree_core import Bins, InputError, grow
from dtree_core.text.display import cell
from tests.paths import CASES
from tests.render.exports.rule_reader import Rules

PRESETS = ("id3", "c45", "cart")


def case(name):
    return read_table((CASES / f"{name}.csv").read_bytes(), name).frame


def bundled(name, algorithm="id3", **options):
    return grow(
        catalogue.load(name), algorithm=algorithm, **vars(catalogue.entries()[name].reading) | options
    )


def run(learnt, name):
    scope = {}
    exec(export(learnt, name).decode(), scope)
    return scope


def rows_to_try(learnt, own=200, mixed=80):
    """The table's own rows, then mixtures of them with gaps and with categories that it never had."""
    data, draw = learnt.table.data, random.Random(0)
    columns = {
        f: [cell(f, value) for value in values] for f, values in zip(data.features, data.x, strict=True)
    }
    picked = draw.sample(range(len(data)), min(own, len(data)))
    rows = [{f.name: texts[row] for f, texts in columns.items()} for row in picked]

    def any_value(feature):
        chance = draw.random()
        if chance < 0.25:
            return ""
        return "never seen" if chance < 0.35 and not feature.is_numeric else draw.choice(columns[feature])

    rows += [{feature.name: any_value(feature) for feature in columns} for _ in range(mixed)]
    return [*rows, dict.fromkeys(rows[0], "")]


def check(learnt, rows=None):
    rows = rows or rows_to_try(learnt)
    expected = learnt.predict(pd.DataFrame(rows)).tolist()
    rules, function = Rules(export(learnt, "rules").decode()), run(learnt, "python")["predict"]
    for predict in (rules.predict, function):
        found = [predict(row) for row in rows]
        if learnt.tree.data.classes:
            assert found == [" ".join(label.split()) for label in expected]
        else:
            assert found == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("name", catalogue.entries())
def test_every_bundled_table(name, algorithm):
    try:
        learnt = bundled(name, algorithm)
    except InputError:
        assert algorithm == "c45" and not bundled(name).tree.data.classes
    else:
        check(learnt)


@pytest.mark.parametrize(
    "name",
    [
        *("tiny_threshold_display", "adjacent_float_midpoint", "dot_special_characters", "single_class"),
        *("none_is_a_category", "unseen_category", "duplicate_column_names", "arff_spaces_and_quotes"),
    ],
)
@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_awkward_tables(name, algorithm):
    check(grow(case(name), algorithm=algorithm))


@pytest.mark.parametrize(
    ("name", "algorithm", "options"),
    [
        ("iris", "cart", {"linear": True}),
        ("penguins", "id3", {"linear": True}),
        ("cars", "cart", {"linear": True, "max_depth": 3}),
        ("cars", "cart", {"max_depth": 0}),
        ("titanic", "id3", {"bins": [Bins("Age", edges=(12, 30.5, 60))]}),
        ("titanic", "cart", {"bins": [Bins("Age", "quantiles", count=9)]}),
        ("restaurant", "cart", {"branching": "one-vs-rest"}),
        ("restaurant", "id3", {"holdout": 0.4}),
        ("votes", "cart", {"confidence": 0.25}),
        ("cars", "cart", {"categorical": "Cylinders", "max_depth": 5}),
    ],
)
def test_other_kinds_of_test(name, algorithm, options):
    check(bundled(name, algorithm, **options))


@pytest.mark.parametrize("options", [{}, {"linear": True}, {"bins": [Bins("day", "width", count=4)]}])
def test_dates(options):
    days = pd.date_range("2024-01-01", periods=30, freq="3D")
    frame = pd.DataFrame(
        {"day": days.strftime("%Y-%m-%d"), "x": np.arange(30) * 7 % 11, "y": list("aab" * 5 + "b" * 15)}
    )
    learnt = grow(frame, **options)
    hours = pd.date_range("2024-01-01", periods=300, freq="5h")
    check(learnt, rows_to_try(learnt) + [{"day": str(hour), "x": "3"} for hour in hours])
    assert run(learnt, "python")["predict"]({"day": dt.date(2024, 1, 1), "x": 0}) == "a"


def test_a_chain_of_1199_tests():
    learnt = grow(case("deep_chain"), algorithm="cart")
    assert learnt.tree.depth.max() == 1199
    check(learnt, rows_to_try(learnt, own=60, mixed=0))
    depth, pending = 0, [(run(learnt, "dict")["tree"], 0)]
    while pending:
        tree, level = pending.pop()
        depth = max(depth, level)
        if isinstance(tree, dict):
            pending += [(subtree, level + 1) for branches in tree.values() for subtree in branches.values()]
    assert depth == 1199
    assert export(learnt, "text").count(b"\n") == 2 * 1199


def test_thousands_of_branches_compile():
    frame = pd.DataFrame({"code": [f"c{n}" for n in range(4000)], "y": ["a", "b"] * 2000})
    assert run(grow(frame), "python")["predict"]({"code": "c3999"}) == "b"


def test_a_new_number_beside_a_long_threshold():
    learnt = grow(pd.DataFrame({"x": ["0.123456789123", "0.987654321987"], "y": ["a", "b"]}))
    check(learnt, [{"x": "0.555555555"}, {"x": "0.555555556"}])


def test_the_function_reads_values_as_python_and_pandas_hold_them():
    frame = pd.DataFrame(
        {"doors": [2, 2, 4, 4, 4], "sky": ["Sun", "Rain", "Sun", "Rain", "Rain"], "y": list("abbcc")}
    )
    learnt = grow(frame, categorical="doors", missing="unknown")
    predict = run(learnt, "python")["predict"]
    assert predict({"doors": 2.0, "sky": " sun "}) == "a"
    for gap in (None, float("nan"), pd.NA, "", "unknown"):
        assert predict({"doors": gap, "sky": "Rain"}) == "c"


def test_the_function_needs_only_the_standard_library(tmp_path):
    call = "print(predict({'Outlook': 'Sunny', 'Humidity': 'High', 'Wind': None}))"
    (program := tmp_path / "tree.py").write_bytes(export(bundled("play_tennis"), "python") + call.encode())
    assert (
        subprocess.run([sys.executable, "-I", "-S", program], capture_output=True, text=True).stdout == "No\n"
    )


WORDS = st.lists(
    st.sampled_from(
        ["a", "b", " AND ", " THEN ", " in ", " = ", ", ", "'", '"""', "\\", "{", "}", "≤", "\x1b", "·", "#"]
    ),
    min_size=1,
    max_size=3,
).map(lambda parts: f"x{''.join(parts)}")


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(WORDS, min_size=9, max_size=9, unique_by=lambda word: " ".join(word.split())),
    st.sampled_from(PRESETS),
)
def test_users_text_stays_text(words, algorithm):
    draw = random.Random(0)
    frame = pd.DataFrame(
        {
            words[0]: draw.choices(words[3:7], k=24),
            words[1]: [str(draw.randrange(9)) for _ in range(24)],
            words[2]: draw.choices(words[7:], k=24),
        }
    )
    learnt = grow(frame, algorithm=algorithm)
    assume(not learnt.tree.is_leaf(0))
    check(learnt, rows_to_try(learnt, mixed=20))
    assert set(run(learnt, "dict")["tree"]) <= {feature.name for feature in learnt.tree.data.features}
    assert b"\x1b" not in export(learnt, "text") + export(learnt, "rules")
