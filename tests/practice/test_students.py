from collections import Counter
from random import Random

import pytest

from dtree_app.practice.fresh import clear_seed
from dtree_core.settings import Settings
from tests.practice.students import RULES, Student, examine, on_paper, questions, slips_of


@pytest.mark.parametrize("criterion", RULES)
def test_right_work_is_never_wrong_and_mistakes_are_named(criterion):
    random = Random(criterion)
    tally = sum((examine(seed, criterion, random, students=4) for seed in range(12)), Counter())
    assert tally["right work", "right"] > 5 * tally["right work", "asked again"]
    assert tally["mistake", "named"] > 8 * (tally["mistake", "asked again"] + tally["mistake", "right"])


@pytest.mark.parametrize("criterion", RULES)
def test_in_a_fresh_exercise_no_mistake_shares_two_decimals_with_the_answer(criterion):
    for mark, labels, branches in questions(clear_seed(34, Settings.preset(RULES[criterion])), criterion):
        exact = Student(criterion).figure(labels, branches)
        assert mark(exact, 2).right
        for slip in slips_of(criterion, branches is not None):
            wrong = Student(criterion, slip=slip).figure(labels, branches)
            assert wrong == pytest.approx(exact) or on_paper(wrong, 2) != on_paper(exact, 2)
