"""Trees' sizes and accuracies, as text to stand beside each other."""

from collections.abc import Mapping

from dtree_app.render import escape
from dtree_app.render.error_text import Escaper, error_text, estimate_text, margin_text
from dtree_app.render.markup import column_titles
from dtree_app.render.phrases import counted
from dtree_core import display
from dtree_core.comparison import Summary
from dtree_core.data import Dataset, Ints
from dtree_core.validation import Estimate


def figures(summary: Summary, data: Dataset, escaped: Escaper = str) -> dict[str, str]:
    found = {"Leaves": f"{summary.leaves:,}", "Tests": f"{summary.tests:,}", "Depth": f"{summary.depth:,}"}
    for rows, error in (("Training", summary.training_error), ("Held-out", summary.held_out_error)):
        if error is not None:
            found[f"{rows} {quality_name(data)}"] = quality(error, data, escaped)
    return found


def quality_name(data: Dataset) -> str:
    return "accuracy" if data.classes else "MSE"


def quality(error: float, data: Dataset, escaped: Escaper = str) -> str:
    return display.percent(1 - error) if data.classes else error_text(data, error, escaped)


def summary_line(summary: Summary, data: Dataset) -> str:
    """Markdown: "4 leaves · depth 2 · training accuracy 100.0%"."""
    leaves = counted(summary.leaves, "leaf", "leaves")
    _, _, *rest = figures(summary, data, escape.markdown).items()
    return " · ".join([leaves, *(f"{name[0].lower() + name[1:]} {text}" for name, text in rest)])


def cross_validated_line(estimate: Estimate, data: Dataset) -> str:
    """Markdown."""
    if data.classes:
        return f"Cross-validated accuracy {quality(estimate.error, data)} {margin_text(data, estimate)}"
    return f"Cross-validated MSE {estimate_text(data, estimate, escape.markdown)}"


def summary_table(summaries: Mapping[str, Summary], data: Dataset) -> str:
    """HTML, with a row for each tree."""
    rows = {name: figures(summary, data) for name, summary in summaries.items()}
    return _table(list(next(iter(rows.values()))), {name: list(row.values()) for name, row in rows.items()})


def contradiction_table(data: Dataset, rows: Ints) -> str:
    """HTML, with a column for each of these rows."""
    columns = [*zip(data.features, data.x, strict=True), (data.target, data.y)]
    cells = {column.name: [display.cell(column, values[row]) for row in rows] for column, values in columns}
    return _table([f"Row {row + 1:,}" for row in data.rows[rows]], cells)


def _table(headings: list[str], rows: Mapping[str, list[str]]) -> str:
    head = column_titles(["", *headings])
    body = ""
    for name, texts in rows.items():
        cells = "".join(f"<td>{escape.html(text)}</td>" for text in texts)
        body += f'<tr><th scope="row">{escape.html(name)}</th>{cells}</tr>'
    return f'<style>{_CSS}</style><table class="summaries"><tr>{head}</tr>{body}</table>'


_CSS = """
.summaries { border-collapse: collapse; width: 100%; max-width: 36rem; font-variant-numeric: tabular-nums; }
.summaries tr + tr { border-top: 1px solid #8884; }
.summaries :is(th, td) { padding: 0.25em 0.5em; text-align: right; }
.summaries th[scope="row"] { text-align: left; font-weight: normal; padding-left: 0; }
"""
