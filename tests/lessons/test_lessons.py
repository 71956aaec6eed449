import re
from functools import cache
from math import log2

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtree_app.lessons import variations
from dtree_app.lessons.examples import example, swept
from dtree_app.lessons.library import BUNDLED, find_lessons, read_sections
from dtree_app.render.charts import playgrounds
from dtree_app.widgets.learn.live_pieces import PIECES
from dtree_core import textbook
from dtree_core.explain.steps import Walkthrough
from dtree_core.prediction import error
from tests.core.examples import examples_of
from tests.paths import DATASETS
from tests.practice.by_hand import after, book, entropy, gini


@cache
def sections(name):
    return read_sections(find_lessons()[0][name], PIECES)


def words(section):
    return " ".join(re.sub(r"[\u2060\\*]", "", f"{section.heading}. {section.markdown}").split())


def says(name, *claims):
    text = " ".join(map(words, sections(name)))
    for claim in claims:
        assert claim in text


def table(name):
    return pd.read_csv(DATASETS / f"{name}.csv")


# Each item: its lesson, words that teach it, and the live piece beside those words.
SYLLABUS = {
    "nodes, branches, leaves": ("trees", "until you reach a leaf", "tree"),
    "multiway and binary trees": ("trees", "A binary tree", "tree"),
    "all stumps of a table": ("trees", "is a stump", "stumps"),
    "if-then rules with support and confidence": ("trees", "Its confidence", "written"),
    "indented text": ("trees", "indented text", "written"),
    "nested dict": ("trees", "nested dict", "written"),
    "entropy as expected surprise": ("impurity", "expect on average: 0.881", "playground"),
    "entropy above 1": ("impurity", "can be above 1", "playground"),
    "Gini impurity": ("impurity", "Gini impurity is", "playground"),
    "misclassification impurity": ("impurity", "Misclassification impurity is", "playground"),
    "the three curves against p": ("impurity", "All three curves", "playground"),
    "Gini against entropy": ("impurity", "They can disagree", "gains"),
    "average entropy": ("gain", "average (conditional) entropy", "working"),
    "information gain": ("gain", "The fall is the information gain", "gains"),
    "Gini index": ("gain", "is the Gini index", "gains"),
    "misclassification index": ("gain", "is the misclassification index", "gains"),
    "why children are weighted": ("gain", "counts by its share", "weighting"),
    "gain ratio and the id column": ("gain", "Gain ratio divides", "gains"),
    "greedy recursion": ("growing", "this is recursion", "steps"),
    "the best feature so far": ("growing", "best so far", "steps"),
    "shrinking subsets": ("growing", "The subsets shrink", "steps"),
    "a category is used once": ("growing", "used once", "steps"),
    "ties": ("growing", "Any of them is a right answer", "gains"),
    "stopping on purity": ("growing", "it is pure", "tree"),
    "stopping on no usable feature": ("growing", "no usable feature", "tree"),
    "stopping on impurity below ε": ("growing", "below ε", "slider"),
    "majority vote": ("growing", "majority vote", "tree"),
    "stopping on zero gain, and XOR": ("greed", "stops at zero gain", "gains"),
    "a bad first question": ("greed", "Ask it first", "first_question"),
    "2^(2^n) Boolean functions": ("theory", "Boolean functions", "truth_table"),
    "several consistent trees": ("theory", "usually several", "smallest"),
    "no consistent tree": ("theory", "no consistent tree", "table"),
    "Occam's razor and short trees": ("theory", "prefers the shorter tree", "smallest"),
    "when a tree suits a problem": ("theory", "A tree suits", "resampled"),
    "advantages": ("theory", "Advantages.", "resampled"),
    "limits": ("theory", "Limits.", "resampled"),
    "tracing a row": ("predicting", "Trace a row", "trace"),
    "unknown values": ("predicting", "An unknown value", "trace"),
    "unseen values": ("predicting", "An unseen category", "trace"),
    "leaf probabilities": ("predicting", "are its probabilities", "tree"),
    "accuracy": ("predicting", "Accuracy is", "tree"),
    "thresholds": ("numbers", "The best threshold", "thresholds"),
    "a number is used again": ("numbers", "used again", "tree"),
    "interval bins": ("numbers", "(−∞, 0], (0, 10], (10, 20] and (20, ∞)", "working"),
    "axis-parallel surfaces": ("numbers", "parallel to an axis", "surface"),
    "multivariate splits": ("numbers", "A multivariate split", "surface"),
    "leaf mean": ("regression", "predicts the mean", "gains"),
    "variance": ("regression", "is the variance", "gains"),
    "average error": ("regression", "average error", "working"),
    "coefficient of variation": ("regression", "The coefficient of variation", "slider"),
    "training against validation error": ("overfitting", "least for a shallow tree", "error_curve"),
    "statistical significance": ("overfitting", "statistically significant", "error_curve"),
    "growing fully, then pruning": ("overfitting", "Grow fully, then prune", "error_curve"),
    "error + λ·size": ("overfitting", "minimises error + λ·size", "error_curve"),
    "choosing α": ("overfitting", "Choose α by validation error", "error_curve"),
}


@pytest.mark.parametrize("item", SYLLABUS)
def test_each_syllabus_item_is_shown(item):
    name, phrase, piece = SYLLABUS[item]
    assert any(phrase in words(s) and piece in [call.name for call in s.pieces] for s in sections(name))


def test_the_syllabus_needs_every_lesson_and_piece():
    assert {name for name, *_ in SYLLABUS.values()} == set(find_lessons()[0])
    assert {piece for *_, piece in SYLLABUS.values()} == set(PIECES)
    surfaces = [call.arguments["table"].work.name for call in sections("numbers")[1].pieces]
    assert surfaces == ["points", "blobs", "iris"]


def test_no_result_is_typed_into_a_lesson():
    for path in BUNDLED.glob("*.md"):
        prose = re.sub(r"\{\{.*?\}\}", "", path.read_text("utf-8").split("+++")[2], flags=re.DOTALL)
        assert not re.search(r"\d\.\d{3}|\d\.\d%|\d leaves", prose), path.name


@pytest.mark.parametrize("order", ["depth-first", "breadth-first", "best-first"])
@pytest.mark.parametrize("one_by_one", [False, True])
def test_a_button_finds_its_node_however_the_viewer_steps(order, one_by_one):
    for button in (b for name in find_lessons()[0] for s in sections(name) for b in s.buttons):
        model = button.table.model
        position = Walkthrough(model, order, one_by_one).position(button.step(order, one_by_one))
        assert (position.node, position.phase) == (button.at, button.phase), button.label
        assert position.shown in (None, model.stopped.options[button.at])


def leaves_of(node):
    return sum(map(leaves_of, node.children.values())) or 1


def naive_tennis(rows=None, **options):
    frame = table("play_tennis").drop(columns="Day")
    examples, _ = examples_of(frame.query(rows) if rows else frame)
    return textbook.Learner(examples_of(frame)[1], **options).learn(examples)


def test_claims_about_trees_and_impurity():
    binary = leaves_of(naive_tennis(impurity=textbook.gini, branching="subset"))
    says("trees", "from 14 days", "5 leaves are enough", f"takes {binary} leaves")
    says(
        "impurity",
        f"{-log2(0.3):.3f} bits and a B {-log2(0.7):.3f}",
        f"class: {gini(30, 70):.3f}",
        "class: 0.300",
    )
    says("impurity", f"{log2(3):.3f} bits for three, and 2.000 for four", "it is 0.750")
    wine = table("wine")
    for criterion, start in (("entropy", "entropy starts with"), ("gini", "Gini with")):
        peer = (
            DecisionTreeClassifier(criterion=criterion, max_depth=1)
            .fit(wine.iloc[:, :-1], wine.iloc[:, -1])
            .tree_
        )
        says("impurity", f"{start} {wine.columns[peer.feature[0]]} ≤ {peer.threshold[0]:g}")


def test_claims_about_gain():
    root = book("play_tennis")[()]
    outlook = root["candidates"]["Outlook"]
    says(
        "gain",
        f"9 Yes and 5 No, so its entropy is {root['entropy']:.3f}",
        f"entropy is {outlook['average_entropy']:.3f}",
        f"gain: {outlook['gain']:.3f} bits",
        f"Gini index, {outlook['gini_index']:.3f}",
        f"misclassification index, {outlook['misclassification_index']:.3f}",
        f"{log2(14):.3f} for Day",
        f"Day to {entropy(9, 5) / log2(14):.3f}, which still beats Outlook's {outlook['gain_ratio']:.3f}",
        "from Shadow to Garlic",
    )
    assert (
        f"{round(root['entropy'], 3) - round(outlook['average_entropy'], 3):.3f}" != f"{outlook['gain']:.3f}"
    )
    tests = book("vampires")[()]["candidates"]
    assert max(tests, key=lambda name: tests[name]["gain_ratio"]) == "Garlic"
    assert len(tests["Garlic"]["branches"]) < len(tests["Shadow"]["branches"])
    c45 = example("dataset=play_tennis&keep=Day&algorithm=c45").model.tree
    assert c45.data.features[c45.split(0).feature].name == "Outlook"


def test_claims_about_growing_and_greed():
    tennis, full = book("play_tennis"), book("restaurant")[("Full",)]
    gains = [tennis[path]["candidates"]["Humidity"]["gain"] for path in ((), ("Sunny",))]
    says(
        "growing",
        "14 rows at the root, 5 under Sunny, and 3 under High",
        "{:.3f} at the root, but {:.3f}".format(*gains),
    )
    says(
        "growing", f"{', '.join(full['tied'][:-1])} and Est all gain {full['candidates']['Est']['gain']:.3f}"
    )
    fruit = book("poisonous_fruit")[("Cay", "Tím")]
    says(
        "growing",
        f"{fruit['counts']['Có']} Có",
        f"{fruit['counts']['Không']} Không",
        f"says {fruit['prediction']}",
    )
    lowest = min(test["gain"] for test in tennis[()]["candidates"].values())
    leaves = sum(leaves_of(naive_tennis(f"Temperature == '{value}'")) for value in ("Hot", "Mild", "Cool"))
    says("greed", f"lowest gain at the root, {lowest:.3f}", f"needs {leaves} leaves instead of 5")
    says("greed", "A gains 0.000, and B gains 0.000", "accuracy of 50.0%", "gains 1.000", "reaches 100.0%")


def test_claims_about_theory_and_prediction():
    rows = table("restaurant").fillna("None").iloc[:, 1:]

    @cache
    def fewest(here):
        part = rows.loc[list(here)]
        if part.iloc[:, -1].nunique() <= 1:
            return 1
        varied = [name for name in rows.columns[:-1] if part[name].nunique() > 1]
        return min(
            rows[name].nunique()
            - part[name].nunique()
            + sum(fewest(tuple(at)) for at in part.groupby(name).groups.values())
            for name in varied
        )

    says("theory", "16 for two", "18,446,744,073,709,551,616 for six", f"accuracy is {10 / 11:.1%}")
    says("theory", f"finds 8 leaves, where {fewest(tuple(rows.index))} are enough")

    titanic = table("titanic")
    lived, women = titanic.Survived == "yes", titanic.Sex == "female"
    second, third = (lived[women & (titanic.Class == name)] for name in ("2nd", "3rd"))
    says(
        "predicting",
        f"Of the {len(second)} women",
        f"{second.mean():.1%} survived",
        f"only {1 - third.mean():.1%}",
    )
    says("predicting", f"{(lived == (women & (titanic.Class != '3rd'))).mean():.1%} for this tree")


def test_claims_about_numbers_and_regression():
    says("numbers", f"x2 ≤ 0.35 wins, with a gain of {book('points')[()]['candidates']['x2']['gain']:.3f}")
    assert ("> 0.35", "<= 0.8", "<= 0.5") in book("points")
    says("numbers", "tests x1 ≤ 0.8 and then x1 ≤ 0.5")
    best = book("play_tennis_numeric")[()]["candidates"]["Temperature"]["gain"]
    says("numbers", f"nothing: {entropy(9, 5) - after(entropy, (2, 1), (7, 4)):.3f}, against {best:.3f}")
    points = table("diagonal")
    peer = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(points[["x1", "x2"]], points.side)
    says("numbers", f"with {peer.get_n_leaves()} leaves", "It needs 2 leaves")

    nodes = book("play_time")
    root, outlook = nodes[()], nodes[()]["candidates"]["Outlook"]
    assert root["chosen"] == "Outlook"
    says("regression", f"say {root['mean']:.3f} minutes", f"variance, {root['variance']:.3f}")
    says(
        "regression",
        f"error of {outlook['average_error']:.3f}",
        f"reduction of {outlook['variance_reduction']:.3f}",
    )
    says(
        "regression",
        f"is {outlook['sdr']:.3f}",
        f"{root['cv']:.1%} at the root, and {nodes[('Overcast',)]['cv']:.1%}",
    )
    split = [
        n for path, n in nodes.items() if all(nodes[path[:k]]["cv"] >= 0.2 for k in range(len(path) + 1))
    ]
    leaves = 1 + sum(
        len(n["candidates"][n["chosen"]]["branches"]) + len(n["empty_branches"]) - 1 for n in split
    )
    says("regression", f"{leaves} leaves remain")


def test_claims_about_overfitting():
    noisy = table("noisy")
    x, y = noisy[["x1", "x2"]], noisy["class"]
    pruned = DecisionTreeClassifier(criterion="entropy", ccp_alpha=0.03, random_state=0).fit(x, y)
    says("overfitting", "training error is 0.0%", f"α = 0.03 is best, with {pruned.get_n_leaves()} leaves")
    depth = swept(example("dataset=noisy"), "max_depth")
    assert (np.diff(depth.training) <= 0).all()
    flipped = (((x.x1 > 4) & (x.x2 > 3) | (x.x2 > 8)) != (y == "yes")).mean()
    assert depth.validation[depth.best()].error == pytest.approx(flipped, abs=0.03)
    assert depth.validation[-1].error > flipped + 0.1


def test_unknown_and_unseen_give_different_answers():
    # Hot, High, Strong is No under Sunny (5 days) and Rain (5), Yes under Overcast (4). The root has 9 Yes.
    says("predicting", f"Unknown gives No, with {10 / 14:.1%}", f"Unseen gives Yes, with {9 / 14:.1%}")


def test_each_slider_starts_where_its_text_says():
    _, early, late = sections("overfitting")
    starts = [
        getattr(piece.arguments["table"].work.settings, piece.arguments["rule"])
        for piece in (*early.pieces, *late.pieces)
    ]
    assert starts == [0.01, 0.03, 0.02]
    says("overfitting", "0.01 on the slider", "α = 0.03", "λ = 0.02")


def test_the_playgrounds_arithmetic():
    names = [trace.name for trace in playgrounds.impurity_curves([5, 0, 20, 7]).data if trace.name]
    figures = [entropy(5, 20, 7), gini(5, 20, 7), 12 / 32]
    assert [re.search("<b>(.*)</b>", name)[1] for name in names] == [f"{figure:.3f}" for figure in figures]
    sums = playgrounds.weigh((1, 0), (9, 10))
    assert (sums.weighted, sums.plain) == pytest.approx((after(entropy, (1, 0), (9, 10)), entropy(9, 10) / 2))
    assert "nan" not in playgrounds.weighting_html((0, 0), (10, 10))


@pytest.mark.parametrize("function", range(16))
def test_a_tree_expresses_every_boolean_function(function):
    true_rows = [row for at, row in enumerate(variations.truth_rows(2)) if function >> at & 1]
    tree = variations.boolean_tree(2, true_rows)
    assert error(tree, tree.data) == 0
    assert sum(tree.data.classes[k] == "True" for k in tree.data.y) == len(true_rows)
