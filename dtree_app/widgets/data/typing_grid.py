"""The table's rows: a preview, and a grid to type in. grid.js keeps what is typed in the tab."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from dtree_app.render.viewer import bundle
from dtree_app.tables import limits
from dtree_app.widgets.state import controls, session
from dtree_app.workspace import edits, links, sources, table_edits
from dtree_app.workspace.plain import from_plain, to_plain
from dtree_app.workspace.workspace import Work
from dtree_core.reading.table import require_table

_EDITED = " (edited)"
_GRID = st.components.v2.component(
    "grid",
    js=bundle(Path(__file__).with_name("grid.js")),
    css=Path(__file__).with_name("grid.css").read_text("utf-8"),
)


def rows_view() -> None:
    frame, start = session.frame(), _first_row()
    window = table_edits.window_rows(frame)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.button("Edit cells", partial(session.choose, editor="cells"))
        if len(frame) > window:
            label, rows = f"Show {window:,} rows from row", range(1, len(frame) + 1)
            controls.whole_number(st.number_input, "from_row", label, rows, 1, step=window, width=200)
    shown = frame.iloc[start : start + window]
    st.dataframe(
        shown.set_axis(pd.RangeIndex(start + 1, start + len(shown) + 1)),
        row_height=28,
        placeholder="",
        alt="The table's rows",
    )


def _first_row() -> int:
    return controls.chosen_number("from_row", range(1, len(session.frame()) + 1), 1) - 1


def grid(is_new: bool) -> None:
    """For a new table, or for the current one's rows from the chosen row on."""
    work, start = session.work(), 0 if is_new else _first_row()
    cells = [] if is_new else table_edits.to_sheet(session.frame(), start)
    st.subheader("Type a table" if is_new else "Edit cells", anchor=False)
    st.caption(
        "The first row holds the column names. Empty rows and columns are dropped. Close keeps your draft."
    )

    def hear(state: Any) -> None:
        match state.get("done"):
            case {"cells": None}:
                session.choose(editor=None)
            case {"cells": typed}:
                rows = from_plain(tuple[tuple[str, ...], ...], typed, "The cells")
                _use(rows, None if is_new else work, start)

    # Whatever comes of a press of its buttons, the next needs a key of its own.
    control = controls.control_for("grid", {"done": None}, hear, (is_new, work.source, start))
    data = {
        "name": "new" if is_new else links.compact([to_plain(work.source), start]),
        "cells": json.dumps(cells),
        "firstRow": start + 1,
        "limits": {"columns": limits.MAX_COLUMNS, "cells": table_edits.MOST_GRID_CELLS},
    }
    _GRID(key=control.key, data=data, default={"done": None}, on_done_change=lambda: None)


def _use(sheet: Sequence[Sequence[str]], work: Work | None, start: int) -> None:
    frame, renamed = table_edits.from_sheet(sheet, session.frame() if work else None, start)
    require_table(frame)
    if work is None:
        session.open_file(*sources.typed_file(frame))
    elif not frame.equals(session.frame()):
        edited = replace(work, name=None, exercise=None, file=session.keep_file(*sources.typed_file(frame)))
        if not work.title.endswith(_EDITED):
            edited = edits.titled(session.workspace(), replace(edited, title=work.title + _EDITED))
        session.rework(edits.with_cells, edited, renamed)
    session.choose(editor=None)
