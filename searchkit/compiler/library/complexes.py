"""Complex numbers, which people use as places on a grid."""

import operator
import sys
from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.primitives import (
    Absent,
    c_math,
    call_out,
    decline,
    hash_of,
    is_number,
    real,
    refuse,
    replaces,
)

UNCHECKED = True

_WIDENS_REALS = sys.version_info < (3, 14)
"""Whether a real operand is first made complex. That shows only in the sign of a zero."""


@dataclass(frozen=True, eq=False)
class Complex:
    real: Any
    imag: Any

    _stands_for = ("complex",)
    _type = complex

    def __eq__(self, other: Any) -> Any:
        if not (isinstance(other, complex) or is_number(other)):
            return NotImplemented
        if isinstance(other, complex):
            return self.real == other.real and self.imag == other.imag
        if not _is_real(other):  # NumPy would answer with a boolean of its own.
            refuse("comparing {} with {}", self, other)
        return self.real == other and self.imag == 0

    def __hash__(self) -> Any:
        return hash_of(self.real) + 0x5851F42D4C957F2D * hash_of(self.imag)

    def __bool__(self) -> Any:
        return self.real != 0 or self.imag != 0

    def __neg__(self) -> Any:
        return Complex(-self.real, -self.imag)

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        return _finite(c_math("hypot", self.real, self.imag))

    def __add__(self, other: Any) -> Any:
        if isinstance(other, complex):
            return Complex(self.real + other.real, self.imag + other.imag)
        if not _is_real(other):
            return NotImplemented
        return Complex(self.real + other, self.imag + 0.0 if _WIDENS_REALS else self.imag)

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, complex):
            return Complex(self.real - other.real, self.imag - other.imag)
        return Complex(self.real - other, self.imag) if _is_real(other) else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        if not _is_real(other):
            return NotImplemented
        return Complex(other - self.real, 0.0 - self.imag if _WIDENS_REALS else -self.imag)

    def __mul__(self, other: Any) -> Any:
        if not (isinstance(other, complex) or _is_real(other)):
            return NotImplemented
        a, b = self.real, self.imag
        if not isinstance(other, complex) and not _WIDENS_REALS:
            return Complex(a * other, b * other)
        x, y = (other.real, other.imag) if isinstance(other, complex) else (real(other), 0.0)
        return Complex(_finite(a * x - b * y), _finite(a * y + b * x))

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> Any:
        return call_out(operator.truediv, self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return call_out(operator.truediv, other, self)

    def __pow__(self, other: Any) -> Any:
        return call_out(operator.pow, self, other)

    def conjugate(self) -> Any:
        return Complex(self.real, -self.imag)


def _is_real(value: Any) -> bool:
    return type(value) is int or type(value) is float or type(value) is bool


def _finite(number: float) -> float:
    if number - number != 0:
        decline("a complex number was not finite")
    return number


@replaces(complex)
def _complex(real: Any = 0, imag: Any = Absent) -> Any:
    if imag is Absent:
        return Complex(float(real), 0.0) if _is_real(real) else call_out(complex, real)
    if _is_real(real) and _is_real(imag):
        return Complex(float(real), float(imag))
    return call_out(complex, real, imag)
