from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_app.workspace import links
from dtree_app.workspace.workspace import File, Screen, Work, bundled, exercise
from dtree_core import Bins, Forced, Settings
from dtree_core.reading import Reading


def test_a_plain_link_is_short():
    assert links.to_query(Screen(bundled("play_tennis"), step=3)) == {"dataset": "play_tennis", "step": "3"}


def test_everything_survives_a_link():
    settings = Settings.preset(
        "cart",
        max_depth=3,
        method="cost-complexity",
        alpha=1 / 3,
        bins=(Bins("Temperature", edges=(0.0, 10.5)),),
        forced=(Forced((0, 1), "Temperature", 27.5),),
        cut=((1,),),
    )
    reading = Reading(target="Wind", keep=("Day",), ignore=("Outlook", "Humidity"))
    work = replace(bundled("play_tennis_numeric"), settings=settings, reading=reading)
    choices = frozendict({"grow.panel": "surface", "grow.node": "2", "across": "Day"})
    screen = Screen(work, step=5, order="best-first", lecture=True, choices=choices)
    query = links.to_query(screen, {"panel": "surface", "node": "2", "across": "Day"})
    assert links.from_query(query) == links.Link(screen)


def test_a_link_can_clear_a_choice_of_the_catalogue():
    cleared = replace(bundled("votes"), reading=Reading())
    assert bundled("votes") != cleared
    assert links.from_query(links.to_query(Screen(cleared))).screen.work == cleared


@pytest.mark.parametrize("page", ["practice", "grow"])
def test_an_exercise_keeps_its_rules_on_any_page(page):
    screen = Screen(replace(exercise(7), settings=Settings.preset("cart", criterion="entropy")), page)
    assert links.from_query(links.to_query(screen), page).screen == screen


@pytest.mark.parametrize("table", [{"dataset": "iris"}, {"own": "table"}])
def test_a_released_link_to_an_exercise_opens_it_whatever_table_it_names(table):
    link = links.from_query({**table, "exercise": "7", "criterion": "gini"}, "practice")
    assert link == links.Link(Screen(replace(exercise(7), settings=Settings(criterion="gini")), "practice"))


def test_nothing_of_an_upload_goes_into_a_link():
    settings = Settings(forced=(Forced((), "secret"),))
    own = Work(
        "salaries", file=File("salaries.csv", "0"), reading=Reading(target="secret"), settings=settings
    )
    query = links.to_query(Screen(own, step=4), {"feature": "secret", "x.secret": "9", "panel": "rows"})
    assert query == {"own": "table", "panel": "rows"}
    assert links.from_query(query).is_of_own_table


@pytest.mark.parametrize(
    ("parts", "method", "unused"),
    [
        ({"alpha": "0.01"}, "cost-complexity", []),
        ({"pruning_share": "0.25"}, "reduced-error", []),
        ({"alpha": "0.01", "method": "merge"}, "merge", ["alpha"]),
        ({"alpha": "0.01", "confidence": "0.1"}, "cost-complexity", ["confidence"]),
    ],
)
def test_a_parameter_selects_its_method_or_is_named(parts, method, unused):
    link = links.from_query({"dataset": "iris", **parts})
    assert (link.screen.work.settings.method, list(link.unused)) == (method, unused)


@pytest.mark.parametrize("name", ["../tests/data/cases/single_class", "nope", "", "catalogue"])
def test_a_link_names_only_bundled_tables(name):
    link = links.from_query({"dataset": name, "step": "4"})
    assert (link.screen, list(link.unused)) == (Screen(bundled("play_tennis")), ["dataset"])


@pytest.mark.parametrize(
    "part", [{"step": "-1"}, {"max_depth": "deep"}, {"alpha": "NaN"}, {"target": "nope"}, {"order": "up"}]
)
def test_a_bad_part_is_left_out_and_named(part):
    link = links.from_query({"dataset": "iris", "algorithm": "cart", **part})
    assert link.screen == Screen(replace(bundled("iris"), settings=Settings.preset("cart")))
    assert link.unused.keys() == part.keys()


@given(
    st.dictionaries(
        st.sampled_from(sorted(links.KEYS - {"dataset", "exercise"})),
        st.text()
        | st.sampled_from(["1", "0.5", "[]", "[[0]]", "[{}]", "{}", "null", "true", "1e999", "9" * 400]),
    )
)
def test_any_link_opens(query):
    link = links.from_query(query)
    assert link.screen.work.name == "play_tennis"
    assert link.screen.step >= 0
    assert link.unused.keys() <= query.keys()
