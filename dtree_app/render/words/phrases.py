"""The small phrases that sentences, panels and documents share."""

import numpy as np

from dtree_app.render.escape import in_order, one_line
from dtree_core.criteria import TOLERANCE
from dtree_core.data import Dataset, Floats
from dtree_core.explain.candidates import Candidate, Standing
from dtree_core.settings import Settings
from dtree_core.splits import LINEAR, CategorySplit, LinearSplit, Split, ThresholdSplit
from dtree_core.text import display
from dtree_core.text.wording import listed
from dtree_core.tree import Tree

LABEL_LENGTH = 26
NAME_LENGTH = 40
_GROUP_LENGTH = 44
RULED_OUT = {
    Standing.PENALISED: "its penalty is as large as its gain",
    Standing.BELOW_AVERAGE: "its gain is below the average",
}


def shorten(text: str, longest: int = LABEL_LENGTH) -> str:
    """The text, less its middle if it is too long. Names that begin alike differ at their ends."""
    text = one_line(text)
    if len(text) <= longest:
        return text
    tail = longest // 3
    return f"{text[: longest - tail - 1].rstrip()}…{text[-tail:].lstrip()}"


def told_apart(value: float, limit: float) -> tuple[str, str]:
    """A value and the limit that it is below, as text, with enough digits to show that it is."""
    shown, fullest = (display.written_out(f"{number:.6g}") for number in (limit, value))
    texts = (display.figure(value, digits) for digits in range(3, 7))
    return next((text for text in texts if float(text) < float(shown)), fullest), shown


def class_name(data: Dataset, index: int) -> str:
    return shorten(data.classes[index], NAME_LENGTH)


def classes_present(tree: Tree, counts: Floats, most: int) -> tuple[list[int], list[int]]:
    """The largest classes, in the same order at every node, and those that do not fit."""
    order = np.argsort(-counts.round(9), kind="stable")
    present = order[counts[order] > 0].tolist()
    named = len(present) if len(present) <= most else most - 1
    return sorted(present[:named], key=lambda k: (-tree.tally.stats[k, 0], k)), present[named:]


def class_count(data: Dataset, index: int, weight: float) -> str:
    """As in "9 Yes", or "9 of class 1" where the name would run into its count."""
    name = class_name(data, index)
    return f"{display.count(weight)} {name if name[:1].isalpha() else f'of class {name}'}"


def class_counts(tree: Tree, counts: Floats, most: int = 4) -> str:
    """As in "9 Yes and 5 No"."""
    named, others = classes_present(tree, counts, most)
    parts = [class_count(tree.data, k, counts[k]) for k in named]
    if others:
        parts.append(f"{display.count(counts[others].sum())} in {len(others):,} other classes")
    return listed(parts, most)


def tied_classes(tree: Tree, node: int) -> list[int]:
    """The node's largest classes if several tie, else none."""
    shares = tree.value[:, node]
    tied = np.flatnonzero(shares >= shares.max() * (1 - TOLERANCE)).tolist() if tree.data.classes else []
    return tied if len(tied) > 1 else []


def feature_name(data: Dataset, feature: int) -> str:
    return "the linear test" if feature == LINEAR else shorten(data.features[feature].name, NAME_LENGTH)


def branch_name(data: Dataset, split: Split, branch: int) -> str:
    """`split.label`, with long names shortened and a long list of categories cut off."""
    if isinstance(split, ThresholdSplit):
        return split.label(branch)
    names = split.categories(branch)
    first = [shorten(name, NAME_LENGTH) for name in names[:_GROUP_LENGTH]]
    fitting = max(1, int((np.cumsum([len(name) + 2 for name in first]) <= _GROUP_LENGTH).sum()))
    if len(names) - fitting < 2:
        return ", ".join(first)
    return f"{', '.join(first[:fitting])} and {len(names) - fitting:,} more"


def condition(data: Dataset, split: Split, branch: int) -> str:
    """`split.condition`, short enough for a sentence."""
    is_sum = isinstance(split, LinearSplit)
    name = shorten(split.subject(), NAME_LENGTH * (2 if is_sum else 1))
    return in_order(split.worded(branch, name, branch_name(data, split, branch)))


def split_name(data: Dataset, split: Split) -> str:
    """As in "Outlook" or "petal ≤ 2.45"."""
    return feature_name(data, split.feature) if split.is_multiway else condition(data, split, 0)


def split_mention(data: Dataset, split: Split) -> str:
    """`split_name` for a sentence, which has no room for a weighted sum."""
    return feature_name(data, LINEAR) if isinstance(split, LinearSplit) else split_name(data, split)


def net_gain_name(candidate: Candidate) -> str:
    """The name of the figure that C4.5 compares with the average gain."""
    return "gain less penalty" if candidate.penalty else "gain"


def tie_winner(settings: Settings) -> str:
    """Which of several tied columns wins."""
    return "rightmost" if settings.ties == "last" else "leftmost"


def own_tie(candidate: Candidate, settings: Settings) -> str:
    """A sentence if several of a feature's thresholds or groupings are equally good, else empty."""
    if candidate.ties < 2:
        return ""
    if isinstance(candidate.split, CategorySplit):
        return f"{candidate.ties:,} of its groupings tie, and this is one of them."
    which = "highest" if settings.ties == "last" else "lowest"
    return f"{candidate.ties:,} of its thresholds tie, and the {which} is taken."


def arrival(tree: Tree, node: int) -> str:
    """The condition on the branch that leads to a node other than the root."""
    return condition(tree.data, tree.splits[tree.parent[node]], tree.branch(node))


def where(tree: Tree, node: int, most: int = 3) -> str:
    """As in "Root" or "Outlook = Sunny › Humidity = High"."""
    steps = tree.lineage(node)[1:]
    parts = ["…"] * (len(steps) > most) + [arrival(tree, step) for step in steps[-most:]]
    return " › ".join(parts) or "Root"
