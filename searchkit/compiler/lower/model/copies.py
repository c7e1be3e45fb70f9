"""The `copy` module: `deepcopy(state)` makes new lists, dicts and objects, which may be changed."""

import copy
from enum import Enum
from functools import cached_property

from searchkit.compiler.bindings import Held
from searchkit.compiler.cache.sources import Missing, Source
from searchkit.compiler.library import copies as library
from searchkit.compiler.library import primitives
from searchkit.compiler.lower.data import outside
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type, implements
from searchkit.compiler.lower.emit.values import Value, integer, known, record
from searchkit.compiler.lower.model import attributes, objects
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import (
    container_base,
    has_own,
    is_frozen_class,
    is_users,
    shape_of,
)
from searchkit.compiler.types.shapes import SERIAL, List, Record, Seq

_OWN_WAYS = ("__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__getnewargs__")
_FILLED_BY = {list: ("append",), dict: ("items", "__setitem__"), set: ("__init__",)}
"""The methods of a subclass that `copy` calls to give the new object its items."""


@implements(copy.copy)
def _copy(c: Compiler, value: Value) -> Value:
    return _copied(c, value, is_deep=False)


@implements(copy.deepcopy)
def _deepcopy(c: Compiler, value: Value) -> Value:
    c.unit.deep_copies.set(True)
    require_apart(c, value)
    return _thawed(c, value)


@implements(primitives.thawed)
def _thawed(c: Compiler, value: Value) -> Value:
    return _copied(c, value, is_deep=True)


@for_each_type
def _copied(c: Compiler, value: Value, is_deep: bool) -> Value:
    kind, own = value.type, "__deepcopy__" if is_deep else "__copy__"
    if isinstance(held := value.constant, Held) and not issubclass(kind, c.bindings.problem_class):
        source = Source(f"({held.source.text})", held.source.name)  # It is handed over whole.
        value = outside.given(c, source, outside.adapted(c, shape_of([held.value])))
    if is_users(kind) and not issubclass(kind, Enum):
        if outside.find_in_class(c, kind, own) is not Missing and not is_deep:
            return attributes.send(c, value, own)
        is_held = value.is_known and not isinstance(value.constant, tuple)
        ways = own, *_OWN_WAYS, *_FILLED_BY.get(container_base(kind), ())
        if is_held or has_own(kind, *ways) or _caches(kind):
            raise Refusal(f"a copy of this {kind.__name__} does not compile", "call the class")
    if not joins.can_change(value.shape):
        return value
    value = c.opened(value)
    if isinstance(value.shape, Record) and not outside.is_trusted(kind):
        return objects.remade(c, value, lambda field: _thawed(c, field) if is_deep else field)
    if isinstance(value.shape, Record) and kind is tuple and is_deep:
        fields = []
        for number, field in enumerate(value.inner()):
            with c.within(number):  # So that its lists have sites of their own.
                fields.append(_thawed(c, field))
        return record(tuple, fields)
    return c.library(library.deep if is_deep else library.shallow, value)


def _caches(kind: type) -> bool:
    """Whether Python's object may hold an answer that compiled code has not kept."""
    return any(type(one) is cached_property for base in kind.__mro__ for one in vars(base).values())


def require_apart(c: Compiler, value: Value) -> None:
    """Decline if one list or object is in `value` twice. `deepcopy` would keep it so."""
    parts = list(joins.frozen(value.shape).walk())
    has_many = any(isinstance(part, Seq) and joins.can_change(part.item) for part in parts)
    if has_many or sum(map(joins.is_changeable, parts)) > 1:
        with c.within("apart"):
            _note(c, value, c.library(list))


@implements(primitives.note_places)
@for_each_type
def _note(c: Compiler, value: Value, seen: Value) -> None:
    shape = value.shape
    if not joins.can_change(shape) or value.is_known:
        return
    if isinstance(shape, Record):
        if SERIAL in shape.names and not is_frozen_class(shape.kind):
            c.library(library.note_place, seen, value.fields()[SERIAL], known(1))
        for number, field in enumerate(value.inner()):
            with c.within(number):
                _note(c, field, seen)
        return
    if joins.is_changeable(shape):
        # An empty row that is only read has no place of its own.
        size = known(1) if isinstance(shape, List) else integer(value.parts[1])
        place = integer(c.op(f"ptrtoint ptr {value.parts[0]} to i64"))
        c.library(library.note_place, seen, place, size)
    if joins.can_change(joins.item_shape(shape)):
        c.library(library.note_items, seen, value)
