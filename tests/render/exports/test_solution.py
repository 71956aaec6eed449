import base64
import io
import os
import re
import shutil
import subprocess
import zipfile

import numpy as np
import pandas as pd
import pytest

from dtree_app.render.exports.solution import deepest, latex_needs, solution_html, solution_zip
from dtree_core.errors import InputError
from tests.render.examples import HOSTILE, bundled, grown, text_of


def headings(html, level):
    return [text_of(heading) for heading in re.findall(f"<h{level}>(.*?)</h{level}>", html)]


def test_the_solution_covers_the_table_every_node_every_candidate_and_the_rules():
    html = solution_html(bundled("play_tennis"), "PlayTennis")
    sections = headings(html, 2)
    assert (sections[0], sections[-2:]) == ("The table", ["The tree", "The rules"])
    assert sum(section.startswith("Node ") for section in sections) == 8
    assert sum(heading.startswith("Try ") for heading in headings(html, 3)) == 4 + 3 + 3
    assert html.count("<svg") == 3 + 1
    assert all(f"<mn>{gain}</mn>" in html for gain in ("0.247", "0.029", "0.152", "0.048", "0.571", "0.020"))
    assert text_of(html).count(" THEN ") == 5
    assert "covers it to depth" not in html


def test_the_file_asks_for_nothing_else_and_users_text_stays_text():
    for worksheet in (False, True):
        html = solution_html(grown(HOSTILE), "<script>title", worksheet=worksheet)
        assert not re.search(r"<script|<link|<img|src=|href=|url\(|@import|<b>R", html)
        assert all(cell in text_of(html) for cell in ("$$$", ">60", "<b>R&D</b>", "Đỏ", "紅色", "[a]\\b^~"))


def test_the_worksheet_gives_nothing_away():
    html = solution_html(bundled("play_tennis"), "PlayTennis", worksheet=True).partition("</style>")[2]
    assert html.count('class="form"') == 3
    assert not re.search(r"0\.\d{3}|<svg|Outlook =|THEN", html)


def test_a_large_tree_is_covered_to_a_depth_and_says_so():
    model = bundled("restaurant")
    html = solution_html(model, "Restaurant", depth=1)
    assert "The whole tree has depth 4 and 12 nodes. This document covers it to depth 1 only." in html
    nodes = [heading.partition(": ")[2] for heading in headings(html, 2) if heading.startswith("Node")]
    assert nodes == ["Root", "Pat = Some", "Pat = None"]
    assert text_of(html).count(" THEN ") == 2
    assert "Not shown: 6 rules" in html
    with pytest.raises(InputError, match="at least 1"):
        solution_html(model, "Restaurant", depth=0)


def test_a_depth_that_would_make_a_book_is_refused():
    model = bundled("cars")
    with pytest.raises(InputError, match=f"depth of {deepest(model)} or less"):
        solution_html(model, "Cars", depth=50)


def test_a_test_with_hundreds_of_branches_stays_short():
    names = np.repeat([f"town {k}" for k in range(400)], 3)
    html = solution_html(grown({"town": names, "y": np.repeat(["p", "q"], 600)}), "Towns")
    assert len(headings(html, 2)) < 30
    assert "Of its 400 branches" in html


def test_pruning_is_worked_too_and_a_lone_root_is_a_solution():
    html = solution_html(bundled("play_tennis", method="cost-complexity", alpha=0.5), "PlayTennis")
    assert "Cut 1: Root" in headings(html, 3)
    assert "IF TRUE THEN" in html
    assert "No test lowers the entropy" in solution_html(bundled("xor"), "XOR")


def numbers(rows, columns):
    frame = pd.DataFrame(np.arange(rows * columns).reshape(rows, columns) * 7919 % 100_003 + 0.5).add_prefix(
        "x"
    )
    return frame.assign(y=np.where(frame["x0"] > 50_000, "p", "q"))


@pytest.mark.parametrize(("rows", "columns"), [(61, 2), (500, 2), (20, 30)])
def test_a_worksheet_prints_every_cell(rows, columns):
    frame = numbers(rows, columns)
    model, cells = grown(frame), {str(cell) for cell in frame.iloc[:, :-1].to_numpy().ravel()}
    assert cells <= set(re.findall("<td>(.*?)</td>", solution_html(model, "Long", worksheet=True)))
    source = zipfile.ZipFile(io.BytesIO(solution_zip(model, "Long"))).read("worksheet.tex").decode()
    assert cells <= set(re.findall(r"\{([\d.]+)\}", source))


def test_a_table_too_long_to_print_comes_with_its_worksheet():
    model = grown(frame := numbers(501, 2))
    (embedded,) = re.findall('base64,(.*?)"', solution_html(model, "Long", worksheet=True))
    zipped = zipfile.ZipFile(io.BytesIO(solution_zip(model, "Long"))).read("table.csv")
    for content in (base64.b64decode(embedded), zipped):
        assert pd.read_csv(io.BytesIO(content))[frame.columns].equals(frame)


def compiled(engine, model, folder, document="solution"):
    """Returns the log."""
    if not shutil.which(engine):
        pytest.fail(f"{engine} is missing") if os.environ.get("CI") else pytest.skip(f"{engine} is missing")
    zipfile.ZipFile(io.BytesIO(solution_zip(model, "100% #1"))).extractall(folder)
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", document]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert (folder / f"{document}.pdf").read_bytes().startswith(b"%PDF")
    log = (folder / f"{document}.log").read_text("utf-8", "replace")
    assert "Missing character" not in log
    return log


LATIN = {"Kích cỡ (μm)": ["Nhỏ ướt", "Żółć", "Ğüş ß", "Nhỏ ướt"], "Größe °C": [1, 2, 3, 4], "y": list("aabb")}
SCRIPTS = {"मौसम": ["ฝน", "晴れ", "ممطر جدا", "ฝน"], "גיל": [1, 2, 3, 4], "y": ["да", "да", "όχι", "όχι"]}


@pytest.mark.parametrize(
    ("engine", "name", "document"),
    [
        ("pdflatex", "restaurant", "solution"),
        ("pdflatex", "restaurant", "worksheet"),
        ("pdflatex", "play_time", "solution"),
        ("pdflatex", "poisonous_fruit", "solution"),
        ("pdflatex", "latin", "solution"),
        ("xelatex", "latin", "solution"),
    ],
)
def test_latin_text_needs_nothing(engine, name, document, tmp_path):
    model = grown(LATIN, algorithm="c45") if name == "latin" else bundled(name)
    assert "dtree Warning" not in compiled(engine, model, tmp_path, document)
    assert "pdfLaTeX" in latex_needs(model, name)


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_marks_stay_text_in_latex(engine, tmp_path):
    log = compiled(engine, grown(HOSTILE, method="error-size", size_penalty=0.2), tmp_path)
    assert set(re.findall("To show the (\\w+) letters", log)) <= {"CJK", "Cyrillic"}


def test_other_scripts_are_set_or_what_they_need_is_named(tmp_path):
    model = grown(SCRIPTS)
    assert compiled("pdflatex", model, tmp_path).count("dtree Warning") == 7
    assert "dtree Warning: To show the Arabic" not in compiled("xelatex", model, tmp_path)
    source = (tmp_path / "solution.tex").read_text("utf-8")
    assert r"\rtl{\inscript{Arabic}{ممطر} \inscript{Arabic}{جدا}}" in source
    for words in (source.partition("\n")[0], latex_needs(model, "Scripts")):
        assert all(need in words for need in ("XeLaTeX", "Sans Devanagari", "Sans Thai", "Serif CJK"))
