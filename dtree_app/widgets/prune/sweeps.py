"""Sweeping the pruning sliders in the background, one piece at a time, the most useful first."""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from cachetools import FIFOCache

from dtree_app.widgets.state import background
from dtree_app.widgets.state.memory import memo
from dtree_core.growth import Progress
from dtree_core.model import Model
from dtree_core.scoring.validation import Estimate, Validation, can_validate, holds_out
from dtree_core.settings import Settings
from dtree_core.what_if.slider_values import Value, positions, released, value_of
from dtree_core.what_if.sweep import Sweep, sweep, validated

_KEPT = 24


class Sweeps:
    """What is known so far of the prunings of one grown tree."""

    def __init__(self, model: Model) -> None:
        self._validation = Validation(model)
        self._done: FIFOCache[tuple[str, Settings], tuple[Sweep, set[Value]]] = FIFOCache(_KEPT)
        """Each with the position, if any, that it has only because the slider stood there."""
        self._values: dict[str, list[Value]] = {}
        self._estimate: dict[Settings, Estimate] = {}

    @staticmethod
    def of(model: Model) -> Sweeps:
        return memo("sweeps", model.grown, lambda: Sweeps(model), size=2)

    def advance(self, model: Model, names: Sequence[str], live: bool) -> None:
        """Waits briefly. If work is left, a progress bar shows, and the page reruns as each piece ends.

        A `live` page reruns all along a drag, so it hardly waits.
        """
        deadline, settings = time.monotonic() + (0.05 if live else 0.5), model.settings

        def run[T](key: Hashable, work: Callable[[Progress], T], label: str) -> T | None:
            wait = max(deadline - time.monotonic(), 0)
            return background.job("sweep", (model.grown, key), work, label, wait, size=1)

        for name in names:
            if not self.get(model, name):
                swept = run((name, settings), partial(sweep, model, name), "Trying each position…")
                if swept is None:
                    return
                self._keep(model, swept)
        if not can_validate(model):
            return
        label = "Scoring the held-out rows…" if holds_out(model) else "Cross-validating…"
        if self.errors(model, names)[1] is None:  # the read-out need not wait for a whole curve
            estimates = run(settings, partial(self._validation.estimates, [settings]), label)
            if estimates is None:
                return
            self._estimate = {settings: estimates[0]}
        for name in names:
            if (known := self.get(model, name)) and not known.validation:
                swept = run(known, partial(validated, known, model, self._validation), label)
                if swept is None:
                    return
                self._keep(model, swept)

    def get(self, model: Model, name: str) -> Sweep | None:
        own = value_of(model.settings, name)
        swept, unusual = self._done.get((name, released(model.settings, name)), (None, set()))
        return swept if swept and own in swept.values and unusual <= {own} else None

    def earlier_values(self, name: str) -> list[Value]:
        """The slider's positions when it was last swept, wherever the others stood."""
        return self._values.get(name, [])

    def errors(self, model: Model, names: Sequence[str]) -> tuple[float | None, Estimate | None]:
        """The model's own training and validation errors, from any of these sliders that is swept."""
        training, estimate = None, self._estimate.get(model.settings)
        for name in names:
            if swept := self.get(model, name):
                at = swept.place_of(model)
                training = swept.training[at]
                estimate = swept.validation[at] if swept.validation else estimate
        return training, estimate

    def _keep(self, model: Model, swept: Sweep) -> None:
        free, unusual = released(model.settings, swept.name), set[Value]()
        if value_of(model.settings, swept.name) != value_of(free, swept.name):
            unusual = set(swept.values) - set(positions(replace(model, settings=free), swept.name))
        self._done[swept.name, free] = swept, unusual
        self._values[swept.name] = swept.values
