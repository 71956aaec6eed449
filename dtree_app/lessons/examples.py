"""The tables that lessons talk about, each with its settings and its tree."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import parse_qsl, urlsplit

from dtree_app.workspace import links
from dtree_app.workspace.sources import public_frame
from dtree_app.workspace.workspace import Work
from dtree_core.errors import InputError
from dtree_core.explain.candidates import Candidate, node_table
from dtree_core.model import Model, fit
from dtree_core.reading import Table, prepare
from dtree_core.scoring.validation import Validation, can_validate
from dtree_core.text import labels
from dtree_core.text.wording import listed, quoted
from dtree_core.what_if.sweep import Sweep, sweep, validated

_OF_A_PAGE = {"view", "panel", "node", "feature", "measure", "across", "up", "slider", "more", "cut_by_cut"}
"""What an address copied from Grow or Prune may hold besides the table. A lesson has no use for it."""


@dataclass(frozen=True, eq=False)
class LessonTable:
    """Only bundled tables become examples, so all viewers can share them."""

    work: Work

    @cached_property
    def table(self) -> Table:
        return prepare(public_frame(self.work), self.work.reading)

    @cached_property
    def model(self) -> Model:
        return fit(self.table.data, self.work.settings, full=True)

    def node(self, branches: tuple[str, ...]) -> int:
        """The node that these branch labels lead to, before any post-pruning."""
        tree, node = self.model.stopped, 0
        for label in branches:
            children = {labels.branch_label(tree, child): child for child in tree.children(node)}
            if (child := children.get(label.replace("<=", "≤"))) is None:
                choices = (
                    f"Its branches are {listed([*map(quoted, children)], 8)}."
                    if children
                    else "It is a leaf."
                )
                raise InputError(f"The node has no branch {quoted(label)}. {choices}")
            node = child
        return node

    def feature(self, name: str) -> int:
        names = [feature.name for feature in self.table.data.features]
        if name not in names:
            raise InputError(f"{self.work.title} has no feature {quoted(name)}, only {listed(names, 12)}.")
        return names.index(name)

    def candidate(self, feature: int, node: int) -> Candidate:
        for candidate in node_table(self.model.grown, node).candidates:
            if candidate.feature == feature:
                return candidate
        raise InputError(f"{self.table.data.features[feature].name} cannot split that node.")


@lru_cache(maxsize=128)
def example(link: str) -> LessonTable:
    """From one of the app's own links, whole or from its `dataset=` on."""
    query = dict(parse_qsl(urlsplit(link).query if "?dataset=" in link else link))
    if "dataset" not in query:
        raise InputError(f"{quoted(link)} names no table. It should read like dataset=iris&algorithm=cart.")
    linked = links.from_query(query)
    for name, reason in linked.unused.items():
        raise InputError(reason or f"The link's {name}={quoted(query[name])} makes no sense here.")
    if unknown := sorted(query.keys() - links.KEYS - _OF_A_PAGE):
        raise InputError(f"There is no setting called {quoted(unknown[0])}.")
    return LessonTable(linked.screen.work)


@lru_cache(maxsize=32)
def swept(table: LessonTable, setting: str) -> Sweep:
    """Every tree that one pruning slider gives, with its errors."""
    model = table.model
    if not can_validate(model):
        raise InputError("A tree that was edited by hand has no validation error.")
    return validated(sweep(model, setting), model, Validation(model))
