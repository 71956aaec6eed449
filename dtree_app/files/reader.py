"""Any file or pasted text, as a frame of text cells."""

import io
from dataclasses import dataclass

import pandas as pd

from dtree_core.reading import Note


@dataclass(frozen=True, eq=False)
class Loaded:
    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


def read_table(content: bytes, name: str, sheet: str | None = None, header: bool | None = None) -> Loaded:
    packed = "gzip" if name.endswith(".gz") else None
    return Loaded(pd.read_csv(io.BytesIO(content), dtype=str, na_filter=False, compression=packed))


def read_text(pasted: str, header: bool | None = None) -> Loaded:
    return read_table(pasted.encode(), "")
