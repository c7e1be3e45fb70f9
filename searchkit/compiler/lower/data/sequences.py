"""The primitives that read tuples, strings and lists: their length, items and slices."""

from searchkit.compiler.library import primitives
from searchkit.compiler.lower.data import numbers
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.values import Draft, Value, integer, known
from searchkit.compiler.types import joins, shapes
from searchkit.compiler.types.inference import is_data, shape_of
from searchkit.compiler.types.shapes import List, Record, Seq, Union

HEADER = (shapes.POINTER, shapes.LENGTH, shapes.LENGTH)
"""Of a list: its items, their number, and how many it has room for."""
APART = ", !tbaa !5"
"""Marks a use of a list's header, which LLVM may then assume to be apart from other memory."""


def is_plain(value: Value) -> bool:
    """Whether it is a tuple, a list or bytes of no subclass, so that no method need be found."""
    return not isinstance(value.shape, Union) and value.type in (tuple, list, bytes, bytearray)


def as_characters(c: Compiler, value: Value) -> Value:
    """`value` in its form at run time. A string, even a label, becomes a row of characters."""
    if isinstance(value.constant, str):
        start = c.constants.place(shapes.CHARACTER, value.constant)
        return Value(Seq(str, shapes.CHARACTER), (start, str(len(value.constant))))
    value = c.opened(value)
    return c.text_of(value) if value.shape == shapes.WORD else value


def base_of(c: Compiler, value: Value) -> Value:
    """The plain container within an object of a subclass of `dict`, `list` or `set`; or `value`."""
    if isinstance(value.constant, Draft):
        return c.variables.get((value.constant.number, shapes.BASE), value)
    if shapes.BASE in value.shape.names:
        return value.inner()[value.shape.names.index(shapes.BASE)]
    return value


def view(c: Compiler, value: Value) -> Value:
    """Any sequence as a `Seq`. For a list, that holds until the list is changed."""
    if isinstance(value.constant, tuple | list) and is_data(value.constant):
        kind: type = list if isinstance(value.constant, list) else tuple
        return c.convert(known(kind(value.constant)), Seq(kind, shape_of(value.constant)))
    value = as_characters(c, base_of(c, value))
    match value.shape:
        case Seq():
            return value
        case List(kind, site):
            c.reads.append(site.root)
            return Value(Seq(kind, value.shape.item), c.load(HEADER[:2], value.only, APART))
        case Record(kind) if issubclass(kind, tuple):
            return c.convert(value, Seq(tuple, joins.item_shape(value.shape)))
    raise c.mistyped("using {} as a sequence", value)


@implements(primitives.length)
def length(c: Compiler, value: Value) -> Value:
    value = base_of(c, value)
    if value.is_known:
        return known(len(value.constant))
    if isinstance(value.shape, Record):
        return known(len(value.shape.items))
    if isinstance(value.shape, List):  # With no look at its items, of which more may be learnt.
        c.reads.append(value.shape.site.root)
        return integer(c.load((shapes.LENGTH,), c.offset(value.only, 8), APART)[0])
    return integer(view(c, value).parts[1])


def position_in(c: Compiler, index: Value, size: str) -> str:
    """`index`, checked, and counted from the end if negative. One test settles the usual case."""
    position = numbers.index(c, index)
    if position.isdigit():
        c.check(c.op(f"icmp ult i64 {position}, {size}"), IndexError)
        return position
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
    return c.load_item(whole.item_shape, whole.parts[0], position_in(c, index, whole.parts[1]))


def _field(c: Compiler, value: Value, index: Value) -> Value:
    items = [known(x) for x in value.constant] if value.is_known else value.inner()
    if isinstance(index.constant, int) and -len(items) <= index.constant < len(items):
        return items[index.constant]
    position = position_in(c, index, str(len(items)))
    if not items:
        raise DeadEnd
    shape = joins.join_all([joins.general(field.shape) for field in items])
    parts = c.convert(items[0], shape).parts
    for number, field in enumerate(items[1:], 1):
        chosen = c.op(f"icmp eq i64 {position}, {number}")
        triples = zip(shape.leaves, c.convert(field, shape).parts, parts, strict=True)
        parts = tuple(
            c.op(f"select i1 {chosen}, {leaf.register} {new}, {leaf.register} {old}")
            for leaf, new, old in triples
        )
    return Value(shape, parts)


@implements(primitives.peek)
def peek(c: Compiler, value: Value, index: Value) -> Value:
    """`value[index]`, where the index is known to be in range."""
    is_fields = isinstance(value.shape, Record) and shapes.BASE not in value.shape.names
    if is_fields or (value.is_known and not is_data(value.constant)):
        return _field(c, value, index)
    whole = view(c, value)
    return c.load_item(whole.item_shape, whole.parts[0], numbers.index(c, index))


@implements(primitives.window)
def window(c: Compiler, value: Value, start: Value, stop: Value) -> Value:
    whole, first = view(c, value), numbers.index(c, start)
    size = c.op(f"sub nsw i64 {numbers.index(c, stop)}, {first}")
    return Value(whole.shape, (c.offset(whole.parts[0], first, whole.item_shape.size), size))


@implements(primitives.poke)
def poke(c: Compiler, index: Value, position: Value, value: Value) -> None:
    c.store_item(index.item_shape, index.parts[0], numbers.index(c, position), value)


@implements(primitives.seal)
def seal(c: Compiler, value: Value, kind: Value) -> Value:
    """The items of `value` as a sequence of `kind`. Nothing may change them afterwards."""
    whole = view(c, value)
    return Value(Seq(kind.constant, whole.item_shape), whole.parts)
