import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_app.render.charts.split_chart import split_chart
from dtree_app.render.panels.node_rows import row_table
from dtree_app.render.words.facts import Facts
from dtree_app.render.working.arithmetic import average_working, candidate_working, node_working
from dtree_app.workspace import catalogue
from dtree_app.workspace.edges import edges_text, parse_edges
from dtree_core.criteria import CRITERIA
from dtree_core.errors import InputError
from dtree_core.settings import Bins, Forced
from dtree_core.splits import CategorySplit
from tests.paths import TEXTBOOK
from tests.render.examples import HOSTILE, agrees, bundled, calculate, candidate, grown


def formulas(lines):
    return {line.label: " ".join(line.formula.pieces()) for line in lines if line.formula}


def remarks(lines):
    return " ".join(line.label for line in lines if line.formula is None)


def check_arithmetic(model, most_nodes):
    """Returns how many lines it checked."""
    tree, checked = model.grown, 0
    criteria = [name for name in CRITERIA if CRITERIA[name].task == tree.data.task]
    for node in tree.nodes[:most_nodes]:
        facts = Facts(tree, node)
        lines = average_working(facts)
        for criterion in criteria:
            lines += node_working(facts, criterion)
            for test in dict.fromkeys(filter(None, (facts.table.chosen, *facts.ranked[-2:]))):
                lines += candidate_working(facts, test, criterion)
        for formula in (line.formula for line in lines if line.formula and line.formula.arithmetic):
            assert agrees(formula.result, calculate(" ".join(formula.arithmetic))), formula
            checked += 1
    return checked


def test_outlook_is_worked_as_in_mitchell():
    facts, outlook = candidate(bundled("play_tennis"), "Outlook")
    (entropy,) = formulas(node_working(facts)).values()
    assert entropy.endswith(r"- \frac{9}{14} \log_2 \frac{9}{14} - \frac{5}{14} \log_2 \frac{5}{14} = 0.940")
    lines = formulas(candidate_working(facts, outlook, "gain-ratio"))
    assert lines["Entropy after"].endswith(
        r"\frac{5}{14} \cdot 0.971 + \frac{4}{14} \cdot 0.000 + \frac{5}{14} \cdot 0.971 = 0.694"
    )
    # At three decimals the difference would be 0.246.
    assert lines["Information gain"].endswith("= 0.9403 - 0.6935 = 0.247")
    assert lines["Split information"].endswith("= 1.577")
    assert lines["Gain ratio"].endswith("= 0.156")


@pytest.mark.parametrize(
    ("name", "algorithm", "changes"),
    [
        ("restaurant", "id3", {}),
        ("image_type", "cart", {}),
        ("points", "id3", {"forced": (Forced((), "x1", 0.42),)}),
        ("play_time", "id3", {}),
        ("play_time", "cart", {"criterion": "std"}),
        ("votes", "c45", {}),
        ("penguins", "c45", {}),
        ("penguins", "cart", {"branching": "one-vs-rest", "linear": True}),
        ("iris", "id3", {"bins": (Bins("petal length (cm)", "width", count=40),)}),
        ("cars", "cart", {"linear": True, "max_depth": 3}),
    ],
)
def test_each_line_gives_its_printed_result(name, algorithm, changes):
    assert check_arithmetic(bundled(name, algorithm, **changes), 10) > 40


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(["id3", "c45", "cart"]), st.sampled_from([0, 1e-7, 1, 1e9]))
def test_each_line_gives_its_printed_result_on_any_table(seed, algorithm, scale):
    random = np.random.default_rng(seed)
    rows = int(random.integers(12, 60))
    numbers = np.where(random.random(rows) < 0.2, np.nan, random.normal(size=rows).round(2))
    columns = {"n": numbers, "c": random.choice(["a", "b", "c", None], rows)}
    regression = bool(scale) and algorithm != "c45"
    columns["y"] = random.normal(size=rows) * scale if regression else random.choice(list("pqr"), rows)
    model = grown(columns, algorithm=algorithm)
    assert check_arithmetic(model, 5)
    for test in (facts := Facts(model.grown, 0)).table.candidates:
        assert sum(len(group.cells) for group in row_table(facts, test.split).groups) == rows
        assert split_chart(facts, test).to_json()


def test_the_working_says_where_each_kind_of_test_comes_from():
    def origin(name, feature, algorithm="id3", **changes):
        return remarks(candidate_working(*candidate(bundled(name, algorithm, **changes), feature)))

    assert "0.35 gives 0.396" in origin("points", "x2")
    assert "All 3 ways" in origin("penguins", "island", "cart")
    assert "in order by their share" in origin("restaurant", "Type", "cart")
    assert "against the rest" in origin("restaurant", "Type", branching="one-vs-rest")
    assert "at your edges (0.3 and 0.6)" in origin("points", "x1", bins=(Bins("x1", edges=(0.3, 0.6)),))
    facts = Facts(bundled("diagonal", linear=True).grown, 0)
    assert "logistic regression" in remarks(candidate_working(facts, facts.table.best))


def test_the_chart_shows_the_books_counts_and_every_thresholds_gain():
    bars = split_chart(*candidate(bundled("play_tennis"), "Outlook")).data
    assert {bar.name: list(bar.y) for bar in bars} == {"Yes": [2, 4, 3], "No": [3, 0, 2]}
    root = json.loads((TEXTBOOK / "points.json").read_text())["nodes"][0]
    expected = root["candidates"]["x2"]["all_thresholds"]
    *bars, curve, star = split_chart(*candidate(bundled("points"), "x2")).data
    assert sum(sum(bar.y) for bar in bars) == 10
    assert list(curve.x) == pytest.approx([cut["threshold"] for cut in expected])
    assert list(curve.y) == pytest.approx([cut["gain"] for cut in expected])
    assert list(star.x) == [0.35]


def test_the_chart_of_a_numeric_target_shows_each_branchs_mean():
    _, means = split_chart(*candidate(bundled("play_time"), "Outlook")).data
    assert list(means.y[::3]) == pytest.approx([35.6, 48.75, 41.4])


@pytest.mark.parametrize("name", catalogue.entries())
def test_every_chart_is_valid_plotly(name):
    from plotly.graph_objects import Figure

    facts = Facts(bundled(name, "cart").grown, 0)
    kinds = {isinstance(test.split, CategorySplit): test for test in facts.table.candidates}
    for test in kinds.values():
        assert Figure(split_chart(facts, test).to_dict()).data
        assert not split_chart(facts, test, scored=False).layout.shapes


def test_a_chart_escapes_users_text():
    chart = split_chart(*candidate(grown(HOSTILE), "<b>R&D</b> $x$")).to_dict()
    assert chart["layout"]["xaxis"]["title"]["text"] == "&lt;b&gt;R&amp;D&lt;/b&gt; $x$"
    assert "<script>" not in str(chart)


@pytest.mark.parametrize("text", ["0, 10, 20", "20 10 0", "0;10;20", "0,10,20", "[0, 1e1, 20.0, 20]"])
def test_edges_are_read_as_people_type_them(text):
    assert parse_edges(text) == (0, 10, 20)


@pytest.mark.parametrize("text", ["", "1,5", "1,000", "1,5; 2,5", "ten", "nan", "1e999", "2024-01-31"])
def test_doubtful_edges_are_refused(text):
    with pytest.raises(InputError):
        parse_edges(text)


def test_dates_as_edges():
    assert parse_edges("1970-02-01, 1970-01-02T12:00", is_date=True) == (1.5, 31)
    assert parse_edges(edges_text((1.5, 31), is_date=True), is_date=True) == (1.5, 31)
    with pytest.raises(InputError, match="not a date"):
        parse_edges("2024-02-30", is_date=True)
