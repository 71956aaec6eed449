"""The table's rows: a preview, and a grid to type in."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from dtree_app.files import editing
from dtree_app.files.work import Work
from dtree_app.render import escape
from dtree_app.widgets import session
from dtree_core.errors import InputError
from dtree_core.reading.table import require_table

_EDITED = " (edited)"
# R is Streamlit's key for a rerun, and a dialog that cannot be dismissed swallows it outside a text field.
# The grid has to pass for one, or "Rain" typed into a cell becomes "ain".
# A cell's editor sets a timer at every key, and drops the cell's text if Tab or Enter comes before it fires.
# So it hears only of the keys that end an edit.
_KEEP_KEYS = """<script>
window.keepGridKeys ??= (event) => {
  const { target, key } = event;
  if (target.closest("[role=dialog] canvas")) {
    Object.defineProperty(target, "isContentEditable", { value: true });
  } else if (target.matches(".gdg-input") && !["Tab", "Enter", "Escape"].includes(key)) {
    event.stopPropagation();
  }
};
addEventListener("keydown", keepGridKeys, { capture: true });
</script>"""


def rows_view() -> None:
    frame, start = session.work().frame, 0
    window = editing.window_rows(frame)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        is_editing = st.button("Edit cells")
        if len(frame) > window:
            label = f"Show {window:,} rows from row"
            start = st.number_input(label, 1, len(frame), step=window, width=200) - 1
    shown = frame.iloc[start : start + window]
    rows = pd.RangeIndex(start + 1, start + len(shown) + 1)
    st.dataframe(shown.set_axis(rows), row_height=28, placeholder="", alt="The table's rows")
    if is_editing:
        _edit_dialog(session.work(), start)


@st.dialog("Edit cells", width="large", dismissible=False)
def _edit_dialog(work: Work, start: int) -> None:
    _grid(editing.to_sheet(work.frame, start), work, start)


@st.dialog("Type a table", width="large", dismissible=False)
def type_dialog() -> None:
    _grid(editing.blank_sheet(), None, 0)


def _grid(sheet: pd.DataFrame, work: Work | None, start: int) -> None:
    st.caption(
        "The first row holds the column names. Empty rows and columns are dropped. You can paste cells."
    )
    sheet = sheet.set_axis([f"Column {position + 1}" for position in range(sheet.shape[1])], axis="columns")
    sheet.insert(0, "Row", ["Names", *(str(start + row) for row in range(1, len(sheet)))])
    typed = st.data_editor(
        sheet,
        num_rows="dynamic",
        on_change="ignore",  # otherwise edits are sent late, and a quick click would lose the last one
        hide_index=True,
        disabled=["Row"],
        column_config={"Row": st.column_config.TextColumn("", width=60, pinned=True)},
        height=430,
        row_height=28,
        placeholder="",
        alt="The table's cells",
    )
    problem = st.empty()  # under the buttons it would be out of sight
    with st.container(horizontal=True):
        is_done = st.button("Use this table", type="primary")
        if st.button("Cancel"):
            st.rerun()
        st.html(_KEEP_KEYS, unsafe_allow_javascript=True, width="content")
    if is_done:
        try:
            _use(typed.drop(columns="Row"), work, start)
        except InputError as error:
            problem.error(escape.markdown(str(error)))
        else:
            st.rerun()


def _use(sheet: pd.DataFrame, work: Work | None, start: int) -> None:
    frame, renamed = editing.from_sheet(sheet, work.frame if work else None, start)
    require_table(frame)
    if work is None:
        session.open_table("Typed table", frame)
    elif not frame.equals(work.frame):
        bins = tuple(
            replace(b, feature=renamed[b.feature]) for b in work.settings.bins if b.feature in renamed
        )
        session.open_table(
            work.title.removesuffix(_EDITED) + _EDITED,
            frame,
            reading=editing.after_renaming(work.reading, renamed),
            # Edits by hand name their nodes by path, and the paths may now lead elsewhere.
            settings=replace(work.settings, bins=bins, forced=(), cut=(), restored=()),
        )
