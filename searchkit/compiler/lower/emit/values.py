"""Values, and their conversion from one shape to a wider one.

builder.convert(known(3), Union((FLOAT, INT)))  ->  the registers ("1", "0.0", "3")
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from searchkit.compiler.bindings import Held
from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.library.dicts import Dict
from searchkit.compiler.lower.emit.builder import Builder, DeadEnd, literal
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins, shapes
from searchkit.compiler.types.inference import container_base, is_data, shape_of
from searchkit.compiler.types.marshal import Mismatch, fields_of
from searchkit.compiler.types.shapes import Known, Record, Scalar, Seq, Shape, Union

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

    @property
    def type(self) -> builtins.type:
        """The Python type of a value that is not a union."""
        shape = self.shape
        if self.is_known:
            constant = self.constant
            return type(constant.value if isinstance(constant, Held | Draft) else constant)
        assert not isinstance(shape, Union)
        if shape.dtype:
            return sys.modules["numpy"].dtype(shape.dtype).type  # type: ignore[no-any-return]
        kind: builtins.type = shapes.python_type(shape.kind)
        return kind

    @property
    def visible_type(self) -> builtins.type:
        """As `type`, also for an array."""
        return sys.modules["numpy"].ndarray if self.is_array else self.type

    @property
    def is_array(self) -> bool:
        return self.shape.kind is NdArray

    @property
    def item_shape(self) -> Shape:
        assert isinstance(self.shape, Seq)
        return self.shape.item

    def inner(self) -> list[Value]:
        """The fields of a record, or the options of a union."""
        values, at = [], int(isinstance(self.shape, Union))
        for shape in self.shape.inner():
            values.append(Value(shape, self.parts[at : at + len(shape.leaves)]))
            at += len(shape.leaves)
        return values

    def fields(self) -> dict[str, Value]:
        """Those of a record that has names."""
        return dict(zip(self.shape.names, self.inner(), strict=True))

    def fields_for(self, target: Record) -> list[Value]:
        """Its fields by the names of `target`, which may have more attributes, or no index."""
        if not isinstance(self.shape, Record) or target.names == self.shape.names:
            return self.inner()
        fields = self.fields()
        return [fields.get(name, Value(shapes.ABSENT)) for name in target.names]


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
    return Value(shapes.INT, (part,))


def boolean(part: str) -> Value:
    return known(part == "true") if part in ("true", "false") else Value(shapes.BOOL, (part,))


NONE = known(None)


def is_stand_in(kind: type) -> bool:
    """Whether `kind` is a class of the compiler's own, which the user's code must not be shown."""
    return kind.__module__.startswith("searchkit.compiler.")


def record(kind: type, items: Sequence[Value], names: Sequence[str] = ()) -> Value:
    shape = Record(kind, tuple(item.shape for item in items), tuple(names))
    return Value(shape, tuple(part for item in items for part in item.parts))


def zeros(shape: Shape) -> Value:
    return Value(shape, tuple(literal(leaf.register, 0) for leaf in shape.leaves))


class ValueBuilder(Builder):
    """A builder that also converts values, and moves them to and from sequences."""

    def opened(self, value: Value) -> Value:
        """`value` in its form at run time. The fields of a known record stay known."""
        if not (value.is_known and is_data(value.constant)):
            return value
        if isinstance(table := value.constant, dict) and not is_data(tuple(table.values())):
            # Functions are never stored.
            rows = [known(tuple(table)), known(tuple(table.values()))]
            return record(Dict, rows, ("_keys", "_values"))
        shape = shape_of([value.constant])
        if isinstance(shape, Record) and isinstance(value.constant, tuple | range | complex):
            fields = fields_of(shape, value.constant)
            return record(shape.kind, [known(field) for field in fields], shape.names)
        return self.convert(value, shape)

    def convert(self, value: Value, target: Shape) -> Value:
        """`value` in the shape `target`, which is a join of its own."""
        shape = value.shape
        if shape == target:
            return value
        if isinstance(shape, Known) and not isinstance(target, Union):
            return self._constant(shape.value, target)
        match target:
            case Union():
                return self._to_union(value, target)
            case Record():
                pairs = zip(value.fields_for(target), target.items, strict=True)
                parts = [part for item, to in pairs for part in self.convert(item, to).parts]
                return Value(target, tuple(parts))
            case Seq():
                return self._to_seq(value, target)
            case Scalar() if target.bits > 64:
                sign = self.op(f"ashr i64 {value.parts[-1]}, 63")
                missing = len(target.leaves) - len(value.parts)
                return Value(target, value.parts + (sign,) * missing)
        return Value(target, value.parts)

    def _constant(self, value: object, target: Shape) -> Value:
        try:
            flat = self.constants.flatten(target, value)
        except Mismatch:
            raise Refusal("a mix of Flag members does not compile", "use plain ints") from None
        pairs = zip(target.leaves, flat, strict=True)
        return Value(target, tuple(literal(leaf.register, part) for leaf, part in pairs))

    def _to_union(self, value: Value, target: Union) -> Value:
        slots = [zeros(option) for option in target.options]
        families = [joins.family(option) for option in target.options]
        tag = ""
        options = value.inner() if isinstance(value.shape, Union) else [value]
        for number, option in enumerate(options):
            slot = families.index(joins.family(joins.general(option.shape)))
            slots[slot] = self.convert(option, target.options[slot])
            if tag:
                chosen = self.op(f"icmp eq i64 {value.parts[0]}, {number}")
                tag = self.op(f"select i1 {chosen}, i64 {slot}, i64 {tag}")
            else:
                tag = str(slot)
        return Value(target, (tag or "0", *(part for slot in slots for part in slot.parts)))

    def _to_seq(self, value: Value, target: Seq) -> Value:
        if isinstance(value.shape, Scalar):
            return self.convert(self.text_of(value), target)
        if isinstance(value.shape, Record):
            items = value.inner()
            start = self.allocate(len(items), target.item.size)
            for index, item in enumerate(items):
                self.store_item(target.item, start, index, item)
            return Value(target, (start, str(len(items))))
        if value.item_shape in (target.item, shapes.NEVER):
            return Value(target, value.parts)
        start = self.allocate(value.parts[1], target.item.size)
        return self.copy_items(value, target, start)

    def text_of(self, word: Value) -> Value:
        """The characters of a string that is held as a label."""
        single = self.allocate(1, shapes.CHARACTER.size)
        self.store(shapes.CHARACTER.leaves, word.parts, single, ITEMS)
        is_single, row = self.word_row(word)
        start, length = self.load((shapes.POINTER, shapes.LENGTH), row, FIXED)
        start = self.op(f"select i1 {is_single}, ptr {single}, ptr {start}")
        return Value(shapes.TEXT, (start, self.op(f"select i1 {is_single}, i64 1, i64 {length}")))

    def word_row(self, word: Value) -> tuple[str, str]:
        """Whether `word` is one character, and if not, its row in the table of strings."""
        is_single = self.op(f"icmp sge i64 {word.only}, 0")
        number = self.op(f"select i1 {is_single}, i64 0, i64 {self.op(f'xor i64 {word.only}, -1')}")
        return is_single, self.offset(self.op(f"load ptr, ptr %given{FIXED}"), number, 24)

    def load_item(self, item: Shape, start: str, index: str | int) -> Value:
        """An item of a sequence."""
        if item == shapes.NEVER:
            raise DeadEnd
        parts = self.load(item.leaves, self.offset(start, index, item.size), ITEMS)
        return Value(joins.in_registers(item), parts)

    def store_item(self, item: Shape, start: str, index: str | int, value: Value) -> None:
        joins.let_escape(item)
        parts = self.convert(value, item).parts
        self.store(item.leaves, parts, self.offset(start, index, item.size), ITEMS)

    def copy_items(
        self, source: Value, target: Seq, start: str, change: Callable[[Value], Value] | None = None
    ) -> Value:
        """A copy at `start` of the sequence `source`. A `change` must leave flat items alone."""
        old, new, (first, length) = source.item_shape, target.item, source.parts

        def copy_item(index: str) -> None:
            item = self.load_item(old, first, index)
            self.store_item(new, start, index, change(item) if change else item)

        if old == new and (old.is_flat or not change):
            self.copy(start, first, length, new.size)
        elif old != shapes.NEVER:
            self.times(length, copy_item)
        return Value(target, (start, length))
