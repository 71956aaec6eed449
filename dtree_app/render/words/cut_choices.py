"""The table that explains one cut: what each choice at the node would cost. All text is plain."""

from collections.abc import Callable
from dataclasses import dataclass

from dtree_core.data import Floats, Ints
from dtree_core.explain.cut_details import leaves_under
from dtree_core.model import Model
from dtree_core.pruning.cuts import Cut
from dtree_core.text import display
from dtree_core.tree import Tree

_TERMS_SHOWN = 4


@dataclass(frozen=True)
class CutChoice:
    """One row of the table: what could be done at the node, and what it would cost."""

    name: str
    leaves: int
    arithmetic: str
    figure: str
    taken: bool = False
    more: tuple[str, ...] = ()
    """Its figures under `CutWorking.more`."""


@dataclass(frozen=True)
class CutWorking:
    measure: str
    """The title of the choices' figures."""
    choices: list[CutChoice]
    verdict: str = ""
    note: str = ""
    more: tuple[str, ...] = ()
    """The titles of further columns."""


def by_training_errors(model: Model, before: Tree, cut: Cut) -> CutWorking:
    """The working of a cut that compares the errors on the training rows."""
    amount = error_writer(before)
    terms = sum_text(leaves_under(before, cut.node), lambda leaf: amount(before.errors[leaf]))
    return CutWorking(f"Training {errors_name(before)}", two_choices(cut, terms, "", amount))


def errors_name(tree: Tree) -> str:
    return "errors" if tree.data.classes else "squared error"


def two_choices(cut: Cut, subtree: str, leaf: str, text: Callable[[float], str]) -> list[CutChoice]:
    """Keeping the subtree and making a leaf, each with its arithmetic. The leaf is taken."""
    return [
        CutChoice("As a subtree", cut.leaves, subtree, text(cut.as_subtree)),
        CutChoice("As a leaf", 1, leaf, text(cut.as_leaf), taken=True),
    ]


def error_writer(tree: Tree) -> Callable[[float], str]:
    """The function that writes this tree's errors: as rows, or as a squared error."""
    return display.count if tree.data.classes else display.spread


def sum_text(items: Ints | Floats, term: Callable[[int], str]) -> str:
    """As in "3 + 0 + 1 + …": the first few items' terms."""
    shown = items if len(items) <= _TERMS_SHOWN else items[: _TERMS_SHOWN - 1]
    terms = [term(item).replace(" ", "\N{NO-BREAK SPACE}") for item in shown.tolist()]
    return " + ".join(terms + ["…"] * (len(shown) < len(items)))
