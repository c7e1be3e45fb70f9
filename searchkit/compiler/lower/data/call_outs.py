"""Calls into Python, for what is pure and has no compiled version.

    comb(self.size, k)  ->  box the arguments; call the real `comb`; check for an int

The shape of the result is guessed from a trial call. A result of another shape teaches the next
translation, and an exception that no compiled handler takes hands the search back to Python.

Python is given copies, and so is compiled code. So a result may share nothing with an argument that
compiled code can change.
"""

import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from itertools import product
from types import SimpleNamespace
from typing import Any

from searchkit.compiler.bindings import Held
from searchkit.compiler.effects import foreign
from searchkit.compiler.effects.foreign import Gives
from searchkit.compiler.library import primitives
from searchkit.compiler.library.arrays.ndarray import NdArray, copied
from searchkit.compiler.library.collections import HeldDefaultDict
from searchkit.compiler.library.tables import MemoDict
from searchkit.compiler.lower.data import boxing, outside
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, Generator, implements, replaced
from searchkit.compiler.lower.emit.values import Keywords, Transient, Value, boolean
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import call_out_helpers, joins, shapes, unmarshal
from searchkit.compiler.types.inference import array_type, has_own, is_users
from searchkit.compiler.types.shapes import Known, List, Record, Scalar, Seq, Shape, options
from searchkit.signals import tolerating


def of_standard(
    c: Compiler, function: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value:
    """A call of one of Python's or NumPy's pure functions, which must run none of the user's."""
    name = f"{getattr(function, '__name__', 'this function')}()"
    effects = foreign.described(function, len(arguments), keywords)
    assert effects and effects.can_call_out, function
    values = [_drained(c, one) if effects.drains else one for one in arguments]
    values += keywords.values()
    for value in values:
        if kind := _user_code_in(value.shape):
            raise Refusal(f"{name} does not compile on {kind}", "pass numbers, strings or tuples")
    if function in foreign.TEMPLATES:
        _require_plain_template(values)
    names = tuple(keywords)
    return call(c, function, name, values, names, effects.gives, guess(c, function, values, names))


@implements(primitives.call_out)
def _call_out(c: Compiler, function: Value, *arguments: Value) -> Value:
    return of_standard(c, function.constant, arguments, {})


def _require_plain_template(values: list[Value]) -> None:
    """`"{0.name}"` could run a property of the user's."""
    text = values[0].constant
    has_objects = any(is_users(kind) for one in values for kind in joins.general(one.shape).kinds)
    if has_objects and (not isinstance(text, str) or re.search(r"\{[^{}:]*\.", text)):
        raise Refusal("format() may read an attribute of this object", "use an f-string")


def _drained(c: Compiler, value: Value) -> Value:
    is_generator = isinstance(value.constant, Generator)
    return c.library(primitives.read_ahead, value) if is_generator else value


def _user_code_in(shape: Shape) -> str:
    """A name for something in `shape` that Python's own functions may not be given, if any.

    Through it they could run the user's code, change the user's data, or tell that it is a copy.
    """
    for part in joins.frozen(shape).walk():
        thing = part.value if isinstance(part, Known) else part.kind
        thing = thing.value if isinstance(thing, Held) else thing
        if isinstance(thing, Transient):
            return "a generator or a lambda"
        if not isinstance(part, Known) or not callable(thing):
            kind = type(thing) if isinstance(part, Known) else thing
            if not _is_plain_data(kind):
                return f"a value of type {getattr(kind, '_type', kind).__name__}"
        elif not (isinstance(thing, type) and not is_users(thing)):
            return "a function"
    return ""


def _is_plain_data(kind: type) -> bool:
    if issubclass(kind, HeldDefaultDict | MemoDict | SimpleNamespace):
        return False
    has_special = has_own(kind) or has_own(kind, "__str__", "__repr__", "__format__")
    return not is_users(kind) or (issubclass(kind, tuple | Enum | list | dict) and not has_special)


def call(
    c: Compiler,
    function: object,
    name: str,
    values: Sequence[Value],
    names: tuple[str, ...],
    gives: Gives | None,
    guessed: Shape,
) -> Value:
    """Call `function`, which is pure. The last of `values` are passed by `names`.

    `gives` is None if the result shares nothing with `values`, but is not known to be new.
    """
    topic = c.place, name
    shape = joins.join(guessed, c.unit.assumptions.learnt.get(topic, shapes.NEVER))
    c.routine.call_outs.append(topic)
    c.routine.has_unseen_code |= shape in (shapes.NEVER, Known(None))  # It stands for no result.
    given = [value.shape for value in values if not outside.origin(c, value)]
    if _may_share(shape, gives) and any(_may_change(c, one, gives) for one in given):
        raise Refusal(
            f"{name} may give a view or a part of a list or an array that this code changes",
            "take the items one by one, or change a copy",
        )
    c.reads += joins.sites_in(given)
    boxing.run_signal_handlers(c)
    with replaced(c, rounds=_may_round(function, shape, gives)):
        objects = [boxing.box(c, value) for value in values]
    if names:
        objects[:0] = boxing.constant(c, function), boxing.constant(c, names)
    answer = boxing.invoke(c, call_out_helpers.with_keywords if names else function, objects)
    with c.unless(c.op(f"icmp ne i64 {answer}, 0")), suppress(DeadEnd):
        _catch(c)
    result = boxing.unbox(c, answer, shape, topic)
    return _changeable(c, result) if gives in (Gives.NEW, Gives.ITEMS) else result


def _may_share(result: Shape, gives: Gives | None) -> bool:
    """Whether something that can change may be in both the result and the arguments."""
    if gives is Gives.ITEMS:
        return any(joins.can_change(part) for part in _inner_parts(result))
    return gives in (Gives.PART, Gives.ALIAS) and joins.can_change(result)


def _may_change(c: Compiler, argument: Shape, gives: Gives | None) -> bool:
    """Whether compiled code could change what a result shares with `argument`."""
    shared = [argument] if gives is Gives.ALIAS else _inner_parts(argument)
    is_written = joins.has_array(argument) and c.unit.writes_arrays.read()
    return is_written or any(part.sites for part in shared)


def _inner_parts(shape: Shape) -> Iterator[Shape]:
    """The shapes of a container's items. An array holds only numbers."""
    for option in options(joins.general(shape)):
        if isinstance(option, Seq | List):
            yield option.item
        elif isinstance(option, Record) and hasattr(option.kind, "_type"):
            yield from (row.item for row in option.items if isinstance(row, Seq | List))
        elif isinstance(option, Record) and option.kind is not NdArray:
            yield from option.items


def _may_round(function: object, result: Shape, gives: Gives | None) -> bool:
    """Whether the answer may depend on how an array lies in memory, as a sum of floats does."""
    if foreign.described(function) is None:
        return True
    return float in result.kinds and gives in (Gives.NEW, Gives.ITEMS)


def _changeable(c: Compiler, new: Value) -> Value:
    """A list or an array that Python has just made, as one that compiled code may change."""
    if new.is_array:
        return c.library(copied, new)
    is_list = isinstance(new.shape, Seq) and new.shape.kind is list
    return c.library(list, new) if is_list else new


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


def guess(
    c: Compiler, function: Callable[..., Any], values: Sequence[Value], names: tuple[str, ...]
) -> Shape:
    """The shape of what `function` returns for some made-up arguments of the right types."""
    answers = []
    with tolerating(Exception), warnings.catch_warnings(action="ignore"):
        for arguments in product(*(_examples(c, value) for value in values)):
            with tolerating(Exception):
                answers.append(call_out_helpers.with_keywords(function, names, *arguments))
    return call_out_helpers.result_shape(answers)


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
            return call_out_helpers.scalar(shape, number, *[0] * (len(shape.leaves) - 1))
        case Seq(kind) if kind in shapes.RAW:
            return unmarshal.resequenced(shape, [1])
        case Seq(item=item):
            return unmarshal.resequenced(shape, [_example(one) for one in options(item)[:1]])
        case Record(kind) if kind is NdArray:
            item, axes = array_type(shape)
            return sys.modules["numpy"].ones((1,) * axes, item.dtype)
        case Record():
            return unmarshal.rebuilt(shape, [_example(item) for item in shape.items])
    return _example(options(shape)[0])
