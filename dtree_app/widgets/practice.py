"""An attempt on the page: the question, the node's rows, and the student's tree."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from dtree_app.practice.attempt import Attempt
from dtree_app.practice.marking import Verdict
from dtree_app.practice.questions import Kind, Question
from dtree_app.practice.sheet import closing_words, figures_html, node_rows
from dtree_app.render import escape, phrases
from dtree_app.render.drawing import small_svg
from dtree_app.render.markup import wrap
from dtree_app.render.rows import row_table_html
from dtree_app.widgets.node_tabs import show_html
from dtree_app.widgets.practice_setup import fresh_exercise
from dtree_core.errors import InputError

STYLE = Path(__file__).with_suffix(".css")


def ask(attempt: Attempt) -> None:
    question = attempt.question
    where = phrases.where(attempt.tree, attempt.node) if question else "Your tree is finished"
    st.subheader(escape.markdown(where), anchor=False)
    if question is None:
        st.markdown(closing_words(attempt))
        st.button("Try a fresh exercise", on_click=fresh_exercise, type="primary")
    elif question.key:
        # One form for all questions, so that the cursor stays in its box.
        with st.form("practice_form", clear_on_submit=True, border=False):
            st.markdown(f"**{escape.markdown(question.prompt)}**")
            with st.container(horizontal=True, gap="xsmall", wrap=False):
                look: dict[str, Any] = {"label_visibility": "collapsed", "autocomplete": "off"}
                st.text_input(
                    "Your answer", key="practice_answer", placeholder="Such as 0.125 or 1/8", **look
                )
                st.form_submit_button("Check", on_click=_check, args=[attempt], type="primary")
    else:
        with st.container():
            st.markdown(f"**{escape.markdown(question.prompt)}**")
            with st.container(horizontal=True, gap="xsmall"):
                for at, option in enumerate(question.options):
                    _button(attempt, escape.markdown(option.label), f"option_{at}", attempt.choose, at)
    if verdict := attempt.verdict:
        show = st.success if verdict.right else st.error if verdict.counts else st.warning
        opening = "**Right.** " if verdict.right and not verdict.told else ""
        (st.info if verdict.told else show)(opening + escape.markdown(verdict.text))
    if question:
        _offer_help(attempt, question)


def show_rows(attempt: Attempt) -> None:
    with st.container(key="practice_rows"):
        show_html(wrap(row_table_html(node_rows(attempt))))


def show_tree(attempt: Attempt) -> None:
    tree, waiting = attempt.so_far()
    svg = small_svg(tree, waiting, current=attempt.node if attempt.question else None)
    st.markdown(f'<div class="practice-tree">{svg}</div>', unsafe_allow_html=True)


def show_figures(attempt: Attempt) -> None:
    if attempt.question and attempt.knows_impurity:
        show_html(figures_html(attempt))


def _offer_help(attempt: Attempt, question: Question) -> None:
    for hint in question.hints[: attempt.hints]:
        st.markdown(f"*Hint:* {escape.markdown(hint)}")
    with st.container(horizontal=True):
        if attempt.hints < len(question.hints):
            _button(attempt, "Another hint" if attempt.hints else "Hint", "hint", attempt.hint, quiet=True)
        if attempt.shows_working:
            _button(attempt, "Go on", "on", attempt.give_up)
        elif question.key:
            _button(attempt, "Show the working", "working", attempt.show_working, quiet=True)
        else:
            _button(attempt, "Show the answer", "answer", attempt.give_up, quiet=True)
        if question.kind in (Kind.IMPURITY, Kind.THRESHOLD, Kind.SCORE):
            _button(attempt, "Skip to the choice", "skip", attempt.skip_to_choice, quiet=True)


def _button(
    attempt: Attempt, label: str, key: str, act: Callable[..., object], *args: int, quiet: bool = False
) -> None:
    """A second click on it, made before the page has caught up, must not answer the next question."""
    question = attempt.question

    def press() -> None:
        if attempt.question is question:
            act(*args)

    key = f"practice_{attempt.turn}_{key}"
    st.button(label, key=key, on_click=press, type="tertiary" if quiet else "secondary")


def _check(attempt: Attempt) -> None:
    text = st.session_state["practice_answer"]
    if text.strip() and attempt.question and attempt.question.key:
        try:
            attempt.answer(text)
        except InputError as error:
            attempt.verdict = Verdict(False, str(error), counts=False)
