"""Any file or pasted text, as a frame of text cells. What the cells mean is for `dtree_core.reading`."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

import chardet

from dtree_app.tables import limits
from dtree_app.tables.formats.delimited import read_grid
from dtree_app.tables.grid import Loaded
from dtree_app.tables.layout.find_table import find_table
from dtree_core.errors import InputError
from dtree_core.reading import Note
from dtree_core.text.wording import quoted, quoted_list
lazy from dtree_app.tables.formats.arff import read_arff
lazy from dtree_app.tables.formats.workbook import read_sheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".data", ".dat", ".arff")
_ADVICE = "Save the table as CSV or as an Excel workbook, or copy and paste it."
_ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@(?:relation|attribute)\b", re.IGNORECASE)
_OTHER_FORMATS = {
    "JSON": re.compile(r'\s*(?:\[\s*[\[{]|\{\s*"[^"\n]*"\s*:)'),
    "a web page or XML": re.compile(r"\s*<(?:!doctype|\?xml|html|table)\b", re.IGNORECASE),
    "a PDF or RTF document": re.compile(r"%PDF-|\{\\rtf"),
}


def read_table(
    content: bytes, name: str, sheet: str | None = None, header: bool | None = None, every_row: bool = False
) -> Loaded:
    """The file's table. Its format is told from the content, whatever the name's ending.

    `header=None` works out whether the first row holds names. `every_row` is for rows to predict, whose
    answers must line up with them: it keeps rows of empty cells, and takes no row for units or totals.
    """
    unpacked, is_workbook = _opened(content, name)
    if is_workbook:
        grid, sheets, sheet = read_sheet(unpacked, sheet)
        return replace(find_table(grid, header, every_row), sheets=sheets, sheet=sheet)
    if sheet is not None:
        raise InputError(f"{quoted(name)} is not a workbook, so it has no sheet {quoted(sheet)}.")
    if len(unpacked) <= limits.MAX_BYTES:
        return _read_text(*_decode(unpacked, name), header, every_row)
    del unpacked  # the child unpacks it again
    arguments, advice = (content, name, header, every_row), "Use a sample of its rows."
    with limits.capped(_read_large, *arguments, memory=limits.MAX_MEMORY, advice=advice) as answers:
        return next(answers)


def _opened(content: bytes, name: str) -> tuple[bytes, bool]:
    """The content out of its gzip or zip, and whether it is a workbook."""
    content = limits.unpacked(content)
    if not content.startswith(_ZIP):
        return content, content.startswith(_OLD_EXCEL)
    inner = _table_in_zip(content, name)
    return (content, True) if inner is None else (inner, False)


def _read_large(packed: bytes, name: str, header: bool | None, every_row: bool) -> Iterator[Loaded]:
    yield _read_text(*_decode(_opened(packed, name)[0], name), header, every_row)


def _decode(content: bytes, name: str) -> tuple[str, str]:
    """The text and the name of its encoding."""
    # The two that are left out are written in plain ASCII, so an ordinary table can pass for them.
    encoding = chardet.detect(content, max_bytes=len(content) + 1, exclude_encodings=("hz", "utf-7"))[
        "encoding"
    ]
    if encoding is None:
        raise InputError(f"{quoted(name)} is neither text nor a workbook. {_ADVICE}")
    try:
        return content.decode(encoding), encoding
    except UnicodeError:
        raise InputError(f"{quoted(name)} is not valid {encoding} text. Save it again as UTF-8.") from None


def _read_text(text: str, encoding: str, header: bool | None, every_row: bool) -> Loaded:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip("\ufeff").replace("\x00", "").removesuffix("\x1a")
    for kind, start in _OTHER_FORMATS.items():
        if start.match(text):
            raise InputError(f"This is {kind}, not a table of rows. {_ADVICE}")
    limits.check_lines(text)
    if _ARFF.match(text):
        loaded = read_arff(text, every_row)
    else:
        loaded = find_table(read_grid(text, every_row), header, every_row)
    if text.isascii() or encoding.lower().startswith("utf"):
        return loaded
    guess = Note(f"The text is read as {encoding}. If letters look wrong, save the file as UTF-8.")
    return replace(loaded, notes=(guess, *loaded.notes))


def _table_in_zip(content: bytes, name: str) -> bytes | None:
    """The one table that a zip archive holds, or None if the archive is a workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            limits.check_unpacked(sum(member.file_size for member in archive.infolist()))
            paths = archive.namelist()
            if "[Content_Types].xml" in paths or "content.xml" in paths:
                return None
            shown = [path for path in paths if not PurePosixPath(path).name.startswith(".")]
            tables = [path for path in shown if path.lower().endswith(_TABLE_ENDINGS)]
            if len(tables) == 1:
                with archive.open(tables[0]) as table:  # the size that it states may be false
                    return table.read(limits.MAX_UNPACKED_BYTES)
    except InputError:
        raise
    except zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError:
        raise InputError(f"{quoted(name)} is damaged or has a password. Save or download it again.") from None
    holds = f"several tables: {quoted_list(tables)}" if tables else "no table of text"
    raise InputError(f"The archive {quoted(name)} holds {holds}. Unpack it and choose one file.")
