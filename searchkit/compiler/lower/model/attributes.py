"""Attribute look-up, in Python's order: properties, the object's own fields, then its class.

state.blank        ->  a field of the record
self.distance      ->  the function, paired with `self`
cells.index        ->  the library's version for lists, paired with `cells`
"""

import dataclasses
from array import array
from collections import namedtuple
from collections.abc import Callable
from contextlib import nullcontext
from enum import Enum
from functools import _lru_cache_wrapper, cached_property, partialmethod, singledispatchmethod
from types import FunctionType, MemberDescriptorType, ModuleType

from searchkit.compiler.assumptions import FILLS_PROPERTIES, READS_LINKS
from searchkit.compiler.bindings import Held
from searchkit.compiler.cache.sources import Missing
from searchkit.compiler.effects.foreign import can_call_out
from searchkit.compiler.front.source import is_generated
from searchkit.compiler.library import builtins, dicts, primitives, strings
from searchkit.compiler.library import numbers as number_library
from searchkit.compiler.library import sequences as sequence_library
from searchkit.compiler.library.collections import HeldDefaultDict
from searchkit.compiler.lower.data import enums, lists, outside, sequences, writes
from searchkit.compiler.lower.data.outside import find_in_class, method
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type
from searchkit.compiler.lower.emit.values import Draft, Value, is_stand_in, known
from searchkit.compiler.refusal import FIRST_USE, NO_LINKS, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import has_own
from searchkit.compiler.types.shapes import ABSENT, SPARE, UNSTORED, Known, Record, options
from searchkit.signals import tolerating
from searchkit.support.origin import is_ours, is_shipped
from searchkit.support.read_only import PLAIN

_STORING = (cached_property, MemberDescriptorType)
_MADE_METHODS = (partialmethod, singledispatchmethod)
_COMPARING = ("__hash__", "__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")
"""Sets, dicts and sorts call these as often as they like."""
_IN_PLACE = ("__iadd__", "__imul__", "__ior__", "__iand__", "__isub__", "__ixor__")
_TUPLE_FIELD = type(vars(namedtuple("_Any", "field"))["field"])
_METHODS: dict[type, type] = {
    str: strings.String,
    tuple: sequence_library.Frozen,
    bytes: sequence_library.Frozen,
    array: sequence_library.Readable,
    list: sequence_library.Mutable,
    bytearray: sequence_library.Mutable,
    int: number_library.Integer,
    float: number_library.Real,
}


@for_each_type
def attribute(c: Compiler, value: Value, name: str, after: type | None = None) -> Value:
    """`value.name`; or, through `super()`, what the classes `after` one have for it."""
    found = lookup(c, value, name, after)
    if found is None and not after and has_own(value.type, "__getattr__"):
        found = _of_getattr(c, value, name)
    if found is None:
        raise c.mistyped(f".{name} of {{}}", value)
    return found


def _of_getattr(c: Compiler, value: Value, name: str) -> Value | None:
    is_absent = find_in_class(c, value.type, name) is Missing
    return send(c, value, "__getattr__", known(name)) if is_absent else None


def if_there(
    c: Compiler, value: Value, name: str, use: Callable[[Value], Value], otherwise: Value
) -> Value:
    """`use(value.name)`; or `otherwise`, where Python would find no such attribute."""
    kind, constant = value.visible_type, value.constant
    if is_stand_in(kind):
        raise Refusal("the attributes of a generator, a lambda or an exception are not known")
    if isinstance(constant, type | ModuleType):
        if not hasattr(constant, name):
            c.bindings.guard(f"not hasattr({c.bindings.objects.name(constant).text}, {name!r})")
            return otherwise
    elif all(find_in_class(c, kind, one) is Missing for one in (name, "__getattr__")):
        own = _own(c, value, kind, name) or Value(ABSENT)
        return c.split(own, lambda one: otherwise if one.shape == ABSENT else use(one))
    elif (
        outside.is_trusted(kind)
        and not isinstance(constant, Held)
        and callable(getattr(kind, name))
    ):
        return use(lookup(c, value, name) or method(known(getattr(kind, name)), value))
    with c.uncaught(AttributeError):
        return use(attribute(c, value, name))


def special(c: Compiler, value: Value, name: str, *arguments: Value) -> Value | None:
    """Call the special method `name` of `value`, if its class has one that can be compiled."""
    if isinstance(value.constant, type | ModuleType):
        return None
    found = _of_class(c, value, value.type, name)
    is_implied = found and name in _COMPARING
    before = len(c.effects)
    with writes.without_memos(c, f"by {name}") if is_implied else nullcontext():
        answer = found and c.call(found, arguments, {})
    writes.refuse_tallies(c, before, f"by {name}")
    if answer and answer.is_known and answer.constant is NotImplemented:
        return None
    if answer and Known(NotImplemented) in options(answer.shape):
        raise Refusal(f"{name} returns NotImplemented for some values", "decide by type alone")
    if answer and name == "__len__" and has_own(value.type, name):
        return c.library(sequence_library.checked_length, answer)
    return answer


def send(c: Compiler, value: Value, name: str, *arguments: Value) -> Value:
    """Call a special method that `value` must have."""

    def apply(option: Value) -> Value:
        answer = special(c, option, name, *arguments)
        if answer is None:
            raise c.mistyped(f"{name} of {{}}", option)
        return answer

    return c.split(value, apply)


def lookup(c: Compiler, value: Value, name: str, after: type | None = None) -> Value | None:
    constant, kind = value.constant, value.type
    if isinstance(constant, type | ModuleType):
        return outside.part(c, constant, name) if hasattr(constant, name) and not after else None
    own = None if after else _own(c, value, kind, name)
    if own and ABSENT in options(own.shape):
        return c.split(own, lambda one: one if one.shape != ABSENT else _or_class(c, value, name))
    return own or _of_class(c, value, kind, name, after)


def exact_type(c: Compiler, value: Value, kind: type) -> Value:
    """`kind`, as the type of `value`. Python would show a frozen container for what it is."""
    may_be_frozen = kind in PLAIN.values() and not value.shape.sites and not value.is_known
    c.unit.asks_types |= may_be_frozen and not c.frame.dialect.uses_primitives
    return known(kind)


def _or_class(c: Compiler, value: Value, name: str) -> Value:
    """The attribute `name`, where this object lacks it and others of its class may not."""
    if found := _of_class(c, value, value.type, name):
        return found
    if has_own(value.type, "__getattr__"):
        raise c.mistyped(f".{name} of {{}}", value)
    raise c.throw(AttributeError)


def _own(c: Compiler, value: Value, kind: type, name: str) -> Value | None:
    constant = value.constant
    if name == "__class__":
        return exact_type(c, value, kind)
    if isinstance(constant, Draft):
        return c.variables.get((constant.number, name))
    if isinstance(constant, Held):
        return of_held(c, constant, name)
    if issubclass(kind, Enum):
        return enums.attribute(c, value, kind, name)
    if kind in (int, float) and name in ("real", "imag"):
        return value if name == "real" else known(kind(0))
    value = c.opened(value) if isinstance(constant, tuple | dict | range | complex) else value
    if isinstance(value.shape, Record) and not outside.is_trusted(kind):
        _require_not_lazy(c, kind, name)
    if name in value.shape.names:
        member = find_in_class(c, value.shape.kind, name)
        is_hidden = (
            type(member) is not _TUPLE_FIELD if issubclass(kind, tuple) else _comes_first(member)
        )
        return None if is_hidden else _field(c, value, name)
    return None


def _field(c: Compiler, value: Value, name: str) -> Value:
    field = lists.field_value(c, value.inner()[value.shape.names.index(name)])
    if UNSTORED in options(field.shape):
        raise Refusal(f"this follows the link {name}", NO_LINKS, lesson=READS_LINKS)
    return field


def _require_not_lazy(c: Compiler, kind: type, name: str) -> None:
    filler = c.unit.lazy_fields[kind].read().get(name)
    if filler and filler[0] is not c.frame.tree:
        raise Refusal(
            f"{name} is set on first use by {filler[0].name}(), and is read elsewhere too",
            "set it in __init__",
            lesson=c.unit.doubt_of_scratch(name),
        )


def _comes_first(member: object) -> bool:
    """Whether a member of a class comes before an attribute of the object's own."""
    is_descriptor = hasattr(type(member), "__set__") or hasattr(type(member), "__delete__")
    return is_descriptor and not isinstance(member, MemberDescriptorType)


def of_held(c: Compiler, held: Held, name: str) -> Value | None:
    kind = type(held.value)
    member = find_in_class(c, kind, name)
    if type(member) is property:
        return None
    if type(member) is cached_property and not _comes_with_searchkit(member.func):
        return _of_first_use(c, held, name)
    if name in getattr(held.value, "__dict__", ()) or isinstance(member, _STORING):
        return outside.field(c, held, name)
    if not outside.is_trusted(kind) and hasattr(held.value, "__dict__"):
        c.bindings.guard(f"{name!r} not in {held.source.text}.__dict__")
    return None


def _comes_with_searchkit(function: object) -> bool:
    return is_ours(function) or is_shipped(getattr(function, "__module__", None))


def _of_first_use(c: Compiler, held: Held, name: str) -> Value:
    """A `cached_property`, which must stay unset unless the search comes to it.

    Until it is set, the program ends here. The engine then has Python set it, and starts again.
    """
    is_filled, source = f"is_filled({held.source.text}, {name!r})", held.source.attribute(name)
    if FILLS_PROPERTIES in c.unit.assumptions.lessons:
        with tolerating(Exception):
            c.bindings.fetch(source)
    if c.bindings.holds(f"not {is_filled}"):
        why = f"{source.text} is not yet worked out"
        c.reasons.lessons[why] = FIRST_USE, source
        raise c.leave_to_python(why)
    c.bindings.guard(is_filled)
    return outside.field(c, held, name)


def _of_class(
    c: Compiler, value: Value, kind: type, name: str, after: type | None = None
) -> Value | None:
    if isinstance(value.constant, dict | range | complex):
        value = c.opened(value)
    if isinstance(value.shape, Record):
        kind = value.shape.kind
    if kind is HeldDefaultDict and name not in ("__getitem__", "_find"):
        c.unit.sees_default_keys.set(True)
    member = find_in_class(c, kind, name, after)
    if sequences.base_of(c, value) is not value:
        is_builtin = isinstance(getattr(member, "__objclass__", None), type) and not isinstance(
            member, _STORING
        )
        if is_builtin or (c.frame.dialect.uses_primitives and not name.startswith("__")):
            return _inherited(c, value, name)
    if name in SPARE and hasattr(kind, "_stands_for"):
        return known(SPARE[name])
    if type(member) is property:
        return c.call(_wrapped(c, kind, member, "fget"), [value], {})
    if type(member) is cached_property:
        return _cached(c, value, name, _wrapped(c, kind, member, "func"))
    if type(member) in (classmethod, staticmethod) and name != "__new__":
        function = _wrapped(c, kind, member, "__func__")
        return method(function, known(kind)) if isinstance(member, classmethod) else function
    if isinstance(member, FunctionType | _lru_cache_wrapper):
        if name == "_replace" and member.__module__ == "collections":
            return method(known(dataclasses.replace), value)
        if member.__module__ not in ("enum", "typing"):
            return None if is_generated(member) else method(known(member), value)
    if isinstance(member, primitives.Primitive):
        return method(known(member), value)
    if name == "__init__" and (
        member is object.__init__ or getattr(member, "__module__", "") == "typing"
    ):
        return method(known(object.__init__), value)
    if member is None and name.startswith("__"):
        raise c.mistyped(f"{name} of {{}}", value)
    if member is not Missing and not hasattr(member, "__get__"):
        return outside.take_constant(c, outside.member_source(c, kind, name, after))
    if (has_own(kind, name) or isinstance(member, _MADE_METHODS)) and not after:
        raise Refusal(f"{kind.__name__}.{name} does not compile", "make it a plain method")
    return of_library(c, value, name) or _of_python(value, name)


def _cached(c: Compiler, owner: Value, name: str, getter: Value) -> Value:
    """A `cached_property` that is not yet set.

    An object that can change keeps the answer. For any other it is worked out at each use, which
    cannot be told so long as the answer is only read.
    """
    before = len(c.effects)
    answer = c.call(getter, [owner], {})
    writes.refuse_tallies(c, before, f"by {name}")
    if isinstance(owner.constant, Draft) or joins.read_only(owner.shape) != owner.shape:
        changed = c.unit.changed[owner.type]
        changed.set(changed.value | {name})
        c.library(object.__setattr__, owner, known(name), answer)
        return answer
    return c.convert(lists.frozen(c, answer), joins.read_only(answer.shape))


def _inherited(c: Compiler, value: Value, name: str) -> Value | None:
    """The attribute `name` that `value` has from its built-in base."""
    kind, base = value.type, sequences.base_of(c, value)
    if name in _IN_PLACE and hasattr(kind, name):
        raise Refusal(
            f"an operator that changes a {kind.__name__} does not compile", "use a method"
        )
    if name == "__init__":
        return method(known(builtins.fill), base)
    if name == "__getitem__" and find_in_class(c, kind, "__missing__") is not Missing:
        return method(known(dicts.item_or_missing), value)
    return attribute(c, base, name) if name[:2] != "__" else lookup(c, base, name)


def _wrapped(c: Compiler, kind: type, member: object, name: str) -> Value:
    if outside.is_trusted(kind):
        return known(getattr(member, name))
    return outside.part(c, member, name)


def _of_python(value: Value, name: str) -> Value | None:
    """A pure method that has no compiled version."""
    function = getattr(value.visible_type, name, None)
    is_method = callable(function) and hasattr(function, "__objclass__") and name[:2] != "__"
    is_known = is_method and (can_call_out(function) or (value.is_array and name == "fill"))
    return method(known(function), value) if is_known else None


def of_library(c: Compiler, value: Value, name: str) -> Value | None:
    """The library's version of a method of one of Python's own types."""
    kind = value.type
    if isinstance(value.shape, Record) and hasattr(value.shape.kind, "_type"):
        function = getattr(value.shape.kind, name, None)
        return method(known(function), value) if isinstance(function, FunctionType) else None
    if value.shape.dtype:
        return None
    for base, methods in _METHODS.items():
        function = getattr(methods, name, None)
        if issubclass(kind, base) and isinstance(function, FunctionType) and hasattr(base, name):
            if issubclass(kind, Enum):
                value = enums.plain(c, value)
            if base is str and not value.is_known:
                value = sequences.as_characters(c, value)
            return method(known(function), value)
    return None
