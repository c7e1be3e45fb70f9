"""Names and attributes that lead out of compiled code, to Python's objects.

MOVES          ->  known(MOVES), guarded
self.size      ->  a load from the inputs
self.goals += 1, in a kernel  ->  a store to the workspace
"""

import builtins
from types import FunctionType, MethodType
from typing import Any

from searchkit.compiler.assumptions import IS_MEMO, SEE_ALL
from searchkit.compiler.bindings import Held, Method, data_shape, is_code, is_small_constant
from searchkit.compiler.cache.sources import START, Source, member
from searchkit.compiler.library.primitives import Primitive
from searchkit.compiler.lower.data import tables
from searchkit.compiler.lower.emit.compiler import Compiler
from searchkit.compiler.lower.emit.dialect import dialect_of
from searchkit.compiler.lower.emit.values import FIXED, NONE, Value, known, record
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.identity import identified
from searchkit.compiler.types.inference import IMMUTABLE_TYPE, first_part, has_own, own_names
from searchkit.compiler.types.set_order import ordered
from searchkit.compiler.types.shapes import (
    BYTE,
    FLOAT,
    NEVER,
    SERIAL,
    THEIRS,
    Record,
    Scalar,
    Seq,
    Shape,
    Union,
)
from searchkit.signals import pass_on_signal
from searchkit.support.origin import is_ours


class Buffer:
    """The kind of a kernel's `bytearray`, which compiled code may write to."""

    _stands_for = ("bytearray",)
    _type = bytearray


def method(function: Value, receiver: Value) -> Value:
    return record(Method, [function, receiver], Method._fields)


def take(
    c: Compiler, source: Source, *, constant: bool = False, is_workspace: bool = False
) -> Value:
    """The object at `source`: compiled in if it is a small `constant`, else handed over."""
    bindings = c.bindings
    if source in bindings.memos:
        first = bindings.memos[source]
        return tables.memo_at(c, first, given(c, first, bindings.inputs[first].shape))
    if source in bindings.inputs:
        return given(c, source, bindings.inputs[source].shape)
    if source in bindings.taken:
        return known(bindings.taken[source])
    try:
        value = bindings.fetch(source)
    except Exception as error:
        pass_on_signal(error)
        raise c.decline(f"{source.name} cannot be read ({type(error).__name__})") from None
    if type(value) is dict and _is_memo(c, source, value):
        return take(c, source)
    if is_code(value) or isinstance(value, Primitive) or (constant and is_small_constant(value)):
        bindings.constant(source, value)
        return known(value)
    if isinstance(value, MethodType):
        function = take(c, source.attribute("__func__"))
        return method(function, take(c, source.attribute("__self__"), is_workspace=is_workspace))
    if is_workspace and isinstance(value, bytearray):
        return given(c, source, Seq(Buffer, BYTE))
    if (shape := _shape_of(c, source, value)) is not None:
        return given(c, source, shape)
    if isinstance(value, tuple):
        kind, length = type(value), len(value)
        if has_own(kind, "__getitem__", "__len__") or own_names(value):
            raise Refusal(f"in {source.name}, a {kind.__name__} does not compile", "use a tuple")
        bindings.pin(Source(f"type({source.text})"), kind)
        bindings.guard(f"len({source.text}) == {length}")
        items = [take(c, source.item(index), constant=constant) for index in range(length)]
        return record(kind, items, getattr(kind, "_fields", ()))
    return known(bindings.hold(source, value, is_workspace))


def take_constant(c: Compiler, source: Source) -> Value:
    return take(c, source, constant=True)


def _shape_of(c: Compiler, source: Source, value: object) -> Shape | None:
    """The shape in which `value` is handed over; None if it is better taken apart."""
    seen = value if SEE_ALL in c.unit.assumptions.lessons else first_part(value)
    c.unit.has_seen_only_part |= seen is not value
    try:
        shape = data_shape(seen, c.bindings.problem_class)
    except Refusal as refusal:
        raise Refusal(f"in {source.name}, {refusal.what}", refusal.advice) from None
    return shape and _with_earlier(adapted(c, shape), c.bindings.earlier.get(source))


def _is_memo(c: Compiler, source: Source, table: dict[Any, Any]) -> bool:
    """Whether a dict that has been met at a new source is a cache. If so, that is noted."""
    bindings = c.bindings
    if first := next(
        (one for one in bindings.memos.values() if bindings.fetch(one) is table), None
    ):
        bindings.guard(f"{source.text} is {first.text}")
    elif c.wants_memo or (source.name, IS_MEMO) in c.unit.assumptions.learnt:
        tables.require_unread(c, table)
        bindings.input(source, _shape_of(c, source, table) or NEVER)
    else:
        return False
    bindings.memos[source] = first or source
    return True


def _extras(shape: Shape) -> set[str]:
    """The fields that `shape` has only because sets have order, or objects have identity."""
    names = {name for part in shape.walk() for name in part.names}
    return names & {"_table", SERIAL}


def _with_earlier(shape: Shape, earlier: Shape | None) -> Shape:
    """`shape`, widened to serve earlier instances too if that brings no new mix of types."""

    def mixes(whole: Shape) -> int:
        return sum(len(part.options) for part in whole.walk() if isinstance(part, Union))

    if (
        earlier is None
        or _extras(earlier) != _extras(shape)
        or any(isinstance(s, Scalar) and s.bits != 64 for s in shape.walk())
    ):
        return shape
    both = joins.join(shape, earlier)
    return both if mixes(both) <= max(mixes(shape), mixes(earlier)) else shape


def given(c: Compiler, source: Source, shape: Shape) -> Value:
    slot = c.bindings.input(source, shape)
    if source != START and any(_is_lazy(c, part) for part in shape.walk()):
        shape = _marked(c, shape)
    value = Value(shape, c.load(shape.leaves, c.offset("%given", slot.offset), FIXED))
    if not shape.is_flat:
        c.origins[value.parts] = shape, source
    return value


def _is_lazy(c: Compiler, shape: Shape) -> bool:
    if not isinstance(shape, Record) or is_trusted(shape.kind):
        return False
    return bool(c.unit.lazy_fields[shape.kind].read())


def _marked(c: Compiler, shape: Shape) -> Shape:
    """`shape` with `THEIRS` in each object that may lack a lazy attribute. That takes no room."""
    shape = shape.map(lambda part: _marked(c, part))
    if isinstance(shape, Record) and _is_lazy(c, shape):
        fields = dict(zip(shape.names, shape.items, strict=True)) | {THEIRS: NONE.shape}
        names = tuple(sorted(fields))
        return Record(shape.kind, tuple(fields[name] for name in names), names)
    return shape


def origin(c: Compiler, value: Value) -> Source | None:
    """Where `value` is in Python, if it is a whole input and is no number."""
    shape, source = c.origins.get(value.parts, (None, None))
    if source is None or shape != value.shape:
        return None
    return source if c.bindings.fetch(source) is c.bindings.fetch(source) else None


def adapted(c: Compiler, shape: Shape) -> Shape:
    """The shape of Python data, with the kinds of set and of object that this program has."""
    shape = identified(shape) if c.unit.assumptions.has_identity else shape
    return ordered(shape) if c.unit.assumptions.sets_have_order else shape


def part(c: Compiler, whole: object, name: str) -> Value:
    """An attribute of a class, a module, a property or the like."""
    return take(c, c.bindings.objects.name(whole).attribute(name), constant=True)


def outer_name(c: Compiler, function: FunctionType, name: str, is_global: bool = False) -> Value:
    """What a name that `function` does not set stands for."""
    free, namespace = () if is_global else function.__code__.co_freevars, function.__globals__
    if not dialect_of(function).is_guarded:
        if name in free and function.__closure__:
            return known(function.__closure__[free.index(name)].cell_contents)
        return known(namespace[name] if name in namespace else getattr(builtins, name))
    objects = c.bindings.objects
    owner = objects.name(function)
    if name in free:
        text = f"{owner.text}.__closure__[{free.index(name)}].cell_contents"
    else:
        home = objects.name(namespace, owner.attribute("__globals__")).text
        text = f"({home}[{name!r}] if {name!r} in {home} else builtins.{name})"
    return take(c, Source(text, name), constant=True)


def is_trusted(kind: type) -> bool:
    """Whether a class is searchkit's or Python's, and so needs no guard."""
    return bool(kind.__flags__ & IMMUTABLE_TYPE) or is_ours(kind)


def find_in_class(c: Compiler, kind: type, name: str, after: type | None = None) -> Any:
    """What the class `kind` itself holds for `name`, or `Missing`."""
    found = member(kind, name, kind.__mro__.index(after) + 1 if after else 0)
    if not is_trusted(kind):
        c.bindings.pin(member_source(c, kind, name, after), found)
    return found


def member_source(c: Compiler, kind: type, name: str, after: type | None) -> Source:
    skipped = f", {kind.__mro__.index(after) + 1}" if after else ""
    return Source(f"member({c.bindings.objects.name(kind).text}, {name!r}{skipped})", name)


def _is_noted(held: Held, name: str, word: str) -> bool:
    """Whether the annotation of an attribute has `word` in it."""
    notes = (
        getattr(base, "__annotations__", {}).get(name, "") for base in type(held.value).__mro__
    )
    return any(word in str(note) for note in notes)


def field(c: Compiler, held: Held, name: str) -> Value:
    """An attribute that `held` keeps in itself."""
    source = held.source.attribute(name)
    if held.is_workspace and _is_noted(held, name, "Final"):
        return take(c, source, constant=True)
    if held.is_workspace and type(getattr(held.value, name)) in (int, float, bool):
        shape, offset = cell(c, held, name)
        if _is_noted(held, name, "volatile"):
            return Value(shape, (c.op(f"load volatile i64, ptr {c.offset('%work', offset)}"),))
        return Value(shape, c.load(shape.leaves, c.cell(offset, shape.leaves[0].memory)))
    return take(c, source, is_workspace=held.is_workspace)


def cell(c: Compiler, held: Held, name: str) -> tuple[Shape, int]:
    """The shape and the offset of a number in the workspace."""
    key, kind = (held.source, name), type(getattr(held.value, name))
    shape = c.unit.stored(key, Scalar(kind)).read()
    test = "in (int, float)" if shape == FLOAT else f"is {kind.__name__}"
    c.bindings.guard(f"type({held.source.attribute(name).text}) {test}", topic=key)
    return shape, c.bindings.reserve(c.bindings.cells, key, held.source, shape, 8)
