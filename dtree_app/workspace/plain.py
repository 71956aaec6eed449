"""Records as plain JSON values, for saved files, links and the tab. Only what differs is written."""

import re
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from dtree_core.errors import InputError
from dtree_core.reading import Reading
from dtree_core.settings import Settings
from dtree_core.text.wording import quoted

_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_types_of = cache(get_type_hints)


def settings_to_plain(settings: Settings) -> dict[str, Any]:
    algorithm = {} if settings.algorithm == Settings.algorithm else {"algorithm": settings.algorithm}
    return algorithm | {name: to_plain(value) for name, value in settings.changes().items()}


def settings_from_plain(plain: Any) -> Settings:
    return Settings.preset(**_fields_from_plain(Settings, plain, "settings"))


def reading_to_plain(reading: Reading) -> dict[str, Any]:
    return dict(to_plain(reading))


def reading_from_plain(plain: Any) -> Reading:
    return Reading(**_fields_from_plain(Reading, plain, "reading"))


def to_plain(value: Any) -> Any:
    """A dataclass becomes a dict of the fields that are not at their defaults, and a tuple a list."""
    if is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: to_plain(inner) for field, inner in pairs if inner != field.default}
    if isinstance(value, frozendict):
        return dict(value)
    if isinstance(value, tuple):
        return [to_plain(inner) for inner in value]
    return value.item() if isinstance(value, np.generic) else value


def from_plain(kind: Any, value: Any, name: str) -> Any:
    """`value` as the annotated type `kind`, or an InputError about `name`. True is not 1, nor 1.5 an int."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (inner,) = (argument for argument in arguments if argument is not NoneType)
        return None if value is None else from_plain(inner, value, name)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**_fields_from_plain(kind, value, name))
    if origin is tuple:
        if isinstance(value, list):
            return tuple(from_plain(arguments[0], inner, name) for inner in value)
        wanted = "a list"
    elif origin is frozendict:
        if isinstance(value, dict):
            keys, values = (from_plain(tuple[str, ...], list(part), name) for part in (value, value.values()))
            return frozendict(zip(keys, values, strict=True))
        wanted = "named values"
    elif origin is Literal:
        if isinstance(value, str) and value in arguments:
            return value
        wanted = "one of " + ", ".join(arguments)
    elif kind is float and type(value) in (int, float) and abs(value) < 1e308:
        return float(value)
    elif kind is not float and type(value) is kind and _is_sound(value):
        return value
    else:
        wanted = _WORDS[kind]
    raise InputError(f"{name} must be {wanted}, not {quoted(str(value))}.")


def _is_sound(value: int | str) -> bool:
    """JSON can spell half a character, and a number that no array holds."""
    return not re.search(r"[\ud800-\udfff]", value) if isinstance(value, str) else abs(value) < 2**63


def _fields_from_plain(kind: Any, plain: Any, name: str) -> dict[str, Any]:
    if not isinstance(plain, dict):
        raise InputError(f"{name} must hold named values, not {quoted(str(plain))}.")
    types = _types_of(kind)
    for key in plain:
        if key not in types:
            raise InputError(f"{name} has an unknown entry, {quoted(str(key))}.")
    for field in fields(kind):
        if field.default is MISSING and field.name not in plain:
            raise InputError(f"{name} lacks {quoted(field.name)}.")
    return {key: from_plain(types[key], value, key) for key, value in plain.items()}
