"""docs/reference.md says what the command and the Python interface do."""

import doctest
import re
import shlex
import shutil

import pytest

from dtree_app.cli import main
from tests.paths import DATASETS, ROOT

TEXT = (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_every_example(tmp_path, monkeypatch, capsys):
    shutil.copytree(DATASETS, tmp_path / "datasets")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^\$ dtree (.*)\n((?:(?!\$ |```).*\n)*)", TEXT, re.MULTILINE)
    assert len(examples) == TEXT.count("$ dtree")
    for command, shown in examples:
        assert main(shlex.split(command)) == 0
        printed = capsys.readouterr().out
        assert printed.startswith(shown[:-4]) if shown.endswith("...\n") else printed == shown
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(TEXT, {}, "reference", None, 0))
    assert (results.failed, results.attempted) == (0, TEXT.count(">>> "))


@pytest.mark.parametrize("command", ["grow", "predict", "solve"])
def test_every_flag_is_listed(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = set(re.findall(r"--[a-z][a-z-]*[a-z]", capsys.readouterr().out)) - {"--help", "--output"}
    assert {flag for flag in flags if flag not in TEXT} == set()
