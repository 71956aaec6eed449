"""Titles and jottings are told from data by how they fit the columns."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_app.tables.reader import read_table
from dtree_core import grow
from dtree_core.errors import InputError
from tests.paths import ROOT
from tests.tables.sample_files import read_text, xlsx

DATA = ROOT / "tests" / "data"
TENNIS = "".join((DATA / "jotting.csv").read_text().splitlines(keepends=True)[:15])
WEATHER = "sky,wind,go\nsun,low,yes\nrain,high,no\nsun,high,yes\nrain,low,no\n"
PLANTS = "length,width,kind\n5.1,3.5,a\n4.9,3.0,a\n7.0,3.2,b\n6.4,3.3,b\n6.3,2.5,b\n"
HOURS = (
    "sky,heat,wind,hours\nsun,hot,low,25\nsun,hot,high,30\nfog,hot,low,46\nfog,mild,low,45\nsun,mild,low,52\n"
)
CODED = PLANTS.replace(",a", ",0").replace(",b", ",1")
RENTS = "size,rooms,rent\n50,2,700\n65,3,900\n80,3,1100\n42,1,650\n95,4,1400\n"
BITS = "a,b,c,y\n0,0,1,0\n0,1,1,1\n1,0,0,1\n1,1,0,0\n1,1,1,0\n"


def cells(text):
    return [line.split(",") for line in text.splitlines()]


def as_copied(rows):
    width = max(map(len, rows))
    return "".join("\t".join(row + [""] * (width - len(row))) + "\n" for row in rows)


def rows_of(frame):
    return [list(frame.columns), *frame.to_numpy().tolist()]


FORMS = {
    "as typed": lambda text: read_text(text),
    "pasted": lambda text: read_text(as_copied(cells(text))),
    "workbook": lambda text: read_table(xlsx({"Data": cells(text)}), "book"),
}


def test_the_entropy_jotted_under_play_tennis_is_no_class():
    learnt = grow(read_table((DATA / "jotting.csv").read_bytes(), "jotting.csv").frame)
    assert (len(learnt.table.data), learnt.table.data.classes) == (14, ("No", "Yes"))
    assert learnt.tree.gain[0] == pytest.approx(0.247, abs=5e-4)


def test_a_title_as_wide_as_the_table_does_not_give_the_names():
    frame = read_table((DATA / "wide_title.csv").read_bytes(), "wide_title.csv").frame
    assert (list(frame.columns), len(frame)) == (["Day", "Outlook", "Wind", "Play"], 8)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("table", "jottings"),
    [
        (TENNIS, ",,,,Entropy,0.94"),
        (TENNIS, "Entropy,0.94"),
        (TENNIS, ",,,,,0.94"),
        (TENNIS, ",,,,,checked"),
        (TENNIS, "Mitchell 1997"),
        (TENNIS, ",,,,9,Yes\n,,,,5,No"),
        (TENNIS, "Gain,0.247,0.029,0.151,0.048,0.94"),
        (TENNIS, "H(S) = 0.94,Gain(S,Outlook) = 0.247,Gain(S,Wind) = 0.048,so,the root is Outlook"),
        (TENNIS, "\n,,,,,,,Entropy,0.94"),
        (TENNIS, "\n,Outlook,Yes,No,Total,Entropy\n,Sunny,2,3,5,0.971\n,Rain,3,2,5,0.971\n\n,Best,Outlook"),
        (TENNIS, "\nSunny days:\nD1,Sunny,Hot,High,Weak,No\nD2,Sunny,Hot,High,Strong,No\n,,,,Entropy,0"),
        (WEATHER, "Entropy,=,1"),
        (WEATHER, "\nFeature,Gain,Rank\nsky,1,1\nwind,0,2"),
        (WEATHER, "\nAnswer:,sky,is best"),
        (PLANTS, ",Entropy,0.97"),
        (PLANTS, "Gini,0.48,"),
        (PLANTS, "\nThreshold,5.7,best"),
        (HOURS, ",,SDR,9.32"),
        (HOURS, "\n,,,9.32"),
        (HOURS, "Standard deviation,,,9.32"),
        (HOURS, ",,,9.32"),
        (TENNIS, "Notes,see book,page 59,table 3.2,ok,done"),
        (BITS, "Gain,0.02,0.42,0.02"),
        (BITS, "0.02,0.42,0.02,0.97"),
        (BITS, ",,H,0.97"),
        (BITS, ",,,0.97"),
        (PLANTS, "0.97,0.48,0.4"),
        (PLANTS, "5.94,3.125,0.971\n0.81,0.27,0.48"),
        (CODED, "0.97,0.48,0.4"),
    ],
    ids=lambda text: text[:24],
)
def test_jottings_are_skipped_with_a_note(table, jottings, form):
    loaded = FORMS[form](f"{table}{jottings}\n")
    assert rows_of(loaded.frame) == cells(table)
    assert any(note.text.startswith("Skipped") for note in loaded.notes)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("title", "table"),
    [
        ("# by hand, in May, for class", WEATHER),
        ("Name:,Ann,ML 101", WEATHER),
        ("Weather data,Spring term,Lab 2", WEATHER),
        ("Weather,Ann,Lab", WEATHER),
        ("Weather,Ann,Lab", WEATHER + "fog,low,no\nsun,low,yes\n"),
        ("Weather,Ann,Lab", "day,sky,go\nD1,sun,yes\nD2,rain,no\nD3,sun,yes\nD4,rain,no\n"),
        ("Iris,Ann,Botany", PLANTS),
        ("Student,Ann,Group,B", HOURS),
        ("Homework 3,Ann Lee,2024-05-01", WEATHER),
        ("Homework 3,Ann Lee,2024-05-01", PLANTS),
        ("Name:,Ann,Group:,B\nDate:,2024-05-01,Sheet:,3", HOURS),
        ("Name:,Ann,Group:,B\nDate:,2024-05-01,Sheet:,3", BITS),
        ("Name:,Ann,Group:,B,Course:,ML", WEATHER),
        ("Tennis,weather,Quinlan,Mitchell,chapter,three", TENNIS),
        ("Id,Input,Input,Input,Input,Output", TENNIS),
        ("Tennis\nName,Ann,Group,B,Course,ML\n", TENNIS),
    ],
    ids=lambda text: text[:24],
)
def test_titles_of_any_width_are_skipped_with_a_note(title, table, form):
    loaded = FORMS[form](f"{title}\n{table}")
    assert rows_of(loaded.frame) == cells(table)
    assert "above the table" in loaded.notes[0].text


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("gap", ["", "\n", "\nPredict this:\n", ",,Entropy,0.94\n"])
@pytest.mark.parametrize("row", ["D15,Sunny,Cool,High,Strong,?", ",Fog,Cool,High,Weak,", "X,Rain,,?,Weak,"])
def test_a_row_to_predict_stays(row, gap, form):
    assert rows_of(FORMS[form](f"{TENNIS}{gap}{row}\n").frame) == cells(TENNIS + row)


@pytest.mark.parametrize(
    "text",
    [
        (DATA / "row_to_predict.csv").read_text(),
        WEATHER + "fog,gale,maybe",
        WEATHER + "\nfog,gale,?",
        WEATHER + "fog,gale,",
        WEATHER + "sun,12,yes",
        PLANTS + "5.5,about 3,b",
        PLANTS + "\n5.5,3.1,",
        PLANTS + ",3.1,c",
        "margin,go\n12.5%,yes\n8.0%,yes\n3.0%,yes\n(4.0%),no\n(9.5%),no",
        "views,likes,go\n400,20,no\n900,70,no\n850,31,no\n1.2K,1K,yes\n3M,20K,yes",
        "price,size,go\nR$ 8,2 kg,no\nR$ 9,3 kg,no\nR$ 7,4 kg,no\n0,0,yes",
        "age,go\n20,no\n30,no\n40,no\nold,yes\nolder,yes",
        HOURS + "snow,cold,,12",
        "x,y,go\nnone,none,a\nnone,none,b\nnone,none,a\n1,2,c\n3,4,d\n5,6,c\n7,8,d",
        "sky,wind,go\nfog,gale,no\n" + WEATHER.partition("\n")[2] * 2,
        PLANTS + "19.25,12.75,c",
        RENTS + "400,12,9000",
        "Sky:,Wind:,Go:\nfog,gale,maybe\n" + WEATHER.partition("\n")[2],
    ],
    ids=lambda text: text[-16:],
)
def test_odd_rows_of_data_stay(text):
    assert rows_of(read_text(text).frame) == [row for row in cells(text) if any(row)]


@pytest.mark.parametrize(
    "last", ["D15,Sunny,Hot,Weak,No", "D15,Light, rain,Hot,High,Weak,No", "D15,Sunny,Ho"]
)
def test_a_broken_last_row_is_refused_and_not_skipped(last):
    with pytest.raises(InputError, match="Line 16 has"):
        read_text(TENNIS + last)


def test_a_first_row_that_could_be_names_under_a_title_is_kept_with_a_note():
    loaded = read_text("Weather,Ann\nsky,go\nsun,yes\nrain,no\nsun,yes\nrain,no\n")
    assert len(loaded.frame) == 5
    assert "Line 2 shares no value" in loaded.notes[-1].text


def test_the_header_option_keeps_a_first_row_whose_values_are_all_new():
    text = WEATHER.replace("\n", "\nfog,gale,maybe\n", 1)
    assert "--header" in str(read_text(text).notes[-1])
    assert rows_of(read_text(text, header=True).frame) == cells(text)


@pytest.mark.parametrize(
    ("table", "last"),
    [(RENTS, "0.97,0.48,0.4"), (RENTS, "\n70,3,1000"), (PLANTS, "5.7,3.1,0.97"), (CODED, "5.7,3.1,0.97")],
)
def test_figures_that_could_be_a_jotting_are_kept_with_a_note(table, last):
    loaded = read_text(table + last)
    assert len(loaded.frame) == 6
    assert "If it is a jotting" in loaded.notes[-1].text
    assert not read_text(table).notes


@pytest.mark.parametrize("units", ["cm,mm,name", "(cm),(mm),(name)", "metres,inches,"])
def test_units_under_the_names_do_not_replace_them(units):
    assert rows_of(read_text(PLANTS.replace("\n", f"\n{units}\n", 1)).frame) == cells(PLANTS)


def test_jottings_under_a_long_table():
    rows = TENNIS.partition("\n")[2] * 100
    assert len(read_text(TENNIS + rows + "\n" + ",,,,Entropy,0.94\n" * 80).frame) == 1414


POOLS = [
    ["sun", "rain", "light fog"],
    ["0", "1"],
    ["1.5", "20", "-3", "7.25"],
    ["D1", "D2", "D30"],
    ["2", "more"],
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(POOLS), min_size=1, max_size=6), st.integers(1, 20), st.randoms())
def test_no_row_with_a_known_class_is_lost_whatever_is_missing(pools, count, random):
    def row(label, marks=()):
        return [*(random.choice([*pool, *marks]) for pool in pools), label]

    rows = [[f"name{n}" for n in range(len(pools) + 1)]]
    rows += [[*(pool[n % len(pool)] for pool in pools), "yes" if n % 2 else "no"] for n in range(4)]
    rows += [row(random.choice(["yes", "no"]), ("", "?")) for _ in range(count)]
    assert rows_of(read_text("\n".join(map(",".join, rows)), header=True).frame) == rows
