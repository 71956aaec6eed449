"""A file as people really save it gives its clean twin's table, or a message that names the cause."""

import datetime as dt
import gzip
import re
import unicodedata

import pytest

from dtree_app.tables.reader import read_table
from dtree_core.errors import InputError
from dtree_core.reading import prepare
from tests.paths import ROOT
from tests.tables.sample_files import cells_of, ods, read_text, table_of, understood, xlsx, zipped

EXPECTED = {
    "Ciel": ["dégagé", "pluie fine", "dégagé", "pluie fine", "gelée", "gelée"],
    "Depth": [0.5, 1.25, 2.75, 10.5, 3.0, 7.5],
    "Price": [1200.0, 850.0, 12500.0, 40.0, 999.0, 3000.0],
    "Go": ["yes", "no", "yes", "no", "no", "yes"],
}
VALUES = [list(EXPECTED), *map(list, zip(*EXPECTED.values(), strict=True))]
ROWS = [[cell if isinstance(cell, str) else f"{cell:g}" for cell in row] for row in VALUES]


def joined(separator=",", rows=ROWS, cell="{}", line="{}\n"):
    return "".join(line.format(separator.join(map(cell.format, row))) for row in rows)


def with_lines(at, *lines, text=None):
    old = (text or CLEAN).splitlines()
    return "\n".join([*old[:at], *lines, *old[at:]]) + "\n"


CLEAN = joined()
GERMAN = joined(";").replace(".", ",")
MARKDOWN = with_lines(1, "|:--|--:|---|:-:|", text=joined(" | ", line="| {} |\n"))
TWINS = {
    "clean": CLEAN,
    "semicolons": joined(";"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1200", "1.200").replace("12500", "12.500"),
    "thousands spaces": GERMAN.replace("12500", "12\u202f500"),
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("12500", '"12,500"'),
    "quoted decimal commas": joined(cell='"{}"').replace(".", ","),
    "exponents": CLEAN.replace("1200", "1.2e3").replace("0.5,", "5E-01,", 1),
    "currency": re.sub(r",(\d+),(?=yes|no)", r",$\1,", CLEAN),
    "per cent": re.sub(r",(\d+),(?=yes|no)", r",\1%,", CLEAN),
    "full-width digits": CLEAN.replace("850", "８５０"),
    "tabs": joined("\t"),
    "tabs and decimal commas": joined("\t").replace(".", ","),
    "pipes": joined("|"),
    "lined up": joined("", cell="{:<13}"),
    "lined up on the right": joined("", cell="{:>13}"),
    "lined up with decimal commas": joined("", cell="{:<13}").replace(".", ","),
    "lined up and underlined": with_lines(1, "-----  -----  -----  ---", text=joined("", cell="{:<13}")),
    "lined up tightly": joined("", cell="{:<11}"),
    "database console": "+-----+\n" + with_lines(1, "+-----+", text=joined("|", line="|{}|\n")) + "+-----+\n",
    "single spaces": joined(" ").replace("pluie fine", '"pluie fine"'),
    "spaces around cells": joined(cell=" {} "),
    "spaces before quotes": joined(", ", cell='"{}"'),
    "spaces after quotes": joined(" ,", cell='"{}"'),
    "no-break spaces": CLEAN.replace("pluie fine", "pluie\xa0fine\xa0", 1),
    "line break in a cell": CLEAN.replace("pluie fine", '"pluie\nfine"', 1),
    "all quoted": joined(cell='"{}"'),
    "whole lines quoted": joined(line='"{}"\n'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": GERMAN.encode("cp1252"),
    "UTF-16": joined("\t", line="{}\r\n").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "CRLF": joined(line="{}\r\n"),
    "CR": joined(line="{}\r"),
    "CR CR LF": joined(line="{}\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 3),
    "no last line end": CLEAN.rstrip(),
    "blank rows": "\n\n" + with_lines(3, "", "   ") + "\n\n",
    "bare separators": ",,,\n" + with_lines(3, ",,,") + ",,,\n,,,\n",
    "trailing separator": joined(line="{},\n"),
    "trailing separator in the rows": joined(line="{},\n").replace("Go,", "Go"),
    "trailing separator in the header": CLEAN.replace("Go", "Go,"),
    "leading empty column": joined(line=",{}\n"),
    "title": "Walks in 2024\n\n" + CLEAN,
    "title with commas": "Walks, by sky and depth\n" + CLEAN,
    "title from a spreadsheet": "Walks;;;\n;;;\n" + GERMAN,
    "export details": "Exported,2024-05-01\nBy,Ann\n\n" + CLEAN,
    "comments": "# Walks\n# one, two, three, four\n" + with_lines(3, "# a remark"),
    "sep line": "sep=;\n" + GERMAN,
    "group names above": "Weather,,Outcome,\n" + CLEAN,
    "group names repeated": "Weather,Weather,Cost,Cost\n" + CLEAN,
    "units": with_lines(1, ",m,EUR,"),
    "units in brackets": with_lines(1, "-,(m),[€],-"),
    "totals": CLEAN + "Total,25.5,18589,\n",
    "totals without a label": CLEAN + ",25.5,18589,\n",
    "totals and means": CLEAN + "\nSum,25.5,18589,\nAverage,4.25,3098.17,\n",
    "totals in words": CLEAN + "Total,,,3 yes / 3 no\n",
    "jottings below": CLEAN + "\nYes,No,,\nthree,three,,\n",
    "workings below": CLEAN + ",,,\n3,3,6,1\n2,0,2,0\n",
    "workings beside": xlsx({"Data": [VALUES[0], [*VALUES[1], None, "Entropy", 1], *VALUES[2:]]}),
    "row commented out": with_lines(3, "# gelée,1,2,no"),
    "Orange's three lines": with_lines(1, "d\tc\tc\td", "\t\t\tclass", text=joined("\t")),
    "lined up with tabs": joined("\t").replace("gelée\t", "gelée\t\t").replace("Ciel\t", "Ciel\t\t"),
    "ruled lines": with_lines(1, "-" * 20) + "=" * 20,
    "psql": with_lines(1, "-----+---+---+---", text=joined(" | ")) + "(6 rows)\n",
    "box drawing": "┌───┬───┐\n" + with_lines(1, "├───┼───┤", text=joined("│", line="│{}│\n")) + "└───┴───┘",
    "LaTeX": "\\begin{tabular}{lrrl}\n\\toprule\n"
    + joined(" & ", line="{} \\\\ \\hline\n").replace("Go", r"\textbf{Go}").replace("850", "$850$")
    + "\\end{tabular}",
    "Markdown with emphasis": MARKDOWN.replace("yes", "*yes*", 1).replace("no", "__no__", 1),
    "remark below": CLEAN + "\nSource: my notebook\n",
    "header repeated": with_lines(4, "Ciel,Depth,Price,Go"),
    "code fence": f"Here is the table:\n\n```csv\n{CLEAN}```\nEnjoy, and good luck!",
    "Markdown": MARKDOWN,
    "Markdown in prose": f"## Walks\n\n{MARKDOWN.replace('| Go', '| **Go**')}\nThat is all.",
    "Markdown without borders": with_lines(1, "--- | --- | --- | ---", text=joined(" | ")),
    "decomposed accents": CLEAN.replace("dégagé", unicodedata.normalize("NFD", "dégagé"), 1),
    "letter case": CLEAN.replace("999,no", "999,NO"),
    "R's row names": "".join(f"{n or ''},{line}\n".lstrip(",") for n, line in enumerate(CLEAN.splitlines())),
    "pandas' index": "".join(f"{n - 1 if n else ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped({"walks/walks.csv": CLEAN, "__MACOSX/._walks.csv": "x"}),
    "Excel": xlsx({"Data": VALUES}),
    "Excel with numbers as text": xlsx({"Data": ROWS}),
    "Excel with a title and margin": xlsx(
        {"Data": [[], [None, "Walks"], [], *([None, *row] for row in VALUES)]}
    ),
    "Excel with a cover": xlsx({"About": [["Walks"]], "Data": VALUES}),
    "Excel with merged cells": xlsx({"Data": [*VALUES[:6], [None, *VALUES[6][1:]]]}, merged=["A6:A7"]),
    "old Excel with a title and merged cells": (ROOT / "tests" / "data" / "walks.xls").read_bytes(),
    "OpenDocument": ods(VALUES),
    "ARFF": "% Walks\n@RELATION my walks\n@attribute\tCiel {dégagé, 'pluie fine', gelée}\n"
    "@attribute Depth real [0,20] % metres\n@attribute Price integer\n@attribute Go{yes,no}\n@data\n"
    + joined(rows=ROWS[1:]).replace("pluie fine", "'pluie fine'"),
}


@pytest.mark.parametrize("form", TWINS)
def test_a_file_gives_its_clean_twins_table(form):
    assert understood(TWINS[form]) == EXPECTED


@pytest.mark.parametrize("form", ["tabs", "Markdown in prose", "code fence", "lined up"])
def test_pasted_text_is_read_as_a_file_is(form):
    assert cells_of(prepare(read_text(TWINS[form]).frame).data) == EXPECTED


@pytest.mark.parametrize(
    ("form", "words"),
    [("title", "Walks in 2024"), ("units", "EUR"), ("totals", "line 8"), ("remark below", "my notebook")],
)
def test_whatever_is_skipped_gets_a_note(form, words):
    (note,) = read_text(TWINS[form]).notes
    assert words in note.text


@pytest.mark.parametrize(
    "text",
    [
        joined(rows=ROWS[1:]),
        "1,2.5,a\n3,4.5,b\n5,6.5,a\n",
        "a,x,yes\nb,x,no\na,y,no\nb,y,yes\n",
        "1,,a\n3,4,b\n5,6,a\n",
        "cool,,\nmild,low,yes\nmild,high,yes\ncool,low,no\ncool,high,no\n",
        "fog,yes\nsun,no\nrain,no\nsun,yes\nfog,yes\nrain,yes\nsun,no\n",
    ],
)
def test_a_first_row_like_the_others_is_data(text):
    loaded = read_text(text)
    assert len(loaded.frame) == text.count("\n")
    assert loaded.frame.columns[0] == "Column 1"
    assert "--header" in str(loaded.notes[0])
    assert len(read_text(text, header=True).frame) == text.count("\n") - 1


@pytest.mark.parametrize(
    "names_and_rows",
    [
        "x,y\na,y\nb,n\na,n\nb,y\n",
        "a,b,class\na,a,yes\na,b,no\nb,a,no\nb,b,yes\n",
        "0,1,2\n0.5,7,a\n1.5,8,b\n2.5,9,a\n",
        "0,1,2,3\n0,1,1,0\n1,0,0,1\n1,1,0,1\n",
        "city,2021,2022,grew\nA,5,6,yes\nB,7,6,no\nC,1,2,yes\n",
        "# of legs,eggs,class\n4,no,mammal\n2,yes,bird\n2,no,mammal\n",
        "# of legs,eggs,class\nfour,no,mammal\ntwo,yes,bird\nsix,yes,insect\nsix,yes,insect\ntwo,yes,bird\n",
        "sky,go\nsun,yes\n",
        "400,450,500,class\n0.1,0.2,0.3,a\n0.2,0.3,0.1,b\n0.5,0.1,0.2,a\n",
        "x,1,2,y\na,5,6,yes\nb,7,8,no\nb,9,1,no\n",
    ],
)
def test_names_that_resemble_data_are_still_names(names_and_rows):
    header, *rows = names_and_rows.splitlines()
    frame = read_text(names_and_rows).frame
    assert list(frame.columns) == header.split(",")
    assert len(frame) == len(rows)


@pytest.mark.parametrize(
    "text",
    [
        "skin,age,score\nPale,30,4\nRuddy,20,5\nPale,41,7\nRuddy,35,2\nAverage,25,6\n",
        "cover,age,claims\nPartial,30,4\nNone,20,5\nPartial,41,7\nNone,35,2\nTotal,25,6\n",
        "colour,size,go\n#ff0000,1,yes\n#00ff00,2,no\n#N/A,3,no\n",
        "a,b,c\n1,2,x\n3,4,y\n5,6,x\n7,8,y\n,20.5,\n",
        "size,go\nbig,maybe\n\n\nsmall,no\ntiny,yes\ntiny,yes\nsmall,yes\n",
        "size,sky,go\n?,fog,maybe\n2,sun,no\n3,sun,yes\n4,rain,yes\n",
        "sky,size,go\nsun,1,yes\nfog,2,no\nlight rain,,\n",
        "sky,wind,go\nsun,weak,yes\nsun,weak,no\n\nfog,gale,maybe\nsun,weak,no\nrain,weak,yes\nrain,weak,no\n",
        "doors,seats,go\nmore,more,maybe\n2,2,no\n3,4,no\n4,more,yes\nmore,4,yes\n2,4,no\n3,2,no\n",
        "name,maths,art\nAnn,1,5\nBo,2,4\nCy,5,1\nDi,3,3\nMax,5,5\n",
        "skin,a,b\nPale,0,1\nPale,1,1\nRuddy,1,0\nPale,1,1\nAverage,1,1\n",
        "film,year,stars\nUp,2009,4\nJaws,1975,5\nTotal Recall,,3\n",
        "a,b,y\n1,0,0\n0,1,1\n0,0,0\n1,1,1\n2,,2\n",
        "a,b,c\n?,?,x\nsun,hot,y\nrain,cold,x\nrain,cold,y\nfog,cold,x\n",
        'note,size,go\nit is 3" long,1,yes\nit is 5" long,2,no\n',
        "| a | b |\n|---|---|\n| - | - |\n| 1 | x |\n",
    ],
)
def test_no_row_of_data_is_taken_for_something_else(text):
    rows = [line for line in text.splitlines()[1:] if line and "---" not in line]
    assert len(read_text(text).frame) == len(rows)


HOUSES = "Name,Size,Price\nAsh,50,120\nBay,72,180\nCove,65,150\nDell,90,260\nElm,41,85\n"


@pytest.mark.parametrize(
    "text",
    [
        HOUSES + "Mean,63.6,159\nSD,19.1,66.6\nMedian,65,150\nCount,5,5\n",
        HOUSES + "Average,64,159\n",
        HOUSES + "Min,41,85\nMax,90,260\n",
        HOUSES + "Total (5 houses),318,795\n",
        HOUSES + "Overall,318,795\n\nSource: the town hall\n",
        HOUSES + ",63.60,159.00\n",
        with_lines(1, "Total,318,795", text=HOUSES),
        with_lines(3, "Subtotal,122,300", text=HOUSES) + "Subtotal,196,495\nTotal,318,795\n",
    ],
)
def test_summaries_are_not_learnt_from(text):
    assert read_text(text).frame["Price"].tolist() == ["120", "180", "150", "260", "85"]


def test_joined_files_of_words_keep_their_names():
    half = "sky,go\nsun,yes\nrain,no\nsun,no\n"
    assert understood(half * 2) == {"sky": ["sun", "rain", "sun"] * 2, "go": ["yes", "no", "no"] * 2}


def test_a_frame_as_pandas_prints_it():
    text = "     Sky  Temp Go\n0  Sunny    85  n\n1   Rain    70  y\n2   Rain    68  y\n"
    assert understood(text) == {"Sky": ["Sunny", "Rain", "Rain"], "Temp": [85, 70, 68], "Go": ["n", "y", "y"]}


def test_stars_in_markdown_are_not_emphasis():
    assert understood("|a|b|\n|-|-|\n|*|x|\n|*****|y|\n|*|y|\n")["a"] == ["*", "*****", "*"]


def test_a_workbooks_own_numbers_ignore_decimal_commas_in_its_text():
    book = xlsx({"Data": [["a", "b", "go"], [1.234, 2.345, "yes"], ["1,5", 7, "no"]]})
    assert understood(book) == {"a": [1.234, 1.5], "b": [2.345, 7], "go": ["yes", "no"]}


def test_an_empty_cell_in_lined_up_text_is_missing():
    assert understood(TWINS["lined up"].replace("850", "   "))["Price"] == [1200, None, 12500, 40, 999, 3000]


def test_blank_and_repeated_names_are_made_unique():
    loaded = read_text("size,,size,size (2),go\n1,a,2,3,yes\n4,b,5,6,no\n")
    assert list(loaded.frame.columns) == ["size", "Column 2", "size (3)", "size (2)", "go"]
    assert "“size (3)”" in loaded.notes[0].text


def test_one_column_can_be_read_for_prediction():
    assert read_text("sky\nlight rain\nsun\n", header=True).frame["sky"].tolist() == ["light rain", "sun"]
    assert read_text("depth\n0,5\n1,25\n", header=True).frame["depth"].tolist() == ["0,5", "1,25"]


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        (b"a,b\n,\n1,2\n,\n", ["", "1", ""]),
        (b"Title\n\na\tb\n\t\n\n1\t2\n  \n3\t4\nTotal\t6\n\n", ["", "1", "3", "Total"]),
        (b'a\nsun\n""\n\nrain\n', ["sun", "", "rain"]),
        (xlsx({"New": [["a", "b"], [1, 2], [], [3, 4], []]}), ["1", "", "3"]),
    ],
    ids=["commas", "tabs", "one column", "workbook"],
)
def test_rows_to_predict_are_all_kept(content, cells):
    assert read_table(content, "new", header=True, every_row=True).frame["a"].tolist() == cells


def test_a_workbook_offers_its_sheets():
    rows = [
        ["day", "ok", "rate", "go"],
        *([dt.date(2024, 2, n), n < 3, 1 / n, "ab"[n % 2]] for n in range(1, 5)),
    ]
    rows[4][2] = "#DIV/0!"
    book = xlsx({"Walks": VALUES, "Days": rows})
    first = read_table(book, "book.xlsx")
    assert (first.sheets, first.sheet) == (("Walks", "Days"), "Walks")
    assert "“Days”" in first.notes[0].text
    assert cells_of(prepare(read_table(book, "book.xlsx", "Days").frame).data) == {
        "day": [19754.0, 19755.0, 19756.0, 19757.0],
        "ok": ["True", "True", "False", "False"],
        "rate": [1, 1 / 2, 1 / 3, None],
        "go": ["b", "a"] * 2,
    }
    with pytest.raises(InputError, match=r"no sheet “Nights”.*“Walks” and “Days”"):
        read_table(book, "book.xlsx", "Nights")


def test_arff_keeps_its_declarations():
    table = table_of(
        "@relation r\n@attribute doors {4,2,3}\n@attribute day date 'yyyy-MM-dd'\n@attribute share integer\n"
        "@attribute go {no,yes,'50% sure'}\n@data\n2,1970-01-03,1.5,yes\n?,?,?,no % unknown\n"
        "{3 '50% sure', 1 ?}\n"
    )
    assert table.data.features[0].categories == ("4", "2", "3")
    assert table.data.classes == ("no", "yes", "50% sure")
    assert cells_of(table.data) == {
        "doors": ["2", None, "4"],
        "day": [2.0, None, None],
        "share": [1.5, None, 0.0],
        "go": ["yes", "no", "50% sure"],
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (",,,\n\n", "empty"),
        ("a,b\n", "no rows"),
        (xlsx({"Data": [[line] for line in CLEAN.splitlines()]}), "Text to Columns"),
        (joined(line="{},\n").replace("Go,", "Go,Notes").replace("999,no,", "999,no,wet"), "empty in 5 of 6"),
        ("word\none\ntwo\n", "only one column"),
        (with_lines(3, "pluie, fine,1,2,no"), "Line 4 has 5 cells, but the table has 4"),
        (with_lines(1, "pluie, fine,1,2,no"), "Line 2 has 5 cells, but the table has 4"),
        (with_lines(3, "gelée,2,no"), "Line 4 has 3 cells"),
        (CLEAN[:-12], "Line 7 has 2 cells"),
        (CLEAN.replace(".", ","), "Line 2 has 5 cells"),
        ("x,go\n1,5,yes\n2,5,no\n7,25,no\n", "Line 2 has 3 cells"),
        (CLEAN.replace("850,no", '850,"no'), "Line 3 opens a quotation mark"),
        (CLEAN.replace("999,no", '999,"no'), "Line 6 opens a quotation mark"),
        (joined("  ").replace("850", ""), "Line 3 has 3 cells.*Write [?] in empty cells"),
        ('[{"a": 1, "b": 2}]', "JSON"),
        ("<!DOCTYPE html><table>", "web page"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
        (xlsx({"Data": VALUES})[:-40], "damaged"),
        (xlsx({"Data": []}), "“Data” is empty"),
        (zipped({"train.csv": CLEAN, "test.csv": CLEAN}), "several tables"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not a workbook"),
        ("@relation r\n@attribute a {x}\n@attribute b {x}\n@data\nx,x\n'5%',x\n", "Line 6.*5%"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 and "\n" not in value else "",
)
def test_a_broken_file_gets_a_message_that_names_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        table_of(content)


WEATHER = "sky,wind,go\nsun,low,yes\nrain,high,no\nsun,high,yes\nrain,low,no\n"


def test_a_second_table_of_words_is_refused_with_its_line():
    with pytest.raises(InputError, match="Line 7 looks like the column names of a second table"):
        read_text(WEATHER + "\nfur,legs,kind\nsoft,four,cat\nnone,two,hen\n")
    assert len(read_text(WEATHER + "\nfog,gale,no\nsun,low,yes\nfog,low,no\n").frame) == 7


def test_a_first_row_that_could_be_data_gets_a_note():
    assert not read_text(WEATHER).notes
    (note,) = read_text("fog,gale,no\nsun,low,yes\nrain,high,no\nsun,high,yes\n").notes
    assert "first row is read as the column names" in str(note) and "--no-header" in str(note)
