"""Input past a stated limit is refused, and input at it is read."""

import gzip
import io
import time
import zipfile

import pytest

from dtree_app.tables import child, limits
from dtree_app.tables.reader import read_table
from dtree_core.errors import InputError
from tests.paths import ROOT
from tests.tables.sample_files import ods, read_text, xlsx, zipped

ROWS = [["a", "b"], [1, "x"], [2, "y"]]


def table(rows, columns, separator=","):
    return (
        separator.join(f"c{n}" for n in range(columns)) + "\n" + (separator.join("1" * columns) + "\n") * rows
    )


@pytest.mark.parametrize(("rows", "columns"), [(500_000, 2), (3, 1_000)])
def test_a_table_at_the_limit_is_read(rows, columns):
    assert read_text(table(rows, columns)).frame.shape == (rows, columns)


@pytest.mark.parametrize(
    ("rows", "columns", "separator", "message"),
    [
        (500_001, 2, ",", "limit of 500,000"),
        (900_000, 2, " ", "limit of 500,000"),
        (3, 1_001, ",", "1,001 columns"),
        (1, 200_000, ";", "limit is 1,000"),
        (11_000, 1_000, ",", "limit of 10,000,000.*at most 10,000 rows"),
    ],
)
def test_a_table_past_the_limit_is_refused(rows, columns, separator, message):
    with pytest.raises(InputError, match=message):
        read_text(table(rows, columns, separator))


def test_the_empty_rows_that_excel_leaves_do_not_count():
    assert len(read_text(table(3, 2) + ",\n" * 1_048_572).frame) == 3


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 50 MB"):
        read_table(bytes(limits.MAX_BYTES + 1), "large.csv")


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a.csv": content})])
def test_a_file_that_unpacks_past_the_limit_is_refused(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(InputError, match=r"Unpacked.*1 MB"):
        read_table(pack(table(300_000, 2).encode()), "packed")


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMORY", 100 * limits.MEGABYTE)


TOO_MUCH = "more than its limit of .* MB of memory"


def test_a_long_text_shared_by_many_cells_is_refused(little_memory):
    rows = "".join(f'<row r="{r}"><c r="A{r}" t="s"><v>1</v></c></row>' for r in range(4, 8_000))
    with zipfile.ZipFile(io.BytesIO(xlsx({"Data": ROWS}, extra_row=rows))) as book:
        files = {name: book.read(name) for name in book.namelist()}
    files["xl/sharedStrings.xml"] = f"<sst><si><t>a</t></si><si><t>{'x' * 32_000}</t></si></sst>"
    with pytest.raises(InputError, match=TOO_MUCH):
        read_table(zipped(files), "book.xlsx")


@pytest.mark.parametrize("text", ["x" * 5_000, 'x<text:s text:c="5000"/>'], ids=["letters", "spaces"])
def test_a_long_text_in_repeated_cells_is_refused(text, little_memory):
    row = (
        '<table:table-row table:number-rows-repeated="5000"><table:table-cell office:value-type="string" '
        f'table:number-columns-repeated="10"><text:p>{text}</text:p></table:table-cell></table:table-row>'
    )
    with pytest.raises(InputError, match=TOO_MUCH):
        read_table(ods(ROWS, row), "book.ods")


def test_a_long_text_merged_down_many_rows_is_refused():
    last = '<row r="8000"><c r="B8000"><v>1</v></c></row>'
    with pytest.raises(InputError, match=r"Unpacked.*200 MB"):
        read_table(xlsx({"Data": [["a", "b"], ["x" * 32_000, 1]]}, ["A2:A8000"], last), "book.xlsx")


def test_a_stray_cell_in_a_sheets_far_corner_is_refused_before_it_is_laid_out():
    corner = '<row r="100000"><c r="ZZ100000"><v>1</v></c></row>'
    with pytest.raises(InputError, match="Delete stray cells"):
        read_table(xlsx({"Data": ROWS}, extra_row=corner), "book.xlsx")
    formatted = '<row r="100000"><c r="ZZ100000" s="1"/></row>'
    assert len(read_table(xlsx({"Data": ROWS}, extra_row=formatted), "book.xlsx").frame) == 2


def test_repeated_cells_in_an_opendocument_sheet_count_only_if_they_hold_something(little_memory):
    row = '<table:table-row table:number-rows-repeated="50000">{}</table:table-row>'
    cell = '<table:table-cell table:number-columns-repeated="900" {}/>'
    assert len(read_table(ods(ROWS, row.format(cell.format(""))), "book.ods").frame) == 2
    with pytest.raises(InputError, match=TOO_MUCH):
        read_table(
            ods(ROWS, row.format(cell.format('office:value-type="float" office:value="1"'))), "book.ods"
        )


@pytest.mark.parametrize(("name", "limit"), [("farcell.xls", 400), ("shared_text.xls.gz", 764)])
def test_an_old_workbook_that_would_take_gigabytes_is_refused(name, limit):
    with pytest.raises(InputError, match=f"limit of {limit} MB"):
        read_table((ROOT / "tests" / "data" / name).read_bytes(), name)


def test_a_far_cell_on_another_sheet_does_no_harm():
    book = xlsx({"Data": ROWS * 2, "Other": []})
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    cells = '<row r="1"><c r="A1"><v>1</v></c></row><row r="900000"><c r="ZZ900000"><v>1</v></c></row>'
    files["xl/worksheets/sheet2.xml"] = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    assert read_table(zipped(files), "book.xlsx").sheet == "Data"


def test_a_child_is_watched_where_the_system_sets_no_limit():
    size = 50 * limits.MEGABYTE
    assert list(child.answers(range, 3, memory=size, seconds=60)) == [0, 1, 2]
    with pytest.raises(child.OutOfBounds):
        list(child.answers(sorted, range(20_000_000), memory=size, seconds=60))
    with pytest.raises(child.OutOfBounds):
        list(child.answers(time.sleep, 60, memory=size, seconds=0))


def test_text_that_unpacks_to_more_than_a_file_may_hold_is_read_in_a_child(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    text = table(1000, 2, ";")
    frame = read_table(gzip.compress(text.encode()), "packed").frame
    assert (frame.shape, frame.attrs["semicolons"]) == ((1000, 2), True)
    with pytest.raises(InputError, match="Line 1,002 has 3 cells"):
        read_table(gzip.compress(f"{text}1;1;1".encode()), "packed")


@pytest.mark.parametrize(
    ("end", "message"),
    [
        ("1," * 1_000_001, "Line 202 is longer than the limit of 2,000,000"),
        (('"\n"' + ",1" * 500_000 + ",") * 3 + "1", "Line 202 opens a quotation mark"),
        ("\n" * 3_000_000 + "1,1", "limit of 500,000"),
    ],
    ids=["long line", "long row", "many lines"],
)
def test_text_that_turns_vast_after_an_ordinary_start_is_refused(end, message):
    with pytest.raises(InputError, match=message):
        read_text(table(200, 2) + end)


def test_rows_of_different_widths_are_padded_across_batches():
    frame = read_text("a\tb\tc\n1\t2\t3\n" + "1\t2\t3\n" * 200 + "1\t2\n" * 140_000).frame
    assert frame["c"].value_counts().to_dict() == {"": 140_000, "3": 201}
    assert frame["c"].dtype == "str"


def test_sparse_rows_count_the_text_that_they_leave_out():
    head = f"@relation r\n@attribute a {{{'x' * 500_000}}}\n@attribute b {{y}}\n@data\n"
    with pytest.raises(InputError, match="Unpacked"):
        read_text(head + "{}\n" * 500)
