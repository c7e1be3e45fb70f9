"""Recognises a dict that a function uses as nothing but a cache.

    if place not in self.known:                   if place not in Memo(self.known):
        self.known[place] = far(place)      ->        if AtAMiss():
                                                          Memo(self.known)[place] = far(place)
    return self.known[place]                      return Memo(self.known)[place]

The function must do the same after a hit as after a miss. Then it does not matter that a search
is begun again with some entries already there. This finds the pattern; whether the dict is the
user's, and what the code at a miss writes, is seen when that is compiled.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from searchkit.compiler.front.source import copied

_LOOPS = ast.For | ast.While


class Memo(ast.expr):
    _fields = ("value",)
    value: ast.expr


class AtAMiss(ast.expr):
    """The test of an `if` around the code that a hit leaves out. It is always true."""


def mark_memos(function: ast.FunctionDef) -> str | None:
    """Gives the text of the dict, if `function` has such a pattern."""
    stores = [
        node
        for node in ast.walk(function)
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        if isinstance(node.value, ast.Name | ast.Attribute)
        if not any(isinstance(part, ast.Slice | ast.Starred) for part in ast.walk(node.slice))
    ]
    pairs = sorted({(ast.unparse(node.value), ast.unparse(node.slice)) for node in stores})
    return next((table for table, key in pairs if _Use(function, table, key).mark()), None)


class _Use:
    def __init__(self, function: ast.FunctionDef, table: str, key: str) -> None:
        self.function = function
        self.table = table
        names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
        self.variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        self.entry = _normal(f"{table}[{key}]")
        self.get = _normal(f"{table}.get(({key}))")
        self.hits = {_normal(f"({key}) in {table}")}
        self.misses = {_normal(f"({key}) not in {table}"), _normal(f"not ({key}) in {table}")}
        self.holders = {self.entry}
        """What has the entry after a hit: also a variable that `get` has set."""

    def mark(self) -> bool:
        nodes: list[Any] = list(ast.walk(self.function))
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) if ast.unparse(value) == self.get:
                    self.holders.add(name)
                    self.hits.add(f"{name} is not None")
                    self.misses.add(f"{name} is None")
                case ast.NamedExpr(ast.Name(name), value) if ast.unparse(value) == self.get:
                    self.holders.add(name)
                    self.hits.add(f"({name} := {self.get}) is not None")
                    self.misses.add(f"({name} := {self.get}) is None")
        uses = [(node, name) for node in nodes for name in self._ways_to_table(node)]
        misses = [node for node in nodes if self._fills_a_miss(node) or self._returns_hits(node)]
        explained = self._explained()
        is_memo = bool(explained) and all(self._is_explained(node, explained) for node, _ in uses)
        if is_memo:
            for node, name in uses:
                inner = getattr(node, name)
                inner = inner[0] if name == "comparators" else inner
                memo = ast.copy_location(Memo(inner), inner)  # type: ignore[call-arg]
                setattr(node, name, [memo] if name == "comparators" else memo)
            for block in list(_blocks(self.function)):
                block[:] = [one for statement in block for one in self._with_rereading(statement)]
            for node in misses:
                node.body = [ast.copy_location(ast.If(AtAMiss(), node.body, []), node.body[0])]
        return is_memo

    def _with_rereading(self, statement: ast.stmt) -> Iterator[ast.stmt]:
        """After a store, each name for the value gets the table's copy, which cannot be changed."""
        yield statement
        if isinstance(statement, ast.Assign):
            parts = [*statement.targets, statement.value]
            names = [ast.Name(part.id, ast.Store()) for part in parts if isinstance(part, ast.Name)]
            names = [name for name in names if name.id in self.variables]
            for store in statement.targets:
                if isinstance(store, ast.Subscript) and isinstance(store.value, Memo) and names:
                    entry = copied(store)
                    entry.ctx = ast.Load()
                    yield ast.copy_location(ast.Assign([*names], entry), statement)

    def _ways_to_table(self, node: ast.AST) -> Iterator[str]:
        for name, field in ast.iter_fields(node):
            for child in field if isinstance(field, list) else [field]:
                if isinstance(child, ast.Name | ast.Attribute) and ast.unparse(child) == self.table:
                    yield name

    def _is_explained(self, user: ast.AST, explained: list[ast.AST]) -> bool:
        if isinstance(user, ast.Attribute):
            return any(getattr(node, "func", None) is user for node in explained)
        return user in explained

    def _explained(self) -> list[ast.AST]:
        """The tests, look-ups and stores that belong to one of the two patterns."""
        found: list[ast.AST] = []
        for block in _blocks(self.function):
            for place, statement in enumerate(block):
                if self._returns_a_hit(statement):
                    parts = [getattr(statement, "test", statement), *statement.body]  # type: ignore[attr-defined]
                    later = [*getattr(statement, "handlers", ()), *statement.orelse]  # type: ignore[attr-defined]
                    found += self._stores_returned([*later, *block[place + 1 :]])
                elif self._fills_a_miss(statement):
                    parts = [statement.test, statement.body[-1], *block[place + 1 :]]  # type: ignore[attr-defined]
                else:
                    continue
                found += [node for part in parts for node in ast.walk(part) if self._is_read(node)]
                found += [getattr(statement, "test", statement), *self._stored(parts[1])]
                found += [getattr(parts[0], "operand", statement)]
        gets = (node for node in ast.walk(self.function) if isinstance(node, ast.Call))
        return found and found + [node for node in gets if ast.unparse(node) == self.get]

    def _is_read(self, node: ast.AST) -> bool:
        is_load = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load)
        return is_load and ast.unparse(node) == self.entry

    def _stored(self, node: ast.AST) -> list[ast.AST]:
        targets = node.targets if isinstance(node, ast.Assign) else []
        return [target for target in targets if ast.unparse(target) == self.entry]

    def _returns_hits(self, node: ast.AST) -> bool:
        """Whether it is a function that does, so that any of its code may be left out."""
        if not isinstance(node, ast.FunctionDef):
            return False
        return any(map(self._returns_a_hit, _within(node, ast.FunctionDef)))

    def _returns_a_hit(self, node: ast.AST) -> bool:
        match node:
            case ast.If(test, [ast.Return(ast.expr() as value)]):
                return ast.unparse(test) in self.hits and ast.unparse(value) in self.holders
            case ast.Try([ast.Return(ast.expr() as value)], [ast.ExceptHandler(), *_]):
                return ast.unparse(value) == self.entry
        return False

    def _stores_returned(self, statements: list[Any]) -> Iterator[ast.AST]:
        """Each store after which the function returns what it has stored."""
        for block in _blocks(ast.Module(statements, [])):
            for first, second in pairwise(block):
                if self._stored(first) and isinstance(second, ast.Return) and second.value:
                    assert isinstance(first, ast.Assign)
                    is_simple = isinstance(first.value, ast.Name | ast.Constant)
                    same = [*first.targets, *[first.value] * is_simple]
                    if ast.unparse(second.value) in map(ast.unparse, same):
                        yield from (*self._stored(first), second.value)

    def _fills_a_miss(self, node: ast.AST) -> bool:
        """Whether it ends in the store, and leaves no other trace."""
        if not isinstance(node, ast.If) or node.orelse or ast.unparse(node.test) not in self.misses:
            return False
        store = node.body[-1]
        if not (isinstance(store, ast.Assign) and self._stored(store)):
            return False
        same = set(map(ast.unparse, [*store.targets, store.value]))
        inside = list(ast.walk(node))
        names = [part for part in ast.walk(self.function) if isinstance(part, ast.Name)]
        written = {one.id for one in names if one in inside and isinstance(one.ctx, ast.Store)}
        loops = (one for one in ast.walk(self.function) if isinstance(one, _LOOPS))
        first = min([node.lineno, *(loop.lineno for loop in loops if node in ast.walk(loop))])
        later = {one.id for one in names if one.lineno >= first and one not in inside}
        leaves = any(isinstance(part, ast.Return | ast.Yield | ast.Nonlocal) for part in inside)
        leaves |= any(isinstance(part, ast.Break | ast.Continue) for part in _within(node, _LOOPS))
        return not leaves and self.holders <= same and written & later <= self.holders


def _normal(text: str) -> str:
    return ast.unparse(ast.parse(text))


def _within(root: ast.AST, stops: Any) -> Iterator[ast.AST]:
    """All that is within `root`, but not within a node of the kinds `stops`."""
    for child in ast.iter_child_nodes(root):
        yield child
        yield from () if isinstance(child, stops) else _within(child, stops)


def _blocks(root: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(root):
        for name in ("body", "orelse"):
            if isinstance(block := getattr(node, name, None), list):
                yield block
