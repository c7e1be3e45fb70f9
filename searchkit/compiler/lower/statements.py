"""The statements that compile. Any other is refused, with its line."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from searchkit.compiler.effects.memos import AtAMiss
from searchkit.compiler.front.order import totals_of
from searchkit.compiler.lower import (
    attributes,
    errors,
    expressions,
    iteration,
    operators,
    rarities,
    skipping,
    writes,
)
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import Merge, Variable
from searchkit.compiler.lower.names import assign, forget
from searchkit.compiler.lower.set_loops import SetLoopReturns
from searchkit.compiler.lower.values import NONE, Value, integer
from searchkit.compiler.refusal import Place, Refusal

_MOST_TURNS = 2**28
"""A `while` loop of the user's that turns so often goes back to Python, where Ctrl-C works."""

_REFUSED: dict[type, tuple[str, str]] = {
    ast.Global: ("`global`", "keep what changes in the state; result.stats already counts nodes"),
    ast.With: ("`with`", "use `try`, or leave it out"),
    ast.Delete: ("this `del`", "delete one item at a time, and no variable"),
}


def block(c: Compiler, statements: list[ast.stmt]) -> None:
    for statement in statements:
        c.unit.pause()
        if not c.frame.is_own:
            c.place = Place(c.frame.function.__code__.co_filename, statement.lineno)
        if c.unit.goes_on and not c.frame.is_own:
            skipping.attempt(c, statement, partial(_statement, c, statement))
        else:
            _statement(c, statement)


def _statement(c: Compiler, node: ast.stmt) -> None:
    frame = c.frame
    match node:
        case ast.Expr(value):
            expressions.evaluate(c, value)
        case ast.Assign(targets, value):
            result = expressions.evaluate(c, value)
            for target in targets:
                with c.within(target):
                    assign(c, target, result)
        case ast.If(AtAMiss()):
            with writes.at_a_miss(c):
                arm(c, node, node.body)
        case ast.If():
            test = _test(c, node.test)
            write = arm if test.is_known else branch
            c.choose(test, lambda: write(c, node, node.body), lambda: write(c, node, node.orelse))
        case ast.While():
            _while(c, node)
        case ast.For():
            _for(c, node)
        case ast.Return(value):
            assert frame.returns
            raise frame.returns.jump(expressions.evaluate(c, value) if value else NONE)
        case ast.Continue() | ast.Break():
            assert frame.turns
            frame.turns[isinstance(node, ast.Break)]()
        case ast.Raise():
            raise errors.thrown(c, node)
        case ast.Try():
            errors.attempt(c, node)
        case ast.Delete([ast.Subscript(whole, index)]):
            container, key = expressions.evaluate(c, whole), expressions.evaluate(c, index)
            with c.within(node):
                attributes.send(c, container, "__delitem__", key)
        case ast.Pass() | ast.Nonlocal():
            pass
        case _:
            usual = f"`{type(node).__name__.lower()}`", "move it to __init__"
            what, advice = _REFUSED.get(type(node), usual)
            raise Refusal(f"{what} does not compile", advice)


def _test(c: Compiler, node: ast.expr) -> Value:
    return operators.truth(c, expressions.evaluate(c, node))


def branch(c: Compiler, node: ast.If | ast.Try, statements: list[ast.stmt]) -> None:
    rarities.branch(c, statements, lambda: arm(c, node, statements), isinstance(node, ast.Try))


def arm(c: Compiler, node: ast.stmt, statements: list[ast.stmt]) -> None:
    block(c, statements)
    forget(c, c.frame.scope.dead_after[node])


@contextmanager
def turns(c: Compiler, onward: Callable[[], None], out: Callable[[], None]) -> Iterator[None]:
    frame, outer = c.frame, c.frame.turns
    frame.turns = onward, out
    try:
        yield
    finally:
        frame.turns = outer


def _turn(c: Compiler, loop: ast.For | ast.While, broken: Merge) -> None:
    """One turn of the body, up to where `continue` goes."""
    scope, continued = c.frame.scope, Merge(c, closes=True)

    def onward() -> None:
        forget(c, scope.dead_before_turn[loop])
        raise continued.jump()

    def out() -> None:
        forget(c, scope.dead_after[loop])
        raise broken.jump()

    def body() -> None:
        block(c, loop.body)
        onward()

    with turns(c, onward, out):
        continued.after(body)
    continued.land()


def _changeable(c: Compiler, loop: ast.For | ast.While) -> frozenset[Variable]:
    frame = c.frame
    return frame.changeable.union((frame.number, name) for name in frame.scope.assigned_in[loop])


def _while(c: Compiler, node: ast.While) -> None:
    broken, ended = Merge(c, closes=True), Merge(c, closes=True)
    forget(c, c.frame.scope.dead_before_turn[node])
    fuel = (c.frame.number, f"'turns of {node.lineno}")
    if not c.frame.is_own:
        c.variables[fuel] = integer(str(_MOST_TURNS))

    def turn() -> None:
        c.choose(_test(c, node.test), lambda: None, lambda: iteration.leave(ended))
        if fuel in c.variables:
            c.variables[fuel] = left = integer(c.op(f"sub i64 {c.variables[fuel].only}, 1"))
            c.check(c.op(f"icmp ne i64 {left.only}, 0"), "a loop seemed endless")
        _turn(c, node, broken)

    def whole() -> None:
        c.changeable = _changeable(c, node)
        c.loop(node, turn, fuel)
        ended.land()
        arm(c, node, node.orelse)

    broken.after(whole)
    broken.land()
    c.variables.pop(fuel, None)


def _for(c: Compiler, node: ast.For) -> None:
    frame, broken = c.frame, Merge(c, closes=True)
    iterable = expressions.evaluate(c, node.iter)
    forget(c, frame.scope.dead_before_turn[node])
    totals = None if frame.is_own or frame.tree.stateless else totals_of(node, frame.scope)
    shuffled, depth, changeable = c.shuffled, len(c.loops), _changeable(c, node)
    returns = SetLoopReturns(c, node.lineno)

    def body(item: Value) -> None:
        outer = c.changeable
        try:
            assign(c, node.target, item)
            if c.shuffled > shuffled and not frame.scope.is_generator:
                returns.turn(lambda: _turn(c, node, broken))
            else:
                _turn(c, node, broken)
        finally:
            c.changeable = outer
        if totals is not None and c.shuffled > shuffled:
            iteration.require_commuting(c, totals, c.loops[depth:])

    def whole() -> None:
        c.changeable = changeable
        with c.within(node):
            iteration.iterate(c, iterable, body, frame.any_order or totals is not None)
        returns.finish()
        arm(c, node, node.orelse)

    broken.after(whole)
    broken.land()
