"""Currencies, units and multipliers around numbers."""

import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_core import grow
from dtree_core.reading import Question, Reading, prepare
from dtree_core.reading.values.units import substitutions
from tests.core.reading.tables import fault, roles, with_column
from tests.tables.sample_files import cells_of


def unaided(cells, **choices):
    return cells_of(with_column(cells, **choices).data)["x"]


@pytest.mark.parametrize(
    ("name", "test"),
    [("k_suffix", "views ≤ 1050"), ("currency_prefix", "price ≤ 41"), ("bracketed_percent", "margin ≤ -0.5")],
)
def test_the_root_is_the_midpoint_of_the_true_amounts(name, test):
    assert str(grow(fault(name))).replace("−", "-").startswith(f"{test}:")


def test_new_rows_have_multipliers_too():
    assert grow(fault("k_suffix")).predict(fault("k_suffix.new")).tolist() == ["yes", "no"]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["900", "1.1k", "2M", "3B"], [900, 1100, 2e6, 3e9]),
        (["800K", "1,2M"], [8e5, 1.2e6]),
        (["5000", "1.5万", "2亿"], [5000, 15000, 2e8]),
        (["900 thousand", "1.2 million"], [9e5, 1.2e6]),
        (["$950", "$1.2k", "($3m)", "-$2 bn"], [950, 1200, -3e6, -2e9]),
        (["500 €", "2 k€", "1,5 M€"], [500, 2000, 1.5e6]),
        (["125K", "100K", "70K"], [125, 100, 70]),
        (["R$ 800,00", "R$ 1.200,50", "-R$ 5,00"], [800, 1200.5, -5]),
        (["CHF 1'200.50", "CHF 5.–", "CHF -3"], [1200.5, 5, -3]),
        (["USD100", "USD 20", "5 USD"], [100, 20, 5]),
        (["Rs. 1,00,000", "Rs. 500", "Rs 70"], [100000, 500, 70]),
        (["R 800", "R 1 200"], [800, 1200]),
        (["Ksh 5.00", "Ksh 70.50", "Ksh 9"], [5, 70.5, 9]),
        (["XAF 5", "XAF 90", "XAF 200"], [5, 90, 200]),
        (["500 UGX", "70 UGX"], [500, 70]),
        (["FCFA 500", "FCFA 1 200"], [500, 1200]),
        (["12,50 zł", "7 zł"], [12.5, 7]),
        (["₺5", "₺70"], [5, 70]),
        (["500円", "1200円"], [500, 1200]),
        (["$10/h", "$12.50/h"], [10, 12.5]),
        (["5kg", "12kg", "7kg", "0"], [5, 12, 7, 0]),
        (["25岁", "31岁", "47岁"], [25, 31, 47]),
        (["70 кг", "65 кг"], [70, 65]),
        (["120 sq ft", "1,500 sq ft"], [120, 1500]),
        (["50 m2", "90 m2"], [50, 90]),
        (["5 lbs.", "12 lbs.", "9 lbs"], [5, 12, 9]),
        (["5 kilograms", "12 kilograms"], [5, 12]),
        (["５％", "12％"], [5, 12]),
        (["5万元", "3000元"], [50000, 3000]),
        (["1 day", "12 days", "5 days"], [1, 12, 5]),
        (["3%", "(4.0%)", "(5)%"], [3, -4, -5]),
    ],
    ids=str,
)
def test_amounts_are_numbers_and_no_id(cells, numbers):
    assert unaided(cells) == numbers


@pytest.mark.parametrize(
    "cells",
    [
        ["500 g", "2 kg", "750 g", "1.5 kg"],
        ["45 min", "1 h", "7 h", "3 h", "9 h", "5 h"],
        ["900KB", "2MB", "1GB"],
        ["$5", "€6", "£7", "$8"],
        ["US$ 5", "C$ 6", "US$ 7", "C$ 9"],
        ["USD 5", "JPY 600", "USD 7", "USD 9"],
        ["1.25", "50¢", "75¢", "99¢"],
        ["20°C", "70°F", "25°C", "80°F"],
        ["500", "700", "1.2 kg", "2 kg", "3 kg"],
        ["500", "700", "900", "2 kg", "3 kg"],
        ["280", "290 K", "300 K", "310 K"],
        ["800m", "5K", "10K", "1500m"],
        ["500克", "900克", "2公斤", "3公斤"],
        ["500 г", "900 г", "2 кг", "3 кг"],
        ["₹5 lakh", "₹7 lakh", "₹2 crore", "₹3 crore"],
        ["5 Mio. €", "7 Mio. €", "800 Tsd. €"],
        ["~5", "~90", "200"],
        ["5.00-", "9.00", "3.00-", "20.00"],
        ["1h 30m", "45m", "2h 5m"],
        ["5'11\"", "6'1\"", "5'2\""],
        [*map(str, range(20, 60, 2)), "12B"],
    ],
    ids=str,
)
def test_mixed_units_are_asked_about_and_every_answer_settles_it(cells):
    with pytest.raises(Question, match="“x”") as asked:
        with_column(cells)
    assert any(f"“{cell}”" in asked.value.text for cell in cells)
    frame = with_column(cells, ignore="x").frame
    for remedy in asked.value.remedies:
        assert len(prepare(frame, remedy.apply(Reading())).data) == len(cells)


def test_a_target_in_mixed_units_is_asked_about():
    with pytest.raises(Question, match="“500 g” and “2 kg”"):
        with_column(["500 g", "2 kg", "750 g", "1.5 kg"], target="x")


def test_bare_numbers_can_be_said_to_share_the_unit():
    assert unaided(["70 kg", "65 kg", "80 kg", "72"], drop_unit="x") == [70, 65, 80, 72]
    assert unaided(["125K", "100K", "70", "95K"], drop_unit="x") == [125, 100, 70, 95]


@pytest.mark.parametrize(
    "cells",
    [["1 week", "1 month", "1 year"], ["2K", "4K", "8K"], ["20s", "30s"], ["1级", "2级", "3级"]],
    ids=str,
)
def test_a_few_recurring_amounts_are_categories(cells):
    assert unaided(cells * 3) == cells * 3


@pytest.mark.parametrize("form", ["{0}1K...{0}5K", "${0}0-${0}9", "{0}0-{0}9 kg", "<{0} kg"])
def test_ranges_are_categories(form):
    cells = [form.format(n) for n in (1, 2, 3, 4, 5, 1)]
    assert unaided(cells) == cells


@pytest.mark.parametrize("form", ["R{}", "INV 00{}", "No. {}", "#{}", "{})", "v1.1{}", "{}A", "{} Oak Road"])
def test_labels_with_digits_are_still_ids(form):
    assert roles(with_column([form.format(n) for n in (1, 2, 3, 4)]))["x"] == "id"


def test_a_multiplier_in_new_rows_is_not_taken_for_the_unit():
    with pytest.raises(Question, match=r"1\.2M"):
        with_column(["125K", "100K", "70K"]).encode(pd.DataFrame({"x": ["1.2M"], "other": 0}))


def test_the_substitutions_work_without_pandas():
    text = "-$1.5m"
    for pattern, replacement in substitutions("$"):
        text = re.sub(pattern, replacement, text)
    assert float(text) == -1_500_000


FACTORS = [
    {"": 1, "K": 1e3, "M": 1e6},
    {" g": 1, " kg": 1e3},
    {"": 1, " kg": 1e3},
    {"min": 1, "h": 60},
    {" KB": 1, " MB": 1024},
]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.data())
def test_numbers_keep_the_order_of_the_amounts(data):
    factors = data.draw(st.sampled_from(FACTORS))
    pair = st.tuples(st.integers(1, 999), st.sampled_from(list(factors)))
    pairs = data.draw(st.lists(pair, min_size=2, max_size=12, unique=True))
    try:
        read = unaided([f"{number}{unit}" for number, unit in pairs], keep="x")
    except Question:
        return
    if not isinstance(read[0], str):
        true = [number * factors[unit] for number, unit in pairs]
        assert pd.Series(read).rank().tolist() == pd.Series(true).rank().tolist()
