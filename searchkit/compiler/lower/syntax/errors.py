"""`try` and `raise`. An exception is a jump to its handler, or else it is left to Python.

    try:                          the check of the index jumps to the handler
        return grid[row][column]
    except IndexError:
        return WALL

What is called within `try` is inlined, so that its checks can jump too. Compiled code raises only
where it knows that Python does; at any other trouble it declines, and no handler sees that.
"""

import ast

from searchkit.compiler.library import primitives
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.values import Transient, known
from searchkit.compiler.lower.syntax import expressions, names
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import has_own
from searchkit.compiler.types.shapes import Union


class Caught(Transient):
    """Stands for an exception, since none is ever made."""


implements(primitives.caught)(lambda c: known(Caught()))


def caught_by(c: Compiler, node: ast.expr | None, body: list[ast.stmt]) -> tuple[type, ...]:
    """Python evaluates `node` only at an exception in `body`, so the moment must not matter."""
    if node is None:
        return (BaseException,)
    used = [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]
    may_change = any(names.may_change(c, name, [node, *body]) for name in used)
    before = len(c.effects)
    named = expressions.evaluate(c, node)
    if may_change or c.effects[before:]:
        raise Refusal("`except` needs classes that cannot change in its `try`", "name them there")
    kinds = tuple(one.constant for one in ([named] if named.is_known else named.inner()))
    kinds = kinds[0] if len(kinds) == 1 and isinstance(kinds[0], tuple) else kinds
    if isinstance(named.shape, Union) or not kinds or not all(map(_is_exception, kinds)):
        raise Refusal("`except` needs classes that are known in advance", "name them there")
    return kinds


def _is_exception(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseException)


def _may_have_effects(node: ast.AST) -> bool:
    """Whether it has a call, other than those that stand for f-strings and displays."""
    calls = (part for part in ast.walk(node) if isinstance(part, ast.Call))
    return not all(isinstance(call.func, ast.Constant) for call in calls)


def thrown(c: Compiler, node: ast.Raise) -> DeadEnd:
    """The exception itself is never made. Its arguments are worked out, if a handler is near."""
    call = node.exc if isinstance(node.exc, ast.Call) else None
    is_made = c.frame.dialect.runs_in_python
    if is_made and call and any(map(_may_have_effects, [*call.args, *call.keywords])):
        c.routine.has_unseen_code = True
    if node.exc is None or (is_made and not c.handlers) or (call and call.keywords):
        return c.decline("an exception was raised")
    kind = expressions.evaluate(c, call.func if call else node.exc).constant
    if not _is_exception(kind) or has_own(kind, "__init__", "__new__"):
        return c.leave_to_python("an exception was raised")
    if call and is_made:
        for argument in call.args:
            expressions.evaluate(c, argument)
    return c.throw(kind)
