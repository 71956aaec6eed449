"""Importance, the confusion matrix and a row's trace, against scikit-learn and sums done apart."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtree_app.render.panels.trace_panel import marks, trace_html
from dtree_app.widgets.predict.one_row import TypedRow
from dtree_core import grow
from dtree_core.explain.trace import trace
from dtree_core.importance import importances
from dtree_core.reading import prepare
from dtree_core.scoring.evaluation import confusion, evaluate
from tests.paths import CASES, DATASETS


def sample(classes):
    random = np.random.default_rng(3)
    x = random.normal(size=(600, 5)).astype(np.float32).astype(float)
    y = x[:, 0] + 2 * x[:, 1] * (x[:, 2] > 0) + random.normal(size=600)
    return pd.DataFrame(x, columns=list("abcde")), pd.qcut(y, classes, labels=False) if classes else y


def follow(path, row, **options):
    learnt = grow(pd.read_csv(path), **options)
    frame = pd.DataFrame([row]).reindex(columns=learnt.table.frame.columns)
    return learnt.tree, trace(learnt.tree, learnt.table.encode(frame)[:, 0])


@pytest.mark.parametrize(("criterion", "classes"), [("gini", 2), ("entropy", 3), ("variance", 0)])
def test_importance_is_scikit_learns(criterion, classes):
    x, y = sample(classes)
    peer = DecisionTreeClassifier(criterion=criterion) if classes else DecisionTreeRegressor()
    peer.set_params(max_depth=3, min_samples_leaf=10, random_state=0).fit(x, y)
    tree = grow(x.assign(y=y), algorithm="cart", criterion=criterion, max_depth=3, min_leaf=10).tree
    shares = {found.feature: found.share for found in importances(tree)}
    assert [shares.get(feature, 0) for feature in range(5)] == pytest.approx(peer.feature_importances_)
    assert list(shares.values()) == sorted(shares.values(), reverse=True)


def test_a_lone_leaf_has_no_importances():
    assert importances(grow(pd.read_csv(CASES / "single_class.csv")).tree) == []


def test_the_confusion_matrix_is_scikit_learns():
    x, y = sample(4)
    learnt = grow(x.assign(y=y), max_depth=3)
    matrix = confusion(evaluate(learnt.tree, learnt.tree.data), 10)
    order, predicted = [int(name) for name in learnt.tree.data.classes], learnt.predict(x)
    assert (matrix.counts == metrics.confusion_matrix(y, predicted, labels=order)).all()
    assert matrix.rows(1).tolist() == np.flatnonzero((y == order[0]) & (predicted == order[1])).tolist()


def test_many_classes_share_a_last_line():
    x, y = sample(100)
    tree = grow(x.assign(y=y), task="classification", max_depth=4).tree
    matrix = confusion(evaluate(tree, tree.data), 10)
    assert matrix.counts.sum(axis=1).tolist() == [6] * 9 + [6 * 91]


def test_regression_figures_are_scikit_learns():
    x, y = sample(0)
    learnt = grow(x.assign(y=y), max_depth=3)
    found, predicted = evaluate(learnt.tree, learnt.tree.data), learnt.predict(x)
    assert found.error == pytest.approx(metrics.mean_squared_error(y, predicted))
    assert found.r_squared == pytest.approx(metrics.r2_score(y, predicted))
    assert found.worst()[0] == np.argmax(abs(y - predicted))


def test_a_missing_value_is_shared_out():
    tree, way = follow(DATASETS / "play_tennis.csv", {"Humidity": "High", "Wind": "Weak"})
    assert way.weight[way.ends] == pytest.approx([5 / 14, 4 / 14, 5 / 14])
    assert dict(zip(tree.data.classes, way.values, strict=True)) == pytest.approx(
        {"No": 5 / 14, "Yes": 9 / 14}
    )
    html = trace_html(tree, way)
    assert "Outlook is missing" in html
    assert "P(Yes) = 0.357 × 0.000 + 0.286 × 1.000 + 0.357 × 1.000 = <b>0.643</b>" in html


def test_a_typed_number_is_read_as_the_fields_show_numbers():
    draft = TypedRow(prepare(pd.DataFrame({"depth": ["0,5", "1,234", "2,75"], "y": list("abb")})), row=1)
    assert draft.text(0) == "1.234"
    for typed in ("1.235", "1,235"):
        draft.typed[0] = typed
        assert draft.values([0])[0] == [1.235]


def test_a_long_path_is_cut_short_but_keeps_its_leaf():
    tree, way = follow(CASES / "deep_chain.csv", {"n": 1149})
    html = trace_html(tree, way)
    assert "Leaf: odd" in html and "Not listed" in html and html.count("<li") < 50


def test_an_unseen_category_stops_the_row():
    tree, way = follow(CASES / "unseen_category.csv", {"soil": "clay", "light": "<b>lamp"})
    assert way.values[tree.data.classes.index("no")] == pytest.approx(2 / 3)
    assert list(marks(tree, way).values()) == ["stops here"]
    assert "light is &lt;b&gt;lamp.<small>The tree has never seen that" in trace_html(
        tree, way, texts={1: "<b>lamp"}
    )
