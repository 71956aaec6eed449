"""The choice of lesson, and a lesson's sections: text and buttons beside something live."""

from collections.abc import Mapping

import streamlit as st

from dtree_app.files import links
from dtree_app.lessons.buttons import Button
from dtree_app.lessons.calls import Call
from dtree_app.lessons.library import Section, Source
from dtree_app.render import escape
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound
from dtree_core.errors import InputError
from dtree_core.reading.choices import quoted

_TO_THE_TOP = "<script>/* {} */ document.querySelector('[data-testid=stMain]').scrollTo(0, 0)</script>"
"""The number makes each lesson's script a new one, so that it runs."""


def choose_lesson(lessons: Mapping[str, Source]) -> Source:
    """The link's lesson, or else the one that this viewer read last."""
    first = next(iter(lessons))
    name = st.query_params.get("lesson", st.session_state.get("last_lesson", first))
    titles = {
        name: f"{at} {escape.markdown(lesson.title)}" for at, (name, lesson) in enumerate(lessons.items(), 1)
    }
    asked, name = name, name if name in lessons else first
    _go_to(name)
    look = {"format_func": titles.get, "required": True, "label_visibility": "collapsed"}
    bound(st.pills, "lesson_menu", name, _go_to, "Lesson", list(titles), **look)
    if asked != name:
        st.info(escape.markdown(f"There is no lesson called {quoted(asked)}, so this is the first one."))
    if st.session_state.pop("lesson_turned", False):  # Streamlit would stay at the foot of the page
        st.html(_TO_THE_TOP.format(list(lessons).index(name)), unsafe_allow_javascript=True)
    return lessons[name]


def next_lesson(lesson: Source) -> None:
    def turn() -> None:
        _go_to(lesson.name)
        st.session_state["lesson_turned"] = True

    st.button(f"Next lesson: {escape.markdown(lesson.title)}", on_click=turn)


def _go_to(name: str) -> None:
    st.session_state["last_lesson"] = name
    if st.query_params.get("lesson") != name:
        st.query_params["lesson"] = name


def show_section(section: Section, key: str) -> None:
    if section.pieces and all(piece.name != "steps" for piece in section.pieces):
        text, live = st.columns([2, 3], gap="large")
    else:  # a walkthrough needs the page's whole width
        text, live = st.container(), st.container()
    with text:
        if section.heading:
            st.subheader(section.heading, anchor=False)
        st.markdown(section.markdown)
        with st.container(horizontal=True, gap="xsmall"):
            for at, button in enumerate(section.buttons):
                if st.button(button.label, key=f"{key}_button_{at}", type="secondary" if at else "primary"):
                    _open(button)
    if section.pieces:
        with live:
            _show_pieces(section.pieces, key)


@st.fragment
def _show_pieces(pieces: list[Call], key: str) -> None:
    at = 0
    if len(pieces) > 1:
        names = [piece.label or piece.name.replace("_", " ").capitalize() for piece in pieces]
        at = st.segmented_control(
            "Show",
            range(len(pieces)),
            default=0,
            required=True,
            format_func=names.__getitem__,
            label_visibility="collapsed",
            key=f"{key}_tab",
        )
    try:
        pieces[at](key=f"{key}_piece_{at}")
    except InputError as error:
        st.error(escape.markdown(f"This lesson's {pieces[at].name} cannot be shown. {links.message(error)}"))


def _open(button: Button) -> None:
    left = session.work()
    session.open_work(button.table.work, button.step(session.option("order"), session.option("one_by_one")))
    if left.name is None:
        session.notify(
            f"Your table, {left.title}, is kept. To go back to it, press Undo or find it in the dataset menu."
        )
    if button.page == "practice":
        session.set_option("exercise", None)
    view = {"view": button.view} if button.view else {}
    if button.page == "prune":  # there, a view is the slider whose error curve shows
        st.session_state.update(
            prune_stepping=False, prune_view="Errors", prune_slider=view.pop("view", None)
        )
    st.switch_page(f"pages/{button.page}.py", query_params=view)
