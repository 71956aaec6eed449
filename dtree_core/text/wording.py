"""Counting, listing and quoting inside a sentence."""

from collections.abc import Iterable, Sequence

from dtree_core.text import display

_PLURALS = frozendict({"leaf": "leaves", "class": "classes"})


def counted(amount: float, one: str, many: str = "") -> str:
    """As in "1 row" and "2.5 rows"."""
    text = display.count(amount)
    return f"{text} {one if text == '1' else many or _PLURALS.get(one) or one + 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    """As in "a, b and c", or "a, b and 7 others"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def quoted(text: str) -> str:
    """A cell or a name in quotation marks, cut short if it is long."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def quoted_list(texts: Iterable[str], most: int = 4) -> str:
    """As in “a”, “b” and 3 more."""
    texts = list(texts)
    more = [f"{len(texts) - most:,} more"] if len(texts) > most else []
    return listed([*map(quoted, texts[:most]), *more], most + 1)
