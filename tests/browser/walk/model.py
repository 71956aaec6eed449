"""What the user has asked for, kept as simply as possible. It shares no code with the app's workspace."""

import io
import random
from dataclasses import dataclass, field, replace
from functools import cache

import pandas as pd

from dtree_app.workspace import catalogue
from dtree_core import Settings
from dtree_core.explain.steps import Walkthrough
from dtree_core.model import fit
from dtree_core.reading import Reading, prepare

BUNDLED = ("play_tennis", "vampires", "restaurant", "play_tennis_numeric", "iris", "penguins", "play_time")
UPLOADS = ("north", "south", "east")


@dataclass(frozen=True)
class Asked:
    table: str = "play_tennis"
    settings: Settings = field(default_factory=Settings)
    order: str = "depth-first"
    step: int = 0
    clicked: int | None = None
    page: str = "Grow"
    panel: str = "Working"

    @property
    def title(self):
        return f"Yours: {self.table}" if self.table in UPLOADS else catalogue.entries()[self.table].title

    @property
    def data(self):
        return data_of(self.table)

    @property
    def walkthrough(self):
        return _walkthrough(self.table, self.settings, self.order)

    @property
    def node(self):
        """The clicked node, while it is on show."""
        is_on_show = self.clicked is not None and 0 <= self.walkthrough.appears[self.clicked] <= self.step
        return self.clicked if is_on_show else None

    @property
    def panels(self):
        has_numbers = self.data.numeric.any()
        return ["Working", "Rows", "Split chart", "Algorithm", *["Surface"] * bool(has_numbers), "Overrule"]


class Model:
    def __init__(self):
        self.history, self.at = [Asked()], 0
        self.undos, self.own = [], {}

    @property
    def now(self):
        return self.history[self.at]

    def look(self, **changes):
        self._show(replace(self.now, **changes))

    def set(self, order=None, **settings):
        self._retell(
            replace(self.now, order=order or self.now.order, settings=replace(self.now.settings, **settings))
        )

    def use_algorithm(self, algorithm):
        changes = self.now.settings.changes()
        changes.pop("criterion", None)
        self._retell(replace(self.now, settings=Settings.preset(algorithm, **changes)))

    def open(self, table):
        algorithm = self.now.settings.algorithm
        if algorithm == "c45" and data_of(table).task == "regression":
            algorithm = "id3"
        settings = self.own.get(table, Settings.preset(algorithm))
        self._edit(replace(self.now, table=table, settings=settings, step=0, clicked=None))

    def undo(self):
        self._show(replace(self.undos.pop(), page=self.now.page, panel=self.now.panel))

    def go(self, entries):
        """Back or Forward."""
        self._remember(self.history[self.at + entries])
        self.at += entries
        self._show(self.now)

    def _retell(self, new):
        old = self.now
        if new.settings.forced and not new.walkthrough.model.grown.forced[0]:
            new = replace(new, settings=replace(new.settings, forced=()))
        if new.settings.for_growth() != old.settings.for_growth():
            new = replace(new, clicked=None)
        if old.step and new.walkthrough is not old.walkthrough:
            new = replace(new, step=new.walkthrough.carry_over(old.step, old.walkthrough))
        self._edit(new)

    def _edit(self, new):
        self._remember(new)
        self._show(new)

    def _remember(self, new):
        if (new.table, new.settings, new.order) != (self.now.table, self.now.settings, self.now.order):
            self.undos = [*self.undos, self.now][-30:]

    def _show(self, new):
        if _entry(new) != _entry(self.now):
            self.history, self.at = [*self.history[: self.at + 1], new], self.at + 1
        self.history[self.at] = new
        if new.table in UPLOADS:
            self.own[new.table] = new.settings


def _entry(asked):
    return asked.table, asked.settings.algorithm, asked.page


def csv_of(upload):
    dice = random.Random(upload)
    rows = [(dice.choice("pqr"), dice.randrange(10, 40), dice.choice(["wet", "dry"])) for _ in range(24)]
    lines = [f"{a},{b},{c},{'go' if (a == 'p') != (b > 25 and c == 'dry') else 'stay'}" for a, b, c in rows]
    return "\n".join([f"{upload} kind,size,ground,verdict", *lines])


@cache
def data_of(table):
    if table in UPLOADS:
        return prepare(pd.read_csv(io.StringIO(csv_of(table))), Reading()).data
    return prepare(catalogue.load(table), catalogue.entries()[table].reading).data


@cache
def _walkthrough(table, settings, order):
    return Walkthrough(fit(data_of(table), settings, full=True), order)
