"""`frozen`: data that cannot change, and so need be converted for compiled code only once."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable
from copy import deepcopy
from itertools import chain
from typing import Any, NoReturn, TypeVar, cast

from searchkit.errors import InputError, brief
from searchkit.signals import tolerating
from searchkit.support.introspection import ATOMS, are_atoms, is_frozen

T = TypeVar("T")


class ReadOnly:
    """A container that reads as a plain one does. What is copied from it is plain."""

    __slots__ = ()

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("frozen data cannot be changed: change a copy, and freeze that")

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    __ior__ = __iand__ = __isub__ = __ixor__ = _refuse
    add = append = clear = discard = extend = insert = pop = popitem = remove = reverse = _refuse
    setdefault = sort = update = _refuse
    difference_update = intersection_update = symmetric_difference_update = _refuse

    def __copy__(self: Any) -> Any:
        return self.copy()

    def __deepcopy__(self: Any, memo: dict[int, Any]) -> Any:
        return deepcopy(self.copy(), memo)

    def __reduce_ex__(self: Any, protocol: object) -> Any:
        return frozen, (self.copy(),)

    def __repr__(self: Any) -> str:
        return repr(self.copy())


class _Dict(ReadOnly, dict[Any, Any]):
    __slots__ = ("__weakref__", "_inner_lists")


class _List(ReadOnly, list[Any]):
    __slots__ = ("__weakref__", "_inner_lists", "_original")

    def __init__(self, items: Iterable[Any]) -> None:
        super().__init__(items)
        self._original = self.copy()


class _Set(ReadOnly, set[Any]):
    __slots__ = ()


class _DefaultDict(ReadOnly, defaultdict[Any, Any]):
    __slots__ = ("__weakref__", "_inner_lists")

    def __missing__(self, key: object) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        return frozen(self.default_factory())

    def copy(self) -> Any:
        return defaultdict(self.default_factory, self)


PLAIN: dict[type, type] = {_Dict: dict, _List: list, _Set: set, _DefaultDict: defaultdict}
"""For each frozen container, the plain one that compiled code takes it for."""
_FLAT_COPIES: dict[type, type] = {dict: _Dict, list: _List, set: _Set, tuple: tuple}


def frozen(data: T) -> T:
    """Make a deep, read-only copy of nested dicts, lists, sets, tuples and arrays.

    Freeze a large map that many searches use. Before each native search, ordinary data has to be
    converted, or compared with what it was the last time. Frozen data is converted only once.

    The copy reads as the original does, and a change to it raises `TypeError`. A frozen
    `defaultdict` gives its default for a missing key, and does not add the key. Only `heapq`
    can change a frozen list without an error; searches then treat that data as ordinary data.

        >>> from searchkit import frozen
        >>> roads = frozen({"Ely": {"Diss": 41}, "Diss": {}})
        >>> roads["Ely"]["Diss"]
        41

    Raises:
        InputError: If `data` holds itself, or holds anything else that can change, such as an
            object whose class is not a frozen dataclass.
    """
    try:
        return cast(T, _frozen(data))
    except RecursionError:
        raise InputError("frozen() was given data that holds itself") from None


def is_intact(data: Any) -> bool:
    """Whether `data` is frozen and unchanged. `heapq` writes to a list without asking its class."""
    if type(data) not in PLAIN:
        return False
    with tolerating(ValueError):  # An array has come in, and cannot be compared.
        return all(one == one._original for one in _lists_in([data]))
    return False


def _lists_in(values: Iterable[Any]) -> list[_List]:
    """The frozen lists among `values` and within them."""
    found = []
    for value in values:
        if isinstance(value, ReadOnly):
            found += [value] if type(value) is _List else []
            found += getattr(value, "_inner_lists", ())
        elif isinstance(value, tuple) and not are_atoms(value):
            found += _lists_in(value)
    return found


def _frozen(data: Any) -> Any:
    kind = PLAIN.get(type(data), type(data))
    if kind in ATOMS or is_intact(data):
        return data
    if kind is dict or kind is defaultdict:
        _require_fixed(data)
        is_flat = are_atoms(data.values())
        items = data if is_flat else zip(data, _all_frozen(data.values()), strict=True)
        table: Any = _Dict(items) if kind is dict else _DefaultDict(data.default_factory, items)
        table._inner_lists = () if is_flat else _lists_in(table.values())
        return table
    if kind is list or kind is array:
        is_flat = are_atoms(data)
        row: Any = _List(data if is_flat else _all_frozen(data))
        row._inner_lists = () if is_flat else _lists_in(row)
        return row
    if kind is tuple or (issubclass(kind, tuple) and hasattr(kind, "_fields")):
        is_flat = are_atoms(data)
        return data if is_flat else tuple.__new__(kind, map(_frozen, data))
    if kind is set:
        _require_fixed(data)
        return _Set(data)
    if kind is bytearray:
        return bytes(data)
    if kind is getattr(sys.modules.get("numpy"), "ndarray", None) and not data.dtype.hasobject:
        copy = data.copy("K")
        copy.flags.writeable = False
        return copy
    _require_fixed([data])
    return data


def _all_frozen(rows: Collection[Any]) -> Iterable[Any]:
    """Many flat rows of one type, as in a map, are checked together and need no call each."""
    (kind, *others) = set(map(type, rows))
    is_flat = not others and kind in _FLAT_COPIES and are_atoms(chain.from_iterable(rows))
    if is_flat and kind is dict:
        is_flat = are_atoms(chain.from_iterable(map(dict.values, rows)))
    return map(_FLAT_COPIES[kind] if is_flat else _frozen, rows)


def _require_fixed(values: Collection[Any]) -> None:
    for value in () if are_atoms(values) else values:
        if not is_frozen(value):
            raise InputError(
                f"frozen() cannot keep {brief(value)} from changing: use a dict, a list, a set, a "
                "tuple, an array or a frozen dataclass"
            )
