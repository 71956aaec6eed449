"""The keywords of `grow`: turning them into settings, and checking them against the table."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.criteria import CRITERIA
from dtree_core.data import Dataset, Task
from dtree_core.errors import InputError
from dtree_core.pruning.methods import METHOD_WITH
from dtree_core.reading.cells import find_name, named, text_of, tidy
from dtree_core.reading.choices import COLUMN_FIELDS
from dtree_core.settings import Bins, Forced, Settings
from dtree_core.text.wording import quoted

_SETTINGS = {field.name for field in fields(Settings)}


def with_names(options: dict[str, Any], frame: pd.DataFrame) -> dict[str, Any]:
    """The options, with a column's name in place of any label that `frame[label]` takes."""
    names = list(named(frame).columns)

    def name(label: Any) -> str:
        at = _position(frame, label)
        return find_name(text_of(label), names) if at is None else names[at]

    found = dict(options)
    if "target" in options:
        found["target"] = name(options["target"])
    for field in options.keys() & COLUMN_FIELDS:
        labels = options[field]
        is_one = _position(frame, labels) is not None
        found[field] = [name(label) for label in ([labels] if is_one else _listed(labels))]
    for field in options.keys() & {"missing", "not_missing"}:
        found[field] = [tidy(text_of(mark)) for mark in _listed(options[field])]
    if isinstance(bins := options.get("bins"), Mapping):
        found["bins"] = [_bins(label, how) for label, how in bins.items()]
    for field in options.keys() & {"bins", "forced"}:
        found[field] = [
            replace(one, feature=name(one.feature))
            if isinstance(one, Bins | Forced) and one.feature is not None
            else one
            for one in _listed(found[field])
        ]
    return found


def _position(frame: pd.DataFrame, label: Any) -> int | None:
    """The position of the column with this label, or None unless there is exactly one."""
    try:
        places = np.atleast_1d(np.arange(frame.shape[1])[frame.columns.get_loc(label)])
    except KeyError, TypeError, ValueError, pd.errors.InvalidIndexError:
        return None
    return int(places[0]) if len(places) == 1 else None


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]


def _bins(label: Any, how: Any) -> Bins:
    """Bins from a list of edges or, as in `pandas.cut`, from a count of equal widths."""
    return Bins(label, "width", count=int(how)) if isinstance(how, Integral) else Bins(label, edges=how)


def settings_from_options(algorithm: Any = "id3", unpruned: bool = False, **options: Any) -> Settings:
    """A preset with changes. A pruning method's parameter selects that method."""
    if unknown := sorted(set(options) - _SETTINGS):
        raise InputError(f"There is no option called {unknown[0]}.")
    methods = {method.name for name, method in METHOD_WITH.items() if options.get(name)}
    methods |= {str(options["method"])} if "method" in options else set()
    if len(methods) > 1:
        raise InputError(f"Use one pruning method at a time, not {' and '.join(sorted(methods))}.")
    if methods or unpruned:  # unpruned turns off the preset's own method, not one that was asked for
        options["method"] = methods.pop() if methods else "none"
    lists = {name: tuple(value) for name, value in options.items() if isinstance(value, list)}
    return Settings.preset(algorithm, **options | lists)


def check_suits(data: Dataset, settings: Settings, given: Collection[str]) -> None:
    """Refuses an option that was `given`, but would do nothing to this table."""
    needs: dict[str, Task] = {}
    if "criterion" in given:
        needs[f"The criterion {settings.criterion}"] = CRITERIA[settings.criterion].task
    method = settings.pruning
    is_chosen = "method" in given or (method.parameter and method.parameter.name in given)
    if is_chosen and data.task not in method.tasks:
        needs[f"The pruning method {method.name}"] = method.tasks[0]
    if settings.min_cv:
        needs["The rule min-cv"] = "regression"
    for option, task in needs.items():
        if task != data.task:
            raise InputError(
                f"{option} needs {'classes' if task == 'classification' else 'a numeric target'}, so it does "
                f"not suit {data.task}, which {quoted(data.target.name)} makes this. Leave it out, or set "
                f"the task to {task}."
            )
    numbers = {feature.name for feature in data.features if feature.is_numeric}
    for bins in settings.bins:
        if bins.feature not in numbers:
            raise InputError(f"{bins.feature} is not a numeric feature, so it cannot be cut into bins.")
