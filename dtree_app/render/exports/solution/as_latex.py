"""Documents as LaTeX source with their figures, in a zip."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from importlib.resources import files
from string.templatelib import Template

from dtree_app.render.exports.solution import blocks
from dtree_app.render.exports.solution.latex_text import Latex, declarations, latex, needs
from dtree_app.render.formulas import Line
from dtree_app.render.panels.node_rows import RowTable
from dtree_app.render.templates import Content
from dtree_app.render.tree.drawing import picture

_ROWS_IN_A_BLOCK = 30
_LONG_NAME = 45


def latex_zip(documents: Mapping[str, blocks.Document]) -> bytes:
    """A zip with each document as `NAME.tex`, and their figures."""
    preamble = files(__package__).joinpath("preamble.tex").read_text("utf-8")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, document in documents.items():
            figures: dict[str, bytes] = {}
            title = rt"{{\LARGE\bfseries {document.title}\par}}\medskip"
            source = str(_joined([title, *(_block(block, figures) for block in document.blocks)], "\n\n"))
            lines = [f"% {needs(source)}", preamble, declarations(source)]
            lines += [r"\begin{document}", source, "", r"\end{document}", ""]
            archive.writestr(f"{name}.tex", "\n".join(lines))
            for path, figure in figures.items():
                archive.writestr(path, figure)
    return content.getvalue()


def _block(block: blocks.Block, figures: dict[str, bytes]) -> Content:
    match block:
        case blocks.Heading(heading, level):
            return rt"\{'subsection' if level == 2 else 'subsubsection'}*{{{heading}}}"
        case blocks.Paragraph(words, is_verdict):
            return rt"\verdict{{{words}}}" if is_verdict else words
        case blocks.Arithmetic(lines):
            return _joined(map(_line, lines))
        case RowTable():
            return _rows(block)
        case blocks.ScoreTable():
            return _scores(block)
        case blocks.Picture(caption, tree, waiting):
            path = f"figures/tree-{len(figures) + 1}.pdf"
            figures[path] = picture(tree, "pdf", waiting)
            return rt"\tree{{{Latex(path)}}}\nopagebreak\centerline{{\footnotesize {caption}}}"
        case blocks.Attachment(name, content):
            figures[name] = content
            return rt"\verdict{{The file {name} comes with this document.}}"
        case blocks.Form():
            return _form(block)
        case blocks.Space(heading, centimetres):
            return rt"\subsection*{{{heading}}}\framebox[\linewidth]{{\rule{{0pt}}{{{centimetres}cm}}}}"


def _line(line: Line) -> Template:
    if line.formula is None:
        return rt"{line.label}\par"
    return rt"\step{{{line.label}}}{{{line.detail}}}{{{Latex(' '.join(line.formula.pieces()))}}}"


def _row(cells: Iterable[str], bold: bool = False) -> Template:
    """A table's row. Braces keep a cell that starts with [ or * from being read as part of the line break."""
    braced = (rt"\textbf{{{cell}}}" if bold else t"{{{cell}}}" for cell in cells)
    return rt"{_joined(braced, ' & ')} \\"


def _tabular(columns: Content, titles: list[str], rows: list[Template]) -> Latex:
    lines = [rt"\toprule", _row(titles, bold=True), rt"\midrule", *rows, rt"\bottomrule"]
    return _joined([rt"\fit{{\small\begin{{tabular}}{{{columns}}}", *lines, rt"\end{{tabular}}}}"])


def _rows(table: RowTable) -> Latex:
    """The rows as several tables, since one that is shrunk to fit cannot run over a page."""
    rows = [_row(cells) for group in table.groups for cells in group.cells]
    tables = [
        _tabular("l" * len(table.titles), table.titles, rows[at : at + _ROWS_IN_A_BLOCK])
        for at in range(0, len(rows), _ROWS_IN_A_BLOCK)
    ]
    notes = [*(f"… {group.more}." for group in table.groups if group.more), table.note]
    return _joined(filter(None, [*tables, " ".join(notes).strip()]), "\n\n")


def _scores(table: blocks.ScoreTable) -> Latex:
    rows = [
        _row([name + " ★" * (at == table.winner), *figures], bold=at == table.winner)
        for at, (name, *figures) in enumerate(table.rows)
    ]
    first = t"L{{8cm}}" if any(len(name) > _LONG_NAME for name, *_ in table.rows) else "l"
    return _tabular([first, "r" * (len(table.titles) - 1)], table.titles, rows)


def _form(form: blocks.Form) -> Latex:
    figures = len(form.titles) - 2
    working = rt"\dimexpr\linewidth-2.8cm-{2.0 * figures}cm-{2 * len(form.titles)}\tabcolsep-3pt\relax"
    strut = rt"\rule[-{'1cm' if len(form.names) < 7 else '0.45cm'}]{{0pt}}{{0pt}}"
    before, after = ([rt"\blank{{{p}}}" for p in prompts] for prompts in (form.before, form.after))
    return _joined(
        [
            rt"\begin{{minipage}}{{\linewidth}}\vspace{{4mm}}\subsection*{{{form.heading}}}\medskip",
            rt"{before}\null\par\medskip",
            rt"\setlength{{\extrarowheight}}{{3pt}}",
            rt"\begin{{tabular}}{{|L{{2.8cm}}|L{{{working}}}|{[t'L{{2cm}}|'] * figures}}}\hline",
            rt"{_row(form.titles)} \hline",
            *(rt"{{{name}}} & {strut}{[t' &'] * figures} \\ \hline" for name in form.names),
            rt"\end{{tabular}}\par\vspace{{6mm}}",
            rt"{after}\null",
            rt"\end{{minipage}}",
        ]
    )


def _joined(parts: Iterable[Content], between: str = "\n") -> Latex:
    return Latex(between).join(map(latex, parts))
