"""What must hold on any table."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtree_core import grow, growth, prediction, textbook
from dtree_core.criteria import CRITERIA
from dtree_core.data import TASKS
from dtree_core.explain.candidates import inner_tables, node_table
from dtree_core.model import fit
from dtree_core.search.routing import rows_at
from dtree_core.splits import CategorySplit, ThresholdSplit
from dtree_core.text import labels
from tests.core.examples import examples_of


@st.composite
def problems(draw, algorithms=("id3", "cart")):
    """A small table full of ties, and options to grow it with."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    algorithm = draw(st.sampled_from(algorithms))
    task = "classification" if algorithm == "c45" else draw(st.sampled_from(TASKS))
    rows, gaps = int(random.integers(2, 45)), draw(st.sampled_from([0, 0, 0.25]))
    columns = {}
    for at, kind in enumerate(
        draw(st.lists(st.sampled_from(["few", "many", "text"]), min_size=1, max_size=4))
    ):
        values = random.integers(0, 1000 if kind == "many" else random.integers(1, 6), rows) / 4
        column = pd.Series([f"v{value}" for value in values] if kind == "text" else values)
        columns[f"f{at}"] = column.mask((random.random(rows) < gaps) & (np.arange(rows) > 0))
    y = random.integers(0, draw(st.sampled_from([2, 2, 3, 4, 12])), rows)
    columns["y"] = y + random.integers(0, 3, rows) / 2 if task == "regression" else [f"c{k}" for k in y]
    options = {"algorithm": algorithm, "task": task, "keep": list(columns)[:-1]}
    if algorithm != "c45":
        options["criterion"] = draw(
            st.sampled_from([name for name, one in CRITERIA.items() if one.task == task])
        )
        options["branching"] = draw(st.sampled_from(["multiway", "subset", "one-vs-rest"]))
        options["min_leaf"] = draw(st.sampled_from([1, 1, 3]))
    return pd.DataFrame(columns), options


def shape(tree):
    return [
        (tree.splits.feature[n] if tree.branches[n] else None, round(tree.weight[n], 7)) for n in tree.nodes
    ]


@settings(max_examples=250)
@given(problems())
def test_the_textbook_learner_agrees(problem):
    frame, options = problem
    if options["branching"] == "subset":  # ordering the categories is exact only where no limit binds
        frame, options["min_leaf"] = frame.ffill(), 1
        options["criterion"] = options["criterion"].replace("std", "variance")
    tree = grow(frame, **options).tree
    examples, categories = examples_of(frame)
    learner = textbook.Learner(
        categories,
        getattr(textbook, tree.criterion.impurity_key),
        ratio=tree.criterion.ratio,
        branching=options["branching"],
        min_leaf=options["min_leaf"],
        stop_at_zero_gain=options["algorithm"] == "id3",
        regression=options["task"] == "regression",
    )
    expected = learner.learn(examples)
    waiting = [(0, expected)]
    while waiting:
        node, theirs = waiting.pop()
        assert tree.weight[node] == pytest.approx(theirs.weight)
        if learner.regression:
            assert tree.prediction[node] == pytest.approx(theirs.prediction)
        elif theirs.weight:  # among tied classes, either may be named
            assert tree.value[tree.data.classes.index(theirs.prediction), node] == pytest.approx(
                tree.value[:, node].max()
            )
        if options["branching"] == "subset" and any(
            row.ties > 1 for row in node_table(tree, node).candidates
        ):
            continue  # the two list tied groupings in different orders
        assert tree.is_leaf(node) == (theirs.test is None)
        if theirs.test:
            assert tree.split(node).subject() == theirs.test.feature
            assert tree.gain[node] == pytest.approx(theirs.test.gain, abs=1e-7)
            waiting += zip(tree.children(node), theirs.children.values(), strict=True)


@settings(max_examples=80)
@given(problems(("id3", "c45", "cart")), st.integers(0, 99))
def test_shuffling_rows_changes_only_the_order_of_ties(problem, seed):
    frame, options = problem
    trees = [grow(rows, **options).model.grown for rows in (frame, frame.sample(frac=1, random_state=seed))]

    def branches(tree, node):
        if isinstance(tree.split(node), ThresholdSplit):
            return {labels.condition(tree, child): child for child in tree.children(node)}
        return {
            frozenset(labels.branch_label(tree, child).split(", ")): child for child in tree.children(node)
        }

    waiting = [(0, 0)]
    while waiting:
        nodes = waiting.pop()
        assert trees[0].weight[nodes[0]] == pytest.approx(trees[1].weight[nodes[1]])
        rows = [row for pair in zip(trees, nodes, strict=True) for row in node_table(*pair).candidates]
        if options.get("branching", "multiway") != "multiway" and any(
            isinstance(row.split, CategorySplit)
            and (row.ties > 1 or frame.isna().any(axis=None) or options["min_leaf"] > 1)
            for row in rows
        ):
            continue  # categories with equal scores are taken in order of appearance
        assert trees[0].is_leaf(nodes[0]) == trees[1].is_leaf(nodes[1])
        if not trees[0].is_leaf(nodes[0]):
            first, second = (branches(*pair) for pair in zip(trees, nodes, strict=True))
            assert first.keys() == second.keys()
            waiting += [(first[label], second[label]) for label in first]


@settings(max_examples=80)
@given(problems(), st.sampled_from([(1e-9, 0), (1e9, 0), (3, 1e8), (0.1, -7)]))
def test_rescaling_leaves_the_shape_alone(problem, change):
    frame, options = problem
    scaled = frame.apply(lambda column: column * change[0] + change[1] if column.dtype == float else column)
    assert shape(grow(scaled, **options).tree) == shape(grow(frame, **options).tree)


@settings(max_examples=100)
@given(problems(("id3", "c45", "cart")), st.booleans())
def test_gains_and_weights_add_up(problem, linear):
    frame, options = problem
    result = grow(frame, linear=linear, **options)
    for tree in (result.model.grown, result.tree):
        for node in tree.nodes:
            assert rows_at(tree, node).weight.sum() == pytest.approx(tree.weight[node])
            if not tree.is_leaf(node):
                assert tree.weight[tree.children(node)].sum() == pytest.approx(tree.weight[node])
    for table in inner_tables(result.model.grown):
        assert table.chosen is table.best
        for row in table.candidates:
            assert min(value for name, value in row.measures.items() if name != "gain_ratio") >= 0
            assert row.score == pytest.approx(row.measures[result.tree.criterion.score_key], abs=1e-7)
    if options["task"] == "classification":
        assert result.predict_proba(frame).sum(axis=1).to_numpy() == pytest.approx(1)


@settings(max_examples=40)
@given(problems(("id3", "c45", "cart")), st.integers(0, 3), st.integers(0, 12))
def test_stopping_early_equals_cutting_the_full_tree(problem, depth, min_split):
    frame, options = problem
    early = grow(frame, max_depth=depth, min_split=min_split, min_impurity=0.3, **options)
    assert shape(fit(early.table.data, early.model.settings, full=True).tree) == shape(early.tree)


@settings(max_examples=30)
@given(problems())
def test_working_in_batches_changes_nothing(problem):
    frame, options = problem
    whole = grow(frame, **options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(growth, "_BATCH_ENTRIES", 1)
        patch.setattr(prediction, "_BATCH", 4)
        batched = grow(frame, **options)
        values = prediction.predict_values(batched.tree, batched.tree.data.x)
    assert shape(batched.tree) == shape(whole.tree)
    assert values == pytest.approx(prediction.predict_values(whole.tree, whole.tree.data.x))


@pytest.mark.parametrize(
    ("classes", "min_leaf", "options"),
    [
        *(
            (classes, min_leaf, {})
            for classes, min_leaf in [(2, 1), (5, 1), (3, 40), (30, 1), (0, 1), (0, 25)]
        ),
        *((classes, 1, {"criterion": "entropy"}) for classes in (2, 6)),
    ],
)
def test_a_large_table_gives_scikit_learns_top_levels(classes, min_leaf, options):
    random = np.random.default_rng(classes)
    x = random.normal(size=(70_000, 4)).astype(np.float32).round(3).astype(float)
    y = x[:, 0] * x[:, 1] + x[:, 2] + random.normal(size=len(x))
    y = np.digitize(y, np.linspace(-1, 1, classes - 1)) if classes else y
    peer = (DecisionTreeClassifier if classes else DecisionTreeRegressor)(
        max_depth=4, min_samples_leaf=min_leaf, **options
    )
    frame = pd.DataFrame(x).assign(y=y)
    task = "classification" if classes else "regression"
    ours = grow(frame, algorithm="cart", task=task, max_depth=4, min_leaf=min_leaf, **options)
    assert ours.tree.weight[ours.tree.nodes].tolist() == peer.fit(x, y).tree_.n_node_samples.tolist()
    assert ours.predict(frame).to_numpy() == pytest.approx(peer.predict(x))
