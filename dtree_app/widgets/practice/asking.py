"""An attempt on the page: the question, the node's rows, and the student's tree."""

from pathlib import Path
from typing import Any

import streamlit as st

from dtree_app.practice.attempt import Attempt
from dtree_app.practice.moves import Move
from dtree_app.practice.questions import Quiz, Topic
from dtree_app.practice.sheet import closing_words, figures_html, node_rows
from dtree_app.render import escape
from dtree_app.render.panels.node_rows import row_table_html
from dtree_app.render.panels.pieces import wrap
from dtree_app.render.templates import html, markdown
from dtree_app.render.tree.drawing import small_svg
from dtree_app.render.words import phrases
from dtree_app.widgets.practice.setup import Practice, fresh_exercise
from dtree_app.widgets.shared.showing import show_html
from dtree_app.widgets.state import controls

STYLE = Path(__file__).with_suffix(".css")
# By the second click of a double click, the next question's button may lie under the pointer.
_ONE_PRESS = """<script>
window.onePress ??= (event) => {
  if (event.detail > 1 && event.target.closest(".st-key-practice_question button")) event.stopPropagation();
};
addEventListener("click", onePress, { capture: true });
</script>"""


def ask(practice: Practice) -> None:
    attempt, question = practice.attempt, practice.attempt.question
    where = phrases.where(attempt.tree, attempt.node) if question else "Your tree is finished"
    st.subheader(escape.markdown(where), anchor=False)
    if question is None:
        st.markdown(closing_words(attempt))
        controls.button("Try a fresh exercise", fresh_exercise, type="primary")
    elif question.key:
        # One form for all questions, so that the cursor stays in its box.
        with st.form("practice_form", clear_on_submit=True, border=False):
            st.markdown(markdown(t"**{question.prompt}**"))
            with st.container(horizontal=True, gap="xsmall", wrap=False):
                look: dict[str, Any] = {"label_visibility": "collapsed", "autocomplete": "off"}
                st.text_input(
                    "Your answer", key="practice_answer", placeholder="Such as 0.125 or 1/8", **look
                )
                controls.button("Check", _check, practice, widget=st.form_submit_button, type="primary")
    else:
        with st.container():
            st.markdown(markdown(t"**{question.prompt}**"))
            with st.container(horizontal=True, gap="xsmall"):
                for at, option in enumerate(question.options):
                    _button(practice, escape.markdown(option.label), Move("choose", option=at))
    if verdict := attempt.verdict:
        show = st.success if verdict.right else st.error if verdict.counts else st.warning
        opening = "**Right.** " if verdict.right and not verdict.told else ""
        (st.info if verdict.told else show)(opening + escape.markdown(verdict.text))
    if question:
        _offer_help(practice, question)
    st.html(_ONE_PRESS, unsafe_allow_javascript=True)


def show_rows(attempt: Attempt) -> None:
    with st.container(key="practice_rows"):
        show_html(wrap(row_table_html(node_rows(attempt))))


def show_tree(attempt: Attempt) -> None:
    tree, waiting = attempt.so_far()
    svg = small_svg(tree, waiting, current=attempt.node if attempt.question else None)
    st.markdown(html(t'<div class="practice-tree">{svg}</div>'), unsafe_allow_html=True)


def show_figures(attempt: Attempt) -> None:
    if attempt.question and attempt.knows_impurity:
        show_html(figures_html(attempt))


def _offer_help(practice: Practice, question: Quiz) -> None:
    attempt = practice.attempt
    for hint in question.hints[: attempt.hints]:
        st.markdown(markdown(t"*Hint:* {hint}"))
    with st.container(horizontal=True):
        if attempt.hints < len(question.hints):
            _button(practice, "Another hint" if attempt.hints else "Hint", Move("hint"), quiet=True)
        if attempt.shows_working:
            _button(practice, "Go on", Move("give_up"))
        elif question.key:
            _button(practice, "Show the working", Move("show_working"), quiet=True)
        else:
            _button(practice, "Show the answer", Move("give_up"), quiet=True)
        if question.kind in (Topic.IMPURITY, Topic.THRESHOLD, Topic.SCORE):
            _button(practice, "Skip to the choice", Move("skip_to_choice"), quiet=True)


def _button(practice: Practice, label: str, move: Move, quiet: bool = False) -> None:
    key = f"practice_{practice.attempt.turn}_{move.act}_{move.option}"
    controls.button(label, practice.play, move, key=key, type="tertiary" if quiet else "secondary")


def _check(practice: Practice) -> None:
    if text := st.session_state["practice_answer"].strip():
        practice.play(Move("answer", text[:200]))
