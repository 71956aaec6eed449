"""The source of our own functions and of all that they use, for a file that stands alone."""

import ast
import importlib
import inspect
import symtable
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

_OURS = ("dtree_core", "dtree_app")


class Excerpt(NamedTuple):
    imports: list[str]
    definitions: list[str]
    """Each comes after those that it uses."""


def source_of(module: str, names: Iterable[str]) -> Excerpt:
    """The imports and definitions that these names of a module need. Built-in names are skipped."""
    imports: dict[str, set[str]] = {}
    definitions: list[str] = []
    seen: set[tuple[str, str]] = set()

    def add(module: str, name: str) -> None:
        if (module, name) in seen or name not in _bindings(module):
            return
        seen.add((module, name))
        match statement := _bindings(module)[name]:
            case ast.ImportFrom(module=str(origin)) if origin.startswith(_OURS):
                add(origin, name)
            case ast.ImportFrom(module=origin):
                imports.setdefault(f"from {origin} import ", set()).add(name)
            case ast.Import():
                imports[ast.unparse(statement)] = set()
            case _:
                text = "\n".join(_lines(module)[statement.lineno - 1 : statement.end_lineno])
                for used in global_names(text):
                    add(module, used)
                definitions.append(text)

    for name in names:
        add(module, name)
    lines = (start + ", ".join(sorted(taken)) for start, taken in imports.items())
    return Excerpt(sorted(lines, key=lambda line: (line.startswith("from"), line)), definitions)


def global_names(source: str) -> Iterator[str]:
    scopes = [symtable.symtable(source, "<source>", "exec")]
    for scope in scopes:  # the list grows on the way
        scopes += scope.get_children()
        yield from (one.get_name() for one in scope.get_symbols() if one.is_global() and one.is_referenced())


@cache
def _lines(module: str) -> list[str]:
    return inspect.getsource(importlib.import_module(module)).split("\n")


@cache
def _bindings(module: str) -> dict[str, ast.stmt]:
    found: dict[str, ast.stmt] = {}
    for statement in ast.parse("\n".join(_lines(module))).body:
        match statement:
            case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
                found |= {alias.asname or alias.name: statement for alias in aliases}
            case (
                ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(name)])
                | ast.AnnAssign(target=ast.Name(name))
                | ast.TypeAlias(name=ast.Name(name))
            ):
                found[name] = statement
    return found
