"""Works out a function's variables, and where each stops mattering.

total = 0
for x in xs:        # before each turn only `total` is live, so `x` and `y` are not carried
    y = x * x
    total += y
"""

import ast
from collections.abc import Iterator
from functools import cache

from searchkit.compiler.front.nodes import Function, children

Names = frozenset[str]

_LEAVES = Function, ast.Name, ast.Constant
_CONSUMERS = {
    *("all", "any", "bytes", "dict", "extend", "frozenset", "join", "list", "max", "min", "next"),
    *("set", "sort", "sorted", "sum", "tuple", "update"),
}
"""Calls that are done with a generator or lambda when they return. Were one of these names
something else, a variable would be forgotten too soon, and its use refused."""


class Scope:
    """The variables of one `Function`."""

    def __init__(self, function: Function) -> None:
        nodes = [node for statement in function.body for node in own_nodes(statement)]
        self.parameters = [
            node.arg for node in own_nodes(function.args) if isinstance(node, ast.arg)
        ]
        shared = {n for node in nodes if isinstance(node, ast.Nonlocal) for n in node.names}
        self.globals = {n for node in nodes if isinstance(node, ast.Global) for n in node.names}
        self.names = function.bound.union(self.parameters, written(nodes)) - shared - self.globals
        self.is_generator = any(isinstance(node, ast.Yield) for node in nodes)
        self.has_loop = any(isinstance(node, ast.For | ast.While | Function) for node in nodes)
        self.shares: bool = bool(shared) or any(
            scope_of(node).shares for node in nodes if isinstance(node, Function)
        )
        """Whether it, or a function within it, has `nonlocal` variables."""
        self.free: Names = (_read(nodes) | shared) - self.names
        within = list(ast.walk(function))[1:] if self.shares else []
        recurses = any(isinstance(n, Function) and n.name in scope_of(n).free for n in within)
        assigned = {name for n in within if isinstance(n, ast.Nonlocal) for name in n.names}
        self.assigned_within = sorted(self.names & assigned)
        self.cells = self.assigned_within if recurses else []
        """Those that a recursion assigns. They live in memory, so that it need not be inlined."""
        self.dead_after: dict[ast.AST, list[str]] = {}
        """For each statement, the variables that are not read again."""
        self.dead_before_turn: dict[ast.AST, list[str]] = {}
        self.assigned_in: dict[ast.AST, Names] = {}
        """For each loop, the variables that it sets."""

        prompt = {id(inner) for node in nodes for inner in _consumed(node)}
        lasting = [node for node in nodes if isinstance(node, Function) and id(node) not in prompt]
        self._pinned = _read(lasting) | set(self.cells)
        if "super" in self.free or function.name in ("__init__", "__post_init__"):
            self._pinned |= set(function_parameters(function)[:1])
        self._loops: list[tuple[Names, Names]] = []
        self._before(function.body, frozenset())

    def _before(self, statements: list[ast.stmt], live: Names) -> Names:
        """What is live before `statements`, given what is `live` after them."""
        for statement in reversed(statements):
            live = self._statement(statement, live)
        return live

    def _statement(self, node: ast.stmt, after: Names) -> Names:
        self.dead_after[node] = self._dead(after)
        match node:
            case ast.If():
                arms = self._before(node.body, after) | self._before(node.orelse, after)
                return _through(node.test, arms)
            case ast.For():
                return _through(node.iter, self._loop(node, node.target, after))
            case ast.While():
                return self._loop(node, node.test, after)
            case ast.Try():
                return self._attempt(node, after)
            case ast.Break():
                return self._loops[-1][1]
            case ast.Continue():
                return self._loops[-1][0]
            case ast.Return() | ast.Raise():
                return _through(node, frozenset())
        return _through(node, after)

    def _attempt(self, node: ast.Try, after: Names) -> Names:
        """What a handler needs is live all through the body."""
        needed = frozenset().union(*(self._before(clause.body, after) for clause in node.handlers))
        needed |= _read([part for one in node.handlers if one.type for part in own_nodes(one.type)])
        outer, onward = self._pinned, self._before(node.orelse, after)
        self._pinned |= needed
        live = self._before(node.body, onward) | needed
        self._pinned = outer
        return live

    def _loop(self, node: ast.For | ast.While, head: ast.expr, after: Names) -> Names:
        ending = self._before(node.orelse, after)
        live: Names = frozenset()
        while True:
            self._loops.append((live, after))
            body = self._before(node.body, live)
            self._loops.pop()
            if isinstance(node, ast.For):
                now = _through(head, body) | ending | _read(own_nodes(node.iter))
            else:
                now = _through(head, body | ending)
            if now == live:
                self.dead_before_turn[node] = self._dead(live)
                self.assigned_in[node] = written(own_nodes(node))
                return live
            live = now

    def _dead(self, live: Names) -> list[str]:
        return list(self.names - live - self._pinned)


@cache
def scope_of(function: Function) -> Scope:
    return Scope(function)


def function_parameters(function: Function) -> list[str]:
    """The names that positional arguments go to."""
    return [argument.arg for argument in (*function.args.posonlyargs, *function.args.args)]


def own_nodes(root: ast.AST) -> list[ast.AST]:
    """`root` and all within it, but not within a nested function."""
    nodes = [root]
    for node in nodes:
        if not isinstance(node, _LEAVES):
            nodes += children(node)
    return nodes


def _through(node: ast.AST, after: Names) -> Names:
    """What is live before `node`. Its parts are gone through from the last that is evaluated."""
    match node:
        case ast.Name(name, context):
            return after | {name} if isinstance(context, ast.Load) else after - {name}
        case Function():
            return after | _read([node])
        case ast.IfExp(test, yes, no):
            return _through(test, _through(yes, after) | _through(no, after))
        case ast.NamedExpr(target, value):
            return _through(value, _through(target, after))
        case ast.Assign(targets, value):
            parts: list[ast.AST] = [value, *targets]
        case _:
            parts = children(node)
    for part in reversed(parts):
        after = _through(part, after)
    return after


def written(nodes: list[ast.AST]) -> Names:
    return frozenset(n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load)


def _read(nodes: list[ast.AST] | list[Function]) -> Names:
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, Function):
            names |= scope_of(node).free
            names |= _read(own_nodes(node.args))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names.add(node.id)
    return frozenset(names)


def _consumed(node: ast.AST) -> Iterator[ast.AST]:
    """The functions that `node` is done with once it has been evaluated."""
    if not isinstance(node, ast.Call):
        return
    match node.func:
        case ast.Name(name) | ast.Attribute(attr=name):
            pass
        case ast.Constant(value):
            name = getattr(value, "__name__", "")
        case _:
            return
    if name in _CONSUMERS:
        for argument in (*node.args, *(keyword.value for keyword in node.keywords)):
            yield argument.func if isinstance(argument, ast.Call) else argument
