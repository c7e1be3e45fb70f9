"""The statements that compile. Any other is refused, with its line."""

import ast
from functools import partial

from searchkit.compiler.effects.lazy_fields import Lazy
from searchkit.compiler.effects.misses import AtAMiss
from searchkit.compiler.front.order import totals_of
from searchkit.compiler.library import cells, primitives
from searchkit.compiler.lower.data import writes
from searchkit.compiler.lower.emit.compiler import Compiler, Frame, Handler, replaced
from searchkit.compiler.lower.emit.flow import Merge, Variable
from searchkit.compiler.lower.emit.values import NONE, Value, integer
from searchkit.compiler.lower.model import attributes, iteration, lazy_fields, objects, operators
from searchkit.compiler.lower.syntax import errors, expressions, names, recovery, set_loops, tallies
from searchkit.compiler.refusal import Place, Refusal

_MOST_TURNS = 2**28
"""A `while` loop of the user's that turns so often goes back to Python, where Ctrl-C works."""

_REFUSED: dict[type, tuple[str, str]] = {
    ast.With: ("`with`", "use `try`, or leave it out"),
    ast.Delete: ("this `del`", "delete one item at a time, and no variable"),
    ast.ClassDef: ("a class within a function", "define it in the module"),
    ast.AsyncFunctionDef: ("`async`", "use a plain function"),
}


def function_body(c: Compiler, frame: Frame) -> Value:
    """Write the body of `frame`, and return what it returns."""
    assert frame.returns
    with c.entered(frame, [*c.active, frame.tree]):
        for name in frame.scope.cells:
            given = [c.variables[frame.number, name]] if name in frame.scope.parameters else []
            with c.within(name):
                c.variables[frame.number, name] = c.library(cells.holding, *given)
        frame.returns.after(lambda: _block(c, frame.tree.body))
    return frame.returns.land()


def _block(c: Compiler, statements: list[ast.stmt]) -> None:
    has_places = c.frame.dialect.has_places
    for statement in statements:
        c.unit.pause()
        if has_places:
            c.place = Place(c.frame.function.__code__.co_filename, statement.lineno)
        if has_places and c.unit.collects_refusals:
            recovery.skip_if_refused(c, statement, partial(_statement, c), partial(_block, c))
        else:
            _statement(c, statement)


def _statement(c: Compiler, node: ast.stmt) -> None:
    frame = c.frame
    if frame.dialect.runs_in_python and tallies.counted(c, node):
        return
    match node:
        case ast.Expr(value):
            expressions.evaluate(c, value)
        case ast.Assign(targets, value):
            result = expressions.evaluate(c, value)
            for target in targets:
                with c.within(target):
                    _assign(c, target, result)
        case ast.If(AtAMiss()):
            with writes.at_a_miss(c), replaced(c, hashing=False):  # A hash may be kept.
                _arm(c, node, node.body)
        case ast.If():
            test = _test(c, node.test)
            write = _arm if test.is_known else _branch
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
            _try(c, node)
        case ast.Delete([ast.Subscript(whole, index)]):
            container, key = expressions.evaluate(c, whole), expressions.evaluate(c, index)
            with c.within(node):
                attributes.send(c, container, "__delitem__", key)
        case ast.Pass() | ast.Nonlocal() | ast.Global():
            pass
        case _:
            usual = "this statement", "move it out of the function"
            what, advice = _REFUSED.get(type(node), usual)
            raise Refusal(f"{what} does not compile", advice)


def _assign(c: Compiler, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name(name):
            names.write(c, name, value)
        case ast.Tuple(targets):
            stars = [n for n, part in enumerate(targets) if isinstance(part, ast.Starred)]
            items = names.unpacked(c, value, len(targets), *stars)
            for part, item in zip(targets, items, strict=True):
                _assign(c, part.value if isinstance(part, ast.Starred) else part, item)
        case ast.Subscript(whole, index):
            container, key = expressions.evaluate(c, whole), expressions.evaluate(c, index)
            with c.within(target):
                attributes.send(c, container, "__setitem__", key, value)
        case ast.Attribute(Lazy() as owner, name):
            lazy_fields.assign(c, owner, name, value)
        case ast.Attribute(owner, name):
            objects.assign(c, expressions.evaluate(c, owner), name, value)


def _test(c: Compiler, node: ast.expr) -> Value:
    return operators.truth(c, expressions.evaluate(c, node))


def _branch(c: Compiler, node: ast.If | ast.Try, statements: list[ast.stmt]) -> None:
    """An arm that the search may never take."""
    if not (statements and c.frame.dialect.has_places) or c.unit.collects_refusals:
        return _arm(c, node, statements)
    is_rare = isinstance(node, ast.Try) or isinstance(statements[-1], ast.Raise)
    recovery.decline_if_rare(c, partial(_arm, c, node, statements), is_rare)


def _arm(c: Compiler, node: ast.stmt, statements: list[ast.stmt]) -> None:
    _block(c, statements)
    names.forget(c, c.frame.scope.dead_after[node])


def _try(c: Compiler, node: ast.Try) -> None:
    if node.finalbody:
        raise Refusal("`finally` does not compile", "put those lines after the `try`")
    done = Merge(c, closes=True)
    handlers = [
        Handler(errors.caught_by(c, clause.type, node.body), Merge(c, closes=True), c.shuffled)
        for clause in node.handlers
    ]
    if vars(node)["yields"] and any(issubclass(GeneratorExit, one.kinds) for one in handlers):
        c.library(primitives.require_pure_generator)

    def body() -> None:
        with replaced(c, handlers=(*handlers, *c.handlers)):
            _block(c, node.body)
        _arm(c, node, node.orelse)

    def handle(merge: Merge | None, clause: ast.ExceptHandler) -> None:
        assert merge
        # Where the body hands the search back, Python may still come here.
        c.routine.has_unseen_code |= c.frame.dialect.runs_in_python and not merge.edges
        merge.land()
        _branch(c, node, clause.body)

    done.after(body)
    for handler, clause in zip(handlers, node.handlers, strict=True):
        done.after(lambda: handle(handler.merge, clause))  # noqa: B023
    done.land()


def _turn(c: Compiler, loop: ast.For | ast.While, broken: Merge) -> None:
    """One turn of the body, up to where `continue` goes."""
    scope, continued = c.frame.scope, Merge(c, closes=True)

    def onward() -> None:
        names.forget(c, scope.dead_before_turn[loop])
        raise continued.jump()

    def out() -> None:
        names.forget(c, scope.dead_after[loop])
        raise broken.jump()

    def body() -> None:
        _block(c, loop.body)
        onward()

    with replaced(c.frame, turns=(onward, out)):
        continued.after(body)
    continued.land()


def _changeable(c: Compiler, loop: ast.For | ast.While) -> frozenset[Variable]:
    frame = c.frame
    return frame.changeable.union((frame.number, name) for name in frame.scope.assigned_in[loop])


def _while(c: Compiler, node: ast.While) -> None:
    broken, ended = Merge(c, closes=True), Merge(c, closes=True)
    names.forget(c, c.frame.scope.dead_before_turn[node])
    fuel = (c.frame.number, f"'turns of {node.lineno}")
    if not c.frame.dialect.counts_are_bounded:
        c.variables[fuel] = integer(str(_MOST_TURNS))

    def turn() -> None:
        c.choose(_test(c, node.test), lambda: None, ended.leave)
        if fuel in c.variables:
            c.variables[fuel] = left = integer(c.op(f"sub i64 {c.variables[fuel].only}, 1"))
            c.check(c.op(f"icmp ne i64 {left.only}, 0"), "a loop seemed endless")
        _turn(c, node, broken)

    def whole() -> None:
        c.changeable = _changeable(c, node)
        c.loop(node, turn, fuel)
        ended.land()
        _arm(c, node, node.orelse)

    broken.after(whole)
    broken.land()
    c.variables.pop(fuel, None)


def _for(c: Compiler, node: ast.For) -> None:
    frame, broken = c.frame, Merge(c, closes=True)
    iterable = expressions.evaluate(c, node.iter)
    names.forget(c, frame.scope.dead_before_turn[node])
    states_order = frame.dialect.uses_primitives or frame.tree.stateless
    totals = None if states_order else totals_of(node, frame.scope)
    shuffled, depth, changeable = c.shuffled, len(c.loops), _changeable(c, node)
    returns = set_loops.SetLoopReturns(c, node.lineno)

    def body(item: Value) -> None:
        with replaced(c, changeable=c.changeable):
            _assign(c, node.target, item)
            if c.shuffled > shuffled and not frame.scope.is_generator:
                returns.turn(lambda: _turn(c, node, broken))
            else:
                _turn(c, node, broken)
        if totals is not None and c.shuffled > shuffled:
            set_loops.require_commuting(c, totals, c.loops[depth:])

    def whole() -> None:
        c.changeable = changeable
        with c.within(node):
            iteration.iterate(c, iterable, body, frame.any_order or totals is not None)
        returns.finish()
        _arm(c, node, node.orelse)

    broken.after(whole)
    broken.land()
