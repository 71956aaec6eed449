"""Models to explain, and ways to read what is printed about them."""

import math
import re
from functools import cache
from html import unescape

import pandas as pd

import dtree_core
from dtree_app.render.viewer.frames import frame
from dtree_app.render.words.facts import Facts
from dtree_core.explain.steps import Phase, Walkthrough
from tests.bundled import model_of

HOSTILE = pd.DataFrame(
    {
        "<b>R&D</b> $x$": ["$$$", "$$$", ">60", ">60", "50%_#{}", "[a]\\b^~", "*x* `y`", "$$$"],
        "Màu 顏色 Цвет": ["Đỏ", "紅色", "Đỏ", "紅色", "Đỏ", "Đỏ", "紅色", "Đỏ"],
        "a_b \\end{x}": [1, 2, 3, 1, 2, 3, 1, 2],
        "<i>class</i>": ["<script>", "$ Không $", "<script>", "<script>", *["$ Không $"] * 3, "<script>"],
    }
)


bundled = cache(model_of)


def grown(columns, **options):
    return dtree_core.grow(pd.DataFrame(columns), **options).model


def candidate(model, name, node=0):
    facts = Facts(model.grown, node)
    names = [feature.name for feature in facts.data.features]
    return facts, next(c for c in facts.table.candidates if c.feature == names.index(name))


def at(model, path=(), phase=Phase.DECISION, hide_scores=False):
    walkthrough = Walkthrough(model)
    return frame(walkthrough, walkthrough.step_of(model.stopped.find(path), phase), hide_scores)


def text_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).replace("\xad", "").replace("\xa0", " ").strip()


def table_of(panel):
    """Test → column → figure, as a reader sees them."""
    titles, *rows = (
        [text_of(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row)]
        for row in re.findall(r"<tr\b.*?</tr>", panel)
    )
    titles = [title.rstrip(" ↑↓") for title in titles]
    return {row[0]: dict(zip(titles[1:], row[1:], strict=True)) for row in rows}


def calculate(latex):
    """What a calculator makes of the printed arithmetic. It shares nothing with the code that printed it."""
    text = re.sub(r"([\d.]+) \\times 10\^\{(-?\d+)\}", r"\1e\2", latex)
    text = text.replace(r"\left", "").replace(r"\right", "").replace(r"\cdot", "*").replace("^", "**")
    text = re.sub(r"\\log_2 (\d+)", r"log2(\1)", text)
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    text = re.sub(r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)", text).replace(r"\log_2 ", "log2")
    text = re.sub(r"\) (?=[(l])", ") * ", text)
    return eval(text, {"__builtins__": {}, "log2": math.log2, "sqrt": math.sqrt})


def agrees(printed, value):
    """Whether the value rounds to the printed figure."""
    mantissa, _, exponent = printed.partition("e")
    last_place = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    return abs(float(printed) - value) <= 0.5001 * last_place
