"""The choice of lesson, and a lesson's sections: text and buttons beside something live."""

from collections.abc import Mapping

import streamlit as st

from dtree_app.lessons.buttons import Button
from dtree_app.lessons.calls import Call
from dtree_app.lessons.library import LessonFile, Section
from dtree_app.render import escape
from dtree_app.render.templates import markdown
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.running import fragment
from dtree_app.workspace import edits, links
from dtree_core.errors import InputError


def choose_lesson(lessons: Mapping[str, LessonFile]) -> LessonFile:
    name = session.choice("lesson", lambda text: lessons[text].name, "") or next(iter(lessons))
    titles = {name: markdown(t"{at} {lesson.title}") for at, (name, lesson) in enumerate(lessons.items(), 1)}
    look = {"required": True, "label_visibility": "collapsed"}
    controls.select(
        st.pills,
        "lesson_menu",
        "Lesson",
        titles,
        name,
        lambda new: session.edit(edits.on_lesson, new),
        **look,
    )
    return lessons[name]


def next_lesson(lesson: LessonFile) -> None:
    controls.button(markdown(t"Next lesson: {lesson.title}"), session.edit, edits.on_lesson, lesson.name)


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
                controls.button(
                    button.label,
                    _open,
                    button,
                    key=f"{key}_button_{at}",
                    type="secondary" if at else "primary",
                )
    if section.pieces:
        with live:
            _show_pieces(section.pieces, key)


@fragment
def _show_pieces(pieces: list[Call], key: str) -> None:
    at = 0
    if len(pieces) > 1:
        names = [piece.label or piece.name.replace("_", " ").capitalize() for piece in pieces]
        titles = {str(at): name for at, name in enumerate(names)}
        at = int(controls.choice(st.segmented_control, key, "Show", titles))
    try:
        pieces[at](key=f"{key}_{at}")
    except InputError as error:
        st.error(escape.markdown(f"This lesson's {pieces[at].name} cannot be shown. {links.message(error)}"))


def _open(button: Button) -> None:
    screen = session.screen()
    session.go_to(button.page)
    session.edit(edits.opening, button.table.work, button.step(screen.order, screen.one_by_one))
    if button.page == "prune":  # there, a view is the slider whose error curve shows
        session.choose(cut_by_cut=None, view=None, more=None, slider=button.view)
    else:
        session.choose(view=button.view)
    if screen.work.file:
        way_back = "To go back to it, press Undo or find it in the dataset menu."
        session.edit(edits.saying, f"Your table, {screen.work.title}, is kept. {way_back}")
