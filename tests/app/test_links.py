from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_app.files import links
from dtree_app.files.work import OPTIONS, Work, bundled, changed, with_algorithm
from dtree_core import Bins, Forced, Settings
from dtree_core.reading import Reading


def test_a_plain_link_is_short():
    assert links.to_query(bundled("play_tennis"), OPTIONS, 3) == {"dataset": "play_tennis", "step": "3"}


def test_everything_survives_a_link():
    settings = Settings.preset(
        "cart",
        max_depth=3,
        alpha=1 / 3,
        bins=(Bins("Temperature", edges=(0.0, 10.5)),),
        forced=(Forced((0, 1), "Temperature", 27.5),),
        cut=((1,),),
    )
    reading = Reading(target="Wind", keep=("Day",), ignore=("Outlook", "Humidity"))
    work = replace(bundled("play_tennis_numeric"), settings=settings, reading=reading)
    options = {"order": "best-first", "lecture": True, "exercise": 7}
    link = links.from_query(links.to_query(work, options, 5))
    assert (link.work.name, link.work.settings, link.work.reading) == (work.name, settings, reading)
    assert (link.options, link.step, link.problems) == (options, 5, ())


def test_a_link_can_clear_a_choice_of_the_catalogue():
    work = bundled("votes")
    cleared = replace(work, reading=Reading())
    assert work.reading != cleared.reading
    assert links.from_query(links.to_query(cleared, OPTIONS)).work.reading == Reading()


def test_nothing_of_an_upload_goes_into_a_link():
    own = Work("salaries", None, bundled("xor").frame, reading=Reading(target="secret"))
    query = links.to_query(replace(own, settings=Settings(forced=(Forced((), "secret"),))), OPTIONS, 4)
    assert query == {"own": "table"}
    assert "Upload it again" in links.from_query(query).problems[0]


@pytest.mark.parametrize("name", ["../tests/data/cases/single_class", "nope", "", "catalogue"])
def test_a_link_names_only_bundled_tables(name):
    link = links.from_query({"dataset": name, "step": "4"})
    assert (link.work.name, link.step, len(link.problems)) == ("play_tennis", 0, 1)


@pytest.mark.parametrize(
    "part", [{"step": "-1"}, {"max_depth": "deep"}, {"alpha": "NaN"}, {"target": "nope"}, {"order": "up"}]
)
def test_a_bad_part_is_left_out_and_named(part):
    link = links.from_query({"dataset": "iris", "algorithm": "cart", **part})
    assert (link.work.settings, link.work.reading) == (Settings.preset("cart"), bundled("iris").reading)
    assert len(link.problems) == 1


@given(
    st.dictionaries(
        st.sampled_from(sorted(links.KEYS - {"dataset"})),
        st.text()
        | st.sampled_from(["1", "0.5", "[]", "[[0]]", "[{}]", "{}", "null", "true", "1e999", "9" * 400]),
    )
)
def test_any_link_opens(query):
    link = links.from_query(query)
    assert link.work.name == "play_tennis"
    assert link.step >= 0


def test_regrowing_drops_only_the_edits_that_could_move():
    forced = (Forced((), "a"), Forced((0,), "b"), Forced((1, 0), "c"))
    settings = Settings(forced=forced, cut=((0, 0),))
    assert changed(settings, max_depth=4) == replace(settings, max_depth=4)
    assert changed(settings, criterion="gini") == Settings(criterion="gini", forced=forced[:2])


def test_another_algorithm_keeps_the_rows_and_the_stopping_rules():
    settings = with_algorithm(Settings(criterion="gini", holdout=0.3, max_depth=2), "c45")
    assert settings == Settings.preset("c45", holdout=0.3, max_depth=2)
