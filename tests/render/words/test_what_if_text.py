"""The sentences and pictures of Compare and of the decision surface. Figures are the books' own."""

import numpy as np
import pandas as pd
import pytest

from dtree_app.render.charts import root_charts
from dtree_app.render.charts.surface_chart import surface_figure, surface_notes
from dtree_app.render.panels.tree_summaries import quality
from dtree_app.render.templates import plain
from dtree_app.render.tree.drawing import so_far
from dtree_app.render.words.parting import Side, parting_sentence
from dtree_core.explain.steps import Walkthrough
from dtree_core.model import fit
from dtree_core.reading import Reading, prepare
from dtree_core.settings import Forced, Settings
from dtree_core.what_if.bootstrap import winning_roots
from dtree_core.what_if.comparison import first_parting, unpruned
from dtree_core.what_if.surface.plane import plane_for
from tests.bundled import model_of


def sentence(left, right):
    return parting_sentence(Side("A", left), Side("B", right), first_parting(left.tree, right.tree))


def model_on(columns, **changes):
    return fit(
        prepare(pd.DataFrame(columns), Reading(list(columns)[-1])).data, Settings(**changes), full=True
    )


def test_criteria_that_disagree_each_give_both_figures():
    assert sentence(model_of("vampires"), model_of("vampires", criterion="gain-ratio")) == (
        "They part at the root: A takes Shadow (information gain 0.454, against 0.348 for Garlic), "
        "while B takes Garlic (gain ratio 0.364, against 0.323 for Shadow)."
    )


def test_a_forced_test_stands_against_the_greedy_one():
    yours = model_of("play_tennis", forced=(Forced((), "Wind"),))
    assert sentence(yours, model_of("play_tennis")) == (
        "They part at the root: you chose Wind (information gain 0.048), "
        "while B takes Outlook (information gain 0.247)."
    )


def test_a_pruned_tree_gives_its_rule():
    model = model_of("play_tennis", max_depth=1)
    text = sentence(model, unpruned(model))
    assert text.startswith("They part under Outlook = Sunny: A stops because the maximum depth of 1")
    assert text.endswith("B takes Humidity (information gain 0.971).")


def test_presets_can_part_on_how_they_branch():
    text = sentence(model_of("play_tennis"), model_of("play_tennis", "cart"))
    assert "a branch for each category of Outlook" in text
    assert "only two branches, Outlook in {Sunny, Rain} (Gini index 0.357)" in text


def test_a_tie_is_named_as_the_cause():
    columns = {"p": list("aabb"), "q": list("ccdd"), "y": list("nnyy")}
    text = sentence(model_on(columns), model_on(columns, ties="last"))
    assert "tie with q and takes the leftmost column, p" in text
    assert "tie with p and takes the rightmost column, q" in text


def test_one_mistake_never_rounds_to_perfect():
    assert plain(quality(1e-5, model_of("play_tennis").tree.data)) == "99.999%"


def test_regions_are_cut_as_the_steps_advance():
    walkthrough = Walkthrough(model_of("points"))
    plane, counts = plane_for(walkthrough.model), []
    for step in range(len(walkthrough)):
        tree, waiting = so_far(walkthrough, step)
        fills = surface_figure(plane, tree, None, waiting).select_traces({"name": "regions"})
        counts.append(sum(int(np.isnan(trace.x).sum()) for trace in fills))
    assert counts == sorted(counts)
    assert set(counts) == set(range(1, walkthrough.model.tree.leaves[0] + 1))


def test_classes_differ_in_shape_as_well_as_colour():
    model = model_of("iris")
    markers = [t.marker for t in surface_figure(plane_for(model), model.tree).data if t.mode == "markers"]
    assert len({m.symbol for m in markers}) == len({m.color for m in markers}) == 3


def test_the_notes_say_what_is_held_fixed():
    """Fisher's irises have a median sepal of 5.8 by 3 cm."""
    model = model_of("iris")
    held = surface_notes(plane_for(model, (2, 3)), model.tree)[0]
    assert held.startswith("Held fixed") and "= 5.8" in held and "= 3" in held
    assert surface_notes(plane_for(model_of("points")), model_of("points").tree) == []


def test_one_feature_and_a_number_give_a_step_function():
    model = model_on({"x": [1, 2, 3, 4], "y": [0.5, 1.5, 7.5, 8.5]}, max_depth=1)
    (steps,) = surface_figure(plane_for(model), model.tree).select_traces({"name": "prediction"})
    assert set(steps.y[steps.x < 2.5]) == {1} and set(steps.y[steps.x > 2.5]) == {8}


@pytest.mark.parametrize("classes", [1, 2, 15])
def test_users_text_stays_text(classes):
    rows = np.arange(60)
    tags = [f"<i>{row % classes}" for row in rows]
    model = model_on({"<b>x": rows % 30 / 2, "<b>kind": [f"<u>{row % 7}" for row in rows], "<b>y": tags})
    shown = [
        str(surface_figure(plane_for(model), model.tree, 0).to_dict()),
        str(root_charts.roots_figure(model.tree.data, winning_roots(model)).to_dict()),
        *(root_charts.stump_gallery(model, page) for page in root_charts.stump_pages(model)),
    ]
    assert "&lt;b&gt;x" in shown[0]
    assert not any(tag in text for text in shown for tag in ("<i>0", "<u>", "<b>x", "<b>kind", "<b>y"))
