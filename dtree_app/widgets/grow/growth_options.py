"""The options that change how the tree grows. The algorithm's preset fills them in."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from dtree_app.render import escape
from dtree_app.render.words.settings_text import BRANCHING
from dtree_app.render.words.terms import criterion_titles, impurity_name
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import shelf
from dtree_app.workspace.edges import edges_text, parse_edges
from dtree_core.criteria import criterion_for
from dtree_core.data import Dataset, Feature
from dtree_core.errors import InputError
from dtree_core.reading import Table
from dtree_core.search.partitions import EXHAUSTIVE_CATEGORIES
from dtree_core.settings import ALGORITHM_NAMES, Bins, Settings

_FIELDS = (
    *("criterion", "branching", "stop_at_zero_gain", "min_leaf"),
    *("min_impurity", "min_cv", "ties", "linear", "bins"),
)
_TIES = {"first": "Leftmost column, lowest threshold", "last": "Rightmost column, highest threshold"}
_BINNING = {"none": "No bins", "edges": "My edges", "width": "Equal width", "quantiles": "Quantiles"}


def growth_options() -> None:
    table, settings = session.prepared(), session.work().settings
    if not isinstance(table, Table):
        return
    usual = {name: getattr(Settings.preset(settings.algorithm), name) for name in _FIELDS}
    changed = settings.changes().keys() & set(_FIELDS)
    with st.popover("Growth"), st.container(width=440, gap="xsmall"):
        splitting, stopping, numbers = st.tabs(["Splitting", "Stopping", "Bins and linear tests"])
        with splitting:
            _splitting(table.data, settings)
        with stopping:
            _stopping(table.data, settings)
        with numbers:
            _numbers(table.data, settings)
        label = f"Reset to {ALGORITHM_NAMES[settings.algorithm]}"
        controls.button(label, partial(session.change, **usual), disabled=not changed)


def _splitting(data: Dataset, settings: Settings) -> None:
    controls.select(
        st.segmented_control,
        "criterion",
        "Choose each test by",
        criterion_titles(data.task),
        criterion_for(settings.criterion, data.task).name,
        lambda new: session.change(criterion=new),
        required=True,
    )
    controls.setting(
        st.segmented_control,
        "branching",
        "Split categories into",
        BRANCHING,
        required=True,
        help=f"The best two groups are exact, except for over {EXHAUSTIVE_CATEGORIES} categories "
        "and three classes or more. Those are put in order by their share of each large class.",
    )
    controls.setting(st.radio, "ties", "A tie goes to the", _TIES)


def _stopping(data: Dataset, settings: Settings) -> None:
    controls.setting(st.toggle, "stop_at_zero_gain", "Stop when no test gains anything")
    controls.setting(st.number_input, "min_leaf", "Minimum rows per leaf", min_value=1, step=1)
    impurity = impurity_name(criterion_for(settings.criterion, data.task))
    controls.field(
        st.number_input,
        "min_impurity",
        f"Stop when the {impurity if data.classes else f'error ({impurity})'} is below ε",
        float(settings.min_impurity),
        lambda new: session.change(min_impurity=round(new, 12)),
        min_value=0.0,
        step=0.05 if data.classes else 1.0,
        format="%g",
    )
    if not data.classes:
        controls.field(
            st.number_input,
            "min_cv",
            "Stop when the coefficient of variation is below (%)",
            round(100.0 * settings.min_cv, 9),
            lambda new: session.change(min_cv=round(new / 100, 12)),
            min_value=0.0,
            step=5.0,
            format="%g",
        )


def _numbers(data: Dataset, settings: Settings) -> None:
    features = {feature.name: feature for feature in data.features if feature.is_numeric}
    if not features:
        st.caption("These need a feature that is a number, and this table has none.")
        return
    binned = {bins.feature: bins for bins in settings.bins if bins.feature in features}
    too_few = len(features) - len(binned) < 2
    controls.setting(
        st.toggle,
        "linear",
        "Also try a linear test: a weighted sum of the numbers",
        disabled=too_few and not settings.linear,
        help="It needs two numbers that are not cut into bins." if too_few else None,
    )
    label = "Cut a number into intervals"
    name = controls.choice(
        st.selectbox, "binned", label, {name: name for name in features}, label_visibility="visible"
    )
    _bins(features[name], binned.get(name), data.x[data.features.index(features[name])])
    if binned:
        st.caption(escape.markdown(f"In intervals: {', '.join(binned)}."))


def _bins(feature: Feature, bins: Bins | None, values: np.ndarray) -> None:
    def put(new: Bins | None) -> None:
        others = tuple(other for other in session.work().settings.bins if other.feature != feature.name)
        session.change(bins=(*others, new) if new else others)

    def choose(method: str) -> None:
        # Typed edges start from a value in the middle, so that there is something to edit.
        known = np.sort(values[~np.isnan(values)])
        edges = (float(known[len(known) // 2]) if len(known) else 0.0,) if method == "edges" else ()
        count = bins.count if bins else Bins.count
        put(None if method == "none" else Bins(feature.name, method, edges, count))  # type: ignore[arg-type]

    def type_edges(text: str) -> None:
        try:
            put(Bins(feature.name, "edges", parse_edges(text, feature.is_date)))
        except InputError as error:
            shelf("refused edges")[bins] = (text, str(error))

    look = {"required": True, "label_visibility": "collapsed"}
    controls.select(
        st.segmented_control, "binning", "Bins", _BINNING, bins.method if bins else "none", choose, **look
    )
    if bins and bins.method == "edges":
        text, problem = shelf("refused edges").pop(bins, (edges_text(bins.edges, feature.is_date), ""))
        example = "2024-01-31, 2024-06-30" if feature.is_date else "0, 10, 20"
        controls.field(
            st.text_input, "bin_edges", f"Edges, as in {example}", text, type_edges, max_chars=2_000
        )
        if problem:
            st.error(escape.markdown(problem))
    elif bins:
        counts = {"min_value": 2, "max_value": 100, "step": 1}
        controls.field(
            st.number_input, "bin_count", "Bins", bins.count, lambda n: put(replace(bins, count=n)), **counts
        )
