"""Each viewer's own bounded cache. It lives in their session, so no other viewer can reach it."""

from collections.abc import Callable, Hashable
from typing import Any

from dtree_app.widgets.state.visit import visit


def shelf(name: str) -> dict[Hashable, Any]:
    """The entries kept under one name, least recently used first."""
    return visit().memory.setdefault(name, {})


def memo[T](name: str, key: Hashable, compute: Callable[[], T], size: int = 8) -> T:
    """`compute()`, remembered for the last `size` keys under this name. Trees and tables hash by identity."""
    entries = shelf(name)
    entries[key] = value = entries.pop(key) if key in entries else compute()
    while len(entries) > size:
        del entries[next(iter(entries))]
    return value


def forget_all_but(*names: str) -> None:
    memory = visit().memory
    for name in memory.keys() - names:
        del memory[name]
