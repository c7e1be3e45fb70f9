"""Names and attributes that lead out of compiled code, to the objects of Python.

MOVES          ->  known(MOVES), guarded
self.size      ->  a load from the inputs
self.goals += 1, in a kernel  ->  a store to the workspace
"""

import builtins
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from searchkit.compiler import joins
from searchkit.compiler.bindings import Held, Source, data_shape, is_code, is_small_constant
from searchkit.compiler.front.source import is_own
from searchkit.compiler.library.primitives import Primitive
from searchkit.compiler.lower import numbers
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.values import FIXED, Value, known, record
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.shapes import BOOL, BYTE, FLOAT, Scalar, Seq, Shape, Union
from searchkit.problem import Problem

MISSING: Any = object()


class Method(NamedTuple):
    """A function with its first argument."""

    function: Any
    receiver: Any


class Buffer:
    """The kind of a kernel's `bytearray`, which compiled code may write to."""

    _stands_for = ("bytearray",)
    _type = bytearray


def method(function: Value, receiver: Value) -> Value:
    return record(Method, [function, receiver], Method._fields)


def take(
    c: Compiler, source: Source, *, constant: bool = False, is_workspace: bool = False
) -> Value:
    """The object at `source`: compiled in if it is a small `constant`, else handed over."""
    bindings = c.bindings
    if source.key in bindings.inputs:
        return given(c, source, bindings.inputs[source.key].shape)
    try:
        value = source.fetch(bindings.roots)
    except Exception as error:
        raise c.decline(f"{source.key[-1]} cannot be read ({type(error).__name__})") from None
    if is_code(value) or isinstance(value, Primitive) or (constant and is_small_constant(value)):
        bindings.constant(source, value)
        return known(value)
    if isinstance(value, MethodType):
        function = take(c, source.attribute("__func__"))
        return method(function, take(c, source.attribute("__self__"), is_workspace=is_workspace))
    if is_workspace and isinstance(value, bytearray):
        return given(c, source, Seq(Buffer, BYTE))
    try:
        shape = data_shape(value)
    except Refusal as refusal:
        raise Refusal(f"in {source.key[-1]}, {refusal.what}", refusal.advice) from None
    if shape is not None:
        return given(c, source, _with_earlier(shape, bindings.earlier.get(source.key)))
    if isinstance(value, tuple):
        kind, length = type(value), len(value)
        bindings.guard(source, "type", lambda now: type(now) is kind and len(now) == length)
        items = [take(c, source.item(index), constant=constant) for index in range(length)]
        return record(kind, items, getattr(kind, "_fields", ()))
    return known(bindings.hold(source, value, is_workspace and not isinstance(value, Problem)))


def _with_earlier(shape: Shape, earlier: Shape | None) -> Shape:
    """`shape`, widened to serve earlier instances too if that brings no new mix of types."""

    def mixes(whole: Shape) -> int:
        return sum(len(part.options) for part in whole.walk() if isinstance(part, Union))

    if earlier is None or any(isinstance(s, Scalar) and s.bits != 64 for s in shape.walk()):
        return shape
    both = joins.join(shape, earlier)
    return both if mixes(both) <= max(mixes(shape), mixes(earlier)) else shape


def given(c: Compiler, source: Source, shape: Shape) -> Value:
    slot = c.bindings.input(source, shape)
    return Value(shape, c.load(shape.leaves, c.offset("%given", slot.offset), FIXED))


def outer_name(c: Compiler, function: FunctionType, name: str) -> Value:
    """What a name that `function` does not set stands for."""
    free, namespace = function.__code__.co_freevars, function.__globals__
    fetch: Callable[[Any], Any]
    if name in free and function.__closure__:
        cell = function.__closure__[free.index(name)]
        home, fetch = id(cell), lambda _: cell.cell_contents
    else:
        home = id(namespace)
        fetch = lambda _: namespace[name] if name in namespace else getattr(builtins, name)  # noqa: E731
    if is_own(function):
        return known(fetch(None))
    return take(c, Source((home, name), fetch), constant=True)


def find_in_class(c: Compiler, kind: type, name: str, after: type | None = None) -> Any:
    """What the class `kind` itself holds for `name`, or `MISSING`."""
    bases = kind.__mro__[kind.__mro__.index(after) + 1 :] if after else kind.__mro__
    spaces = [vars(base) for base in bases]

    def look(_: object) -> Any:
        for space in spaces:
            if name in space:
                return space[name]
        return MISSING

    found = look(None)
    if not kind.__module__.startswith("searchkit."):
        c.bindings.guard(Source((kind, after, name), look), "member", lambda now: now is found)
    return found


def is_final(held: Held, name: str) -> bool:
    notes = (
        getattr(base, "__annotations__", {}).get(name, "") for base in type(held.value).__mro__
    )
    return any("Final" in str(note) for note in notes)


def field(c: Compiler, held: Held, name: str) -> Value:
    """An attribute that `held` keeps in itself."""
    source = held.source.attribute(name)
    if held.is_workspace and is_final(held, name):
        return take(c, source, constant=True)
    if held.is_workspace and type(getattr(held.value, name)) in (int, float, bool):
        shape, variable = _cell(c, held, name)
        return Value(shape, c.load(shape.leaves, variable))
    return take(c, source, is_workspace=held.is_workspace)


def set_field(c: Compiler, held: Held, name: str, value: Value) -> None:
    if not held.is_workspace or type(getattr(held.value, name, None)) not in (int, float, bool):
        raise Refusal(
            f"this changes the attribute {name}",
            "keep what changes in the state; result.stats already counts nodes",
        )
    shape, variable = _cell(c, held, name)
    if shape != FLOAT and FLOAT in joins.general(value.shape).walk():
        c.facts.stored[*held.source.key, name] = FLOAT
        c.facts.changed()
    else:
        c.store(shape.leaves, numbers.as_rank(c, value, shape).parts, variable)


def _cell(c: Compiler, held: Held, name: str) -> tuple[Shape, str]:
    key, kind = (*held.source.key, name), type(getattr(held.value, name))
    shape = c.facts.stored.get(key, Scalar(kind))
    kinds = (int, float) if shape == FLOAT else (kind,)
    c.bindings.guards.pop((key, "number"), None)
    c.bindings.guard(held.source.attribute(name), "number", lambda now: type(now) in kinds)
    offset = c.bindings.reserve(c.bindings.cells, key, held.source, shape, 8)
    return shape, c.cell(offset, "i8" if shape == BOOL else shape.leaves[0].memory)
