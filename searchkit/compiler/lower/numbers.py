"""Arithmetic, exactly as Python does it, or not at all.

a + b    ->  an add that declines on overflow
a // b   ->  a division that declines on zero, rounded toward minus infinity
"""

import operator
import sys
from typing import Any

from searchkit.compiler.library import numbers as library
from searchkit.compiler.lower import call_outs, calls, errors, wide
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.values import Value, boolean, inner, integer, opened, record
from searchkit.compiler.refusal import OVERFLOW
from searchkit.compiler.types.shapes import BOOL, FLOAT, INT, Record, Scalar, Shape

_BITWISE = ("and", "or", "xor")
_PLAIN = ("add", "sub", "mul")
_ORDER = ("lt", "le", "gt", "ge")
_EXACT = 2**53


def is_number(value: Value) -> bool:
    return isinstance(value.shape, Scalar) and value.shape.kind in (int, float, bool)


def kind_of(value: Value) -> type:
    assert isinstance(value.shape, Scalar)
    return value.shape.kind


def as_int(c: Compiler, value: Value) -> str:
    if wide.bits_of(value) > 64:
        return wide.narrowed(c, value)
    return c.op(f"zext i1 {value.only} to i64") if kind_of(value) is bool else value.only


def index(c: Compiler, value: Value) -> str:
    """`value` where Python wants a whole number."""

    def whole(option: Value) -> Value:
        option = calls.plain(c, option)
        if not is_number(option) or kind_of(option) is float or _dtype(option) == "bool":
            raise calls.mistyped(c, "using {} as an index or a count", option)
        return integer(as_int(c, option))

    return c.split(value, whole).only


def as_float(c: Compiler, value: Value, exact: bool = False) -> str:
    if kind_of(value) is float:
        return value.only
    number = as_int(c, value)
    if exact:
        shifted = c.op(f"add i64 {number}, {_EXACT}")
        why = "an integer beyond 2**53 met a float"
        c.check(c.op(f"icmp ule i64 {shifted}, {2 * _EXACT}"), why)
    return c.op(f"sitofp i64 {number} to double")


def rank_shape(shape: Shape) -> Shape:
    """`shape` with each mix of numbers made one kind, for values that are only compared."""
    if isinstance(shape, Record):
        return shape.map(rank_shape)
    parts = shape.inner() or (shape,)
    kinds = {part.kind if isinstance(part, Scalar) else object for part in parts}
    if not kinds <= {int, float, bool}:
        return shape
    return FLOAT if float in kinds else INT if int in kinds else BOOL


def as_rank(c: Compiler, value: Value, target: Shape) -> Value:
    """`value` in the `rank_shape` `target`."""

    def change(option: Value) -> Value:
        option = opened(c, option)
        if isinstance(option.shape, Record) and isinstance(target, Record):
            pairs = zip(inner(option), target.items, strict=True)
            return record(target.kind, [as_rank(c, *pair) for pair in pairs], target.names)
        if not isinstance(target, Scalar) or target.kind not in (int, float, bool):
            return option
        if not is_number(option) or (target == BOOL and kind_of(option) is not bool):
            raise calls.mistyped(c, "using {} as a number", option)
        if target.kind is float:
            return Value(FLOAT, (as_float(c, option, exact=True),))
        return boolean(option.only) if target == BOOL else integer(as_int(c, option))

    return opened(c, c.split(value, change))


def truth(c: Compiler, value: Value) -> Value:
    if kind_of(value) is bool:
        return boolean(value.only)
    if wide.bits_of(value) > 64:
        return compare(c, "ne", value, integer("0"))
    test = "fcmp une double {}, 0.0" if kind_of(value) is float else "icmp ne i64 {}, 0"
    return boolean(c.op(test.format(value.only)))


def compare(c: Compiler, name: str, a: Value, b: Value) -> Value:
    if float in (kind_of(a), kind_of(b)):
        test = "une" if name == "ne" else "o" + name
        part = c.op(f"fcmp {test} double {as_float(c, a, True)}, {as_float(c, b, True)}")
    else:
        test = "s" + name if name in _ORDER else name
        bits = max(wide.bits_of(a), wide.bits_of(b))
        part = c.op(f"icmp {test} i{bits} {wide.whole(c, a, bits)}, {wide.whole(c, b, bits)}")
    return Value(Scalar(bool, dtype="bool" if _dtype(a) or _dtype(b) else ""), (part,))


def unary(c: Compiler, name: str, value: Value) -> Value:
    if _dtype(value) == "bool" or (name == "invert" and kind_of(value) is float):
        raise calls.mistyped(c, "this sign on {}", value)
    if kind_of(value) is float:
        return Value(value.shape, (c.op(f"fneg double {value.only}"),)) if name == "neg" else value
    operation, left = {"neg": ("sub", "0"), "pos": ("add", "0"), "invert": ("sub", "-1")}[name]
    return binary(c, operation, integer(left), value)


def binary(c: Compiler, name: str, a: Value, b: Value) -> Value:
    if _dtype(a) or _dtype(b):
        return _with_numpy(c, name, a, b)
    kinds = {kind_of(a), kind_of(b)}
    if kinds == {bool} and name in _BITWISE:
        return boolean(c.op(f"{name} i1 {a.only}, {b.only}"))
    if float in kinds or name == "truediv":
        return _on_floats(c, name, a, b, exact=float not in kinds)
    if (bits := wide.bits_needed(c, name, a, b)) > 64:
        return wide.binary(c, name, a, b, bits)
    return on_ints(c, name, as_int(c, a), as_int(c, b))


def on_ints(c: Compiler, name: str, a: str, b: str) -> Value:
    if name in _BITWISE or (name in (*_PLAIN, "lshift") and _wraps(c)):
        return integer(c.op(f"{name.replace('lshift', 'shl')} i64 {a}, {b}"))
    if name in _PLAIN:
        pair = c.op(f"call {{i64, i1}} @llvm.s{name}.with.overflow.i64(i64 {a}, i64 {b})")
        c.check(c.op(f"xor i1 {c.op(f'extractvalue {{i64, i1}} {pair}, 1')}, true"), OVERFLOW)
        return integer(c.op(f"extractvalue {{i64, i1}} {pair}, 0"))
    if name in ("floordiv", "mod"):
        return integer(_divide(c, name, a, b))
    if name == "lshift":
        c.check(c.op(f"icmp ult i64 {b}, 64"), OVERFLOW)
        shifted = c.op(f"shl i64 {a}, {b}")
        c.check(c.op(f"icmp eq i64 {c.op(f'ashr i64 {shifted}, {b}')}, {a}"), OVERFLOW)
        return integer(shifted)
    if name == "rshift":
        c.check(c.op(f"icmp sge i64 {b}, 0"), "a shift was negative")
        return integer(c.op(f"ashr i64 {a}, {c.op(f'call i64 @llvm.smin.i64(i64 {b}, i64 63)')}"))
    if name == "pow":
        return calls.library(c, library.int_power, integer(a), integer(b))
    raise calls.mistyped(c, "this operator on {}", integer(a))


def _wraps(c: Compiler) -> bool:
    """Whether the code is the engine's own, and has asked for unchecked arithmetic."""
    return c.frame.is_own and bool(c.frame.function.__globals__.get("UNCHECKED"))


def _divide(c: Compiler, name: str, a: str, b: str) -> str:
    if b.isdigit() and int(b).bit_count() == 1:
        if name == "mod":
            return c.op(f"and i64 {a}, {int(b) - 1}")
        return c.op(f"ashr i64 {a}, {int(b).bit_length() - 1}")
    c.check(c.op(f"icmp ne i64 {b}, 0"), ZeroDivisionError)
    c.check(c.op(f"icmp ne i64 {a}, {-(2**63)}"), OVERFLOW)
    both = c.op(f"call {{i64, i64}} @divmod(i64 {a}, i64 {b})")
    return c.op(f"extractvalue {{i64, i64}} {both}, {int(name == 'mod')}")


def _on_floats(c: Compiler, name: str, a: Value, b: Value, exact: bool) -> Value:
    x, y = as_float(c, a, exact), as_float(c, b, exact)
    if name == "truediv":
        c.check(c.op(f"fcmp une double {y}, 0.0"), ZeroDivisionError)
    if name in _PLAIN or name == "truediv":
        return Value(FLOAT, (c.op(f"f{name.removeprefix('true')} double {x}, {y}"),))
    floats = Value(FLOAT, (x,)), Value(FLOAT, (y,))
    if name == "pow":
        return calls.library(c, library.power, *floats)
    if name not in ("floordiv", "mod"):
        raise calls.mistyped(c, "this operator on {} and {}", a, b)
    return call_outs.of_standard(c, getattr(operator, name), floats, {})


def _dtype(value: Value) -> str:
    return getattr(value.shape, "dtype", "")


def _bare(c: Compiler, number: Value) -> Value:
    kind = kind_of(number)
    return integer(as_int(c, number)) if kind is int else Value(Scalar(kind), number.parts)


def _with_numpy(c: Compiler, name: str, a: Value, b: Value) -> Value:
    """NumPy's scalars keep their type and wrap around. Here they decline instead."""
    numpy: Any = sys.modules["numpy"]
    dtype = numpy.result_type(*(_dtype(value) or kind_of(value)(1) for value in (a, b)))
    if dtype.kind == "b" and name not in _BITWISE:
        raise calls.mistyped(c, "arithmetic on {} and {}", a, b)
    bare = [_bare(c, value) for value in (a, b)]
    with errors.uncaught(c):  # Where Python raises, NumPy only warns.
        answer = _bare(c, opened(c, binary(c, name, *bare)))
    if kind_of(answer) is float:
        dtype = numpy.dtype(float)
    elif dtype.kind != "b":
        limits = numpy.iinfo(dtype)
        for part in (as_int(c, value) for value in (*bare, answer)):
            low = c.op(f"icmp sge i64 {part}, {limits.min}")
            high = c.op(f"icmp sle i64 {part}, {limits.max}")
            c.check(c.op(f"and i1 {low}, {high}"), f"a value outgrew NumPy's {dtype}")
    return Value(Scalar(kind_of(answer), dtype=dtype.name), answer.parts)
