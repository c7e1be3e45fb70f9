"""Operators and truth on values of any shape: folded, sent to `numbers`, or left to a method.

known(2) * known(3)   ->  known(6)
a_set | another       ->  the library's `__or__`, inlined
"""

import operator
from collections.abc import Callable
from enum import Enum, Flag
from types import FunctionType, UnionType
from typing import Any

from searchkit.compiler.cache.sources import Missing
from searchkit.compiler.library.arrays.ndarray import store_in_place
from searchkit.compiler.library.sequences import includes
from searchkit.compiler.lower.data import call_outs, enums, numbers, numpy_calls, outside
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type
from searchkit.compiler.lower.emit.values import NONE, Value, boolean, known, record
from searchkit.compiler.lower.model import attributes
from searchkit.compiler.types.inference import is_data, is_inert
from searchkit.compiler.types.shapes import Record
from searchkit.signals import pass_on_signal

_LONGEST_RECORD = 8


def folded(c: Compiler, function: Callable[..., Any], *values: Value) -> Value | None:
    """`function` of constants, worked out now. A new list is left to run time: it may change."""
    if not all(v.is_known and is_data(v.constant) and is_inert(v.constant) for v in values):
        return None
    if any(isinstance(v.constant, range) and v.constant[2**16 :] for v in values):
        return None  # To list a long range here would pass any limit of time or memory.
    try:
        answer = function(*(value.constant for value in values))
    except Exception as error:
        pass_on_signal(error)
        raise c.throw(type(error)) from None
    return known(answer) if _is_frozen(answer) else None


def _is_frozen(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) <= 1024 and all(map(_is_frozen, value))
    return value is None or isinstance(value, int | float | complex | str | bytes | range | Enum)


@for_each_type
def truth(c: Compiler, value: Value) -> Value:
    """`bool(value)`."""
    constant = value.constant
    if value.is_known and (is_inert(constant) or type(constant) in (tuple, list, dict)):
        return known(constant is NotImplemented or bool(constant))
    value = enums.plain(c, value)
    if numbers.is_number(value):
        return numbers.truth(c, value)
    for name in ("__bool__", "__len__"):
        if answer := attributes.special(c, value, name):
            return truth(c, answer)
    kind = value.type
    if not issubclass(kind, Enum) and (hasattr(kind, "__bool__") or hasattr(kind, "__len__")):
        raise c.mistyped("the truth of {}", value)
    return known(True)


def negation(c: Compiler, value: Value) -> Value:
    value = truth(c, value)
    return known(not value.constant) if value.is_known else boolean(c.op(f"xor i1 {value.only}, 1"))


@for_each_type
def unary(c: Compiler, name: str, value: Value) -> Value:
    if answer := folded(c, getattr(operator, name), value):
        return answer
    value = _operand(c, value)
    if numbers.is_number(value):
        return numbers.unary(c, name, value)
    if answer := in_numpy(c, name, value):
        return answer
    if answer := attributes.special(c, value, f"__{name}__"):
        return answer
    raise c.mistyped("this sign on {}", value)


@for_each_type
def binary(c: Compiler, name: str, a: Value, b: Value, in_place: bool = False) -> Value:
    if answer := folded(c, getattr(operator, f"__{name}__"), a, b):
        return answer
    if name == "or" and all(_is_class(one.constant) for one in (a, b)) and not a == b == NONE:
        return known(a.constant | b.constant)
    if answer := in_numpy(c, name, a, b):
        return _stored_in(c, a, answer) if in_place and a.is_array else answer
    a = _operand(c, a)
    if name == "mod" and a.type is str:
        return call_outs.of_standard(c, operator.mod, [a, b], {})
    b = _operand(c, b)
    if numbers.is_number(a) and numbers.is_number(b):
        return numbers.binary(c, name, a, b)
    if name == "add" and _concatenate(c, a, b):
        items = a.inner() + b.inner()
        if len(items) <= _LONGEST_RECORD:
            return record(tuple, items)
    reflected = f"__r{name}__"
    ways = [(a, f"__i{name}__", b)] * in_place
    ways += [(b, reflected, a)] * _goes_first(b, a, reflected) + [(a, f"__{name}__", b)]
    ways += [(b, reflected, a)] * (a.type is not b.type)
    for way in ways:
        if answer := attributes.special(c, *way):
            return answer
    raise c.mistyped("this operator on {} and {}", a, b)


def _is_class(constant: object) -> bool:
    """Or what else may be in `int | str | None`, as `isinstance` is given."""
    is_plain = isinstance(constant, type) and type(constant).__or__ is type.__or__
    return is_plain or isinstance(constant, UnionType) or constant is None


def in_numpy(c: Compiler, name: str, *values: Value) -> Value | None:
    """The operator `name`, if an array is among its operands."""
    is_format = name == "mod" and values[0].type is str
    if is_format or not any(value.is_array for value in values):
        return None
    return numpy_calls.called(c, getattr(operator, f"__{name}__"), *values)


def _stored_in(c: Compiler, array: Value, answer: Value) -> Value:
    return c.split(answer, lambda option: c.library(store_in_place, array, option))


def _operand(c: Compiler, value: Value) -> Value:
    if issubclass(value.type, Flag):
        raise c.mistyped("an operator on {}", value, advice="use plain ints as the bits")
    return enums.plain(c, value)


def _goes_first(right: Value, left: Value, name: str) -> bool:
    """Whether the right operand's own method `name` comes before the left's, as Python has it."""
    mine, theirs = right.type, left.type
    method = getattr(mine, name, None)
    if not isinstance(method, FunctionType) or method is getattr(theirs, name, None):
        return False
    return issubclass(mine, theirs) or theirs in (tuple, list, str, bytes)


def _concatenate(c: Compiler, a: Value, b: Value) -> bool:
    """Whether `a + b` just joins two rows of fields."""
    return (
        is_short_tuple(a)
        and is_short_tuple(b)
        and outside.find_in_class(c, a.type, "__add__") is tuple.__add__
        and outside.find_in_class(c, a.type, "__iadd__") is Missing
        and outside.find_in_class(c, b.type, "__radd__") is Missing
    )


def is_short_tuple(value: Value) -> bool:
    """Whether `value` is a tuple in registers, whose items are plainly its fields."""
    return isinstance(value.shape, Record) and all(
        getattr(value.shape.kind, name, None) is getattr(tuple, name)
        for name in ("__iter__", "__getitem__", "__len__")
    )


def contains(c: Compiler, container: Value, item: Value) -> Value:
    def apply(whole: Value) -> Value:
        if answer := folded(c, operator.contains, whole, item):
            return answer
        if isinstance(whole.constant, type):
            return c.split(item, lambda option: _is_member(c, whole.constant, option))
        whole = enums.plain(c, whole)
        answer = attributes.special(c, whole, "__contains__", item)
        return truth(c, answer or c.library(includes, whole, item))

    return c.split(container, apply)


def _is_member(c: Compiler, kind: type, item: Value) -> Value:
    """`item in SomeEnum`. For anything but its members, versions of Python differ."""
    if not issubclass(kind, Enum) or issubclass(kind, Flag) or item.type is not kind:
        raise c.mistyped("looking for {} in a class", item, advice="use isinstance")
    return known(True)
