"""A placeholder such as `information_gain(play_tennis, "Wind", at="Rain")`. It is parsed, and never run."""

import ast
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from dtree_app.lessons.examples import LessonTable, example
from dtree_app.workspace import catalogue
from dtree_app.workspace.plain import from_plain
from dtree_core.errors import InputError
from dtree_core.text.wording import quoted

Function = Callable[..., Any]
"""Three of its parameters are special. `table` is an Example; a lesson gives `feature` as a name and `at`
as branch labels, and the function gets their positions. Any other is checked against its annotation."""

_FORM = 'A placeholder is a name with plain values in brackets, such as entropy(play_tennis, at="Sunny").'


@dataclass(frozen=True)
class Call:
    """A placeholder's function, with its checked arguments."""

    name: str
    function: Function
    arguments: dict[str, Any]
    label: str | None = None
    """The title of its tab, where a section has several live pieces."""

    def __call__(self, **more: Any) -> Any:
        return self.function(**self.arguments, **more)


def read_call(text: str, functions: Mapping[str, Function], tables: Mapping[str, LessonTable]) -> Call:
    name, values, named = _parse(text, tables)
    if name not in functions:
        near = get_close_matches(name, functions, 1)
        advice = f"Did you mean {near[0]}?" if near else "docs/lessons.md lists them."
        raise InputError(f"There is no figure or piece called {name}. {advice}")
    label = from_plain(str | None, named.pop("tab", None), "tab")
    # Keyword-only parameters are the app's to fill in.
    parameters = inspect.signature(functions[name]).parameters
    signature = inspect.Signature([p for p in parameters.values() if p.kind != p.KEYWORD_ONLY])
    try:
        given = signature.bind(*values, **named).arguments
    except TypeError as error:
        raise InputError(f"{name} takes {', '.join(signature.parameters)}: {error}.") from None
    if "table" in given and not isinstance(given["table"], LessonTable):
        raise InputError(f"{name} needs a table's name without quotes, such as play_tennis.")
    arguments = {
        key: _checked(key, value, parameters[key].annotation, given.get("table"))
        for key, value in given.items()
    }
    return Call(name, functions[name], arguments, label)


def _parse(text: str, tables: Mapping[str, LessonTable]) -> tuple[str, list[Any], dict[str, Any]]:
    def value(node: ast.expr) -> Any:
        if not isinstance(node, ast.Name):
            return ast.literal_eval(node)
        if node.id not in tables and node.id not in catalogue.entries():
            raise InputError(f"{quoted(node.id)} is neither a bundled table nor one under [tables].")
        return tables.get(node.id) or example(f"dataset={node.id}")

    try:
        match ast.parse(f"({text})", mode="eval").body:
            case ast.Call(ast.Name(name), values, named):
                return name, [*map(value, values)], {str(each.arg): value(each.value) for each in named}
    except InputError:
        raise
    except SyntaxError, ValueError, TypeError, RecursionError, MemoryError:
        pass
    raise InputError(_FORM)


def _checked(key: str, value: Any, kind: Any, table: Any) -> Any:
    if key == "table":
        return value
    if key == "feature":
        return table.feature(from_plain(str, value, key))
    if key == "at":
        return table.node(from_plain(tuple[str, ...], [value] if isinstance(value, str) else value, key))
    return from_plain(kind, value, key)
