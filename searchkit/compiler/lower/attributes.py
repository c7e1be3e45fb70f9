"""Attribute look-up, in Python's order: properties, the object's own fields, then its class.

state.blank        ->  a field of the record
self.distance      ->  the function, paired with `self`
cells.index        ->  the library's version for lists, paired with `cells`
"""

from array import array
from enum import Enum
from functools import cached_property
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from searchkit.compiler.bindings import Held, Source
from searchkit.compiler.library import numbers as number_library
from searchkit.compiler.library import primitives, sequences, strings
from searchkit.compiler.lower import calls, objects, outside
from searchkit.compiler.lower import sequences as lowered_sequences
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.outside import MISSING, find_in_class, method
from searchkit.compiler.lower.values import Value, inner, integer, known, opened
from searchkit.compiler.marshal import members
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.shapes import Known, Record, Scalar, options

_METHODS: dict[type, type] = {
    str: strings.String,
    tuple: sequences.Frozen,
    bytes: sequences.Frozen,
    array: sequences.Readable,
    list: sequences.Mutable,
    bytearray: sequences.Mutable,
    int: number_library.Integer,
    float: number_library.Real,
}


def attribute(c: Compiler, value: Value, name: str, after: type | None = None) -> Value:
    """`value.name`; or, through `super()`, what the classes `after` one have for it."""

    def look(option: Value) -> Value:
        found = lookup(c, option, name, after)
        if found is None:
            raise calls.mistyped(c, f".{name} of {{}}", option)
        return found

    return c.split(value, look)


def special(c: Compiler, value: Value, name: str, *arguments: Value) -> Value | None:
    """Call the special method `name` of `value`, if its class has one that can be compiled."""
    if isinstance(value.constant, type | ModuleType):
        return None
    found = _of_class(c, value, calls.type_of(value), name)
    answer = found and calls.call(c, found, arguments, {})
    if answer and answer.is_known and answer.constant is NotImplemented:
        return None
    if answer and Known(NotImplemented) in options(answer.shape):
        raise Refusal(f"{name} returns NotImplemented for some values", "decide by type alone")
    return answer


def send(c: Compiler, value: Value, name: str, *arguments: Value) -> Value:
    """Call a special method that `value` must have."""

    def apply(option: Value) -> Value:
        answer = special(c, option, name, *arguments)
        if answer is None:
            raise calls.mistyped(c, f"{name} of {{}}", option)
        return answer

    return c.split(value, apply)


def lookup(c: Compiler, value: Value, name: str, after: type | None = None) -> Value | None:
    constant, kind = value.constant, calls.type_of(value)
    if isinstance(constant, type | ModuleType):
        if not hasattr(constant, name):
            return None
        source = Source((constant,), lambda _: constant)
        return outside.take(c, source.attribute(name), constant=True)
    own = None if after else _own(c, value, kind, name)
    return own or _of_class(c, value, kind, name, after)


def _own(c: Compiler, value: Value, kind: type, name: str) -> Value | None:
    constant = value.constant
    if name == "__class__":
        return known(kind)
    if isinstance(constant, objects.Draft):
        return c.variables.get((constant.number, name))
    if isinstance(constant, Held):
        member = find_in_class(c, kind, name)
        is_field = name in getattr(constant.value, "__dict__", ()) and type(member) is not property
        if is_field or isinstance(member, cached_property | MemberDescriptorType):
            return outside.field(c, constant, name)
        if not kind.__module__.startswith("searchkit.") and type(member) is not property:
            c.bindings.guard(constant.source, name, lambda now: name not in _names(now))
        return None
    if issubclass(kind, Enum):
        return _of_member(c, value, kind, name)
    value = opened(c, value) if isinstance(constant, tuple | dict | range) else value
    if isinstance(value.shape, Record) and name in value.shape.names:
        return inner(value)[value.shape.names.index(name)]
    return None


def _names(value: object) -> Any:
    return getattr(value, "__dict__", ())


def _of_member(c: Compiler, value: Value, kind: type[Enum], name: str) -> Value | None:
    if name not in ("name", "value") and not all(name in vars(one) for one in kind):
        return None
    if value.is_known:
        return known(getattr(value.constant, name))
    table = tuple(getattr(one, name) for one in members(kind))
    return lowered_sequences.peek(c, known(table), integer(value.only))


def _of_class(
    c: Compiler, value: Value, kind: type, name: str, after: type | None = None
) -> Value | None:
    if isinstance(value.constant, dict | range):
        value = opened(c, value)
    if isinstance(value.shape, Record):
        kind = value.shape.kind
    member = find_in_class(c, kind, name, after)
    if isinstance(member, property | cached_property):
        getter = member.fget if isinstance(member, property) else member.func
        return calls.library(c, getter, value)
    if isinstance(member, classmethod | staticmethod) and name != "__new__":
        function = known(member.__func__)
        return method(function, known(kind)) if isinstance(member, classmethod) else function
    if name == "_replace" and issubclass(kind, tuple):
        return method(known(primitives.replace), value)
    is_function = isinstance(member, FunctionType) or hasattr(member, "cache_info")
    if is_function and member.__module__ not in ("enum", "typing"):
        if calls.is_generated(member):
            return None
        return method(known(member), value)
    if isinstance(member, primitives.Primitive):
        return method(known(member), value)
    if name == "__init__":
        return method(known(object.__init__), value)
    if member is not MISSING and not hasattr(member, "__get__"):
        source = Source((kind,), lambda _: kind).attribute(name)
        return (
            None
            if member is None and name.startswith("__")
            else outside.take(c, source, constant=True)
        )
    return _of_library(c, value, kind, name)


def _of_library(c: Compiler, value: Value, kind: type, name: str) -> Value | None:
    kind = getattr(kind, "_type", kind) if not isinstance(value.shape, Record) else kind
    if isinstance(value.shape, Scalar) and value.shape.dtype:
        return None
    for base, methods in _METHODS.items():
        function = getattr(methods, name, None)
        if issubclass(kind, base) and isinstance(function, FunctionType) and hasattr(base, name):
            if issubclass(kind, Enum):
                value = calls.plain(c, value)
            return method(
                known(function),
                lowered_sequences.spelt(c, value) if base is str and not value.is_known else value,
            )
    return None


def assign(c: Compiler, target: Value, name: str, value: Value) -> None:
    """`target.name = value`."""

    def change(option: Value) -> None:
        if isinstance(option.constant, Held):
            outside.set_field(c, option.constant, name, value)
        elif find_in_class(c, calls.type_of(option), "__setattr__") is not object.__setattr__:
            raise Refusal(f"this changes the attribute {name}", "make a new object instead")
        else:
            objects.set_attribute(c, option, known(name), value)

    c.split(target, change)
