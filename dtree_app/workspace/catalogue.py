"""The bundled tables."""

import tomllib
from dataclasses import dataclass
from functools import cache

import pandas as pd

from dtree_app.site_root import SITE_ROOT
from dtree_app.tables.reader import read_table
from dtree_core.errors import InputError
from dtree_core.reading import Reading
from dtree_core.text.wording import quoted

_FOLDER = SITE_ROOT / "datasets"


@dataclass(frozen=True)
class Entry:
    name: str
    """The file's name without `.csv`, as links give it."""
    title: str
    group: str
    lesson: str
    source: str
    licence: str
    reading: Reading


@cache
def entries() -> dict[str, Entry]:
    """By name, in the order that menus show them."""
    catalogue = tomllib.loads((_FOLDER / "catalogue.toml").read_text("utf-8"))
    return {
        name: Entry(name=name, **{**fields, "reading": Reading(**fields["reading"])})
        for name, fields in catalogue.items()
    }


def entry(name: str) -> Entry:
    if name not in entries():
        raise InputError(f"There is no bundled table called {quoted(name)}.")
    return entries()[name]


def load(name: str) -> pd.DataFrame:
    """Takes only the catalogue's own names, so that a link can never reach another file."""
    file = f"{entry(name).name}.csv"
    return read_table((_FOLDER / file).read_bytes(), file, header=True).frame
