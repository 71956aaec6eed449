"""The books' figures, and arithmetic that owes nothing to the app."""

import json
from math import log

from dtree_app.practice.attempt import Attempt
from dtree_app.practice.exercise import set_exercise
from dtree_core.reading import Reading, prepare
from dtree_core.settings import Settings
from tests.bundled import data_of
from tests.paths import TEXTBOOK


def entropy(*counts, base=2):
    return -sum(count / sum(counts) * log(count / sum(counts), base) for count in counts if count)


def gini(*counts):
    return 1 - sum((count / sum(counts)) ** 2 for count in counts)


def after(impurity, *branches):
    return sum(sum(branch) * impurity(*branch) for branch in branches) / sum(map(sum, branches))


def book(name):
    """Its nodes, by the branches that lead to them."""
    nodes = json.loads((TEXTBOOK / f"{name}.json").read_text("utf-8"))["nodes"]
    return {tuple(branch for _, branch in node["path"]): node for node in nodes}


def attempt_on(table, algorithm="id3", **changes):
    """On a bundled table's name, or a frame."""
    data = data_of(table) if isinstance(table, str) else prepare(table, Reading()).data
    return Attempt(set_exercise(data, Settings.preset(algorithm, **changes)))


def choose(attempt, label):
    return attempt.choose([option.label for option in attempt.question.options].index(label))
