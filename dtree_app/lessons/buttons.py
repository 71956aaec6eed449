"""A lesson's button: a table with its settings, on a page, at a node and phase."""

from dataclasses import dataclass
from typing import Literal

from dtree_app.lessons.examples import LessonTable
from dtree_core.errors import InputError
from dtree_core.explain.steps import Order, Phase, Walkthrough

ButtonPage = Literal["grow", "prune", "predict", "data", "compare", "practice", "export"]


@dataclass(frozen=True)
class Button:
    """A link from a lesson into the app. Its fields are the arguments of `button(...)`."""

    label: str
    table: LessonTable
    page: ButtonPage = "grow"
    at: int = 0
    phase: Literal["rows", "candidates", "decision", "done"] = "rows"
    view: str | None = None
    """One of the page's own views, as its link names it."""

    def __post_init__(self) -> None:
        if not self.label.strip():
            raise InputError("A button needs a label.")

    def step(self, order: Order = "depth-first", one_by_one: bool = False) -> int:
        """The number of the step to open, which depends on the viewer's order of growth."""
        walkthrough = Walkthrough(self.table.model, order, one_by_one)
        if self.phase == "candidates":  # with all of them on show
            return int(max(walkthrough.decided[self.at] - 1, walkthrough.step_of(self.at, Phase.CANDIDATES)))
        return walkthrough.step_of(self.at, Phase(self.phase))
