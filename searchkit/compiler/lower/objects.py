"""Making and remaking NamedTuples, dataclasses and other objects that never change.

Board(tiles, blank=3)         ->  a record of two fields
board._replace(blank=4)       ->  another, sharing the registers of `tiles`
"""

import dataclasses
from collections.abc import Sequence
from enum import Enum
from types import FunctionType, MemberDescriptorType
from typing import Any

from searchkit.compiler.bindings import Source
from searchkit.compiler.inference import is_plain_class
from searchkit.compiler.library import builtins as library
from searchkit.compiler.library import primitives
from searchkit.compiler.lower import attributes, calls, outside
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import Transient
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import NONE, Value, inner, known, opened, record
from searchkit.compiler.marshal import members
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.shapes import Record

Keywords = dict[str, Value]


class Draft(Transient):
    """An object during its `__init__`. Its attributes are the variables of the frame `number`."""

    def __init__(self, kind: type, number: int) -> None:
        self.value: object = object.__new__(kind)
        self.number = number


def construct(
    c: Compiler, kind: type, arguments: Sequence[Value], keywords: Keywords
) -> Value | None:
    """`kind(...)`, or None if objects of that class cannot be made."""
    if issubclass(kind, Enum):
        return calls.library(c, library.member_of, known(members(kind)), *arguments)
    maker = outside.find_in_class(c, kind, "__new__")
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        if "_fields" not in vars(next(b for b in kind.__mro__ if "__new__" in vars(b))):
            return None
        defaults = {name: _default(c, kind, name, v) for name, v in kind._field_defaults.items()}  # type: ignore[attr-defined]
        values = _assigned(c, kind, kind._fields, arguments, keywords, defaults)
        return record(kind, [values[name] for name in kind._fields], kind._fields)
    if not is_plain_class(kind) or maker is not vars(object)["__new__"]:
        return None
    with c.within(id(kind)) as number:
        c.variables[number, ""] = NONE
        _initialise(c, known(Draft(kind, number)), kind, arguments, keywords)
    names = sorted(name for frame, name in c.variables if frame == number)
    made = {name: c.variables.pop((number, name)) for name in names}
    del made[""]
    if hasattr(kind, "_stands_for"):
        made = {name: made[name] for name in vars(kind)["__match_args__"]}
    return record(kind, list(made.values()), list(made))


def _initialise(
    c: Compiler, draft: Value, kind: Any, arguments: Sequence[Value], keywords: Keywords
) -> None:
    initialiser = outside.find_in_class(c, kind, "__init__")
    if not calls.is_generated(initialiser):
        if isinstance(initialiser, FunctionType):
            calls.call(c, known(initialiser), [draft, *arguments], keywords)
        return
    fields = dataclasses.fields(kind)
    names = [field.name for field in fields if field.init and not field.kw_only]
    values = dict(zip(names, arguments, strict=False)) | keywords
    defaults = {}
    for field in (field for field in fields if field.name not in values):
        if field.default is not dataclasses.MISSING:
            defaults[field.name] = _default(c, kind, field.name, field.default)
        elif field.default_factory is not dataclasses.MISSING:
            defaults[field.name] = calls.library(c, field.default_factory)
    names += [f.name for f in fields if f.kw_only or (not f.init and f.name in defaults)]
    for name, value in _assigned(c, kind, names, arguments, keywords, defaults).items():
        set_attribute(c, draft, known(name), value)
    attributes.special(c, draft, "__post_init__")


def _default(c: Compiler, kind: type, name: str, value: object) -> Value:
    return outside.take(c, Source((kind, "default", name), lambda _: value), constant=True)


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


@implements(object.__setattr__)
def set_attribute(c: Compiler, target: Value, name: Value, value: Value) -> None:
    if not (isinstance(target.constant, Draft) and name.is_known):
        raise Refusal("this changes an object after it was made", "make a new one instead")
    member = outside.find_in_class(c, calls.type_of(target), name.constant)
    if isinstance(member, property) and member.fset:
        calls.library(c, member.fset, target, value)
    elif hasattr(member, "__set__") and not isinstance(member, MemberDescriptorType):
        raise Refusal(f"setting {name.constant} does not compile", "use a plain attribute")
    else:
        c.variables[target.constant.number, name.constant] = value


@implements(object.__init__)
def _nothing(c: Compiler, target: Value) -> None:
    pass


@implements(primitives.replace, dataclasses.replace)
def _replace(c: Compiler, original: Value, /, **changes: Value) -> Value:
    def remake(value: Value) -> Value:
        value = opened(c, value)
        if not isinstance(value.shape, Record):
            raise calls.mistyped(c, "replacing a field of {}", value)
        kind, kept = value.shape.kind, dict(zip(value.shape.names, inner(value), strict=True))
        if dataclasses.is_dataclass(kind):
            kept = {f.name: kept[f.name] for f in dataclasses.fields(kind) if f.init}
        return calls.call(c, known(kind), [], kept | changes)

    return c.split(original, remake)
