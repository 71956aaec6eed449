"""Markup from template strings: in `html(t"<b>{name}</b>")` the tags are markup, and the name is escaped.

A value in braces is escaped unless it is markup in the same language, or a template itself. A list or a
generator is joined, item by item. So text cannot become markup by being forgotten.
"""

import re
from collections.abc import Iterable
from string.templatelib import Template
from typing import Self

import markupsafe

from dtree_app.render import escape

type Content = str | Template | Iterable[Content]

_NUMBER = re.compile(r"-?\d[\d,]*(\.\d+)?(e[-+]\d+)?%?")


class Markup(markupsafe.Markup):
    """A string in one markup language. `+` and `join` escape the text that they add to it.

    Calling the class marks a string as markup unchecked, which is only for files and figures of our own.
    """

    __slots__ = ()

    @staticmethod
    def escape_text(text: str) -> str:
        raise NotImplementedError

    @classmethod
    def escape(cls, content: Content, /) -> Self:
        """Text, a template or several of them, as markup."""
        return str.__new__(cls, cls._source(content))

    @classmethod
    def _source(cls, content: Content) -> str:
        if isinstance(content, str):
            return content if isinstance(content, cls) else cls.escape_text(str(content))
        if not isinstance(content, Template):
            return "".join(map(cls._source, content))
        parts = []
        for part in content:
            if isinstance(part, str):
                parts.append(part)
            elif part.format_spec or not hasattr(part.value, "__iter__"):
                parts.append(cls.escape_text(format(part.value, part.format_spec)))
            else:
                parts.append(cls._source(part.value))
        return "".join(parts)


class Html(Markup):
    """HTML. Values may stand in text and in quoted attributes."""

    escape_text = staticmethod(escape.html)


class Dot(Markup):
    """Graphviz's HTML-like labels."""

    escape_text = staticmethod(escape.dot)


class Plotly(Markup):
    """The few tags that Plotly reads in titles, names and tooltips."""

    escape_text = staticmethod(escape.plotly)


class Markdown(Markup):
    """Streamlit's Markdown. A bare number is not escaped, so that it can stand inside a formula too."""

    @staticmethod
    def escape_text(text: str) -> str:
        return text if _NUMBER.fullmatch(text) else escape.markdown(text)


html, dot, plotly, markdown = Html.escape, Dot.escape, Plotly.escape, Markdown.escape


class _Plain(Markup):
    @staticmethod
    def escape_text(text: str) -> str:
        return text


def plain(content: Content) -> str:
    """The text of a template, with nothing escaped."""
    return str(_Plain.escape(content))
