"""A document as one HTML file. Formulas are MathML, which browsers set without scripts or downloads."""

import base64
from functools import lru_cache
from importlib.resources import files
from string.templatelib import Template

lazy from latex2mathml.converter import convert

from dtree_app.render.exports.solution import blocks
from dtree_app.render.formulas import Line
from dtree_app.render.panels.node_rows import RowTable, row_table_html
from dtree_app.render.panels.pieces import column_titles, table_row
from dtree_app.render.templates import Content, Html, html
from dtree_app.render.tree.drawing import small_svg


def html_document(document: blocks.Document) -> Html:
    style = Html(files(__package__).joinpath("print.css").read_text("utf-8"))
    body = (t"{_block(block)}\n" for block in document.blocks)
    return html(
        t'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        t'<meta name="viewport" content="width=device-width, initial-scale=1">'
        t"<title>{document.title}</title><style>{style}</style></head>\n"
        t"<body><main><h1>{document.title}</h1>\n{body}</main></body></html>\n"
    )


def _block(block: blocks.Block) -> Content:
    match block:
        case blocks.Heading(text, level):
            return t"<h{level}>{text}</h{level}>"
        case blocks.Paragraph(text, is_verdict):
            return t"<p{' class=verdict' * is_verdict}>{text}</p>"
        case blocks.Arithmetic(lines):
            return t'<table class="working">{map(_line, lines)}</table>'
        case RowTable():
            return row_table_html(block)
        case blocks.ScoreTable(titles, rows, winner):
            body = (_scores(row, at == winner) for at, row in enumerate(rows))
            return t'<table class="scores">{_titles(titles)}{body}</table>'
        case blocks.Picture(caption, tree, waiting):
            return t"<figure>{small_svg(tree, waiting)}<figcaption>{caption}</figcaption></figure>"
        case blocks.Form(heading, before, titles, names, after):
            empty = (t"<tr><td>{name}</td>{[t'<td></td>'] * (len(titles) - 1)}</tr>" for name in names)
            table = t'<table class="form">{_titles(titles)}{empty}</table>'
            return t"<section><h2>{heading}</h2>{_blanks(before)}{table}{_blanks(after)}</section>"
        case blocks.Attachment(name, content):
            link = t'download="{name}" href="data:text/csv;base64,{base64.b64encode(content).decode()}"'
            return t"<p class=verdict><a {link}>Save {name}</a></p>"
        case blocks.Space(heading, centimetres):
            box = t'<div class="space" style="height:{centimetres}cm"></div>'
            return t"<section><h2>{heading}</h2>{box}</section>"


def _line(line: Line) -> Content:
    if line.formula is None:
        return t'<tr><td colspan="2">{line.label}</td></tr>'
    # A browser never breaks a <math> element, so each piece gets its own.
    formula = html(t"<wbr>").join(map(_mathml, line.formula.pieces()))
    return table_row([line.label, line.detail and t"<small>{line.detail}</small>"], [formula])


@lru_cache(maxsize=2048)
def _mathml(latex: str) -> Html:
    # The empty group makes a leading sign a binary one, and MathML leaves no space after a function's name.
    spaced = "{}" + latex.replace(r"\log_2 ", r"\log_2 \, ").replace(r" \log", r" \, \log")
    mathml = convert(spaced.replace("= -", "= {-}"))
    return Html(mathml.replace(' xmlns="http://www.w3.org/1998/Math/MathML" display="inline"', ""))


def _titles(titles: list[str]) -> Template:
    return t"<thead><tr>{column_titles(titles)}</tr></thead>"


def _scores(row: list[str], won: bool) -> Html:
    name, *figures = row
    return table_row(name + " ★" * won, figures, " class=won" * won)


def _blanks(prompts: list[str]) -> Template:
    return t'<p class="blanks">{[t"<span>{prompt}</span>" for prompt in prompts]}</p>'
