"""Input past a stated limit is refused, and input at it is read."""

import gzip
import io
import zipfile

import pytest

from dtree_app.files import limits
from dtree_app.files.reader import read_table, read_text
from dtree_core.errors import InputError
from tests.files.tables import ods, xlsx, zipped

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
def never_loaded(monkeypatch):
    monkeypatch.delattr("dtree_app.files.workbook.CalamineWorkbook")


def test_a_long_text_shared_by_many_cells_is_refused_before_it_is_copied(never_loaded):
    rows = "".join(f'<row r="{r}"><c r="A{r}" t="s"><v>1</v></c></row>' for r in range(4, 8_000))
    with zipfile.ZipFile(io.BytesIO(xlsx({"Data": ROWS}, extra_row=rows))) as book:
        files = {name: book.read(name) for name in book.namelist()}
    files["xl/sharedStrings.xml"] = f"<sst><si><t>a</t></si><si><t>{'x' * 32_000}</t></si></sst>"
    with pytest.raises(InputError, match=r"Unpacked.*200 MB"):
        read_table(zipped(files), "book.xlsx")


@pytest.mark.parametrize("text", ["x" * 5_000, 'x<text:s text:c="5000"/>'], ids=["letters", "spaces"])
def test_a_long_text_in_repeated_cells_is_refused_before_it_is_copied(text, never_loaded):
    row = (
        '<table:table-row table:number-rows-repeated="5000"><table:table-cell office:value-type="string" '
        f'table:number-columns-repeated="10"><text:p>{text}</text:p></table:table-cell></table:table-row>'
    )
    with pytest.raises(InputError, match=r"Unpacked.*200 MB"):
        read_table(ods(ROWS, row), "book.ods")


def test_a_long_text_merged_down_many_rows_is_refused():
    last = '<row r="8000"><c r="B8000"><v>1</v></c></row>'
    with pytest.raises(InputError, match=r"Unpacked.*200 MB"):
        read_table(xlsx({"Data": [["a", "b"], ["x" * 32_000, 1]]}, ["A2:A8000"], last), "book.xlsx")


def test_a_stray_cell_in_a_sheets_far_corner_is_refused_before_it_is_laid_out():
    corner = '<row r="100000"><c r="ZZ100000"><v>1</v></c></row>'
    with pytest.raises(InputError, match="row 100,000 and column 702"):
        read_table(xlsx({"Data": ROWS}, extra_row=corner), "book.xlsx")
    formatted = '<row r="100000"><c r="ZZ100000" s="1"/></row>'
    assert len(read_table(xlsx({"Data": ROWS}, extra_row=formatted), "book.xlsx").frame) == 2


def test_repeated_cells_in_an_opendocument_sheet_count_only_if_they_hold_something():
    row = '<table:table-row table:number-rows-repeated="50000">{}</table:table-row>'
    cell = '<table:table-cell table:number-columns-repeated="900" {}/>'
    assert len(read_table(ods(ROWS, row.format(cell.format(""))), "book.ods").frame) == 2
    with pytest.raises(InputError, match="sheet reaches to row 50,003"):
        read_table(
            ods(ROWS, row.format(cell.format('office:value-type="float" office:value="1"'))), "book.ods"
        )
