"""A document as one HTML file. Formulas are MathML, which browsers set without scripts or downloads."""

import base64
from functools import lru_cache
from importlib.resources import files

from dtree_app.render.drawing import small_svg
from dtree_app.render.escape import html
from dtree_app.render.formulas import Line
from dtree_app.render.markup import column_titles
from dtree_app.render.rows import RowTable, row_table_html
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


def html_document(document: Document) -> str:
    style = files(__package__).joinpath("print.css").read_text("utf-8")
    body = "\n".join(map(_block, document.blocks))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{html(document.title)}</title><style>{style}</style></head>\n"
        f"<body><main><h1>{html(document.title)}</h1>\n{body}\n</main></body></html>\n"
    )


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{html(text)}</h{level}>"
        case Paragraph(text, is_verdict):
            return f"<p{' class=verdict' * is_verdict}>{html(text)}</p>"
        case Arithmetic(lines):
            return f'<table class="working">{"".join(map(_line, lines))}</table>'
        case RowTable():
            return row_table_html(block)
        case Scores(titles, rows, winner):
            body = "".join(_scores(row, at == winner) for at, row in enumerate(rows))
            return f'<table class="scores">{_titles(titles)}{body}</table>'
        case Picture(caption, tree, waiting):
            return f"<figure>{small_svg(tree, waiting)}<figcaption>{html(caption)}</figcaption></figure>"
        case Form(heading, before, titles, names, after):
            empty = "".join(
                f"<tr><td>{html(name)}</td>{'<td></td>' * (len(titles) - 1)}</tr>" for name in names
            )
            table = f'<table class="form">{_titles(titles)}{empty}</table>'
            return f"<section><h2>{heading}</h2>{_blanks(before)}{table}{_blanks(after)}</section>"
        case Attachment(name, content):
            link = f'download="{html(name)}" href="data:text/csv;base64,{base64.b64encode(content).decode()}"'
            return f"<p class=verdict><a {link}>Save {html(name)}</a></p>"
        case Space(heading, centimetres):
            box = f'<div class="space" style="height:{centimetres}cm"></div>'
            return f"<section><h2>{heading}</h2>{box}</section>"


def _line(line: Line) -> str:
    if line.formula is None:
        return f'<tr><td colspan="2">{html(line.label)}</td></tr>'
    detail = f"<small>{html(line.detail)}</small>" if line.detail else ""
    # A browser never breaks a <math> element, so each piece gets its own.
    formula = "<wbr>".join(map(_mathml, line.formula.pieces()))
    return f'<tr><th scope="row">{html(line.label)}{detail}</th><td>{formula}</td></tr>'


@lru_cache(maxsize=2048)
def _mathml(latex: str) -> str:
    from latex2mathml.converter import convert

    # The empty group makes a leading sign a binary one, and MathML leaves no space after a function's name.
    spaced = "{}" + latex.replace(r"\log_2 ", r"\log_2 \, ").replace(r" \log", r" \, \log")
    return convert(spaced.replace("= -", "= {-}")).replace(
        ' xmlns="http://www.w3.org/1998/Math/MathML" display="inline"', ""
    )


def _titles(titles: list[str]) -> str:
    return f"<thead><tr>{column_titles(titles)}</tr></thead>"


def _scores(row: list[str], won: bool) -> str:
    name, *figures = map(html, row)
    cells = "".join(f"<td>{figure}</td>" for figure in figures)
    return f'<tr{" class=won" * won}><th scope="row">{name}{" ★" * won}</th>{cells}</tr>'


def _blanks(prompts: list[str]) -> str:
    return f'<p class="blanks">{"".join(f"<span>{html(prompt)}</span>" for prompt in prompts)}</p>'
