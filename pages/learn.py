"""Learn: short lessons, each a few sentences around something live."""

import streamlit as st

from dtree_app.lessons.library import find_lessons, read_sections
from dtree_app.render import escape
from dtree_app.widgets.learn.live_pieces import PIECES
from dtree_app.widgets.learn.sections import choose_lesson, next_lesson, show_section
from dtree_app.widgets.state import session
from dtree_app.widgets.state.memory import memo
from dtree_core.errors import InputError

lessons, problem = find_lessons()
if problem:
    st.warning(escape.markdown(problem))
lesson = choose_lesson(lessons)
if session.work().file:
    st.caption(
        "A lesson's buttons open its own tables. Yours stays in the dataset menu, and Undo brings it back."
    )

try:
    with st.spinner("Working out the figures…"):
        sections = memo("lesson", lesson, lambda: read_sections(lesson, PIECES))
except InputError as error:
    st.error(escape.markdown(str(error)))
    sections = []
for at, section in enumerate(sections):
    show_section(section, f"lesson{list(lessons).index(lesson.name) + 1}_{at}")
    st.divider()

later = list(lessons.values())[list(lessons).index(lesson.name) + 1 :]
if later:
    next_lesson(later[0])
else:
    st.page_link("pages/practice.py", label="Now build a tree yourself")
