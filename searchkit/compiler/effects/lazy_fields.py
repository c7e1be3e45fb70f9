"""Recognises an attribute that an object works out when it is first asked for.

    if self.code is None:                   if self.code is None:
        self.code = hash(self.cells)   ->       if AtAMiss():
                                                    Lazy(self).code = hash(self.cells)
    return self.code                        return self.code

Compiled code cannot change an object that it has stored. For such an attribute it need not: the
function goes on with a copy that has the value, and works it out again when it is next called.
"""

import ast
from typing import Any

from searchkit.compiler.effects.misses import Entry

_ASKING = ("hasattr", "getattr")


class Lazy(ast.expr):
    """A parameter, where such an attribute of it is set."""

    _fields = ("value",)
    value: ast.Name


def mark_lazy_field(function: ast.FunctionDef) -> None:
    parameters = {one.arg for one in (*function.args.posonlyargs, *function.args.args)}
    stores = {
        (node.value.id, node.attr)
        for node in ast.walk(function)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if isinstance(node.value, ast.Name) and node.value.id in parameters
    }
    if function.name != "__init__":
        any(_LazyField(function, *store).mark() for store in sorted(stores))


class _LazyField(Entry):
    def __init__(self, function: ast.FunctionDef, owner: str, name: str) -> None:
        super().__init__(function, f"{owner}.{name}")
        self.owner, self.name = owner, name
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

    def mark(self) -> bool:
        explained = self.explained()
        explained += [part for test in self.tests if test in explained for part in ast.walk(test)]
        uses: list[Any] = [node for node in self.nodes if self._is_use(node)]
        others = [one for one in self.nodes if isinstance(one, ast.Attribute) and one not in uses]
        is_alone = self.owner not in self.variables and all(one.attr != self.name for one in others)
        is_plain = not any(isinstance(one, ast.Yield | ast.YieldFrom) for one in self.nodes)
        if not (is_alone and is_plain and all(use in explained for use in uses)):
            return False
        misses = self.misses_in_code()
        for use in uses:
            if isinstance(getattr(use, "ctx", None), ast.Store):
                use.value = ast.copy_location(Lazy(use.value), use.value)  # type: ignore[call-arg]
        self.mark_misses(misses, Lazy)
        return True
