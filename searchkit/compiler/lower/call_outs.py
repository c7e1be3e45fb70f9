"""Calls into Python, for what is pure and has no compiled version.

    bisect(self.marks, x)  ->  box the arguments; call the real `bisect`; check for an int

The shape of the result is guessed from a trial call. A result of another shape teaches the next
translation, and an exception that no compiled handler takes hands the search back to Python.
"""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from searchkit.compiler.bindings import Held
from searchkit.compiler.library import primitives
from searchkit.compiler.lower import arrays, attributes, boxing, calls, copies, outside
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler, Generator
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import Value, boolean
from searchkit.compiler.pure import gives_data
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import crossing, joins, packing
from searchkit.compiler.types.shapes import NEVER, RAW, Known, Record, Scalar, Seq, Shape, options
from searchkit.support.signals import tolerating

Keywords = dict[str, Value]


def of_standard(
    c: Compiler, function: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value:
    """A call of one of Python's or NumPy's pure functions, which must run none of the user's."""
    name = f"{getattr(function, '__name__', 'this function')}()"
    if not gives_data(function):
        raise Refusal(f"{name} gives an object that does not compile", "use findall() or sub()")
    values = [_settled(c, value) for value in (*arguments, *keywords.values())]
    for value in values:
        if kind := copies.user_code_in(value.shape):
            raise Refusal(f"{name} does not compile on {kind}", "pass numbers, strings or tuples")
    guess = _guess(c, function, values, tuple(keywords))
    answer = call(c, function, name, values, tuple(keywords), guess)
    if arrays.is_array(answer) and arrays.is_made_by(name):
        return attributes.send(c, answer, "copy")
    is_list = isinstance(answer.shape, Seq) and answer.shape.kind is list
    return calls.library(c, list, answer) if is_list else answer  # It is new, so it may be changed.


@implements(primitives.call_out)
def _call_out(c: Compiler, function: Value, *arguments: Value) -> Value:
    return of_standard(c, function.constant, arguments, {})


def _settled(c: Compiler, value: Value) -> Value:
    if not isinstance(value.constant, Generator):
        return value
    return calls.library(c, primitives.read_ahead, value)


def call(
    c: Compiler,
    function: object,
    name: str,
    values: Sequence[Value],
    names: tuple[str, ...] = (),
    guess: Shape = NEVER,
) -> Value:
    """Call `function`, which is pure. The last of `values` are passed by `names`."""
    topic = c.place, name
    shape = joins.join(guess, c.unit.lessons.get(topic, NEVER))
    c.unit.call_outs[topic] = None
    c.routine.has_unseen_code |= shape == NEVER  # Nothing that follows the call is compiled.
    boxing.give_way(c)
    objects = [boxing.box(c, value) for value in values]
    if names:
        objects[:0] = boxing.constant(c, function), boxing.constant(c, names)
    answer = boxing.invoke(c, crossing.with_keywords if names else function, objects)
    with c.unless(c.op(f"icmp ne i64 {answer}, 0")), suppress(DeadEnd):
        _catch(c)
    return boxing.unbox(c, answer, shape, topic)


def _catch(c: Compiler) -> None:
    """Go to the handler for the exception that is set, or leave with it."""
    for handler in c.handlers:
        if handler.merge is None or handler.shuffled != c.shuffled:
            break
        # Ctrl-C is for the search, even under a bare `except`.
        kinds = tuple(Exception if kind is BaseException else kind for kind in handler.kinds)
        matches = c.op(f"call i32 @PyErr_ExceptionMatches(i64 {boxing.reference(c, kinds)})")
        c.block, onward = c.fork(boolean(c.op(f"icmp ne i32 {matches}, 0")).only)
        c.do("call void @PyErr_Clear()")
        handler.merge.jump()
        c.block = onward
    c.decline(boxing.FAILED)
    c.block = c.new_block()


def _guess(
    c: Compiler, function: Callable[..., Any], values: list[Value], names: tuple[str, ...]
) -> Shape:
    """The shape of what `function` returns for some made-up arguments of the right types."""
    answers = []
    with tolerating(Exception), warnings.catch_warnings(action="ignore"):
        for arguments in product(*(_examples(c, value) for value in values)):
            with tolerating(Exception):
                answers.append(crossing.with_keywords(function, names, *arguments))
    return crossing.result_shape(answers)


def _examples(c: Compiler, value: Value) -> list[Any]:
    if source := outside.origin(c, value):
        return [c.bindings.fetch(source)]
    return [_example(option) for option in options(joins.frozen(value.shape))]


def _example(shape: Shape) -> Any:
    match shape:
        case Known(value):
            return value.value if isinstance(value, Held) else value
        case Scalar(kind) if kind is str:
            return "1"
        case Scalar(kind):
            number = int(kind in (int, float, bool))
            return crossing.scalar(shape, number, *[0] * (len(shape.leaves) - 1))
        case Seq(kind) if kind in RAW:
            return packing.resequenced(shape, [1])
        case Seq(item=item):
            return packing.resequenced(shape, [_example(one) for one in options(item)[:1]])
        case Record():
            return packing.rebuilt(shape, [_example(item) for item in shape.items])
    return _example(options(shape)[0])
