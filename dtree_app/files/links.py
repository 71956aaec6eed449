"""A walkthrough of a bundled table as a link's query, such as dataset=play_tennis&algorithm=cart&step=3."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from dtree_app.files.plain import reading_from_plain, reading_to_plain, settings_from_plain, settings_to_plain
from dtree_app.files.work import HOME, OPTIONS, Work, bundled, check_option
from dtree_core.errors import InputError
from dtree_core.reading import Question, Reading, prepare
from dtree_core.reading.choices import LIST_FIELDS, quoted
from dtree_core.settings import Settings

_READING = tuple(field.name for field in fields(Reading))
_SETTINGS = tuple(field.name for field in fields(Settings))
_OWN_TABLE = "own"

KEYS = frozenset(("dataset", _OWN_TABLE, "step", *_READING, *_SETTINGS, *OPTIONS))
"""Any other key belongs to a page."""


@dataclass(frozen=True)
class Link:
    work: Work
    options: dict[str, Any] = field(default_factory=dict)
    step: int = 0
    problems: tuple[str, ...] = ()


def to_query(work: Work, options: Mapping[str, Any], step: int = 0) -> dict[str, str]:
    """Only what differs from the defaults. Nothing about a user's own table goes in."""
    values: dict[str, Any] = {_OWN_TABLE: "table"}
    if work.name is not None:
        usual, reading = reading_to_plain(bundled(work.name).reading), reading_to_plain(work.reading)
        cleared = {name: [] if name in LIST_FIELDS else "" for name in usual if name not in reading}
        values = {"dataset": work.name} | cleared
        values |= {name: value for name, value in reading.items() if usual.get(name) != value}
        values |= settings_to_plain(work.settings) | ({"step": step} if step else {})
        if work.settings.algorithm == Settings.algorithm:
            values.pop("algorithm", None)
    values |= {name: value for name, value in options.items() if value != OPTIONS[name]}
    return {
        name: value
        if isinstance(value, str)
        else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
        for name, value in values.items()
    }


def from_query(query: Mapping[str, str]) -> Link:
    """Never fails: each part that makes no sense is left at its default, and named in `problems`."""
    if _OWN_TABLE in query and "dataset" not in query:
        why = "A link cannot hold your own table. Upload it again, or open a walkthrough that you saved."
        link = from_query({name: text for name, text in query.items() if name in OPTIONS})
        return link if "exercise" in link.options else replace(link, problems=(why,))
    try:
        work = bundled(query.get("dataset", HOME))
    except InputError as error:
        return Link(bundled(HOME), problems=(f"{error} This is {bundled(HOME).title} instead.",))

    reading, settings = reading_to_plain(work.reading), dict[str, Any]()
    options: dict[str, Any] = {}
    step, problems = 0, []
    for name in sorted(KEYS.intersection(query) - {"dataset", _OWN_TABLE}):
        text = query[name]
        try:
            if name in _READING:
                reading = _with_choice(reading, name, text)
            elif name in _SETTINGS:
                settings_from_plain({name: _value(text)})
                settings[name] = _value(text)
            elif name in OPTIONS:
                value = _value(text)
                is_switch = isinstance(OPTIONS[name], bool) and value in (0, 1)
                options[name] = check_option(name, bool(value) if is_switch else value)
            else:
                step = _step(text)
        except InputError:
            problems.append(f"The link's {name}={quoted(text)} makes no sense here, so it was left out.")

    linked = replace(work, reading=reading_from_plain(reading), settings=settings_from_plain(settings))
    if linked.reading != work.reading:
        try:
            prepare(linked.frame, linked.reading)
        except InputError as error:
            problems.append(f"The link's choice of columns was left out. {message(error)}")
            linked = replace(linked, reading=work.reading)
    return Link(linked, options, step, tuple(problems))


def message(error: InputError) -> str:
    """An error's text without the command-line options that would mend it."""
    return error.text if isinstance(error, Question) else str(error)


def _with_choice(reading: dict[str, Any], name: str, text: str) -> dict[str, Any]:
    """A list may be given as one bare name, and an empty text clears a choice."""
    others = {key: value for key, value in reading.items() if key != name}
    if text:
        is_json = name in LIST_FIELDS and isinstance(_value(text), list)
        others[name] = _value(text) if is_json else [text] if name in LIST_FIELDS else text
    reading_from_plain(others)
    return others


def _step(text: str) -> int:
    step = _value(text)
    if type(step) is not int or step < 0:
        raise InputError("A step is a whole number, from 0.")
    return step


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return text
