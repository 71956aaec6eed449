"""The words and the arithmetic of each pruning method: one record for each in `dtree_core.pruning.methods`.

To add a method's words, add one `PruningWords` to `PRUNING_WORDS`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from dtree_app.render.words import phrases
from dtree_app.render.words.cut_choices import (
    CutChoice,
    CutWorking,
    by_training_errors,
    error_writer,
    errors_name,
    sum_text,
    two_choices,
)
from dtree_app.render.words.facts import impurity_text
from dtree_app.render.words.terms import capital, impurity_name
from dtree_core.explain.cut_details import leaves_under, reaching, through_heaviest
from dtree_core.model import Model
from dtree_core.pruning.bottom_up import errors_on
from dtree_core.pruning.confidence import SLACK, estimated_errors
from dtree_core.pruning.cuts import Cut
from dtree_core.pruning.methods import METHODS, Stop
from dtree_core.search.level import Tally
from dtree_core.text import display
from dtree_core.text.wording import counted
from dtree_core.tree import Tree


class SliderWords(NamedTuple):
    label: str
    help: str
    off: str = ""
    """What the default position is called."""


class CutPhrases(NamedTuple):
    """The parts of the sentence for a cut."""

    before: Tree
    cut: Cut
    test: str
    """As in "the test on Wind"."""
    outcome: str
    """As in "a leaf that predicts Yes"."""
    why: str


@dataclass(frozen=True, kw_only=True)
class PruningWords:
    title: str
    name: str
    """As it follows "Cut here by"."""
    code: str
    """Its line of pseudocode. `{value}` is the method's parameter."""
    why: Callable[[Model, Cut], str]
    """Why it made a cut: a clause in lower case, with no full stop."""
    sentence: Callable[[CutPhrases], str] = lambda say: (
        f"{capital(say.test)} becomes {say.outcome}: {say.why}."
    )
    working: Callable[[Model, Tree, Cut], CutWorking] = by_training_errors
    """It is given the tree just before the cut."""
    slider: SliderWords | None = None


def cut_working(model: Model, before: Tree, cut: Cut) -> CutWorking:
    """The table that explains a cut. `before` is the tree just before it."""
    return CUT_WORDS[cut.reason].working(model, before, cut)


def _leaves(cut: Cut) -> str:
    return f"the {cut.leaves:,} leaves below"


# The methods that charge a price for each leaf.


def _weakest_link(say: CutPhrases) -> str:
    return f"The weakest link is {say.test}: {say.why}. It becomes {say.outcome}."


def _not_worth_its_price(saved: str, symbol: str, model: Model, cut: Cut) -> str:
    value, limit = phrases.told_apart(cut.alpha, model.settings.pruning_value)
    if not cut.alpha:
        return f"{_leaves(cut)} save no {saved}, and each costs {symbol} = {limit}"
    return f"each extra leaf below saves {value} in {saved}, no more than {symbol} = {limit}"


def _cost_complexity_working(model: Model, tree: Tree, cut: Cut) -> CutWorking:
    def term(node: int) -> str:
        share = f"{display.count(tree.weight[node])}/{display.count(tree.weight[0])}"
        return f"{share} × {impurity_text(tree.criterion, tree.impurity[node])}"

    return _priced(
        model, tree, cut, term, "α", f"its share of the rows × its {impurity_name(tree.criterion)}"
    )


def _error_size_working(model: Model, tree: Tree, cut: Cut) -> CutWorking:
    def term(node: int) -> str:
        return f"{error_writer(tree)(tree.errors[node])}/{display.count(tree.weight[0])}"

    return _priced(model, tree, cut, term, "λ", f"its {errors_name(tree)} ÷ all the rows")


def _priced(
    model: Model, tree: Tree, cut: Cut, term: Callable[[int], str], symbol: str, cost: str
) -> CutWorking:
    """`term` writes one node's cost, and `cost` says in words what that is."""
    price, leaves = model.settings.pruning_value, leaves_under(tree, cut.node)
    costs, charges = (cut.as_subtree, cut.as_leaf), (price * cut.leaves, price)
    totals = [cost + charge for cost, charge in zip(costs, charges, strict=True)]
    text = partial(display.fixed, digits=_decimals(cut, charges))
    choices = [
        replace(choice, more=(text(charge), text(total)))
        for choice, charge, total in zip(
            two_choices(cut, sum_text(leaves, term), term(cut.node), text), charges, totals, strict=True
        )
    ]
    saving = f"({choices[1].figure} − {choices[0].figure}) ÷ ({cut.leaves:,} − 1)"
    verdict = f"Effective {symbol} = {saving} = {display.figure(cut.alpha)}"
    charge = display.written_out(display.number(price))
    note = (
        f"A leaf costs {cost}, and is charged {symbol} = {charge}. The lower total wins, and "
        f"a tie goes to the leaf: so a subtree goes once {symbol} reaches its effective {symbol}."
    )
    return CutWorking("Cost", choices, verdict, note, (f"{symbol} × leaves", "Total"))


def _decimals(cut: Cut, charges: tuple[float, float]) -> int:
    """Enough for the printed costs to give the printed effective α and, with the charges, the totals."""
    costs = cut.as_subtree, cut.as_leaf

    def adds_up(digits: int) -> bool:
        text = partial(display.fixed, digits=digits)
        subtree, leaf = (float(text(cost)) for cost in costs)
        return display.figure((leaf - subtree) / (cut.leaves - 1)) == display.figure(cut.alpha) and all(
            text(float(text(cost)) + float(text(charge))) == text(cost + charge)
            for cost, charge in zip(costs, charges, strict=True)
        )

    # The charges and the saving each show two digits at least.
    smallest = min(filter(None, (*charges, cut.alpha * (cut.leaves - 1))), default=1)
    least = max(3, 1 - math.floor(math.log10(smallest)))
    return next(filter(adds_up, range(least, least + 4)), least)


# Reduced-error pruning.


def _no_worse_on_pruning_rows(model: Model, cut: Cut) -> str:
    amount, kind = error_writer(model.tree), "" if model.tree.data.classes else "squared error "
    errors = f"{kind}{amount(cut.as_leaf)} against {amount(cut.as_subtree)}"
    return f"on the pruning rows one leaf errs no more than {_leaves(cut)} ({errors})"


def _reduced_error_working(model: Model, tree: Tree, cut: Cut) -> CutWorking:
    _, own = errors_on(tree, reaching(tree, cut.node, model.sample.pruning))
    nodes, amount = tree.subtree(cut.node), error_writer(tree)
    terms = sum_text(nodes[(tree.branches[nodes] == 0) | (own[nodes] > 0)], lambda node: amount(own[node]))
    rows = counted(len(model.sample.pruning), "pruning row")
    note = f"The tree did not grow on the {rows}. A tie goes to the leaf."
    return CutWorking(f"Pruning {errors_name(tree)}", two_choices(cut, terms, "", amount), note=note)


# C4.5's estimated errors.


def _estimated_no_worse(model: Model, cut: Cut) -> str:
    errors = f"{display.fixed(cut.as_leaf, 2)} against {display.fixed(cut.as_subtree, 2)}"
    return f"one leaf's estimated errors are about as low as those of {_leaves(cut)}, or lower ({errors})"


def _confidence_sentence(say: CutPhrases) -> str:
    before, cut, test, outcome, _ = say
    leaf, subtree, branch = (display.fixed(e or 0, 2) for e in (cut.as_leaf, cut.as_subtree, cut.as_branch))
    if cut.raised is None:
        estimates = f"{leaf} errors from one leaf, against {subtree} from these {cut.leaves:,}"
        close = f". That is within its margin of {SLACK}" if cut.as_leaf > cut.as_subtree else ""
        return f"C4.5 expects {estimates}{close}, so {test} becomes {outcome}."
    raised = phrases.split_name(before.data, before.splits[cut.raised])
    return (
        f"C4.5 raises the test on {raised} to replace {test}: given all the rows here, it "
        f"should make {branch} errors, against {subtree} for the subtree and {leaf} for a leaf."
    )


def _confidence_working(model: Model, tree: Tree, cut: Cut) -> CutWorking:
    confidence = model.settings.confidence

    def choice(name: str, leaves: Tally, taken: bool) -> CutChoice:
        errors = leaves.minority
        estimates = estimated_errors(leaves.weight, errors, confidence)
        filled = (leaves.weight > 0).nonzero()[0]
        terms = sum_text(
            filled, lambda at: f"U({display.count(leaves.weight[at])}, {display.count(errors[at])})"
        )
        if len(filled) > 1:
            terms += " = " + sum_text(filled, lambda at: display.fixed(estimates[at], 2))
        return CutChoice(name, len(errors), terms, display.fixed(estimates.sum(), 2), taken)

    child, raised = through_heaviest(tree, cut.node)
    choices = [
        choice("As a subtree", tree.tally[leaves_under(tree, cut.node)], False),
        choice("As a leaf", tree.tally[cut.node : cut.node + 1], cut.raised is None),
        choice(f"Heaviest branch raised ({phrases.arrival(tree, child)})", raised, cut.raised is not None),
    ]
    note = (
        f"U(N, e) is the upper limit, at confidence {display.number(confidence)}, on the errors of a leaf "
        f"that has e wrong of N. The smaller tree wins unless it is over {SLACK} worse."
    )
    return CutWorking("Estimated errors", choices, note=note)


PRUNING_WORDS = frozendict(
    {
        "cost-complexity": PruningWords(
            title="Cost-complexity",
            name="cost-complexity pruning",
            code="cut the weakest link while it saves ≤ α = {value:g} a leaf",
            why=partial(_not_worth_its_price, "impurity", "α"),
            sentence=_weakest_link,
            working=_cost_complexity_working,
            slider=SliderWords(
                "Cost-complexity α", "The price of a leaf: the tree minimises impurity + α × leaves."
            ),
        ),
        "error-size": PruningWords(
            title="Error + λ·size",
            name="error + λ·size pruning",
            code="cut wherever that lowers error + λ·leaves, with λ = {value:g}",
            why=partial(_not_worth_its_price, "error", "λ"),
            sentence=_weakest_link,
            working=_error_size_working,
            slider=SliderWords(
                "Size penalty λ", "The price of a leaf: the tree minimises error + λ × leaves."
            ),
        ),
        "reduced-error": PruningWords(
            title="Reduced-error",
            name="reduced-error pruning",
            code="bottom-up, cut where a leaf does no worse on the pruning rows",
            why=_no_worse_on_pruning_rows,
            working=_reduced_error_working,
        ),
        "confidence": PruningWords(
            title="C4.5's confidence",
            name="C4.5's confidence pruning",
            code="bottom-up, cut a subtree or raise its largest branch if estimated errors allow "
            "(CF {value:g})",
            why=_estimated_no_worse,
            sentence=_confidence_sentence,
            working=_confidence_working,
            slider=SliderWords(
                "Confidence", "The lower it is, the more errors C4.5 expects of small leaves."
            ),
        ),
        "merge": PruningWords(
            title="Merge same-class leaves",
            name="merging leaves",
            code="cut each subtree whose leaves all predict one class",
            why=lambda _, cut: f"{_leaves(cut)} all predict the same class",
        ),
        "none": PruningWords(title="No post-pruning", name="", code="", why=lambda *_: ""),
    }
)
"""By the method's name, in the order of the menu."""

CUT_WORDS = frozendict(
    {
        **{METHODS[name].stop: words for name, words in PRUNING_WORDS.items()},
        Stop.COLLAPSED: PruningWords(
            title="Collapsing",
            name="C4.5's collapsing",
            code="cut each subtree that gets no more rows right than a leaf",
            why=lambda _, cut: f"{_leaves(cut)} get no more training rows right than one leaf does",
        ),
        Stop.BY_HAND: PruningWords(
            title="By hand",
            name="hand",
            code="make the cuts that you chose",
            why=lambda *_: "you cut the subtree",
            sentence=lambda say: (
                f"You cut {say.test}, so its {say.cut.leaves:,} leaves become {say.outcome}."
            ),
        ),
    }
)
"""By the reason that a cut gives. Two kinds of cut belong to no method."""
