"""Lists: making and changing them, and copying them into a form that can only be read.

cells = list(state)          ->  a header of three words, and the items in scratch memory
frozen(c, a list of lists)   ->  the same items, to read only: a state as a container holds it
"""

from array import array
from collections.abc import Callable

from searchkit.compiler.bindings import Held
from searchkit.compiler.library import primitives
from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.library.cells import Cell
from searchkit.compiler.lower.data import numbers, outside, sequences, tables, writes
from searchkit.compiler.lower.data.sequences import APART, HEADER
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.values import Value, integer, is_transient, known, record
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins, shapes
from searchkit.compiler.types.inference import INDEX, is_users
from searchkit.compiler.types.shapes import Known, List, Record, Seq, Shape, Site, options

_FIXED_ITEMS = {bytearray: shapes.BYTE, str: shapes.CHARACTER, array: INDEX.item}


@implements(primitives.new_list)
def new_list(c: Compiler, kind: Value, room: Value) -> Value:
    """An empty list; or, of the kind `bytearray` or `str`, one that holds bytes or characters."""
    with c.within(kind.constant) as key:
        if key not in c.unit.sites:
            c.unit.sites[key] = Site(c.unit, _FIXED_ITEMS.get(kind.constant, shapes.NEVER))
    site, capacity, late = c.unit.sites[key], numbers.index(c, room), c.unit.late
    joins.arrives(site.root, c.routine, c.loops)
    # What it will hold, and whether its header can be on the stack, are learnt further on.
    size, gap = late(lambda: site.root.item.value.size), late(lambda: 24 * site.root.escapes)
    start = c.allocate(capacity, size, spare=late(lambda: 24 * site.root.escapes + 7))
    local = c.variable("[3 x i64]")
    header = c.offset(late(lambda: start if site.root.escapes else local), "0")
    c.store(HEADER, (c.offset(start, gap), "0", capacity), header, APART)
    return Value(List(kind.constant, site), (header,))


@implements(primitives.expect)
def _expect(c: Compiler, target: Value, value: Value) -> None:
    if isinstance(target.shape, List) and target.shape.kind is list:
        site = target.shape.site
        new = joins.read_only(value.shape) if site.is_cache else value.shape
        wider = joins.join(site.root.item.value, joins.wide(joins.general(new)))
        if is_transient(wider):
            raise Refusal("a generator or lambda is kept in a list", "call it at once")
        site.root.widen(wider)


@implements(primitives.expect_all)
def _expect_all(c: Compiler, target: Value, values: Value) -> None:
    for option in options(joins.general(values.shape)):
        if isinstance(option, Seq | List) or issubclass(option.kind, tuple):
            _expect(c, target, Value(joins.item_shape(option)))


def _changed(c: Compiler, target: Value, incoming: Shape, grows: bool) -> Shape:
    """Note a change to the list `target`, and return the shape of its items."""
    if not isinstance(target.shape, List):
        raise c.side_effect("a list, set or dict that belongs to the problem, a module or a state")
    _expect(c, target, Value(incoming))
    writes.change_list(c, target.shape.site.root, grows or not target.shape.item.is_flat)
    return target.shape.item


def _admitted(c: Compiler, target: Value, value: Value) -> Value:
    """`value` as it is to be put into `target`."""
    if isinstance(target.shape, List) and target.shape.site.is_cache:
        value = c.convert(frozen(c, value), target.shape.item)
        return _kept(c, value, target.shape.site)
    if not isinstance(target.shape, Seq | List) or target.shape.item != shapes.BYTE:
        return value
    byte = numbers.index(c, value)
    c.check(c.op(f"icmp ult i64 {byte}, 256"), "a byte was out of range")
    return integer(byte)


def _extended(c: Compiler, target: Value, more: str, size: int) -> str:
    """Lengthen the list by `more` items, and return the address of the first of them."""
    start, used, capacity = c.load(HEADER, target.only, APART)
    needed = c.op(f"add nsw i64 {used}, {more}")
    with c.unless(c.op(f"icmp sle i64 {needed}, {capacity}")):
        doubled = c.op(f"shl nsw i64 {needed}, 1")
        assert isinstance(target.shape, List)
        site = target.shape.site.root
        moved = (
            tables.allocate(c, site, doubled, size) if site.is_cache else c.allocate(doubled, size)
        )
        c.copy(moved, start, used, size)
        c.store(HEADER, (moved, used, doubled), target.only, APART)
    c.store((shapes.LENGTH,), (needed,), c.offset(target.only, 8), APART)
    return c.offset(c.load((shapes.POINTER,), target.only, APART)[0], used, size)


@implements(primitives.append)
def append(c: Compiler, target: Value, value: Value) -> None:
    shape, value = _changed(c, target, value.shape, grows=True), _admitted(c, target, value)
    c.store_item(shape, _extended(c, target, "1", shape.size), 0, value)


@implements(primitives.append_all)
def append_all(c: Compiler, target: Value, values: Value) -> None:
    def add(source: Value) -> None:
        if isinstance(source.shape, Record) and issubclass(source.shape.kind, tuple):
            _expect_all(c, target, source)
            for field in source.inner():
                append(c, target, field)
            return
        source = sequences.view(c, source)
        if source.item_shape == shapes.NEVER and isinstance(target.shape, List):
            return  # As for `[]`. To look at its items now would be to write all this again.
        shape = _changed(c, target, source.item_shape, grows=True)
        c.copy_items(source, Seq(list, shape), _extended(c, target, source.parts[1], shape.size))

    c.split(values, add)


@implements(primitives.set_item)
def set_item(c: Compiler, target: Value, index: Value, value: Value) -> None:
    if isinstance(target.shape, Seq) and target.shape.kind is outside.Buffer:
        shape: Shape = shapes.BYTE
    else:
        shape = _changed(c, target, value.shape, grows=False)
    start, size = sequences.view(c, target).parts
    c.store_item(shape, start, sequences.position_in(c, index, size), _admitted(c, target, value))


@implements(primitives.truncate)
def truncate(c: Compiler, target: Value, size: Value) -> None:
    _changed(c, target, shapes.NEVER, grows=False)
    c.store((shapes.LENGTH,), (numbers.index(c, size),), c.offset(target.only, 8), APART)


@implements(primitives.drop_first)
def _drop_first(c: Compiler, target: Value) -> None:
    size = _changed(c, target, shapes.NEVER, grows=False).size
    start, used, capacity = c.load(HEADER, target.only, APART)
    fewer = [c.op(f"sub nsw i64 {count}, 1") for count in (used, capacity)]
    c.store(HEADER, (c.offset(start, size), *fewer), target.only, APART)


@implements(primitives.stamp)
def _stamp(c: Compiler, value: Value) -> Value:
    """Where the items of a list begin, and how many it has room for."""
    if not isinstance(value.shape, List):
        return known(0)
    start, _, capacity = c.load(HEADER, value.only, APART)
    return record(tuple, [integer(c.op(f"ptrtoint ptr {start} to i64")), integer(capacity)])


@implements(primitives.restamp)
def _restamp(c: Compiler, target: Value) -> None:
    if isinstance(target.shape, List):
        _, used, capacity = c.load(HEADER, target.only, APART)
        fewer = c.op(f"sub nsw i64 {capacity}, 1")
        less = c.op(f"call i64 @llvm.smax.i64(i64 {fewer}, i64 {used})")
        c.store((shapes.LENGTH,), (less,), c.offset(target.only, 16), APART)


@implements(primitives.zero)
def _zero(c: Compiler, target: Value, count: Value) -> None:
    truncate(c, target, known(0))
    size, number = _changed(c, target, shapes.NEVER, grows=True).size, numbers.index(c, count)
    start, total = _extended(c, target, number, size), c.op(f"mul i64 {number}, {size}")
    c.do(f"call void @llvm.memset.p0.i64(ptr {start}, i8 0, i64 {total}, i1 0)")


def field_value(c: Compiler, field: Value) -> Value:
    """What a field holds now, which may be in a cell."""
    if not any(option.kind is Cell for option in options(field.shape)):
        return field
    return c.split(field, lambda one: c.library(Cell.read, one) if one.shape.kind is Cell else one)


def require_whole(c: Compiler, kind: type) -> None:
    """Refuse to copy an object of `kind`, if Python's may have an attribute that this lacks."""
    for name in c.unit.lazy_fields[kind].read():
        what = f"{kind.__name__} objects are copied, and {name} is set on first use"
        advice = "set it in __init__, or make a new object"
        raise Refusal(what, advice, lesson=c.unit.doubt_of_scratch(name))


def is_own(shape: Shape, accepts: Callable[[Record], bool]) -> bool:
    """Whether compiled code has made each part of it that can change.

    Of an object of one of the user's classes, the shape does not show that. So `accepts` is asked.
    """
    if isinstance(shape, Known):
        return not (joins.can_change(shape) or isinstance(shape.value, Held))
    if isinstance(shape, List):
        return is_own(shape.item, accepts)
    if shape.kind is NdArray:
        return "_is_new" in shape.names
    if isinstance(shape, Record) and is_users(shape.kind):
        if not accepts(shape):
            return False
    elif joins.is_changeable(shape) and not shape.sites:
        return False
    parts = [shape.item] if isinstance(shape, Seq) else shape.inner()
    return all(is_own(part, accepts) for part in parts if part.kind is not array)


def frozen(c: Compiler, value: Value) -> Value:
    """`value` in the shape `joins.frozen`. It shares memory, so it holds until a list changes."""
    if not value.shape.sites:
        return value
    return c.convert(c.split(value, lambda option: _frozen(c, option)), joins.frozen(value.shape))


def _frozen(c: Compiler, value: Value) -> Value:
    shape = joins.frozen(value.shape)
    if value.shape.kind is Cell:
        return frozen(c, field_value(c, value))
    if isinstance(value.shape, Record) and isinstance(shape, Record):
        fields = zip(shape.items, value.inner(), strict=True)
        converted = [_converted(c, frozen(c, field), to) for to, field in fields]
        return record(shape.kind, converted, shape.names)
    if not isinstance(shape, Seq):
        return value
    row = sequences.view(c, value)
    if not row.shape.sites:
        return Value(shape, row.parts)
    start = c.allocate(row.parts[1], shape.item.size)
    return c.copy_items(row, shape, start, lambda item: frozen(c, item))


def _converted(c: Compiler, value: Value, shape: Shape) -> Value:
    return Value(shape, value.parts) if isinstance(shape, Seq) else c.convert(value, shape)


def _kept(c: Compiler, value: Value, site: Site) -> Value:
    """A frozen `value`, copied into the memory of the cache that `site` belongs to."""
    if value.shape.is_flat:
        return value

    def keep(option: Value) -> Value:
        shape = option.shape
        if isinstance(shape, Seq):
            start = tables.allocate(c, site, option.parts[1], shape.item.size)
            return c.copy_items(option, shape, start, lambda item: _kept(c, item, site))
        if isinstance(shape, Record):
            fields = [_kept(c, field, site) for field in option.inner()]
            return record(shape.kind, fields, shape.names)
        return option

    return c.convert(c.split(value, keep), value.shape)
