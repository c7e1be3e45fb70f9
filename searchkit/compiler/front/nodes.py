"""The kinds of node that rewriting adds to a syntax tree, and ways to build and walk trees."""

import ast
from collections import Counter
from typing import Any

SIGNS = ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop


class Function(ast.expr):
    """A `def`, a `lambda`, or the inside of a comprehension."""

    _fields = ("args", "body")
    args: ast.arguments
    body: list[ast.stmt]
    name = "<lambda>"
    bound: frozenset[str] = frozenset()
    """The names that its text binds, even in lines that the rewriting drops."""
    stateless = False
    """Whether what it yields for one item cannot depend on the items before."""


class Marked(ast.expr):
    """A variable, on which an earlier pass has left a mark."""

    _fields = ("value",)
    value: ast.Name


class InPlace(ast.BinOp):
    """The operation in `a += b`."""


class ConstantSet(ast.expr):
    """The items of `{1, 2, 3}`. If it `is_folded`, Python has a frozenset of them in the code."""

    _fields = ("items", "is_folded")
    items: ast.expr
    is_folded: bool


class InSet(ast.Compare):
    """`x in {a, b}` or its opposite, with a tuple in the place of the set."""


class Unsupported(ast.expr):
    """Stands for syntax that is refused, if it is ever reached."""

    _fields = ("what",)
    what: str


def children(node: Any) -> list[Any]:
    """As `ast.iter_child_nodes`, less the operators and contexts, and quicker."""
    found = []
    for name in node._fields:
        part = getattr(node, name, None)
        for one in part if type(part) is list else (part,):
            if isinstance(one, ast.AST) and type(one).__base__ not in SIGNS:
                found.append(one)
    return found


def count_names(*trees: ast.AST) -> Counter[str]:
    nodes = list(trees)
    for node in nodes:
        nodes += children(node)
    return Counter(node.id for node in nodes if isinstance(node, ast.Name))


def literal(value: Any) -> ast.Constant:
    return ast.Constant(value)


def call(function: object, *arguments: ast.expr) -> ast.Call:
    return ast.Call(literal(function), list(arguments), [])


def tuple_of(*items: ast.expr) -> ast.Tuple:
    return ast.Tuple(list(items), ast.Load())


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def store(name: str) -> ast.Name:
    return ast.Name(name, ast.Store())


def assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([store(name)], value)


def refused(what: str) -> ast.expr:
    return Unsupported(what)  # type: ignore[arg-type,call-arg]
