import json
import re

import numpy as np
import pytest

from dtree_app.render.panels.node_panel import node_panel
from dtree_app.render.panels.node_rows import row_table
from dtree_app.render.panels.pseudocode import current_lines, pseudocode, pseudocode_html
from dtree_app.render.viewer.frames import clicked_panel, frame
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.terms import TERMS
from dtree_app.render.working.gain_table import MOST_ROWS
from dtree_app.workspace import catalogue
from dtree_core.explain.steps import Phase, Walkthrough
from tests.paths import ROOT, TEXTBOOK
from tests.render.examples import HOSTILE, agrees, at, bundled, candidate, grown, table_of, text_of

COLUMNS = {
    "average_entropy": "Entropy after",
    "gain": "Information gain",
    "split_info": "Split information",
    "gain_ratio": "Gain ratio",
    "gini_index": "Gini index",
    "misclassification_index": "Misclassification index",
    "average_error": "Average error",
    "variance_reduction": "Variance reduction",
    "average_std": "SD after",
    "sdr": "SD reduction",
}


@pytest.mark.parametrize("path", sorted(TEXTBOOK.glob("*.json")), ids=lambda path: path.stem)
def test_every_printed_figure_is_the_textbook_one(path):
    model = bundled(path.stem)
    expected = {tuple(node["rows"]): node for node in json.loads(path.read_text("utf-8"))["nodes"]}
    nodes = [node for node in model.tree.nodes if model.tree.weight[node]]
    assert len(nodes) == len(expected)
    for node in nodes:
        known, panel = expected[tuple(Facts(model.grown, node).level.row)], node_panel(model, node)
        words = text_of(panel.partition("</h3>")[2].partition("</p>")[0]).split()
        names = (
            {"entropy": "entropy", "gini": "Gini"}
            if model.tree.data.classes
            else {"mean": "mean", "std": "SD"}
        )
        assert words[0] == str(known["n"])
        assert all(agrees(words[words.index(name) + 1], known[key]) for key, name in names.items())
        usable = {name: c for name, c in known["candidates"].items() if c["splittable"]}
        rows = table_of(panel) if usable else {}
        assert len(rows) == len(usable)
        for name, figures in usable.items():
            (label,) = (label for label in rows if f"{label} ".startswith(f"{name} "))
            assert ("★" in label) == (name == known["chosen"])
            assert ("tied" in label) == (name in known["tied"])
            shown = {key: rows[label][title] for key, title in COLUMNS.items() if title in rows[label]}
            assert len(shown) >= 4
            assert all(agrees(text, figures[key]) for key, text in shown.items())


def test_nothing_shows_before_its_step():
    model = bundled("play_tennis")
    assert "Outlook" not in at(model, phase=Phase.ROWS)["panel"]
    scored = at(model, phase=Phase.CANDIDATES)
    assert "0.247" in scored["panel"]
    assert "★" not in scored["panel"]
    assert "Outlook" not in scored["sentence"]
    vote = at(model, phase=Phase.CANDIDATES, hide_scores=True)
    assert vote["sentence"].endswith("?")
    assert list(table_of(vote["panel"])) == ["Outlook", "Temperature", "Humidity", "Wind"]
    assert {text for row in table_of(vote["panel"]).values() for text in row.values()} == {"?"}


def test_candidates_one_at_a_time_keep_the_best_so_far():
    walkthrough = Walkthrough(bundled("play_tennis"), one_by_one=True)
    sunny = walkthrough.step_of(1, Phase.CANDIDATES)
    # Mitchell: under Sunny, Temperature gains 0.570, Humidity 0.970 and Wind 0.019.
    assert list(table_of(frame(walkthrough, sunny)["panel"])) == ["Temperature best so far"]
    assert "beats Temperature (0.571)" in frame(walkthrough, sunny + 1)["sentence"]
    assert "Humidity (0.971) is still the best" in frame(walkthrough, sunny + 2)["sentence"]
    assert "0.971" not in str(table_of(frame(walkthrough, sunny + 1, hide_scores=True)["panel"]))


def test_with_missing_values_the_columns_still_add_up():
    # Quinlan (1993), page 29: the Outlook of day 12 is unknown.
    table = catalogue.load("play_tennis").copy()
    table.loc[11, "Outlook"] = None
    outlook = table_of(at(grown(table))["panel"])["Outlook ★"]
    titles = (
        "Known",
        "Entropy before",
        "Entropy after",
        "Information gain",
        "Split information",
        "Gain ratio",
    )
    assert [outlook[title] for title in titles] == ["92.9%", "0.961", "0.747", "0.199", "1.809", "0.110"]


@pytest.mark.parametrize(
    ("criterion", "title"),
    [("gain-ratio", "Gain ratio"), ("gini", "Gini gain"), ("misclassification", "Misclassification gain")],
)
def test_the_active_criterion_needs_no_click(criterion, title):
    panel = at(bundled("play_tennis", criterion=criterion))["panel"]
    assert text_of("<" + str(panel).partition('class="score"')[2].partition("</th>")[0]) == f"{title} ↑"


def test_a_close_lead_gets_more_digits():
    # The gains are 1 − H(0.3) = 0.11871 and about 0.11893, which three decimals would print alike.
    y = ["p"] * 5000 + ["q"] * 5000
    a = ["u"] * 3500 + ["v"] * 5000 + ["u"] * 1500
    b = ["u"] * 3501 + ["v"] * 5000 + ["u"] * 1499
    rows = table_of(at(grown({"a": a, "b": b, "y": y}, max_depth=1))["panel"])
    assert (rows["b ★"]["Information gain"], rows["a"]["Information gain"]) == ("0.1190", "0.1187")


def test_a_wide_table_is_capped_and_keeps_its_winner():
    x = np.random.default_rng(0).normal(size=(90, 200))
    model = grown({**{f"f{k}": x[k] for k in range(90)}, "y": np.where(x[77] > 0, "p", "q")})
    panel = at(model)["panel"]
    assert len(table_of(panel)) == MOST_ROWS
    assert next(iter(table_of(panel))).startswith("f77 ≤")
    assert f"{90 - MOST_ROWS} more tests" in panel
    facts, best = candidate(model, "f77")
    rows = row_table(facts, best.split)
    assert [rows.titles[at] for at in rows.tested] == ["f77"]
    assert sum(len(group.cells) for group in rows.groups) == 60


def test_a_cut_node_shows_what_it_passed_up():
    panel = node_panel(bundled("play_tennis", max_depth=1), 1)
    assert "The maximum depth of 1 is reached" in panel
    assert "★" not in panel
    assert table_of(panel)["Humidity"]["Information gain"] == "0.971"


def test_the_closing_panel_shares_out_the_gain():
    # Of 0.940 bits, Outlook removes 0.247, and Humidity and Wind each 5/14 × 0.971.
    panel = at(bundled("play_tennis"), phase=Phase.DONE)["panel"]
    shares = {name: row["Share of gain"] for name, row in table_of(panel).items()}
    assert shares == {"Humidity": "36.9%", "Wind": "36.9%", "Outlook": "26.2%"}
    assert "Never tested: Temperature." in panel
    assert "Never tested" not in at(bundled("diagonal", linear=True), phase=Phase.DONE)["panel"]


def test_rows_are_grouped_as_in_the_book():
    facts, outlook = candidate(bundled("play_tennis"), "Outlook")
    days = {g.title: [int(cells[0]) for cells in g.cells] for g in row_table(facts, outlook.split).groups}
    assert days == {
        "Outlook = Sunny: 2 Yes and 3 No": [1, 2, 8, 9, 11],
        "Outlook = Overcast: 4 Yes": [3, 7, 12, 13],
        "Outlook = Rain: 3 Yes and 2 No": [4, 5, 6, 10, 14],
    }


def test_users_text_stays_text_and_every_column_is_defined():
    panel = at(grown(HOSTILE))["panel"]
    assert "<script>" not in panel
    assert "<b>R&" not in panel
    rows = table_of(panel)
    assert {"<b>R&D</b> $x$ ★", "Màu 顏色 Цвет"} <= set(rows)
    definitions = {term.name.lower(): term.definition for term in TERMS.values()}
    assert all(definitions[title.lower()] in text_of(panel) for title in rows["Màu 顏色 Цвет"])


def test_the_pseudocode_follows_the_settings():
    def code(model):
        return "\n".join(line.text for line in pseudocode(Walkthrough(model)))

    id3, c45, cart = (code(bundled("play_tennis_numeric", name)) for name in ("id3", "c45", "cart"))
    assert ["below the average" in text for text in (id3, c45, cart)] == [False, True, False]
    assert ["gains nothing" in text for text in (id3, cart)] == [True, False]
    assert "the best two groups" in cart
    walkthrough = Walkthrough(bundled("play_tennis", max_depth=1))
    (line,) = current_lines(walkthrough, walkthrough.step_of(1, Phase.DECISION))
    assert pseudocode(walkthrough)[line].text == "if the depth is 1: return a leaf"


@pytest.mark.parametrize("name", catalogue.entries())
def test_every_step_of_every_table_renders_under_every_preset(name):
    for algorithm in ("id3", "cart", *["c45"] * bool(bundled(name).tree.data.classes)):
        walkthrough = Walkthrough(bundled(name, algorithm))
        for step in range(len(walkthrough)):
            shown = frame(walkthrough, step)
            assert shown["sentence"].endswith(".")
            assert len(shown["sentence"]) < 330
            assert not {"nan", "inf", "-0.000"} & set(text_of(shown["panel"].replace("<", " <")).split())
            assert current_lines(walkthrough, step), shown["sentence"]
        assert "<h3>Root</h3>" in clicked_panel(walkthrough, 0)


def test_the_algorithm_panel_points_to_a_file_that_exists():
    (path,) = re.findall("<code>(.*?)</code>", pseudocode_html(Walkthrough(bundled("play_tennis")), 0))
    assert (ROOT / path).name == "textbook.py"
    assert (ROOT / path).is_file()
