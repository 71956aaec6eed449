"""A page's own choices, such as its view, kept in the link so that each can be shared."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st

from dtree_app.render.terms import capital
from dtree_app.widgets.bound import bound

Name = TypeVar("Name", bound=str)
View = Callable[[], None]


def linked[Name: str](
    widget: Callable[..., Any], name: str, options: Mapping[Name, str], default: Name, **look: Any
) -> Name:
    """A choice that lives in the link, under `name`."""
    value = next((option for option in options if option == st.query_params.get(name)), default)

    def write(new: str) -> None:
        st.query_params[name] = new

    look |= {"format_func": options.__getitem__, "label_visibility": "collapsed"}
    bound(widget, f"linked_{name}", value, write, capital(name), list(options), **look)
    return value


def choose_view(views: Mapping[str, tuple[str, View]]) -> View:
    """`views` gives, for each name in the link, a title and what draws it. The first is the default."""
    titles = {name: title for name, (title, _) in views.items()}
    return views[linked(st.segmented_control, "view", titles, next(iter(views)), required=True)][1]
