"""Equality, order and identity by Python's rules, whatever shapes the two sides have.

1 == 1.0 == True,  "a" as a label == "a" as characters,  a short tuple == a long one's slice
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import Field, fields
from enum import Enum
from typing import Any

from searchkit.compiler.bindings import Held
from searchkit.compiler.front.source import is_generated
from searchkit.compiler.library import primitives, sets
from searchkit.compiler.library import sequences as library
from searchkit.compiler.library.dicts import ItemsView, KeysView
from searchkit.compiler.lower.data import enums, numbers, outside, sequences
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type, implements
from searchkit.compiler.lower.emit.values import Value, boolean, known, record
from searchkit.compiler.lower.model import attributes, objects, operators
from searchkit.compiler.types.inference import has_own, is_data, is_inert
from searchkit.compiler.types.shapes import Known, Record, Scalar, Shape, options, python_type

_SEQUENCES = (tuple, list, str, bytes, bytearray)
_MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_ORDERS = ("__lt__", "__gt__")
_PLAIN = (int, bool, str, bytes)
_WITH_LIBRARY_EQ = (
    *(set, frozenset, dict, Counter, defaultdict),
    *(KeysView._type, ItemsView._type, complex),
)


def have_like_types(a: Value, b: Value) -> bool:
    """Whether values of these two types can be equal, if neither is a number."""
    x, y = a.type, b.type
    kin: tuple[tuple[type, ...], ...] = ((tuple,), (bytes, bytearray), (set, frozenset))
    return x is y or any(issubclass(x, group) and issubclass(y, group) for group in kin)


def compared_fields(c: Compiler, value: Value, name: str) -> list[Value] | None:
    """The fields that the special method `name` goes by, if it is a tuple's or a dataclass's."""
    if not isinstance(value.shape, Record):
        return None
    kind = value.shape.kind
    if outside.find_in_class(c, kind, name) is getattr(tuple, name) and issubclass(kind, tuple):
        return value.inner()
    names = _compared_names(c, kind, name)
    return None if names is None else [attributes.attribute(c, value, field) for field in names]


def _compared_names(c: Compiler, kind: type, name: str) -> list[str] | None:
    """Those of the dataclass for which the method was written, which may be a base of `kind`."""
    found = outside.find_in_class(c, kind, name)
    if not is_generated(found):
        return None
    owner: Any = next(base for base in kind.__mro__ if vars(base).get(name) is found)
    return [field.name for field in fields(owner) if _counts(field, name)]


def _counts(field: Field[Any], method: str) -> bool:
    return field.compare if method != "__hash__" or field.hash is None else field.hash


def equals_are_alike(c: Compiler, shape: Shape) -> bool:
    """Whether nothing can tell apart two values of `shape` that are equal, as 1 and 1.0 can be."""
    for part in shape.walk():
        kinds = [python_type(option.kind) for option in options(part)]
        for family in (int | float | complex, tuple, str):
            if sum(issubclass(kind, family) for kind in kinds) > 1:
                return False
        if isinstance(part, Record | Scalar) and not outside.is_trusted(part.kind):
            compared = _compared_names(c, part.kind, "__eq__")
            is_whole = compared and set(compared) == set(part.names)
            if not is_whole and has_own(part.kind, "__eq__"):
                return False
    return True


def has_plain_order(c: Compiler, shape: Shape) -> bool:
    """Whether of any two values of `shape` one is less, or else they are alike."""
    is_plain = (
        kind in _PLAIN or (issubclass(kind, tuple) and not has_own(kind, *_ORDERS))
        for kind in shape.kinds - {object}
    )
    return all(is_plain) and equals_are_alike(c, shape)


@for_each_type
def equal(c: Compiler, a: Value, b: Value, name: str = "eq") -> Value:
    """`a == b`, or with the `name` "ne" the opposite."""
    if any(
        isinstance(one.constant, type) and has_own(one.type, "__eq__", "__ne__") for one in (a, b)
    ):
        raise c.mistyped("comparing {} with {}", a, b)  # A metaclass would answer.
    if a.is_known and b.is_known and is_inert(a.constant) and is_inert(b.constant):
        return known((a.constant == b.constant) == (name == "eq"))
    a, b = enums.plain(c, a), enums.plain(c, b)
    if numbers.is_number(a) and numbers.is_number(b):
        return numbers.compare(c, name, a, b)
    if answer := operators.in_numpy(c, name, a, b):
        return answer
    if not any(has_own(one.type, "__eq__", "__ne__") for one in (a, b)):
        a, b = sequences.base_of(c, a), sequences.base_of(c, b)
    if _is_of_subclass(b, a):
        a, b = b, a
    if name == "eq":
        return _equal_objects(c, a, b)
    if answer := attributes.special(c, a, "__ne__", b):
        return answer
    if has_own(b.type, "__ne__"):
        if has_own(a.type, "__eq__") or have_like_types(a, b):
            raise c.mistyped("!= on {} and {}", a, b, advice="use not and ==")
        if answer := attributes.special(c, b, "__ne__", a):
            return answer
    x, y = _bare(c, a), _bare(c, b)
    if (x, y) != (a, b) and any(has_own(one.type, "__eq__") for one in (x, y)):
        raise c.mistyped("!= on {} and {}", a, b, advice="use not and ==")
    return operators.negation(c, _equal_objects(c, x, y))


def _bare(c: Compiler, value: Value) -> Value:
    """`value` as `!=` sees it: a built-in container's ignores a subclass's `__eq__`."""
    if not has_own(value.type, "__eq__"):
        return value
    parts = compared_fields(c, value, "__ne__")
    return sequences.base_of(c, value) if parts is None else record(tuple, parts)


@implements(primitives.same_item)
def same_item(c: Compiler, a: Value, b: Value) -> Value:
    """Equality as a container sees it. That counts one NaN object as equal to itself."""
    if c.place and _may_be_nan(a.shape) and _may_be_nan(b.shape):
        c.choose(operators.truth(c, equal(c, a, a)), lambda: None, lambda: _no_nan(c))
    return operators.truth(c, equal(c, a, b))


def _may_be_nan(shape: Shape) -> bool:
    """Or have one as a field, as a complex number may."""
    return any(
        isinstance(part.value, float | complex) and part.value != part.value
        if isinstance(part, Known)
        else part.kind is float
        for part in (shape, *shape.inner())
    )


def _no_nan(c: Compiler) -> None:
    raise c.decline("a NaN was compared inside a container")


def _equal_objects(c: Compiler, a: Value, b: Value) -> Value:
    """Each side's `__eq__` in turn, until one answers; failing that, identity."""
    for one, other in ((a, b), (b, a)):
        if answer := _own_answer(c, one, other):
            return answer
    if a.type is not b.type:
        return known(False)
    return identical(c, a, b, advice="make it a frozen dataclass")


def _own_answer(c: Compiler, a: Value, b: Value) -> Value | None:
    """`a.__eq__(b)`, or None where that is `NotImplemented`."""
    kind = a.type
    xs = compared_fields(c, a, "__eq__")
    if xs is not None and not issubclass(kind, tuple):
        ys = compared_fields(c, b, "__eq__") if b.type is kind else None
        return None if ys is None else all_same(c, xs, ys)
    if xs is None and (has_own(kind, "__eq__") or kind in _WITH_LIBRARY_EQ):
        return attributes.special(c, a, "__eq__", b)
    if a.shape.dtype and issubclass(b.type, (tuple, list, range)):
        raise c.mistyped("comparing {} with {}", a, b)  # NumPy makes an array of it.
    if not issubclass(kind, _SEQUENCES):
        if kind.__eq__ is object.__eq__ or numbers.is_number(a) or not have_like_types(a, b):
            return None
        raise c.mistyped("comparing {} with {}", a, b, advice="compare tuples of them")
    if not have_like_types(a, b):
        return None
    if xs is not None and isinstance(b.shape, Record):
        return all_same(c, xs, b.inner()) if len(xs) == len(b.shape.items) else known(False)
    if isinstance(a.shape, Scalar) and isinstance(b.shape, Scalar):
        return boolean(c.op(f"icmp eq i64 {a.only}, {b.only}"))
    return c.library(library.equal, sequences.as_characters(c, a), sequences.as_characters(c, b))


@implements(primitives.alike)
@for_each_type
def alike(c: Compiler, a: Value, b: Value) -> Value:
    """Whether nothing but identity can tell two values apart. In doubt, False."""
    a, b, kind = c.opened(a), c.opened(b), a.type
    if kind is not b.type or a.shape.sites or b.shape.sites:
        return known(False)
    if kind is float:
        bits = [c.op(f"bitcast double {value.only} to i64") for value in (a, b)]
        return boolean(c.op(f"icmp eq i64 {bits[0]}, {bits[1]}"))
    if a.is_known or issubclass(kind, Enum):
        return identical(c, a, b)
    if kind is frozenset:
        return c.library(sets.alike_sets, a, b)
    if isinstance(a.shape, Record) and isinstance(b.shape, Record):
        is_matched = len(a.shape.items) == len(b.shape.items) and a.shape.names == b.shape.names
        return all_same(c, a.inner(), b.inner(), alike) if is_matched else known(False)
    if issubclass(kind, tuple):
        return c.library(library.alike_rows, a, b)
    return operators.truth(c, equal(c, a, b)) if kind in _PLAIN else known(False)


def all_same(
    c: Compiler, xs: list[Value], ys: list[Value], test: Callable[..., Value] = same_item
) -> Value:
    if not xs:
        return known(True)
    first = test(c, xs[0], ys[0])
    if first.is_known or not all(x.shape.is_flat for x in xs[1:]):
        return c.choose(first, lambda: all_same(c, xs[1:], ys[1:], test), lambda: known(False))
    rest = c.opened(all_same(c, xs[1:], ys[1:], test))
    return boolean(c.op(f"and i1 {first.only}, {rest.only}"))


def _is_of_subclass(right: Value, left: Value) -> bool:
    """Whether a comparison asks the right operand first."""
    mine, theirs = right.type, left.type
    return mine is not theirs and theirs in mine.__mro__ and not outside.is_trusted(mine)


@for_each_type
def order(c: Compiler, name: str, a: Value, b: Value) -> Value:
    """`a < b` and its three relatives."""
    if answer := operators.folded(c, getattr(operator, name), a, b):
        return answer
    a, b = enums.plain(c, a), enums.plain(c, b)
    if numbers.is_number(a) and numbers.is_number(b):
        return numbers.compare(c, name, a, b)
    if answer := operators.in_numpy(c, name, a, b):
        return answer
    mirrored = f"__{_MIRRORED[name]}__"
    is_first = _is_of_subclass(b, a) and has_own(b.type, mirrored)
    if is_first and (answer := attributes.special(c, b, mirrored, a)):
        return answer
    xs, ys = (compared_fields(c, value, f"__{name}__") for value in (a, b))
    if xs is not None and ys is not None and have_like_types(a, b):
        return _order_fields(c, name, xs, ys)
    answer = attributes.special(c, a, f"__{name}__", b) or attributes.special(c, b, mirrored, a)
    if not answer:
        raise c.mistyped("ordering {} and {}", a, b)
    return answer


def _order_fields(c: Compiler, name: str, xs: list[Value], ys: list[Value]) -> Value:
    if not xs or not ys:
        return known(getattr(operator, name)(len(xs), len(ys)))
    x, y = enums.plain(c, xs[0]), enums.plain(c, ys[0])
    tied = same_item(c, x, y)

    def first() -> Value:
        return order(c, name, x, y)

    def rest() -> Value:
        return _order_fields(c, name, xs[1:], ys[1:])

    fields = (enums.plain(c, one) for one in xs + ys)
    if tied.is_known or not all(numbers.is_number(one) and not one.shape.dtype for one in fields):
        return c.choose(tied, rest, first)
    arms = [enums.plain(c, arm()).only for arm in (rest, first)]
    return boolean(c.op(f"select i1 {tied.only}, i1 {arms[0]}, i1 {arms[1]}"))


@for_each_type
def identical(c: Compiler, a: Value, b: Value, advice: str = "use ==") -> Value:
    """`a is b`, where that does not depend on how Python keeps its objects."""
    kind = a.type
    if kind is not b.type:
        return known(False)
    is_label = kind is bool or issubclass(kind, Enum)
    if a.is_known and b.is_known and (is_label or not is_data(a.constant)):
        x, y = a.constant, b.constant
        if x is not y and isinstance(x, Held) and isinstance(y, Held):
            c.bindings.guard(f"{x.source.text} is not {y.source.text}")
        return known(x is y)
    if (mine := objects.serial(c, a)) and (theirs := objects.serial(c, b)):
        return numbers.compare(c, "eq", mine, theirs)
    if not is_label:
        raise c.mistyped("telling {} from {} by identity", a, b, advice=advice)
    a, b = c.opened(a), c.opened(b)
    return boolean(c.op(f"icmp eq {a.shape.leaves[0].register} {a.only}, {b.only}"))
