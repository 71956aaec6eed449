"""Each criterion and pruning method of the core has words of its own."""

import pytest

from dtree_app.render.words.criterion_words import CRITERION_WORDS
from dtree_app.render.words.pruning_words import CUT_WORDS, PRUNING_WORDS
from dtree_core.criteria import CRITERIA
from dtree_core.pruning.methods import METHODS, Stop


def test_the_core_and_the_words_name_the_same_kinds():
    assert CRITERION_WORDS.keys() == CRITERIA.keys()
    assert PRUNING_WORDS.keys() == METHODS.keys()
    assert {stop for stop in Stop if stop >= Stop.COLLAPSED} - CUT_WORDS.keys() == {Stop.RAISED}


@pytest.mark.parametrize("field", ["impurity", "before", "after", "gain", "on_card", "symbol"])
def test_criteria_share_words_only_where_they_share_an_impurity(field):
    pairs = {(one.impurity_key, getattr(CRITERION_WORDS[name], field)) for name, one in CRITERIA.items()}
    impurities, words = zip(*pairs, strict=True)
    assert len(pairs) == len(set(impurities)) == len(set(words))


@pytest.mark.parametrize("name", CRITERIA)
def test_a_criterion_has_the_arithmetic_of_its_task(name):
    words = CRITERION_WORDS[name]
    if CRITERIA[name].task == "classification":
        assert words.from_counts
        assert words.rule
    else:
        assert words.from_variance or CRITERIA[name].impurity_key == "variance"


@pytest.mark.parametrize("field", ["title", "name", "code"])
def test_no_two_kinds_of_cut_share_words(field):
    assert len({getattr(words, field) for words in CUT_WORDS.values()}) == len(CUT_WORDS)


@pytest.mark.parametrize("name", METHODS)
def test_a_method_has_a_slider_if_its_parameter_needs_no_new_tree(name):
    method = METHODS[name]
    assert bool(PRUNING_WORDS[name].slider) == bool(method.parameter and not method.sets_rows_aside)
