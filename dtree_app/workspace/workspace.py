"""All that a user has chosen, as one immutable value. It holds no cells: it names its tables."""

from dataclasses import dataclass
from typing import Literal

from dtree_app.practice.moves import Move
from dtree_app.workspace import catalogue
from dtree_core.explain.steps import Order
from dtree_core.reading import Reading, Remedy
from dtree_core.settings import Settings

Page = Literal["grow", "prune", "predict", "learn", "data", "compare", "practice", "export"]

HOME = "play_tennis"
OPTIONS = ("order", "one_by_one", "vote", "lecture")
"""The fields of a `Screen` that say how the walkthrough is told."""

MOST_OWN_TABLES, MOST_UNDOS, MOST_ATTEMPTS = 8, 30, 20

_ON_EVERY_PAGE = ("across", "up")


@dataclass(frozen=True)
class File:
    """One of the user's files, and how its table is read out of it."""

    name: str
    digest: str
    """The SHA-256 of its bytes, under which the tab and the server keep them."""
    sheet: str | None = None
    header: bool | None = None


@dataclass(frozen=True)
class Work:
    """A table with its reading and settings. Exactly one of `name`, `exercise` and `file` says which."""

    title: str
    name: str | None = None
    """A bundled table's name."""
    exercise: int | None = None
    """A generated exercise's number."""
    file: File | None = None
    reading: Reading = Reading()
    settings: Settings = Settings()

    @property
    def source(self) -> str | int | File | None:
        """Works with the same source have the same cells."""
        return self.name or self.file or self.exercise


@dataclass(frozen=True)
class Screen:
    """What is on show. Links, Undo and the browser's Back button each keep one."""

    work: Work
    page: Page = "grow"
    step: int = 0
    order: Order = "depth-first"
    one_by_one: bool = False
    vote: bool = False
    lecture: bool = False
    choices: frozendict[str, str] = frozendict()
    """The pages' own choices, such as the open panel, by `choice_key` and written as a link writes them."""


@dataclass(frozen=True)
class Answers:
    """A practice attempt, as the moves that lead to it."""

    exercise: str
    """A digest of the table and the rules."""
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class NewRows:
    """The file to predict, and the answers to the questions that reading it raised."""

    file: File
    answers: tuple[Remedy, ...] = ()


@dataclass(frozen=True)
class Workspace:
    screen: Screen
    own: tuple[Work, ...] = ()
    """The user's tables as they were left, latest first. Their titles differ."""
    aside: Work | None = None
    """The table that was in use before an exercise was opened."""
    past: tuple[Screen, ...] = ()
    """What Undo goes back to, latest last."""
    attempts: tuple[Answers, ...] = ()
    new_rows: NewRows | None = None
    notices: tuple[str, ...] = ()
    """What the latest edit could not keep or do."""

    @property
    def work(self) -> Work:
        return self.screen.work

    @property
    def files(self) -> list[str]:
        """The digests of the files that it names, those that matter most first."""
        works = (self.work, self.aside, *self.own)
        files = [work and work.file for work in works] + [self.new_rows and self.new_rows.file]
        files += [screen.work.file for screen in reversed(self.past)]
        return list(dict.fromkeys(file.digest for file in files if file))


def bundled(name: str) -> Work:
    entry = catalogue.entry(name)
    return Work(entry.title, name, reading=entry.reading)


def exercise(number: int) -> Work:
    return Work(f"Exercise {number}", exercise=number)


def choice_key(page: Page, name: str) -> str:
    """Where a page's choice is kept, so that two pages can each have a `view`."""
    return name if name in _ON_EVERY_PAGE else f"{page}.{name}"


def choice_name(key: str) -> str:
    """The choice's name in a link."""
    return key.split(".", 1)[-1]
