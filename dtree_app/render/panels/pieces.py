"""The pieces of HTML that panels share. `styles/panel.css` styles them."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from dtree_app.render.palette import class_colour
from dtree_app.render.templates import Content, Html, html

STAR = html(t'&nbsp;<span class="star" role="img" aria-label="chosen">★</span>')


@cache
def css(name: str) -> str:
    """The text of a file in `styles/`."""
    return files(__package__).joinpath("styles", name).read_text("utf-8")


def stylesheet(name: str) -> Html:
    """A <style> element with a file in `styles/`."""
    return html(t"<style>{Html(css(name))}</style>")


def wrap(*parts: Content) -> Html:
    """The outer element of a panel, which the stylesheet's rules need."""
    return html(t'<div class="node-panel">{parts}</div>')


def paragraph(text: str, kind: str = "") -> Html:
    """A paragraph of the CSS class `kind`. Nothing, if there is no text."""
    return html(t'<p class="{kind}">{text}</p>' if text else "")


def swatch(index: int, classes: Sequence[str]) -> Html:
    """A small square in a class's colour."""
    return html(t'<i class="swatch" style="background:{class_colour(index, classes)}"></i>')


def column_titles(titles: Iterable[str]) -> Html:
    return html(t'<th scope="col">{title}</th>' if title else t"<td></td>" for title in titles)


def table_row(name: Content, cells: Iterable[Content], attributes: Content = "") -> Html:
    """A row that starts with its name."""
    return html(t'<tr{attributes}><th scope="row">{name}</th>{(t"<td>{cell}</td>" for cell in cells)}</tr>')


def figure_table(titles: Content, rows: Content, dense: bool = False) -> Html:
    """A table in the style of the gain table, from its title cells and its rows."""
    table = t"<table><thead><tr>{titles}</tr></thead><tbody>{rows}</tbody></table>"
    return html(t'<div class="gains{" dense" * dense}">{table}</div>')
