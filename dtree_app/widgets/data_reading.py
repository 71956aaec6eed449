"""What was understood of the table, and the controls that change it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from dtree_app.files import editing, links
from dtree_app.render import escape
from dtree_app.render.distribution import distribution
from dtree_app.render.phrases import NAME_LENGTH, shorten
from dtree_app.widgets import session
from dtree_app.widgets.bound import bound
from dtree_app.widgets.data_sources import current_source, header_switch
from dtree_core.errors import InputError
from dtree_core.reading import Column, Note, Question, Reading, Remedy, Table, TargetNeeded
from dtree_core.reading.choices import counted, quoted

STYLE = Path(__file__).with_name("data_page.css")

_COLUMNS_A_PAGE = 15
_FIRST_NOTES, _MOST_NOTES = 5, 60
_TASKS = {"classification": "Classes", "regression": "A number"}
_ROLES = {"feature": "Feature", "target": "Target", "ignored": "Left out"}
_TYPES = {"category": "Category", "number": "Number", "date": "Date"}
_DECIMALS = {"": "Work it out", "point": "1,234.5", "comma": "1.234,5"}
_DATES = {"": "Work it out", "day-first": "Day first", "month-first": "Month first"}


def _choose(reading: Reading) -> None:
    """A change that would leave a usable table at a dead end is refused."""
    was_usable = isinstance(session.prepared(), Table)
    session.set_reading(reading)
    result = session.prepared()
    if was_usable and isinstance(result, InputError) and not getattr(result, "remedies", ()):
        session.undo()
        session.notify(f"That change was not made. {links.message(result)}")


def _apply(remedy: Remedy) -> None:
    _choose(remedy.apply(session.work().reading))


def _predict(name: str | None) -> None:
    if name is not None:
        _choose(editing.with_target(session.work().reading, name))


def heading(table: Table | InputError) -> None:
    work = session.work()
    facts = [counted(len(work.frame), "row"), counted(len(work.frame.columns), "column")]
    if isinstance(table, Table):
        facts = [counted(len(table.data), "row"), counted(len(table.data.features), "feature")]
    st.html(f'<div class="data-title">{escape.html(work.title)} <small>{" · ".join(facts)}</small></div>')


def target_controls(table: Table | InputError) -> None:
    work, is_ready = session.work(), isinstance(table, Table)
    target = table.data.target.name if isinstance(table, Table) else work.reading.target
    names = list(work.frame.columns)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        look: dict[str, Any] = {"placeholder": "Choose a column", "width": 220}
        look["index"] = 0 if target in names else None
        bound(
            st.selectbox,
            "data_target",
            target if target in names else None,
            _predict,
            "Target",
            names,
            **look,
        )
        if isinstance(table, Table):
            bound(
                st.selectbox,
                "data_task",
                table.data.task,
                lambda task: _choose(editing.with_task(table, task)),
                "Predict",
                _TASKS,
                format_func=_TASKS.get,
                filter_mode=None,
                width=130,
            )
            with st.popover("Features"):
                _feature_picker(table)
        with st.popover("Marks and formats"):
            _rare_choices()
        st.space("stretch")
        if st.button("Grow the tree", type="primary", disabled=not is_ready):
            st.switch_page("pages/grow.py")


def _feature_picker(table: Table) -> None:
    """Quicker than the roles, to keep two columns of thirty."""
    names = [column.name for column in table.columns if column.role not in ("target", "empty")]
    st.session_state["data_features"] = [feature.name for feature in table.data.features]
    with st.form("data_features_form", border=False, width=420):
        st.multiselect("Grow the tree on", names, key="data_features")
        st.form_submit_button(
            "Use these features",
            on_click=lambda: _choose(editing.with_features(table, st.session_state["data_features"])),
        )


def _rare_choices() -> None:
    reading = session.work().reading
    header_switch()

    def writer(field: str) -> Callable[[Any], None]:
        def write(value: Any) -> None:
            change: dict[str, Any] = {field: value or None}
            _choose(replace(session.work().reading, **change))

        return write

    marks = list(dict.fromkeys([*reading.missing, "?", "NA", "None", "unknown", "-"]))
    label = "Also read as missing"
    look: dict[str, Any] = {"accept_new_options": True, "placeholder": "Choose or type a mark"}
    bound(st.multiselect, "data_missing", list(reading.missing), writer("missing"), label, marks, **look)
    for field, label, names in (
        ("decimal", "Numbers", _DECIMALS),
        ("dates", "Dates like 01/02/2024", _DATES),
    ):
        look = {"format_func": names.get, "required": True}
        bound(
            st.segmented_control,
            f"data_{field}",
            getattr(reading, field) or "",
            writer(field),
            label,
            names,
            **look,
        )
    # A note's remedy removes the note, so this is the way back.
    for field, label in (("keep_case", "Letter case matters in"), ("not_missing", "Never missing in text")):
        if chosen := list(getattr(reading, field)):
            bound(st.multiselect, f"data_{field}", chosen, writer(field), label, chosen)


def questions(table: Table | InputError) -> None:
    """Whatever the user must answer, or should: a guessed target is often the wrong one."""
    work = session.work()
    remedies: Sequence[Remedy] = table.remedies if isinstance(table, Question) else ()
    targets: list[str] = []
    if isinstance(table, InputError):
        st.warning(escape.markdown(links.message(table)))
        if isinstance(table, TargetNeeded) and work.reading.target is None:
            targets = editing.likely_targets(work.frame)
    elif work.reading.target is None:
        guess = table.data.target.name
        shown = escape.markdown(quoted(guess))
        st.info(f"**Which column should the tree predict?** For now it is the last, {shown}.")
        targets = list(dict.fromkeys([*editing.likely_targets(work.frame), guess]))
    if remedies or targets:
        with st.container(horizontal=True, gap="xsmall"):
            for place, remedy in enumerate(remedies):
                st.button(
                    escape.markdown(remedy.label), f"data_answer_{place}", on_click=_apply, args=[remedy]
                )
            for place, name in enumerate(targets):
                label = f"Predict {escape.markdown(shorten(name, NAME_LENGTH))}"
                st.button(label, f"data_predict_{place}", on_click=_predict, args=[name])


def notes(table: Table | InputError) -> None:
    every = [*session.work().file_notes, *(table.notes if isinstance(table, Table) else ())]
    every = [note for note in every if not note.remedy or note.remedy.field != "target"]  # asked above
    for place, note in enumerate(every[:_FIRST_NOTES]):
        _note(place, note)
    if (source := current_source()) and (
        source.loaded.header is False or any("header" in note.hint for note in every)
    ):
        header_switch("data_header_note")
    if rest := every[_FIRST_NOTES:]:
        with st.expander(counted(len(rest), "more note")):
            for place, note in enumerate(rest[:_MOST_NOTES], _FIRST_NOTES):
                _note(place, note)
            if unseen := rest[_MOST_NOTES:]:
                st.caption(f"And {len(unseen):,} more.")


def _note(place: int, note: Note) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(f'<div class="data-note">{escape.html(note.text)}</div>', width="content")
        if note.remedy:
            label = escape.markdown(note.remedy.label)
            st.button(label, f"data_remedy_{place}", on_click=_apply, args=[note.remedy])


def columns_view(table: Table) -> None:
    pages = -(-len(table.columns) // _COLUMNS_A_PAGE)
    page = st.pagination(pages, key=f"data_columns_{pages}") if pages > 1 else 1
    first = (page - 1) * _COLUMNS_A_PAGE
    with st.container(key="data_columns", gap="xxsmall"):
        for place, column in enumerate(table.columns[first : first + _COLUMNS_A_PAGE], first):
            _column_row(table, place, column)


def _column_row(table: Table, place: int, column: Column) -> None:
    role = column.role if column.role in _ROLES else "ignored"
    types = ["category", "date" if column.kind == "date" else "number"]
    name, label = escape.html(column.name), escape.markdown(column.name)
    look: dict[str, Any] = {"label_visibility": "collapsed", "width": 120, "filter_mode": None}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        unused = " unused" if role == "ignored" else ""
        st.html(f'<div class="column-name{unused}" title="{name}">{name}</div>', width=180)
        bound(
            st.selectbox,
            f"data_role_{place}",
            role,
            lambda new: _choose(editing.with_role(table.reading, column, new)),
            f"Role of {label}",
            _ROLES,
            format_func=_ROLES.get,
            disabled=role == "target",
            **look,
        )
        write = partial(_set_type, table, column)
        bound(
            st.selectbox,
            f"data_type_{place}",
            column.kind,
            write,
            f"Type of {label}",
            types,
            format_func=_TYPES.get,
            **look,
        )
        st.html(distribution(column))


def _set_type(table: Table, column: Column, kind: str) -> None:
    if column.role == "target":
        _choose(editing.with_task(table, "classification" if kind == "category" else "regression"))
    else:
        _choose(editing.with_type(table.reading, column, kind == "category"))
