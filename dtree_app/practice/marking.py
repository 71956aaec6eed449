"""Marks a typed figure, and names the mistake behind a wrong one."""

import math
from dataclasses import dataclass

from dtree_app.practice.figures import read_number
from dtree_app.practice.slips import Key, Slip
from dtree_app.render.terms import capital
from dtree_core import display
from dtree_core.data import Task


@dataclass(frozen=True)
class Verdict:
    right: bool
    text: str
    """Plain text, not yet escaped."""
    slips: tuple[Slip, ...] = ()
    counts: bool = True
    """False where the student is only asked to type it again."""
    told: bool = False
    """The student was given the answer."""


def mark_figure(text: str, key: Key, name: str, task: Task) -> Verdict:
    """Impurities of classes need two decimals. A numeric target has any scale, so it needs three digits."""

    def unit_for(figure: float) -> float:
        return 0.01 if task == "classification" else min(_third_digit(figure), key.coarsest)

    coarsest = unit_for(key.value)
    typed, stated, wrong = read_number(text), statement(name, key), f"Not {text.strip()}."
    if typed.rounds(key.value, coarsest):
        return Verdict(True, stated)

    if slips := [slip for slip, figure in key.slips if typed.rounds(figure, unit_for(figure))]:
        return _diagnosis(wrong, slips)
    if any(way and typed.rounds(way, coarsest) and abs(way / key.value - 1) < 0.2 for way in _ways(key)):
        return Verdict(True, f"{stated} Yours differs only by rounding on the way.")
    if typed.is_vague(key.value, coarsest):
        return Verdict(False, "That is rounded too far to tell. Give more digits.", counts=False)
    if slips := [slip for slip, figure in key.slips if typed.is_near(figure, unit_for(figure))]:
        return _diagnosis(wrong, slips)
    if typed.is_near(key.value, 5 * coarsest):
        return Verdict(False, f"{wrong} It is close: keep four digits on the way and round at the end.")
    return Verdict(False, f"{wrong} Count this node's rows again, or take a hint.")


def statement(name: str, key: Key) -> str:
    return f"{capital(name)} is {display.figure(key.value)}."


def _ways(key: Key) -> tuple[float, ...]:
    """No rounding excuses a gain where there is none."""
    return key.on_the_way if key.value else ()


def _third_digit(value: float) -> float:
    return 10.0 ** (math.floor(math.log10(abs(value))) - 2) if value else 0.01


def _diagnosis(opening: str, slips: list[Slip]) -> Verdict:
    first, *others = distinct = tuple(dict.fromkeys(slips))
    if not others:
        return Verdict(False, f"{opening} {first}", distinct)
    return Verdict(
        False, f"{opening} Either of two mistakes gives that. (1) {first} (2) {others[0]}", distinct
    )
