"""Arithmetic that takes more than an instruction, and the `math` module."""

import math
import operator
from typing import Any

from searchkit.compiler.library import strings
from searchkit.compiler.library.primitives import (
    REPLACEMENTS,
    c_math,
    call_out,
    count_bits,
    decline,
    defines,
    each_way,
    has_dtype,
    in_numpy,
    is_number,
    magnitude,
    real,
    refuse,
    replaces,
    truncated,
    whole,
)

FROM_C = ("exp", "log2", "tanh", "log")
"""Python takes these from the C library, and so does compiled code."""

WIDENS = True

_EXACT = 2**53
_SPLITTER = 2.0**27 + 1


class Integer:
    def bit_count(self: Any) -> Any:
        return count_bits(self, "set")

    def bit_length(self: Any) -> Any:
        return count_bits(self, "all")


class Real:
    def is_integer(self: Any) -> Any:
        return math.isfinite(self) and c_math("llvm.floor.f64", self) == self


def _finite(number: float) -> float:
    if not math.isfinite(number):
        decline("a function of math had no finite answer")
    return number


def int_power(base: int, exponent: int) -> int:
    if exponent < 0:
        decline("an int was raised to a negative power")
    total = 1
    while True:
        if exponent & 1:
            total *= base
        exponent >>= 1
        if not exponent:
            return total
        base *= base


@replaces(math.pow)
def power(base: float, exponent: float) -> float:
    return _finite(c_math("pow", base, exponent))


@replaces(abs)
def _abs(number: Any) -> Any:
    return each_way(_magnitude, number)


def _magnitude(number: Any) -> Any:
    if type(number) is float:
        return c_math("llvm.fabs.f64", number)
    if type(number) is int:
        return magnitude(number)
    if has_dtype(number, "array"):
        return in_numpy(operator.abs, number)
    if not is_number(number):
        return number.__abs__()
    return -number if number < 0 else +number + 0


@replaces(divmod)
def _divmod(a: Any, b: Any) -> Any:
    if defines(a, "__floordiv__") or defines(b, "__rfloordiv__"):
        refuse("divmod() of {} and {}", a, b)
    return a // b, a % b


@replaces(pow)
def _pow(a: Any, b: Any) -> Any:
    return a**b


@replaces(int)
def _int(value: Any = 0) -> Any:
    return each_way(_as_int, value)


@replaces(math.trunc)
def _trunc(value: Any) -> Any:
    return each_way(_without_fraction, value)


def _without_fraction(value: Any) -> Any:
    if not isinstance(value, (int, float)):
        refuse("trunc() of {}", value)
    return truncated(value)


def _as_int(value: Any) -> Any:
    if isinstance(value, str):
        return strings.parsed(value)
    if not is_number(value):
        refuse("int() of {}", value)
    return truncated(value)


@replaces(float)
def _float(value: Any = 0) -> Any:
    return call_out(float, value) if isinstance(value, str) else real(value)


def _kept_whole(number: Any) -> Any:
    return number if type(number) is int else whole(number)


def _rounded(number: Any, way: str) -> Any:
    if has_dtype(number, "int64") and not -_EXACT <= number <= _EXACT:
        decline("a large NumPy int was rounded")  # `floor` and `ceil` make a float of it first.
    return truncated(c_math(way, number)) if isinstance(number, float) else _kept_whole(number)


@replaces(round)
def _round(number: Any) -> Any:
    return each_way(_rounded, number, "llvm.rint.f64")


@replaces(math.floor)
def _floor(number: Any) -> Any:
    return each_way(_rounded, number, "llvm.floor.f64")


@replaces(math.ceil)
def _ceil(number: Any) -> Any:
    return each_way(_rounded, number, "llvm.ceil.f64")


@replaces(math.sqrt)
def _sqrt(number: float) -> Any:
    if number < 0:
        raise ValueError
    return c_math("llvm.sqrt.f64", number)


@replaces(math.fabs)
def _fabs(number: float) -> Any:
    return c_math("llvm.fabs.f64", number)


@replaces(math.isfinite)
def _isfinite(number: float) -> bool:
    return math.fabs(number) < math.inf


@replaces(math.isinf)
def _isinf(number: float) -> bool:
    return math.fabs(number) == math.inf


@replaces(math.isnan)
def _isnan(number: float) -> Any:
    return real(number) != real(number)


def _from_c(name: str) -> Any:
    return lambda number: _finite(c_math(name, number))


REPLACEMENTS.update({getattr(math, name): _from_c(name) for name in FROM_C})


@replaces(math.log)
def _log(number: float, base: Any = None) -> float:
    natural = _finite(c_math("log", number))
    return natural if base is None else natural / _finite(c_math("log", base))


@replaces(math.hypot)
def _hypot(*sides: float) -> float:
    return _norm(sides)


@replaces(math.dist)
def _dist(a: Any, b: Any) -> float:
    return _norm(real(x) - real(y) for x, y in zip(a, b, strict=True))


def _square(number: float) -> tuple[float, float]:
    """`number` squared, as the rounded product and what the rounding lost (Dekker, 1971)."""
    scaled = number * _SPLITTER
    high = scaled - (scaled - number)
    low, product = number - high, number * number
    return product, (high * high - product) + 2 * high * low + low * low


def _norm(sides: Any) -> float:
    """The length of a vector, worked out in twice the precision and rounded once, as in Python."""
    total = lost = 0.0
    for side in sides:
        if side and not 1e-100 < math.fabs(side) < 1e100:
            decline("a distance was very large or very small")
        product, error = _square(real(side))
        larger, smaller = max(total, product), min(total, product)
        total += product
        lost += (larger - total) + smaller + error
    root = math.sqrt(total)
    product, error = _square(root)
    return root and root + ((total - product) - error + lost) / (2 * root)


@replaces(math.gcd)
def _gcd(a: Any, b: Any) -> Any:
    a, b = abs(_kept_whole(a)), abs(_kept_whole(b))
    while b:
        a, b = b, a % b
    return a


@replaces(math.prod)
def _prod(numbers: Any, *, start: Any = 1) -> Any:
    for number in numbers:
        start = start * number
    return start
