"""What to practise on, and the attempt that the workspace's moves lead to."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from dtree_app.practice import moves
from dtree_app.practice.attempt import Attempt
from dtree_app.practice.exercise import Exercise, set_exercise
from dtree_app.practice.fresh import clear_seed
from dtree_app.practice.generator import LAST_SEED
from dtree_app.practice.moves import Move
from dtree_app.render import escape
from dtree_app.render.words.terms import criterion_titles
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo, shelf
from dtree_app.workspace import edits, links
from dtree_app.workspace.plain import to_plain
from dtree_app.workspace.sources import digest_of
from dtree_app.workspace.workspace import HOME, bundled

_BARE: dict[str, Any] = {"label_visibility": "collapsed"}


@dataclass(frozen=True)
class Practice:
    attempt: Attempt
    play: Callable[[Move], None]
    """Makes a move, unless the attempt has moved on to another question since it was drawn."""


def choose_practice() -> Practice:
    """Draws the controls. Going to another page, table or measure and back loses no answers."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _choose_source()
        work, data = session.work(), session.table().data
        exercise = memo("exercise", (data, work.settings), lambda: set_exercise(data, work.settings))
        name = _name_of(exercise)
        _choose_measure(exercise)
        controls.button("Start again", session.edit, edits.with_moves, name, ())
        if work.exercise is not None:
            tip = "To see it solved, or to print it from Export."
            controls.button("Open in Grow", _open_in_grow, exercise, help=tip)
    if exercise.notes:
        st.caption(escape.markdown(" ".join(exercise.notes)))
    turn = _attempt(name, exercise).turn

    def play(move: Move) -> None:
        if _attempt(name, exercise).turn == turn:
            session.edit(edits.with_moves, name, (*edits.moves_of(session.workspace(), name), move))

    return Practice(_attempt(name, exercise), play)


def _name_of(exercise: Exercise) -> str:
    """By its rows and rules, so that answers outlast any edit that leaves those alone."""
    data = exercise.data
    columns = [(column.name, column.categories) for column in (*data.features, data.target)]
    described = links.compact([columns, to_plain(exercise.settings)]).encode()
    return digest_of(described + data.x.tobytes() + data.y.tobytes())[:16]


def _attempt(name: str, exercise: Exercise) -> Attempt:
    """The latest attempt is kept, so that a move does not make all the earlier ones again."""
    wanted, latest = edits.moves_of(session.workspace(), name), shelf("attempt", size=1)
    attempt, made = latest.pop(name, None) or (Attempt(exercise), ())
    if wanted[: len(made)] != made:
        attempt, made = Attempt(exercise), ()
    for move in wanted[len(made) :]:
        moves.make(attempt, move)
    latest[name] = (attempt, wanted)
    return attempt


def fresh_exercise() -> None:
    rules = edits.rules_only(session.work().settings)
    session.edit(edits.opening_exercise, clear_seed(1 + secrets.randbelow(9_999), rules))


def _open_in_grow(exercise: Exercise) -> None:
    session.rework(edits.with_settings, exercise.settings)
    session.go_to("grow")


def _choose_source() -> None:
    number = session.work().exercise

    def switch(is_fresh: bool) -> None:
        fresh_exercise() if is_fresh else session.edit(
            edits.opening, session.workspace().aside or bundled(HOME)
        )

    aside = session.workspace().aside or bundled(HOME)
    sources = {
        False: "This table" if number is None else escape.markdown(aside.title[:30]),
        True: "A fresh exercise",
    }
    look = _BARE | {"required": True}
    controls.select(
        st.segmented_control, "practice_source", "Practise on", sources, number is not None, switch, **look
    )
    if number is not None:
        look = _BARE | {"min_value": 0, "max_value": LAST_SEED, "width": 140}
        controls.field(
            st.number_input,
            "exercise",
            "Exercise number",
            number,
            lambda new: session.edit(edits.opening_exercise, new),
            **look,
        )
        controls.button("Another", fresh_exercise)


def _choose_measure(exercise: Exercise) -> None:
    controls.select(
        st.selectbox,
        "practice_measure",
        "Measure",
        criterion_titles(exercise.data.task),
        exercise.settings.criterion,
        lambda name: session.change(criterion=name),
        width=190,
        filter_mode=None,
        **_BARE,
    )
