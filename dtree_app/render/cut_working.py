"""The arithmetic of one cut: what each choice at the node would cost. Plain text, not yet escaped."""

from collections.abc import Callable
from dataclasses import dataclass

from dtree_app.render import phrases
from dtree_app.render.terms import impurity_name
from dtree_core import display
from dtree_core.data import Floats, Ints
from dtree_core.level import Tally
from dtree_core.model import Model
from dtree_core.pruning.accounts import leaves_under, reaching, subtree, through_heaviest
from dtree_core.pruning.bottom_up import errors_on
from dtree_core.pruning.confidence import SLACK, estimated_errors
from dtree_core.pruning.cuts import Cut
from dtree_core.tree import Stop, Tree

_TERMS_SHOWN = 4


@dataclass(frozen=True)
class Choice:
    name: str
    leaves: int
    arithmetic: str
    figure: str
    taken: bool = False


@dataclass(frozen=True)
class Working:
    measure: str
    """What the choices' figures are."""
    choices: list[Choice]
    verdict: str = ""
    note: str = ""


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
    nodes = subtree(before, cut.node)
    terms = _sum(nodes[(before.branches[nodes] == 0) | (own[nodes] > 0)], lambda node: amount(own[node]))
    rows = phrases.counted(len(model.sample.pruning), "pruning row")
    note = f"The tree did not grow on the {rows}. A tie goes to the leaf."
    return Working(f"Pruning {errors}", _two_choices(cut, terms, "", amount), note=note)


def _with_penalty(model: Model, tree: Tree, cut: Cut) -> Working:
    rows, leaves = display.count(tree.weight[0]), leaves_under(tree, cut.node)

    def impurity(node: int) -> str:
        return f"{display.count(tree.weight[node])}/{rows} × {display.figure(tree.impurity[node])}"

    def errors(node: int) -> str:
        return f"{_amount(tree)(tree.errors[node])}/{rows}"

    if cut.reason == Stop.COST_COMPLEXITY:
        term, symbol, price = impurity, "α", model.settings.alpha
        cost = f"its share of the rows × its {impurity_name(tree.criterion)}"
    else:
        term, symbol, price = errors, "λ", model.settings.size_penalty
        cost = f"its {'errors' if tree.data.classes else 'squared error'} ÷ all the rows"
    digits = _digits_for(cut.as_leaf, cut.as_subtree)
    choices = _two_choices(cut, _sum(leaves, term), term(cut.node), lambda cost: display.figure(cost, digits))
    saving = f"({choices[1].figure} − {choices[0].figure}) ÷ ({cut.leaves:,} − 1)"
    effective = display.figure(cut.alpha if cut.alpha > 1e-12 * cut.as_leaf else 0)
    note = (
        f"A leaf costs {cost}. A subtree goes once {symbol}, now {display.number(price)}, reaches this value."
    )
    return Working("Cost", choices, f"Effective {symbol} = {saving} = {effective}", note)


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
    return display.count if tree.data.classes else display.figure


def _sum(items: Ints | Floats, term: Callable[[int], str]) -> str:
    shown = items if len(items) <= _TERMS_SHOWN else items[: _TERMS_SHOWN - 1]
    terms = [term(item).replace(" ", "\N{NO-BREAK SPACE}") for item in shown.tolist()]
    return " + ".join(terms + ["…"] * (len(shown) < len(items)))


def _digits_for(higher: float, lower: float) -> int:
    """Enough for the difference between two costs to show two digits."""
    gap = higher - lower
    if gap <= 1e-12 * higher:
        return 3
    scale = 1 if higher >= 0.01 else 10 * higher  # below that, `display.figure` counts significant digits
    return next((digits for digits in range(3, 9) if gap / scale >= 10.0 ** (1 - digits)), 9)
