"""What a viewer is working on, and how it is being shown."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, get_args

import pandas as pd

from dtree_app.files import catalogue
from dtree_core.algorithms import AlgorithmName
from dtree_core.errors import InputError
from dtree_core.order import Order
from dtree_core.reading import Note, Reading
from dtree_core.settings import STOPPING_FIELDS, Settings

HOME = "play_tennis"

OPTIONS: dict[str, Any] = {
    "order": "depth-first",
    "one_by_one": False,
    "lecture": False,
    "vote": False,
    "exercise": None,
}
"""How the walkthrough is shown, with the defaults. `exercise` is the seed of a practice table."""


@dataclass(frozen=True, eq=False)
class Work:
    title: str
    name: str | None
    """A bundled table's name. None for the user's own."""
    frame: pd.DataFrame
    file_notes: tuple[Note, ...] = ()
    reading: Reading = field(default_factory=Reading)
    settings: Settings = field(default_factory=Settings)


@cache
def bundled(name: str) -> Work:
    """Shared by all viewers: nothing in it is ever changed."""
    frame = catalogue.load(name)
    entry = catalogue.entries()[name]
    return Work(entry.title, name, frame, reading=entry.reading)


def check_option(name: str, value: Any) -> Any:
    if name == "order":
        valid = value in get_args(Order)
    elif name == "exercise":
        valid = value is None or (type(value) is int and value >= 0)
    else:
        valid = name in OPTIONS and isinstance(value, bool)
    if not valid:
        raise InputError(f"The option {name} cannot be {value!r}.")
    return value


def with_algorithm(settings: Settings, algorithm: AlgorithmName) -> Settings:
    """Another preset, on the same rows and bins and under the same stopping rules."""
    kept = ("bins", "holdout", "label_noise", "seed", *STOPPING_FIELDS)
    return Settings.preset(algorithm, **{name: getattr(settings, name) for name in kept})


def changed(settings: Settings, **changes: Any) -> Settings:
    """Edits by hand name their nodes by path, so those that a regrown tree might move are dropped."""
    new = replace(settings, **changes)
    if replace(new, forced=()).for_growth() == replace(settings, forced=()).for_growth():
        return new
    paths = {forced.path for forced in settings.forced}
    rooted = tuple(f for f in settings.forced if all(f.path[:depth] in paths for depth in range(len(f.path))))
    return replace(replace(new, forced=rooted, cut=(), restored=()), **changes)
