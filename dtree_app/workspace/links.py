"""A screen as a link's query, such as dataset=play_tennis&algorithm=cart&step=3&panel=rows."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, get_type_hints

from dtree_app.practice.generator import LAST_SEED
from dtree_app.workspace.plain import (
    from_plain,
    reading_from_plain,
    reading_to_plain,
    settings_from_plain,
    settings_to_plain,
)
from dtree_app.workspace.sources import public_frame
from dtree_app.workspace.workspace import HOME, OPTIONS, Page, Screen, Work, bundled, choice_key, exercise
from dtree_core.errors import InputError
from dtree_core.pruning.methods import METHOD_WITH
from dtree_core.reading import Question, Reading, prepare
from dtree_core.reading.choices import LIST_FIELDS
from dtree_core.settings import Settings
from dtree_core.text.wording import quoted

_READING = tuple(field.name for field in fields(Reading))
_SETTINGS = tuple(field.name for field in fields(Settings))
_OF_THE_SCREEN = ("step", *OPTIONS)
_OWN = "own"
_NOT_OURS = ("embed", "utm_")
"""How the names begin that Streamlit and mailing lists add to a link."""
_TELL_NOTHING = ("view", "panel", "format")
"""The choices that may stand beside a user's own table."""

KEYS = frozenset(("dataset", "exercise", _OWN, *_READING, *_SETTINGS, *_OF_THE_SCREEN))
"""Any other name is one of a page's choices."""


@dataclass(frozen=True)
class Link:
    screen: Screen
    unused: frozendict[str, str] = frozendict()
    """The parts that could not apply, each with the reason if there is more to say."""
    is_of_own_table: bool = False
    """It was copied from a screen with the user's own table, which it does not hold."""


def to_query(screen: Screen, choices: Mapping[str, str] = frozendict()) -> dict[str, str]:
    """What differs from the defaults, with the page's `choices`. Nothing about a user's own table goes in."""
    work, usual = screen.work, Screen(screen.work)
    shown = {name: getattr(screen, name) for name in _OF_THE_SCREEN}
    values: dict[str, Any] = {name: value for name, value in shown.items() if value != getattr(usual, name)}
    if work.file:
        values.pop("step", None)
        public = {
            name: text for name, text in choices.items() if screen.page == "learn" or name in _TELL_NOTHING
        }
        values = {_OWN: "table"} | values | public
    else:
        table = {"dataset": work.name} if work.name else {"exercise": work.exercise}
        values = table | _reading_parts(work) | settings_to_plain(work.settings) | values | dict(choices)
    return {name: value if isinstance(value, str) else compact(value) for name, value in values.items()}


def from_query(query: Mapping[str, str], page: Page = "grow") -> Link:
    """Never fails: each part that makes no sense is left at its default, and listed in `unused`."""
    query = {name: text for name, text in query.items() if not name.startswith(_NOT_OURS)}
    unused: dict[str, str] = {}
    work = _table(query, page, unused)
    if work is None:  # the rest of the link is about a table that is not there
        options = {name: text for name, text in query.items() if name in (*OPTIONS, *_TELL_NOTHING, "lesson")}
        link = from_query(options, page)
        return Link(link.screen, link.unused | unused, is_of_own_table=not unused)

    reading, settings, shown = reading_to_plain(work.reading), dict[str, Any](), dict[str, Any]()
    for name in sorted(KEYS.intersection(query) - {"dataset", "exercise", _OWN}):
        try:
            if name in _READING:
                reading = _with_choice(reading, name, query[name])
            elif name in _SETTINGS:
                settings_from_plain({name: _value(query[name])})
                settings[name] = _value(query[name])
            else:
                shown[name] = _screen_value(name, query[name])
        except InputError:
            unused[name] = ""
    linked = replace(work, reading=reading_from_plain(reading), settings=_settings(settings, unused))
    if linked.reading != work.reading:
        try:
            prepare(public_frame(work), linked.reading)
        except InputError as error:
            unused |= {name: message(error) for name in _READING if name in query}
            linked = replace(linked, reading=work.reading)
    choices = {choice_key(page, name): text for name, text in query.items() if name not in KEYS}
    return Link(Screen(linked, page, choices=frozendict(choices), **shown), frozendict(unused))


def left_out(name: str, text: str, reason: str = "") -> str:
    """The sentence for a part of a link that could not apply."""
    return f"The link's {name[:40]}={quoted(text)} does not apply here, so it was left out. {reason}".rstrip()


def message(error: InputError) -> str:
    """An error's text without the command-line options that would mend it."""
    return error.text if isinstance(error, Question) else str(error)


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def texts_of(text: str) -> tuple[str, ...]:
    """A choice that is a list of names."""
    return from_plain(tuple[str, ...], _value(text), "A list")


def _table(query: Mapping[str, str], page: Page, unused: dict[str, str]) -> Work | None:
    """Of a table and an exercise in one link, Practice takes the exercise and other pages the table."""
    names_table = "dataset" in query or _OWN in query
    if "exercise" in query:
        number = _value(query["exercise"])
        if type(number) is int and number >= 0 and (page == "practice" or not names_table):
            return exercise(number % (LAST_SEED + 1))
        unused["exercise"] = ""
    if _OWN in query and "dataset" not in query:
        unused.pop("exercise", None)
        return None
    try:
        return bundled(query.get("dataset", HOME))
    except InputError as error:
        unused["dataset"] = str(error)
        return None


def _reading_parts(work: Work) -> dict[str, Any]:
    usual = reading_to_plain(bundled(work.name).reading) if work.name else {}
    reading = reading_to_plain(work.reading)
    cleared = {name: [] if name in LIST_FIELDS else "" for name in usual if name not in reading}
    return cleared | {name: value for name, value in reading.items() if usual.get(name) != value}


def _settings(plain: dict[str, Any], unused: dict[str, str]) -> Settings:
    """A pruning method's parameter selects that method, as it does on the command line."""
    parameters = [name for name in METHOD_WITH if name in plain]
    if parameters and "method" not in plain:
        plain = plain | {"method": METHOD_WITH[parameters[0]].name}
    idle = [name for name in parameters if METHOD_WITH[name].name != plain["method"]]
    unused |= dict.fromkeys(idle, "One pruning method applies at a time.")
    return settings_from_plain({name: value for name, value in plain.items() if name not in idle})


def _with_choice(reading: dict[str, Any], name: str, text: str) -> dict[str, Any]:
    """A list may be given as one bare name, and an empty text clears a choice."""
    others = {key: value for key, value in reading.items() if key != name}
    if text:
        is_json = name in LIST_FIELDS and isinstance(_value(text), list)
        others[name] = _value(text) if is_json else [text] if name in LIST_FIELDS else text
    reading_from_plain(others)
    return others


def _screen_value(name: str, text: str) -> Any:
    kind, value = get_type_hints(Screen)[name], _value(text)
    value = from_plain(kind, bool(value) if kind is bool and value in (0, 1) else value, name)
    if name == "step" and value < 0:
        raise InputError("A step is a whole number, from 0.")
    return value


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return text
