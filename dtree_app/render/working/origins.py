"""Where a candidate's test comes from: its threshold, its grouping, its bins or its weights."""

from dtree_app.render.formulas import Formula, Line, exact, over, total
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.terms import TERMS
from dtree_core.explain.candidates import Candidate, threshold_curve
from dtree_core.search.partitions import EXHAUSTIVE_CATEGORIES, HEURISTIC_CLASSES
from dtree_core.splits import CategorySplit, LinearSplit, ThresholdSplit
from dtree_core.text import display
from dtree_core.text.wording import counted, listed

_BINNED = {"edges": "at your edges", "width": "into equal widths", "quantiles": "at its quantiles"}
_THRESHOLDS_LISTED = 15
_ROWS_TO_COUNT = 5_000
"""The largest node whose thresholds are counted. More would slow a step."""


def origin(facts: Facts, candidate: Candidate) -> list[Line]:
    """Lines on how the test was found. Empty for one branch a category, which needs no search."""
    split, midpoint = candidate.split, []
    if all(split != other.split for other in facts.table.candidates):
        if isinstance(split, CategorySplit):
            return [Line("You chose the two groups.")]
        return [Line(f"You set the threshold at {split.threshold_text}.")]
    match split:
        case LinearSplit():
            remarks = [_weights(facts, split)]
        case ThresholdSplit():
            remarks, midpoint = [_thresholds(facts, split)], [_midpoint(facts, split)]
        case CategorySplit():
            remarks = [_bins(facts, split), _grouping(facts, split)]
    remark = " ".join(filter(None, [*remarks, phrases.own_tie(candidate, facts.tree.settings)]))
    return [Line(remark)] * bool(remark) + midpoint


def _thresholds(facts: Facts, split: ThresholdSplit) -> str:
    best = f"the one with the highest {TERMS[facts.gain_key].name} is used"
    if len(facts.level) > _ROWS_TO_COUNT:
        return f"Every allowed threshold between neighbouring values is tried, and {best}."
    thresholds, gains = threshold_curve(facts.tree, facts.node, split.feature, facts.level)
    if len(thresholds) == 1:
        return "Only one threshold is possible."
    start = f"There are {len(thresholds):,} possible thresholds, and {best}"
    if len(thresholds) > _THRESHOLDS_LISTED or split.column.is_date:
        return f"{start}."
    scores = (f"{t:.8g} gives {facts.text(gain)}" for t, gain in zip(thresholds, gains, strict=True))
    return f"{start}: {', '.join(scores)}."


def _midpoint(facts: Facts, split: ThresholdSplit) -> Line:
    between = "between " + listed([display.cell(split.column, value) for value in split.gap])
    if facts.tree.settings.traits.threshold_is_a_value:
        naming = "C4.5 names it by the table's largest value that is not above the midpoint"
        return Line(f"The cut falls {between}. {naming}: {split.threshold_text}.")
    if split.column.is_date:
        return Line(f"The cut falls {between}.")
    middle = over(total(map(exact, split.gap)), exact(2))
    return Line(
        "Threshold", Formula("t", "", middle.pieces, split.threshold_text), "midway between neighbours"
    )


def _bins(facts: Facts, split: CategorySplit) -> str:
    feature = split.column
    if not feature.edges:
        return ""
    # An exercise's table comes already cut, so its settings name no method.
    methods = {bins.feature: _BINNED[bins.method] for bins in facts.tree.settings.bins}
    how = methods.get(feature.name, "at fixed edges")
    edges = listed([display.date(e) if feature.is_date else display.number(e) for e in feature.edges], 8)
    name = phrases.feature_name(facts.data, split.feature)
    return f"{name} is cut {how} ({edges}), and each interval counts as a category."


def _grouping(facts: Facts, split: CategorySplit) -> str:
    data, branching = facts.data, facts.tree.settings.branching
    count = sum(map(len, split.groups))
    if branching == "multiway" or count <= 2:
        return ""
    if branching == "one-vs-rest":
        return f"Each of the {count:,} categories here is tried against the rest, and the best is kept."
    if len(data.classes) > 2 and count <= EXHAUSTIVE_CATEGORIES:
        return f"All {2 ** (count - 1) - 1:,} ways to put the {count} categories in two groups are tried."
    if len(data.classes) > 2:
        return (
            f"{count:,} categories are too many to try every grouping. They are put in order by their share "
            f"of each of the {HEURISTIC_CLASSES} largest classes, and the best cut in those orders is kept."
        )
    by = f"share of {phrases.class_name(data, 0)}" if data.classes else "mean"
    cuts = counted(count - 1, "cut")
    return (
        f"The {count:,} categories are put in order by their {by}. The best grouping is one of those {cuts}."
    )


def _weights(facts: Facts, split: LinearSplit) -> str:
    method = "logistic regression" if facts.data.classes else "least squares"
    return (
        f"The weights in {split.subject()} come from {method} on this node's "
        "rows, scaled so that the first is 1. The sum then gets its best threshold, like any number."
    )
