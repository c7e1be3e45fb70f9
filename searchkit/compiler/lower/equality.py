"""Equality, and a hash that agrees with it whatever shapes the two sides have.

1 == 1.0 == True,  "a" as a label == "a" as characters,  a short tuple == a long one's slice
"""

from dataclasses import fields, is_dataclass
from enum import Enum

from searchkit.compiler.bindings import Held
from searchkit.compiler.library import sequences as library
from searchkit.compiler.lower import attributes, calls, numbers, operators, outside, sequences
from searchkit.compiler.lower.builder import literal
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.values import (
    FIXED,
    Value,
    boolean,
    get,
    inner,
    integer,
    known,
    opened,
    record,
    word_row,
)
from searchkit.compiler.marshal import HASH_BASE
from searchkit.compiler.shapes import FLOAT, LENGTH, NEVER, List, Record, Scalar, Seq

_SEQUENCES = (tuple, list, str, bytes, bytearray)


def are_kin(a: Value, b: Value) -> bool:
    """Whether values of these two types can be equal, if neither is a number."""
    x, y = calls.type_of(a), calls.type_of(b)
    kin: tuple[tuple[type, ...], ...] = ((tuple,), (bytes, bytearray), (set, frozenset))
    return x is y or any(issubclass(x, group) and issubclass(y, group) for group in kin)


def compared_fields(c: Compiler, value: Value, name: str) -> list[Value] | None:
    """The fields that the special method `name` goes by, if it is a tuple's or a dataclass's."""
    if not isinstance(value.shape, Record):
        return None
    kind = value.shape.kind
    found = outside.find_in_class(c, kind, name)
    if found is getattr(tuple, name) and issubclass(kind, tuple):
        return inner(value)
    if is_dataclass(kind) and calls.is_generated(found):
        named = dict(zip(value.shape.names, inner(value), strict=True))
        return [named[field.name] for field in fields(kind) if field.compare]
    return None


def equal(c: Compiler, left: Value, right: Value, name: str = "eq") -> Value:
    """`left == right`, or with the `name` "ne" the opposite."""

    def apply(a: Value, b: Value) -> Value:
        if a.is_known and b.is_known and not isinstance(a.constant, Held):
            return known((a.constant == b.constant) == (name == "eq"))
        a, b = calls.plain(c, a), calls.plain(c, b)
        if numbers.is_number(a) and numbers.is_number(b):
            return numbers.compare(c, name, a, b)
        if name == "eq":
            return _equal_objects(c, a, b)
        answer = attributes.special(c, a, "__ne__", b) or attributes.special(c, b, "__ne__", a)
        return answer or operators.negation(c, _equal_objects(c, _bare(c, a), _bare(c, b)))

    return operators.on_both(c, left, right, apply)


def _bare(c: Compiler, value: Value) -> Value:
    """`value` as `!=` sees it: a NamedTuple's ignores an `__eq__` of its own."""
    parts = compared_fields(c, value, "__ne__")
    return value if parts is None else record(tuple, parts)


def same_item(c: Compiler, a: Value, b: Value) -> Value:
    """Equality as a container sees it. That counts one NaN object as equal to itself."""
    if c.place and all(FLOAT in (value.shape, *value.shape.inner()) for value in (a, b)):
        c.choose(operators.truth(c, equal(c, a, a)), lambda: None, lambda: _no_nan(c))
    return operators.truth(c, equal(c, a, b))


def _no_nan(c: Compiler) -> None:
    raise c.decline("a NaN was compared inside a container")


def _equal_objects(c: Compiler, a: Value, b: Value) -> Value:
    xs, ys = (compared_fields(c, value, "__eq__") for value in (a, b))
    for one, other, parts in ((a, b, xs), (b, a, ys)):
        if parts is None and (answer := attributes.special(c, one, "__eq__", other)):
            return answer
    if not are_kin(a, b):
        return known(False)
    if xs is not None and ys is not None:
        return _all_same(c, xs, ys) if len(xs) == len(ys) else known(False)
    if isinstance(a.shape, Scalar) and isinstance(b.shape, Scalar):
        return boolean(c.op(f"icmp eq i64 {a.only}, {b.only}"))
    if issubclass(calls.type_of(a), _SEQUENCES):
        return calls.library(c, library.equal, sequences.spelt(c, a), sequences.spelt(c, b))
    raise calls.mistyped(c, "comparing {} with {}", a, b, advice="make it a frozen dataclass")


def _all_same(c: Compiler, xs: list[Value], ys: list[Value]) -> Value:
    if not xs:
        return known(True)
    first = same_item(c, xs[0], ys[0])
    if first.is_known or not all(x.shape.is_flat for x in xs[1:]):
        return c.choose(first, lambda: _all_same(c, xs[1:], ys[1:]), lambda: known(False))
    rest = opened(c, _all_same(c, xs[1:], ys[1:]))
    return boolean(c.op(f"and i1 {first.only}, {rest.only}"))


def hash_of(c: Compiler, value: Value) -> Value:
    """A number that equal values share. It is not Python's `hash`, so no user's code may see it."""
    return c.split(value, lambda option: integer(_hash(c, calls.plain(c, option))))


def _hash(c: Compiler, value: Value) -> str:
    shape, kind = value.shape, calls.type_of(value)
    if kind.__hash__ is None or isinstance(shape, List):
        raise calls.mistyped(c, "{} as a state or a key", value, advice="use an immutable type")
    if value.is_known:
        return "7"
    if isinstance(shape, Scalar):
        return _hash_scalar(c, value, shape)
    if isinstance(shape, Seq):
        total = _hash_items(c, value, shape)
        return total if kind is str else _stir(c, total)
    parts = compared_fields(c, value, "__eq__")
    if parts is None:
        c.hashing += 1
        try:
            own = attributes.special(c, value, "__hash__")
        finally:
            c.hashing -= 1
        if not own:
            raise calls.mistyped(c, "{} as a state or a key", value, advice="give it __eq__")
        return numbers.index(c, own)
    total = "0"
    for power, part in enumerate(parts):
        term = c.op(f"mul i64 {hash_of(c, part).only}, {_signed(HASH_BASE**power)}")
        total = c.op(f"add i64 {total}, {term}")
    return _stir(c, total)


def _hash_scalar(c: Compiler, value: Value, shape: Scalar) -> str:
    if shape.kind is str:
        is_single, row = word_row(c, value)
        (stored,) = c.load((LENGTH,), c.offset(row, 16), FIXED)
        return c.op(f"select i1 {is_single}, i64 {value.only}, i64 {stored}")
    if shape.kind is not float:
        return value.only if issubclass(shape.kind, Enum) else numbers.as_int(c, value)
    whole = c.op(f"call i64 @llvm.fptosi.sat.i64.f64(double {value.only})")
    is_whole = c.op(f"fcmp oeq double {c.op(f'sitofp i64 {whole} to double')}, {value.only}")
    bits = _stir(c, c.op(f"bitcast double {value.only} to i64"))
    return c.op(f"select i1 {is_whole}, i64 {whole}, i64 {bits}")


def _hash_items(c: Compiler, value: Value, shape: Seq) -> str:
    total, power = c.variable("i64"), c.variable("i64")
    c.do(f"store i64 0, ptr {total}")
    c.do(f"store i64 1, ptr {power}")

    def add(index: str) -> None:
        item = get(c, shape.item, value.parts[0], index)
        part = item.only if shape.kind is str else hash_of(c, item).only
        factor = c.op(f"load i64, ptr {power}")
        term, old = c.op(f"mul i64 {part}, {factor}"), c.op(f"load i64, ptr {total}")
        c.do(f"store i64 {c.op(f'add i64 {old}, {term}')}, ptr {total}")
        c.do(f"store i64 {c.op(f'mul i64 {factor}, {_signed(HASH_BASE)}')}, ptr {power}")

    if shape.item != NEVER:
        c.times(value.parts[1], add)
    return c.op(f"load i64, ptr {total}")


def _stir(c: Compiler, number: str) -> str:
    return c.op(f"call i64 @stir(i64 {number})")


def _signed(number: int) -> str:
    return literal("i64", (number + 2**63) % 2**64 - 2**63)
