"""What was understood of the table, and the controls that change it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.panels.distribution import distribution
from dtree_app.render.templates import html, markdown
from dtree_app.render.words.phrases import NAME_LENGTH, shorten
from dtree_app.widgets.data.ways_in import header_switch
from dtree_app.widgets.state import controls, session
from dtree_app.workspace import edits, links, table_edits
from dtree_core.errors import InputError
from dtree_core.reading import Column, Note, Question, Reading, Remedy, Table, TargetNeeded
from dtree_core.text.wording import counted, quoted

STYLE = Path(__file__).with_suffix(".css")

_COLUMNS_A_PAGE = 15
_FIRST_NOTES, _MOST_NOTES = 5, 60
_TASKS = {"classification": "Classes", "regression": "A number"}
_ROLES = {"feature": "Feature", "target": "Target", "ignored": "Left out"}
_TYPES = {"category": "Category", "number": "Number", "date": "Date"}
_DECIMALS = {"": "Work it out", "point": "1,234.5", "comma": "1.234,5"}
_REMEDIED = {
    "keep_case": "Letter case matters in",
    "not_missing": "Never missing in text",
    "drop_unit": "Units are dropped in",
    "keep_class": "A class, even in the final rows",
}
_DATES = {"": "Work it out", "day-first": "Day first", "month-first": "Month first"}


def _choose(reading: Reading) -> None:
    """A change that would leave a usable table at a dead end is refused."""
    work = replace(session.work(), reading=reading)
    was_usable, result = isinstance(session.prepared(), Table), session.prepared(work)
    if was_usable and isinstance(result, InputError) and not getattr(result, "remedies", ()):
        raise InputError(f"That change was not made. {links.message(result)}")
    session.rework(edits.reworking, work)


def _apply(remedy: Remedy) -> None:
    _choose(remedy.apply(session.work().reading))


def _predict(name: str | None) -> None:
    if name is not None:
        _choose(table_edits.with_target(session.work().reading, name))


def heading(table: Table | InputError) -> None:
    work = session.work()
    facts = [counted(len(session.frame()), "row"), counted(len(session.frame().columns), "column")]
    if isinstance(table, Table):
        facts = [counted(len(table.data), "row"), counted(len(table.data.features), "feature")]
    st.html(html(t'<div class="data-title">{work.title} <small>{" · ".join(facts)}</small></div>'))


def target_controls(table: Table | InputError) -> None:
    work, is_ready = session.work(), isinstance(table, Table)
    target = table.data.target.name if isinstance(table, Table) else work.reading.target
    names = {name: name for name in session.frame().columns}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        look: dict[str, Any] = {"placeholder": "Choose a column", "width": 220}
        controls.select(
            st.selectbox,
            "data_target",
            "Target",
            names,
            target if target in names else None,
            _predict,
            **look,
        )
        if isinstance(table, Table):
            controls.select(
                st.selectbox,
                "data_task",
                "Predict",
                _TASKS,
                table.data.task,
                lambda task: _choose(table_edits.with_task(table, task)),
                filter_mode=None,
                width=130,
            )
            with st.popover("Features"):
                _feature_picker(table)
        with st.popover("Marks and formats"):
            _rare_choices()
        st.space("stretch")
        controls.button("Grow the tree", session.go_to, "grow", type="primary", disabled=not is_ready)


def _feature_picker(table: Table) -> None:
    """Quicker than the roles, to keep two columns of thirty."""
    names = {column.name: column.name for column in table.columns if column.role not in ("target", "empty")}
    features = [feature.name for feature in table.data.features]
    with st.form("data_features_form", border=False, width=420):
        controls.select(
            st.multiselect,
            "data_features",
            "Grow the tree on",
            names,
            features,
            lambda new: _choose(table_edits.with_features(table, new)),
        )
        st.form_submit_button("Use these features")


def _rare_choices() -> None:
    reading = session.work().reading
    header_switch()

    def writer(field: str) -> Callable[[Any], None]:
        def write(value: Any) -> None:
            change: dict[str, Any] = {field: value or None}
            _choose(replace(session.work().reading, **change))

        return write

    marks: dict[str, str] = {mark: mark for mark in ("?", "NA", "None", "unknown", "-", *reading.missing)}
    label = "Also read as missing"
    look: dict[str, Any] = {"accept_new_options": True, "placeholder": "Choose or type a mark"}
    controls.select(
        st.multiselect, "data_missing", label, marks, list(reading.missing), writer("missing"), **look
    )
    for field, label, names in (
        ("decimal", "Numbers", _DECIMALS),
        ("dates", "Dates like 01/02/2024", _DATES),
    ):
        value = getattr(reading, field) or ""
        controls.select(
            st.segmented_control, f"data_{field}", label, names, value, writer(field), required=True
        )
    # A note's remedy removes the note, so this is the way back.
    for field, label in _REMEDIED.items():
        if chosen := list(getattr(reading, field)):
            names = {name: name for name in chosen}
            controls.select(st.multiselect, f"data_{field}", label, names, chosen, writer(field))


def questions(table: Table | InputError) -> None:
    """Whatever the user must answer, or should: a guessed target is often the wrong one."""
    work = session.work()
    remedies: Sequence[Remedy] = table.remedies if isinstance(table, Question) else ()
    targets: list[str] = []
    if isinstance(table, InputError):
        st.warning(escape.markdown(links.message(table)))
        if isinstance(table, TargetNeeded) and work.reading.target is None:
            targets = table_edits.likely_targets(session.frame())
    elif work.reading.target is None:
        guess = table.data.target.name
        shown = escape.markdown(quoted(guess))
        st.info(f"**Which column should the tree predict?** For now it is the last, {shown}.")
        targets = list(dict.fromkeys([*table_edits.likely_targets(session.frame()), guess]))
    if remedies or targets:
        with st.container(horizontal=True, gap="xsmall"):
            for place, remedy in enumerate(remedies):
                controls.button(escape.markdown(remedy.label), _apply, remedy, key=f"data_answer_{place}")
            for place, name in enumerate(targets):
                label = markdown(t"Predict {shorten(name, NAME_LENGTH)}")
                controls.button(label, _predict, name, key=f"data_predict_{place}")


def notes(table: Table | InputError) -> None:
    every = [*session.loaded().notes, *(table.notes if isinstance(table, Table) else ())]
    every = [note for note in every if not note.remedy or note.remedy.field != "target"]  # asked above
    for place, note in enumerate(every[:_FIRST_NOTES]):
        _note(place, note)
    if session.loaded().header is False or any(note.header is not None for note in every):
        header_switch("data_header_note")
    if rest := every[_FIRST_NOTES:]:
        with st.expander(counted(len(rest), "more note")):
            for place, note in enumerate(rest[:_MOST_NOTES], _FIRST_NOTES):
                _note(place, note)
            if unseen := rest[_MOST_NOTES:]:
                st.caption(f"And {len(unseen):,} more.")


def _note(place: int, note: Note) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(html(t'<div class="data-note">{note.text}</div>'), width="content")
        if note.remedy:
            label = escape.markdown(note.remedy.label)
            controls.button(label, _apply, note.remedy, key=f"data_remedy_{place}")


def columns_view(table: Table) -> None:
    first = _COLUMNS_A_PAGE * controls.pages(-(-len(table.columns) // _COLUMNS_A_PAGE))
    with st.container(key="data_columns", gap="xxsmall"):
        for place, column in enumerate(table.columns[first : first + _COLUMNS_A_PAGE], first):
            _column_row(table, place, column)


def _column_row(table: Table, place: int, column: Column) -> None:
    role = column.role if column.role in _ROLES else "ignored"
    types = {kind: _TYPES[kind] for kind in ("category", "date" if column.kind == "date" else "number")}
    name, label = column.name, escape.markdown(column.name)
    look: dict[str, Any] = {"label_visibility": "collapsed", "width": 120, "filter_mode": None}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        unused = " unused" if role == "ignored" else ""
        st.html(html(t'<div class="column-name{unused}" title="{name}">{name}</div>'), width=180)
        write = partial(_set_role, column)
        controls.select(
            st.selectbox,
            f"data_role_{place}",
            f"Role of {label}",
            _ROLES,
            role,
            write,
            disabled=role == "target",
            **look,
        )
        write = partial(_set_type, table, column)
        controls.select(
            st.selectbox, f"data_type_{place}", f"Type of {label}", types, column.kind, write, **look
        )
        st.html(distribution(column))


def _set_role(column: Column, role: str) -> None:
    _choose(table_edits.with_role(session.work().reading, column, role))


def _set_type(table: Table, column: Column, kind: str) -> None:
    if column.role == "target":
        _choose(table_edits.with_task(table, "classification" if kind == "category" else "regression"))
    else:
        _choose(table_edits.with_type(session.work().reading, column, kind == "category"))
