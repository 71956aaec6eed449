"""The name and the one-line definition of every figure that a node's table can show, by its key."""

from dtree_app.render.words.criterion_words import CRITERION_WORDS, Term
from dtree_core.criteria import CRITERIA, Criterion, CriterionName
from dtree_core.data import Task


def figure_keys(criterion: Criterion) -> tuple[str, str, str]:
    """The keys of a test's impurity before the split, its impurity after, and its gain."""
    return f"{criterion.impurity_key}_before", criterion.after_key, criterion.gain_key


def _terms_of(criterion: Criterion) -> dict[str, Term]:
    words, keys = CRITERION_WORDS[criterion.name], (criterion.impurity_key, *figure_keys(criterion))
    return dict(zip(keys, (words.impurity, words.before, words.after, words.gain), strict=True))


TERMS = frozendict(
    {key: term for criterion in CRITERIA.values() for key, term in _terms_of(criterion).items()},
    mean=Term("mean", "The average of the target. A leaf predicts it."),
    cv=Term("coefficient of variation", "The standard deviation as a share of the mean's size."),
    known_share=Term("known", "The share of rows that have a value to test. Each gain is multiplied by it."),
    penalty=Term("penalty", "What C4.5 takes off a number's gain: log₂(thresholds tried) ÷ rows."),
    net_gain=Term("net gain", "The information gain less the penalty.", "↑"),
    split_information=Term(
        "split information", "The entropy of the branch sizes: high for many small branches."
    ),
    gain_ratio=Term("gain ratio", "The gain, less any penalty, divided by the split information.", "↑"),
    average_gain=Term("average gain", "C4.5 compares ratios only among tests with at least this gain."),
)


def criterion_names(task: Task) -> dict[CriterionName, str]:
    """The names of the criteria that suit the task, as they read inside a sentence."""
    return {name: CRITERION_WORDS[name].name for name, one in CRITERIA.items() if one.task == task}


def criterion_titles(task: Task) -> dict[CriterionName, str]:
    """`criterion_names` with capitals, for a menu."""
    return {name: capital(text) for name, text in criterion_names(task).items()}


def impurity_name(criterion: Criterion) -> str:
    return CRITERION_WORDS[criterion.name].impurity.name


def score_name(criterion: Criterion) -> str:
    """The name of the figure that the criterion maximises."""
    return TERMS[criterion.score_key].name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
