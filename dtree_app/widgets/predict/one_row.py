"""Following one row down the tree: pick it from the table, and change any value."""

import re
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from dtree_app.render import escape
from dtree_app.render.panels.trace_panel import lit_nodes, marks, trace_html
from dtree_app.render.words.phrases import shorten
from dtree_app.widgets.shared.stage import tree_stage
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_app.widgets.state.running import fragment
from dtree_core.data import Floats
from dtree_core.errors import InputError
from dtree_core.explain.trace import Trace, trace
from dtree_core.importance import tested_features
from dtree_core.model import Model
from dtree_core.reading import Table
from dtree_core.reading.cells import text_of
from dtree_core.reading.columns import Column
from dtree_core.reading.new_rows import encode_cells
from dtree_core.text import display
from dtree_core.text.wording import quoted

_HEIGHT = 580
_FIELDS = 20
"""The features nearest the root always have a field. Up to as many again get one while on the row's path."""
_FIELDS_THAT_FIT = 6
_CATEGORIES_OFFERED = 1_000
_WITH_POINT = re.compile(r"[^.,]*\.[^.,]*")


@dataclass
class TypedRow:
    """A row of the table, and what the user has typed over it, by feature."""

    table: Table
    row: int = 0
    """A position in the frame."""
    typed: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.columns: list[Column] = [column for column in self.table.columns if column.role == "feature"]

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


def pick_row(number: int) -> None:
    """Follows this row of the table, counted from 1, as it stands."""
    session.choose(row=number, **dict.fromkeys(map(_choice_of, session.table().columns)))


def _choice_of(column: Column) -> str:
    return f"x.{column.name}"


def _typed_row() -> TypedRow:
    """It starts at the first of the table's rows to predict, if it has any."""
    table = session.table()
    usual = int(table.to_predict[0]) if len(table.to_predict) else 0
    row = TypedRow(table, controls.chosen_number("row", range(1, len(table.frame) + 1), usual + 1) - 1)
    for feature, column in enumerate(row.columns):
        if (text := session.choice(_choice_of(column), str, None)) is not None:
            row.typed[feature] = text
    return row


@fragment
def follow_row() -> None:
    model, row = session.model(), _typed_row()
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


def _picker(row: TypedRow) -> None:
    count = len(row.table.frame)
    label = f"Row of {count:,}{', changed' if row.typed else ''}"
    controls.field(st.number_input, "predict_row", label, row.row + 1, pick_row, min_value=1, max_value=count)
    if row.row in row.table.to_predict:
        st.caption("The table leaves this row to predict.")
    with st.container(horizontal=True, gap="xsmall"):
        clear = partial(session.choose, **dict.fromkeys(map(_choice_of, row.columns), ""))
        controls.button("Clear", clear, help="Start from a row with every value missing.")
        controls.button("Restore", pick_row, row.row + 1, disabled=not row.typed)


def _fields_to_show(model: Model, way: Trace, features: list[int], unread: list[int]) -> list[int]:
    nodes = way.nodes[np.argsort(-way.weight, kind="stable")]
    on_path = tested_features(model.tree, nodes[model.tree.branches[nodes] > 0])
    deeper = [feature for feature in on_path if feature not in features[:_FIELDS]]
    return list(dict.fromkeys([*features[:_FIELDS], *deeper[:_FIELDS], *unread]))


def _field(row: TypedRow, feature: int) -> None:
    column, text = row.columns[feature], row.text(feature)
    label, key = escape.markdown(shorten(column.name, 40)), f"predict_value_{feature}"

    def write(new: str | None) -> None:
        session.choose(**{_choice_of(column): (new or "").strip()})

    if column.feature.categories is None:
        controls.field(st.text_input, key, label, text, write, placeholder="missing")
        return
    titles = {name: name for name in (*column.feature.categories[:_CATEGORIES_OFFERED], text) if name}
    controls.select(
        st.selectbox, key, label, titles | {"": "(missing)"}, text, write, accept_new_options=True
    )


def _complaint(row: TypedRow, feature: int) -> str:
    column = row.columns[feature]
    wanted = "a date such as 2025-03-31" if column.kind == "date" else "a number such as 2.5"
    return f"{quoted(column.name)} needs {wanted}, not {quoted(row.text(feature))}. Or leave it empty."


def _actual(model: Model, row: TypedRow) -> str:
    """The row's own target, until the user changes the row."""
    if row.typed or row.place is None:
        return ""
    return display.cell(row.table.data.target, row.table.data.y[row.place])
