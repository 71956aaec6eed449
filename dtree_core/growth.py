"""Growing a tree: search a level, split its nodes, and do the same with their children."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.criteria import TOLERANCE
from dtree_core.data import Dataset, Floats, Ints, Mask
from dtree_core.errors import InputError
from dtree_core.pruning.methods import Stop
from dtree_core.pruning.stopping import stop_before_search
from dtree_core.search.best_tests import Search
from dtree_core.search.forcing import forced_split
from dtree_core.search.level import Level, Tally, starts_of, sum_by
from dtree_core.search.measures import Outcome
from dtree_core.search.split_arrays import SplitArrays
from dtree_core.search.winner import choose
from dtree_core.settings import MAX_NODES, Path, Settings, algorithm_titles, leads_to
from dtree_core.tree import Tree

type Progress = Callable[[float], None]
"""Called with the share of the work that is done. It may raise an exception to cancel the work."""

# The budget. It counts work rather than seconds, so that every machine grows the same tree.
MAX_DEPTH = 2_000
NODES_A_ROW = 4
"""Where a level cannot be finished within MAX_NODES anyway, it stops in proportion to the table."""
MAX_CELLS_VISITED = 600_000_000
MAX_SHARED_ROWS = 5_000_000
"""The most parts into which one level may divide its rows with missing values."""
_BATCH_ENTRIES = 200_000


@dataclass(frozen=True)
class _Batch:
    """Nodes of one depth that wait to be split."""

    ids: Ints
    level: Level
    tally: Tally
    depth: int
    deadline: float
    """The count of cells visited at which these nodes' share of the budget runs out."""

    def only(self, keep: Mask) -> _Batch:
        return replace(self, ids=self.ids[keep], level=self.level.nodes(keep), tally=self.tally[keep])


def grow_tree(data: Dataset, settings: Settings, progress: Progress | None = None) -> Tree:
    """The tree before pruning. Stopping rules that need no search already apply, to save the work."""
    if data.task not in settings.traits.tasks:
        raise InputError(
            f"{settings.traits.title} predicts classes, and {data.target.name} is read as a number. "
            f"Choose {' or '.join(algorithm_titles(data.task).values())}, or set the task to classification."
        )
    return _Grower(data, settings).grow(progress)


class _Grower:
    def __init__(self, data: Dataset, settings: Settings) -> None:
        self.data, self.settings = data, settings
        self.parents: list[Ints] = []
        self.tallies: list[Tally] = []
        self.splits = [SplitArrays.none(data.features, 1, len(data.features) * settings.linear)]
        self.facts: dict[str, list[tuple[Ints, Ints | Floats | Mask]]] = {
            name: [] for name in ("first_child", "test", "gain", "options", "forced", "stop")
        }
        self.nodes, self.tests, self.visited = 0, 1, 0.0
        self.forced = {forced.path: forced for forced in settings.forced}
        self.paths: dict[int, Path] = {0: ()} if settings.forced else {}

    def grow(self, progress: Progress | None) -> Tree:
        pending = [self._add(np.array([-1]), Level.root(len(self.data)), 0, MAX_CELLS_VISITED)]
        while pending:
            batch = pending.pop()
            if len(batch.level) > max(_BATCH_ENTRIES, len(self.data)) and len(batch.ids) > 1:
                pending += self._halve(batch)
            elif len(batch.ids):
                pending += self._split(batch)
            if progress:
                progress(
                    max(0.0, 1 - sum(waiting.tally.weight.sum() for waiting in pending) / len(self.data))
                )
        return self._tree()

    def _add(self, parents: Ints, level: Level, depth: int, deadline: float) -> _Batch:
        """Makes a node for each parent listed, and returns those that are worth a search."""
        batch = _Batch(self.nodes + np.arange(level.size), level, Tally.of(self.data, level), depth, deadline)
        self.nodes += level.size
        self.parents.append(parents)
        self.tallies.append(batch.tally)
        stop = self._stop_at_sight(batch)
        self._note(batch.ids, stop=stop)
        return batch.only(stop == Stop.NONE)

    def _stop_at_sight(self, batch: _Batch) -> Ints:
        """Each node's `Stop`, by the rules that need no search."""
        tally, settings = batch.tally, self.settings
        slack = settings.traits.tolerance or TOLERANCE
        spent = batch.depth >= MAX_DEPTH or self.visited >= batch.deadline
        stop = stop_before_search(self.data, settings, tally, batch.depth)
        stop[(stop == Stop.NONE) & spent] = Stop.BUDGET
        # Later lines overrule earlier ones: the plainest reason is the one to give.
        stop[tally.weight < 2 * settings.min_leaf - slack] = Stop.MIN_LEAF
        if self.data.task == "regression":
            stop[tally.stats[2] == 0] = Stop.PURE
        elif settings.traits.splits_fractions:
            stop[tally.minority < slack] = Stop.PURE
        else:
            stop[tally.minority < 1 - slack] = Stop.MINORITY
            stop[np.count_nonzero(tally.stats, axis=0) == 1] = Stop.PURE
        stop[tally.weight == 0] = Stop.EMPTY
        return stop

    def _halve(self, batch: _Batch) -> list[_Batch]:
        """Two halves of a batch. Missing values multiply entries; a half at a time bounds the memory."""
        entries = np.bincount(batch.level.node).cumsum()
        middle = int(np.searchsorted(entries, entries[-1] / 2))
        first = np.arange(len(entries)) <= min(middle, len(entries) - 2)
        allowance = (batch.deadline - self.visited) * entries[first][-1] / entries[-1]
        return [batch.only(~first), replace(batch.only(first), deadline=self.visited + allowance)]

    def _split(self, batch: _Batch) -> list[_Batch]:
        data = self.data
        search = Search(data, self.settings, batch.level, batch.tally).run()
        self.visited += search.work
        choice = choose(search)
        self._note(batch.ids, stop=choice.stop, options=np.isfinite(search.gain).sum(axis=0))
        nodes = np.flatnonzero(choice.stop == Stop.NONE)
        splits = search.splits(choice.winner[nodes], nodes)
        self._note(batch.ids[nodes], gain=search.gain[choice.winner[nodes], nodes])
        if self.paths:
            nodes, splits = self._overrule(batch, search, nodes, splits)
        if not len(nodes):
            return []
        splitting = np.zeros(len(batch.ids), bool)
        splitting[nodes] = True
        return self._divide(batch.only(splitting), splits)

    def _overrule(
        self, batch: _Batch, search: Search, nodes: Ints, splits: SplitArrays
    ) -> tuple[Ints, SplitArrays]:
        test = {int(node): at for at, node in enumerate(nodes)}
        parts = [splits]
        for node, node_id in enumerate(batch.ids.tolist()):
            forced = self.forced.get(self.paths[node_id]) if node_id in self.paths else None
            if forced and (own := forced_split(search, node, forced)) is not None:
                test[node] = len(nodes) + len(parts) - 1
                parts.append(own)
                outcome = Outcome.of(self.data, batch.level.nodes(batch.ids == node_id), own)
                gain, stop = outcome.gain(search.criterion), np.array([Stop.NONE])
                self._note(batch.ids[[node]], gain=gain, forced=np.array([True]), stop=stop)
        order = sorted(test)
        return np.array(order, np.intp), SplitArrays.join(parts).take(
            np.array([test[at] for at in order], np.intp)
        )

    def _divide(self, batch: _Batch, splits: SplitArrays) -> list[_Batch]:
        ids, level, branches = batch.ids, batch.level, splits.branches
        branch = splits.route(self.data.x, level.row, level.node)
        shared = sum_by(level.node[branch < 0], None, level.size) * branches
        nodes = self.nodes + branches.cumsum()
        usual = MAX_NODES if nodes[-1] <= MAX_NODES else min(MAX_NODES, NODES_A_ROW * len(self.data))
        fits = (shared.cumsum() <= MAX_SHARED_ROWS) & (nodes <= (self.settings.max_nodes or usual))
        if not fits.all():
            self._note(ids[~fits], stop=np.array([Stop.BUDGET]))
            return self._divide(batch.only(fits), splits.take(np.flatnonzero(fits))) if fits.any() else []
        first_child = self.nodes + starts_of(branches)
        self._note(ids, first_child=first_child, test=self.tests + np.arange(len(ids)))
        self.splits.append(splits)
        self.tests += len(ids)
        self._follow_paths(ids, first_child, branches)
        children = level.divide(branch, branches)
        return [self._add(np.repeat(ids, branches), children, batch.depth + 1, batch.deadline)]

    def _follow_paths(self, ids: Ints, first_child: Ints, branches: Ints) -> None:
        """Records the paths of the new nodes that lie on the way to a forced test."""
        for at in np.flatnonzero(np.isin(ids, list(self.paths))) if self.paths else ():
            here = self.paths[int(ids[at])]
            for path in self.forced:
                if path != here and leads_to(here, path) and 0 <= path[len(here)] < branches[at]:
                    self.paths[int(first_child[at]) + path[len(here)]] = path[: len(here) + 1]

    def _note(self, ids: Ints, **facts: Ints | Floats | Mask) -> None:
        for name, values in facts.items():
            self.facts[name].append((ids, values))

    def _gather(self, name: str, kind: type) -> np.ndarray:
        gathered: np.ndarray = np.zeros(self.nodes, kind)
        for ids, values in self.facts[name]:
            gathered[ids] = values
        return gathered

    def _tree(self) -> Tree:
        splits = SplitArrays.join(self.splits).take(self._gather("test", np.intp))
        return Tree(
            data=self.data,
            settings=self.settings,
            parent=np.concatenate(self.parents),
            first_child=self._gather("first_child", np.intp),
            branches=splits.branches,
            tally=Tally.join(self.tallies),
            splits=splits,
            gain=self._gather("gain", float),
            options=self._gather("options", np.intp),
            forced=self._gather("forced", bool),
            stop=self._gather("stop", np.intp),
        )
