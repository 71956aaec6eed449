"""Each viewer's own bounded cache. It lives in their session, so no other viewer can reach it."""

from collections.abc import Callable, Hashable
from typing import Any

from cachetools import LRUCache

from dtree_app.widgets.state.visit import visit


def shelf(name: str, size: int = 8) -> LRUCache[Hashable, Any]:
    """The entries kept under one name."""
    return visit().memory.setdefault(name, LRUCache(size))


def memo[T](name: str, key: Hashable, compute: Callable[[], T], size: int = 8) -> T:
    """`compute()`, remembered for the last `size` keys under this name. Trees and tables hash by identity."""
    entries = shelf(name, size)
    if key not in entries:
        entries[key] = compute()
    return entries[key]


def forget_all_but(*names: str) -> None:
    memory = visit().memory
    for name in memory.keys() - names:
        del memory[name]
