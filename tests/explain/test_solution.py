import io
import os
import re
import shutil
import subprocess
import zipfile

import numpy as np
import pytest

from dtree_app.render.solution import deepest, solution_html, solution_zip
from dtree_core.errors import InputError
from tests.explain.tables import HOSTILE, bundled, grown, text_of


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


@pytest.mark.parametrize("name", ["restaurant", "poisonous_fruit", "hostile"])
def test_the_latex_compiles(name, tmp_path):
    if not shutil.which("xelatex"):
        pytest.fail("xelatex is missing") if os.environ.get("CI") else pytest.skip("xelatex is missing")
    model = grown(HOSTILE, method="error-size", size_penalty=0.2) if name == "hostile" else bundled(name)
    zipfile.ZipFile(io.BytesIO(solution_zip(model, f"{name} 100% #1"))).extractall(tmp_path)
    for document in ("solution", "worksheet"):
        command = ["xelatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", document]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
        assert (tmp_path / f"{document}.pdf").read_bytes().startswith(b"%PDF")
        # Only Chinese needs a font that a plain TeX installation lacks.
        log = (tmp_path / f"{document}.log").read_text("utf-8", "replace")
        assert set(re.findall("Missing character: There is no (.)", log)) <= set("顏色紅")
