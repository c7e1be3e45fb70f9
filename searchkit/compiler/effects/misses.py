"""The shape of code that works something out only if it is not there yet.

    if MISSING:                  if THERE:                   try:
        ENTRY = ...                  return ENTRY                return ENTRY
    ... ENTRY ...                ENTRY = ...                 except KeyError:
                                 return ENTRY                    ENTRY = ...; return ENTRY

Such a function does the same after a hit as after a miss. Whether the entry is the user's, and what
the code at a miss writes, is seen when that is compiled.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any

from searchkit.compiler.front.nodes import count_names
from searchkit.compiler.front.source import copied

_LOOPS = ast.For | ast.While


class AtAMiss(ast.expr):
    """The test of an `if` around the code that a hit leaves out. It is always true."""


class WasKept(ast.expr):
    """A test after a store: whether it went to a cache, and not to an object of the method's."""


class Entry:
    """One entry in one function. It and its tests are known by their text."""

    def __init__(self, function: ast.FunctionDef, entry: str) -> None:
        self.function = function
        self.nodes: list[Any] = list(ast.walk(function))
        names = (node for node in self.nodes if isinstance(node, ast.Name))
        self.variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        self.entry = normal(entry)
        self.hits: set[str] = set()
        self.misses: set[str] = set()
        self.holders = {self.entry}
        """What has the entry after a hit, which may also be a variable."""

    def is_companion(self, statement: ast.stmt) -> bool:
        """Whether `statement` fills another entry that belongs with this one."""
        return False

    def explained(self) -> list[ast.AST]:
        """The tests, look-ups and stores that belong to one of the patterns."""
        found: list[ast.AST] = []
        for block in blocks(self.function):
            for place, statement in enumerate(block):
                one: Any = statement
                if self._returns_a_hit(one):
                    test, parts = getattr(one, "test", one), one.body
                    later = [*getattr(one, "handlers", ()), *one.orelse, *block[place + 1 :]]
                    found += self._stores_returned(later)
                elif stores := self.stores_at_a_miss(one):
                    test, parts = one.test, [*stores, *block[place + 1 :]]
                    found += [target for store in stores for target in self._stored(store)]
                else:
                    continue
                within = (node for part in (test, *parts) for node in ast.walk(part))
                found += [*filter(self._is_read, within), test, getattr(test, "operand", one)]
        return found

    def misses_in_code(self) -> list[Any]:
        """The `if` statements and functions whose bodies a hit may leave out."""
        return [one for one in self.nodes if self.stores_at_a_miss(one) or self._returns_hits(one)]

    def mark_misses(self, misses: list[Any], kept: type[ast.expr]) -> None:
        """After this, nothing more can be recognised. A store's target has a `kept` within it."""
        for block in list(blocks(self.function)):
            block[:] = [one for statement in block for one in self._with_rereading(statement, kept)]
        for node in misses:
            node.body = [ast.copy_location(ast.If(AtAMiss(), node.body, []), node.body[0])]

    def _with_rereading(self, statement: ast.stmt, kept: type[ast.expr]) -> Iterator[ast.stmt]:
        """After a store, each name for the value gets what was kept, which cannot be changed."""
        yield statement
        if isinstance(statement, ast.Assign):
            parts = [*statement.targets, statement.value]
            names = [ast.Name(part.id, ast.Store()) for part in parts if isinstance(part, ast.Name)]
            names = [name for name in names if name.id in self.variables]
            for store in statement.targets:
                if isinstance(getattr(store, "value", None), kept) and names:
                    entry = copied(store)
                    entry.ctx = ast.Load()
                    again = ast.copy_location(ast.Assign([*names], entry), statement)
                    yield ast.copy_location(ast.If(WasKept(), [again], []), statement)

    def _is_read(self, node: ast.AST) -> bool:
        is_load = isinstance(node, ast.Subscript | ast.Attribute) and type(node.ctx) is ast.Load
        return is_load and ast.unparse(node) == self.entry

    def _stored(self, node: ast.AST) -> list[ast.AST]:
        targets = node.targets if isinstance(node, ast.Assign) else []
        stores: list[ast.AST] = [one for one in targets if ast.unparse(one) == self.entry]
        assigned = {one.id for one in targets if isinstance(one, ast.Name)}
        is_moved = any(assigned & count_names(store).keys() for store in stores)
        return [] if is_moved else stores  # As by `memo[n] = n = n + 1`.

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
        for block in blocks(ast.Module(statements, [])):
            for first, second in pairwise(block):
                if self._stored(first) and isinstance(second, ast.Return) and second.value:
                    assert isinstance(first, ast.Assign)
                    is_simple = isinstance(first.value, ast.Name | ast.Constant)
                    same = [*first.targets, *[first.value] * is_simple]
                    if ast.unparse(second.value) in map(ast.unparse, same):
                        yield from (*self._stored(first), second.value)

    def stores_at_a_miss(self, node: ast.AST) -> list[Any]:
        """If `node` is a test for a miss that leaves no other trace, the stores that end it."""
        if not isinstance(node, ast.If) or node.orelse or ast.unparse(node.test) not in self.misses:
            return []
        stores = list(takewhile(lambda s: self._stored(s) or self.is_companion(s), node.body[::-1]))
        own: list[Any] = [store for store in stores if self._stored(store)]
        if len(own) != 1:
            return []
        same = set(map(ast.unparse, [*own[0].targets, own[0].value]))
        inside = list(ast.walk(node))
        names = [part for part in self.nodes if isinstance(part, ast.Name)]
        written = {one.id for one in names if one in inside and isinstance(one.ctx, ast.Store)}
        loops = (one for one in self.nodes if isinstance(one, _LOOPS))
        first = min([node.lineno, *(loop.lineno for loop in loops if node in ast.walk(loop))])
        later = {one.id for one in names if one.lineno >= first and one not in inside}
        leaves = any(isinstance(part, ast.Return | ast.Yield | ast.Nonlocal) for part in inside)
        leaves |= any(isinstance(part, ast.Break | ast.Continue) for part in _within(node, _LOOPS))
        is_traceless = not leaves and self.holders <= same and written & later <= self.holders
        return stores if is_traceless else []


def normal(text: str) -> str:
    return ast.unparse(ast.parse(text))


def _within(root: ast.AST, stops: Any) -> Iterator[ast.AST]:
    """All that is within `root`, but not within a node of the kinds `stops`."""
    for child in ast.iter_child_nodes(root):
        yield child
        yield from () if isinstance(child, stops) else _within(child, stops)


def blocks(root: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(root):
        for name in ("body", "orelse"):
            if isinstance(block := getattr(node, name, None), list):
                yield block
