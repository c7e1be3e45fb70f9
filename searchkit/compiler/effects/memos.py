"""Recognises a dict that a function uses as nothing but a cache.

    if place not in self.known:                   if place not in Memo(self.known):
        self.known[place] = far(place)      ->        if AtAMiss():
                                                          Memo(self.known)[place] = far(place)
    return self.known[place]                      return Memo(self.known)[place]

Then it does not matter that a search is begun again with some entries already there. At a miss the
function may also read other entries, and fill other dicts under the same key.
"""

import ast
from collections.abc import Iterator
from typing import Any

from searchkit.compiler.effects.misses import Entry, normal


class Memo(ast.expr):
    _fields = ("value",)
    value: ast.expr


def mark_memos(function: ast.FunctionDef) -> list[str]:
    """Gives the text of each dict, if `function` has such a pattern."""
    stores: list[Any] = [node for node in ast.walk(function) if _is_store(node)]
    pairs = sorted({(ast.unparse(node.value), ast.unparse(node.slice)) for node in stores})
    return next(filter(None, (_Memo(function, *pair).mark() for pair in pairs)), [])


def _is_store(node: Any) -> Any:
    return (
        isinstance(node, ast.Subscript)
        and isinstance(node.ctx, ast.Store)
        and isinstance(node.value, ast.Name | ast.Attribute)
        and not any(isinstance(part, ast.Slice | ast.Starred) for part in ast.walk(node.slice))
    )


class _Memo(Entry):
    def __init__(self, function: ast.FunctionDef, table: str, key: str) -> None:
        super().__init__(function, f"{table}[{key}]")
        self.table, self.key = table, key
        self.get = normal(f"{table}.get(({key}))")
        self.hits = {normal(f"({key}) in {table}")}
        self.misses = {normal(f"({key}) not in {table}"), normal(f"not ({key}) in {table}")}
        for node in self.nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) if ast.unparse(value) == self.get:
                    self._note_holder(name, name)
                case ast.NamedExpr(ast.Name(name), value) if ast.unparse(value) == self.get:
                    self._note_holder(name, f"({name} := {self.get})")

    def _note_holder(self, name: str, tested: str) -> None:
        self.holders.add(name)
        self.hits.add(f"{tested} is not None")
        self.misses.add(f"{tested} is None")

    def is_companion(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.Assign([ast.Subscript(table, key) as target]) if _is_store(target):
                is_local = isinstance(table, ast.Name) and table.id in self.variables
                return ast.unparse(key) == self.key and not is_local
        return False

    def mark(self) -> list[str]:
        if not (explained := self.explained()):
            return []
        misses = self.misses_in_code()
        stores = [store for miss in misses for store in self.stores_at_a_miss(miss)]
        companions = [one.targets[0] for one in stores if not self._stored(one)]
        calls = (node for node in self.nodes if isinstance(node, ast.Call))
        explained += [call.func for call in calls if ast.unparse(call) == self.get]
        at_misses = (node for miss in misses if type(miss) is ast.If for node in ast.walk(miss))
        looks = [one for one in at_misses if isinstance(one, ast.Subscript) and not _is_store(one)]
        looks = [one for one in looks if isinstance(one.ctx, ast.Load) and one not in explained]
        uses = [(node, name) for node in self.nodes for name in self._ways_to_table(node)]
        uses = [(node, name) for node, name in uses if node not in looks or name != "value"]
        if not all(node in explained for node, _ in uses):
            return []
        tables = [self.table, *(ast.unparse(target.value) for target in companions)]
        for node, name in [*uses, *((target, "value") for target in companions)]:
            inner = getattr(node, name)
            inner = inner[0] if name == "comparators" else inner
            memo = ast.copy_location(Memo(inner), inner)  # type: ignore[call-arg]
            setattr(node, name, [memo] if name == "comparators" else memo)
        self.mark_misses(misses, Memo)
        return tables

    def _ways_to_table(self, node: ast.AST) -> Iterator[str]:
        for name, field in ast.iter_fields(node):
            for child in field if isinstance(field, list) else [field]:
                if isinstance(child, ast.Name | ast.Attribute) and ast.unparse(child) == self.table:
                    yield name
