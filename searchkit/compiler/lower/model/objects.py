"""Making, remaking and changing NamedTuples, dataclasses and other objects.

Board(tiles, blank=3)         ->  a record of two fields
board._replace(blank=4)       ->  another, sharing the registers of `tiles`
groups.count -= 1             ->  all objects of that class keep `count` in a cell
"""

import dataclasses
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from enum import Enum, Flag
from inspect import isabstract
from types import MemberDescriptorType
from typing import Any

from searchkit.compiler.assumptions import BY_IDENTITY, READS_LINKS
from searchkit.compiler.bindings import Held
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.front.source import is_generated
from searchkit.compiler.library import builtins as library
from searchkit.compiler.library import cells
from searchkit.compiler.lower.data import lists, numbers, outside
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type, implements
from searchkit.compiler.lower.emit.values import (
    NONE,
    Draft,
    Keywords,
    Value,
    integer,
    known,
    record,
)
from searchkit.compiler.lower.model import attributes
from searchkit.compiler.refusal import NO_LINKS, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.identity import can_have_serial
from searchkit.compiler.types.inference import container_base, is_plain_class, is_users
from searchkit.compiler.types.marshal import members
from searchkit.compiler.types.shapes import (
    ABSENT,
    BASE,
    FLOAT,
    INT,
    SERIAL,
    UNSTORED,
    Record,
    Shape,
    options,
)

_MOST_LINKS = 4


def construct(
    c: Compiler, kind: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value | None:
    """`kind(...)`, or None if objects of that class cannot be made."""
    if issubclass(kind, Enum):
        is_open = issubclass(kind, Flag) or kind._missing_.__module__ != "enum"
        with c.uncaught() if is_open else nullcontext():
            return c.library(library.member_of, known(members(kind)), *arguments)
    maker, initialiser = (outside.find_in_class(c, kind, name) for name in ("__new__", "__init__"))
    if type(kind).__call__ is not type.__call__ or _is_special(kind):
        return None
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        is_plain = "_fields" in vars(next(b for b in kind.__mro__ if "__new__" in vars(b)))
        if not is_plain or initialiser is not object.__init__:
            return None
        source = c.bindings.objects.name(kind).attribute("__new__").attribute("__defaults__")
        last = kind._fields[::-1][: len(kind.__new__.__defaults__ or ())]
        defaults = {name: outside.take_constant(c, source.item(~n)) for n, name in enumerate(last)}
        values = _assigned(c, kind, kind._fields, arguments, keywords, defaults)
        return record(kind, [values[name] for name in kind._fields], kind._fields)
    base = container_base(kind)
    if not base and (not is_plain_class(kind) or maker is not vars(object)["__new__"]):
        return None
    with c.within(id(kind)) as number:
        c.variables[number, ""] = NONE
        if base:
            c.variables[number, BASE] = c.library(base)
        _initialise(c, known(Draft(kind, number)), kind, arguments, keywords)
    names = sorted(name for frame, name in c.variables if frame == number)
    made = {name: c.variables.pop((number, name)) for name in names}
    del made[""]
    if hasattr(kind, "_stands_for"):
        made = {name: made[name] for name in kind.__match_args__}
    return _finished(c, kind, made)


def _finished(c: Compiler, kind: type, fields: Keywords) -> Value:
    if hasattr(kind, "_stands_for"):
        return _new(c, kind, fields)
    fields = {name: _unlinked(c, kind, field) for name, field in fields.items()}
    for name in sorted(c.unit.changed[kind].read()):
        with c.within((id(kind), name)):
            fields[name] = c.library(cells.holding, fields.get(name, Value(ABSENT)))
    return _new(c, kind, dict(sorted(fields.items())))


def _unlinked(c: Compiler, kind: type, field: Value) -> Value:
    """An attribute of an object of `kind`. A link to another, as to a parent, may be left out."""
    if all(option.kind is not kind for option in options(field.shape)):
        return field
    if c.unit.may_drop_links and READS_LINKS not in c.unit.assumptions.lessons:
        return Value(UNSTORED)
    if _links_in(field.shape, kind) > _MOST_LINKS:
        raise Refusal(f"{kind.__name__} objects are linked in an ever longer chain", NO_LINKS)
    return field


def _links_in(shape: Shape, kind: type) -> int:
    within = max((_links_in(part, kind) for part in shape.inner()), default=0)
    return within + (shape.kind is kind)


def _new(c: Compiler, kind: type, fields: Keywords) -> Value:
    if c.unit.assumptions.has_identity and can_have_serial(kind):
        counter = outside.given(c, Source("__import__('ctypes').addressof(last_made)"), INT)
        before = c.op(
            f"atomicrmw sub ptr {c.op(f'inttoptr i64 {counter.only} to ptr')}, i64 1 monotonic"
        )
        fields = {SERIAL: NONE, **fields} | {SERIAL: integer(before)}
    return record(kind, list(fields.values()), list(fields))


def serial(c: Compiler, value: Value) -> Value | None:
    """The number that stands for the identity of an object, if its class allows one."""
    if not can_have_serial(value.type) or isinstance(value.constant, Draft):
        return None
    if not c.unit.assumptions.has_identity:
        what = "this goes by the identity of an object"
        raise Refusal(what, "give its class __eq__", lesson=BY_IDENTITY)
    if isinstance(value.constant, Held):
        return outside.given(c, Source(f"serial_of({value.constant.source.text})"), INT)
    return value.inner()[0] if SERIAL in value.shape.names else None


def remade(c: Compiler, value: Value, change: Callable[[Value], Value]) -> Value:
    """A new object of the same class, with `change` applied to each attribute."""
    lists.require_whole(c, value.shape.kind)
    fields = value.fields()
    for name, field in fields.items():
        with c.within(name):
            fields[name] = change(lists.field_value(c, field))
            if name == BASE and fields[name] is field:
                fields[name] = attributes.send(c, field, "copy")
    return _finished(c, value.shape.kind, fields)


def _initialise(
    c: Compiler, draft: Value, kind: Any, arguments: Sequence[Value], keywords: Keywords
) -> None:
    initialiser = outside.find_in_class(c, kind, "__init__")
    if is_generated(initialiser):
        _fill_dataclass(c, initialiser, draft, arguments, keywords)
    elif container_base(kind) and hasattr(initialiser, "__objclass__"):
        c.call(attributes.attribute(c, draft, "__init__"), arguments, keywords)
    else:
        c.call(known(initialiser), [draft, *arguments], keywords)


def _fill_dataclass(
    c: Compiler, initialiser: Any, draft: Value, arguments: Sequence[Value], keywords: Keywords
) -> None:
    """Do what the `__init__` that `dataclass` wrote does."""
    kind, code = draft.type, initialiser.__code__
    owner: Any = next(base for base in kind.__mro__ if vars(base).get("__init__") is initialiser)
    names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    stored = [field.name for field in dataclasses.fields(owner)]
    given = {*names[: len(arguments)], *keywords}
    defaults = {}
    for name, field in owner.__dataclass_fields__.items():
        source = c.bindings.objects.name(owner).attribute("__dataclass_fields__").item(name)
        if name in given or name not in (*names, *stored):
            continue
        if field.default is not dataclasses.MISSING:
            defaults[name] = outside.take_constant(c, source.attribute("default"))
        elif field.default_factory is not dataclasses.MISSING:
            defaults[name] = c.call(
                outside.take_constant(c, source.attribute("default_factory")), [], {}
            )
    if len(arguments) >= code.co_argcount:
        raise c.mistake(f"these arguments to {kind.__name__}() do not compile")
    wanted = {name: value for name, value in defaults.items() if name in names}
    values = defaults | _assigned(c, kind, names, arguments, keywords, wanted)
    for name in (name for name in stored if name in values):
        if owner.__dataclass_params__.frozen:
            set_attribute(c, draft, known(name), values[name])
        else:
            assign(c, draft, name, values[name])
    if "__post_init__" in code.co_names:
        passed = [
            name for name in owner.__dataclass_fields__ if name in names and name not in stored
        ]
        attributes.send(c, draft, "__post_init__", *(values[name] for name in passed))


def _assigned(
    c: Compiler,
    kind: type,
    names: Sequence[str],
    arguments: Sequence[Value],
    keywords: Keywords,
    defaults: Keywords,
) -> Keywords:
    given = dict(zip(names, arguments, strict=False)) | keywords
    values = defaults | given
    if len(given) < len(arguments) + len(keywords) or set(values) != set(names):
        raise c.mistake(f"these arguments to {kind.__name__}() do not compile")
    return values


def assign(c: Compiler, target: Value, name: str, value: Value) -> None:
    """`target.name = value`."""

    def change(option: Value) -> None:
        if isinstance(option.constant, Held):
            _set_workspace_field(c, option.constant, name, value)
        elif outside.find_in_class(c, option.type, "__setattr__") is not object.__setattr__:
            raise Refusal(f"this changes the attribute {name}", "make a new object instead")
        else:
            set_attribute(c, option, known(name), value)

    c.split(target, change)


def _set_workspace_field(c: Compiler, held: Held, name: str, value: Value) -> None:
    if not held.is_workspace or type(getattr(held.value, name, None)) not in (int, float, bool):
        raise Refusal(
            f"this changes the attribute {name}",
            "keep what changes in the state; result.stats already counts nodes",
        )
    if FLOAT in joins.general(value.shape).walk():
        c.unit.stored((held.source, name)).set(FLOAT)
    shape, offset = outside.cell(c, held, name)
    parts = numbers.as_rank(c, value, shape).parts
    c.store(shape.leaves, parts, c.cell(offset, shape.leaves[0].memory))


@implements(object.__setattr__)
def set_attribute(c: Compiler, target: Value, name: Value, value: Value) -> None:
    if not name.is_known:
        raise Refusal("this sets an attribute whose name is not known", "write the name out")
    member = outside.find_in_class(c, target.type, name.constant)
    if type(member) is property and member.fset:
        c.call(outside.part(c, member, "fset"), [target, value], {})
    elif hasattr(member, "__set__") and not isinstance(member, MemberDescriptorType):
        raise Refusal(f"setting {name.constant} does not compile", "use a plain attribute")
    elif isinstance(target.constant, Draft):
        c.variables[target.constant.number, name.constant] = value
    else:
        _change(c, target, name.constant, value)


def is_settable(c: Compiler, kind: type, name: str) -> bool:
    """Whether objects of `kind` take an attribute `name`, and run no code of their own for it."""
    member = outside.find_in_class(c, kind, name)
    has_room = kind.__dictoffset__ and not hasattr(member, "__set__")
    is_plain = outside.find_in_class(c, kind, "__setattr__") is object.__setattr__
    is_object = is_users(kind) and not issubclass(kind, tuple | Enum)
    return is_object and is_plain and bool(has_room or isinstance(member, MemberDescriptorType))


def expect_change(c: Compiler, kind: type, name: str) -> None:
    """From now on, each new object of `kind` keeps that attribute in a cell."""
    changed = c.unit.changed[kind]
    changed.set(changed.value | {name})


def _change(c: Compiler, target: Value, name: str, value: Value) -> None:
    is_there = name in target.shape.names
    if is_there or is_settable(c, target.type, name):
        expect_change(c, target.type, name)
    if not is_there:
        raise c.side_effect(f"{name} of an object that belongs to the problem or a state")

    def write(field: Value) -> None:
        if field.shape.kind is not cells.Cell:
            raise c.side_effect(f"{name} of an object that belongs to the problem or a state")
        attributes.send(c, field, "write", _unlinked(c, target.type, value))

    c.split(target.fields()[name], write)


@implements(object.__new__)
def _blank(c: Compiler, named: Value) -> Value:
    """An object with an empty cell for each attribute that is set on any of its class."""
    kind = named.constant
    if not (isinstance(kind, type) and is_plain_class(kind)) or _is_special(kind):
        raise Refusal("this call of __new__() does not compile", "call the class")
    return _finished(c, kind, {})


def _is_special(kind: type) -> bool:
    return hasattr(kind, "__del__") or isabstract(kind)


@implements(object.__init__)
def _nothing(c: Compiler, target: Value) -> None:
    pass


@implements(dataclasses.replace)
@for_each_type
def _replace(c: Compiler, value: Value, /, **changes: Value) -> Value:
    value = c.opened(value)
    if not isinstance(value.shape, Record):
        raise c.mistyped("replacing a field of {}", value)
    kind, kept = value.shape.kind, value.fields()
    lists.require_whole(c, kind)
    if dataclasses.is_dataclass(kind):
        kept = {
            f.name: lists.field_value(c, kept[f.name]) for f in dataclasses.fields(kind) if f.init
        }
    return c.call(known(kind), [], kept | changes)
