"""What the command reads and writes."""

import io
import sys
from pathlib import Path

from dtree_core.errors import InputError
lazy from dtree_app.render import escape
lazy from dtree_app.tables import limits
lazy from dtree_app.tables.reader import Loaded, read_table

STANDARD = "-"
"""In place of a file: standard input, or standard output."""


def say(message: str) -> None:
    print(escape.one_line(message), file=sys.stderr)


def show_status(text: str) -> None:
    """In a terminal, one line that the next replaces. An empty text clears it."""
    if sys.stderr.isatty():
        print(f"\r{text:<30}\r", end="", file=sys.stderr, flush=True)


def use_utf8() -> None:
    """Whatever the locale: Windows' code pages have no χ or ≤."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def read(path: str, sheet: str | None, header: bool | None) -> Loaded:
    return read_table(content_of(path), Path(path).name, sheet, header)


def content_of(path: str) -> bytes:
    try:
        if path == STANDARD:
            return sys.stdin.buffer.read(limits.MAX_BYTES + 1)
        with Path(path).open("rb") as file:
            return file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def check_output(path: str, inputs: list[str], is_binary: bool) -> None:
    """Before the work, so that a slip costs neither time nor a file."""
    if path == STANDARD:
        if is_binary and sys.stdout.isatty():
            raise InputError("This format is not text. Name a file for it with -o.")
        return
    output = Path(path)
    try:
        if output.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Name a file with -o.")
        if not output.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {output.parent}.")
        if output.is_file() and any(Path(name).exists() and output.samefile(name) for name in inputs):
            raise InputError(f"Writing to {path} would overwrite the input. Name another file with -o.")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def write(path: str, content: bytes) -> None:
    """Bytes, so that text is UTF-8 whatever the locale."""
    if path == STANDARD:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
