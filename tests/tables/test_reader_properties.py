"""Whatever comes in ends in a table or a clear message, and a generated table comes back as it was."""

import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_app.tables.reader import read_table
from dtree_core.errors import InputError
from dtree_core.reading import Reading, prepare
from tests.tables.sample_files import understood
from tests.tables.test_forms import TWINS

MARKS = [*",;\t|\"' \n\n\n\r#%-?.{}\\\x00\ufeff\xa0", "  ", "```", "---", "sep=", "@relation r\n", "@data\n"]
WORDS = ["a", "B", "b", "é", "漢", "Total", "Mean", "NA", "id", "inf", "nan", "(m)", "²", "٣", "#N/A", ""]
AMOUNTS = ["0", "1", "2", "1,234", "0,5", "1.5", "12%", "$3", "1e999", "1e308", "2 kg", "(4)", "１"]
DATES = ["01/02/2024", "13/02/2024", "2024-02-30", "2024-02-03 25:00", "1 Jan 0001", "9999-12-31", "2024-02"]
PIECES = st.sampled_from([*MARKS, *WORDS, *AMOUNTS, *DATES])
NAMES = st.lists(st.sampled_from(["a", "b", "c"]), max_size=1)
READINGS = st.builds(
    Reading,
    target=st.sampled_from([None, "a"]),
    task=st.sampled_from([None, None, "classification", "regression"]),
    categorical=NAMES,
    numeric=NAMES,
    missing=st.lists(st.sampled_from(["1", "?", "inf"]), max_size=1),
    dates=st.sampled_from([None, "day-first"]),
    decimal=st.sampled_from([None, "comma"]),
)


def ends_well(content, reading=None, header=None):
    try:
        table = prepare(read_table(content, "table", header=header).frame, reading)
    except InputError as error:
        assert 15 < len(str(error)) < 1_500
        return
    data = table.data
    assert data.x.shape == (len(data.features), len(data)) and data.x.size
    assert not np.isinf(data.x).any() and np.isfinite(data.y).all()
    np.testing.assert_array_equal(table.encode(table.frame.iloc[data.rows]), data.x)


@given(st.binary(max_size=60) | st.lists(PIECES, max_size=40).map(lambda pieces: "".join(pieces).encode()))
def test_any_bytes(content):
    ends_well(content)


@settings(max_examples=60)
@given(
    st.lists(
        st.lists(st.sampled_from([*WORDS, *AMOUNTS, *DATES]), min_size=1, max_size=4), min_size=3, max_size=3
    ),
    st.integers(1, 8),
    st.randoms(),
    READINGS,
)
def test_any_cells_with_any_choices(pools, rows, random, reading):
    lines = ["a;b;c", *(";".join(map(random.choice, pools)) for _ in range(rows))]
    ends_well("\n".join(lines).encode(), reading, header=True)


@given(
    st.sampled_from(list(TWINS)), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), PIECES), max_size=3)
)
def test_any_damage_to_a_real_file(form, edits):
    content = TWINS[form].encode() if isinstance(TWINS[form], str) else TWINS[form]
    for place, lost, piece in edits:
        at = int(place * len(content))
        content = content[:at] + piece.encode() + content[at + lost :]
    ends_well(content)


CATEGORIES = st.sampled_from(
    ["wet, cold", 'a 3" nail', "x;y", "None", "a|b", "Đỏ", "晴れ", "two words", ">60"]
)


@given(
    st.lists(st.tuples(CATEGORIES, st.floats(-1e300, 1e300), st.sampled_from(["yes", "no"])), min_size=2),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_the_csv_module_writes_comes_back_exactly(rows, separator, quoting, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("kind", "size", "go"), *rows])
    columns = understood(text.getvalue().encode(encoding), target="go", keep="kind", decimal="point")
    assert list(zip(*columns.values(), strict=True)) == rows
