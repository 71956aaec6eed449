from fractions import Fraction
from functools import partial
from math import log2, sqrt
from statistics import mean, pstdev, pvariance, variance

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_app.practice.generator import generate
from dtree_app.practice.marking import mark_figure
from dtree_app.practice.pencil import Figure
from dtree_app.practice.slips import AnswerKey, Slip
from dtree_app.practice.typed_numbers import read_number
from dtree_core.errors import InputError
from tests.practice.by_hand import after, attempt_on, choose, entropy, gini

OUTLOOK = (2, 3), (4, 0), (3, 2)
SUNNY_TEMPERATURE = (0, 2), (1, 1), (1, 0)
ALL_TEMPERATURE = (2, 2), (4, 2), (3, 1)
nats, decimal_digits = partial(entropy, base=2.718281828459045), partial(entropy, base=10)


def key_of(value, *slips):
    return AnswerKey(value, Figure.of(value), slips)


def root(**changes):
    return attempt_on("play_tennis", **changes)


def outlook(**changes):
    attempt = root(**changes)
    attempt.give_up()
    return attempt


def sunny():
    attempt = root()
    attempt.skip_to_choice()
    choose(attempt, "Outlook")
    choose(attempt, "Look for a test")
    return attempt


def sunny_temperature():
    attempt = sunny()
    attempt.give_up()
    return attempt


gini_root, gini_outlook = partial(root, criterion="gini"), partial(outlook, criterion="gini")
ratio_outlook = partial(outlook, criterion="gain-ratio")
minutes = partial(attempt_on, "play_time")
MINUTES = [26, 30, 46, 46, 62, 23, 43, 36, 38, 46, 48, 62, 44, 30]
BY_OUTLOOK = [26, 30, 36, 38, 48], [46, 43, 62, 44], [46, 62, 23, 46, 30]
GAIN = entropy(9, 5) - after(entropy, *OUTLOOK)


def minutes_outlook():
    attempt = minutes()
    attempt.give_up()
    return attempt


def with_a_gap():
    frame = pd.DataFrame({"a": [*"ppppqqq", None, None], "y": list("YYYNNNNYN")})
    attempt = attempt_on(frame)
    attempt.give_up()
    return attempt


MISTAKES = [
    (outlook, entropy(9, 5) - mean(entropy(*b) for b in OUTLOOK), Slip.UNWEIGHTED),
    (outlook, entropy(9, 5) - sum(entropy(*b) for b in OUTLOOK), Slip.UNWEIGHTED),
    (gini_outlook, mean(gini(*b) for b in OUTLOOK), Slip.UNWEIGHTED),
    (minutes_outlook, pvariance(MINUTES) - mean(map(pvariance, BY_OUTLOOK)), Slip.UNWEIGHTED),
    (root, nats(9, 5), Slip.NATURAL_LOG),
    (outlook, nats(9, 5) - after(nats, *OUTLOOK), Slip.NATURAL_LOG),
    (root, decimal_digits(9, 5), Slip.LOG_TEN),
    (outlook, decimal_digits(9, 5) - after(decimal_digits, *OUTLOOK), Slip.LOG_TEN),
    (sunny, entropy(9, 5), Slip.WHOLE_TABLE),
    (sunny_temperature, entropy(9, 5) - after(entropy, *ALL_TEMPERATURE), Slip.WHOLE_TABLE),
    (sunny_temperature, entropy(9, 5) - after(entropy, *SUNNY_TEMPERATURE), Slip.WHOLE_TABLE),
    (outlook, after(entropy, *OUTLOOK), Slip.AFTER_FOR_GAIN),
    (gini_outlook, gini(9, 5) - after(gini, *OUTLOOK), Slip.GAIN_FOR_AFTER),
    (root, -entropy(9, 5), Slip.LOST_SIGN),
    (root, 9 / 14 * log2(9 / 14) - 5 / 14 * log2(5 / 14), Slip.LOST_SIGN),
    (outlook, -GAIN, Slip.LOST_SIGN),
    (outlook, entropy(9, 5) + after(entropy, *OUTLOOK), Slip.LOST_SIGN),
    (root, gini(9, 5), Slip.GINI_FOR_ENTROPY),
    (outlook, gini(9, 5) - after(gini, *OUTLOOK), Slip.GINI_FOR_ENTROPY),
    (outlook, after(gini, *OUTLOOK), Slip.GINI_FOR_ENTROPY),
    (gini_root, entropy(9, 5), Slip.ENTROPY_FOR_GINI),
    (gini_outlook, after(entropy, *OUTLOOK), Slip.ENTROPY_FOR_GINI),
    (gini_outlook, GAIN, Slip.ENTROPY_FOR_GINI),
    (gini_root, (9 / 14) ** 2 + (5 / 14) ** 2, Slip.NO_COMPLEMENT),
    (ratio_outlook, GAIN, Slip.GAIN_FOR_RATIO),
    (with_a_gap, entropy(3, 4) - after(entropy, (3, 1), (0, 3)), Slip.KNOWN_SHARE),
    (minutes, variance(MINUTES), Slip.SAMPLE_VARIANCE),
    (minutes, pstdev(MINUTES), Slip.STD_FOR_VARIANCE),
    (partial(minutes, criterion="std"), pvariance(MINUTES), Slip.VARIANCE_FOR_STD),
]


@pytest.mark.parametrize("digits", [2, 3, 4])
@pytest.mark.parametrize(("start", "wrong", "slip"), MISTAKES)
def test_each_mistake_is_named(start, wrong, slip, digits):
    attempt = start()
    question = attempt.question
    verdict = attempt.answer(f"{wrong:.{digits}f}")
    assert not verdict.right
    assert verdict.slips == (slip,) if digits > 2 else slip in verdict.slips
    assert slip in verdict.text
    assert attempt.question is question


def test_every_mistake_has_a_case():
    assert {slip for *_, slip in MISTAKES} == set(Slip)


def test_a_mistake_is_named_though_it_was_rounded_on_the_way():
    assert outlook().answer(f"{0.94 - (0.97 + 0 + 0.97) / 3:.3f}").slips == (Slip.UNWEIGHTED,)
    assert outlook().answer("0.692").slips == (Slip.AFTER_FOR_GAIN,)


@pytest.mark.parametrize(
    ("start", "text"),
    [
        *((outlook, text) for text in ("0.247", "0.246", "0.25", "0.24", "0,247", ".2467", "0.24675")),
        (outlook, f"{0.940 - 10 / 14 * 0.971:.4f}"),
        (outlook, " = 0.247 bits "),
        (root, "0.94"),
        (root, f"{-0.64 * log2(0.64) - 0.36 * log2(0.36):.3f}"),
        (gini_root, "45/98"),
        (gini_root, "90 / 196"),
        (gini_outlook, "12/35"),
        (gini_outlook, "34.3%"),
        (partial(outlook, criterion="misclassification"), "2/7"),
        (ratio_outlook, "0.156"),
        (ratio_outlook, "0.157"),
        (ratio_outlook, "0,247/1,577"),
        (with_a_gap, f"{7 / 9 * (entropy(3, 4) - after(entropy, (3, 1), (0, 3))):.3f}"),
        (minutes, "132"),
        (minutes, "131,5"),
        (minutes_outlook, "27.45"),
        (partial(minutes, criterion="std"), f"{sqrt(pvariance(MINUTES)):.2f}"),
    ],
)
def test_honest_answers_are_right(start, text):
    assert start().answer(text).right


@pytest.mark.parametrize(
    ("start", "text"), [(outlook, "0.2"), (outlook, "0"), (root, "1"), (root, "0.9"), (minutes, "130")]
)
def test_a_rounding_that_says_nothing_is_sent_back_without_blame(start, text):
    verdict = start().answer(text)
    assert (verdict.right, verdict.counts) == (False, False)


@pytest.mark.parametrize("text", ["0.27", "0.22", "0.265", "0.2267", "1/3", "247", "0.0247", "1e99"])
def test_other_answers_are_wrong(text):
    assert not outlook().answer(text).right


@pytest.mark.parametrize(
    ("exact", "text", "right"),
    [(1, "1", True), (0.5, "0.5", True), (0, "0", True), (0, "-0,00", True), (0, "0.001", False),
     (0.004, "0.00", False), (0.004, "0.004", True), (0.0199, "0.019", True), (0.0199, "0.01", False)],
)  # fmt: skip
def test_short_and_small_figures(exact, text, right):
    assert mark_figure(text, key_of(exact), "it", "classification").right == right


@pytest.mark.parametrize(
    "text",
    ["", "abc", "1/0", "1/", "0.2.4", "1,234.5", "2**9999", "__import__('os')", "nan", "1 2", "9" * 999],
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        read_number(text)


@given(st.text("0123456789.,/-−e% ", max_size=50))
def test_any_text_is_marked_or_refused(text):
    try:
        verdict = mark_figure(text, key_of(0.5, (Slip.LOST_SIGN, Figure.of(-0.5))), "it", "regression")
    except InputError:
        return
    assert not verdict.right or abs(read_number(text).value - 0.5) < 0.001


@given(st.fractions(Fraction(1, 100), 3, max_denominator=5000), st.integers(2, 8), st.sampled_from(".,"))
def test_any_rounding_to_two_decimals_or_more_is_right(exact, digits, mark):
    key = key_of(float(exact))
    assert mark_figure(f"{float(exact):.{digits}f}".replace(".", mark), key, "it", "classification").right
    assert mark_figure(str(exact), key, "it", "classification").right
    assert not mark_figure(f"{float(exact) + 0.02:.{digits}f}", key, "it", "classification").right


@given(st.floats(1, 10), st.integers(-9, 12))
def test_a_numeric_target_needs_three_digits_at_any_scale(digits, power):
    exact = digits * 10.0**power
    assert mark_figure(f"{exact:.2e}", key_of(exact), "it", "regression").right
    assert not mark_figure(f"{exact * 1.03:.2e}", key_of(exact), "it", "regression").right


def asked_about(feature, table, **changes):
    attempt = attempt_on(generate(table) if isinstance(table, int) else table, **changes)
    while feature not in attempt.question.name:
        attempt.give_up()
    return attempt


def test_rounding_on_the_way_is_right_though_a_mistake_hides_within_it():
    assert asked_about("Time", 1).answer("0.002").right
    assert asked_about("Temperature", "play_tennis", criterion="gini").answer("0.439").right


@pytest.mark.parametrize(
    ("feature", "seed", "criterion", "text", "finer"),
    [("Bait", 18, "gini", "0.40", "0.394"), ("Light", 34, "entropy", "0.22", "0.229")],
)
def test_where_right_work_and_a_mistake_agree_another_digit_is_asked_for(
    feature, seed, criterion, text, finer
):
    attempt = asked_about(feature, seed, criterion=criterion)
    verdict = attempt.answer(text)
    assert (verdict.right, verdict.counts, verdict.slips) == (False, False, ())
    assert attempt.answer(finer).right
    assert attempt.unaided == 1


@pytest.mark.parametrize("text", ["0.03", "0.034"])
def test_every_mistake_that_gives_the_figure_is_named(text):
    verdict = asked_about("Wind", "play_tennis").answer(text)
    assert {Slip.NATURAL_LOG, Slip.UNWEIGHTED} <= set(verdict.slips)
    assert all(slip in verdict.text for slip in verdict.slips)


@pytest.mark.parametrize("text", ["0.284", "0.302", "0.181", "0.685", "0.55"])
def test_a_figure_that_is_only_near_a_mistake_is_not_blamed_on_it(text):
    verdict = outlook().answer(text)
    assert (verdict.right, verdict.counts, verdict.slips) == (False, True, ())


@pytest.mark.parametrize("places", [2, 3])
def test_a_numeric_target_may_be_rounded_on_the_way(places):
    def by_squares(values):
        return round(mean(value**2 for value in values) - round(mean(values), places) ** 2, places)

    left = sum(round(len(part) / 14, places) * by_squares(part) for part in BY_OUTLOOK)
    assert minutes().answer(f"{by_squares(MINUTES):.2f}").right
    assert minutes_outlook().answer(f"{by_squares(MINUTES) - left:.2f}").right
