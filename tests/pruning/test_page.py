"""The Prune page on the smallest tables. tests/browser/test_prune.py uses it as a person would."""

import pytest
from streamlit.testing.v1 import AppTest

from dtree_app.render.pruning_controls import METHODS
from tests.paths import CASES, ROOT


def page(script, text, algorithm):
    import io
    import runpy

    import pandas as pd
    import streamlit as st

    from dtree_app.widgets import session
    from dtree_core.settings import Settings

    if "dtree" not in st.session_state:
        session.open_table("Mine", pd.read_csv(io.StringIO(text)), settings=Settings.preset(algorithm))
    runpy.run_path(script)


@pytest.mark.parametrize(
    ("text", "algorithm"),
    [
        ("x,y\n1,a\n", "id3"),
        ("x,y\n1,a\n2,b\n", "cart"),
        ((CASES / "single_class.csv").read_text(), "c45"),
        ((CASES / "constant_target.csv").read_text(), "cart"),
        ((CASES / "xor_zero_gain.csv").read_text(), "cart"),
    ],
    ids=["one row", "two rows", "one class", "constant", "zero gain"],
)
def test_every_method_and_view_opens(text, algorithm):
    script = str(ROOT / "pages" / "prune.py")
    app = AppTest.from_function(page, args=(script, text, algorithm), default_timeout=60).run()
    offered = app.selectbox("prune_method").options
    for method in (method for method, name in METHODS.items() if name in offered):
        for stepping in (False, True):
            app.toggle("prune_stepping").set_value(stepping)
            app.selectbox("prune_method").set_value(method).run()
            assert not app.exception
            assert app.session_state["prune_method"] == method
