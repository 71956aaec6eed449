"""The worked solution and its blank worksheet, as HTML and as LaTeX.

`outline` and `worksheet` say what they contain, in `blocks`; `as_html` and `as_latex` set those in type.
"""

from dtree_app.render.exports.solution.as_html import html_document
from dtree_app.render.exports.solution.as_latex import latex_zip
from dtree_app.render.exports.solution.coverage import deepest, usual_depth
from dtree_app.render.exports.solution.latex_text import needs
from dtree_app.render.exports.solution.outline import solution
from dtree_app.render.exports.solution.worksheet import blank_worksheet
from dtree_core.model import Model

__all__ = ["deepest", "latex_needs", "solution_html", "solution_zip", "usual_depth"]


def solution_html(model: Model, title: str, depth: int | None = None, worksheet: bool = False) -> str:
    """The document as one HTML file. `depth` counts levels of tests; the default reads well."""
    return str(html_document((blank_worksheet if worksheet else solution)(model, title, depth)))


def solution_zip(model: Model, title: str, depth: int | None = None) -> bytes:
    """A zip of solution.tex, worksheet.tex and their figures."""
    return latex_zip(
        {"solution": solution(model, title, depth), "worksheet": blank_worksheet(model, title, depth)}
    )


def latex_needs(model: Model, title: str) -> str:
    """A sentence on the engine and the fonts that `solution_zip` needs for this table."""
    columns = [*model.tree.data.features, model.tree.data.target]
    return needs(
        " ".join([title, *(name for one in columns for name in (one.name, *(one.categories or ())))])
    )
