"""Read-outs and sentences agree with the tree that they stand beside."""

import re
from html import unescape

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from dtree_app.lessons.variations import boolean_tree
from dtree_app.render.charts import root_charts
from dtree_app.render.charts.error_curve import few_rows_note
from dtree_app.render.charts.evaluation_charts import tree_caption, verdict
from dtree_app.render.panels.cut_steps import cut_panel, cut_sentence
from dtree_app.render.panels.ghosts import pruning_note
from dtree_app.render.panels.node_panel import heading
from dtree_app.render.panels.tree_summaries import cross_validated_line, summary_line, summary_table
from dtree_app.render.tree.cards import Cards
from dtree_app.render.tree.folding import fold, stub_labels
from dtree_app.render.viewer.frames import frame
from dtree_app.render.viewer.pruning_controls import readouts
from dtree_app.render.viewer.scene import step_scene
from dtree_app.render.words.narration import closing_sentence
from dtree_app.render.words.pruning_words import cut_working
from dtree_core.explain.steps import Walkthrough
from dtree_core.scoring.evaluation import evaluate
from dtree_core.scoring.validation import Estimate
from dtree_core.settings import Forced
from dtree_core.text import display
from dtree_core.what_if.comparison import summarise, unpruned
from dtree_core.what_if.sweep import topmost_cuts
from tests.bundled import model_of
from tests.core.pruning.tables import full_model, noisy_frame, pruned_models
from tests.render.words.test_what_if_text import model_on, sentence

DUST = re.compile(r"\de-(1[3-9]|[2-9]\d)|0\.0{12}|9{12}")


def text(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).replace("\u2060", "").replace("\\", "").split())


def said_of_pruning(model):
    steps = range(1, len(model.cuts) + 1)
    return [
        *(say(model, made) for made in steps for say in (cut_sentence, cut_panel)),
        *(pruning_note(model, node) for node in model.grown.nodes[:20].tolist()),
        closing_sentence(model),
    ]


@settings(max_examples=40)
@given(pruned_models())
def test_no_figure_is_rounding_error(example):
    assert not [words for words in said_of_pruning(example[1]) if DUST.search(words)]


def test_a_cut_that_loses_nothing_says_so():
    said = said_of_pruning(model_of("titanic", method="error-size", size_penalty=0.0001, max_depth=6))
    assert not [words for words in said if DUST.search(words)]
    assert any("save no error, and each costs λ = 0.0001" in words for words in said)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_a_cost_table_adds_up_and_the_leaf_is_no_dearer(task):
    model = full_model(noisy_frame(task=task, rows=80), alpha=0.04)
    assert model.cuts
    for made, cut in enumerate(model.cuts):
        working = cut_working(model, model.after(made), cut)
        subtree, leaf = working.choices
        effective = (float(leaf.figure) - float(subtree.figure)) / (subtree.leaves - 1)
        assert working.verdict.endswith(f"= {display.figure(effective)}")
        for choice in (subtree, leaf):
            charge, total = map(float, choice.more)
            assert charge == pytest.approx(0.04 * choice.leaves)
            assert total == pytest.approx(float(choice.figure) + charge)
        assert float(leaf.more[1]) <= float(subtree.more[1])


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        (0, "0.0%"),
        (1e-17, "0.0%"),
        (1 / 30_000, "0.003%"),
        (1 - 1 / 30_000, "99.997%"),
        (1 - 1e-16, "100.0%"),
    ],
)
def test_only_none_is_0_percent_and_only_all_is_100(share, shown):
    assert display.percent(share) == shown


def test_a_small_figure_is_written_as_the_sliders_write_it():
    assert [display.figure(value) for value in (1.2564e-5, -5e-6, 4.6e-8)] == [
        "0.0000126",
        "-0.000005",
        "4.6e-08",
    ]


def test_a_regression_error_comes_with_its_root_and_unit():
    table = noisy_frame(task="regression", text=False).rename(columns={"y": "*<b>kg"})
    x, y = table[["a", "b", "c"]], table["*<b>kg"]
    mse = np.mean((DecisionTreeRegressor(max_depth=1).fit(x, y).predict(x) - y) ** 2)
    model = full_model(table, max_depth=1)
    data, summary = model.tree.data, summarise(model.tree, model.sample)
    marked_up = [
        summary_line(summary, data),
        summary_table({"Greedy": summary}, data),
        verdict(evaluate(model.tree, data)),
        root_charts.stump_gallery(model, root_charts.stump_pages(model)[0]),
    ]
    for words in [
        *map(text, (str(each).replace("\\<", "&lt;") for each in marked_up)),
        closing_sentence(model),
    ]:
        assert f"{mse:.3f} (RMSE {mse**0.5:.3f} *<b>kg)" in words
    assert not any("<b>kg" in words for words in marked_up)
    assert "9.000 ± 1.000 (RMSE 3.000 " in cross_validated_line(Estimate(9, 1), data)
    assert readouts(model, 2, 4, Estimate(9, 1))["RMSE of each, in *<b>kg"] == "2.000 and 3.000"


def test_a_card_and_its_panel_round_alike():
    prices = model_on({"x": [1, 2, 3, 4], "y": [0.5, 0.5, 1000.5, 1000.5]}).tree
    assert Cards(prices)[0].impurity == "var 250000" and "variance 250000 " in text(heading(prices, 0))
    rare = model_on({"x": ["a", "b"] * 1000, "y": ["p"] * 1999 + ["q"]}).tree
    assert Cards(rare)[0].impurity == "entropy 0.006" and "entropy 0.006 " in text(heading(rare, 0))


@pytest.mark.parametrize(("name", "yes"), [("play_tennis", "Yes"), ("restaurant", "T"), ("titanic", "yes")])
def test_yes_has_one_colour_whichever_row_comes_first(name, yes):
    tree = model_of(name, max_depth=1).tree
    colour = dict(Cards(tree).legend())[yes]
    assert f'background:{colour}"></i>' in re.search(rf"<i [^>]*></i>\d+ {yes}<", heading(tree, 0))[0]
    for true_rows in (["00"], ["11"], ["00", "01", "10", "11"]):
        assert dict(Cards(boolean_tree(2, true_rows)).legend())["True"] == colour


def test_noise_and_held_out_rows_are_named_wherever_the_tree_shows():
    model = model_of("iris", label_noise=0.3, holdout=0.2)
    for words in (frame(Walkthrough(model), 0)["sentence"], tree_caption(model)):
        assert words.endswith("The targets have 30% label noise. 30 rows are held out.")
    for tree in (model.tree, model.grown):
        assert Cards(tree).legend()[-1] == ("with 30% label noise", None)
    assert "noise" not in tree_caption(model_of("iris")) + str(Cards(model_of("iris").tree).legend())


def test_the_warning_counts_the_rows_that_are_scored():
    assert few_rows_note(model_of("play_tennis")) == "An error measured on only 14 rows is rough."
    assert "30 rows" in few_rows_note(model_of("iris", holdout=0.2))
    assert few_rows_note(model_of("iris")) == ""


@pytest.fixture(scope="module")
def titanic():
    return model_of("titanic").grown


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.sampled_from([0.02, 0.2]), st.sampled_from([12, 60]))
def test_stubs_and_drawn_nodes_add_up_to_the_pruned_tree(titanic, seed, share, limit):
    random = np.random.default_rng(seed)
    pruned = titanic.cut(random.random(len(titanic.parent)) < share, 1)
    present = pruned.depth >= 0
    slots = fold(titanic, int(random.choice(pruned.nodes)), limit=limit)
    labels = stub_labels(titanic, slots, topmost_cuts(titanic, present))
    counts = [
        int(re.sub(r"\D", "", labels.get(at, slot.label))) if slot.folded else 1
        for at, slot in enumerate(slots)
        if present[slot.node]
    ]
    assert sum(counts) == present.sum()


def test_a_stub_promises_no_exact_count_while_cuts_are_to_come():
    walkthrough = Walkthrough(model_of("titanic", method="cost-complexity", alpha=0.002))
    during, after = (
        {
            node["stub"][0]
            for node in step_scene(walkthrough, step, "", limit=8).content["nodes"]
            if "stub" in node
        }
        for step in (walkthrough.growth_steps, len(walkthrough) - 1)
    )
    assert (during, after) == ({"u"}, {"+"})


def test_a_leaf_is_not_the_users_choice_of_test():
    model = model_of("play_tennis", forced=(Forced((), "Wind"),), max_depth=0)
    assert Cards(model.grown)[0].forced and not Cards(model.tree)[0].forced


def test_the_penalty_explains_why_c45_breaks_the_irises_tie():
    # Both part the setosas off. Petal width has fewer thresholds, and each pays log₂(thresholds) ÷ 150.
    said = sentence(model_of("iris"), model_of("iris", "c45"))
    own, rival, *paid = map(float, re.findall(r"\d\.\d{3}", said.partition("while")[2]))
    assert "after threshold penalties of" in said and paid[0] < paid[1]
    assert [own, rival] == pytest.approx([(0.918 - penalty) / 0.918 for penalty in paid], abs=0.002)


def test_a_pruned_node_is_not_said_to_stop():
    pruned = model_of("play_tennis", method="cost-complexity", alpha=0.3)
    assert "A had a test on Outlook, which was pruned because" in sentence(pruned, unpruned(pruned))
    cut = model_of("play_tennis", cut=((),))
    assert "A has a leaf because you cut the test on Outlook" in sentence(cut, unpruned(cut))


def test_a_feature_without_a_stump_is_named():
    model = model_on({"a": list("ppqq"), "rare": list("uuuv"), "y": list("nnyy")}, min_leaf=2)
    assert "Only one is possible here. rare cannot make two branches" in root_charts.stumps_sentence(model)


def stars(model):
    return root_charts.stump_gallery(model, root_charts.stump_pages(model)[0]).count("★")


@pytest.mark.parametrize(
    ("name", "algorithm", "starred", "words"),
    [
        ("xor", "id3", 0, "Both tie, with information gain 0.000. The algorithm leaves the root a leaf"),
        ("xor", "cart", 0, "Both tie, with Gini index 0.500. The algorithm takes the leftmost column, A."),
        ("iris", "id3", 2, "★ marks the 2 that tie for best."),
        ("play_tennis", "id3", 1, "★ marks the algorithm's choice."),
    ],
)
def test_a_star_marks_only_stumps_that_stand_out(name, algorithm, starred, words):
    model = model_of(name, algorithm)
    assert stars(model) == starred and words in root_charts.stumps_sentence(model)
