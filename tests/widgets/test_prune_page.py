"""The Prune page on the smallest tables. tests/browser/test_prune.py uses it as a person would."""

import pytest
from streamlit.testing.v1 import AppTest

from dtree_app.render.words.settings_text import METHOD_TITLES
from tests.paths import CASES, ROOT


def page(script, text, algorithm):
    import runpy

    from dtree_app.widgets.state import controls, session, settling
    from dtree_app.widgets.state.visit import PageEnds
    from dtree_app.workspace import edits

    if not session.work().file:
        session.edit(edits.with_algorithm, algorithm)
        session.open_file("mine.csv", text.encode())
        session.go_to("prune")
    controls.collect()
    settling.settle()
    try:
        runpy.run_path(script)
    except PageEnds:
        return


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
    offered = app.selectbox[0].options
    for method in (method for method, name in METHOD_TITLES.items() if name in offered):
        for stepping in (False, True):
            app.toggle[0].set_value(stepping)
            app.selectbox[0].set_value(method).run()
            assert not app.exception
            assert app.selectbox[0].value == method
            assert ("prune.cut_by_cut" in app.session_state["dtree"].workspace.screen.choices) == stepping
