"""Edits by hand follow their nodes. The trees are Mitchell's PlayTennis: Outlook, then Humidity and Wind."""

from dataclasses import replace

import pytest

from dtree_app.workspace import catalogue
from dtree_app.workspace.carrying import carried, in_force, suited
from dtree_core import Bins, Forced, Settings, grow
from dtree_core.model import fit

TENNIS = catalogue.load("play_tennis")
SUNNY, RAIN = (0,), (2,)
EDITED = Settings(forced=(Forced(SUNNY, "Temperature"),), cut=(RAIN,))


def carry(settings, frame=TENNIS, earlier=EDITED):
    data = grow(frame).table.data

    def full(tried, on=data):
        return fit(on, tried.for_growth()).grown

    moved = carried(settings, full(earlier, grow(TENNIS).table.data), full)
    return in_force(moved, full(moved))


def test_edits_stay_where_the_same_tests_lead():
    assert carry(replace(EDITED, criterion="gini")) == replace(EDITED, criterion="gini")
    assert carry(EDITED, TENNIS.iloc[:-1]).forced == EDITED.forced


def test_edits_follow_their_categories_to_other_branches():
    rain_first = TENNIS.iloc[::-1].reset_index(drop=True).drop(columns="Day")  # Rain, Overcast, Sunny
    assert carry(EDITED, rain_first) == Settings(forced=(Forced((2,), "Temperature"),), cut=((0,),))


def test_edits_go_where_another_test_stands_above_them():
    assert carry(EDITED, TENNIS.drop(columns="Outlook")) == Settings()
    assert not carry(replace(EDITED, branching="subset")).edited_by_hand  # {Sunny, Rain} is neither


def test_an_edit_under_a_forced_test_follows_it():
    nested = Settings(forced=(Forced((), "Wind"), Forced((1,), "Temperature")), cut=((1, 0),))
    after = carry(replace(nested, ties="last"), earlier=nested)
    assert after.forced == nested.forced


def test_a_forced_test_goes_with_its_feature():
    assert carry(EDITED, TENNIS.drop(columns="Temperature")) == Settings(cut=(RAIN,))


@pytest.mark.parametrize(
    ("table", "settings", "named"),
    [
        ("cars", Settings.preset("c45"), "C4.5"),
        ("cars", Settings(method="merge"), "Merge"),
        ("iris", Settings(min_cv=0.1), "10%"),
        ("iris", Settings(criterion="std"), "deviation"),
        ("play_tennis", Settings(bins=(Bins("Wind", edges=(1.0,)),)), "Wind"),
    ],
)
def test_a_setting_that_the_table_cannot_use_is_dropped_and_named(table, settings, named):
    data = grow(catalogue.load(table), catalogue.entry(table).reading.target).table.data
    after, notices = suited(settings, data)
    assert after == Settings()
    assert named in notices[0]
