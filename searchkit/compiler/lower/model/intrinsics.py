"""The built-ins and primitives that depend on a value's shape, or are one instruction."""

import functools
import typing
from abc import ABCMeta
from enum import Enum
from types import MappingProxyType, UnionType

from searchkit.compiler.cache.sources import Source, member
from searchkit.compiler.library import primitives
from searchkit.compiler.library.dicts import Proxy
from searchkit.compiler.lower.data import call_outs, enums, integers, numbers, outside, sequences
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type, implements
from searchkit.compiler.lower.emit.values import NONE, Value, integer, is_stand_in, known
from searchkit.compiler.lower.model import attributes, comparisons, hashing, operators
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import has_own
from searchkit.compiler.types.shapes import FLOAT, List, Scalar, Seq, Union

_USUAL_CHECKS = [member(meta, "__instancecheck__") for meta in (type, ABCMeta)]


@implements(len)
def _len(c: Compiler, value: Value) -> Value:
    if isinstance(value.constant, type) and issubclass(value.constant, Enum):
        return known(len(value.constant))
    if sequences.is_plain(value):
        return sequences.length(c, value)
    return operators.folded(c, len, value) or attributes.send(c, value, "__len__")


@implements(bool)
def _bool(c: Compiler, value: Value = NONE) -> Value:
    return operators.truth(c, value)


@implements(type)
def _type(c: Compiler, value: Value) -> Value:
    return c.split(value, lambda option: attributes.exact_type(c, option, _visible_type(c, option)))


def _visible_type(c: Compiler, value: Value) -> type:
    """The type of `value`. The user's code is not shown one that only stands in for Python's."""
    kind = value.visible_type
    if c.frame.dialect.uses_primitives:
        return kind
    if is_stand_in(kind):
        raise Refusal("the type of a generator, a lambda or a method is not known", "leave it out")
    return MappingProxyType if value.shape.kind is Proxy else kind


@implements(isinstance)
def _isinstance(c: Compiler, value: Value, kinds: Value) -> Value:
    if isinstance(kinds.shape, Union):
        return c.split(kinds, lambda option: _isinstance(c, value, option))
    wanted = kinds.constant if kinds.is_known else tuple(kind.constant for kind in kinds.inner())
    if not isinstance(wanted, type | UnionType | tuple) or NotImplemented in (wanted,):
        raise Refusal("isinstance needs classes that are known in advance")
    for kind in _classes(wanted):
        if member(type(kind), "__instancecheck__") not in _USUAL_CHECKS:
            raise Refusal(f"isinstance with {kind} does not compile", "use a plain class")
    return c.split(value, lambda option: known(issubclass(_visible_type(c, option), wanted)))


def _classes(wanted: object) -> list[object]:
    parts = typing.get_args(wanted) if isinstance(wanted, UnionType) else wanted
    if not isinstance(parts, tuple):
        return [parts]
    return [one for part in parts for one in _classes(part)]


@implements(primitives.has_plain_order)
def _has_plain_order(c: Compiler, *values: Value) -> Value:
    """Of a list, its items are meant."""
    shapes = (
        value.shape.item if isinstance(value.shape, List) else value.shape for value in values
    )
    return known(comparisons.has_plain_order(c, joins.join_all(map(joins.general, shapes))))


@implements(primitives.defines)
def _defines(c: Compiler, value: Value, name: Value) -> Value:
    return c.split(value, lambda option: known(has_own(option.type, name.constant)))


@implements(getattr)
def _getattr(c: Compiler, value: Value, name: Value, *default: Value) -> Value:
    if not name.is_known:
        raise Refusal("getattr() needs a name that is known in advance", "use a dict of methods")
    if not default:
        return attributes.attribute(c, value, name.constant)
    return c.split(
        value, lambda one: attributes.if_there(c, one, name.constant, lambda x: x, default[0])
    )


@implements(hasattr)
def _hasattr(c: Compiler, value: Value, name: Value) -> Value:
    if not name.is_known:
        raise Refusal("hasattr() needs a name that is known in advance", "write the name out")
    yes, no = known(True), known(False)
    return c.split(value, lambda one: attributes.if_there(c, one, name.constant, lambda _: yes, no))


@implements(format)
@for_each_type
def _format(c: Compiler, value: Value, spec: Value = known("")) -> Value:  # noqa: B008
    kind = value.type
    has_own_str = has_own(kind, "__str__") and not issubclass(kind, int | str)
    is_plain = kind in (int, str) or (has_own_str and not has_own(kind, "__format__"))
    if is_plain and spec.constant == "":
        return c.library(str, value)
    return call_outs.of_standard(c, format, [value, spec], {})


@implements(primitives.imported)
def _imported(c: Compiler, name: Value) -> Value:
    way = f"__import__('importlib').import_module({name.constant!r})"
    return outside.take(c, Source(way, name.constant))


@implements(functools.partial)
def _partial(c: Compiler, function: Value, *arguments: Value) -> Value:
    return functools.reduce(outside.method, arguments, function)


@implements(typing.cast)
def _cast(c: Compiler, kind: Value, value: Value) -> Value:
    return value


@implements(hash)
def _hash(c: Compiler, value: Value) -> Value:
    return (hashing.hash_of if c.hashing else hashing.python_hash)(c, value)


@implements(primitives.refuse)
def _refuse(c: Compiler, what: Value, *values: Value) -> None:
    raise c.mistyped(what.constant, *values)


@implements(primitives.decline)
def _decline(c: Compiler, why: Value) -> None:
    c.hand_backs += 1
    raise c.decline(why.constant)


@implements(primitives.decline_write)
def _decline_write(c: Compiler, why: Value) -> None:
    raise c.leave_to_python(why.constant)


@implements(primitives.each_way)
def _each_way(c: Compiler, function: Value, value: Value, *rest: Value) -> Value:
    return c.split(value, lambda option: c.call(function, [option, *rest], {}))


@implements(primitives.is_stored)
def _is_stored(c: Compiler, value: Value) -> Value:
    value = c.opened(value) if not isinstance(value.constant, str) else value
    return known(isinstance(value.shape, Seq | List) or operators.is_short_tuple(value))


@implements(primitives.is_short)
def _is_short(c: Compiler, value: Value) -> Value:
    return known(operators.is_short_tuple(c.opened(value)))


@implements(primitives.is_number)
def _is_number(c: Compiler, value: Value) -> Value:
    return c.split(value, lambda option: known(numbers.is_number(enums.plain(c, option))))


@implements(primitives.whole)
def _whole(c: Compiler, value: Value) -> Value:
    return value if type(value.constant) is int else integer(numbers.index(c, value))


@implements(primitives.real)
@for_each_type
def _real(c: Compiler, value: Value) -> Value:
    value = enums.plain(c, value)
    if not numbers.is_number(value):
        raise c.mistyped("using {} as a number", value)
    return Value(FLOAT, (numbers.as_float(c, value),))


@implements(primitives.truncated)
def _truncated(c: Compiler, value: Value) -> Value:
    value = enums.plain(c, value)
    if numbers.kind_of(value) is not float:
        return value if integers.bits_of(value) > 64 else integer(integers.as_int(c, value))
    size = c.op(f"call double @llvm.fabs.f64(double {value.only})")
    c.check(c.op(f"fcmp olt double {size}, 0x43E0000000000000"), "a float was too large for an int")
    return integer(c.op(f"fptosi double {value.only} to i64"))


@implements(primitives.c_math)
def _c_math(c: Compiler, name: Value, *arguments: Value) -> Value:
    """A function of the C library that Python itself calls, or an exact one of LLVM."""
    parts = ", ".join(f"double {_real(c, argument).only}" for argument in arguments)
    return Value(FLOAT, (c.op(f"call double @{name.constant}({parts})"),))


@implements(primitives.recast)
def _recast(c: Compiler, value: Value, kind: Value) -> Value:
    """A character's code, or the character with a code."""
    return Value(Scalar(kind.constant), c.opened(value).parts)
