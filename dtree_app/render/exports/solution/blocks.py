"""The parts of a document, whatever its format."""

from collections.abc import Collection
from typing import NamedTuple

from dtree_app.render.formulas import Line
from dtree_app.render.panels.node_rows import RowTable
from dtree_core.tree import Tree


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    is_verdict: bool = False


class Arithmetic(NamedTuple):
    lines: list[Line]


class ScoreTable(NamedTuple):
    """A table with a name and some figures in each row."""

    titles: list[str]
    rows: list[list[str]]
    winner: int | None = None


class Picture(NamedTuple):
    caption: str
    tree: Tree
    waiting: Collection[int] = ()


class Form(NamedTuple):
    """A form to fill in: prompts with blanks, a table with only its rows' names, and more prompts."""

    heading: str
    before: list[str]
    titles: list[str]
    names: list[str]
    after: list[str]


class Space(NamedTuple):
    """An empty box under a heading."""

    heading: str
    centimetres: int


class Attachment(NamedTuple):
    """A CSV file that comes with the document."""

    name: str
    content: bytes


type Block = Attachment | Heading | Paragraph | Arithmetic | RowTable | ScoreTable | Picture | Form | Space


class Document(NamedTuple):
    title: str
    blocks: list[Block]
