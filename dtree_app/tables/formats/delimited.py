"""Delimited, lined-up or Markdown text as a grid."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv

from dtree_app.tables import limits
from dtree_app.tables.formats.dialect import COMMENT_MARKS, GAPS, NONE, SPACES, choose_separator, split
from dtree_app.tables.grid import Grid, grid_of, lines_of
from dtree_core.errors import InputError
from dtree_core.reading import Note
from dtree_core.text.wording import counted

_SAMPLE_LINES = 120
_SAMPLE_CHARACTERS = 500_000
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)[\w -]*$", re.MULTILINE)
_SEP_LINE = re.compile(r'\s*"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"(?=.*(?:--|\| ?:?-:? ?\|))[-=:|+ ]+")
_PIPE = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*{1,3}|__|`)([^*]+)\1")
_DRAWN_LINE = re.compile(r"^(?=.*[-=─━═]{3})(?:[-=:|+ ─-╿]+|[-=,;\t ]+)$", re.MULTILINE)
_DRAWN_BAR = re.compile("[│┃┆║]")
_LATEX_ROW = re.compile(r"&.*\\\\\s*(?:\\[a-z]+\s*)?$")
_LATEX_MARKUP = re.compile(
    r"\\\\.*|(?<!\\)(?:%.*|[{}$])|\\(?:text[a-z]*|math[a-z]+|emph|bf|hline|[a-z]+rule)\b|\\(?=[%$#_])"
)


def read_grid(text: str, every_row: bool = False) -> Grid:
    """The cells of text with "\\n" line ends. What is skipped leaves blank lines, so line numbers hold."""
    text = _inside_fence(text)
    declared = _SEP_LINE.match(text)
    if declared:
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    text = text.rstrip("\n") if every_row else _without_empty_tail(text)
    sample = _sample(text)
    is_markdown = _is_markdown(sample)
    if any(map(_DRAWN_LINE.match, sample)):
        text = _DRAWN_BAR.sub("|", _DRAWN_LINE.sub("", text))
        sample = _sample(text)
    if not any(line.strip() for line in sample):
        raise InputError("There is no table here: it is empty.")
    if is_markdown or _is_markdown(sample):
        return grid_of(_markdown(text), "|")
    if 2 * sum(bool(_LATEX_ROW.search(line[-500:])) for line in sample) > sum("&" in x for x in sample):
        return grid_of(_latex(text), "&")
    separator, width = choose_separator(sample)
    if separator == NONE and (inside := _inside_quotes(text, sample)):
        return read_grid(inside, every_row)
    if declared:
        separator = declared[1]
    _check_size(text, separator, width)
    if separator == GAPS and (cells := _by_position(text, width)) is not None:
        return Grid(cells, separator=separator)
    cells = None if separator in (GAPS, SPACES) else _regular(text, separator, width)
    return (
        _irregular(text, separator, width, every_row) if cells is None else Grid(cells, separator=separator)
    )


def _sample(text: str) -> list[str]:
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
    head = text[: blank_lines + _SAMPLE_CHARACTERS]
    return list(islice(lines_of(head), blank_lines, blank_lines + _SAMPLE_LINES))


def _without_empty_tail(text: str) -> str:
    """The text without its last lines of bare separators, of which a spreadsheet may save a million."""
    end = text.find("\n", len(text.rstrip(",;\t \n")))
    return text if end < 0 else text[:end]


def _inside_fence(text: str) -> str:
    opening = _FENCE.search(text[:2000])
    if not opening:
        return text
    closing = _FENCE.search(text, opening.end())
    return "\n" * text.count("\n", 0, opening.end()) + text[opening.end() : closing and closing.start()]


def _inside_quotes(text: str, sample: list[str]) -> str | None:
    """The text unquoted if each line is one quoted cell, as when a spreadsheet saw one column; or None."""
    if not all(re.fullmatch(r'"[^"](?=.*[,;\t]).*"\s*|\s*', line) for line in sample):
        return None
    inside = re.sub(r'(?m)^"(.*)"$', lambda line: line[1].replace('""', '"'), text)
    return inside if inside != text else None


def _is_markdown(sample: list[str]) -> bool:
    lines = [line.strip() for line in sample if line.strip()]
    has_rule = any("|" in line and _RULE.fullmatch(line) for line in lines[:20] if len(line) < 20_000)
    return (
        has_rule
        or sum(line.startswith(("|", "+-")) and line.endswith(("|", "-+")) for line in lines) > len(lines) / 2
    )


def _markdown(text: str) -> Iterator[tuple[int, list[str]]]:
    limits.check_rough_shape(text.count("|\n"), 1)
    first = 0
    for number, line in enumerate(map(str.strip, lines_of(text)), 1):
        if "|" in line and not (first and number == first + 1 and _RULE.fullmatch(line[:20_000])):
            first = first or number
            yield number, [*map(_plain_markdown, _PIPE.split(line.removeprefix("|").removesuffix("|")))]


def _latex(text: str) -> Iterator[tuple[int, list[str]]]:
    """The rows of a `tabular`, one to a line, without their markup."""
    limits.check_rough_shape(text.count("\\\\"), 1)
    for number, line in enumerate(lines_of(text), 1):
        if "&" in line and "&" in (line := _LATEX_MARKUP.sub("", line)):
            yield number, [cell.replace("\\&", "&").strip() for cell in re.split(r"(?<!\\)&", line)]


def _plain_markdown(cell: str) -> str:
    cell = cell.strip().replace("\\|", "|")
    emphasised = _EMPHASIS.fullmatch(cell)
    return emphasised[2] if emphasised else cell


def _check_size(text: str, separator: str, width: int) -> None:
    try:
        limits.check_rough_shape(text.count("\n"), width)
    except InputError:
        # Blank lines and line breaks inside quotes are no rows, so count again without them.
        limits.check_rough_shape(0, width)
        filled = re.compile(rf'(?:"[^"]*"|[^\s{re.escape(separator)}])(?:[^"\n]++|"[^"]*"|")*+')
        limits.check_rough_shape(sum(1 for _ in islice(filled.finditer(text), 2 * limits.MAX_ROWS)), width)


def _regular(text: str, separator: str, width: int) -> pd.DataFrame | None:
    """The cells, read quickly, if every line is a row of the same width; or None."""
    if not separator.isascii() or (
        '"' in text and ' "' in text and re.search(rf'[\n{re.escape(separator)}] +"', text)
    ):
        return None
    content = (text if "\n" in text else text + "\n").encode()
    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(content),
            pyarrow.csv.ReadOptions(column_names=names, block_size=4 * limits.MEGABYTE, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=separator),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowException:
        return None
    if len(table) != text.count("\n") + 1:
        return None
    is_padded = f"{separator} " in text[:10_000]
    stripped = map(pyarrow.compute.utf8_trim_whitespace, table.columns) if is_padded else table.columns
    columns = {position: pd.array(column, dtype="str") for position, column in enumerate(stripped)}
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(table) + 1), copy=False)


def _by_position(text: str, width: int) -> pd.DataFrame | None:
    """Lined-up text cut at gutters that run all the way down, if cutting at gaps is uneven; or None."""
    lines = text.split("\n")
    if "\t" in text or all(len(row) == width for _, row in split(filter(str.strip, lines), GAPS)):
        return None
    is_inked = np.zeros(max(map(len, lines)), bool)
    for line in lines:
        is_inked[: len(line)] |= np.frombuffer(line.encode("utf-32-le"), np.uint32) != ord(" ")
    edges = np.flatnonzero(np.diff(is_inked, prepend=False, append=False)).reshape(-1, 2).tolist()
    names = next(filter(str.strip, lines))
    starts = [start for start, stop in edges if names[start:stop].strip()]
    if len(starts) != width or len(next(split([names], GAPS))[1]) != width:
        return None
    spans = list(pairwise([0, *starts[1:], len(is_inked)]))
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    return grid_of((number, [line[a:b].strip() for a, b in spans]) for number, line in filled).cells


def _irregular(text: str, separator: str, width: int, every_row: bool) -> Grid:
    comments = 0
    has_quotes = '"' in text
    lines = text.split("\n") if every_row else []

    def rows() -> Iterator[tuple[int, list[str]]]:
        nonlocal comments
        number = count = 0
        try:
            for number, row in split(lines_of(text), separator):
                if has_quotes and any(
                    _swallowed_rows(cell, separator, width) for cell in row if "\n" in cell
                ):
                    raise _open_quote(number)
                if not "".join(row).strip():
                    # Near the top, a blank line helps to tell titles from the table.
                    is_near_top = count <= limits.SPARE_ROWS and number <= 1000
                    if not (lines[number - 1].strip(" ") if every_row else is_near_top):
                        continue
                    row = [""] * width
                elif _is_comment(row, separator, width):
                    comments += 1
                    continue
                while len(row) > width and not row[-1].strip():
                    row.pop()
                count += 1
                yield number, row
        except csv.Error:
            raise _open_quote(number + 1) from None

    grid = grid_of(rows(), separator)
    if comments:
        grid.notes.append(Note(f"Skipped {counted(comments, 'comment line')}."))
    return grid


def _is_comment(row: list[str], separator: str, width: int) -> bool:
    return len(row) != width and row[0].startswith(COMMENT_MARKS) and (row[0] != "#" or separator == SPACES)


def _swallowed_rows(cell: str, separator: str, width: int) -> bool:
    """Whether a cell with line breaks holds whole rows, as it does after an unclosed quotation mark."""
    others = cell.split("\n")[1:]
    is_whole = [line.count(separator) == width - 1 for line in others]
    return width > 1 and (sum(is_whole) > 2 or (all(is_whole) and len(others) + width > 3))


def _open_quote(line: int) -> InputError:
    return InputError(
        f"Line {line:,} opens a quotation mark that is not closed, or has a very long cell. Correct it."
    )
