"""`try` and `raise`. An exception is a jump to its handler, or else it is left to Python.

    try:                          the check of the index jumps to the handler
        return grid[row][column]
    except IndexError:
        return WALL

What is called within `try` is inlined, so that its checks can jump too. Compiled code raises only
where it knows that Python does; at any other trouble it declines, and no handler sees that.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from searchkit.compiler.library import primitives
from searchkit.compiler.lower import expressions, statements
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler, Handler
from searchkit.compiler.lower.flow import Merge, Transient
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import inner, known
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import has_own
from searchkit.compiler.types.shapes import Union


@contextmanager
def handled_by(c: Compiler, handlers: tuple[Handler, ...]) -> Iterator[None]:
    outer, c.handlers = c.handlers, handlers
    try:
        yield
    finally:
        c.handlers = outer


@contextmanager
def uncaught(c: Compiler, kind: type = BaseException) -> Iterator[None]:
    """Within this, such exceptions are left to Python, unless a new `try` takes them."""
    with handled_by(c, (Handler((kind,), None, 0), *c.handlers) if c.handlers else ()):
        yield


class Caught(Transient):
    """Stands for an exception, since none is ever made."""


implements(primitives.caught)(lambda c: known(Caught()))


def attempt(c: Compiler, node: ast.Try) -> None:
    if node.finalbody:
        raise Refusal("`finally` does not compile", "put those lines after the `try`")
    done = Merge(c, closes=True)
    handlers = [
        Handler(_kinds(c, clause.type), Merge(c, closes=True), c.shuffled)
        for clause in node.handlers
    ]

    def body() -> None:
        with handled_by(c, (*handlers, *c.handlers)):
            statements.block(c, node.body)
        statements.arm(c, node, node.orelse)

    def handle(merge: Merge | None, clause: ast.ExceptHandler) -> None:
        assert merge
        merge.land()
        statements.branch(c, node, clause.body)

    done.after(body)
    for handler, clause in zip(handlers, node.handlers, strict=True):
        done.after(lambda: handle(handler.merge, clause))  # noqa: B023
    done.land()


def _kinds(c: Compiler, node: ast.expr | None) -> tuple[type, ...]:
    if node is None:
        return (BaseException,)
    named = expressions.evaluate(c, node)
    kinds = tuple(one.constant for one in ([named] if named.is_known else inner(named)))
    kinds = kinds[0] if len(kinds) == 1 and isinstance(kinds[0], tuple) else kinds
    if (
        isinstance(named.shape, Union)
        or not kinds
        or not all(_is_exception(kind) for kind in kinds)
    ):
        raise Refusal("`except` needs classes that are known in advance", "name them there")
    return kinds


def _is_exception(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseException)


def thrown(c: Compiler, node: ast.Raise) -> DeadEnd:
    """The exception itself is never made. Its arguments are worked out, if a handler is near."""
    made = node.exc if isinstance(node.exc, ast.Call) else None
    if node.exc is None or not (c.handlers or c.frame.is_own) or (made and made.keywords):
        return c.decline("an exception was raised")
    kind = expressions.evaluate(c, made.func if made else node.exc).constant
    if not _is_exception(kind) or has_own(kind, "__init__", "__new__"):
        return c.decline("an exception was raised")
    if made and not c.frame.is_own:
        for argument in made.args:
            expressions.evaluate(c, argument)
    return c.throw(kind)
