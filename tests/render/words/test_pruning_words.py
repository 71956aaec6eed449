"""What the Prune page and the cut steps say."""

import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from dtree_app.render.charts.error_curve import error_curve
from dtree_app.render.panels.cut_steps import cut_panel, cut_sentence
from dtree_app.render.panels.ghosts import pruned_node_panel, pruning_note
from dtree_app.render.viewer import pruning_controls as controls
from dtree_app.render.words.pruning_words import cut_working
from dtree_app.render.words.settings_text import RULES
from dtree_core.prediction import predict
from dtree_core.pruning.methods import Stop
from dtree_core.scoring.validation import Validation
from dtree_core.what_if.sweep import sweep, validated
from tests.core.pruning.tables import full_model, inner, leaves, noisy_frame, pruned_models, raising_model
from tests.paths import CASES, DATASETS


def text(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def play_tennis(**options):
    return full_model(pd.read_csv(DATASETS / "play_tennis.csv"), **options)


def test_cost_complexity_on_play_tennis():
    # Five pure leaves save the root's 0.940 bits: 0.235 for each of the four extra ones.
    model = play_tennis(alpha=0.3)
    assert cut_sentence(model, 1).startswith("The weakest link is the test on Outlook")
    panel = text(cut_panel(model, 1))
    assert "Leaves Cost α × leaves Total" in panel
    assert "5 0.000 1.500 1.500 As a leaf ★ 14/14 × 0.940 1 0.940 0.300 1.240" in panel
    assert "Effective α = (0.940 − 0.000) ÷ (5 − 1) = 0.235" in panel
    assert "5 training rows: 5 now wrong" in panel
    assert re.findall(r"(\d+) No No Yes", panel) == ["1", "2", "6", "8", "14"]


def test_error_and_size_on_play_tennis():
    panel = text(cut_panel(play_tennis(size_penalty=0.1), 1))
    assert "As a leaf ★ 5/14 1 0.357 0.100 0.457" in panel
    assert "Effective λ = (0.357 − 0.000) ÷ (5 − 1) = 0.089" in panel


def test_a_regression_cut():
    # The targets 0 and 2 have a variance of 1, and become their mean.
    model = full_model(pd.read_csv(CASES / "pruning_path_tie.csv"), task="regression", alpha=1)
    panel = text(cut_panel(model, 1))
    assert "As a leaf ★ 2/4 × 1.000 1 0.500" in panel
    assert "2 training rows: RMSE 0.000 before and 1.000 after, in y" in panel


def test_a_confidence_cut():
    frame = pd.DataFrame({"vote": list("n" * 6 + "y" * 9 + "uuu"), "party": list("d" * 15 + "drr")})
    model = full_model(frame, algorithm="c45", confidence=0.1)
    # With no errors, U = N(1 − 0.1^(1/N)): 1.91 for 6 rows and 2.03 for 9.
    panel = text(cut_panel(model, 1))
    assert "U(6, 0) + U(9, 0) + U(3, 1) = 1.91 + 2.03 + " in panel
    assert "As a leaf ★ U(18, 2)" in panel
    assert "Heaviest branch raised (vote = y)" in panel


def check_every_cut(model):
    for made, cut in enumerate(model.cuts, 1):
        before, after = model.after(made - 1), model.after(made)
        assert ("raises" in cut_sentence(model, made)) == (cut.raised is not None)
        shown = [float(choice.figure.replace(",", "")) for choice in cut_working(model, before, cut).choices]
        compared = [figure for figure in (cut.as_subtree, cut.as_leaf, cut.as_branch) if figure is not None]
        assert shown == pytest.approx(compared, abs=0.0051)
        rows = model.sample.pruning if cut.reason == Stop.REDUCED_ERROR else before.data
        changed = (~np.isclose(predict(before, rows.x), predict(after, rows.x), rtol=1e-12)).sum()
        assert (f"changes for {changed} " if changed else "changes its prediction") in cut_panel(model, made)


@settings(max_examples=80)
@given(pruned_models())
def test_each_cut_shows_the_figures_that_decided_it_and_counts_the_changed_rows(example):
    check_every_cut(example[1])


@pytest.mark.parametrize("gaps", [False, True])
def test_raising_is_explained(gaps):
    model = raising_model(gaps)
    check_every_cut(model)
    notes = [pruning_note(model, node) for node in model.grown.nodes]
    assert any("raised another branch" in note for note in notes)


@settings(max_examples=40)
@given(pruned_models())
def test_exactly_the_cut_and_removed_nodes_name_a_rule(example):
    _, model = example
    kept = inner(model.tree) | (leaves(model.tree) & leaves(model.grown))
    for node in model.grown.nodes[:12].tolist():
        assert bool(pruning_note(model, node)) == (node not in kept)
        assert pruning_note(model, node) in unescape(pruned_node_panel(model, node))


def test_a_ghost_under_two_cuts_names_both_rules():
    model = full_model(noisy_frame(), max_depth=2, cut=[()])
    ghost = model.grown.nodes[model.grown.depth[model.grown.nodes] == 3][0]
    assert pruning_note(model, ghost) == (
        "Cut above, at the root, by hand. Without that cut, the depth limit would still remove it."
    )


def test_users_text_stays_text():
    frame = pd.DataFrame({"<i>x": ["<u>", "<u>", "q"], "y": ["<s>", "<s>", "b"]})
    model = full_model(frame, alpha=1)
    assert not re.search("<[ius]>", cut_panel(model, 1) + pruned_node_panel(model, 1))


@pytest.mark.parametrize("name", RULES)
def test_a_sliders_labels_are_its_real_values(name):
    model = full_model(noisy_frame(rows=60, task="regression"))
    for position in controls.swept_positions(model, sweep(model, name), model.grown):
        if position.label != RULES[name].off:
            scale = 100 if position.label.endswith("%") else 1
            assert float(position.label.rstrip("%")) == pytest.approx(scale * position.value, rel=1e-12)
            assert len(position.label) <= 11


def test_the_curve_marks_the_position_and_has_a_band():
    model = play_tennis(max_depth=1)
    figure = error_curve(model, validated(sweep(model, "max_depth"), model, Validation(model))).to_dict()
    band, training, unseen = figure["data"]
    assert training["y"] == pytest.approx([5 / 14, 4 / 14, 0])
    assert (band["y"][-1], unseen["y"][0], band["y"][0]) == pytest.approx((0.229, 0.357, 0.485), abs=1e-3)
    assert figure["layout"]["shapes"][0]["x0"] == 1
