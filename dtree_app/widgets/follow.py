"""Following one row down the tree: pick it from the table, and change any value."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import streamlit as st

from dtree_app.render import escape
from dtree_app.render.phrases import shorten
from dtree_app.render.trace import lit_nodes, marks, trace_html
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound
from dtree_app.widgets.memory import memo
from dtree_app.widgets.stage import tree_stage
from dtree_core import display
from dtree_core.data import Floats
from dtree_core.errors import InputError
from dtree_core.importance import tested_features
from dtree_core.model import Model
from dtree_core.reading import Table
from dtree_core.reading.cells import text_of
from dtree_core.reading.choices import quoted
from dtree_core.reading.columns import Column
from dtree_core.reading.new_rows import encode_cells
from dtree_core.trace import Trace, trace

_HEIGHT = 580
_FIELDS = 20
"""The features nearest the root always have a field. Up to as many again get one while on the row's path."""
_FIELDS_THAT_FIT = 6
_CATEGORIES_OFFERED = 1_000
_WITH_POINT = re.compile(r"[^.,]*\.[^.,]*")


@dataclass
class Draft:
    """A row of the table, and what the user has typed over it, by feature."""

    table: Table
    row: int = 0
    """A position in the frame."""
    typed: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.columns: list[Column] = [column for column in self.table.columns if column.role == "feature"]

    def pick(self, number: int) -> None:
        self.row, self.typed = min(max(number, 1), len(self.table.frame)) - 1, {}

    def clear(self) -> None:
        self.typed = dict.fromkeys(range(len(self.columns)), "")

    @property
    def place(self) -> int | None:
        """In the dataset, which lacks the rows that have no target."""
        places = np.flatnonzero(self.table.data.rows == self.row)
        return int(places[0]) if len(places) else None

    def text(self, feature: int) -> str:
        column, place = self.columns[feature], self.place
        if feature in self.typed:
            return self.typed[feature]
        if place is None:
            return text_of(self.table.frame[column.name].iloc[self.row]).strip()
        value = display.cell(column.feature, column.values[place])
        return f"{value}%" if value and column.unit == "%" else value

    def values(self, features: list[int]) -> tuple[Floats, list[int]]:
        """The row in the table's coding, and which of these features' texts cannot be read."""
        place, unread = self.place, []
        values = np.full(len(self.columns), np.nan) if place is None else self.table.data.x[:, place].copy()
        for feature in features:
            if feature in self.typed or place is None:
                try:
                    values[feature] = self._read(feature)
                except InputError:
                    unread.append(feature)
        return values, unread

    def _read(self, feature: int) -> float:
        text, reading = self.text(feature), self.table.reading
        # The fields show a decimal point, whatever the file has.
        if feature in self.typed and _WITH_POINT.fullmatch(text):
            reading = replace(reading, decimal="point")
        return (
            encode_cells(self.table, self.columns[feature], pd.Series([text]), reading)[0] if text else np.nan
        )


def draft() -> Draft:
    table = session.table()
    return memo("draft", table, lambda: Draft(table), size=1)


@st.fragment
def follow_row() -> None:
    model, row = session.model(), draft()
    if (linked := st.query_params.pop("row", "")).isdecimal():
        row.pick(int(linked[:9]))
    features = memo("tested", model.tree, lambda: tested_features(model.tree))
    values, unread = row.values(features)
    way = trace(model.tree, model.sample.encode(values[:, None])[:, 0])

    inputs, drawing, outcome = st.columns([19, 52, 29], gap="small")
    shown = _fields_to_show(model, way, features, unread)
    with (
        inputs,
        st.container(
            height=_HEIGHT if len(shown) > _FIELDS_THAT_FIT else "content", border=False, gap="xsmall"
        ),
    ):
        _picker(row)
        for feature in shown:
            _field(row, feature)
        if len(shown) < len(features):
            st.caption("A feature further down appears here once the row reaches it.")
        elif len(shown) < len(row.columns):
            st.caption("The tree tests no other feature.")
    with drawing:
        lit, marked = ([], {}) if unread else (lit_nodes(way), marks(model.tree, way))
        tree_stage(model.tree, key="predict", lit=lit, marks=marked, height=_HEIGHT)
    with outcome, st.container(height=_HEIGHT, border=False):
        for feature in unread:
            st.error(escape.markdown(_complaint(row, feature)))
        if not unread:
            texts = {feature: row.text(feature) for feature in shown}
            st.html(trace_html(model.tree, way, _actual(model, row), texts))


def _picker(row: Draft) -> None:
    count = len(row.table.frame)
    label = f"Row of {count:,}{', changed' if row.typed else ''}"
    bound(st.number_input, "predict_row", row.row + 1, row.pick, label, min_value=1, max_value=count)
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Clear", on_click=row.clear, help="Start from a row with every value missing.")
        st.button("Restore", on_click=row.pick, args=(row.row + 1,), disabled=not row.typed)


def _fields_to_show(model: Model, way: Trace, features: list[int], unread: list[int]) -> list[int]:
    nodes = way.nodes[np.argsort(-way.weight, kind="stable")]
    on_path = tested_features(model.tree, nodes[model.tree.branches[nodes] > 0])
    deeper = [feature for feature in on_path if feature not in features[:_FIELDS]]
    return list(dict.fromkeys([*features[:_FIELDS], *deeper[:_FIELDS], *unread]))


def _field(row: Draft, feature: int) -> None:
    column, text = row.columns[feature], row.text(feature)
    label, key = escape.markdown(shorten(column.name, 40)), f"predict_value_{feature}"

    def write(new: str | None) -> None:
        row.typed[feature] = (new or "").strip()

    if column.feature.categories is None:
        bound(st.text_input, key, text, write, label, placeholder="missing")
        return
    options = list(dict.fromkeys(filter(None, [*column.feature.categories[:_CATEGORIES_OFFERED], text])))
    look = {"index": None, "placeholder": "missing", "accept_new_options": True}
    bound(st.selectbox, key, text or None, write, label, options, **look)


def _complaint(row: Draft, feature: int) -> str:
    column = row.columns[feature]
    wanted = "a date such as 2025-03-31" if column.kind == "date" else "a number such as 2.5"
    return f"{quoted(column.name)} needs {wanted}, not {quoted(row.text(feature))}. Or leave it empty."


def _actual(model: Model, row: Draft) -> str:
    """The row's own target, until the user changes the row."""
    if row.typed or row.place is None:
        return ""
    return display.cell(row.table.data.target, row.table.data.y[row.place])
