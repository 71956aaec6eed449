"""Streamlit's Markdown, KaTeX and Plotly each show awkward text as it was typed."""

from playwright.sync_api import expect

from tests.browser import harness
from tests.render.test_escape import AWKWARD

SCRIPT = f"""
import plotly.graph_objects as go
import streamlit as st
from dtree_app.render import escape

texts = {AWKWARD!r}
ticks = {{"tickvals": list(range(len(texts))), "ticktext": list(map(escape.plotly, texts))}}
st.plotly_chart(go.Figure(go.Bar(x=[1] * len(texts), orientation="h"), {{"yaxis": ticks, "height": 900}}))
for text in texts:
    st.markdown(escape.markdown(text))
    st.button(escape.markdown(text))
    st.latex(r"\\text{{" + escape.latex(text) + "}}")
"""


def test_text_stays_text(browser, tmp_path):
    script = tmp_path / "awkward.py"
    script.write_text(SCRIPT, "utf-8")
    with harness.serve(script) as url, browser.new_page() as page:
        faults = harness.watch(page)
        harness.visit(page, url)

        def shown(selector):
            expect(page.locator(selector)).to_have_count(len(AWKWARD))
            texts = page.locator(selector).all_text_contents()
            return [text.translate({0x2060: None, 0x200B: None, 0xA0: " "}) for text in texts]

        assert shown(".ytick text") == AWKWARD
        assert shown(".stMarkdown:not(:has(.katex))") == AWKWARD
        assert shown(".stButton button:visible") == AWKWARD
        # KaTeX curls the apostrophe and the backtick, and builds í from two glyphs.
        glyphs = str.maketrans({"'": "’", "`": "‘", "í": "ıˊ"})
        assert shown(".katex-html") == [text.translate(glyphs) for text in AWKWARD]
        assert not page.locator(".stMarkdown a, .stMarkdown img").count()
        assert not faults
