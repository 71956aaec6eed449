"""JavaScript modules are joined into the one script that a page takes."""

import re
from collections import Counter

import pytest

from dtree_app.render.viewer import bundle, read
from tests.paths import ROOT

SCRIPTS = sorted((ROOT / "dtree_app").rglob("*.js"))


def test_each_module_comes_once_and_before_those_that_import_it(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "one.js").write_text("export const one = 1;\n")
    (tmp_path / "parts/two.js").write_text('import { one } from "../one.js";\nexport const two = 2 * one;\n')
    (tmp_path / "main.js").write_text(
        'import {\n  two,\n} from "./parts/two.js";\n'
        'import { one } from "./one.js";\n'
        "export default one + two;\n"
    )
    assert bundle(tmp_path / "main.js") == "const one = 1;\nconst two = 2 * one;\nexport default one + two;\n"


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_a_bundle_has_no_import_left_and_declares_no_name_twice(path):
    script = bundle(path)
    assert not re.findall(r"^(?:import\b|export (?!default)|\{).*", script, re.MULTILINE)
    names = re.findall(r"^(?:export default )?(?:const|let|class|function) (\w+)", script, re.MULTILINE)
    assert max(Counter(names).values()) == 1


def test_internals_stand_in_one_module_which_names_real_tests():
    marks = re.compile(r"data-testid|data-st-|st-key-|_fullLayout|js-plotly|history\.pushState")
    assert [path.name for path in SCRIPTS if marks.search(path.read_text("utf-8"))] == ["internals.js"]
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests/browser").glob("test_*.py"))
    named = set(re.findall(r"Test: (\w+)", read("hosts/internals.js")))
    assert named
    assert named <= set(re.findall(r"def (\w+)", tests))
