"""A node's arithmetic, as on a blackboard: the one source for the Working tab, hints and worked solutions."""

import numpy as np

from dtree_app.render.formulas import (
    Expression,
    Formula,
    Line,
    Printer,
    bracket,
    exact,
    less,
    log2,
    over,
    squared,
    times,
    total,
)
from dtree_app.render.words import phrases
from dtree_app.render.words.criterion_words import CRITERION_WORDS, entropy_sum
from dtree_app.render.words.facts import Facts, node_figure, node_figure_text, value_of
from dtree_app.render.words.terms import capital
from dtree_app.render.working.origins import origin
from dtree_core.criteria import CRITERIA, CriterionName
from dtree_core.data import Floats
from dtree_core.explain.candidates import Candidate, Standing
from dtree_core.search.level import Tally
from dtree_core.text import display
from dtree_core.text.wording import counted, listed

MOST_TERMS = 16
"""The most terms of a sum, and the most branches, that are written out."""

ROUNDING = "Nothing is rounded on the way. A figure shows more digits where its line needs them."


def node_working(facts: Facts, criterion: CriterionName | None = None) -> list[Line]:
    """The lines for the node's impurity, by the tree's criterion unless another is named."""
    if not facts.weight:
        return [Line("No rows reach this node, so there is nothing to work out.")]
    key = CRITERIA[criterion].impurity_key if criterion else facts.impurity_key
    entries = np.arange(len(facts.level))
    lines = _impurity(facts, key, "This node", "S", facts.tally, entries, with_rule=True)
    if facts.data.classes:
        return lines
    if key != "std":
        lines.append(Line("Standard deviation", _from_variance(facts, "std", "S", facts.tally)))
    return lines + _variation(facts)


def candidate_working(
    facts: Facts, candidate: Candidate, criterion: CriterionName | None = None
) -> list[Line]:
    """The lines from a test's branches to its score. They follow on from `node_working`."""
    scoring = CRITERIA[criterion] if criterion else facts.tree.criterion
    key, branch = scoring.impurity_key, facts.branches_of(candidate.split)
    lines = origin(facts, candidate)
    if candidate.known_share < 1:
        lacking = counted(facts.weight - candidate.known.weight[0], "row")
        lines.append(
            Line(f"The value is missing in {lacking}. The rest, K, are split, and the gain is scaled down.")
        )
        lines += _impurity(facts, key, "Rows with a value", "K", candidate.known, np.flatnonzero(branch >= 0))

    weight = candidate.branches.weight
    filled = np.flatnonzero(weight > 0)
    written = np.sort(filled[np.argsort(-weight[filled], kind="stable")[:MOST_TERMS]])
    for number, at in enumerate(written.tolist(), 1):
        label = phrases.condition(facts.data, candidate.split, at)
        tally = candidate.branches[at : at + 1]
        lines += _impurity(facts, key, label, f"S_{{{number}}}", tally, np.flatnonzero(branch == at))
    impurity = candidate.branches.impurity(CRITERIA[key])
    parts = list(zip(weight[written].tolist(), impurity[written].tolist(), strict=True))
    if len(others := np.setdiff1d(filled, written)):
        parts.append((weight[others].sum(), np.average(impurity[others], weights=weight[others])))
        symbol = CRITERION_WORDS[key].symbol
        average = _printer(facts).formula(rf"{symbol}_{{\mathrm{{rest}}}}", parts[-1][1], None)
        detail = f"{counted(parts[-1][0], 'row')}, averaged"
        lines.append(Line(counted(len(others), "smaller branch", "smaller branches"), average, detail))
    if empty := np.flatnonzero(weight == 0).tolist():
        names = listed([phrases.branch_name(facts.data, candidate.split, at) for at in empty])
        lines.append(Line(f"No rows here have {names}, which adds nothing to the average."))

    lines += _gain(facts, candidate, key, parts)
    if key == "entropy" and candidate.penalty:
        lines += _penalty(facts, candidate)
    return lines + (_ratio(facts, candidate) if scoring.ratio else [])


def average_working(facts: Facts) -> list[Line]:
    """The lines for C4.5's average gain. Empty where it does not apply."""
    average = facts.table.average_gain
    if average is None or len(facts.table.candidates) < 2:
        return []
    gains = [value_of(c, "net_gain") for c in facts.table.candidates if c.in_average]

    def build(p: Printer) -> Expression:
        return p.average(map(p.figure, gains), len(gains))

    formula = _printer(facts).formula(
        r"\mathrm{Average}", average, build if len(gains) <= MOST_TERMS else None
    )
    below = [c for c in facts.table.candidates if c.standing == Standing.BELOW_AVERAGE]
    names = listed([phrases.feature_name(facts.data, c.feature) for c in below])
    verdict = f"More than 0.001 below the average, and so passed over: {names}."
    return [
        Line("Average gain", formula, f"of {counted(len(gains), 'test')}"),
        *[Line(verdict)] * bool(below),
    ]


def _printer(facts: Facts) -> Printer:
    return Printer(facts.write, facts.digits)


def _impurity(
    facts: Facts, key: str, label: str, rows: str, tally: Tally, entries: np.ndarray, with_rule: bool = False
) -> list[Line]:
    """The lines for one set of rows: `rows` is its symbol, `entries` its places in the level."""
    if not facts.data.classes:
        return _spread(facts, key, label, rows, tally, entries)
    counts, weight = tally.stats[:, 0], float(tally.weight[0])
    present = counts[phrases.classes_present(facts.tree, counts, len(counts))[0]].tolist()
    words = CRITERION_WORDS[key]
    arithmetic = None if words.term_per_class and len(present) > 2 * MOST_TERMS else words.from_counts
    build = (lambda p: arithmetic(p, present, weight)) if arithmetic else None
    rule = words.rule if with_rule or not build else ""
    formula = _printer(facts).formula(f"{words.symbol}({rows})", node_figure(tally, key), build, rule)
    return [Line(label, formula, phrases.class_counts(facts.tree, counts))]


def _spread(facts: Facts, key: str, label: str, rows: str, tally: Tally, entries: np.ndarray) -> list[Line]:
    """The lines for a mean and a variance: row by row if the rows are few, else from sums."""
    weight, mean = float(tally.weight[0]), node_figure(tally, "mean")
    variance = node_figure(tally, "variance")
    few = len(entries) <= MOST_TERMS and bool((facts.level.weight[entries] == 1).all())
    values: Floats = facts.data.y[facts.level.row[entries[:MOST_TERMS]]].astype(float)

    def of_mean(p: Printer) -> Expression:
        if few:
            return p.average(map(exact, values), weight)
        return over(p.figure(mean * weight), p.rows(weight))

    def of_variance(p: Printer) -> Expression:
        if few:
            return p.average((squared(less(exact(value), p.trimmed(mean))) for value in values), weight)
        return over(p.figure(variance * weight), p.rows(weight))

    printer, single = _printer(facts), few and len(entries) == 1
    rules = ("", "") if few else (r"\frac{\sum y}{n}", r"\frac{\sum (y - \mathrm{Mean})^2}{n}")
    of_rows = Printer(display.figure, 3).formula(
        rf"\mathrm{{Mean}}({rows})", mean, None if single else of_mean, rules[0]
    )
    spread = printer.formula(rf"\mathrm{{Var}}({rows})", variance, None if single else of_variance, rules[1])
    lines = [Line(label, of_rows, counted(weight, "row")), Line("", spread)]
    return lines if key == "variance" else [*lines, Line("", _from_variance(facts, key, rows, tally))]


def _from_variance(facts: Facts, key: str, rows: str, tally: Tally) -> Formula:
    words, variance = CRITERION_WORDS[key], node_figure(tally, "variance")
    step = words.from_variance
    build = (lambda p: step(p.figure(variance))) if step else None
    return _printer(facts).formula(f"{words.symbol}({rows})", node_figure(tally, key), build)


def _variation(facts: Facts) -> list[Line]:
    std, mean, variation = (node_figure(facts.tally, key) for key in ("std", "mean", "cv"))
    if not mean:
        return []

    def build(p: Printer) -> Expression:
        return over(p.figure(std), p.figure(abs(mean)))

    formula = Printer(display.figure, 3).formula(r"\mathrm{CV}(S)", variation, build)
    return [Line("Coefficient of variation", formula, node_figure_text(facts.tally, "cv"))]


def _gain(
    facts: Facts, candidate: Candidate, key: CriterionName, parts: list[tuple[float, float]]
) -> list[Line]:
    criterion, words, known = CRITERIA[key], CRITERION_WORDS[key], float(candidate.known.weight[0])
    symbol = words.symbol
    before, after = node_figure(candidate.known, key), candidate.measures[criterion.after_key]
    after_name, scaled = rf"{symbol}_{{\mathrm{{after}}}}", candidate.known_share < 1

    def of_after(p: Printer) -> Expression:
        return total(times(p.share(weight, known), p.figure(impurity)) for weight, impurity in parts)

    def of_gain(p: Printer) -> Expression:
        fall = less(p.figure(before), p.figure(after))
        return times(p.share(known, facts.weight), bracket(fall)) if scaled else fall

    printer = _printer(facts)
    rule = rf"\frac{{n_K}}{{n}} ({symbol}(K) - {after_name})" if scaled else f"{symbol}(S) - {after_name}"
    gain = printer.formula(words.gain_symbol, candidate.measures[criterion.gain_key], of_gain, rule)
    return [
        Line(capital(words.after.name), printer.formula(after_name, after, of_after), "weighted by rows"),
        Line(capital(words.gain.name), gain),
    ]


def _penalty(facts: Facts, candidate: Candidate) -> list[Line]:
    printer, gain, penalty = _printer(facts), candidate.measures["information_gain"], candidate.penalty
    cost = printer.formula(
        r"\mathrm{Penalty}", penalty, lambda p: over(log2(exact(candidate.thresholds)), p.rows(facts.weight))
    )
    net = printer.formula(r"\mathrm{Net}", gain - penalty, lambda p: less(p.figure(gain), p.figure(penalty)))
    verdict = "not above 0, so it drops out" if candidate.standing == Standing.PENALISED else ""
    return [
        Line("Penalty", cost, f"for {counted(candidate.thresholds, 'threshold')}"),
        Line("Net gain", net, verdict),
    ]


def _ratio(facts: Facts, candidate: Candidate) -> list[Line]:
    sizes = [weight for weight in candidate.branches.weight.tolist() if weight > 0]
    detail = "the entropy of the branch sizes"
    if candidate.known_share < 1:
        sizes.append(facts.weight - float(candidate.known.weight[0]))
        detail = "missing counts as a branch"
    printer, information = _printer(facts), candidate.measures["split_information"]
    build = (lambda p: entropy_sum(p, sizes, facts.weight)) if len(sizes) <= 2 * MOST_TERMS else None
    rule = "" if build else r"-\sum \frac{n_i}{n} \log_2 \frac{n_i}{n}"
    gain = value_of(candidate, "net_gain")
    ratio = printer.formula(
        r"\mathrm{Ratio}",
        candidate.measures["gain_ratio"],
        lambda p: over(p.figure(gain), p.figure(information)),
        rf"\frac{{\mathrm{{{'Net' if candidate.penalty else 'Gain'}}}}}{{\mathrm{{Split}}}}",
    )
    split = printer.formula(r"\mathrm{Split}", information, build, rule)
    return [Line("Split information", split, detail), Line("Gain ratio", ratio)]
