"""Values, and their conversion from one shape to a wider one.

convert(builder, known(3), Union((FLOAT, INT)))  ->  the registers ("1", "0.0", "3")
"""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from searchkit.compiler.bindings import Held
from searchkit.compiler.library.arrays import NdArray
from searchkit.compiler.library.dicts import Dict
from searchkit.compiler.lower.emit.builder import Builder, DeadEnd, literal
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import container_base, is_data, shape_of
from searchkit.compiler.types.marshal import Mismatch, fields_of
from searchkit.compiler.types.shapes import (
    BOOL,
    CHARACTER,
    INT,
    LENGTH,
    NEVER,
    POINTER,
    TEXT,
    Known,
    List,
    Record,
    Scalar,
    Seq,
    Shape,
    Union,
)

ITEMS = ", !tbaa !3"
"""Marks a use of a sequence's items, which LLVM may then assume to be apart from other memory."""
FIXED = ", !invariant.load !1"


class Value(NamedTuple):
    shape: Shape
    parts: tuple[str, ...] = ()

    @property
    def only(self) -> str:
        (part,) = self.parts
        return part

    @property
    def constant(self) -> Any:
        """The object, if it is known; else `NotImplemented`."""
        return self.shape.value if isinstance(self.shape, Known) else NotImplemented

    @property
    def is_known(self) -> bool:
        return isinstance(self.shape, Known)


Keywords = dict[str, Value]
REST = "*"
"""The keyword under which a call passes a tuple of any length for `*args`."""


class Transient:
    """A constant that refers to variables, as a generator does, and so cannot be kept."""


class Draft(Transient):
    """An object during its `__init__`. Its attributes are the variables of the frame `number`."""

    def __init__(self, kind: type, number: int) -> None:
        self.value: object = (container_base(kind) or object).__new__(kind)
        self.number = number


def is_transient(shape: Shape) -> bool:
    return any(isinstance(s, Known) and isinstance(s.value, Transient) for s in shape.walk())


def known(value: object) -> Value:
    return Value(Known(value))


def integer(part: str) -> Value:
    return Value(INT, (part,))


def boolean(part: str) -> Value:
    return known(part == "true") if part in ("true", "false") else Value(BOOL, (part,))


NONE = known(None)


def type_of(value: Value) -> type:
    """The Python type of a value that is not a union."""
    shape = value.shape
    if value.is_known:
        constant = value.constant
        return type(constant.value if isinstance(constant, Held | Draft) else constant)
    assert isinstance(shape, Scalar | Record | Seq | List)
    if isinstance(shape, Scalar) and shape.dtype:
        return sys.modules["numpy"].dtype(shape.dtype).type  # type: ignore[no-any-return]
    return getattr(shape.kind, "_type", shape.kind)


def visible_type(value: Value) -> type:
    """As `type_of`, also for an array."""
    return sys.modules["numpy"].ndarray if is_array(value) else type_of(value)


def is_array(value: Value) -> bool:
    return getattr(value.shape, "kind", None) is NdArray


def is_stand_in(kind: type) -> bool:
    """Whether `kind` is a class of the compiler's own, which the user's code must not be shown."""
    return kind.__module__.startswith("searchkit.compiler.")


def record(kind: type, items: Sequence[Value], names: Sequence[str] = ()) -> Value:
    shape = Record(kind, tuple(item.shape for item in items), tuple(names))
    return Value(shape, tuple(part for item in items for part in item.parts))


def inner(value: Value) -> list[Value]:
    """The fields of a record, or the options of a union."""
    values, at = [], int(isinstance(value.shape, Union))
    for shape in value.shape.inner():
        values.append(Value(shape, value.parts[at : at + len(shape.leaves)]))
        at += len(shape.leaves)
    return values


def fields_for(value: Value, target: Record) -> list[Value]:
    """Those fields of a record that `target` has. It may lack the index of a set or dict."""
    fields = inner(value)
    if isinstance(value.shape, Record) and len(target.names) < len(value.shape.names):
        return [fields[value.shape.names.index(name)] for name in target.names]
    return fields


def opened(builder: Builder, value: Value) -> Value:
    """`value` in its form at run time. The fields of a known record stay known."""
    if not (value.is_known and is_data(value.constant)):
        return value
    if isinstance(table := value.constant, dict) and not is_data(tuple(table.values())):
        rows = [known(tuple(table)), known(tuple(table.values()))]  # Functions are never stored.
        return record(Dict, rows, ("_keys", "_values"))
    shape = shape_of([value.constant])
    if isinstance(shape, Record) and isinstance(value.constant, tuple | range | complex):
        return record(shape.kind, [known(x) for x in fields_of(shape, value.constant)], shape.names)
    return convert(builder, value, shape)


def convert(builder: Builder, value: Value, target: Shape) -> Value:
    """`value` in the shape `target`, which is a join of its own."""
    shape = value.shape
    if shape == target:
        return value
    if isinstance(shape, Known) and not isinstance(target, Union):
        return _constant(builder, shape.value, target)
    match target:
        case Union():
            return _to_union(builder, value, target)
        case Record():
            pairs = zip(fields_for(value, target), target.items, strict=True)
            parts = [part for item, to in pairs for part in convert(builder, item, to).parts]
            return Value(target, tuple(parts))
        case Seq():
            return _to_seq(builder, value, target)
        case Scalar() if target.bits > 64:
            sign = builder.op(f"ashr i64 {value.parts[-1]}, 63")
            return Value(target, value.parts + (sign,) * (len(target.leaves) - len(value.parts)))
    return Value(target, value.parts)


def _constant(builder: Builder, value: object, target: Shape) -> Value:
    try:
        flat = builder.constants.flatten(target, value)
    except Mismatch:
        raise Refusal("a mix of Flag members does not compile", "use plain ints") from None
    pairs = zip(target.leaves, flat, strict=True)
    return Value(target, tuple(literal(leaf.register, part) for leaf, part in pairs))


def zeros(shape: Shape) -> Value:
    return Value(shape, tuple(literal(leaf.register, 0) for leaf in shape.leaves))


def _to_union(builder: Builder, value: Value, target: Union) -> Value:
    slots = [zeros(option) for option in target.options]
    families = [joins.family(option) for option in target.options]
    tag = ""
    for number, option in enumerate(inner(value) if isinstance(value.shape, Union) else [value]):
        slot = families.index(joins.family(joins.general(option.shape)))
        slots[slot] = convert(builder, option, target.options[slot])
        if tag:
            chosen = builder.op(f"icmp eq i64 {value.parts[0]}, {number}")
            tag = builder.op(f"select i1 {chosen}, i64 {slot}, i64 {tag}")
        else:
            tag = str(slot)
    return Value(target, (tag or "0", *(part for slot in slots for part in slot.parts)))


def _to_seq(builder: Builder, value: Value, target: Seq) -> Value:
    if isinstance(value.shape, Scalar):
        return convert(builder, text_of(builder, value), target)
    if isinstance(value.shape, Record):
        items = inner(value)
        start = builder.allocate(len(items), target.item.size)
        for index, item in enumerate(items):
            put(builder, target.item, start, index, item)
        return Value(target, (start, str(len(items))))
    if item_of(value) in (target.item, NEVER):
        return Value(target, value.parts)
    start = builder.allocate(value.parts[1], target.item.size)
    copy_items(builder, target.item, start, value)
    return Value(target, (start, value.parts[1]))


def text_of(builder: Builder, word: Value) -> Value:
    """The characters of a string that is held as a label."""
    single = builder.allocate(1, CHARACTER.size)
    builder.store(CHARACTER.leaves, word.parts, single, ITEMS)
    is_single, row = word_row(builder, word)
    start, length = builder.load((POINTER, LENGTH), row, FIXED)
    start = builder.op(f"select i1 {is_single}, ptr {single}, ptr {start}")
    return Value(TEXT, (start, builder.op(f"select i1 {is_single}, i64 1, i64 {length}")))


def word_row(builder: Builder, word: Value) -> tuple[str, str]:
    """Whether `word` is one character, and if not, its row in the table of strings."""
    is_single = builder.op(f"icmp sge i64 {word.only}, 0")
    number = builder.op(
        f"select i1 {is_single}, i64 0, i64 {builder.op(f'xor i64 {word.only}, -1')}"
    )
    return is_single, builder.offset(builder.op(f"load ptr, ptr %given{FIXED}"), number, 24)


def in_registers(shape: Shape) -> Shape:
    """`shape` once its leaves are loaded, when their width in memory no longer matters."""
    if isinstance(shape, Scalar):
        return joins.wide(shape)
    return shape if isinstance(shape, Seq) else shape.map(in_registers)


def item_of(sequence: Value) -> Shape:
    assert isinstance(sequence.shape, Seq)
    return sequence.shape.item


def get(builder: Builder, item: Shape, start: str, index: str | int) -> Value:
    """An item of a sequence."""
    if item == NEVER:
        raise DeadEnd
    parts = builder.load(item.leaves, builder.offset(start, index, item.size), ITEMS)
    return Value(in_registers(item), parts)


def put(builder: Builder, item: Shape, start: str, index: str | int, value: Value) -> None:
    joins.let_escape(item)
    parts = convert(builder, value, item).parts
    builder.store(item.leaves, parts, builder.offset(start, index, item.size), ITEMS)


def copy_items(builder: Builder, item: Shape, start: str, source: Value) -> None:
    """Copy the sequence `source` to `start`, where items have the shape `item`."""
    old, (first, length) = item_of(source), source.parts
    if old == item:
        builder.copy(start, first, length, item.size)
    elif old != NEVER:
        builder.times(length, lambda i: put(builder, item, start, i, get(builder, old, first, i)))
