"""Marks a typed figure, and names the mistake behind a wrong one."""

import math
from dataclasses import dataclass

import numpy as np

from dtree_app.practice.pencil import Figure
from dtree_app.practice.slips import AnswerKey, Slip
from dtree_app.practice.typed_numbers import Typed, read_number
from dtree_app.render.words.terms import capital
from dtree_core.data import Task
from dtree_core.text import display


@dataclass(frozen=True)
class Verdict:
    """How an answer was marked, and what the student is told."""

    right: bool
    text: str
    """Plain text, not yet escaped."""
    slips: tuple[Slip, ...] = ()
    counts: bool = True
    """False where the student is only asked to type it again."""
    told: bool = False
    """The student was given the answer."""


_TOO_COARSE = Verdict(False, "That is rounded too far to tell. Give more digits.", counts=False)
_AMBIGUOUS = Verdict(
    False,
    "Right work and a common mistake can both give that. Give another digit, keeping four places on the way.",
    counts=False,
)
_CLOSE = Verdict(False, "That is close. Keep four places on the way, and round at the end.", counts=False)


def mark_figure(text: str, key: AnswerKey, name: str, task: Task) -> Verdict:
    """The verdict on a typed figure. Classes need two decimals; a numeric target three digits."""

    def unit_for(figure: float) -> float:
        return 0.01 if task == "classification" else min(_third_digit(figure), key.coarsest)

    typed, coarsest, stated = read_number(text), unit_for(key.value), statement(name, key)
    if typed.is_exactly(key.value, coarsest):
        return Verdict(True, stated)

    def explains(figure: Figure, roughly: bool) -> bool:
        unit = unit_for(figure.exact)
        if typed.rounds(figure.careful, unit):
            return True
        return roughly and (typed.cuts_short(figure.exact, unit) or typed.rounds(figure.rough, unit))

    # Two places scatter so widely that they cast no doubt on an answer that careful work gives.
    is_careful = typed.rounds(key.work.careful, coarsest)
    mistakes = [(slip, wrong) for slip, wrong in key.slips if explains(wrong, roughly=not is_careful)]
    if typed.rounds(np.array([key.value]), coarsest / 10):  # nor do three, on one with a digit to spare
        mistakes = [
            (slip, wrong) for slip, wrong in mistakes if typed.rounds(np.array([wrong.exact]), coarsest)
        ]
    is_plain = typed.rounds(np.array([key.value]), coarsest) or typed.cuts_short(key.value, coarsest)
    if is_careful or is_plain or typed.rounds(key.work.rough, coarsest):
        if not typed.value:  # a gain that is rounded away would call for a leaf
            return _TOO_COARSE
        if any(_can_be_told(wrong, key) for _, wrong in mistakes):
            return _AMBIGUOUS
        return Verdict(True, stated if is_plain else f"{stated} Yours differs only by rounding on the way.")
    if typed.is_vague(key.value, coarsest):
        return _TOO_COARSE
    mistakes.sort(key=lambda mistake: abs(mistake[1].exact - typed.value))
    named = (
        slip for slip, wrong in mistakes if explains(wrong, _is_no_fluke(typed, wrong, unit_for(wrong.exact)))
    )
    if slips := tuple(dict.fromkeys(named)):
        return Verdict(False, f"Not {text.strip()}. {_diagnosis(slips)}", slips)
    if key.work.rough.min() < typed.value < key.work.rough.max():
        return _CLOSE
    return Verdict(False, f"Not {text.strip()}. Count this node's rows again, or take a hint.")


def statement(name: str, key: AnswerKey) -> str:
    return f"{capital(name)} is {display.figure(key.value)}."


def _is_no_fluke(typed: Typed, mistake: Figure, coarsest: float) -> bool:
    """Whether rough work may explain the answer. It can reach almost any third decimal nearby."""
    return round(typed.value, 2) == typed.value or abs(typed.value - mistake.exact) <= coarsest / 2


def _can_be_told(mistake: Figure, key: AnswerKey) -> bool:
    """Whether the mistake moves the figure further than rounding to three places does."""
    return bool(abs(mistake.exact - key.value) > abs(key.work.careful - key.value).max())


def _third_digit(value: float) -> float:
    return 10.0 ** (math.floor(math.log10(abs(value))) - 2) if value else 0.01


def _diagnosis(slips: tuple[Slip, ...]) -> str:
    if len(slips) == 1:
        return slips[0]
    numbered = " ".join(f"({at}) {slip}" for at, slip in enumerate(slips, 1))
    return f"Any one of these mistakes gives that. {numbered}"
