"""The rows and columns of a node's table at each step, before any formatting."""

from dataclasses import dataclass, field

from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts, value_of
from dtree_app.render.words.terms import figure_keys
from dtree_core.criteria import CRITERIA
from dtree_core.explain.candidates import Candidate, Standing, Unusable
from dtree_core.splits import LINEAR
from dtree_core.text.wording import counted, listed

MOST_ROWS = 20

_ORDER = (
    "known_share",
    *figure_keys(CRITERIA["entropy"]),
    *("penalty", "net_gain", "split_information", "gain_ratio"),
    *(key for criterion in CRITERIA.values() for key in figure_keys(criterion)),
)
_UNUSABLE = {
    Unusable.USED: "Used above",
    Unusable.CONSTANT: "Only one value here",
    Unusable.TOO_LIGHT: "Branches would be too small",
}


@dataclass(frozen=True)
class GainRow:
    """One candidate's line in the table."""

    candidate: Candidate
    name: str
    remark: str = ""
    won: bool = False
    leads: bool = False
    """Whether it is the best so far, or as good as the winner."""
    current: bool = False
    hidden: bool = False
    """Whether its figures are hidden, for students to guess."""
    ruled_out: bool = False


@dataclass(frozen=True)
class GainTable:
    rows: list[GainRow]
    notes: list[str] = field(default_factory=list)


def columns(facts: Facts) -> dict[str, bool]:
    """The figures that this node's table can show, and whether each is in view without a click."""
    usual = {facts.after_key, facts.gain_key, facts.score_key}
    if facts.data.classes:
        usual |= {"average_entropy", "information_gain", "gini_index"}
        extra = {"split_information", "gain_ratio", "misclassification_index"}
    else:
        usual |= {"average_error", "variance_reduction", "std_reduction"}
        extra = {"average_std"}
    if facts.has_missing:
        usual |= {"known_share", f"{facts.impurity_key}_before"}
    if facts.has_penalty:
        usual.add("penalty")
    return {key: key in usual for key in _ORDER if key in usual | extra}


def scored(facts: Facts) -> GainTable:
    """The table before the choice: every candidate's figures, best first."""
    ranked = sorted(facts.ranked, key=lambda c: -round(c.score / (facts.tolerance or 1)))
    rows = [_row(facts, candidate) for candidate in ranked[:MOST_ROWS]]
    return GainTable(rows, _notes(facts, len(ranked) - len(rows), "scoring no better"))


def decided(facts: Facts, splits: bool, most: int = MOST_ROWS) -> GainTable:
    """The table after the choice. The winner is marked only if the node `splits`."""
    table = facts.table
    chosen = table.chosen if splits else None
    forced = splits and bool(facts.tree.forced[facts.node])
    kept = [c for c in (chosen, *facts.ranked[:most], facts.passed_over) if c]
    rows = []
    for candidate in dict.fromkeys(kept):
        remark = "tied" if candidate in table.tied and splits else ""
        if forced and candidate in (chosen, table.best):
            remark = "your choice" if candidate is chosen else "the algorithm's choice"
        leads = splits and (candidate is table.best or candidate in table.tied)
        rows.append(_row(facts, candidate, remark, won=candidate is chosen, leads=leads))
    left_out = len(set(table.candidates) - set(kept))
    return GainTable(rows, _notes(facts, left_out, "none of them the best"))


def unscored(facts: Facts) -> GainTable:
    """The table for a vote: the tests in column order, with their figures hidden."""
    candidates = facts.table.candidates
    shown = set(facts.ranked[:MOST_ROWS])
    rows = [GainRow(c, candidate_name(facts, c), hidden=True) for c in candidates if c in shown]
    more = len(candidates) - len(rows)
    return GainTable(rows, [f"Not shown: {counted(more, 'weaker test')}."] if more else [])


def so_far(facts: Facts, shown: int, hide_newest: bool = False) -> GainTable:
    """The table of the first candidates in column order, before C4.5's average is known."""
    seen = facts.table.candidates[:shown]
    leaders = facts.leaders(seen[:-1] if hide_newest else seen)
    rows = []
    for candidate in dict.fromkeys([*leaders[: len(seen) > MOST_ROWS], *seen[-MOST_ROWS:]]):
        hidden = hide_newest and candidate is seen[-1]
        out = candidate.standing == Standing.PENALISED and not hidden
        leads = candidate in leaders
        remark = ("best so far" if candidate is leaders[0] else "tied") if leads else ""
        remark = "gain ≤ penalty" if out else remark
        name = candidate_name(facts, candidate)
        rows.append(GainRow(candidate, name, remark, False, leads, candidate is seen[-1], hidden, out))
    waiting = len(facts.table.candidates) - shown
    return GainTable(rows, [f"{counted(waiting, 'more test')} to try."] if waiting else [])


def candidate_name(facts: Facts, candidate: Candidate) -> str:
    if candidate.feature == LINEAR:
        return candidate.split.text
    return phrases.split_name(facts.data, candidate.split)


def bar_length(facts: Facts, row: GainRow, rows: list[GainRow]) -> float:
    """The row's score as a share of the best score on show."""
    longest = max(value_of(other.candidate, facts.score_key) for other in rows if not other.hidden)
    return max(value_of(row.candidate, facts.score_key), 0) / longest if longest > facts.tolerance else 0


def _row(
    facts: Facts, candidate: Candidate, remark: str = "", won: bool = False, leads: bool = False
) -> GainRow:
    out = candidate.standing != Standing.COMPETES
    if out and not remark:
        remark = "gain ≤ penalty" if candidate.standing == Standing.PENALISED else "gain below average"
        if facts.table.average_gain is None and candidate.standing == Standing.BELOW_AVERAGE:
            remark = "too many values"
    remark = ", ".join(filter(None, ("linear" * (candidate.feature == LINEAR), remark)))
    return GainRow(candidate, candidate_name(facts, candidate), remark, won, leads, ruled_out=out and not won)


def _notes(facts: Facts, left_out: int, which: str) -> list[str]:
    table, data = facts.table, facts.data
    notes = [f"Not shown: {counted(left_out, 'more test')}, {which}."] if left_out else []
    if table.average_gain is not None and len(table.candidates) > 1:
        net = ", less penalties," if facts.has_penalty else ""
        note = f"The average gain{net} is {facts.text(table.average_gain)}. C4.5 passes over tests below it."
        aside = [c for c in table.candidates if c.standing != Standing.PENALISED and not c.in_average]
        if aside:
            names = listed([phrases.feature_name(data, c.feature) for c in aside])
            note += f" Left out of the average, for having many values: {names}."
        notes.append(note)
    if facts.has_missing:
        notes.append("Some values are missing: gain = known × (before − after), on the rows that have one.")
    for why, words in _UNUSABLE.items():
        if features := [phrases.feature_name(data, f) for f, reason in table.unusable if reason == why]:
            notes.append(f"{words}: {listed(features, 6)}.")
    return notes
