"""The arithmetic of one cut: what each choice at the node would cost. Plain text, not yet escaped."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from dtree_app.render import phrases
from dtree_app.render.facts import impurity_text
from dtree_app.render.terms import impurity_name
from dtree_core import display
from dtree_core.data import Floats, Ints
from dtree_core.level import Tally
from dtree_core.model import Model
from dtree_core.pruning.accounts import leaves_under, reaching, through_heaviest
from dtree_core.pruning.bottom_up import errors_on
from dtree_core.pruning.confidence import SLACK, estimated_errors
from dtree_core.pruning.cuts import Cut
from dtree_core.pruning.methods import Stop
from dtree_core.tree import Tree

_TERMS_SHOWN = 4


@dataclass(frozen=True)
class Choice:
    name: str
    leaves: int
    arithmetic: str
    figure: str
    taken: bool = False
    more: tuple[str, ...] = ()
    """Its figures under `Working.more`."""


@dataclass(frozen=True)
class Working:
    measure: str
    """What the choices' figures are."""
    choices: list[Choice]
    verdict: str = ""
    note: str = ""
    more: tuple[str, ...] = ()
    """The titles of further columns."""


def cut_working(model: Model, before: Tree, cut: Cut) -> Working:
    """`before` is the tree just before the cut."""
    if cut.reason in (Stop.COST_COMPLEXITY, Stop.ERROR_SIZE):
        return _with_penalty(model, before, cut)
    if cut.reason == Stop.CONFIDENCE:
        return _confidence(model.settings.confidence, before, cut)
    errors, amount = "errors" if before.data.classes else "squared error", _amount(before)
    if cut.reason != Stop.REDUCED_ERROR:
        leaves = leaves_under(before, cut.node)
        terms = _sum(leaves, lambda leaf: amount(before.errors[leaf]))
        return Working(f"Training {errors}", _two_choices(cut, terms, "", amount))
    _, own = errors_on(before, reaching(before, cut.node, model.sample.pruning))
    nodes = before.subtree(cut.node)
    terms = _sum(nodes[(before.branches[nodes] == 0) | (own[nodes] > 0)], lambda node: amount(own[node]))
    rows = phrases.counted(len(model.sample.pruning), "pruning row")
    note = f"The tree did not grow on the {rows}. A tie goes to the leaf."
    return Working(f"Pruning {errors}", _two_choices(cut, terms, "", amount), note=note)


def _with_penalty(model: Model, tree: Tree, cut: Cut) -> Working:
    rows, leaves = display.count(tree.weight[0]), leaves_under(tree, cut.node)

    def impurity(node: int) -> str:
        figure = impurity_text(tree.criterion, tree.impurity[node])
        return f"{display.count(tree.weight[node])}/{rows} × {figure}"

    def errors(node: int) -> str:
        return f"{_amount(tree)(tree.errors[node])}/{rows}"

    if cut.reason == Stop.COST_COMPLEXITY:
        term, symbol, price = impurity, "α", model.settings.alpha
        cost = f"its share of the rows × its {impurity_name(tree.criterion)}"
    else:
        term, symbol, price = errors, "λ", model.settings.size_penalty
        cost = f"its {'errors' if tree.data.classes else 'squared error'} ÷ all the rows"
    costs, charges = (cut.as_subtree, cut.as_leaf), (price * cut.leaves, price)
    totals = [cost + charge for cost, charge in zip(costs, charges, strict=True)]
    text = partial(display.fixed, digits=_decimals(cut, charges))
    choices = [
        replace(choice, more=(text(charge), text(total)))
        for choice, charge, total in zip(
            _two_choices(cut, _sum(leaves, term), term(cut.node), text), charges, totals, strict=True
        )
    ]
    saving = f"({choices[1].figure} − {choices[0].figure}) ÷ ({cut.leaves:,} − 1)"
    verdict = f"Effective {symbol} = {saving} = {display.figure(cut.alpha)}"
    charge = display.written_out(display.number(price))
    note = (
        f"A leaf costs {cost}, and is charged {symbol} = {charge}. The lower total wins, and "
        f"a tie goes to the leaf: so a subtree goes once {symbol} reaches its effective {symbol}."
    )
    return Working("Cost", choices, verdict, note, (f"{symbol} × leaves", "Total"))


def _confidence(confidence: float, tree: Tree, cut: Cut) -> Working:
    def choice(name: str, leaves: Tally, taken: bool) -> Choice:
        errors = leaves.minority
        estimates = estimated_errors(leaves.weight, errors, confidence)
        filled = (leaves.weight > 0).nonzero()[0]
        terms = _sum(filled, lambda at: f"U({display.count(leaves.weight[at])}, {display.count(errors[at])})")
        if len(filled) > 1:
            terms += " = " + _sum(filled, lambda at: display.fixed(estimates[at], 2))
        return Choice(name, len(errors), terms, display.fixed(estimates.sum(), 2), taken)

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
    return Working("Estimated errors", choices, note=note)


def _two_choices(cut: Cut, subtree: str, leaf: str, text: Callable[[float], str]) -> list[Choice]:
    return [
        Choice("As a subtree", cut.leaves, subtree, text(cut.as_subtree)),
        Choice("As a leaf", 1, leaf, text(cut.as_leaf), taken=True),
    ]


def _amount(tree: Tree) -> Callable[[float], str]:
    return display.count if tree.data.classes else display.spread


def _sum(items: Ints | Floats, term: Callable[[int], str]) -> str:
    shown = items if len(items) <= _TERMS_SHOWN else items[: _TERMS_SHOWN - 1]
    terms = [term(item).replace(" ", "\N{NO-BREAK SPACE}") for item in shown.tolist()]
    return " + ".join(terms + ["…"] * (len(shown) < len(items)))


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
