"""Widgets that show a value of the workspace, and edit it only when the user acts on them.

The server never sets a widget's value: where the workspace differs from what a widget holds, a new widget
takes its place. So any change in what a widget holds is the user's, and `collect` finds it by looking, which
works however runs are merged or cut short.
"""

import itertools
import time
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dtree_app.streamlit_patches import release_upload
from dtree_app.widgets.state import session
from dtree_app.widgets.state.visit import Control, visit
from dtree_app.workspace import links
from dtree_core.errors import InputError

Widget = Callable[..., Any]

numbers = itertools.count(time.time_ns() // 1000)
"""Never the same twice, even across restarts: a tab outlives the server."""

_BY_INDEX = ("selectbox", "radio")
_BY_DEFAULT = ("pills", "segmented_control", "multiselect", "pagination", "tabs")


def collect() -> None:
    """Applies what the user has done since the last run: changed values first, then presses."""
    state = visit()
    for name, control in list(state.controls.items()):
        if control.key not in st.session_state:
            del state.controls[name]
        elif (value := st.session_state[control.key]) != control.seen:
            control.seen = value
            _attempt(partial(control.write, value))
    while state.presses:
        _attempt(state.presses.popleft())


def _attempt(act: Callable[[], object]) -> None:
    try:
        act()
    except InputError as error:
        visit().refusal = links.message(error)


def control_for(name: str, value: Any, write: Callable[[Any], object], offers: Hashable = None) -> Control:
    """The control of this name, or a new one if that holds another value or offers other options."""
    controls = visit().controls
    control = controls.get(name)
    if control is None or (control.seen, control.offers) != (value, offers):
        control = controls[name] = Control(f"{name}-{next(numbers)}", value, write, value, offers)
    control.write = write
    return control


def field(
    widget: Widget, name: str, label: str, value: Any, write: Callable[[Any], object], **look: Any
) -> None:
    """A toggle, or a box or slider for a number or text. `write` gets the user's new value."""
    control = control_for(
        name, value, write, (look.get("min_value"), look.get("max_value"), look.get("step"))
    )
    widget(label, value=control.made_from, key=control.key, **look)


def select(
    widget: Widget,
    name: str,
    label: str,
    options: Mapping[Any, str],
    value: Any,
    write: Callable[[Any], object],
    **look: Any,
) -> None:
    """A menu, or a row of buttons, of these values under these titles."""
    control = control_for(name, value, write, tuple(options.items()))
    start, kind = control.made_from, widget.__name__
    if kind in _BY_INDEX:
        look["index"] = list(options).index(start) if start in options else None
    else:
        look["default" if kind in _BY_DEFAULT else "value"] = start
    widget(label, list(options), format_func=lambda one: options.get(one, one), key=control.key, **look)


def button(
    label: str, act: Callable[..., object], *args: Any, widget: Widget | None = None, **look: Any
) -> None:
    (widget or st.button)(label, on_click=pressing(act, *args), **look)


def pressing(act: Callable[..., object], *args: Any, **kwargs: Any) -> Callable[[], None]:
    """A callback that only notes the act, since Streamlit may cut a callback short."""
    return partial(visit().presses.append, partial(act, *args, **kwargs))


def selection(draw: Widget, name: str, write: Callable[[Any], object], subject: Hashable) -> None:
    """A chart or table that takes a `key`. `write` gets each selection. A new `subject` clears it."""
    held = visit().controls.get(name)
    control = control_for(name, held and held.seen, write, subject)
    control.seen = draw(key=control.key)


def uploader(name: str, label: str, receive: Callable[[str, bytes], object], **look: Any) -> None:
    """It is empty again once `receive` has had the file's name and bytes."""

    def write(file: UploadedFile) -> None:
        release_upload(file.file_id)
        receive(file.name, file.getvalue())

    st.file_uploader(label, key=control_for(name, None, write).key, **look)


# The settings.


def setting(
    widget: Widget, name: str, label: str, options: Mapping[Any, str] | None = None, **look: Any
) -> None:
    """A widget for one field of the settings: `setting(st.toggle, "linear", "Linear tests")`."""
    value = getattr(session.work().settings, name)

    def write(new: Any) -> None:
        session.change(**{name: new})

    if options is None:
        field(widget, name, label, value, write, **look)
    else:
        select(widget, name, label, options, value, write, **look)


# The page's own choices. Each is in the link under its name.


def choice[T: str](
    widget: Widget, name: str, label: str, options: Mapping[T, str], default: T | None = None, **look: Any
) -> T:
    """One of these options. Without a `default` it starts at the first."""
    value = chosen(name, options, default)
    look = {"label_visibility": "collapsed"} | look
    if widget.__name__ in ("pills", "segmented_control"):
        look["required"] = True
    select(widget, _of_page(name), label, options, value, partial(_choose, name), **look)
    return value


def chosen[T: str](name: str, options: Mapping[T, object], default: T | None = None) -> T:
    usual = next(iter(options)) if default is None else default
    return session.choice(name, {str(option): option for option in options}.__getitem__, usual)


def switch(widget: Widget, name: str, label: str, **look: Any) -> bool:
    is_on = switched_on(name)
    field(widget, _of_page(name), label, is_on, lambda new: _choose(name, new or None), **look)
    return is_on


def switched_on(name: str) -> bool:
    return session.choice(name, {"true": True, "1": True, "false": False, "0": False}.__getitem__, False)


def whole_number(widget: Widget, name: str, label: str, among: range, default: int, **look: Any) -> int:
    value = chosen_number(name, among, default)
    limits = {"min_value": among[0], "max_value": among[-1]}
    field(widget, _of_page(name), label, value, partial(_choose, name), **limits, **look)
    return value


def chosen_number(name: str, among: range, default: int) -> int:
    return session.choice(name, lambda text: among[among.index(int(text))], default)


def pages(count: int) -> int:
    """Which of this many pages is open, from 0."""
    if count <= 1:
        return 0
    page = chosen_number("page", range(1, count + 1), 1)
    control = control_for(_of_page("page"), page, partial(_choose, "page"), count)
    st.pagination(count, default=control.made_from, key=control.key)
    return page - 1


def tabs[T: str](name: str, titles: Mapping[T, str]) -> tuple[T, Any]:
    """The open tab's name, and its container."""
    names, opened = {title: one for one, title in titles.items()}, chosen(name, titles)
    control = control_for(
        _of_page(name), titles[opened], lambda title: _choose(name, names[title]), tuple(names)
    )
    containers = st.tabs(list(names), default=control.made_from, key=control.key, on_change="rerun")
    return opened, containers[list(titles).index(opened)]


def view(views: Mapping[str, tuple[str, Callable[[], None]]]) -> Callable[[], None]:
    """What draws the chosen view. `views` gives a title and such a function for each name in the link."""
    titles = {name: title for name, (title, _) in views.items()}
    return views[choice(st.segmented_control, "view", "View", titles)][1]


def _choose(name: str, value: object) -> None:
    session.choose(**{name: value})


def _of_page(name: str) -> str:
    return f"{session.screen().page}_{name}"
