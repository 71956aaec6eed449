"""One viewer's state: their table, settings and step, and the trees that follow from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from dtree_app.files import links
from dtree_app.files.work import OPTIONS, Work, bundled, changed, check_option, with_algorithm
from dtree_app.render import escape
from dtree_app.widgets import background
from dtree_app.widgets.memory import forget_all, memo
from dtree_core import model as core
from dtree_core.errors import InputError
from dtree_core.model import Model
from dtree_core.reading import Note, Reading, Table, prepare
from dtree_core.settings import Settings
from dtree_core.steps import Walkthrough

UNDO_STEPS = 30
OWN_TABLES = 3
"""How many of the user's own tables are kept to go back to."""


@dataclass
class _State:
    work: Work
    options: dict[str, Any]
    step: int
    notices: list[str]
    stepping: Walkthrough | None = None
    """The walkthrough that `step` counts in. None when it counts in whichever comes next."""
    history: list[tuple[Work, int]] = field(default_factory=list)
    own: Work | None = None
    """The user's latest table, as they left it."""


def _state() -> _State:
    if "dtree" not in st.session_state:
        link = links.from_query(st.query_params.to_dict())
        st.session_state["dtree"] = _State(link.work, OPTIONS | link.options, link.step, list(link.problems))
    return st.session_state["dtree"]


# The table and its trees.


def work() -> Work:
    return _state().work


def own_work() -> Work | None:
    return _state().own


def prepared() -> Table | InputError:
    """The current table, or what stands in its way."""
    current = work()

    def attempt() -> Table | InputError:
        try:
            return prepare(current.frame, current.reading)
        except InputError as error:
            return error.with_traceback(None)

    return memo("table", current.reading, attempt, size=2)


def table() -> Table:
    """Stops the page with a message where the table needs an answer from the user."""
    result = prepared()
    if isinstance(result, InputError):
        st.info(escape.markdown(links.message(result)))
        st.page_link("pages/data.py", label="Choose on the Data page")
        st.stop()
    if result.data.task == "regression" and work().settings.algorithm == "c45":
        _state().work = replace(work(), settings=with_algorithm(work().settings, "id3"))
        notify("C4.5 predicts classes, and this target is a number, so the tree is grown as ID3 would.")
    return result


def model() -> Model:
    table()  # it may change the settings
    return fit(work().settings)


def fit(settings: Settings) -> Model:
    """Any settings on the current table. A slow tree shows its progress in place of the rest of the page."""
    data, growth = table().data, settings.for_growth()

    def grow_and_prune() -> Model:
        def grow(progress: core.Progress) -> Model:
            return core.fit(data, growth, progress=progress)

        full = background.job("grow", (data, growth), grow, "Growing the tree…")
        if full is None:
            st.stop()
        return full if settings == growth else full.repruned(settings)

    return memo("model", (data, settings), grow_and_prune, size=6)


# Changes. Each can be undone.


def change(**fields: Any) -> None:
    set_settings(changed(work().settings, **fields))


def set_settings(settings: Settings) -> None:
    if settings != work().settings:
        _go_to(replace(work(), settings=settings))


def set_reading(reading: Reading) -> None:
    if reading != work().reading:
        settings = replace(work().settings, forced=(), cut=(), restored=())
        _go_to(replace(work(), reading=reading, settings=settings), step=0)


def open_bundled(
    name: str, settings: Settings | None = None, step: int = 0, reading: Reading | None = None
) -> None:
    """Without settings, only the algorithm carries over."""
    opened = bundled(name)
    open_work(replace(opened, reading=reading or opened.reading, settings=settings or _preset()), step)


def open_table(
    title: str,
    frame: pd.DataFrame,
    notes: Iterable[Note] = (),
    reading: Reading | None = None,
    settings: Settings | None = None,
    options: Mapping[str, Any] | None = None,
    step: int = 0,
) -> None:
    checked = {name: check_option(name, value) for name, value in (options or {}).items()}
    _state().options |= checked
    open_work(Work(title, None, frame, tuple(notes), reading or Reading(), settings or _preset()), step)


def open_work(opened: Work, step: int = 0) -> None:
    _go_to(opened, step)


def can_undo() -> bool:
    return bool(_state().history)


def undo() -> None:
    if can_undo():
        _show(*_state().history.pop())


def _preset() -> Settings:
    return Settings.preset(work().settings.algorithm)


def _go_to(new: Work, step: int | None = None) -> None:
    state = _state()
    history = [*state.history, (state.work, state.step)][-UNDO_STEPS:]
    own = list(dict.fromkeys(id(past.frame) for past, _ in reversed(history) if past.name is None))
    state.history = [(past, at) for past, at in history if id(past.frame) not in own[OWN_TABLES:]]
    _show(new, step)


def _show(new: Work, step: int | None) -> None:
    """Without a step, the walkthrough stays at the same node and phase."""
    state = _state()
    if new.frame is not state.work.frame:
        forget_all()
    state.work = new
    if new.name is None:
        state.own = new
    if step is not None:
        state.stepping = None
        state.step = step
    update_link()


# The walkthrough.


def walkthrough() -> Walkthrough:
    state = _state()
    key = (model(), option("order"), option("one_by_one"))
    current = memo("walkthrough", key, lambda: Walkthrough(*key), size=4)
    if current is not state.stepping:
        earlier, state.stepping = state.stepping, current
        set_step(
            min(state.step, len(current) - 1) if earlier is None else current.carry_over(state.step, earlier)
        )
    return current


def step() -> int:
    """Ask for the `walkthrough` first, where the settings may have changed."""
    return _state().step


def set_step(step: int) -> None:
    """The viewer follows, unless this is its own report of where it is."""
    _state().step = step
    update_link()


def option(name: str) -> Any:
    return _state().options[name]


def options() -> dict[str, Any]:
    return dict(_state().options)


def set_option(name: str, value: Any) -> None:
    _state().options[name] = check_option(name, value)
    update_link()


# The address bar, and notes for the user.


def update_link() -> None:
    state, shown = _state(), st.query_params.to_dict()
    query = links.to_query(state.work, state.options, state.step)
    query |= {name: value for name, value in shown.items() if name not in links.KEYS}
    if query != shown:
        st.query_params.from_dict(query)


def notify(text: str) -> None:
    """Plain text, shown once."""
    _state().notices.append(text)


def take_notices() -> list[str]:
    state = _state()
    notices, state.notices = state.notices, []
    return notices
