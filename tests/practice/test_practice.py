import hashlib
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_app.practice import sheet
from dtree_app.practice.exercise import EXCERPT_FEATURES, EXCERPT_ROWS
from dtree_app.practice.generator import LAST_SEED, generate
from dtree_app.practice.questions import Topic
from dtree_app.render.tree.drawing import small_svg
from dtree_app.render.working.as_markdown import markdown
from dtree_app.workspace import catalogue
from dtree_core import textbook
from dtree_core.settings import Bins
from dtree_core.text import labels
from dtree_core.text.rules import tree_text
from tests.core.examples import examples_of
from tests.practice.by_hand import attempt_on, book, choose


def branches_to(attempt):
    return tuple(
        labels.branch_label(attempt.tree, node).replace("≤", "<=")
        for node in attempt.tree.lineage(attempt.node)[1:]
    )


@pytest.mark.parametrize(
    "name", ["play_tennis", "play_golf", "vampires", "restaurant", "poisonous_fruit", "image_type", "points"]
)
def test_the_books_answers_are_right_all_the_way(name):
    attempt, nodes = attempt_on(name), book(name)
    while question := attempt.question:
        node = nodes.get(branches_to(attempt))
        if node is None:  # an empty branch
            verdict = choose(attempt, f"Leaf: {nodes[branches_to(attempt)[:-1]]['prediction']}")
        elif question.kind == Topic.STOP:
            verdict = choose(attempt, "Look for a test" if node["chosen"] else f"Leaf: {node['prediction']}")
        elif question.kind == Topic.IMPURITY:
            verdict = attempt.answer(f"{node['entropy']:.3f}")
        elif question.kind == Topic.CHOICE:
            threshold = node["candidates"][node["chosen"]].get("threshold")
            verdict = choose(attempt, node["chosen"] + (f" ≤ {threshold:g}" if threshold else ""))
        else:
            test = node["candidates"][attempt.tree.data.features[question.candidate.feature].name]
            is_score = question.kind == Topic.SCORE
            verdict = (
                attempt.answer(f"{test['gain']:.3f}")
                if is_score
                else choose(attempt, f"≤ {test['threshold']:g}")
            )
        assert verdict.right, (question.prompt, verdict.text)
    assert attempt.unaided == attempt.asked > len(nodes)
    assert attempt.so_far()[1] == set()


def under_full():
    attempt = attempt_on("restaurant")
    attempt.skip_to_choice()
    for label in ("Pat", "Leaf: T", "Look for a test"):
        assert choose(attempt, label).right
    attempt.skip_to_choice()
    return attempt


@pytest.mark.parametrize("feature", ["Alt", "Bar", "Fri", "Hun", "Price", "Rain", "Res", "Type", "Est"])
def test_any_tied_test_is_right_and_the_tree_follows_it(feature):
    attempt = under_full()
    is_tied = feature in book("restaurant")[("Full",)]["tied"]
    assert choose(attempt, feature).right == is_tied
    assert (f"|   {feature} = " in tree_text(attempt.so_far()[0])) == is_tied
    assert len(branches_to(attempt)) == 1 + is_tied


@pytest.mark.parametrize("threshold", ["≤ 1.5", "≤ 3.5"])
def test_the_tree_follows_a_tied_threshold(threshold):
    attempt = attempt_on(pd.DataFrame({"x": [1, 2, 3, 4], "y": list("ABBA")}))
    attempt.give_up()
    assert not choose(attempt, "≤ 2.5").right
    assert choose(attempt, threshold).right
    assert attempt.answer("0.311").right  # 1 − ¾·0.918
    assert choose(attempt, f"x {threshold}").right
    assert tree_text(attempt.so_far()[0]).startswith(f"x {threshold}")


@pytest.mark.parametrize("name", ["False", "True"])
def test_zero_gain_ends_id3_and_a_tied_leaf_says_what_the_student_chose(name):
    attempt = attempt_on("xor")
    attempt.skip_to_choice()
    assert not choose(attempt, "A").right
    assert choose(attempt, f"Leaf: {name}").right
    assert labels.prediction_text(attempt.so_far()[0], 0) == name


def test_cart_goes_on_at_zero_gain():
    attempt = attempt_on("xor", "cart")
    attempt.skip_to_choice()
    assert not choose(attempt, "Leaf: True").right
    assert choose(attempt, "B").right


def test_stopping_too_early_or_too_late_is_wrong():
    attempt = attempt_on("restaurant")
    attempt.skip_to_choice()
    choose(attempt, "Pat")
    assert "rows agree" in choose(attempt, "Look for a test").text
    assert "most common class" in choose(attempt, "Leaf: F").text
    assert choose(attempt, "Leaf: T").right
    assert "Not yet" in choose(attempt, "Leaf: F").text


def test_only_unaided_first_tries_count():
    attempt = attempt_on("play_tennis")
    attempt.answer("0.9")
    attempt.answer("0.94")
    attempt.answer("0.5")
    attempt.answer("0.247")
    attempt.hint()
    attempt.answer("0.029")
    attempt.skip_to_choice()
    assert (attempt.unaided, attempt.asked, attempt.skipped) == (1, 5, 2)


def test_skipped_questions_are_in_the_closing_count():
    attempt = attempt_on("play_tennis")
    while attempt.question:
        attempt.skip_to_choice()
        attempt.choose([option.verdict.right for option in attempt.question.options].index(True))
    # Seven nodes below the root and three choices; three entropies and 4 + 3 + 3 gains.
    assert "10 of 23 questions at the first try, without help, and skipped 13." in sheet.closing_words(
        attempt
    )


def test_hints_lead_to_the_working_and_give_nothing_away_before_it():
    attempt = attempt_on("play_tennis")
    attempt.give_up()
    for _ in attempt.question.hints:
        attempt.hint()
    assert not attempt.shows_working
    shown = [*attempt.question.hints, sheet.figures_html(attempt), small_svg(*attempt.so_far())]
    assert "0.247" not in "".join(shown)
    assert "Outlook?" not in shown[-1]
    attempt.show_working()
    assert attempt.shows_working
    working = markdown(sheet.full_working(attempt))
    assert "0.247" in working
    assert "threshold" not in working


def test_a_numeric_target_ends_in_means():
    attempt, nodes = attempt_on("play_time"), book("play_time")
    assert "fewer than 4 rows" in " ".join(attempt.exercise.notes)
    leaves = 0
    while attempt.question:
        if attempt.question.kind == Topic.MEAN:
            node = nodes[branches_to(attempt)]
            assert node["n"] < 4
            assert attempt.answer(f"{node['mean']:.1f}").right
            leaves += 1
        else:
            attempt.give_up()
    assert leaves == 8


def test_a_large_table_gives_an_excerpt_and_says_so():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(5000, 30)).round(1)).add_prefix("x")
    frame["y"] = np.repeat(list("abcd"), 1250)
    exercise = attempt_on(frame).exercise
    assert exercise.data.x.shape == (EXCERPT_FEATURES, EXCERPT_ROWS)
    assert set(Counter(exercise.data.y.tolist()).values()) == {3}
    assert (frame.iloc[exercise.data.rows, :4].to_numpy() == exercise.data.x.T).all()
    assert "12 of its 5,000 rows and 4 of its 30 features" in exercise.notes[0]


@pytest.mark.parametrize(("classes", "kept"), [(["a"] * 995 + ["b"] * 5, 2), (list("abcdefghij") * 100, 4)])
def test_an_excerpt_has_a_few_classes_and_more_than_one(classes, kept):
    assert len(attempt_on(pd.DataFrame({"x": np.arange(1000) % 7, "y": classes})).tree.data.classes) == kept


def test_a_mean_needs_the_digits_in_which_the_rows_differ():
    attempt = attempt_on(pd.DataFrame({"x": list("ppq"), "y": [1000.5, 1001.5, 1004.0]}))
    choose(attempt, "Make it a leaf")
    assert not attempt.answer("1000").right
    assert attempt.answer("1002").right


def finish(attempt, pick=lambda options: options[-1]):
    """Takes any right option, and draws everything on the way. Returns the finished tree."""
    while question := attempt.question:
        sheet.node_rows(attempt)
        if question.key:
            attempt.show_working()
            assert sheet.full_working(attempt)
            assert attempt.answer(f"{question.key.value:.3e}").right
        else:
            right = [at for at, option in enumerate(question.options) if option.verdict.right]
            assert attempt.choose(pick(right)).right
    return attempt.so_far()[0]


@pytest.mark.parametrize("name", catalogue.entries())
def test_every_bundled_table_can_be_finished(name):
    tree = finish(attempt_on(name, "cart"))
    assert tree.weight[tree.nodes[tree.branches[tree.nodes] == 0]].sum() == pytest.approx(len(tree.data))


@pytest.mark.parametrize("bins", [Bins("x1", edges=(0.3, 0.6)), Bins("x1", "quantiles")])
def test_a_binned_number_has_its_working(bins):
    assert finish(attempt_on("points", bins=(bins,))).leaves[0] > 1


cells = st.tuples(
    st.sampled_from(["p", "q", "r", None]),
    st.sampled_from([1.0, 2.0, 3.5, 4.0, None]),
    st.sampled_from("ABC"),
)


@settings(max_examples=40)
@given(
    st.lists(cells, max_size=8),
    st.sampled_from(["id3", "c45", "cart"]),
    st.sampled_from(["entropy", "gini", "gain-ratio", "misclassification"]),
    st.randoms(),
)
def test_any_right_choices_finish_any_table_with_gaps(rows, algorithm, criterion, random):
    frame = pd.DataFrame([("p", 1.0, "A"), ("p", 1.0, "A"), ("q", 2.0, "B"), *rows], columns=["c", "x", "y"])
    tree = finish(attempt_on(frame, algorithm, criterion=criterion), random.choice)
    assert tree.weight[tree.nodes[tree.branches[tree.nodes] == 0]].sum() == pytest.approx(len(frame))


@settings(max_examples=30)
@given(st.integers(0, LAST_SEED))
def test_an_exercise_is_small_consistent_and_free_of_ties(seed):
    frame = generate(seed)
    assert 8 <= len(frame) <= 12
    assert not frame.iloc[:, :-1].duplicated().any()
    numbers = [name for name in frame if frame[name].str.isdigit().all()]
    frame[numbers] = frame[numbers].astype(int)
    features = list(frame.columns[:-1])
    table, categories = examples_of(frame)

    for impurity, ratio, branching in [
        (textbook.entropy, False, "multiway"),
        (textbook.entropy, True, "multiway"),
        (textbook.gini, False, "multiway"),
        (textbook.gini, False, "subset"),
    ]:
        learner = textbook.Learner(categories, impurity, ratio, branching)
        waiting, tests = [table], 0
        while waiting:
            examples = waiting.pop()
            assert examples
            if impurity(examples) == 0:
                continue
            found = [tied for feature in features if (tied := learner.best_tests(feature, examples))]
            best, *others = sorted((tied[0] for tied in found), key=lambda test: -test.score)
            assert best.score > 0.02 + max((test.score for test in others), default=0)
            assert all(len(tied) == 1 for tied in found)
            waiting, tests = [*waiting, *best.branches.values()], tests + 1
        assert 2 <= tests <= 3


def test_seeds_differ_and_each_keeps_its_exercise():
    """A lecturer's link must give the same table next year, so the digest may never change."""
    tables = [generate(seed).to_csv(index=False, lineterminator="\n") for seed in range(20)]
    assert len(set(tables)) == 20
    assert hashlib.sha256("".join(tables).encode()).hexdigest()[:16] == "30241f058ef3ccbe"
