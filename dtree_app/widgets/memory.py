"""Each viewer's own bounded cache. It lives in their session, so no other viewer can reach it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


def shelf(name: str) -> dict[Hashable, Any]:
    """The entries kept under one name, least recently used first."""
    return st.session_state.setdefault("dtree_memory", {}).setdefault(name, {})


def memo[T](name: str, key: Hashable, compute: Callable[[], T], size: int = 8) -> T:
    """`compute()`, remembered for the last `size` keys under this name. Trees and tables hash by identity."""
    entries = shelf(name)
    entries[key] = value = entries.pop(key) if key in entries else compute()
    while len(entries) > size:
        del entries[next(iter(entries))]
    return value


def forget_all() -> None:
    st.session_state.pop("dtree_memory", None)
