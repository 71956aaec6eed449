"""Documents as LaTeX source with their figures, in a zip."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from importlib.resources import files

from dtree_app.render.drawing import picture
from dtree_app.render.formulas import Line
from dtree_app.render.rows import RowTable
from dtree_app.render.solution.blocks import (
    Arithmetic,
    Attachment,
    Block,
    Document,
    Form,
    Heading,
    Paragraph,
    Picture,
    Scores,
    Space,
)
from dtree_app.render.solution.scripts import declarations, needs, text

_ROWS_IN_A_BLOCK = 30
_LONG_NAME = 45


def latex_zip(documents: Mapping[str, Document]) -> bytes:
    """Each document is `NAME.tex`."""
    preamble = files(__package__).joinpath("preamble.tex").read_text("utf-8")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, document in documents.items():
            figures: dict[str, bytes] = {}
            body = "\n\n".join(_block(block, figures) for block in document.blocks)
            title = rf"{{\LARGE\bfseries {text(document.title)}\par}}\medskip"
            source = f"{title}\n\n{body}"
            lines = [f"% {needs(source)}", preamble, declarations(source)]
            lines += [r"\begin{document}", source, "", r"\end{document}", ""]
            archive.writestr(f"{name}.tex", "\n".join(lines))
            for path, figure in figures.items():
                archive.writestr(path, figure)
    return content.getvalue()


def _block(block: Block, figures: dict[str, bytes]) -> str:
    match block:
        case Heading(heading, level):
            return rf"\{'subsection' if level == 2 else 'subsubsection'}*{{{text(heading)}}}"
        case Paragraph(words, is_verdict):
            return rf"\verdict{{{text(words)}}}" if is_verdict else text(words)
        case Arithmetic(lines):
            return "\n".join(map(_line, lines))
        case RowTable():
            return _rows(block)
        case Scores():
            return _scores(block)
        case Picture(caption, tree, waiting):
            path = f"figures/tree-{len(figures) + 1}.pdf"
            figures[path] = picture(tree, "pdf", waiting)
            return rf"\tree{{{path}}}\nopagebreak\centerline{{\footnotesize {text(caption)}}}"
        case Attachment(name, content):
            figures[name] = content
            return rf"\verdict{{The file {text(name)} comes with this document.}}"
        case Form():
            return _form(block)
        case Space(heading, centimetres):
            return rf"\subsection*{{{heading}}}\framebox[\linewidth]{{\rule{{0pt}}{{{centimetres}cm}}}}"


def _line(line: Line) -> str:
    if line.formula is None:
        return rf"{text(line.label)}\par"
    return rf"\step{{{text(line.label)}}}{{{text(line.detail)}}}{{{' '.join(line.formula.pieces())}}}"


def _row(cells: Iterable[str], bold: bool = False) -> str:
    """The braces keep a cell that starts with [ or * from being read as part of the line break."""
    start = r"\textbf{" if bold else "{"
    return " & ".join(f"{start}{text(cell)}}}" for cell in cells) + r" \\"


def _tabular(columns: str, titles: list[str], rows: list[str]) -> str:
    lines = [r"\toprule", _row(titles, bold=True), r"\midrule", *rows, r"\bottomrule"]
    return "\n".join([rf"\fit{{\small\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}}"])


def _rows(table: RowTable) -> str:
    """In blocks, since a table that is shrunk to fit cannot run over a page."""
    rows = [_row(cells) for group in table.groups for cells in group.cells]
    blocks = [
        _tabular("l" * len(table.titles), table.titles, rows[at : at + _ROWS_IN_A_BLOCK])
        for at in range(0, len(rows), _ROWS_IN_A_BLOCK)
    ]
    notes = [*(f"… {group.more}." for group in table.groups if group.more), table.note]
    return "\n\n".join(filter(None, [*blocks, text(" ".join(notes).strip())]))


def _scores(table: Scores) -> str:
    rows = [
        _row([name + " ★" * (at == table.winner), *figures], bold=at == table.winner)
        for at, (name, *figures) in enumerate(table.rows)
    ]
    first = "L{8cm}" if any(len(name) > _LONG_NAME for name, *_ in table.rows) else "l"
    return _tabular(first + "r" * (len(table.titles) - 1), table.titles, rows)


def _form(form: Form) -> str:
    figures = len(form.titles) - 2
    working = rf"\dimexpr\linewidth-2.8cm-{2.0 * figures}cm-{2 * len(form.titles)}\tabcolsep-3pt\relax"
    height = "1cm" if len(form.names) < 7 else "0.45cm"
    strut = rf"\rule[-{height}]{{0pt}}{{0pt}}"
    rows = [rf"{{{text(name)}}} & {strut}{' &' * figures} \\ \hline" for name in form.names]
    before, after = (
        "".join(rf"\blank{{{text(p)}}}" for p in prompts) for prompts in (form.before, form.after)
    )
    return "\n".join(
        [
            rf"\begin{{minipage}}{{\linewidth}}\vspace{{4mm}}\subsection*{{{form.heading}}}\medskip",
            rf"{before}\null\par\medskip",
            r"\setlength{\extrarowheight}{3pt}",
            rf"\begin{{tabular}}{{|L{{2.8cm}}|L{{{working}}}|{'L{2cm}|' * figures}}}\hline",
            rf"{_row(form.titles)} \hline",
            *rows,
            r"\end{tabular}\par\vspace{6mm}",
            rf"{after}\null",
            r"\end{minipage}",
        ]
    )
