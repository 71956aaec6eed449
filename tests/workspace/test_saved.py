import gzip
import json
import random
import tomllib

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_app.tables import limits
from dtree_app.workspace import saved
from dtree_app.workspace.plain import settings_from_plain, settings_to_plain
from dtree_app.workspace.workspace import Screen, Work
from dtree_core.errors import InputError
from dtree_core.reading import Reading
from dtree_core.settings import Bins, Forced, Settings
from tests.paths import ROOT
from tests.tables.sample_files import read_text

SETTINGS = Settings.preset(
    "cart",
    branching="multiway",
    max_depth=3,
    alpha=0.1 + 0.2,
    bins=(Bins("mass", edges=(0.0, 1.5)),),
    forced=(Forced((), "Vị", group=("a", "=b")), Forced((0, 1), None, 2.5)),
    cut=((1,), ()),
)
TABLES = [
    "Vị;mass;go\nNgọt;1,234;yes\n=1+1;;no\n",
    "@relation r\n@attribute Vị {c,b,a}\n@attribute mass real\n@attribute go {yes,no}\n"
    "@data\na,1,no\n?,?,yes\n",
]


def walkthrough(text=TABLES[0]):
    reading = Reading(target="go", keep=("Vị",), decimal="comma")
    work, choices = Work("Fruit", reading=reading, settings=SETTINGS), frozendict({"grow.panel": "rows"})
    return read_text(text).frame, Screen(work, step=7, order="best-first", choices=choices)


@pytest.mark.parametrize("text", TABLES)
def test_a_walkthrough_opens_as_it_was_saved(text):
    frame, screen = walkthrough(text)
    opened_frame, opened = saved.loads(saved.dumps(frame, screen))
    pd.testing.assert_frame_equal(opened_frame, frame)
    assert opened_frame.attrs["semicolons"] == (";" in text)
    assert opened == screen


def test_the_walkthrough_of_a_table_at_the_limit_fits_the_uploader(monkeypatch):
    text = "Vị,go\n" + "".join(f"{random.Random(row).randbytes(12).hex()},yes\n" for row in range(500))
    monkeypatch.setattr(limits, "MAX_BYTES", len(text.encode("utf-8-sig")))
    for plain_bytes in (0, 10**9):
        monkeypatch.setattr(saved, "PLAIN_BYTES", plain_bytes)
        content = saved.dumps(*walkthrough(text))
        assert content.startswith(gzip.compress(b"")[:2]) == (not plain_bytes)
        assert len(saved.loads(content)[0]) == 500
    uploader = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())["server"]["maxUploadSize"]
    assert uploader * 10**6 >= limits.MAX_SAVED_BYTES  # the browser counts in powers of ten


def test_the_example_in_the_docs_opens():
    example = (ROOT / "docs" / "data.md").read_text("utf-8").split("```json")[1].split("```")[0]
    frame, opened = saved.loads(example.encode())
    assert (opened.work.settings.forced, opened.step, frame.shape) == ((Forced((), "Sky"),), 4, (3, 2))


def test_only_what_differs_from_the_preset_is_written():
    assert settings_to_plain(Settings()) == {}
    assert settings_to_plain(Settings.preset("c45", method="none")) == {"algorithm": "c45", "method": "none"}


@pytest.mark.parametrize(
    "plain",
    [
        {"max_depth": True},
        {"max_depth": 1.5},
        {"max_depth": -1},
        {"linear": "false"},
        {"alpha": float("nan")},
        {"alpha": 10**400},
        {"criterion": ["gini"]},
        {"cut": [0]},
        {"forced": [{"path": []}]},
        {"colour": "red"},
        [],
    ],
    ids=lambda plain: str(plain)[:30],
)
def test_a_setting_of_the_wrong_type_is_refused(plain):
    with pytest.raises(InputError):
        settings_from_plain(plain)


def changed(**changes):
    return json.dumps(json.loads(saved.dumps(*walkthrough())) | changes).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (changed(version=99), "version 99.*Update"),
        (changed()[:-20], "cut short"),
        (changed(step=-1), "damaged"),
        (changed(columns=[{"name": "a", "cells": ["1"]}, {"name": "b", "cells": []}]), "differ in length"),
        (changed(columns=[{"name": "a", "cells": ["\ud800"]}]), "lists of text"),
        (changed(title="\ud800"), "damaged"),
        (changed(settings={"alpha": "x"}), "damaged: alpha must be a number"),
        (b'[{"a": 1}]', "not a saved walkthrough"),
        (b"[" * 100_000, "not a saved walkthrough"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_file_gets_a_clear_message(content, message):
    with pytest.raises(InputError, match=message):
        saved.loads(content)


DECLARED = saved.dumps(*walkthrough(TABLES[1]))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@given(st.data(), JSON)
def test_any_value_anywhere_opens_or_gets_a_message(data, value):
    document = place = json.loads(DECLARED)
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not (isinstance(place[key], dict | list) and place[key] and data.draw(st.booleans())):
            break
        place = place[key]
    place[key] = value
    try:
        opened = saved.loads(json.dumps(document).encode())
    except InputError as error:
        assert "walkthrough" in str(error)
    else:
        assert saved.loads(saved.dumps(*opened))[1].work == opened[1].work
