"""`grow` takes what pandas holds, and gives back what it was given."""

import datetime as dt
import io
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtree_core import Bins, Forced, InputError, grow
from dtree_core.reading.values.widths import widened
from tests.render.exports.test_scoring import everywhere, function_of

X = [1.5, 2.5, 7.5, 8.5]


def with_target(y):
    return pd.DataFrame({"x": X, "y": y})


def by_function(learnt, frame):
    return list(map(function_of(learnt), frame.to_dict("records")))


@pytest.mark.parametrize(
    "y",
    [
        [" low", " low", "high  ", "high  "],
        ["cafe\u0301", "cafe\u0301", "b\u200b", "b\u200b"],
        ["01", "01", "2.0", "2.0"],
        [True, True, False, False],
        np.array([3, 3, 1, 1], np.uint8),
        np.array([1, 1, 0, 0], np.float32),
        pd.array([1, 1, 0, 0], "Int64"),
        pd.Series([1, 1, "a", "a"], dtype=object),
        pd.Series([(1, 2), (1, 2), (0, 5), (0, 5)]),
        pd.Series(["a\ud800", "a\ud800", "a\udfff", "a\udfff"], dtype=object),
        pd.Categorical([1, 1, 3, 3], categories=[1, 2, 3]),
        pd.Categorical([" b", " b", "a", "a"], categories=["c ", " b", "a"], ordered=True),
        pd.cut(X, [0, 5, 10, 15]),
        pd.to_datetime(["2024-01-01"] * 2 + ["2023-01-01"] * 2),
        pd.to_timedelta([1, 1, 90, 90], unit="min").as_unit("us"),
    ],
    ids=lambda y: ascii(list(y)[::2]),
)
def test_labels_come_back_as_given(y):
    frame = with_target(y).set_axis(list("pqrs"))
    learnt = grow(frame, "y", task="regression" if frame["y"].dtype.kind == "m" else None)
    pd.testing.assert_series_equal(learnt.predict(frame), frame["y"], check_names=False)
    if learnt.tree.data.classes:
        found = learnt.predict_proba(frame)
        assert [found.columns[at] for at in found.to_numpy().argmax(axis=1)] == frame["y"].tolist()


@pytest.mark.parametrize(
    "y", [[1, 1, 0, 0], [10, 10, 9, 9], ["yes", "yes", "no", "no"], [True, True, False, False]]
)
def test_probabilities_are_in_scikit_learns_order(y):
    frame = with_target(y)
    found, peer = grow(frame).predict_proba(frame), DecisionTreeClassifier().fit(frame[["x"]], y)
    assert found.columns.tolist() == peer.classes_.tolist()
    np.testing.assert_array_equal(found, peer.predict_proba(frame[["x"]]))


def test_probabilities_are_in_a_categoricals_order():
    frame = with_target(pd.Categorical([1, 1, 3, 3], categories=[3, 2, 1]))
    found = grow(frame).predict_proba(frame)
    assert (found.columns.tolist(), found.iloc[0].tolist()) == ([3, 2, 1], [0, 0, 1])


@pytest.mark.parametrize("trained", ["float64", "float32", "Float32", "float32[pyarrow]", "float16"])
@pytest.mark.parametrize("asked", ["float64", "float32"])
def test_any_width_of_float(trained, asked):
    frame = pd.DataFrame({"x": [0.1, 0.2, 0.3, 0.4], "y": list("aabb")})
    learnt = grow(known := frame.astype({"x": trained}), algorithm="c45")
    assert str(learnt).startswith("x ≤ 0.2:")
    for new in (frame.astype({"x": asked}), known.astype({"x": "float64"})):
        assert learnt.predict(new).tolist() == list("aabb")
    assert by_function(learnt, known) == list("aabb")


def test_long_numbers_asked_in_float32():
    frame = pd.DataFrame({"x": np.random.default_rng(0).random(200), "y": list("ab") * 100})
    learnt = grow(frame, algorithm="c45", unpruned=True, criterion="entropy", min_leaf=1)
    assert learnt.predict(frame.astype({"x": "float32"})).equals(learnt.predict(frame))


def test_a_float32_is_the_number_that_numpy_prints():
    random = np.random.default_rng(0)
    narrow = (random.normal(size=20_000) * 10.0 ** random.integers(-20, 12, 20_000)).astype(np.float32)
    narrow = np.concatenate(
        [narrow, narrow.round(2), np.float32([0, np.nan, np.inf, 1e-13, 0.001, 999999.94])]
    )
    np.testing.assert_array_equal(widened(narrow), narrow.astype(str).astype(float))


@pytest.mark.parametrize(
    ("labels", "x", "y"),
    [
        ([0, 1, 2], 0, 1.0),
        ([0.5, 1.0, 2.0], 0.5, 1),
        ([("x", "mean"), ("y", ""), ("z", "max")], ("x", "mean"), "y"),
        ([" a ", "a", "A"], " a ", "a"),
        ([False, True, "z"], False, True),
        (pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-03"]), dt.datetime(2024, 1, 1), "2024-01-02"),
        (pd.Index(["x\ud800", "y\ud800", "z"], dtype=object), "x\ud800", "y\ud800"),
    ],
    ids=ascii,
)
def test_any_label_that_the_frame_takes(labels, x, y):
    frame = with_target(list("aabb")).assign(z=[1, 1, 5, 5])
    frame.columns = pd.Index(labels)
    for options in ({"bins": [Bins(x, edges=[5])]}, {"bins": {x: [5]}}, {"forced": [Forced((), x, 5)]}):
        learnt = grow(frame, target=y, ignore=frame.columns[2], **options)
        assert len(learnt.tree.data.features) == 1 and "5" in str(learnt)
        assert learnt.predict(frame).tolist() == by_function(learnt, frame) == list("aabb")


def test_rows_without_labels_are_taken_in_order():
    assert grow(with_target(list("aabb"))).predict(pd.DataFrame([[8.0], [2.0]])).tolist() == ["b", "a"]


@pytest.mark.parametrize("as_text", [False, True])
def test_times_are_on_the_clock_of_their_zone(as_text):
    moments = pd.Series(pd.date_range("2024-06-01 08:00", periods=4, freq="2h", tz="Asia/Tokyo"))
    frame = pd.DataFrame({"at": moments.astype(str) if as_text else moments, "y": list("aabb")})
    learnt = grow(frame)
    assert str(learnt).startswith("at ≤ 2024-06-01 11")
    elsewhere = moments.dt.tz_convert("America/Lima")
    for at in (moments, elsewhere, elsewhere.astype(str), moments.dt.tz_localize(None)):
        new = pd.DataFrame({"at": at})
        assert learnt.predict(new).tolist() == by_function(learnt, new) == list("aabb")


def test_the_function_reads_durations_and_rows_of_a_frame():
    frame = pd.DataFrame({"wait": pd.to_timedelta([1, 2, None, 80, 90], unit="min"), "y": list("aaabb")})
    predict = function_of(grow(frame))
    assert frame.apply(predict, axis="columns").tolist() == list("aaabb")
    assert predict({"wait": dt.timedelta(hours=2)}) == "b"
    assert everywhere(grow(frame), frame.to_csv(index=False) + "2 days,b\n-1 days +23:00:00,a") == list(
        "aaabbba"
    )


def test_arrow_dates():
    days = pd.Series([dt.date(2024, 1, day) for day in (1, 2, 8, 9)], dtype="date32[pyarrow]")
    frame = pd.DataFrame({"day": days, "y": list("aabb")})
    learnt = grow(frame)
    assert str(learnt).startswith("day ≤ 2024-01-05")
    assert learnt.predict(frame).tolist() == by_function(learnt, frame) == list("aabb")


def test_lone_surrogates_in_a_feature():
    frame = pd.DataFrame(
        {"x": pd.Series(["\ud800", "\ud800", "\udc80", "\udc80"], dtype=object), "y": list("aabb")}
    )
    learnt = grow(frame, missing="\udfff")
    assert learnt.predict(frame).tolist() == by_function(learnt, frame) == list("aabb")


def test_a_whole_number_of_bins_are_of_equal_width():
    assert grow(with_target(list("aabb")), bins={"x": 2}).tree.data.features[0].edges == (5,)


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        (X, {"confidence": 0.1}, "does not suit regression"),
        (X, {"method": "merge"}, "does not suit regression"),
        (X, {"criterion": "gini"}, "does not suit regression"),
        (list("aabb"), {"criterion": "std"}, "does not suit classification"),
        (list("aabb"), {"min_cv": 0.1}, "does not suit classification"),
        (X, {"bins": {"x": "many"}}, "list of numbers"),
        (X, {"bins": {"w": 3}}, "no column “w”"),
        (X, {"bins": ["x"]}, "each item a Bins"),
        (X, {"bins": 3}, "each item a Bins"),
        (X, {"cut": 3}, "must be a list"),
        (X, {"linear": "no"}, "True or False"),
        (X, {"method": ["none"]}, "method must be"),
        (X, {"target": ["x", "y"]}, "no column"),
        (X, {"progress": True}, "must be a function"),
    ],
    ids=str,
)
def test_options_that_would_do_nothing_or_crash_are_refused(y, options, message):
    with pytest.raises(InputError, match=message):
        grow(with_target(y), **options)


def test_a_tree_prints_into_a_pipe_in_windows_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    print(grow(with_target(list("aabb"))))
    assert pipe.buffer.getvalue().splitlines() == [b"x <= 5: a (2)", b"x > 5: b (2)"]
