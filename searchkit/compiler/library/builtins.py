"""The built-ins that consume an iterable."""

import functools
import math
import sys
import typing
from collections.abc import Iterable
from typing import Any

from searchkit.compiler.library import ordered_sets, sequences, sets
from searchkit.compiler.library.primitives import (
    Absent,
    AnyOrder,
    alike,
    append_all,
    decline,
    defines,
    each_way,
    has_effects,
    has_plain_order,
    is_shuffled,
    is_stored,
    length,
    new_list,
    order_matters,
    peek,
    refuse,
    replaces,
    seal,
    sets_have_order,
)

WIDENS = True
"""Tells the compiler that the arithmetic here is the user's, and may need over 64 bits."""

_COMPENSATED = sys.version_info >= (3, 12)
"""Whether `sum` makes up for rounding (Neumaier, 1974)."""
_COMPENSATES_COMPLEX = sys.version_info >= (3, 14)


def _listed(items: Any, kind: type) -> Any:
    made = new_list(kind, length(items) if is_stored(items) and items else sequences.ROOM)
    sequences.extend(items, made)
    return made


@replaces(list)
def _list(items: Any = ()) -> Any:
    return each_way(_listed, items, list)


@replaces(tuple)
def _tuple(items: Any = ()) -> Any:
    return each_way(_as_tuple, items)


def _as_tuple(items: Any) -> Any:
    return items if type(items) is tuple else seal(_listed(items, list), tuple)


@replaces(set)
def _set(items: Any = ()) -> Any:
    return each_way(ordered_sets.new_set if sets_have_order() else sets.new_set, items)


@replaces(frozenset)
def _frozenset(items: Any = ()) -> Any:
    return each_way(ordered_sets.new_frozenset if sets_have_order() else sets.new_frozenset, items)


@replaces(bytearray)
def _bytearray(items: Any = ()) -> Any:
    return each_way(_as_bytearray, items)


def _as_bytearray(items: Any) -> Any:
    if not isinstance(items, int):
        if isinstance(items, str) or (is_stored(items) and not isinstance(items, _ITEMWISE)):
            refuse("making bytes of {}", items)
        if defines(items, "__bytes__") or defines(items, "__index__"):
            refuse("making bytes of {}", items)
        sequences.require_byte_items(items)
        return _listed(items, bytearray)
    made = new_list(bytearray, items)
    for _ in range(items):
        append_all(made, b"\0")
    return made


_ITEMWISE = (bytes, bytearray, list, tuple)


@replaces(bytes)
def _bytes(items: Any = ()) -> Any:
    return items if type(items) is bytes else seal(bytearray(items), bytes)


@replaces(sorted)
def _sorted(items: Any, *, key: Any = None, reverse: bool = False) -> Any:
    made = new_list(list, sequences.ROOM)
    may_tie = _gather(made, items, key)
    sequences.sort(made, key, reverse)
    if may_tie and not (key is None and has_plain_order(made)):
        _require_no_ties(made, key, reverse)
    return made


def _gather(made: Any, items: Any, key: Any) -> bool:
    """Append `items` to `made`, and say whether they came in an order that is not Python's."""
    were_shuffled = False
    for one in AnyOrder(items):
        made.append(one)
        were_shuffled = is_shuffled()
        if key is not None and has_effects():  # The order and number of its calls may show.
            order_matters()
    return were_shuffled


def _require_no_ties(row: Any, key: Any, reverse: bool) -> None:
    for position in range(1, length(row)):
        a, b = peek(row, position - 1), peek(row, position)
        x, y = (a, b) if key is None else (key(a), key(b))
        _require_no_tie(y < x if reverse else x < y, a, b)


def _require_no_tie(is_decided: Any, a: Any, b: Any) -> None:
    """A tie goes by the set's order, which only Python knows."""
    if not (is_decided or alike(a, b)):
        decline(sets.BY_ORDER)


@replaces(any)
def _any(items: Any) -> bool:
    for one in AnyOrder(items):  # noqa: SIM110
        if one:
            return True
    return False


@replaces(all)
def _all(items: Any) -> bool:
    for one in AnyOrder(items):  # noqa: SIM110
        if not one:
            return False
    return True


@replaces(sum)
def _sum(items: Any, start: Any = 0) -> Any:
    if isinstance(start, (str, bytes, bytearray)):
        refuse("a sum that starts from {}", start)
    total, lost = start, 0.0
    for one in AnyOrder(items):
        if not (isinstance(one, int) and isinstance(total, int)):
            order_matters()
        if _COMPENSATED and type(total) is float and type(start) is not bool:
            if type(one) is float or isinstance(one, int):
                lost += _rounding(total, one)
            else:  # At one of NumPy's numbers Python settles up, and adds plainly from there on.
                total = _made_up(total, lost)
        if _COMPENSATES_COMPLEX and type(total) is complex:
            _require_exact(total, one + 0j)
        total = total + one
    return _made_up(total, lost) if _COMPENSATED and type(total) is float else total


def _require_exact(total: Any, one: Any) -> None:
    if _rounding(total.real, one.real) or _rounding(total.imag, one.imag):
        decline("a sum of complex numbers was rounded")


def _made_up(total: Any, lost: float) -> Any:
    return total + lost if lost and math.isfinite(lost) else total


def _rounding(total: Any, one: Any) -> Any:
    """What is lost in `total + one`. Versions of Python differ on an int, unless that is nil."""
    both = total + one
    lost = (total - both) + one if abs(total) >= abs(one) else (one - both) + total
    if type(one) is not float and lost:
        decline("a sum of floats and ints was rounded")
    return float(lost)


def _extreme(arguments: Any, key: Any, default: Any, greatest: bool) -> Any:
    if len(arguments) > 1 and default is not Absent:
        raise TypeError
    if len(arguments) == 2 and key is None:
        a, b = arguments
        return b if (b > a if greatest else b < a) else a
    return _best(arguments[0] if len(arguments) == 1 else arguments, key, default, greatest)


def _best(items: Any, key: Any, default: Any, greatest: bool) -> Any:
    best: Any = None
    rank: Any = None
    for one in AnyOrder(items) if key is None else items:
        new = one if key is None else key(one)
        if best is None or (new > rank[0] if greatest else new < rank[0]):
            best, rank = (one,), (new,)
        elif is_shuffled() and not has_plain_order(rank[0], new):
            _require_no_tie(rank[0] > new if greatest else rank[0] < new, rank[0], new)
    if best is not None:
        return best[0]
    if default is Absent:
        raise ValueError
    return default


@replaces(min)
def _min(*arguments: Any, key: Any = None, default: Any = Absent) -> Any:
    return _extreme(arguments, key, default, False)


@replaces(max)
def _max(*arguments: Any, key: Any = None, default: Any = Absent) -> Any:
    return _extreme(arguments, key, default, True)


@replaces(iter)
def _iter(items: Any) -> Any:
    return (one for one in items)


@replaces(next)
def _next(items: Any, default: Any = Absent) -> Any:
    if isinstance(items, Iterable):  # What stands for a generator has no `__iter__`.
        refuse("next() of {}", items)
    for one in items:
        return one
    if default is Absent:
        raise StopIteration
    return default


@replaces(functools.reduce)
def _reduce(function: Any, items: Any, total: Any = Absent) -> Any:
    for one in items:
        total = one if total is Absent else function(total, one)
    return each_way(_given, total)


def _given(value: Any) -> Any:
    if value is Absent:
        raise TypeError
    return value


@replaces(typing.assert_never)
def _assert_never(value: Any) -> None:
    raise AssertionError


def fill(container: Any, items: Any = ()) -> None:
    """The `__init__` of a dict, a list or a set."""
    if not isinstance(container, dict):
        container.clear()
    if isinstance(container, list):
        container.extend(items)
    else:
        container.update(items)


def member_of(members: Any, value: Any) -> Any:
    """`SomeEnum(value)`."""
    for member in members:
        if member is value or member._value_ == value:
            return member
    raise ValueError
