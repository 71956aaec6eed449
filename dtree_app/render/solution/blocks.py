"""The parts of a document, whatever its format. All their text is plain, not yet escaped."""

from collections.abc import Collection
from dataclasses import dataclass

from dtree_app.render.formulas import Line
from dtree_app.render.rows import RowTable
from dtree_core.tree import Tree


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_verdict: bool = False


@dataclass(frozen=True)
class Arithmetic:
    lines: list[Line]


@dataclass(frozen=True)
class Scores:
    """A table with a name and some figures in each row."""

    titles: list[str]
    rows: list[list[str]]
    winner: int | None = None


@dataclass(frozen=True)
class Picture:
    caption: str
    tree: Tree
    waiting: Collection[int] = ()


@dataclass(frozen=True)
class Form:
    """To fill in by hand: prompts with blanks, a table whose rows have only their names, and more prompts."""

    heading: str
    before: list[str]
    titles: list[str]
    names: list[str]
    after: list[str]


@dataclass(frozen=True)
class Space:
    """An empty box under a heading."""

    heading: str
    centimetres: int


@dataclass(frozen=True)
class Attachment:
    """A CSV file that comes with the document."""

    name: str
    content: bytes


Block = Attachment | Heading | Paragraph | Arithmetic | RowTable | Scores | Picture | Form | Space


@dataclass(frozen=True)
class Document:
    title: str
    blocks: list[Block]
