"""A test's gain, index and other measures, by every criterion at once."""

from dataclasses import dataclass

import numpy as np

from dtree_core.criteria import CRITERIA, MEASURES, TOLERANCE, Criterion, surprise
from dtree_core.data import Dataset, Floats, Ints
from dtree_core.search.best_tests import split_information
from dtree_core.search.level import Level, Tally, starts_of, sum_by
from dtree_core.search.split_arrays import SplitArrays


@dataclass(frozen=True, eq=False)
class Outcome:
    """The result of one test at each node of a level, on the rows whose value is known."""

    weight: Floats
    """Of all the node's rows."""
    known: Tally
    branches: Tally
    """Every test's branches, laid end to end."""
    starts: Ints

    @staticmethod
    def of(data: Dataset, level: Level, splits: SplitArrays) -> Outcome:
        branch = splits.route(data.x, level.row, level.node)
        unknown = np.flatnonzero(branch < 0)
        entries = np.flatnonzero(branch >= 0) if len(unknown) else slice(None)
        branches = Tally.of(data, level.entries(entries).divide(branch[entries], splits.branches))
        starts = starts_of(splits.branches)
        if data.classes:
            known = Tally.of_counts(np.add.reduceat(branches.stats, starts, axis=1))
        else:
            known = Tally.of(data, level.entries(entries))
        weight = known.weight + sum_by(level.node[unknown], level.weight[unknown], level.size)
        return Outcome(weight, known, branches, starts)

    @property
    def known_share(self) -> Floats:
        share = self.known.weight / self.weight
        return np.where(share > 1 - TOLERANCE, 1.0, share)

    def after(self, criterion: Criterion) -> Floats:
        """The branches' impurities, averaged by weight."""
        costs = self.branches.weight * self.branches.impurity(criterion)
        return np.add.reduceat(costs, self.starts) / self.known.weight

    def gain(self, criterion: Criterion) -> Floats:
        before = self.known.impurity(criterion)
        fall = before - self.after(criterion)
        return self.known_share * np.where(fall > TOLERANCE * before, fall, 0)

    def measures(self, data: Dataset) -> dict[str, Floats]:
        spread = np.add.reduceat(surprise(self.branches.weight), self.starts)
        information = split_information(spread, self.known.weight, self.weight)
        measures = {"split_information": information}
        for name, (after, gain) in MEASURES.items():
            if CRITERIA[name].task == data.task:
                measures |= {after: self.after(CRITERIA[name]), gain: self.gain(CRITERIA[name])}
        if data.task == "classification":
            measures["gain_ratio"] = measures["information_gain"] / information
        return measures
