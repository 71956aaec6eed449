"""What to practise on, and the attempts that this viewer has under way."""

import secrets
from dataclasses import replace
from typing import Any

import streamlit as st

from dtree_app.practice.attempt import Attempt
from dtree_app.practice.exercise import Exercise, set_exercise
from dtree_app.practice.generator import LAST_SEED, generate, generated_data
from dtree_app.render import escape
from dtree_app.render.terms import criterion_titles
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound, option
from dtree_app.widgets.memory import memo

_ATTEMPTS_KEPT = 6
_BARE: dict[str, Any] = {"label_visibility": "collapsed"}


def choose_attempt() -> Attempt:
    """Draws the controls. Going to another page, table or measure and back loses no answers."""
    work = session.work()
    if st.session_state.setdefault("practice_frame", work.frame) is not work.frame:
        st.session_state["practice_frame"] = work.frame
        session.set_option("exercise", None)  # choosing a table means wanting to work on it
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        seed = _choose_source()
        exercise = _exercise(seed)
        _choose_measure(exercise)
        again = st.button("Start again")
        if seed is not None and st.button(
            "Open in Grow", help="To see it solved, or to print it from Export."
        ):
            _open_as_table(seed, exercise)
    if exercise.notes:
        st.caption(escape.markdown(" ".join(exercise.notes)))

    # The frame is stored too, so that its id cannot pass to another.
    source = (id(work.frame), work.reading, work.settings.bins) if seed is None else seed
    attempts, key = st.session_state.setdefault("practice_attempts", {}), (source, exercise.settings)
    kept = attempts.pop(key, None)
    attempts[key] = kept if kept and not again else (Attempt(exercise), work.frame)
    while len(attempts) > _ATTEMPTS_KEPT:
        del attempts[next(iter(attempts))]
    return attempts[key][0]


def fresh_exercise() -> None:
    session.set_option("exercise", 1 + secrets.randbelow(9_999))


def _open_as_table(seed: int, exercise: Exercise) -> None:
    if own := session.own_work():
        session.notify(f"This exercise takes the place of your table, {own.title}. Undo brings it back.")
    session.open_table(f"Exercise {seed}", generate(seed), settings=exercise.settings)
    session.set_option("exercise", None)
    st.switch_page("pages/grow.py")


def _choose_source() -> int | None:
    if (session.option("exercise") or 0) > LAST_SEED:
        session.set_option("exercise", session.option("exercise") % (LAST_SEED + 1))
    seed: int | None = session.option("exercise")

    def switch(source: str) -> None:
        fresh_exercise() if source == "A fresh exercise" else session.set_option("exercise", None)

    sources = ("This table", "A fresh exercise")
    now = sources[seed is not None]
    bound(
        st.segmented_control, "practice_source", now, switch, "Practise on", sources, required=True, **_BARE
    )
    if seed is not None:
        option(st.number_input, "exercise", "Exercise number", 0, LAST_SEED, width=140, **_BARE)
        st.button("Another", on_click=fresh_exercise)
    return seed


def _exercise(seed: int | None) -> Exercise:
    if seed is not None:
        settings = replace(session.work().settings, bins=())
        return memo("exercise", (seed, settings), lambda: set_exercise(generated_data(seed), settings))
    data, settings = session.table().data, session.work().settings
    return memo("exercise", (data, settings), lambda: set_exercise(data, settings))


def _choose_measure(exercise: Exercise) -> None:
    titles = criterion_titles(exercise.data.task)
    bound(
        st.selectbox,
        "practice_measure",
        exercise.settings.criterion,
        lambda name: session.change(criterion=name),
        "Measure",
        list(titles),
        format_func=titles.get,
        width=190,
        filter_mode=None,
        **_BARE,
    )
