"""Picks a generated exercise in which two decimals tell right work from every usual mistake."""

from collections.abc import Iterator
from dataclasses import replace

from dtree_app.practice.attempt import Attempt
from dtree_app.practice.exercise import set_exercise
from dtree_app.practice.generator import LAST_SEED, generated_data
from dtree_app.practice.slips import AnswerKey
from dtree_core.settings import Settings

_LEAST_GAP = 0.015
"""Figures this far apart differ at two decimals, even if one is rounded and the other cut short."""
_MOST_TRIES = 100


def clear_seed(start: int, settings: Settings) -> int:
    """The first seed from `start` on that gives such an exercise, or `start` if none is near."""
    seeds = (seed % (LAST_SEED + 1) for seed in range(start, start + _MOST_TRIES))
    return next((seed for seed in seeds if _is_clear(seed, replace(settings, bins=()))), start)


def _is_clear(seed: int, settings: Settings) -> bool:
    keys = _keys(Attempt(set_exercise(generated_data(seed), settings)))
    return all(abs(wrong.exact - key.value) > _LEAST_GAP for key in keys for _, wrong in key.slips)


def _keys(attempt: Attempt) -> Iterator[AnswerKey]:
    while question := attempt.question:
        if question.key:
            yield question.key
        attempt.give_up()
