"""Arithmetic, exactly as Python does it, or not at all.

a + b    ->  an add that declines on overflow
a // b   ->  a division that declines on zero, rounded toward minus infinity
"""

import operator
import sys
from typing import Any

from searchkit.compiler.library import numbers as library
from searchkit.compiler.library import primitives
from searchkit.compiler.lower.data import enums, integers
from searchkit.compiler.lower.emit.compiler import Compiler
from searchkit.compiler.lower.emit.values import Value, boolean, integer, known, record
from searchkit.compiler.refusal import NEEDS_NUMPY
from searchkit.compiler.types.shapes import BOOL, FLOAT, INT, Record, Scalar, Shape

_ORDER = ("lt", "le", "gt", "ge")
_EXACT = 2**53


def is_number(value: Value) -> bool:
    return value.shape.kind in (int, float, bool)


def kind_of(value: Value) -> type:
    assert isinstance(value.shape, Scalar)
    return value.shape.kind


def index(c: Compiler, value: Value) -> str:
    """`value` where Python wants a whole number."""

    def whole(option: Value) -> Value:
        option = enums.plain(c, option)
        if not is_number(option) or kind_of(option) is float or option.shape.dtype == "bool":
            raise c.mistyped("using {} as an index or a count", option)
        return integer(integers.as_int(c, option))

    return c.split(value, whole).only


def as_float(c: Compiler, value: Value, exact: bool = False) -> str:
    if kind_of(value) is float:
        return value.only
    number = integers.as_int(c, value)
    if exact:
        shifted = c.op(f"add i64 {number}, {_EXACT}")
        why = "an integer beyond 2**53 met a float"
        c.check(c.op(f"icmp ule i64 {shifted}, {2 * _EXACT}"), why)
    return c.op(f"sitofp i64 {number} to double")


def rank_shape(shape: Shape) -> Shape:
    """`shape` with each mix of numbers made one kind, for values that are only compared."""
    if isinstance(shape, Record):
        return shape.map(rank_shape)
    kinds = {part.kind for part in shape.inner() or (shape,)}
    if not kinds <= {int, float, bool}:
        return shape
    return FLOAT if float in kinds else INT if int in kinds else BOOL


def as_rank(c: Compiler, value: Value, target: Shape) -> Value:
    """`value` in the `rank_shape` `target`."""

    def change(option: Value) -> Value:
        option = c.opened(option)
        if isinstance(option.shape, Record) and isinstance(target, Record):
            pairs = zip(option.inner(), target.items, strict=True)
            return record(target.kind, [as_rank(c, *pair) for pair in pairs], target.names)
        if target.kind not in (int, float, bool):
            return option
        if not is_number(option) or (target == BOOL and kind_of(option) is not bool):
            raise c.mistyped("using {} as a number", option)
        if target.kind is float:
            return Value(FLOAT, (as_float(c, option, exact=True),))
        return boolean(option.only) if target == BOOL else integer(integers.as_int(c, option))

    return c.opened(c.split(value, change))


def truth(c: Compiler, value: Value) -> Value:
    if kind_of(value) is bool:
        return boolean(value.only)
    if integers.bits_of(value) > 64:
        return compare(c, "ne", value, integer("0"))
    test = "fcmp une double {}, 0.0" if kind_of(value) is float else "icmp ne i64 {}, 0"
    return boolean(c.op(test.format(value.only)))


def compare(c: Compiler, name: str, a: Value, b: Value) -> Value:
    if float in (kind_of(a), kind_of(b)):
        test = "une" if name == "ne" else "o" + name
        part = c.op(f"fcmp {test} double {as_float(c, a, True)}, {as_float(c, b, True)}")
    else:
        test = "s" + name if name in _ORDER else name
        bits = max(integers.bits_of(a), integers.bits_of(b))
        x, y = (integers.in_register(c, value, bits) for value in (a, b))
        part = c.op(f"icmp {test} i{bits} {x}, {y}")
    return Value(Scalar(bool, dtype="bool" if a.shape.dtype or b.shape.dtype else ""), (part,))


def unary(c: Compiler, name: str, value: Value) -> Value:
    if value.shape.dtype == "bool" or (name == "invert" and kind_of(value) is float):
        raise c.mistyped("this sign on {}", value)
    if kind_of(value) is float:
        return Value(value.shape, (c.op(f"fneg double {value.only}"),)) if name == "neg" else value
    operation, left = {"neg": ("sub", "0"), "pos": ("add", "0"), "invert": ("sub", "-1")}[name]
    return binary(c, operation, integer(left), value)


def binary(c: Compiler, name: str, a: Value, b: Value) -> Value:
    if a.shape.dtype or b.shape.dtype:
        return _with_numpy(c, name, a, b)
    kinds = {kind_of(a), kind_of(b)}
    if kinds == {bool} and name in integers.BITWISE:
        return boolean(c.op(f"{name} i1 {a.only}, {b.only}"))
    if float in kinds or name == "truediv":
        return _on_floats(c, name, a, b, exact=float not in kinds)
    return integers.binary(c, name, a, b)


def _on_floats(c: Compiler, name: str, a: Value, b: Value, exact: bool) -> Value:
    x, y = as_float(c, a, exact), as_float(c, b, exact)
    if name == "truediv":
        c.check(c.op(f"fcmp une double {y}, 0.0"), ZeroDivisionError)
    if name in integers.BASIC or name == "truediv":
        return Value(FLOAT, (c.op(f"f{name.removeprefix('true')} double {x}, {y}"),))
    floats = Value(FLOAT, (x,)), Value(FLOAT, (y,))
    if name == "pow":
        return c.library(library.power, *floats)
    if name not in ("floordiv", "mod"):
        raise c.mistyped("this operator on {} and {}", a, b)
    return c.library(primitives.call_out, known(getattr(operator, name)), *floats)


def _bare(c: Compiler, number: Value) -> Value:
    kind = kind_of(number)
    return integer(integers.as_int(c, number)) if kind is int else Value(Scalar(kind), number.parts)


def _with_numpy(c: Compiler, name: str, a: Value, b: Value) -> Value:
    """NumPy's scalars keep their type and wrap around. Here they decline instead."""
    numpy: Any = sys.modules["numpy"]
    dtype = numpy.result_type(*(value.shape.dtype or kind_of(value)(1) for value in (a, b)))
    if dtype.kind == "b" and name not in integers.BITWISE:
        raise c.mistyped("arithmetic on {} and {}", a, b)
    bare = [_bare(c, value) for value in (a, b)]
    with c.uncaught():  # Where Python raises, NumPy only warns.
        answer = _bare(c, c.opened(binary(c, name, *bare)))
    if kind_of(answer) is float:
        dtype = numpy.dtype(float)
    elif dtype.kind != "b":
        for value in (*bare, answer):
            require_in_range(c, integers.as_int(c, value), dtype.name)
    return Value(Scalar(kind_of(answer), dtype=dtype.name), answer.parts)


def require_in_range(c: Compiler, number: str, dtype: str) -> None:
    if dtype == "int64":
        return
    limits = sys.modules["numpy"].iinfo(dtype)
    low = c.op(f"icmp sge i64 {number}, {limits.min}")
    high = c.op(f"icmp sle i64 {number}, {limits.max}")
    c.check(c.op(f"and i1 {low}, {high}"), NEEDS_NUMPY)
