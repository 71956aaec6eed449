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
    """False where the student is only asked for more digits."""


def mark_figure(text: str, key: Key, name: str, task: Task) -> Verdict:
    """Impurities of classes need two decimals. A numeric target has any scale, so it needs three digits."""
    typed = read_number(text)
    coarsest = 0.01 if task == "classification" else _third_digit(key.value)
    stated = statement(name, key)
    if typed.rounds(key.value, coarsest):
        return Verdict(True, stated)

    def unit_for(wrong: float) -> float:
        return coarsest if task == "classification" else _third_digit(wrong)

    if slips := [slip for slip, wrong in key.slips if typed.rounds(wrong, unit_for(wrong))]:
        return _diagnosis(slips)
    if any(way and typed.rounds(way, coarsest) and abs(way / key.value - 1) < 0.2 for way in _ways(key)):
        return Verdict(True, f"{stated} Yours differs only by rounding on the way.")
    if typed.is_vague(key.value, coarsest):
        return Verdict(False, "That is rounded too far to tell. Give three significant digits.", counts=False)
    if slips := [slip for slip, wrong in key.slips if typed.is_near(wrong, unit_for(wrong))]:
        return _diagnosis(slips)
    if typed.is_near(key.value, 5 * coarsest):
        return Verdict(False, "Close, but not right. Keep four digits on the way and round at the end.")
    return Verdict(False, f"{typed.value:g} is not right. Count this node's rows again, or take a hint.")


def statement(name: str, key: Key) -> str:
    return f"{capital(name)} is {display.figure(key.value)}."


def _ways(key: Key) -> tuple[float, ...]:
    """No rounding excuses a gain where there is none."""
    return key.on_the_way if key.value else ()


def _third_digit(value: float) -> float:
    return 10.0 ** (math.floor(math.log10(abs(value))) - 2) if value else 0.01


def _diagnosis(slips: list[Slip]) -> Verdict:
    first, *others = distinct = tuple(dict.fromkeys(slips))
    if not others:
        return Verdict(False, first, distinct)
    return Verdict(False, f"Two mistakes give that figure. (1) {first} (2) {others[0]}", distinct)
