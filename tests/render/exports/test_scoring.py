"""Files of new rows get the same answers from the app, the command, Python and the exported function."""

import csv
import io
import sys

import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dtree_app.cli import main
from dtree_app.predicting import score_file
from dtree_app.render.exports import export
from dtree_app.render.exports.program import cell_readers
from dtree_app.render.exports.program.excerpts import source_of
from dtree_app.tables.reader import read_table
from dtree_core import InputError, grow
from dtree_core.prediction import predict
from tests.paths import ROOT
from tests.tables.sample_files import xlsx

FAULTS = ROOT / "tests" / "data" / "faults"


def learn(content, **options):
    return grow(read_table(content.encode() if isinstance(content, str) else content, "t").frame, **options)


def scored(learnt, new, **options):
    content = new.encode() if isinstance(new, str) else new
    return score_file(content, "new", None, learnt.table, learnt.model, **options)


def answers(learnt, new):
    return scored(learnt, new).frame["prediction"].tolist()


def function_of(learnt):
    scope = {}
    exec(export(learnt, "python").decode(), scope)
    return scope["predict"]


def everywhere(learnt, new):
    """The answers to a file with a header, once all ways to ask have given the same."""
    found, frame = answers(learnt, new), read_table(new.encode(), "new", header=True, every_row=True).frame
    assert learnt.predict(frame).tolist() == found
    assert list(map(function_of(learnt), frame.to_dict("records"))) == found
    return found


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("bool_vs_01", ["yes", "no"]),
        ("headerless_predict", ["no", "yes"]),
        ("headed_train_bare_test", ["no", "yes"]),
        ("infinity", ["high"]),
        ("k_suffix", ["yes", "no"]),
    ],
)
def test_the_command_predicts(name, expected, capsys):
    assert main(["predict", str(FAULTS / f"{name}.csv"), "--rows", str(FAULTS / f"{name}.new.csv")]) == 0
    assert [row["prediction"] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))] == expected


SIZES = "id,tone,size,y\n1,red,1,no\n2,blue,2,no\n3,red,8,yes\n4,blue,9,yes\n"


@pytest.mark.parametrize(
    "new",
    [
        "5,red,2,no\n6,blue,8,yes",
        "5,red,2\n6,blue,8",
        "red,2,no\nblue,8,yes",
        "red,2\nblue,8",
        "5,red,2,?\n6,blue,8,?",
        "5,red,2,\n6,blue,8,",
        "5,red,2,no,\n6,blue,8,yes,",
        "5,,2,no\n6,,8,yes",
        "5;red;2,5\n6;green;7,5",
        "size\n2\n8",
        " SIZE ,tone,remark\n2,17,a\n8,,b",
        xlsx({"Sheet": [["red", 2], ["blue", 8]]}),
    ],
    ids=lambda new: new if isinstance(new, str) else "xlsx",
)
def test_with_or_without_names_the_target_and_unused_columns(new):
    assert answers(learn(SIZES), new) == ["no", "yes"]


def test_one_row_without_names_and_a_target_that_is_not_last():
    assert answers(learn(SIZES), "blue,8") == ["yes"]
    learnt = learn("no,1,7\nno,2,3\nyes,8,4\nyes,9,6", target="Column 1")
    for new in ("2,9\n8,1", "no,2,9\nyes,8,1", "Column 2\n2\n8", "y,a,b\nno,2,9\nyes,8,1"):
        assert answers(learnt, new) == ["no", "yes"]


@pytest.mark.parametrize("new", ["tone,mass\nred,2", "colour,mass\nred,2\nblue,8", "2,red\n8,blue", "2\n8"])
def test_rows_that_do_not_fit_the_table_are_refused(new):
    with pytest.raises(InputError, match="no column “size”"):
        scored(learn(SIZES), new)


def test_rows_that_fit_in_two_ways_are_refused():
    learnt = learn("id,x,y\n1,1,1.5\n2,5,2.5\n3,9,8.5\n4,7,9.5")
    with pytest.raises(InputError, match="Add a first row of names"):
        scored(learnt, "5,3\n6,8")


@pytest.mark.parametrize("known", [("True", "False"), ("yes", "no"), ("Y", "N"), ("1", "0"), ("T", "F")])
def test_any_spelling_of_true_and_false(known):
    learnt = learn("member,buy\n{0},a\n{0},a\n{1},b".format(*known))
    assert everywhere(learnt, "member\n1\n0\nTRUE\nfalse\nYes\nno\n1.0\n0.0") == ["a", "b"] * 4
    assert learnt.predict(pd.DataFrame({"member": [True, False]})).tolist() == ["a", "b"]


def test_letters_that_are_not_true_and_false():
    assert everywhere(learn("sex,y\nM,a\nM,a\nF,b"), "sex\nfalse\n0\nf") == ["a", "a", "b"]


def test_numbers_as_categories_take_either_decimal_mark():
    learnt = learn("x;y\n1,5;a\n1,5;a\n2,5;b\n1;b", categorical="x")
    assert everywhere(learnt, "x;z\n2.5;q\n2,50;q\n1,000;q") == ["b", "b", "a"]


def test_a_mark_that_the_table_lacks_is_missing():
    # Missing, 3/5 of the row goes to Sun and there meets High: no. Unseen, it would stop at the root: yes.
    table = "sky,wet,go\nSun,High,no\nSun,Low,yes\nSun,High,no\nFog,High,yes\nFog,High,yes"
    assert everywhere(learn(table), "sky,wet\n?,High\nNA,High\nHail,High") == ["no", "no", "yes"]
    assert everywhere(learn(table, not_missing="NA"), "sky,wet\nNA,High") == ["yes"]
    assert everywhere(learn("vote,y\n?,a\nn,b\nn,b\ny,b"), "vote\n?") == ["a"]


def test_infinity_is_beyond_every_threshold_unless_the_table_read_it_as_missing():
    table = (FAULTS / "infinity.csv").read_text()
    new = "ratio\ninf\n-Infinity\n∞\n+INF"
    assert everywhere(learn(table), new) == ["high", "low", "high", "high"]
    assert everywhere(learn(table, numeric="ratio"), "ratio\ninf") == ["high"]
    assert learn(table).predict(pd.DataFrame({"ratio": [float("inf")]})).tolist() == ["high"]
    assert everywhere(learn(table, missing="inf"), "ratio\ninf") == ["low"]
    assert everywhere(learn(table.rstrip() + "\ninf,low", numeric="ratio"), "ratio\ninf") == ["low"]


@pytest.mark.parametrize(
    ("new", "back"),
    [
        ("x;note\n1,5;a, b", "x;note;prediction\n1,5;a, b;0,25\n"),
        ("x;note\n1;a", "x;note;prediction\n1;a;0,25\n"),
        ("x;note\n1.5;a", "x;note;prediction\n1.5;a;0.25\n"),
        ("x\tnote\n1,5\ta", "x\tnote\tprediction\n1,5\ta\t0,25\n"),
        ("x\n1,5", "x;prediction\n1,5;0,25\n"),
        ("x,note\n1.5,a", "x,note,prediction\n1.5,a,0.25\n"),
    ],
)
def test_a_file_comes_back_as_it_came(new, back):
    assert scored(learn("x,y\n1.5,0.25\n8,7.5"), new).csv().decode() == back


def test_probabilities_take_the_decimal_comma():
    scores = scored(learn("x;y\n1,5;a\n1,5;b"), "x;z\n2,5;q", probabilities=True)
    assert scores.csv() == b"x;z;prediction;P(a);P(b)\n2,5;q;a;0,5;0,5\n"


def test_every_reader_of_the_function_needs_only_the_standard_library():
    names = [name for name in vars(cell_readers) if not name.startswith("_")]
    imports = source_of(cell_readers.__name__, names).imports
    assert {line.split()[1].partition(".")[0] for line in imports} <= sys.stdlib_module_names


def test_the_function_takes_every_spelling_of_a_category():
    predict = function_of(learn((FAULTS / "weak_dot.csv").read_text()))
    assert [predict({" wind": wind}) for wind in ("Weak.", "ＷＥＡＫ", "We\u200bak")] == ["yes"] * 3


@pytest.mark.parametrize(
    ("table", "cell"),
    [
        ("x;y\n1,5;a\n2000,5;b", "1.234"),
        ("x,y\n1.5,a\n2000.5,b", "1,234"),
        ("x,y\n10%,a\n20%,b", 0.2),
        ("x,y\n$10,a\n$20,b", "€15"),
        ("x,y\n1 Jan 2024,a\n1 Mar 2024,b", "01/03/2024"),
    ],
)
def test_the_function_refuses_what_it_could_misread(table, cell):
    with pytest.raises(ValueError, match=str(cell)):
        function_of(learn(table))({"x": cell})


def with_commas(text):
    return text.translate(str.maketrans(".,", ",."))


def day(n):
    return pd.Timestamp("2023-12-13") + pd.Timedelta(days=n)


NUMBERS = {
    "whole": str,
    "fraction": lambda n: f"{n / 7}",
    "grouped": lambda n: f"{n * 987.5:,.2f}",
    "thousands": lambda n: f"{n * 125 + 1000:,}",
    "money": lambda n: f"R$ {n * 1.1:.2f}",
    "per cent": lambda n: f"({-n / 2}%)" if n < 0 else f"{n / 2}%",
    "multiplied": lambda n: f"{n / 10}K" if n > 9 else str(n),
    "weight": lambda n: f"{n / 4} kg",
}
OTHERS = {
    "iso": lambda n: f"{day(n):%Y-%m-%d}",
    "day first": lambda n: f"{day(n):%d/%m/%Y}",
    "month first": lambda n: f"{day(n):%m/%d/%y %I:%M %p}",
    "named month": lambda n: f"{day(n):%d %b %Y}",
    "zoned": lambda n: f"{day(n):%Y-%m-%dT23:30}+05:30",
    "spellings": lambda n: ["Weak", "weak ", "Weak.", "Strong", "STRONG", "Đỏ", "?"][n % 7],
    "truth": lambda n: ["TRUE", "FALSE"][n % 2],
}


@st.composite
def tables(draw):
    """Rows of text, and whether its numbers have decimal commas."""
    commas, size = draw(st.booleans()), draw(st.integers(6, 14))
    names = draw(st.permutations([" size ", "A  b", "größe", "x,y", "2024 total"]))
    columns = []
    for name in names[: draw(st.integers(1, 3))]:
        kind = draw(st.sampled_from([*NUMBERS, *OTHERS]))
        numbers = draw(st.lists(st.integers(-6, 40), min_size=size, max_size=size))
        cells = [(NUMBERS | OTHERS)[kind](n) for n in numbers]
        for at in draw(st.sets(st.integers(1, size - 1), max_size=2)):
            cells[at] = draw(st.sampled_from(["", "NA"]))
        columns.append([name, *(map(with_commas, cells) if commas and kind in NUMBERS else cells)])
    classes = draw(st.lists(st.sampled_from(["no", "yes", "maybe"]), min_size=size, max_size=size))
    return list(zip(*columns, ["go", *classes], strict=True))


def saved(rows, form):
    if form == "xlsx":
        return xlsx({"Sheet": rows})
    if form == "markdown":
        lines = [f"| {' | '.join(row)} |" for row in rows]
        return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]).encode()
    text = io.StringIO()
    csv.writer(text, delimiter=form).writerows(rows)
    return text.getvalue().encode("utf-16" if form == "\t" else "utf-8-sig")


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    tables(), st.sampled_from([",", ";", "\t", "xlsx", "markdown"]), st.sampled_from(["id3", "c45", "cart"])
)
def test_all_four_agree_on_a_tables_own_rows(tmp_path_factory, rows, form, algorithm):
    content = saved(rows, form)
    try:
        frame = read_table(content, "table", header=True).frame
        learnt = grow(frame, algorithm=algorithm)
    except InputError:  # a question about the table, such as 1,234 between semicolons
        assume(False)
    assume(len(learnt.table.data) == len(rows) - 1 and not learnt.tree.is_leaf(0))
    data = learnt.table.data
    expected = [data.classes[code] for code in predict(learnt.tree, data.x)]

    assert answers(learnt, content) == expected
    assert learnt.predict(frame).tolist() == expected
    function = function_of(learnt)
    assert [function(dict(zip(rows[0], row, strict=True))) for row in rows[1:]] == expected
    if form != "markdown":
        assert answers(learnt, saved(rows[1:], form)) == expected
    folder = tmp_path_factory.mktemp("scored")
    (table := folder / "table").write_bytes(content)
    command = ["predict", table, "--header", "--rows", table, "--algorithm", algorithm, "-o", folder / "out"]
    assert main(list(map(str, command))) == 0
    back = read_table((folder / "out").read_bytes(), "out", header=True, every_row=True).frame
    assert back["prediction"].tolist() == expected
