"""The primitives under tuples, strings and lists: reading, slicing, growing and freezing.

cells = list(state)    ->  a header of three words, and a copy of the items in scratch memory
tuple(cells)           ->  a pointer to another copy, and its length
"""

from array import array

from searchkit.compiler.library import primitives
from searchkit.compiler.lower import calls, copies, numbers, outside, subclasses, tables, writes
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import is_transient
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import (
    Value,
    convert,
    copy_items,
    get,
    inner,
    integer,
    known,
    opened,
    put,
    record,
    text_of,
)
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import INDEX, is_data, shape_of
from searchkit.compiler.types.shapes import (
    BASE,
    BYTE,
    CHARACTER,
    LENGTH,
    NEVER,
    POINTER,
    WORD,
    List,
    Record,
    Seq,
    Shape,
    Site,
    options,
)

_HEADER = (POINTER, LENGTH, LENGTH)
_APART = ", !tbaa !5"
_FIXED_ITEMS = {bytearray: BYTE, str: CHARACTER, array: INDEX.item}


def spelt(c: Compiler, value: Value) -> Value:
    """`value` at run time, and as characters if it is a string."""
    if isinstance(value.constant, str):
        start = c.constants.place(CHARACTER, value.constant)
        return Value(Seq(str, CHARACTER), (start, str(len(value.constant))))
    value = opened(c, value)
    return text_of(c, value) if value.shape == WORD else value


def view(c: Compiler, value: Value) -> Value:
    """Any sequence as a `Seq`. For a list, that holds until the list is changed."""
    if isinstance(value.constant, tuple | list) and is_data(value.constant):
        kind: type = list if isinstance(value.constant, list) else tuple
        return convert(c, known(kind(value.constant)), Seq(kind, shape_of(value.constant)))
    value = spelt(c, subclasses.contents(c, value))
    match value.shape:
        case Seq():
            return value
        case List(kind, site):
            c.reads.append(site.root)
            return Value(Seq(kind, value.shape.item), c.load(_HEADER[:2], value.only, _APART))
        case Record(kind) if issubclass(kind, tuple):
            return convert(c, value, Seq(tuple, joins.item_shape(value.shape)))
    raise calls.mistyped(c, "using {} as a sequence", value)


def _seq(value: Value) -> Seq:
    assert isinstance(value.shape, Seq)
    return value.shape


@implements(primitives.length)
def length(c: Compiler, value: Value) -> Value:
    value = subclasses.contents(c, value)
    if value.is_known:
        return known(len(value.constant))
    if isinstance(value.shape, Record):
        return known(len(value.shape.items))
    if isinstance(value.shape, List):  # With no look at its items, of which more may be learnt.
        c.reads.append(value.shape.site.root)
        return integer(c.load((LENGTH,), c.offset(value.only, 8), _APART)[0])
    return integer(view(c, value).parts[1])


def position_in(c: Compiler, index: Value, size: str) -> str:
    position = numbers.index(c, index)
    if not position.isdigit():
        return _wrapped(c, position, size)
    c.check(c.op(f"icmp ult i64 {position}, {size}"), IndexError)
    return position


def _wrapped(c: Compiler, position: str, size: str) -> str:
    """`position`, counted from the end if it is negative. One test settles the usual case."""
    chosen = c.variable("i64")
    c.do(f"store i64 {position}, ptr {chosen}")
    with c.unless(c.op(f"icmp ult i64 {position}, {size}")):
        wrapped = c.op(f"add i64 {position}, {size}")
        c.check(c.op(f"icmp ult i64 {wrapped}, {size}"), IndexError)
        c.do(f"store i64 {wrapped}, ptr {chosen}")
    return c.op(f"load i64, ptr {chosen}")


@implements(primitives.item)
def item(c: Compiler, value: Value, index: Value) -> Value:
    """`value[index]`, checked."""
    if isinstance(value.shape, Record) or (not is_data(value.constant) and value.is_known):
        return _field(c, value, index)
    whole = view(c, value)
    return get(c, _seq(whole).item, whole.parts[0], position_in(c, index, whole.parts[1]))


def _field(c: Compiler, value: Value, index: Value) -> Value:
    items = [known(x) for x in value.constant] if value.is_known else inner(value)
    if isinstance(index.constant, int) and -len(items) <= index.constant < len(items):
        return items[index.constant]
    position = position_in(c, index, str(len(items)))
    if not items:
        raise DeadEnd
    shape = joins.join_all([joins.general(field.shape) for field in items])
    parts = convert(c, items[0], shape).parts
    for number, field in enumerate(items[1:], 1):
        chosen = c.op(f"icmp eq i64 {position}, {number}")
        triples = zip(shape.leaves, convert(c, field, shape).parts, parts, strict=True)
        parts = tuple(
            c.op(f"select i1 {chosen}, {leaf.register} {new}, {leaf.register} {old}")
            for leaf, new, old in triples
        )
    return Value(shape, parts)


@implements(primitives.peek)
def peek(c: Compiler, value: Value, index: Value) -> Value:
    """`value[index]`, where the index is known to be in range."""
    is_fields = isinstance(value.shape, Record) and BASE not in value.shape.names
    if is_fields or (value.is_known and not is_data(value.constant)):
        return _field(c, value, index)
    whole = view(c, value)
    return get(c, _seq(whole).item, whole.parts[0], numbers.index(c, index))


@implements(primitives.window)
def window(c: Compiler, value: Value, start: Value, stop: Value) -> Value:
    whole, first = view(c, value), numbers.index(c, start)
    size = c.op(f"sub nsw i64 {numbers.index(c, stop)}, {first}")
    return Value(whole.shape, (c.offset(whole.parts[0], first, _seq(whole).item.size), size))


@implements(primitives.new_list)
def new_list(c: Compiler, kind: Value, room: Value) -> Value:
    """An empty list; or, of the kind `bytearray` or `str`, one that holds bytes or characters."""
    with c.within(kind.constant) as key:
        if key not in c.unit.sites:
            c.unit.sites[key] = Site(c.unit, _FIXED_ITEMS.get(kind.constant, NEVER))
    site, capacity, late = c.unit.sites[key], numbers.index(c, room), c.unit.late
    joins.arrives(site.root, c.routine, c.loops)
    # What it will hold, and whether its header can be on the stack, are learnt further on.
    size, gap = late(lambda: site.root.item.value.size), late(lambda: 24 * site.root.escapes)
    start = c.allocate(capacity, size, spare=late(lambda: 24 * site.root.escapes + 7))
    local = c.variable("[3 x i64]")
    header = c.offset(late(lambda: start if site.root.escapes else local), "0")
    c.store(_HEADER, (c.offset(start, gap), "0", capacity), header, _APART)
    return Value(List(kind.constant, site), (header,))


@implements(primitives.expect)
def _expect(c: Compiler, target: Value, value: Value) -> None:
    if isinstance(target.shape, List) and target.shape.kind is list:
        site = target.shape.site
        new = joins.read_only(value.shape) if site.lasts else value.shape
        wider = joins.join(site.root.item.value, joins.wide(joins.general(new)))
        if is_transient(wider):
            raise Refusal("a generator or lambda is kept in a list", "call it at once")
        site.root.item.set(wider)


@implements(primitives.expect_all)
def _expect_all(c: Compiler, target: Value, values: Value) -> None:
    for option in options(joins.general(values.shape)):
        if isinstance(option, Seq | List) or issubclass(getattr(option, "kind", object), tuple):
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
    if isinstance(target.shape, List) and target.shape.site.lasts:
        value = convert(c, copies.frozen(c, value), target.shape.item)
        return copies.kept(c, value, target.shape.site)
    if not isinstance(target.shape, Seq | List) or target.shape.item != BYTE:
        return value
    byte = numbers.index(c, value)
    c.check(c.op(f"icmp ult i64 {byte}, 256"), "a byte was out of range")
    return integer(byte)


def _extended(c: Compiler, target: Value, more: str, size: int) -> str:
    """Lengthen the list by `more` items, and return the address of the first of them."""
    start, used, capacity = c.load(_HEADER, target.only, _APART)
    needed = c.op(f"add nsw i64 {used}, {more}")
    with c.unless(c.op(f"icmp sle i64 {needed}, {capacity}")):
        doubled = c.op(f"shl nsw i64 {needed}, 1")
        assert isinstance(target.shape, List)
        site = target.shape.site.root
        moved = tables.allocate(c, site, doubled, size) if site.lasts else c.allocate(doubled, size)
        c.copy(moved, start, used, size)
        c.store(_HEADER, (moved, used, doubled), target.only, _APART)
    c.store((LENGTH,), (needed,), c.offset(target.only, 8), _APART)
    return c.offset(c.load((POINTER,), target.only, _APART)[0], used, size)


@implements(primitives.append)
def append(c: Compiler, target: Value, value: Value) -> None:
    shape, value = _changed(c, target, value.shape, grows=True), _admitted(c, target, value)
    put(c, shape, _extended(c, target, "1", shape.size), 0, value)


@implements(primitives.append_all)
def append_all(c: Compiler, target: Value, values: Value) -> None:
    def add(source: Value) -> None:
        if isinstance(source.shape, Record) and issubclass(source.shape.kind, tuple):
            _expect_all(c, target, source)
            for field in inner(source):
                append(c, target, field)
            return
        source = view(c, source)
        shape = _changed(c, target, _seq(source).item, grows=True)
        copy_items(c, shape, _extended(c, target, source.parts[1], shape.size), source)

    c.split(values, add)


@implements(primitives.set_item)
def set_item(c: Compiler, target: Value, index: Value, value: Value) -> None:
    if isinstance(target.shape, Seq) and target.shape.kind is outside.Buffer:
        shape: Shape = BYTE
    else:
        shape = _changed(c, target, value.shape, grows=False)
    start, size = view(c, target).parts
    put(c, shape, start, position_in(c, index, size), _admitted(c, target, value))


@implements(primitives.poke)
def poke(c: Compiler, index: Value, position: Value, value: Value) -> None:
    put(c, _seq(index).item, index.parts[0], numbers.index(c, position), value)


@implements(primitives.truncate)
def truncate(c: Compiler, target: Value, size: Value) -> None:
    _changed(c, target, NEVER, grows=False)
    c.store((LENGTH,), (numbers.index(c, size),), c.offset(target.only, 8), _APART)


@implements(primitives.behead)
def _behead(c: Compiler, target: Value) -> None:
    size = _changed(c, target, NEVER, grows=False).size
    start, used, capacity = c.load(_HEADER, target.only, _APART)
    fewer = [c.op(f"sub nsw i64 {count}, 1") for count in (used, capacity)]
    c.store(_HEADER, (c.offset(start, size), *fewer), target.only, _APART)


@implements(primitives.stamp)
def _stamp(c: Compiler, value: Value) -> Value:
    """Where the items of a list begin, and how many it has room for."""
    if not isinstance(value.shape, List):
        return known(0)
    start, _, capacity = c.load(_HEADER, value.only, _APART)
    return record(tuple, [integer(c.op(f"ptrtoint ptr {start} to i64")), integer(capacity)])


@implements(primitives.restamp)
def _restamp(c: Compiler, target: Value) -> None:
    if isinstance(target.shape, List):
        _, used, capacity = c.load(_HEADER, target.only, _APART)
        less = c.op(
            f"call i64 @llvm.smax.i64(i64 {c.op(f'sub nsw i64 {capacity}, 1')}, i64 {used})"
        )
        c.store((LENGTH,), (less,), c.offset(target.only, 16), _APART)


@implements(primitives.zero)
def _zero(c: Compiler, target: Value, count: Value) -> None:
    truncate(c, target, known(0))
    size, number = _changed(c, target, NEVER, grows=True).size, numbers.index(c, count)
    start, total = _extended(c, target, number, size), c.op(f"mul i64 {number}, {size}")
    c.do(f"call void @llvm.memset.p0.i64(ptr {start}, i8 0, i64 {total}, i1 0)")


@implements(primitives.seal)
def seal(c: Compiler, value: Value, kind: Value) -> Value:
    """The items of `value` as a sequence of `kind`. Nothing may change them afterwards."""
    whole = view(c, value)
    return Value(Seq(kind.constant, _seq(whole).item), whole.parts)
