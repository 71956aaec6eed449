"""Widgets that show a value from the session and write it back, so that undo and links hold."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dtree_app.widgets import session


def bound(
    widget: Callable[..., Any],
    key: str,
    value: Any,
    write: Callable[[Any], object],
    *args: Any,
    **kwargs: Any,
) -> Any:
    """Any widget, showing `value`. When the user changes it, `write` gets the new one before the rerun."""
    st.session_state[key] = value
    return widget(*args, key=key, on_change=lambda: write(st.session_state[key]), **kwargs)


def setting(widget: Callable[..., Any], name: str, *args: Any, key: str | None = None, **kwargs: Any) -> Any:
    """A widget for one field of the settings: `setting(st.toggle, "linear", "Linear tests")`."""
    value = getattr(session.work().settings, name)
    return bound(
        widget, key or f"setting_{name}", value, lambda new: session.change(**{name: new}), *args, **kwargs
    )


def option(widget: Callable[..., Any], name: str, *args: Any, key: str | None = None, **kwargs: Any) -> Any:
    """A widget for one of the walkthrough's options."""
    value = session.option(name)
    return bound(
        widget, key or f"option_{name}", value, lambda new: session.set_option(name, new), *args, **kwargs
    )
