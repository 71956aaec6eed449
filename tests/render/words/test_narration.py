import pytest

from dtree_app.render.viewer.frames import frame
from dtree_app.render.words.reasons import leaf_sentence, why_leaf
from dtree_app.workspace import catalogue
from dtree_core import growth
from dtree_core.explain.steps import Phase, Walkthrough
from dtree_core.pruning.methods import Stop
from dtree_core.settings import Forced
from tests.render.examples import at, bundled, grown, table_of


def said(model, path=(), phase=Phase.DECISION):
    return at(model, path, phase)["sentence"]


def test_play_tennis_is_told_with_the_books_figures():
    model = bundled("play_tennis")
    assert said(model, phase=Phase.ROWS) == "The root holds 14 rows: 9 Yes and 5 No, so the entropy is 0.940."
    assert said(model) == "Outlook has the highest information gain, 0.247, so it becomes the test."
    assert said(model, [1]) == "All 4 rows have the same class, so this is a leaf. It predicts Yes."
    assert "lowest Gini index, 0.343" in said(bundled("play_tennis", criterion="gini"))
    closing = said(model, phase=Phase.DONE)
    assert "5 leaves and depth 2" in closing
    assert "every training row right" in closing
    assert "1 of the 11 training rows wrong" in said(bundled("poisonous_fruit"), phase=Phase.DONE)


@pytest.mark.parametrize(
    ("ties", "side", "winner"), [("first", "leftmost", "Hun"), ("last", "rightmost", "Est")]
)
def test_tied_features_are_announced(ties, side, winner):
    sentence = said(bundled("restaurant", ties=ties), [1])
    assert sentence.startswith("Hun, Price, Res, Type and Est tie")
    assert f"The {side} column wins, so {winner} becomes" in sentence


def test_tied_thresholds_and_classes_are_announced():
    columns = {"x": [1.5, 2.5, 3.5], "y": list("aba")}
    assert "x ≤ 2 " in said(grown(columns))
    assert "2 of its thresholds tie, and the lowest is taken" in said(grown(columns))
    assert "the highest is taken" in said(grown(columns, ties="last"))
    assert "False and True tie: it predicts False" in said(bundled("xor"))


def test_a_zero_gain_split_says_so():
    assert "growth goes on at zero gain: A, the leftmost of 2 that tie," in said(bundled("xor", "cart"))


def test_an_id_that_wins_gets_a_warning():
    assert "Day looks like an id" in said(grown(catalogue.load("play_tennis"), keep="Day"))
    assert "an id" not in said(bundled("iris"))


def test_a_forced_test_is_set_against_the_greedy_one():
    shown = at(bundled("play_tennis", forced=(Forced((), "Wind"),)))
    assert "You chose Wind, whose information gain is 0.048" in shown["sentence"]
    assert "prefers Outlook (0.247)" in shown["sentence"]
    assert next(iter(table_of(shown["panel"]))) == "Wind ★ your choice"


def test_c45_says_why_the_best_ratio_lost():
    # "rare" parts 4 rows from 16: gain 1 − 0.8·H(6/16) = 0.236, ratio 0.236/H(0.2) = 0.328.
    # "broad" has four branches of 5, two pure: gain 1 − 0.5·H(0.4) = 0.515, ratio 0.257. They average 0.375.
    y = ["p"] * 10 + ["q"] * 10
    columns = {"rare": ["r"] * 4 + ["s"] * 16, "broad": list("aaaaabbbcc" + "bbcccddddd"), "y": y}
    shown = at(grown(columns, algorithm="c45"))
    assert shown["sentence"] == (
        "rare has the best ratio, 0.328, but its gain, 0.236, is below the average, 0.375. "
        "broad has the highest gain ratio of the rest, 0.257, so it becomes the test."
    )
    assert "rare gain below average" in table_of(shown["panel"])


@pytest.mark.parametrize(
    ("name", "settings", "path", "words"),
    [
        ("restaurant", {}, (1, 0, 0), "no row here has Type = French"),
        ("poisonous_fruit", {}, (1, 2), "the 3 rows differ in class, but no feature tells them apart"),
        ("play_tennis", {"min_leaf": 3}, (0,), "5 rows cannot fill two branches of at least 3 rows"),
        ("xor", {}, (), "no test lowers the entropy"),
        ("play_tennis", {"min_split": 6}, (0,), "a split needs 6 rows and this node has 5"),
        ("play_tennis", {"min_impurity": 0.95}, (), "the entropy, 0.940, is below ε = 0.95"),
        ("play_tennis", {"min_gain": 0.247}, (), "gains only 0.2467, below the minimum of 0.247"),
        ("play_tennis", {"significance": 0.05}, (), "χ² = 3.547, p = 0.170, above 0.05"),
        ("play_tennis", {"max_leaves": 2}, (), "the limit of 2 leaves"),
        ("play_time", {"min_cv": 0.3}, (), "the coefficient of variation, 27.7%, is below 30%"),
        # 0.940 bits over the four leaves that the tree adds to its root.
        ("play_tennis", {"method": "cost-complexity", "alpha": 0.5}, (), "saves 0.235 in impurity"),
        ("play_tennis", {"method": "error-size", "size_penalty": 0.5}, (), "saves 0.089 in error"),
        ("play_tennis", {"cut": ((0,),)}, (0,), "you cut the subtree"),
    ],
)
def test_a_leaf_gives_its_reason_with_the_figures(name, settings, path, words):
    model = bundled(name, **settings)
    assert words in why_leaf(model, model.tree.find(path))


def test_every_reason_has_words(monkeypatch):
    many_valued = {"m": list("aabbccdd"), "k": ["k"] * 8, "y": list("ppqqppqq")}
    models = [
        bundled("titanic", "c45"),
        bundled("noisy", "c45"),
        bundled("votes", "c45"),
        bundled("votes"),
        bundled("restaurant"),
        bundled("poisonous_fruit", method="merge"),
        bundled("titanic", method="merge"),
        bundled("noisy", method="reduced-error"),
        bundled("iris", max_depth=1),
        grown(many_valued, algorithm="c45"),
    ]
    monkeypatch.setattr(growth, "MAX_DEPTH", 1)
    models.append(grown(catalogue.load("play_tennis")))
    reasons = {}
    for model in models:
        for tree in (model.stopped, model.tree):
            leaves = tree.nodes[tree.branches[tree.nodes] == 0]
            for reason, leaf in {tree.reason(leaf): leaf for leaf in leaves}.items():
                reasons[reason] = leaf_sentence(model, leaf, tree)
    assert len(set(reasons.values())) == len(reasons)
    assert set(reasons) >= {
        *(Stop.MINORITY, Stop.PENALTY, Stop.NO_AVERAGE, Stop.BUDGET, Stop.MAX_DEPTH),
        *(Stop.COLLAPSED, Stop.REDUCED_ERROR, Stop.CONFIDENCE, Stop.MERGED),
    }


def test_a_vote_on_one_candidate_hides_only_its_score():
    walkthrough = Walkthrough(bundled("play_tennis"), one_by_one=True)
    assert frame(walkthrough, 2, hide_scores=True)["sentence"] == "Will Temperature beat Outlook (0.247)?"
