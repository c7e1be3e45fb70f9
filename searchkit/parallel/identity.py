"""Which search a checkpoint belongs to, though a search fills the problem's caches.

A file has the fingerprint of the problem as the first call found it, and as the last call left it.
The second also serves where memo dicts have grown since, as the work so far used no later entry.
"""

import ast
from collections.abc import Iterator, Sequence
from types import CellType, FunctionType
from typing import Any, NamedTuple

from searchkit.compiler.effects.memos import mark_memos
from searchkit.compiler.front.source import tree_of
from searchkit.compiler.refusal import Refusal
from searchkit.support.fingerprint import fingerprint, reached


class AsLeft(NamedTuple):
    digest: str
    sizes: list[int]
    """Those of the memo dicts."""

    @classmethod
    def of(cls, search: Sequence[object]) -> "AsLeft":
        return cls(fingerprint(*search).digest, list(map(len, _memos(search))))

    def serves(self, search: Sequence[object]) -> bool:
        sizes = dict(zip(map(id, _memos(search)), self.sizes, strict=False))
        return fingerprint(*search, sizes=sizes).digest == self.digest


def _memos(search: Sequence[object]) -> list[dict[Any, Any]]:
    """The dicts that some function uses as a cache, and that no other function reads."""
    values = [one for one in reached(*search) if type(one) in (dict, FunctionType)]
    functions = [one for one in values if isinstance(one, FunctionType)]
    caches: set[str] = set()
    others: set[str] = set()
    for function in functions:
        filled, read = _uses(function)
        caches |= filled
        others |= read - filled
    homes = [*(one for one in values if type(one) is dict), *map(_variables, functions)]
    found = (home.get(name) for name in sorted(caches - others) for home in homes)
    return list({id(one): one for one in found if type(one) is dict}.values())


def _uses(function: FunctionType) -> tuple[set[str], set[str]]:
    """The names of its memo dicts, and the names that it reads once the problem is made."""
    try:
        tree = tree_of(function)
    except Refusal:
        return set(), {*function.__code__.co_names, *function.__code__.co_freevars}
    read = set() if function.__name__ == "__init__" else set(_names_read(tree))
    tables = mark_memos(tree) if isinstance(tree, ast.FunctionDef) else []
    return {table.rpartition(".")[2] for table in tables}, read


def _names_read(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            yield node.id if isinstance(node, ast.Name) else node.attr


def _variables(function: FunctionType) -> dict[str, Any]:
    """Its globals, those of its closure, and its defaults."""
    code = function.__code__
    parameters = code.co_varnames[: code.co_argcount][::-1]
    defaults = dict(zip(parameters, (function.__defaults__ or ())[::-1], strict=False))
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    held = {name: cell.cell_contents for name, cell in cells if cell != CellType()}
    return function.__globals__ | held | defaults | (function.__kwdefaults__ or {})
