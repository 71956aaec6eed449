"""Finds the lesson files, and turns one into sections that are ready to show."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dtree_app.lessons.buttons import Button
from dtree_app.lessons.calls import Call, Function, read_call
from dtree_app.lessons.examples import LessonTable, example
from dtree_app.lessons.figures import FIGURES
from dtree_app.render.templates import markdown
from dtree_app.workspace import links
from dtree_core.errors import InputError
from dtree_core.text.wording import quoted

BUNDLED = Path(__file__).with_name("content")
FOLDER_VARIABLE = "DTREE_LESSONS"

_FILE = re.compile(r"\s*\+\+\+[ \t]*\n(.*?\n)\+\+\+[ \t]*(?:\n|$)", re.DOTALL)
# A formula's own braces, as in \frac{{a}}{b}, hold neither a call nor a name between spaces.
_MARKS = re.compile(
    r"^## +(?P<heading>[^\n]*)|\{\{(?=\s*\w+\s*\(| +\w+ +\}\})(?P<call>[^{}]*)(?P<end>\}\})?", re.MULTILINE
)


@dataclass(frozen=True)
class LessonFile:
    """A lesson's file. A fault is kept until the lesson is opened, so that it breaks no other."""

    name: str
    """As links give it: the file's name without its leading number and its ending."""
    file: str
    title: str
    text: str = ""
    fault: str | None = None


@dataclass
class Section:
    heading: str
    markdown: str = ""
    pieces: list[Call] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)


def find_lessons() -> tuple[dict[str, LessonFile], str | None]:
    """The lessons by name, and any problem with the lecturer's folder, whose lessons win."""
    paths, problem = sorted(BUNDLED.glob("*.md")), None
    if folder := os.environ.get(FOLDER_VARIABLE):
        own = sorted(Path(folder).glob("[!.]*.md"), key=_order)
        paths += own
        if not own:
            problem = f"{FOLDER_VARIABLE} names no folder with lesson files (.md) in it."
    return {source.name: source for source in map(_read, paths)}, problem


def read_sections(source: LessonFile, pieces: Mapping[str, Function]) -> list[Section]:
    """A lesson's sections, with their figures worked out. `pieces` are checked but not run."""
    try:
        if source.fault:
            raise InputError(source.fault)
        _, tables, start = _front_matter(source.text)
        return _sections(
            source.text, start, pieces, {name: _table(name, link) for name, link in tables.items()}
        )
    except InputError as error:
        raise InputError(f"The lesson file {source.file} has a fault. {error}") from None


def _order(path: Path) -> tuple[float, str]:
    number = re.match(r"\d+", path.stem)
    return float(number[0] if number else "inf"), path.stem


def _read(path: Path) -> LessonFile:
    name = re.sub(r"^\d+[-_ ]+(?=.)", "", path.stem)
    try:
        text = path.read_text("utf-8-sig")
        return LessonFile(name, path.name, _front_matter(text)[0], text)
    except UnicodeDecodeError:
        fault = "It is not UTF-8 text. Save it as UTF-8."
    except OSError as error:
        fault = f"It cannot be read: {error.strerror}."
    except InputError as error:
        fault = str(error)
    return LessonFile(name, path.name, name, fault=fault)


def _front_matter(text: str) -> tuple[str, dict[str, str], int]:
    """The title, the tables' links, and where the rest begins."""
    if not (match := _FILE.match(text)):
        raise InputError('It must begin with three lines: +++, then title = "…", then +++.')
    try:  # the blank lines make the parser's line numbers the file's
        front = tomllib.loads("\n" * text.count("\n", 0, match.start(1)) + match[1])
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"Between the +++ lines: {error}.") from None
    title, tables = front.pop("title", None), front.pop("tables", {})
    if not isinstance(title, str) or not title.strip():
        raise InputError('It needs title = "…" between the +++ lines, above any [tables].')
    if front:
        raise InputError(
            f"Only title and [tables] go between the +++ lines, not {quoted(next(iter(front)))}."
        )
    if not isinstance(tables, dict) or not all(isinstance(link, str) for link in tables.values()):
        raise InputError('Each line under [tables] must read like name = "dataset=iris&algorithm=cart".')
    return title, tables, match.end()


def _table(name: str, link: str) -> LessonTable:
    try:
        return example(link)
    except InputError as error:
        raise InputError(f"Table {name}: {links.message(error)}") from None


def _sections(
    text: str, start: int, pieces: Mapping[str, Function], tables: dict[str, LessonTable]
) -> list[Section]:
    sections, functions = [Section("")], {**FIGURES, **pieces, "button": Button}
    for mark in _MARKS.finditer(text, start):
        section = sections[-1]
        section.markdown += text[start : mark.start()]
        start = mark.end()
        try:
            if mark["heading"] is not None:
                if "{{" in mark["heading"]:
                    raise InputError("A heading cannot hold a placeholder.")
                sections.append(Section(mark["heading"].strip()))
            elif not mark["end"]:
                raise InputError("A placeholder lacks its closing }}.")
            elif (call := read_call(mark["call"], functions, tables)).name in pieces:
                section.pieces.append(call)
            elif call.name == "button":
                section.buttons.append(call())
            else:
                section.markdown += str(markdown(call()))
        except InputError as error:
            line = text.count("\n", 0, mark.start()) + 1
            raise InputError(f"Line {line}: {links.message(error)}") from None
    sections[-1].markdown += text[start:]
    return [each for each in sections if each.heading or each.markdown.strip() or each.pieces or each.buttons]
