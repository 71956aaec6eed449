"""Orange's headers declare the target, the types and the columns to leave out."""

import pytest

from dtree_app.cli import main
from dtree_app.tables.reader import read_table
from dtree_core.errors import InputError
from dtree_core.reading import Reading
from tests.paths import ROOT
from tests.tables.sample_files import read_text, table_of, understood, xlsx

DATA = ROOT / "tests" / "data"
ROWS = "1,Ash,2,7,3.5\n2,Ash,4,8,1.5\n1,Bay,2,7,?\n2,Bay,4,9,2.5\n"
THREE_LINES = "go,place,doors,note,size\nd,s,discrete,c,continuous\nclass,meta,,ignore,unit=m\n" + ROWS
ONE_LINE = "cD#go,mS#place,D#doors,i#note,size\n" + ROWS


def test_listed_values_keep_their_order_and_the_class_may_come_first():
    data = table_of((DATA / "orange_header.tab").read_bytes()).data
    assert (data.target.name, data.classes, len(data)) == ("go", ("no", "yes"), 4)
    assert [feature.categories for feature in data.features] == [("rain", "sun"), ("high", "low")]


def test_types_of_one_letter():
    assert understood((DATA / "orange_short_types.tab").read_bytes()) == {
        "sky": ["sun", "sun", "rain", "rain", "fog", "fog"],
        "warmth": [21, 25, 12, 15, 14, 22],
        "go": ["yes", "yes", "no", "no", "no", "yes"],
    }


@pytest.mark.parametrize(
    "content",
    [
        THREE_LINES,
        THREE_LINES.replace(",", "\t").replace("\tunit=m", ""),
        xlsx({"Data": [line.split(",") for line in THREE_LINES.splitlines()]}),
        ONE_LINE,
    ],
    ids=["commas", "tabs", "workbook", "one line"],
)
def test_types_and_roles_are_honoured(content):
    assert list(understood(content).items()) == [
        ("doors", ["2", "4", "2", "4"]),
        ("size", [3.5, 1.5, None, 2.5]),
        ("go", ["1", "2", "1", "2"]),
    ]


def test_a_line_of_roles_may_be_empty():
    assert understood("a\tb\nd\td\n\t\n1\tx\n?\ty\n") == {"a": ["1", None], "b": ["x", "y"]}


def test_a_continuous_class_is_a_number_until_another_target_is_chosen():
    text = "cC#marks,sky\n1,sun\n2,rain\n1,sun\n2,rain\n"
    assert table_of(text).data.task == "regression"
    assert table_of(text, target="sky").data.classes == ("sun", "rain")
    assert table_of(text, categorical="marks").data.classes == ("1", "2")


def test_the_users_choices_come_first():
    loaded = read_text(THREE_LINES)
    assert loaded.reading == Reading(target="go", ignore=("place", "note"), categorical=("go", "doors"))
    assert loaded.reading_with(Reading(target="place", keep=("NOTE",), numeric=("doors",))) == Reading(
        target="place", keep=("NOTE",), numeric=("doors",), categorical=("go",)
    )
    assert loaded.reading_with(Reading(ignore=("go",))).target is None


def test_the_command_predicts_the_declared_class(capfd):
    main(["grow", str(DATA / "orange_header.tab")])
    tree = capfd.readouterr().out
    assert "sky = rain: no" in tree and "sky = sun: yes" in tree


def test_weights_are_refused_except_in_rows_to_predict():
    content = b"w#count,sky,c#go\n2,sun,yes\n1,rain,no\n"
    with pytest.raises(InputError, match="“count” holds row weights"):
        read_table(content, "table")
    assert len(read_table(content, "new", every_row=True).frame) == 2


@pytest.mark.parametrize(
    "text",
    [
        "cap,gill,ring\nd,s,t\nc,m,w\nd,s,t\nc,m,w\ns,t,d\n",
        "sky,wind\nlight rain,very high\n,\nsun,low\nrain,high\n",
        "C#4,D#4\n1,0\n0,1\n",
        "C#skill,hired\n1,no\n5,yes\n",
    ],
)
def test_ordinary_tables_are_not_taken_for_oranges(text):
    names, *rows = text.replace("\n,\n", "\n").splitlines()
    frame = read_text(text).frame
    assert (list(frame.columns), len(frame)) == (names.split(","), len(rows))
