"""ARFF, cut into words as Weka cuts it. liac-arff and SciPy each refuse or misread files that Weka takes."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dtree_app.tables import limits
from dtree_app.tables.formats.java_dates import date_parser
from dtree_app.tables.grid import Loaded, grid_of, lines_of
from dtree_core.errors import InputError
from dtree_core.reading import Reading
from dtree_core.reading.cells import text_of, unique_names
from dtree_core.text.wording import counted, quoted, quoted_list

# Commas and spaces only part words. A quoted word keeps its quotes here, so that '?' is not missing.
_WORD = re.compile(r"""[^\x00-\x20,{}%'"]+|[{}]|'(?:[^'\\\n]|\\.)*+'?|"(?:[^"\\\n]|\\.)*+"?|%.*""")
_INSIDE = re.compile(r"""(['"])((?:[^\\]|\\.)*?)\1?""")
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_NUMBER = r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[dDfF]?|NaN|Infinity)"
_MISSING, _OMITTED = "?", ""

type ArffLine = tuple[int, list[str]]


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str
    categories: tuple[str, ...] = ()
    date_format: str = ""


def read_arff(text: str, every_row: bool = False) -> Loaded:
    lines = _lines(text)
    attributes = _header(lines)
    rows = ((number, _row(number, words, len(attributes), every_row)) for number, words in lines)
    words, names = grid_of(rows).cells, unique_names(attribute.name for attribute in attributes)
    limits.check_shape(*words.shape)
    if words.empty:
        raise InputError("The ARFF file has no rows under @data.")
    # A sparse row repeats the first category without writing it.
    firsts = {at: len(one.categories[0]) for at, one in enumerate(attributes) if one.categories}
    limits.check_unpacked(sum(size * int((words[at] == _OMITTED).sum()) for at, size in firsts.items()))
    frame = pd.DataFrame({name: _column(words[at], attributes[at]) for at, name in enumerate(names)})
    strings = tuple(name for name, one in zip(names, attributes, strict=True) if one.kind == "string")
    return Loaded(frame, reading=Reading(categorical=strings))


def _lines(text: str) -> Iterator[ArffLine]:
    for number, line in enumerate(lines_of(text), 1):
        words = _WORD.findall(line)
        if words and words[-1].startswith("%"):
            words.pop()
        if words:
            yield number, words


def _unquoted(word: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        return chr(int(match[1], 8)) if match[1][0] in "01234567" else _CONTROLS.get(match[1], match[1])

    inside = _INSIDE.fullmatch(word)
    return _ESCAPE.sub(escaped, inside[2]) if inside else word


def _fault(line: int, text: str) -> InputError:
    return InputError(f"Line {line:,} of the ARFF file {text}")


def _header(lines: Iterator[ArffLine]) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, (keyword, *words) in lines:
        match keyword.lower():
            case "@relation":
                pass
            case "@attribute":
                attributes.append(_attribute(number, words))
                limits.check_shape(0, len(attributes))
            case "@data" if attributes and not words:
                return attributes
            case _:
                raise _fault(number, "should be an @attribute or, after those, @data on a line of its own.")
    raise InputError("The ARFF file has no @data line above its rows.")


def _attribute(line: int, words: list[str]) -> _Attribute:
    name, kind, *rest = [*words, "", ""][: max(2, len(words))]
    name = _unquoted(name)
    match kind.lower():
        case "numeric" | "real" | "integer":
            return _Attribute(name, "numeric")
        case "string":
            return _Attribute(name, "string")
        case "date":
            return _Attribute(name, "date", date_format=" ".join(map(_unquoted, rest)))
        case "{" if "}" in rest:
            categories = dict.fromkeys(map(_unquoted, rest[: rest.index("}")]))
            return _Attribute(name, "nominal", tuple(categories))
        case "relational":
            raise _fault(line, "declares a relational attribute. A tree needs one value in each cell.")
    raise _fault(
        line, "needs a name, in quotes if it has spaces, and then numeric, string, date or a list in { }."
    )


def _row(line: int, words: list[str], width: int, every_row: bool) -> list[str]:
    if len(words) > 3 and words[-1] == "}" and words[-3] == "{":
        if not every_row and not re.fullmatch(r"1(\.0*)?", words[-2]):
            raise _fault(
                line,
                f"gives its row the weight {quoted(words[-2])}, and row weights cannot be used. "
                "Remove them, and repeat the rows that count more.",
            )
        words = words[:-3]
    if words[0] == "{":
        return _sparse_row(line, words, width)
    if len(words) != width:
        raise _fault(
            line,
            f"has {counted(len(words), 'value')} for {counted(width, 'attribute')}. "
            "Write ? for a missing value, and put quotes around one with a space, a comma or a % sign.",
        )
    return words


def _sparse_row(line: int, words: list[str], width: int) -> list[str]:
    places, values = words[1:-1:2], words[2:-1:2]
    are_places = all(place.isdecimal() and len(place) < 9 and int(place) < width for place in places)
    if words[-1] != "}" or len(set(places)) != len(values) or len(words) % 2 or not are_places:
        raise _fault(line, f"should hold pairs of a position from 0 to {width - 1} and a value, in {{ }}.")
    row = [_OMITTED] * width
    for place, value in zip(places, values, strict=True):
        row[int(place)] = value
    return row


def _column(words: pd.Series, attribute: _Attribute) -> pd.Series:
    """An attribute's cells, from its `words` indexed by line. Each distinct word is read once."""
    codes, distinct = words.factorize()
    read, wanted = _reader(attribute)
    texts = pd.Series(distinct, dtype="str")
    is_plain = texts.str.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?") & (attribute.kind == "numeric")
    cells = []
    for code, word in zip(np.flatnonzero(~is_plain), texts[~is_plain].tolist(), strict=True):
        try:
            cells.append("" if word == _MISSING else read(None if word == _OMITTED else _unquoted(word)))
        except ValueError:
            found = f"has {quoted(_unquoted(word))} for {quoted(attribute.name)}"
            raise _fault(words.index[codes == code][0], f"{found}, which is not {wanted}.") from None
    texts[~is_plain] = cells
    if attribute.kind == "nominal":
        categories = pd.CategoricalDtype([category for category in attribute.categories if category])
        texts = texts.mask(texts == "").astype(categories)
    return texts.take(codes).reset_index(drop=True)


def _reader(attribute: _Attribute) -> tuple[Callable[[str | None], str], str]:
    """A function from a value to its cell, and what the value must be. A sparse row's zero is None."""
    categories = frozenset(attribute.categories)

    def number(value: str | None) -> str:
        if value is not None and not re.fullmatch(_NUMBER, value.strip()):
            raise ValueError(value)
        return text_of(float((value or "0").rstrip("dDfF ")))

    def category(value: str | None) -> str:
        value = next(iter(attribute.categories), "") if value is None else value
        if value not in categories:
            raise ValueError(value)
        return value

    match attribute.kind:
        case "numeric":
            return number, "a number"
        case "nominal":
            return category, f"among its declared values: {quoted_list(attribute.categories)}"
        case "string":
            return (lambda value: value or ""), "text"
    pattern = attribute.date_format
    try:
        parse = date_parser(pattern) if pattern else dt.datetime.fromisoformat
    except ValueError:
        raise InputError(
            f"The date format {quoted(pattern)} of {quoted(attribute.name)} cannot be read. "
            "Write the dates as yyyy-MM-dd HH:mm:ss."
        ) from None
    wanted = f"a date in the form {quoted(pattern or 'yyyy-MM-ddTHH:mm:ss')}"
    return (lambda value: "1970-01-01" if value is None else text_of(parse(value))), wanted
