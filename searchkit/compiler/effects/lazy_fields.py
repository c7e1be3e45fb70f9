"""Recognises an attribute that an object works out when it is first asked for.

    if self.code is None:                   if self.code is None:
        self.code = hash(self.cells)   ->       if AtAMiss():
                                                    Lazy(self).code = hash(self.cells)
    return self.code                        return self.code

A function may also set the attribute at each call, before it reads it, as `self.h = 0` does.

Compiled code cannot change an object that it has stored. For such an attribute it need not: the
function goes on with a copy that has the value, and works it out again when it is next called.
"""

import ast
from typing import Any

from searchkit.compiler.effects.misses import Entry
from searchkit.compiler.front.nodes import Marked

_ASKING = ("hasattr", "getattr")


class Lazy(Marked):
    """A parameter, where such an attribute of it is set."""

    is_scratch = False


def mark_lazy_field(function: ast.FunctionDef) -> None:
    parameters = {one.arg for one in (*function.args.posonlyargs, *function.args.args)}
    stores = {
        (node.value.id, node.attr)
        for node in ast.walk(function)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if isinstance(node.value, ast.Name) and node.value.id in parameters
    }
    fields = [_LazyField(function, *store) for store in sorted(stores)]
    fields = [field for field in fields if function.name != "__init__" and field.is_alone()]
    if scratch := [field for field in fields if field.is_set_first()]:
        chosen, misses = scratch, [function]
    else:
        chosen = [field for field in fields if field.is_cache()][:1]
        misses = [miss for field in chosen for miss in field.misses_in_code()]
    for field in chosen:
        field.mark_stores(is_scratch=bool(scratch))
    if chosen:
        chosen[0].mark_misses(misses, Lazy)


class _LazyField(Entry):
    def __init__(self, function: ast.FunctionDef, owner: str, name: str) -> None:
        super().__init__(function, f"{owner}.{name}")
        self.owner, self.name = owner, name
        self.uses: list[Any] = [node for node in self.nodes if self._is_use(node)]
        self.tests = [n.test for n in self.nodes if isinstance(n, ast.If) and self._is_test(n.test)]
        self.hits = self.misses = set(map(ast.unparse, self.tests))

    def _is_test(self, node: ast.AST) -> bool:
        """Whether it looks at nothing but the attribute. What it asks of that does not matter."""
        if self._is_use(node) or isinstance(node, ast.Constant):
            return True
        is_simple = isinstance(node, ast.Compare | ast.UnaryOp | ast.BoolOp)
        parts = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
        return is_simple and all(map(self._is_test, parts))

    def _is_use(self, node: ast.AST) -> bool:
        match node:
            case ast.Attribute(ast.Name(self.owner), self.name):
                return True
            case ast.Call(ast.Name(ask), [ast.Name(self.owner), ast.Constant(self.name), *rest]):
                return ask in _ASKING and all(isinstance(one, ast.Constant) for one in rest)
        return False

    def is_alone(self) -> bool:
        """Whether no other name may lead to the attribute, and no other code runs meanwhile."""
        others = [n for n in self.nodes if isinstance(n, ast.Attribute) and n not in self.uses]
        is_generator = any(isinstance(one, ast.Yield | ast.YieldFrom) for one in self.nodes)
        is_aliased = self.owner in self.variables or any(one.attr == self.name for one in others)
        return not (is_generator or is_aliased)

    def is_set_first(self) -> bool:
        """Whether the first statement that names it always sets it, from other things."""
        statements = (one for one in self.function.body if any(map(self._is_use, ast.walk(one))))
        match next(statements):
            case ast.Assign([target], value) if self._is_use(target):
                return not any(map(self._is_use, ast.walk(value)))
        return False

    def is_cache(self) -> bool:
        explained = self.explained()
        explained += [part for test in self.tests if test in explained for part in ast.walk(test)]
        return all(use in explained for use in self.uses)

    def mark_stores(self, is_scratch: bool) -> None:
        for use in self.uses:
            if isinstance(getattr(use, "ctx", None), ast.Store):
                use.value = ast.copy_location(Lazy(use.value), use.value)  # type: ignore[call-arg]
                use.value.is_scratch = is_scratch
