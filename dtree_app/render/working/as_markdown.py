"""The working as Streamlit's Markdown, whose formulas KaTeX sets."""

from collections.abc import Iterable

from dtree_app.render import templates
from dtree_app.render.formulas import Line
from dtree_app.render.templates import Markdown


def markdown(lines: Iterable[Line]) -> Markdown:
    """A paragraph a line: the label in bold, the detail in italics, then the formula."""
    return Markdown("\n\n").join(map(_paragraph, lines))


def _paragraph(line: Line) -> Markdown:
    label, detail = line.label.strip(), line.detail.strip()
    if line.formula is None:
        return templates.markdown(label)
    formula = Markdown(" ".join(line.formula.pieces()))
    return templates.markdown(
        [label and t"**{label}** ", detail and t"*{detail}* ", rt"$\displaystyle {formula}$"]
    )
