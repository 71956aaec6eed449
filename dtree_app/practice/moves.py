"""What a student does in an attempt, as plain values. Making the same moves again gives the same attempt."""

from dataclasses import dataclass
from typing import Literal

from dtree_app.practice.attempt import Attempt
from dtree_app.practice.marking import Verdict
from dtree_core.errors import InputError

MOST_MOVES = 5_000


@dataclass(frozen=True)
class Move:
    act: Literal["answer", "choose", "hint", "show_working", "give_up", "skip_to_choice"]
    text: str = ""
    """The figure that was typed."""
    option: int = 0
    """The position of the option that was chosen."""


def make(attempt: Attempt, move: Move) -> None:
    """A move that does not suit the question does nothing."""
    question = attempt.question
    if question is None:
        return
    if move.act == "choose":
        if 0 <= move.option < len(question.options):
            attempt.choose(move.option)
    elif move.act != "answer":
        getattr(attempt, move.act)()
    elif question.key:
        try:
            attempt.answer(move.text)
        except InputError as error:
            attempt.verdict = Verdict(False, str(error), counts=False)
