"""The hashes that CPython gives, for `hash()` and for the order of sets."""

from functools import cache
from typing import Any

from searchkit.compiler.library.primitives import call_out, python_hash, whole

UNCHECKED = True

_MODULUS = 2**61 - 1
_PRIME_1, _PRIME_2 = 11400714785074694791 - 2**64, 14029467366897019727 - 2**64
_PRIME_5 = 2870177450012600261
"""Those of xxHash, on which the hash of a tuple is modelled."""


def _shifted(word: int, places: int) -> int:
    """As for a word with no sign."""
    return (word >> places) & ((1 << (64 - places)) - 1)


def of_int(number: int) -> Any:
    if not -_MODULUS < number < _MODULUS:
        number = number % (_MODULUS if number > 0 else -_MODULUS)
    return of_answer(number)


def of_answer(number: int) -> Any:
    """For what a `__hash__` has returned."""
    return -2 if number == -1 else whole(number)


def of_tuple(items: Any) -> int:
    total = _PRIME_5
    for one in items:
        total += python_hash(one) * _PRIME_2
        total = ((total << 31) | _shifted(total, 33)) * _PRIME_1
    total += len(items) ^ _PRIME_5 ^ 3527539
    return 1546275796 if total == -1 else total


def of_frozenset(items: Any) -> int:
    total = (len(items) + 1) * 1927868237
    for one in items._items:
        code = python_hash(one)
        total ^= (code ^ 89869747 ^ (code << 16)) * 3644798167
    total = (total ^ _shifted(total, 11) ^ _shifted(total, 25)) * 69069 + 907133923
    return 590923713 if total == -1 else total


@cache
def of_other(value: Any) -> Any:
    """That of a string differs from one process to the next."""
    return call_out(hash, value)
