"""The options that change how the tree grows. The algorithm's preset fills them in."""

from dataclasses import replace

import numpy as np
import streamlit as st

from dtree_app.files.edges import edges_text, parse_edges
from dtree_app.render import escape
from dtree_app.render.terms import criterion_titles, impurity_name
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound, setting
from dtree_core.algorithms import ALGORITHM_NAMES
from dtree_core.criteria import criterion_for
from dtree_core.data import Dataset, Feature
from dtree_core.errors import InputError
from dtree_core.reading import Table
from dtree_core.search.partitions import EXHAUSTIVE_CATEGORIES
from dtree_core.settings import Bins, Settings

_FIELDS = (
    *("criterion", "branching", "stop_at_zero_gain", "min_leaf"),
    *("min_impurity", "min_cv", "ties", "linear", "bins"),
)
_BRANCHING = {
    "multiway": "One branch each",
    "subset": "Best two groups",
    "one-vs-rest": "One against the rest",
}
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
        st.button(label, on_click=session.change, kwargs=usual, disabled=not changed)


def _splitting(data: Dataset, settings: Settings) -> None:
    titles = criterion_titles(data.task)
    bound(
        st.segmented_control,
        "setting_criterion",
        criterion_for(settings.criterion, data.task).name,
        lambda new: session.change(criterion=new),
        "Choose each test by",
        list(titles),
        format_func=titles.get,
        required=True,
    )
    setting(
        st.segmented_control,
        "branching",
        "Split categories into",
        list(_BRANCHING),
        format_func=_BRANCHING.get,
        required=True,
        help=f"The best two groups are exact, except for over {EXHAUSTIVE_CATEGORIES} categories "
        "and three classes or more. Those are put in order by their share of each large class.",
    )
    setting(st.radio, "ties", "A tie goes to the", list(_TIES), format_func=_TIES.get)


def _stopping(data: Dataset, settings: Settings) -> None:
    setting(st.toggle, "stop_at_zero_gain", "Stop when no test gains anything")
    setting(st.number_input, "min_leaf", "Minimum rows per leaf", min_value=1, step=1)
    impurity = impurity_name(criterion_for(settings.criterion, data.task))
    bound(
        st.number_input,
        "growth_min_impurity",
        float(settings.min_impurity),
        lambda new: session.change(min_impurity=round(new, 12)),
        f"Stop when the {impurity if data.classes else f'error ({impurity})'} is below ε",
        min_value=0.0,
        step=0.05 if data.classes else 1.0,
        format="%g",
    )
    if not data.classes:
        bound(
            st.number_input,
            "growth_min_cv",
            round(100.0 * settings.min_cv, 9),
            lambda new: session.change(min_cv=round(new / 100, 12)),
            "Stop when the coefficient of variation is below (%)",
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
    setting(
        st.toggle,
        "linear",
        "Also try a linear test: a weighted sum of the numbers",
        disabled=too_few and not settings.linear,
        help="It needs two numbers that are not cut into bins." if too_few else None,
    )
    name = st.selectbox("Cut a number into intervals", list(features), key="binned_feature")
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
            st.session_state["refused_edges"] = (bins, text, str(error))

    options = {"format_func": _BINNING.get, "required": True, "label_visibility": "collapsed"}
    method = bins.method if bins else "none"
    bound(st.segmented_control, "binning", method, choose, "Bins", list(_BINNING), **options)
    if bins and bins.method == "edges":
        usual = (bins, edges_text(bins.edges, feature.is_date), "")
        refused = st.session_state.pop("refused_edges", usual)
        _, text, problem = refused if refused[0] == bins else usual
        example = "2024-01-31, 2024-06-30" if feature.is_date else "0, 10, 20"
        bound(st.text_input, "bin_edges", text, type_edges, f"Edges, as in {example}", max_chars=2_000)
        if problem:
            st.error(escape.markdown(problem))
    elif bins:
        counts = {"min_value": 2, "max_value": 100, "step": 1}
        bound(
            st.number_input, "bin_count", bins.count, lambda n: put(replace(bins, count=n)), "Bins", **counts
        )
