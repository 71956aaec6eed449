"""No edit silently discards another, and Undo brings back what went."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_app.practice.moves import Move
from dtree_app.workspace import edits, kept
from dtree_app.workspace.plain import to_plain
from dtree_app.workspace.sources import digest_of
from dtree_app.workspace.workspace import MOST_OWN_TABLES, File, Screen, Work, Workspace, bundled
from dtree_core import Bins, Forced, InputError, Settings
from dtree_core.reading import Reading


def at(step=0, **settings):
    return Workspace(Screen(replace(bundled("iris"), settings=Settings.preset(**settings)), step=step))


def upload(workspace, name, content=None):
    file = File(f"{name}.csv", digest_of((content or name).encode()))
    return edits.opening_file(workspace, Screen(Work(name, file=file)))


@pytest.mark.parametrize(
    "kept_settings",
    [
        {"method": "cost-complexity", "alpha": 0.01},
        {"holdout": 0.3, "max_depth": 2, "min_leaf": 5, "ties": "last", "linear": True},
        {"cut": ((1,),), "forced": (Forced((), "petal_width"),)},
    ],
)
@pytest.mark.parametrize("algorithm", ["c45", "cart"])
def test_another_algorithm_keeps_what_still_applies(kept_settings, algorithm):
    after = edits.with_algorithm(at(**kept_settings), algorithm)
    assert (after.work.settings, after.notices) == (Settings.preset(algorithm, **kept_settings), ())


def test_a_confidence_that_the_user_set_goes_on_pruning_under_another_algorithm():
    after = edits.with_algorithm(at(algorithm="c45", confidence=0.1), "id3")
    assert after.work.settings == Settings(method="confidence", confidence=0.1)


@pytest.mark.parametrize(
    ("settings", "edit", "named"),
    [
        ({"criterion": "gini"}, lambda w: edits.with_algorithm(w, "c45"), "Gini"),
        ({"method": "cost-complexity", "alpha": 0.25}, lambda w: edits.with_method(w, "merge"), "0.25"),
        ({"label_noise": 0.3}, lambda w: edits.opening_bundled(w, "xor"), "30% label noise"),
        ({"max_depth": 2}, lambda w: upload(w, "mine"), "Maximum depth"),
        (
            {"cut": ((1, 0), (1, 1))},
            lambda w: edits.by_hand(w, (1,), Settings(cut=((1,),))),
            "2 edits by hand",
        ),
        (
            {"bins": (Bins("a", edges=(1.0,)),)},
            lambda w: edits.with_cells(w, w.work, {"b": "b"}),
            "bins for a",
        ),
    ],
)
def test_what_an_edit_cannot_keep_is_named_and_undo_brings_it_back_at_its_step(settings, edit, named):
    before = at(step=7, **settings)
    after = edit(before)
    assert named in " ".join(after.notices)
    assert edits.undone(after).screen == before.screen


def test_a_table_opens_clean():
    opened = edits.opening_bundled(at(algorithm="cart", label_noise=0.3), "xor")
    assert opened.work == replace(bundled("xor"), settings=Settings.preset("cart"))


def test_own_tables_stay_apart_with_their_choices():
    first = upload(at(), "marks")
    first = edits.reworking(first, replace(first.work, reading=Reading(target="grade")))
    both = upload(first, "marks", "other cells")
    assert [(work.title, work.reading.target) for work in both.own] == [
        ("marks (2)", None),
        ("marks", "grade"),
    ]
    assert edits.undone(both).own == both.own[::-1]


def test_a_walkthrough_that_is_opened_again_leaves_the_changed_one_in_the_menu():
    changed = edits.changing(upload(at(), "talk"), max_depth=2)
    assert [work.settings.max_depth for work in upload(changed, "talk").own] == [None, 2]


def test_the_settings_of_a_table_that_was_set_aside_are_named_when_it_is_left_for_good():
    practising = edits.opening_exercise(at(max_depth=2), 7)
    assert edits.opening(practising, practising.aside).notices == ()
    assert "Maximum depth" in edits.opening_bundled(practising, "xor").notices[0]


def test_a_table_that_leaves_the_menu_is_named():
    workspace = at()
    for number in range(MOST_OWN_TABLES + 1):
        workspace = upload(workspace, f"t{number}")
    assert len(workspace.own) == MOST_OWN_TABLES
    assert "t0" in workspace.notices[0]


def test_an_exercise_takes_the_rules_and_sets_the_table_aside():
    before = at(algorithm="cart", criterion="entropy", max_depth=2)
    after = edits.opening_exercise(edits.opening_exercise(before, 7), 8)
    assert (after.work.settings, after.aside) == (Settings.preset("cart", criterion="entropy"), before.work)
    assert after.notices == ()


EDITS = st.sampled_from(
    [
        edits.undone,
        lambda w: edits.with_algorithm(w, "c45"),
        lambda w: edits.changing(w, forced=(Forced((0,), "a", 1.5),), max_depth=3),
        lambda w: edits.opening_bundled(w, "xor"),
        lambda w: edits.opening_exercise(w, 0),
        lambda w: edits.on_page(w, "prune"),
        lambda w: edits.choosing(w, {"view": "node", "across": "ă"}),
        lambda w: edits.with_moves(w, "key", (Move("answer", "0.5"), Move("choose", option=1))),
        *(lambda w, name=name: upload(w, name) for name in "abcdefghijklmnop"),
    ]
)


@given(st.lists(EDITS, max_size=50))
def test_any_workspace_comes_back_from_the_tab_as_it_was(some_edits):
    workspace = at()
    for edit in some_edits:
        workspace = edit(workspace)
    assert kept.workspace_from_plain(to_plain(workspace)) == workspace


@pytest.mark.parametrize(
    "screen",
    [
        {"work": {"title": "", "name": "../README"}},
        {"work": {"title": ""}},
        {"work": {"title": "", "name": "iris", "exercise": 1}},
        {"work": {"title": "", "exercise": 10**9}},
        {"work": {"title": "", "name": "iris", "settings": {"max_depth": -1}}},
        {"work": {"title": "", "name": "iris"}, "step": -1},
        {"work": {"title": "", "name": "iris"}, "page": "../app"},
        {"work": {"title": "", "name": "iris"}, "choices": {"grow.node": 1}},
    ],
)
def test_what_a_tab_sends_is_checked(screen):
    with pytest.raises(InputError):
        kept.workspace_from_plain({"screen": screen})


def test_a_file_from_a_tab_must_be_whole_and_within_the_limit(monkeypatch):
    content = b"a,b\n" * 1000
    text, digest = kept.packed(content), digest_of(content)
    assert kept.unpacked(text, digest) == content
    for damaged in (text[:20], "é", ""):
        with pytest.raises(InputError):
            kept.unpacked(damaged, digest)
    monkeypatch.setattr(kept.limits, "MAX_SAVED_BYTES", 3999)
    with pytest.raises(InputError):
        kept.unpacked(text, digest)


def test_a_table_whose_file_is_lost_is_named_and_the_others_stay():
    workspace = upload(upload(at(), "small"), "large")
    left = kept.with_files(workspace, [digest_of(b"small")], "")
    assert ([work.title for work in left.own], left.work.name) == (["small"], "play_tennis")
    assert "large" in left.notices[0]
