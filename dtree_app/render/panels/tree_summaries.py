"""Trees' sizes and accuracies, as text to stand beside each other."""

from collections.abc import Iterable, Mapping
from string.templatelib import Template

from dtree_app.render.panels.pieces import column_titles, stylesheet, table_row
from dtree_app.render.templates import Content, Html, Markdown, html, markdown
from dtree_app.render.words.error_text import error_figure, error_phrase, margin_figure, rmse_aside
from dtree_app.render.words.terms import capital
from dtree_core.data import Dataset, Ints
from dtree_core.scoring.validation import Estimate
from dtree_core.text import display
from dtree_core.text.wording import counted
from dtree_core.what_if.comparison import Summary


def quality_name(data: Dataset) -> str:
    return "accuracy" if data.classes else "MSE"


def quality(error: float, data: Dataset) -> Template:
    """The accuracy, or for a numeric target the MSE and its root."""
    return t"{display.percent(1 - error)}" if data.classes else error_phrase(data, error)


def summary_line(summary: Summary, data: Dataset) -> Markdown:
    """As in "4 leaves · depth 2 · training accuracy 100.0%"."""
    size = t"{Markdown(counted(summary.leaves, 'leaf'))} · depth {summary.depth:,}"
    scores = (t" · {Markdown(name)} {score}" for name, score in _scores(summary, data).items())
    return markdown(t"{size}{scores}")


def cross_validated_line(estimate: Estimate, data: Dataset) -> Markdown:
    """As in "Cross-validated accuracy 94.0% ± 1.9"."""
    figure = quality(estimate.error, data) if data.classes else error_figure(data, estimate.error)
    spread = t"± {margin_figure(data, estimate)}{rmse_aside(data, estimate.error)}"
    return markdown(t"Cross-validated {quality_name(data)} {figure} {spread}")


def summary_table(summaries: Mapping[str, Summary], data: Dataset) -> Html:
    """A table with a row for each tree."""
    titles = ["Leaves", "Tests", "Depth", *map(capital, _scores(next(iter(summaries.values())), data))]
    rows: dict[str, list[Content]] = {
        name: [f"{one.leaves:,}", f"{one.tests:,}", f"{one.depth:,}", *_scores(one, data).values()]
        for name, one in summaries.items()
    }
    return _table(titles, rows)


def contradiction_table(data: Dataset, rows: Ints) -> Html:
    """A table with a column for each of these rows."""
    columns = [*zip(data.features, data.x, strict=True), (data.target, data.y)]
    cells = {column.name: [display.cell(column, values[row]) for row in rows] for column, values in columns}
    return _table([f"Row {row + 1:,}" for row in data.rows[rows]], cells)


def _scores(summary: Summary, data: Dataset) -> dict[str, Template]:
    errors = {"training": summary.training_error, "held-out": summary.held_out_error}
    name = quality_name(data)
    return {f"{rows} {name}": quality(error, data) for rows, error in errors.items() if error is not None}


def _table(titles: list[str], rows: Mapping[str, Iterable[Content]]) -> Html:
    head, body = column_titles(["", *titles]), (table_row(name, cells) for name, cells in rows.items())
    return html(t'{stylesheet("summaries.css")}<table class="summaries"><tr>{head}</tr>{body}</table>')
