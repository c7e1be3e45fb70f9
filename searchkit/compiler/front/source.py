"""Finds a function's syntax tree, and makes sure that it is the code that Python would run.

tree_of(Jugs.result)  ->  FunctionDef(name="result", ...)
"""

import __future__

import ast
import linecache
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from types import CodeType, FunctionType
from typing import Any

from searchkit.compiler.cache.description import essence
from searchkit.compiler.refusal import Place, Refusal
from searchkit.support.introspection import codes_in
from searchkit.support.origin import is_ours

Definition = ast.FunctionDef | ast.Lambda

_NAMING: dict[type, list[str]] = {
    ast.Name: ["id"],
    ast.Attribute: ["attr"],
    ast.arg: ["arg"],
    ast.alias: ["name", "asname"],
    ast.MatchMapping: ["rest"],
    **{kind: ["names"] for kind in (ast.Global, ast.Nonlocal)},
    **{kind: ["name"] for kind in (ast.FunctionDef, ast.ExceptHandler, ast.MatchAs, ast.MatchStar)},
}
"""The fields that Python mangles. It leaves the keywords of calls and of class patterns alone."""


def tree_of(function: FunctionType) -> Definition:
    """The definition of `function`, with its private names mangled. The caller may change it."""
    tree, owner = _as_written(function), _class_around(function.__code__).lstrip("_")
    for node in list(ast.walk(tree))[1:] if owner else ():
        for field in _NAMING.get(type(node), ()):
            setattr(node, field, _mangled(getattr(node, field), owner))
    return tree


def _as_written(function: FunctionType) -> Definition:
    code = function.__code__
    if is_ours(function) and code.co_name != "<lambda>" and (own := _own_definition(function)):
        return own
    place = Place.of(function)
    texts = _texts(function)
    if not any(texts):
        raise Refusal(f"the source of {code.co_name} cannot be read", "put it in a file", place)
    for text in texts:
        for statement in _parse(text).body:
            if code.co_firstlineno <= (statement.end_lineno or 0):
                found = _definition(statement, code)
                if found and (is_ours(function) or _compiles_to(text, statement, function)):
                    return copied(found)  # type: ignore[no-any-return]
                if statement.lineno > code.co_firstlineno:
                    break
    raise Refusal(
        f"{code.co_name} is not what its file says",
        "it was edited or rewritten after it was loaded, so load it again",
        place,
    )


def copied(node: Any) -> Any:
    if isinstance(node, list):
        return [copied(item) for item in node]
    if not isinstance(node, ast.AST):
        return node
    copy = type(node)(**{name: copied(value) for name, value in ast.iter_fields(node)})
    vars(copy).update({name: one for name, one in vars(node).items() if name not in node._fields})
    return copy


def _class_around(code: CodeType) -> str:
    """The name of the innermost class in whose text `code` stands, if any."""
    for name, inner in reversed(list(pairwise(code.co_qualname.split(".")))):
        if name.isidentifier() and inner != "<locals>":
            return name
    return ""


def _mangled(name: Any, owner: str) -> Any:
    """What a name, or each in a list, stands for in the text of the class named `owner`."""
    if isinstance(name, list):
        return [_mangled(one, owner) for one in name]
    is_private = name and name.startswith("__") and not name.endswith("__")
    return f"_{owner}{name}" if is_private else name


def package_of(target: object) -> str:
    """That in which `target` was written, though it may have taken the name of what it wraps."""
    module = getattr(target, "__globals__", {}).get("__name__") or getattr(target, "__module__", "")
    module = module or type(getattr(target, "__self__", 0)).__module__
    return "random" if module.startswith("numpy.random") else module.lstrip("_").partition(".")[0]


def is_foreign(function: FunctionType) -> bool:
    """Whether `function` is Python's or NumPy's, whose insides would mean nothing to the user.

    The comparisons that `total_ordering` adds to a class count as the class's own.
    """
    package = package_of(function)
    if package == "functools" and function.__name__ in ("__lt__", "__le__", "__gt__", "__ge__"):
        return False
    return package == "numpy" or (
        not sys.stdlib_module_names.isdisjoint([package, f"_{package}"])
        and function.__code__.co_filename.startswith((sys.base_prefix, "<frozen"))
    )


def is_generated(function: object) -> bool:
    """Whether `function` is one of the methods that `dataclass` writes."""
    return isinstance(function, FunctionType) and (
        function.__code__.co_filename == "<string>"
        and "__create_fn__" in function.__code__.co_qualname
    )


def _own_definition(function: FunctionType) -> Definition | None:
    """Parse a function of searchkit's by itself, which is much quicker than all of its file."""
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)[code.co_firstlineno - 1 :]
    if not lines:
        return None
    margin = len(lines[0]) - len(lines[0].lstrip())
    head = next(number for number, line in enumerate(lines) if line[margin:].startswith("def "))
    body = takewhile(lambda line: line[: margin + 1].strip() in ("", ")"), lines[head + 1 :])
    text = "".join([lines[head], *body])
    tree: Any = ast.parse(f"if 1:\n{text}" if margin else text).body[0]
    return tree.body[0] if margin else tree  # type: ignore[no-any-return]


def _texts(function: FunctionType) -> list[str]:
    """Those in which `function` may stand."""
    name = function.__code__.co_filename
    if name == "<string>" and "-c" in sys.orig_argv[:-1]:
        return [sys.orig_argv[sys.orig_argv.index("-c") + 1]]
    if name.startswith("<timed ") and "IPython" in sys.modules:
        return list(_timed_cells())
    if not is_ours(function):
        linecache.checkcache(name)
    return ["".join(linecache.getlines(name, function.__globals__))]


def _timed_cells() -> Iterator[str]:
    """The bodies of a notebook's `%%time` cells, which IPython keeps only as arguments."""
    for name in reversed(list(linecache.cache)):
        first = linecache.getline(name, 1) if len(linecache.cache[name]) > 1 else ""
        if first.startswith("get_ipython().run_cell_magic("):
            call: Any = ast.parse(first, mode="eval").body
            yield sys.modules["IPython"].get_ipython().transform_cell(call.args[2].value)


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


def _compiles_to(text: str, statement: ast.stmt, function: FunctionType) -> bool:
    """Whether the text gives its code: compiled whole, or a statement at a time as notebooks do."""
    code = function.__code__
    wanted = (code.co_firstlineno, essence(code))
    whole = _as_pytest_has_it(text) if "@pytest_ar" in function.__globals__ else _parse(text)
    return any(
        (other.co_firstlineno, essence(other)) == wanted
        for source in (whole, statement)
        for other in _codes(source, code.co_flags & __future__.annotations.compiler_flag)
        if other.co_name == code.co_name
    )


@lru_cache(maxsize=8)
def _as_pytest_has_it(text: str) -> ast.Module:
    """pytest rewrites each `assert`, to say more when it fails."""
    module: ast.Module = copied(_parse(text))
    sys.modules["_pytest.assertion.rewrite"].rewrite_asserts(module, text.encode())
    return module


@lru_cache(maxsize=64)
def _codes(source: ast.Module | ast.stmt, flags: int) -> list[CodeType]:
    module = source if isinstance(source, ast.Module) else ast.Module([source], [])
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(codes_in(compile(module, "<check>", "exec", flags, dont_inherit=True)))
    except SyntaxError:
        return []
