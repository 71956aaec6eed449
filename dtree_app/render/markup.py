"""The pieces of HTML that panels share. `panel.css` styles them."""

from collections.abc import Iterable, Sequence

from dtree_app.render import escape
from dtree_app.render.palette import class_colour

STAR = '&nbsp;<span class="star" role="img" aria-label="chosen">★</span>'


def wrap(*parts: str) -> str:
    """The element that the others must lie in."""
    return f'<div class="node-panel">{"".join(parts)}</div>'


def paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape.html(text)}</p>'


def swatch(index: int, classes: Sequence[str] = ()) -> str:
    """A class's colour."""
    return f'<i class="swatch" style="background:{class_colour(index, classes)}"></i>'


def column_titles(titles: Iterable[str]) -> str:
    return "".join(f'<th scope="col">{escape.html(title)}</th>' if title else "<td></td>" for title in titles)


def figure_table(titles: str, rows: Iterable[str], dense: bool = False) -> str:
    """The titles and the rows are HTML already."""
    kind, body = "gains dense" if dense else "gains", "".join(rows)
    return f'<div class="{kind}"><table><thead><tr>{titles}</tr></thead><tbody>{body}</tbody></table></div>'
