"""A whole function of the user's as a call into Python, if it does not compile but is pure.

    def heuristic(self, state):                      the refusal names each function that it is in,
        return int(Fraction(state.left, self.pace))  and the nearest that is pure is called out to

`effects/analysis.py` says whether it is.
"""

import sys
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from inspect import isgeneratorfunction
from itertools import count
from types import FunctionType
from typing import Any

from searchkit.compiler.assumptions import IN_PYTHON, SEE_ALL
from searchkit.compiler.bindings import Held
from searchkit.compiler.effects.analysis import Outcome, analysed
from searchkit.compiler.library import primitives
from searchkit.compiler.lower.calls import functions
from searchkit.compiler.lower.data import call_outs, outside
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, Frame, implements
from searchkit.compiler.lower.emit.values import Keywords, Value, is_transient, known
from searchkit.compiler.lower.model import attributes, iteration
from searchkit.compiler.refusal import Fault, Lesson, Place, Refusal
from searchkit.compiler.types.call_out_helpers import listed
from searchkit.compiler.types.shapes import NEVER, Shape, python_type

_MOST_LINES = 20_000


def topic_of(function: FunctionType) -> Hashable:
    return Place.of(function), IN_PYTHON


def lesson_for(refusal: Refusal) -> Lesson | None:
    """The lesson to call in Python the nearest pure function around `refusal`, if any."""
    for c, frame in () if isinstance(refusal, Fault) else refusal.within:
        if frame.dialect.runs_in_python and not frame.parent and _can_run_in_python(c, frame):
            return topic_of(frame.function), (refusal.what, refusal.advice, refusal.place)
    return None


def _can_run_in_python(c: Compiler, frame: Frame) -> bool:
    kinds = (kind for value in frame.arguments.values() for kind in value.shape.kinds)
    has_sets = any(python_type(kind) in (set, frozenset) for kind in kinds)
    is_copyable = not (has_sets or c.unit.assumptions.has_identity)
    return is_copyable and effects_of(c, known(frame.function), [], frame.arguments) is not None


def call(
    c: Compiler, function: FunctionType, arguments: Sequence[Value], keywords: Keywords
) -> Value:
    name, values = f"{function.__name__}()", [*arguments, *keywords.values()]
    why = c.unit.assumptions.learnt[topic_of(function)]
    if (effects := effects_of(c, known(function), arguments, keywords)) is None:
        raise Refusal(*why)
    c.unit.python_helpers[name] = why
    for wrapper in effects.caches:
        c.bindings.called_caches[c.bindings.objects.name(wrapper)] = None

    c.routine.has_unseen_code = True  # Code for a type that it has not yet returned is left out.

    def call_out(callee: Callable[..., Any], *given: Value) -> Value:
        guess: Shape = NEVER
        names = tuple(keywords)
        is_known = (c.place, name) in c.unit.assumptions.learnt
        if not (is_known or effects.caches or SEE_ALL in c.unit.assumptions.lessons):
            guess = call_outs.guess(c, partial(_briefly, callee), given, names)
            if guess != NEVER:
                c.unit.guessing.add(topic_of(c.frame.function))
        return call_outs.call(c, callee, name, given, names, effects.gives, guess)

    if not isgeneratorfunction(function):
        return call_out(function, *values)
    return iteration.run_ahead(c, lambda: call_out(listed, known(function), *values))


class _TooLong(BaseException):
    pass


def _briefly(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    """Call `function` with arguments that were made up, on which it may never end."""
    lines, earlier = count(), sys.gettrace()

    def trace(*_: Any) -> Any:
        if next(lines) > _MOST_LINES:
            raise _TooLong
        return trace

    sys.settrace(trace)
    try:
        return function(*arguments, **keywords)
    except _TooLong:
        raise TimeoutError from None
    finally:
        sys.settrace(earlier)


@implements(primitives.require_pure_generator)
def _require_pure_generator(c: Compiler) -> None:
    """Python raises GeneratorExit in a generator that is abandoned. Compiled code just leaves."""
    frame = c.frame
    if frame.parent or not effects_of(c, known(frame.function), [], frame.arguments):
        what = "this `except` would also run when its generator is abandoned"
        raise Refusal(what, "write `except Exception`")


def effects_of(
    c: Compiler, function: Value, arguments: Sequence[Value], keywords: Keywords
) -> Outcome | None:
    """None if the call may have side effects."""
    if any(is_transient(value.shape) for value in (*arguments, *keywords.values())):
        return None
    shapes = {name: value.shape for name, value in keywords.items()}
    try:
        return analysed(_Lookups(c), function.shape, [value.shape for value in arguments], shapes)
    except DeadEnd:
        return None


class _Lookups:
    """The analysis looks names up as compiled code does, so the same guards keep it true."""

    def __init__(self, c: Compiler) -> None:
        self._c = c

    def name(self, function: FunctionType, name: str) -> Shape:
        return outside.outer_name(self._c, function, name).shape

    def defaults(self, function: FunctionType) -> dict[str, Shape]:
        return {name: one.shape for name, one in functions.defaults_of(self._c, function).items()}

    def part(self, whole: Any, name: str) -> Shape | None:
        return outside.part(self._c, whole, name).shape if hasattr(whole, name) else None

    def field(self, held: Held, name: str) -> Shape | None:
        found = attributes.of_held(self._c, held, name)
        return found and found.shape

    def member(self, kind: type, name: str, after: type | None) -> Any:
        return outside.find_in_class(self._c, kind, name, after)

    def member_shape(self, kind: type, name: str, after: type | None) -> Shape:
        source = outside.member_source(self._c, kind, name, after)
        return outside.take_constant(self._c, source).shape
