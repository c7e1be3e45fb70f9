"""Copies of values that can change.

frozen(c, a list of lists)   ->  the same items, to read only: a state as a container holds it
kept(c, value, site)         ->  that, in the memory of a cache
copy.deepcopy(state)         ->  new lists, dicts and objects, which may be changed
"""

import copy
from collections.abc import Callable
from enum import Enum

from searchkit.compiler.bindings import Held
from searchkit.compiler.cache.sources import Missing, Source
from searchkit.compiler.library import copies as library
from searchkit.compiler.library import primitives
from searchkit.compiler.library.cells import Cell
from searchkit.compiler.library.collections import HeldDefaultDict
from searchkit.compiler.library.tables import MemoDict
from searchkit.compiler.lower import attributes, calls, objects, outside, sequences, tables
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import Transient
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import (
    Value,
    convert,
    get,
    inner,
    integer,
    known,
    opened,
    put,
    record,
)
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import has_own, is_users, shape_of
from searchkit.compiler.types.shapes import NEVER, Known, List, Record, Seq, Shape, Site
from searchkit.problem import Problem

_OWN_WAYS = ("__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__getnewargs__")


def frozen(c: Compiler, value: Value) -> Value:
    """`value` in the shape `joins.frozen`. It shares memory, so it holds until a list changes."""
    if not value.shape.sites:
        return value
    return convert(c, c.split(value, lambda option: _frozen(c, option)), joins.frozen(value.shape))


def _frozen(c: Compiler, value: Value) -> Value:
    shape = joins.frozen(value.shape)
    if isinstance(value.shape, Record) and value.shape.kind is Cell:
        return frozen(c, objects.contents(c, value))
    if isinstance(value.shape, Record) and isinstance(shape, Record):
        fields = zip(shape.items, inner(value), strict=True)
        return Value(
            shape, tuple(p for to, one in fields for p in _as(c, frozen(c, one), to).parts)
        )
    if not isinstance(shape, Seq):
        return value
    row = sequences.view(c, value)
    if not row.shape.sites:
        return Value(shape, row.parts)
    start = c.allocate(row.parts[1], shape.item.size)
    return _mapped(c, row, shape, start, lambda item: frozen(c, item))


def _as(c: Compiler, value: Value, shape: Shape) -> Value:
    return Value(shape, value.parts) if isinstance(shape, Seq) else convert(c, value, shape)


def _mapped(
    c: Compiler, row: Value, shape: Seq, start: str, change: Callable[[Value], Value]
) -> Value:
    assert isinstance(row.shape, Seq)
    item, (first, length) = row.shape.item, row.parts
    if item == shape.item and item.is_flat:
        c.copy(start, first, length, item.size)
    elif item != NEVER:
        c.times(length, lambda n: put(c, shape.item, start, n, change(get(c, item, first, n))))
    return Value(shape, (start, length))


def kept(c: Compiler, value: Value, site: Site) -> Value:
    if value.shape.is_flat:
        return value

    def keep(option: Value) -> Value:
        shape = option.shape
        if isinstance(shape, Seq):
            start = tables.allocate(c, site, option.parts[1], shape.item.size)
            return _mapped(c, option, shape, start, lambda item: kept(c, item, site))
        if isinstance(shape, Record):
            return record(
                shape.kind, [kept(c, field, site) for field in inner(option)], shape.names
            )
        return option

    return convert(c, c.split(value, keep), value.shape)


def user_code_in(shape: Shape) -> str:
    """A name for something in `shape` that Python's own functions may not be given, if any.

    Through it they could run the user's code, change the user's data, or tell that it is a copy.
    """
    for part in joins.frozen(shape).walk():
        thing = part.value if isinstance(part, Known) else getattr(part, "kind", int)
        thing = thing.value if isinstance(thing, Held) else thing
        if isinstance(thing, Transient):
            return "a generator or a lambda"
        if not isinstance(part, Known) or not callable(thing):
            kind = type(thing) if isinstance(part, Known) else thing
            if not _is_plain_data(kind):
                return f"a value of type {getattr(kind, '_type', kind).__name__}"
        elif not (isinstance(thing, type) and not is_users(thing)):
            return "a function"
    return ""


def _is_plain_data(kind: type) -> bool:
    if issubclass(kind, HeldDefaultDict | MemoDict):
        return False
    has_special = has_own(kind) or has_own(kind, "__str__", "__repr__", "__format__")
    return not is_users(kind) or (issubclass(kind, tuple | Enum | list | dict) and not has_special)


# The copy module


@implements(copy.copy)
def _copy(c: Compiler, value: Value) -> Value:
    return c.split(value, lambda option: _copied(c, option, "__copy__", None))


@implements(copy.deepcopy)
def _deepcopy(c: Compiler, value: Value) -> Value:
    c.unit.deep_copies.set(True)
    require_apart(c, value)
    return _thawed(c, value)


@implements(primitives.thawed)
def _thawed(c: Compiler, value: Value) -> Value:
    return c.split(value, lambda option: _copied(c, option, "__deepcopy__", _thawed))


def _copied(
    c: Compiler, value: Value, own: str, deeper: Callable[[Compiler, Value], Value] | None
) -> Value:
    kind = calls.type_of(value)
    if isinstance(held := value.constant, Held) and not isinstance(held.value, Problem):
        source = Source(f"({held.source.text})", held.source.name)  # It is handed over whole.
        value = outside.given(c, source, outside.adapted(c, shape_of([held.value])))
    if is_users(kind) and not issubclass(kind, Enum):
        if outside.find_in_class(c, kind, own) is not Missing and not deeper:
            return attributes.send(c, value, own)
        is_held = value.is_known and not isinstance(value.constant, tuple)
        if is_held or has_own(kind, own, *_OWN_WAYS):
            raise Refusal(f"a copy of this {kind.__name__} does not compile", "call the class")
    if not joins.can_change(value.shape):
        return value
    value = opened(c, value)
    if isinstance(value.shape, Record) and not outside.is_ours(kind):
        return objects.remade(c, value, lambda field: deeper(c, field) if deeper else field)
    if isinstance(value.shape, Record) and kind is tuple and deeper:
        return record(tuple, [_apart(c, n, deeper, field) for n, field in enumerate(inner(value))])
    return calls.library(c, library.deep if deeper else library.shallow, value)


def _apart(c: Compiler, label: int, use: Callable[[Compiler, Value], Value], field: Value) -> Value:
    with c.within(label):  # So that its lists have sites of their own.
        return use(c, field)


def require_apart(c: Compiler, value: Value) -> None:
    """Decline if one list or object is in `value` twice. `deepcopy` would keep it so."""
    parts = [part for part in joins.frozen(value.shape).walk() if joins.is_changeable(part)]
    if len(parts) > 1:
        with c.within("apart"):
            _note(c, value, calls.library(c, list))


@implements(primitives.note_places)
def _note(c: Compiler, value: Value, seen: Value) -> None:
    def note(option: Value) -> None:
        shape = option.shape
        if not joins.can_change(shape) or option.is_known:
            return
        if isinstance(shape, Record):
            for number, field in enumerate(inner(option)):
                with c.within(number):
                    _note(c, field, seen)
            return
        if joins.is_changeable(shape):
            # An empty row that is only read has no place of its own.
            size = known(1) if isinstance(shape, List) else integer(option.parts[1])
            place = integer(c.op(f"ptrtoint ptr {option.parts[0]} to i64"))
            calls.library(c, library.note_place, seen, place, size)
        if joins.can_change(joins.item_shape(shape)):
            calls.library(c, library.note_items, seen, option)

    c.split(value, note)
