"""The dtree command, through `main` and as a real process."""

import csv
import io
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest

from dtree_app.cli import main
from dtree_app.streamlit_patches import forbid_lookups
from tests.paths import CASES, DATASETS, ROOT

TENNIS, IRIS = DATASETS / "play_tennis.csv", DATASETS / "iris.csv"
COMMAND = [sys.executable, "-m", "dtree_app.cli"]


@pytest.fixture
def dtree(capsysbinary):
    def run(*arguments, code=0):
        assert main([str(argument) for argument in arguments]) == code
        return [stream.decode(errors="replace") for stream in capsysbinary.readouterr()]

    return run


@pytest.fixture
def nodes(dtree):
    return lambda *arguments: json.loads(dtree("grow", *arguments, "--format", "json")[0])["nodes"]


def test_the_tree_goes_to_standard_output_and_notes_to_standard_error(dtree):
    out, err = dtree("grow", TENNIS)
    assert out.startswith("Outlook = Sunny\n|   Humidity = High: No (3)\n")
    assert "--keep Day" in err and "Day" not in out


def test_a_terminal_shows_progress_on_a_line_that_is_cleared(dtree, monkeypatch):
    assert "Growing" not in dtree("grow", TENNIS)[1]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *_, grown, _, writing, _, cleared, notes = dtree("grow", TENNIS)[1].split("\r")
    assert [line.strip() for line in (grown, writing, cleared)] == [
        "Growing the tree... 100%",
        "Writing the result...",
        "",
    ]
    assert notes.startswith("Note: ")
    *_, cleared, error = dtree("grow", TENNIS, "--target", "Rain", code=2)[1].split("\r")
    assert not cleared.strip() and error.startswith("dtree: ")


@pytest.mark.parametrize(
    ("flags", "leaves"),
    [
        ("", 5),
        ("--max-depth 1", 3),
        ("--max-leaves 4", 4),
        ("--min-split 6", 3),
        ("--min-gain 0.25", 1),
        ("--min-impurity 0.95", 1),
        ("--significance 0.05", 1),
        ("--alpha 1", 1),
        ("--size-penalty 1", 1),
        ("--branching subset --max-depth 1", 2),
        ("--keep Day", 14),
        ("--algorithm c45 --unpruned", 5),
        ("--ignore Outlook --max-depth 1", 2),
    ],
)
def test_flags_shape_the_tree(nodes, flags, leaves):
    assert sum(node["feature"] is None for node in nodes(TENNIS, *flags.split())) == leaves


def test_zero_gain_ties_linear_tests_and_bins(nodes):
    assert len(nodes(CASES / "xor_zero_gain.csv")) == 1
    assert len(nodes(CASES / "xor_zero_gain.csv", "--no-stop-at-zero-gain")) == 7
    assert nodes(CASES / "tied_features.csv", "--ties", "last")[0]["feature"] == "length"
    assert len(nodes(DATASETS / "diagonal.csv", "--linear")[0]["terms"]) == 2
    binned = nodes(IRIS, "--bins", "petal length (cm)=2.5, 4.8", "--max-depth", 1)
    assert [node["branch"] for node in binned[1:]] == ["(−∞, 2.5]", "(2.5, 4.8]", "(4.8, ∞)"]


def test_a_kept_id_that_wins_warns(dtree):
    assert "Warning" in dtree("grow", CASES / "id_column_wins.csv", "--keep", "ticket")[1]
    by_ratio = dtree("grow", CASES / "id_column_wins.csv", "--keep", "ticket", "--algorithm", "c45")
    assert "Warning" not in by_ratio[1]


@pytest.mark.parametrize(
    ("ending", "start"),
    [
        ("svg", b"<?xml"),
        ("png", b"\x89PNG"),
        ("pdf", b"%PDF"),
        ("dot", b"digraph"),
        ("json", b'{"format": 1'),
    ],
)
def test_the_format_follows_the_outputs_ending(dtree, tmp_path, ending, start):
    assert dtree("grow", TENNIS, "-o", tmp_path / f"tree.{ending}")[0] == ""
    assert (tmp_path / f"tree.{ending}").read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["grow", "nowhere.csv"], "nowhere.csv"),
        (["grow", DATASETS], "Cannot read"),
        (["grow", TENNIS, "--target", "Wnd"], "Wind"),
        (["grow", TENNIS, "--max-depth", "-1"], "max-depth"),
        (["grow", TENNIS, "--max-depth", "deep"], "--max-depth"),
        (["grow", TENNIS, "--alpha", "nan"], "alpha"),
        (["grow", TENNIS, "--alpha", "0.1", "--confidence", "0.2"], "one pruning method"),
        (["grow", TENNIS, "--criterion", "variance"], "regression"),
        (["grow", TENNIS, "--bins", "Wind=1, 2"], "not a numeric feature"),
        (["grow", IRIS, "--bins", "species"], "COL=width:3"),
        (["grow", DATASETS / "cars.csv", "--confidence", "0.2"], "needs classes"),
        (["grow", TENNIS, "--colour"], "--colour"),
        (["solve", TENNIS, "--depth", "0"], "depth"),
        (["predict", TENNIS], "--rows"),
        (["predict", TENNIS, "--rows", IRIS], "Outlook"),
        (["predict", "-", "--rows", "-"], "standard input"),
    ],
)
def test_bad_input_gives_one_message_and_spares_the_output(dtree, tmp_path, arguments, cause):
    (output := tmp_path / "out.txt").write_text("earlier work")
    out, err = dtree(*arguments, "-o", output, code=2)
    assert out == "" and err.count("\n") == 1 and cause in err
    assert output.read_text() == "earlier work"


def test_an_input_is_never_the_output(dtree, tmp_path):
    table = shutil.copy(TENNIS, tmp_path / "table.csv")
    (link := tmp_path / "link.csv").hardlink_to(table)
    assert "overwrite" in dtree("grow", table, "-o", link, code=2)[1]
    assert "overwrite" in dtree("predict", TENNIS, "--rows", table, "-o", table, code=2)[1]
    assert "no folder" in dtree("grow", table, "-o", tmp_path / "absent" / "out.txt", code=2)[1]
    assert "svg" in dtree("grow", table, "-o", tmp_path / "tree.jpg", code=2)[1]
    assert table.read_bytes() == TENNIS.read_bytes()


def test_new_rows_come_back_as_they_were_given(dtree, tmp_path):
    given = [
        ["note", "wind", "Humidity", "Temperature", "Outlook", "prediction"],
        ["007", "Weak", "high", "Hot", "SUNNY", "mine"],
        ["a, b", "Weak", "High", "", "", "1.50"],
        ["=1+1", "Strong", "High", "NA", "Fog", ""],
        ["", "", "", "", "", ""],
    ]
    with (rows := tmp_path / "new.csv").open("w", newline="") as file:
        csv.writer(file).writerows(given)
    out, err = dtree("predict", TENNIS, "--rows", rows)
    assert "\n'=1+1,Strong" in out and "--raw" in err
    out, err = dtree("predict", TENNIS, "--rows", rows, "--raw")
    added = ["prediction (2)", "No", "Yes", "Yes", "Yes"]
    assert list(csv.reader(io.StringIO(out))) == [[*row, new] for row, new in zip(given, added, strict=True)]
    assert "no branch" in err and "missing" in err


def test_probabilities_and_numbers(dtree, tmp_path):
    (rows := tmp_path / "new.csv").write_text("soil,light\nclay,lamp\n")
    (row,) = csv.DictReader(
        io.StringIO(dtree("predict", CASES / "unseen_category.csv", "--rows", rows, "--probabilities")[0])
    )
    assert (row["prediction"], float(row["P(no)"])) == ("no", pytest.approx(2 / 3))
    rows.write_text("step\n1\n9\n")
    out, _ = dtree("predict", CASES / "large_target_variance.csv", "--task", "regression", "--rows", rows)
    assert out == "step,prediction\n1,10000000000\n9,10000000002\n"


def test_solve_writes_a_solution_a_worksheet_and_latex(dtree, tmp_path):
    dtree("solve", TENNIS, "-o", tmp_path / "out.html")
    solution = (tmp_path / "out.html").read_text("utf-8")
    assert "0.247" in solution
    assert "0.247" not in dtree("solve", TENNIS, "--format", "worksheet")[0]
    assert len(dtree("solve", TENNIS, "--depth", 1)[0]) < len(solution)
    dtree("solve", TENNIS, "-o", tmp_path / "out.zip")
    assert {"solution.tex", "worksheet.tex"} <= set(ZipFile(tmp_path / "out.zip").namelist())


def test_text_needs_no_heavy_import_and_is_utf8_in_any_locale():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "grow", "-"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    done = subprocess.run(command, input=IRIS.read_bytes(), capture_output=True, env=ascii_only, check=True)
    assert done.stdout.decode().startswith("petal length (cm) ≤ 2.45: setosa (50)")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "pandas" in imported and not imported & {"streamlit", "plotly", "graphviz", "pygraphviz"}


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen(
        [*COMMAND, "grow", IRIS], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_app_starts_from_any_folder_on_the_environments_port(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = os.environ | {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true"}
    server = subprocess.Popen(COMMAND, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True)
    try:
        address = next(line for line in server.stdout if "URL" in line).split()[-1]
        assert address == f"http://127.0.0.1:{port}"  # the host is config.toml's
        for _ in range(300):
            try:
                answer = build_opener(ProxyHandler({})).open(f"{address}/predict").read()
                break
            except OSError:
                time.sleep(0.1)
        assert b"<html" in answer
    finally:
        server.kill()
        server.communicate()


def test_streamlit_does_not_look_up_its_address(monkeypatch):
    """For its banner on a wildcard host, or to check an origin. The look-ups here are mocks."""
    from streamlit import config, net_util
    from streamlit.web import bootstrap
    from streamlit.web.server.server_util import is_url_from_allowed_origins

    attempts = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: attempts.append(name))
    options, get_option = {"server.address": "0.0.0.0", "server.headless": True}, config.get_option
    monkeypatch.setattr(config, "get_option", lambda name: options.get(name) or get_option(name))

    def start_and_connect():
        bootstrap._print_url(is_running_hello=False)
        assert not is_url_from_allowed_origins("http://elsewhere.invalid")

    start_and_connect()
    assert attempts.count("get_external_ip") == 2
    attempts.clear()
    forbid_lookups()
    start_and_connect()
    assert not attempts


@pytest.mark.parametrize(
    ("arguments", "sign"), [(["--help"], "χ²"), ([str(IRIS)], "≤"), ([str(TENNIS)], "“Day”")]
)
def test_a_pipe_in_windows_code_page_gets_utf8(arguments, sign):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "grow", *arguments], capture_output=True, env=environment, check=True)
    assert sign in (done.stdout + done.stderr).decode()


@pytest.mark.parametrize("arguments", [["--help"], ["grow", "--help"]])
def test_help_loads_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "dtree_app.cli", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "argparse" in loaded
    assert loaded.isdisjoint({"numpy", "pandas", "streamlit"})
