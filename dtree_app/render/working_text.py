"""The working as Streamlit's Markdown, whose formulas KaTeX sets."""

from collections.abc import Iterable

from dtree_app.render import escape
from dtree_app.render.formulas import Line


def markdown(lines: Iterable[Line]) -> str:
    """A paragraph a line: the label in bold, the detail in italics, then the formula."""
    return "\n\n".join(map(_paragraph, lines))


def _paragraph(line: Line) -> str:
    label, detail = escape.markdown(line.label.strip()), escape.markdown(line.detail.strip())
    if line.formula is None:
        return label
    formula = rf"$\displaystyle {' '.join(line.formula.pieces())}$"
    return " ".join(filter(None, (label and f"**{label}**", detail and f"*{detail}*", formula)))
