"""The Prune page's top row: the method, and the settings that grow the tree again."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.charts.error_curve import few_rows_note
from dtree_app.render.viewer import pruning_controls as pruning
from dtree_app.render.words.settings_text import METHOD_TITLES
from dtree_app.widgets.state import controls, session
from dtree_app.workspace import edits
from dtree_core.model import Model
from dtree_core.pruning.methods import MethodName
from dtree_core.text import display

_SHARES = [percent / 100 for percent in range(0, 55, 5)]
_LEAF_SIZES = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000)


def choose_method(model: Model) -> None:
    controls.select(
        st.selectbox,
        "prune_method",
        "Post-pruning method",
        {method: METHOD_TITLES[method] for method in pruning.methods_for(model)},
        pruning.method_shown(model),
        _use_method,
        label_visibility="collapsed",
        filter_mode=None,
        width=230,
    )


def row_options(model: Model) -> None:
    settings = model.settings
    in_use = len(set(settings.changes()) & set(pruning.ROW_FIELDS))
    with st.popover(f"Rows and noise ({in_use} on)" if in_use else "Rows and noise", key="prune_rows"):
        st.caption("Each of these grows the tree again.")
        noise = "The share of rows given " + (
            "another class." if model.tree.data.classes else "another row's target."
        )
        _slider("label_noise", "Label noise", _SHARES, _share, noise)
        held = "Kept out of growth, to score the tree in place of cross-validation. Every page uses the rest."
        _slider("holdout", "Held-out share", _SHARES, _share, held)
        sizes = [size for size in _LEAF_SIZES if size <= max(2, len(model.sample.source) / 2)]
        _slider(
            "min_leaf", "Minimum leaf size", sizes, str, "A split needs two branches with this many rows."
        )
        if settings.pruning.sets_rows_aside:
            shares = [*_SHARES[2:], 1 / 3]
            _slider(
                "pruning_share", "Pruning share", shares, _share, "Kept out of growth, to judge the cuts."
            )
        controls.button(
            "Draw again",
            lambda: session.change(seed=session.work().settings.seed + 1),
            help=f"Other folds, held-out rows and noise. The seed is now {settings.seed}.",
        )


def offer_noisy_table(model: Model) -> None:
    if note := few_rows_note(model):
        st.space("stretch")
        st.markdown(escape.markdown(note), width="content")
        controls.button("Open a noisy table", session.edit, edits.opening_bundled, "noisy")


def _use_method(method: MethodName) -> None:
    session.rework(edits.with_method, method)
    session.choose(slider=None)  # the curve turns to the new method's slider


def _slider(name: str, label: str, values: Iterable[float], text: Callable[[Any], str], tip: str) -> None:
    """A link or a saved file may hold a value between the usual ones."""
    options = sorted({*values, getattr(session.work().settings, name)})
    controls.setting(st.select_slider, name, label, {value: text(value) for value in options}, help=tip)


def _share(share: float) -> str:
    return f"{100 * share:.10g}%" if share != 1 / 3 else display.percent(share)
