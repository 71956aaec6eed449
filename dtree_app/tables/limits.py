"""How much a table may hold. Each check runs before the memory is spent."""

import gzip
import io
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager

from dtree_app.tables import child
from dtree_core.errors import InputError

MEGABYTE = 1024 * 1024
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
SAVED_ROOM = 1.25
"""How many times the limits on bytes a saved walkthrough may take, since it quotes every cell."""
MAX_SAVED_BYTES = int(SAVED_ROOM * MAX_BYTES)
MAX_ROWS = 500_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000
MAX_LINES = 3_000_000
"""Counts blank lines too. A spreadsheet may save a million, and their line ends may be doubled."""
MAX_LINE_LENGTH = 2_000_000
MAX_MEMORY, SMALL_MEMORY = 1000 * MEGABYTE, 400 * MEGABYTE
MAX_SECONDS = 120

_CHILDREN = threading.Semaphore(2)

SPARE_ROWS = 60
"""Titles, a header and totals, which an early count cannot yet tell from rows."""


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. Use a sample of its rows."
        )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"Unpacked, the file is larger than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
            "Use a sample of its rows."
        )


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Remove some.")
    if rows > MAX_ROWS:
        raise InputError(f"The table has more rows than the limit of {MAX_ROWS:,}. Use a sample of them.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The table has more cells than the limit of {MAX_CELLS:,}. With {columns:,} columns, "
            f"use at most {MAX_CELLS // columns:,} rows."
        )


def check_rough_shape(rows: int, columns: int) -> None:
    """As `check_shape`, for a count that still includes titles and perhaps a trailing separator."""
    check_shape(rows - SPARE_ROWS, columns - 1 if columns == MAX_COLUMNS + 1 else columns)


def check_lines(text: str) -> None:
    if text.count("\n") > MAX_LINES:
        check_shape(MAX_LINES, 1)
    start = 0
    while start + MAX_LINE_LENGTH < len(text):
        end = text.rfind("\n", start, start + MAX_LINE_LENGTH + 1)
        if end < 0:
            raise InputError(
                f"Line {text.count('\n', 0, start) + 1:,} is longer than the limit of "
                f"{MAX_LINE_LENGTH:,} characters. Put each row on a line of its own."
            )
        start = end + 1


@contextmanager
def capped[T](
    work: Callable[..., Iterable[T]], *arguments: object, memory: int, advice: str
) -> Iterator[Iterator[T]]:
    """What `work` yields in a child process, for reading whose cost cannot be told beforehand."""
    try:
        answers = child.answers(work, *arguments, memory=memory, seconds=MAX_SECONDS)
        with _CHILDREN, closing(answers):
            yield answers
    except child.OutOfBounds:
        raise InputError(
            f"Reading the file takes more than its limit of {memory // MEGABYTE:,} MB of memory or "
            f"{MAX_SECONDS} seconds. {advice}"
        ) from None


def unpacked(content: bytes, room: float = 1) -> bytes:
    """A file's bytes within `room` times the limits, unpacked if they are gzipped."""
    check_bytes(int(len(content) / room))
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(int(room * (MAX_UNPACKED_BYTES + 2)))
    except OSError, EOFError, zlib.error:
        raise InputError("The gzip file is damaged or cut short. Download or pack it again.") from None
    check_unpacked(int(len(content) / room))
    return content
