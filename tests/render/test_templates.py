"""Template strings escape by construction, and the source builds markup in no other way."""

import ast
import html.parser
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_app.render import charts, escape, templates
from dtree_app.render.exports.solution.latex_text import latex
from dtree_app.render.templates import Html, dot, markdown, plain
from tests.paths import ROOT

TAG = re.compile(r"</[a-z]\w*>|<(?:[a-z]\w* [\w-]+=|(?:br|wbr|b|i|p|h\d|div|span|small|style|t[rdh]|li)[>{])")


@given(st.text(min_size=1))
def test_text_stays_text_in_elements_attributes_lists_and_inner_templates(text):
    seen = []
    parser = html.parser.HTMLParser()
    parser.handle_starttag = lambda tag, attributes: seen.append((tag, attributes))
    parser.handle_data = seen.append
    parser.feed(templates.html(t'<p title="{text}">{[t"<b>{text}</b>", text]}</p>'))
    shown = escape.in_order(escape.one_line(text))
    assert seen == [("p", [("title", shown)]), ("b", []), shown, shown]


def test_markup_is_escaped_once_and_what_is_added_to_it_is_escaped_too():
    bold = templates.html(t"<b>{'a&b'}</b>")
    assert templates.html(t"<p>{bold}{1234:,}</p>") == "<p><b>a&amp;b</b>1,234</p>"
    assert "<" + bold + "גיל" == "&lt;<b>a&amp;b</b>\u200eגיל\u200e"
    assert Html("<br>").join([bold, "<"]) == "<b>a&amp;b</b><br>&lt;"


def test_markup_of_one_language_is_text_in_another():
    assert templates.html(t"{markdown(t'<i>')}") == "&lt;i&gt;"
    assert latex(rt"\textbf{{{Html('50% &')}}}") == r"\textbf{50\% \&}"


def test_each_language_has_its_own_escapes():
    name = "a\\N_<"
    assert dot(t"<b>{name}</b>") == "<b>a\\\\N_&lt;</b>"
    assert markdown(t"**{name}** {'-1,000.5%'}").replace("\u2060", "") == r"**a\\N\_\<** -1,000.5%"
    assert markdown("1.").replace("\u2060", "") == r"1\."  # else it would start a list
    assert plain(t"<{name}>") == "<a\\N_<>"


def test_a_chart_escapes_its_texts():
    trace = {"type": "bar", "name": "<b>", "hovertext": [t"{'<'}<br>"]}
    figure = charts.figure([trace], "R&D", xaxis={"ticktext": ["<30"]})
    assert (figure.data[0].name, list(figure.data[0].hovertext)) == ("&lt;b&gt;", ["&lt;<br>"])
    assert (figure.layout.xaxis.title.text, list(figure.layout.xaxis.ticktext)) == ("R&amp;D", ["&lt;30"])


def html_in_f_strings(source):
    """The lines on which an f-string holds a tag."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.JoinedStr)
        and TAG.search(
            "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
        )
    ]


@pytest.mark.parametrize("source", ['f"<b>{x}</b>"', "f'<td class=\"{x}\">'", 'f"{x}<br>"', 'f"<p{x}>"'])
def test_the_search_for_f_strings_finds_them(source):
    assert html_in_f_strings(source) == [1]
    assert not html_in_f_strings("t" + source[1:])


def test_no_f_string_builds_html():
    paths = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("dtree_app/**/*.py")]
    found = {str(path): lines for path in paths if (lines := html_in_f_strings(path.read_text("utf-8")))}
    assert len(paths) > 100
    assert not found, 'Write html(t"…") instead, which escapes the values.'
