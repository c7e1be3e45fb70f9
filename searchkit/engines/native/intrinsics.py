"""What the engine teaches the compiler: `overrides`, and the methods of `Array`.

states.append(child)    ->  grow if full; narrow each number; check that all fitted
states[n]               ->  a copy, so that it outlives the array's next change
"""

from typing import NamedTuple

from searchkit.compiler.lower.data import lists, numbers, sequences
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, Generator, implements
from searchkit.compiler.lower.emit.values import Value, integer, is_transient, known, record
from searchkit.compiler.lower.model import attributes, copies, iteration
from searchkit.compiler.refusal import NO_MEMORY, TOO_LONG, TOO_WIDE, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.packing import COUNT, offsets, packed_size
from searchkit.compiler.types.shapes import NEVER, TAG, Known, Record, Seq, Shape, Union
from searchkit.engines.containers import Holds
from searchkit.engines.native.arrays import Array
from searchkit.engines.native.layouts import KernelUnit
from searchkit.families import overrides

_STORED = ", !tbaa !7"
_RANKED = (Holds.RANKS, Holds.WORDS)


class _Place(NamedTuple):
    """An array in the workspace."""

    array: Array
    unit: KernelUnit
    offset: int

    @property
    def layout(self) -> Shape:
        return self.unit.layout(self.array).read()

    @property
    def size(self) -> int:
        return packed_size(self.layout)


def _place(c: Compiler, value: Value) -> _Place:
    assert isinstance(c.unit, KernelUnit)
    return _Place(value.constant.value, c.unit, c.unit.offset(value.constant))


def _count(c: Compiler, place: _Place) -> str:
    return c.op(f"load i64, ptr {c.cell(place.offset + 8, 'i64')}")


def _set_count(c: Compiler, place: _Place, count: str) -> None:
    c.do(f"store i64 {count}, ptr {c.cell(place.offset + 8, 'i64')}")


def _make_room(c: Compiler, function: str, place: _Place, more: str = "") -> None:
    """Call into `runtime.ll`, by a convention that keeps the hot loop's registers."""
    arguments = f"ptr %work, i64 {place.offset}, i64 {place.size}{more}"
    c.check(c.op(f"call preserve_mostcc i1 @{function}({arguments})"), NO_MEMORY)


def _address(c: Compiler, place: _Place, index: Value) -> str:
    position = numbers.index(c, index)
    if position.startswith("-"):
        position = c.op(f"add nsw i64 {_count(c, place)}, {position}")
    start = c.op(f"load ptr, ptr {c.offset('%work', place.offset)}")
    return c.offset(start, position, place.size)


@implements(overrides)
def _overrides(c: Compiler, problem: Value, name: Value) -> Value:
    held = problem.constant
    if not hasattr(held, "source") or not hasattr(type(held.value), name.constant):
        return known(False)
    attributes.lookup(c, problem, name.constant)
    return known(overrides(held.value, name.constant))


@implements(Array.__len__)
def _len(c: Compiler, array: Value) -> Value:
    return integer(_count(c, _place(c, array)))


@implements(Array.item_size)
def _item_size(c: Compiler, array: Value) -> Value:
    return known(_place(c, array).size)


@implements(Array.__getitem__)
def _getitem(c: Compiler, array: Value, index: Value) -> Value:
    place = _place(c, array)
    return unpack(c, place.layout, _address(c, place, index))


@implements(Array.__iter__)
def _iter(c: Compiler, array: Value) -> Value:
    return attributes.send(c, record(_Walk, [array], ["array"]), "__iter__")


class _Walk(NamedTuple):
    array: Array

    def __iter__(self) -> object:  # type: ignore[override]
        return (self.array[index] for index in range(len(self.array)))


@implements(Array.expect)
def _expect(c: Compiler, array: Value, value: Value) -> Value:
    place = _place(c, array)
    return admitted(c, place.unit, place.array, value)


def admitted(c: Compiler, unit: KernelUnit, array: Array, value: Value) -> Value:
    """Widen the array's items to hold `value`, and return that as it is to be stored."""
    if array.item:
        return c.opened(value)
    if value.shape.sites and unit.deep_copies.read():
        copies.require_apart(c, value)
    contents, value = unit.contents(array), lists.frozen(c, value)
    new = joins.join(contents.value, joins.storable(value.shape))
    if array.holds is Holds.COSTS and value == known(0):
        new = joins.join(new, unit.shape_of_sums())
    if is_transient(new):
        raise Refusal("a state or an action holds a generator or a lambda", "use a tuple")
    if array.keyed and isinstance(new, Record):
        new = Record(tuple, (*new.items[:2], numbers.rank_shape(new.items[2])))
    elif array.holds in _RANKED:
        new = numbers.rank_shape(new)
    unit.widen(array, new)
    contents.read()
    if array.keyed and isinstance(new, Record):
        used, key, entry = c.opened(value).inner()
        return record(tuple, [used, key, numbers.as_rank(c, entry, new.items[2])])
    return numbers.as_rank(c, value, new) if array.holds in _RANKED else value


@implements(Array.__setitem__)
def _setitem(c: Compiler, array: Value, index: Value, value: Value) -> None:
    value = _expect(c, array, value)
    place = _place(c, array)
    _store(c, place, value, _address(c, place, index))


@implements(Array.append)
def _append(c: Compiler, array: Value, value: Value) -> None:
    value = _expect(c, array, value)
    place = _place(c, array)
    count = _count(c, place)
    room = c.op(f"load i64, ptr {c.offset('%work', place.offset + 16)}")
    with c.unless(c.op(f"icmp slt i64 {count}, {room}")):
        _make_room(c, "grow", place)
    _store(c, place, value, _address(c, place, integer(count)))
    _set_count(c, place, c.op(f"add nuw nsw i64 {count}, 1"))


@implements(Array.extend)
def _extend(c: Compiler, array: Value, values: Value) -> None:
    """Each item is copied as it arrives. One that a generator could still change must wait."""
    must_wait = c.unit.stored((c.path, "yields lists"))

    def add(value: Value) -> None:
        if value.shape.sites and isinstance(values.constant, Generator):
            must_wait.set(value.shape)
        _append(c, array, value)

    values = values if must_wait.read() == NEVER else c.library(list, values)
    iteration.iterate(c, values, add)


@implements(Array.pop)
def _pop(c: Compiler, array: Value) -> Value:
    place, last = _place(c, array), _getitem(c, array, known(-1))
    _set_count(c, place, c.op(f"sub nsw i64 {_count(c, place)}, 1"))
    return last


@implements(Array.clear)
def _clear(c: Compiler, array: Value) -> None:
    _set_count(c, _place(c, array), "0")


@implements(Array.__delitem__)
def _delete_from(c: Compiler, array: Value, cut: Value) -> None:
    place, start = _place(c, array), numbers.index(c, attributes.attribute(c, cut, "start"))
    _set_count(c, place, c.op(f"call i64 @llvm.smin.i64(i64 {start}, i64 {_count(c, place)})"))


@implements(Array.renew)
def _renew(c: Compiler, array: Value, number: Value) -> None:
    place, count = _place(c, array), numbers.index(c, number)
    _set_count(c, place, "0")
    _make_room(c, "renew", place, f", i64 {count}")
    _set_count(c, place, count)


@implements(Array.swap)
def _swap(c: Compiler, one: Value, other: Value) -> None:
    a, b = _place(c, one).offset, _place(c, other).offset
    addresses = c.offset("%work", a), c.offset("%work", b)
    rooms = c.offset("%work", a + 16), c.offset("%work", b + 16)
    counts = c.cell(a + 8, "i64"), c.cell(b + 8, "i64")
    for kind, (x, y) in (("ptr", addresses), ("i64", rooms), ("i64", counts)):
        first, second = c.op(f"load {kind}, ptr {x}"), c.op(f"load {kind}, ptr {y}")
        c.do(f"store {kind} {second}, ptr {x}")
        c.do(f"store {kind} {first}, ptr {y}")


def _store(c: Compiler, place: _Place, value: Value, address: str) -> None:
    if place.array.item:
        c.store(place.layout.leaves, value.parts, address, _STORED)
        return
    excess = c.variable("i64")
    c.do(f"store i64 0, ptr {excess}")
    _pack(c, value, place.layout, address, excess)
    c.check(c.op(f"icmp eq i64 {c.op(f'load i64, ptr {excess}')}, 0"), TOO_WIDE)


def _pack(c: Compiler, value: Value, layout: Shape, address: str, excess: str) -> None:
    """Store `value`, and gather in the variable `excess` the bits that did not fit."""
    if layout.is_flat:
        parts = c.convert(value, layout).parts
        for leaf, part in zip(layout.leaves, parts, strict=True):
            if leaf.register == "i64" != leaf.memory and leaf.code.islower() and leaf is not TAG:
                narrow = c.op(f"trunc i64 {part} to {leaf.memory}")
                kept = c.op(f"sext {leaf.memory} {narrow} to i64")
                lost, old = c.op(f"xor i64 {kept}, {part}"), c.op(f"load i64, ptr {excess}")
                c.do(f"store i64 {c.op(f'or i64 {old}, {lost}')}, ptr {excess}")
        c.store(layout.leaves, parts, address, _STORED)
    elif isinstance(layout, Union):
        families = [joins.family(option) for option in layout.options]

        def pack_option(option: Value) -> None:
            tag = families.index(joins.family(joins.general(option.shape)))
            c.store((TAG,), (str(tag),), address, _STORED)
            _pack(c, option, layout.inner()[tag], c.offset(address, offsets(layout)[tag]), excess)

        c.split(value, pack_option)
    elif isinstance(layout, Seq):
        _pack_items(c, value, layout, address, excess)
    else:
        assert isinstance(layout, Record)
        row = c.opened(value).fields_for(layout)
        fields = zip(row, layout.items, offsets(layout), strict=False)
        for field, part_layout, at in fields:
            _pack(c, field, part_layout, c.offset(address, at), excess)


def _pack_items(c: Compiler, value: Value, layout: Seq, address: str, excess: str) -> None:
    value = sequences.view(c, value)
    item, (start, length), size = value.item_shape, value.parts, packed_size(layout.item)
    c.check(c.op(f"icmp {'eq' if layout.fixed else 'ule'} i64 {length}, {layout.room}"), TOO_LONG)
    if layout.fixed:
        length = str(layout.room)
    else:
        c.store((COUNT,), (length,), address, _STORED)
        address = c.offset(address, COUNT.size)

    def pack_item(n: str) -> None:
        _pack(c, c.load_item(item, start, n), layout.item, c.offset(address, n, size), excess)

    if item == layout.item and item.is_flat:
        c.copy(address, start, length, size)
    elif item != NEVER:
        c.times(length, pack_item)


def _unpacked_shape(layout: Shape) -> Shape:
    """The shape that a stored value has once it is taken out."""
    shape = layout.map(_unpacked_shape)
    return Seq(shape.kind, shape.item) if isinstance(shape, Seq) else shape


def unpack(c: Compiler, layout: Shape, address: str) -> Value:
    if layout == NEVER:
        raise DeadEnd
    if layout.is_flat:
        return Value(joins.in_registers(layout), c.load(layout.leaves, address, _STORED))
    if isinstance(layout, Seq):
        return _unpack_items(c, layout, address)
    starts = [c.offset(address, at) for at in offsets(layout)]
    if isinstance(layout, Record):
        fields = [unpack(c, *pair) for pair in zip(layout.items, starts, strict=False)]
        return record(layout.kind, fields, layout.names)
    numbered = Union(tuple(map(Known, range(len(layout.inner())))))
    tags = Value(numbered, c.load((TAG,), address, _STORED))
    return c.split(tags, lambda tag: unpack(c, layout.inner()[tag.constant], starts[tag.constant]))


def _unpack_items(c: Compiler, layout: Seq, address: str) -> Value:
    length, item, size = str(layout.room), _unpacked_shape(layout.item), packed_size(layout.item)
    if not layout.fixed:
        (length,), address = c.load((COUNT,), address, _STORED), c.offset(address, COUNT.size)
    start = c.allocate(layout.room, item.size)

    def unpack_item(n: str) -> None:
        c.store_item(item, start, n, unpack(c, layout.item, c.offset(address, n, size)))

    if item.is_flat:
        c.copy(start, address, layout.room if layout.room * size <= 128 else length, size)
    else:
        c.times(length, unpack_item)
    return Value(Seq(layout.kind, item), (start, length))
