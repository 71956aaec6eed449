"""Each escaper against its real destination. Those that need a browser are in tests/browser."""

import ast
import html.parser
import re
from xml.etree import ElementTree

import pandas as pd
import pygraphviz
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_app.render import escape
from dtree_app.render.exports import export
from dtree_app.render.exports.previews import text_preview
from dtree_core import grow
from tests.paths import FAULTS

AWKWARD = [
    *(
        "$$$",
        "$x$",
        ">60",
        "<=30",
        "<b>x</b>",
        "a:b",
        'say "hi"',
        "it''s",
        "bin\\",
        "a\\nb",
        "\\N \\G",
        "=1+1",
    ),
    *("R&D", "&lt;", "{x|y}", "50% a_b #1 ^ ~", "a--b -> c", "*x* `y`", "1. one", "- two", ":red[x] :smile:"),
    *("![x](http://127.0.0.1/y)", "www.example.org", "a@example.org", "Độc tính", "晴れ"),
]


@pytest.mark.parametrize("text", AWKWARD)
def test_graphviz_draws_the_text(text):
    graph = pygraphviz.AGraph(f"digraph {{ n [label=<{escape.dot(text)}>] }}")
    drawn = ElementTree.fromstring(graph.draw(format="svg", prog="dot"))
    assert "".join(part.text for part in drawn.findall(".//{*}text")) == text


@pytest.mark.parametrize("text", ["", " ", "\x00\x1b", "a\ud800"], ids=ascii)
def test_graphviz_takes_blanks_and_control_characters(text):
    graph = pygraphviz.AGraph(f"digraph {{ n [label=<<b>{escape.dot(text)}</b>>] }}")
    assert ElementTree.fromstring(graph.draw(format="svg", prog="dot")).findall(".//{*}text")


@given(st.sampled_from(AWKWARD) | st.text(min_size=1))
def test_html_holds_the_text_in_an_element_and_an_attribute(text):
    seen = []
    parser = html.parser.HTMLParser()
    parser.handle_starttag = lambda tag, attributes: seen.append((tag, attributes))
    parser.handle_data = seen.append
    parser.feed(f"<p title='{escape.html(text)}'>{escape.html(text)}</p>")
    shown = escape.in_order(escape.one_line(text))
    assert seen == [("p", [("title", shown)]), shown]
    assert shown.replace("\u200e", "") == escape.one_line(text).replace("\u200e", "")


@given(st.sampled_from(AWKWARD) | st.text())
def test_python_reads_the_text_back(text):
    assert ast.literal_eval(escape.python(text)) == text
    assert len(ast.parse(f"x = 1  # {escape.one_line(text)}").body) == 1


@pytest.mark.parametrize(
    ("text", "name"),
    [("../../a:b", "a_b"), ("$$$", "tree"), ("NUL", "NUL_"), ("Vi\u0323 晴れ", "Vị_晴れ"), ("-o x", "o_x")],
)
def test_file_names(text, name):
    assert escape.file_name(text) == name


def test_a_csv_cell_cannot_start_a_formula_and_numbers_stay_numbers():
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1", "\u3000=1", "=\n1"]
    assert escape.csv_cells(pd.Series(formulas)).tolist() == ["'" + text for text in formulas]
    harmless = ["-1.5", "+3", "-1e-5", "-12%", "-", "a=b", ">60"]
    assert escape.csv_cells(pd.Series(harmless)).tolist() == harmless


def test_a_csv_frame_is_escaped_in_names_and_in_columns_of_any_kind():
    frame = pd.DataFrame(
        {"=a": [-1.5, 2, None], "mixed": [-1, "=1+1", None], "kind": pd.Categorical(["@x", None, "y"])}
    )
    lines = ["'=a,mixed,kind", "-1.5,-1,'@x", "2.0,'=1+1,", ",,y"]
    assert escape.csv_frame(frame).to_csv(index=False).splitlines() == lines


def test_marks_for_right_to_left_names_go_into_pictures_and_never_into_text_or_code():
    learnt = grow(pd.read_csv(FAULTS / "hebrew.csv"))
    for name in ("text", "rules", "json", "python", "dict"):
        assert not re.search("[\u200e\u200f\u202a-\u202e\u2066-\u2069]", export(learnt, name).decode())
    assert "17.5 < גיל ≤ 25" in export(learnt, "rules").decode()
    assert "17.5 < \u200eגיל\u200e ≤ 25" in text_preview(export(learnt, "rules"), is_code=False)[0]
    assert "\u200eגיל\u200e?" in export(learnt, "svg").decode()


@given(st.text("אבج 1,=()-\u200e"))
def test_marking_twice_is_marking_once(text):
    once = escape.in_order(text)
    assert escape.in_order(once) == once
