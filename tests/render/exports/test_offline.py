import pandas as pd
import pytest

from dtree_app.render.exports.offline import offline_html
from dtree_core import InputError, grow
from dtree_core.explain.steps import Walkthrough
from tests.paths import CASES


def test_rows_are_left_out_unless_asked_for():
    frame = pd.DataFrame({"salary": [41234.5, 52345.5, 63456.5, 74567.5, 85678.5], "paid": list("nnnyy")})
    walkthrough = Walkthrough(grow(frame).model)
    for salary in ("41234.5", "85678.5"):
        assert salary not in offline_html(walkthrough, "Pay")
        assert salary in offline_html(walkthrough, "Pay", with_rows=True)


def test_a_tree_past_the_limit_is_refused_with_a_remedy():
    walkthrough = Walkthrough(grow(pd.read_csv(CASES / "deep_chain.csv"), algorithm="cart").model)
    with pytest.raises(InputError, match=r"up to 700 nodes.*2,399.*maximum depth"):
        offline_html(walkthrough, "Chain")


def test_the_file_suits_safari_before_17_5():
    html = offline_html(Walkthrough(grow(pd.DataFrame({"x": list("ppq"), "y": list("aab")})).model), "Safari")
    assert "light-dark(" not in html
    assert html.count("user-select:") == 2 * html.count("-webkit-user-select:") > 0
