"""Finds a function's syntax tree, and makes sure that it is the code that Python would run.

tree_of(Jugs.result)  ->  FunctionDef(name="result", ...)
"""

import ast
import linecache
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType

from searchkit.compiler.refusal import Place, Refusal

Definition = ast.FunctionDef | ast.Lambda


def tree_of(function: FunctionType) -> Definition:
    """The definition of `function`. It is shared: copy it before changing it."""
    code = function.__code__
    place = Place(code.co_filename, code.co_firstlineno)
    text = _text(function)
    if not text:
        raise Refusal(f"the source of {code.co_name} cannot be read", "put it in a file", place)
    for statement in _parse(text).body:
        if code.co_firstlineno <= (statement.end_lineno or 0):
            found = _definition(statement, code)
            if found and (is_own(function) or _compiles_to(text, statement, code)):
                return found
            if statement.lineno > code.co_firstlineno:
                break
    raise Refusal(
        f"{code.co_name} is not what its file says",
        "it was edited or rewritten after it was loaded, so load it again",
        place,
    )


def is_own(function: FunctionType) -> bool:
    """Whether `function` is part of searchkit."""
    return str(function.__globals__.get("__name__")).startswith("searchkit.")


def _text(function: FunctionType) -> str:
    name = function.__code__.co_filename
    if name == "<string>" and "-c" in sys.orig_argv[:-1]:
        return sys.orig_argv[sys.orig_argv.index("-c") + 1]
    if not is_own(function):
        linecache.checkcache(name)
    return "".join(linecache.getlines(name, function.__globals__))


@lru_cache(maxsize=64)
def _parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _definition(statement: ast.stmt, code: CodeType) -> Definition | None:
    """The innermost definition in `statement` that starts where `code` does and contains it."""
    spots = [
        (line, column)
        for line, _, column, end in code.co_positions()
        if line and column is not None and (column, end) != (0, 0)
    ]
    found: Definition | None = None
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if min([node.lineno, *(d.lineno for d in node.decorator_list)]) == code.co_firstlineno:
                return node
        elif isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno:
            first, last = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
            if code.co_name == "<lambda>" and spots and all(first < s < last for s in spots):
                found = node
    return found


def _compiles_to(text: str, statement: ast.stmt, code: CodeType) -> bool:
    """Whether the text gives `code`: compiled whole, or a statement at a time as notebooks do."""
    wanted = (code.co_firstlineno, _essence(code))
    return any(
        (other.co_firstlineno, _essence(other)) == wanted
        for source in (_parse(text), statement)
        for other in _codes(source)
        if other.co_name == code.co_name
    )


@lru_cache(maxsize=64)
def _codes(source: ast.Module | ast.stmt) -> list[CodeType]:
    def nested(code: CodeType) -> Iterator[CodeType]:
        yield code
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from nested(constant)

    module = source if isinstance(source, ast.Module) else ast.Module([source], [])
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(nested(compile(module, "<check>", "exec", dont_inherit=True)))
    except SyntaxError:
        return []


def _essence(value: object) -> object:
    if isinstance(value, CodeType):
        names = value.co_names, value.co_varnames, value.co_freevars, value.co_argcount
        return value.co_code, names, [_essence(constant) for constant in value.co_consts]
    return sorted(map(repr, value)) if isinstance(value, frozenset) else repr(value)
