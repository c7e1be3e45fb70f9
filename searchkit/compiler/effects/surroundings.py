"""The data and code around a function, as the things that `analysis.py` works on."""

import sys
from abc import ABCMeta
from collections import defaultdict
from collections.abc import Callable, Hashable
from enum import Enum
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple, Protocol

from searchkit.compiler.bindings import Held, Method
from searchkit.compiler.effects.things import ATOM, CONTENTS, Owner, Thing, Things, union
from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.library.tables import MemoDict
from searchkit.compiler.types.inference import is_users
from searchkit.compiler.types.shapes import (
    BASE,
    Known,
    List,
    Record,
    Scalar,
    Seq,
    Shape,
    options,
    python_type,
)


class UnknownEffects(Exception):
    """The function may do something that a call from compiled code would not reproduce."""


class Bound(NamedTuple):
    """A method: any of `functions`, with any of `receivers` as its first argument."""

    functions: Things
    receivers: Things


class Lookups(Protocol):
    """The ways out of a function. Each look-up leaves a guard that its answer still holds."""

    def name(self, function: FunctionType, name: str) -> Shape: ...
    def defaults(self, function: FunctionType) -> dict[str, Shape]: ...
    def part(self, whole: Any, name: str) -> Shape | None: ...
    def field(self, held: Held, name: str) -> Shape | None: ...
    def member(self, kind: type, name: str, after: type | None) -> Any: ...
    def member_shape(self, kind: type, name: str, after: type | None) -> Shape: ...


class Surroundings:
    """Gives the same things for the same question, however often it is asked."""

    def __init__(self) -> None:
        self.things: list[Thing] = []
        self._answers: dict[Hashable, Things] = {}
        self._kept: list[object] = []

    def thing(self, key: Hashable, kind: type | None = None, **others: Any) -> Thing:
        if key not in self._answers:
            self.things.append(Thing(kind, **others))
            self._answers[key] = {self.things[-1]: None}
        return next(iter(self._answers[key]))

    def found(self, look: Callable[..., Shape | None], *way: Any) -> Things:
        """What one of the `Lookups` finds."""
        key = look.__name__, *(part if isinstance(part, str) else id(part) for part in way)
        if key not in self._answers:
            self._answers[key] = self.of_shape(shape) if (shape := look(*way)) else {}
        return self._answers[key]

    def of_shape(self, shape: Shape, owner: Owner = Owner.USER) -> Things:
        self._kept.append(shape)
        return union(self._of_option(option, owner) for option in options(shape))

    def of_constant(self, value: Any) -> Things:
        is_container = isinstance(value, tuple | list | dict)
        if isinstance(value, Enum):
            return self._of_option(Scalar(type(value)), Owner.USER)
        if not (is_container or isinstance(value, Held | ModuleType) or callable(value)):
            return {ATOM: None}
        if id(value) not in self._answers:
            self._kept.append(value)
            kind = type(value.value if isinstance(value, Held) else value)
            if kind is SimpleNamespace:
                raise UnknownEffects  # To compare or print one runs the methods of all it holds.
            if isinstance(value, type) and is_users(kind) and kind is not ABCMeta:
                raise UnknownEffects  # The special methods of a metaclass are not followed.
            constant = None if is_container else value
            thing = self.thing(id(value), kind, owner=Owner.USER, constant=constant)
            is_enum = isinstance(value, type) and issubclass(value, Enum)
            parts = [*value] if is_container or is_enum else []
            parts += value.values() if isinstance(value, dict) else ()
            thing.fields[CONTENTS] = union(map(self.of_constant, parts))
        return self._answers[id(value)]

    def _of_option(self, shape: Shape, owner: Owner) -> Things:
        if isinstance(shape, Known):
            return self.of_constant(shape.value)
        assert isinstance(shape, Scalar | Record | Seq | List)
        if isinstance(shape, Scalar):
            is_enum = issubclass(shape.kind, Enum)
            return {self.thing(shape.kind, shape.kind, owner=Owner.USER) if is_enum else ATOM: None}
        key = id(shape.site.root if isinstance(shape, List) else shape), owner
        if key not in self._answers:
            self._fill(self.thing(key, _visible_kind(shape.kind), owner=owner), shape)
        return self._answers[key]

    def _fill(self, thing: Thing, shape: Record | Seq | List) -> None:
        if thing.kind is defaultdict or issubclass(shape.kind, MemoDict):
            raise UnknownEffects  # To look into one is to change it; the other may be behind.
        if thing.owner is Owner.CALLER and shape.kind is not Method and _has_identity(thing.kind):
            raise UnknownEffects  # Python is given a copy.
        if isinstance(shape, Seq | List):
            thing.fields[CONTENTS] = self.of_shape(shape.item, thing.owner)
            return
        parts = [self.of_shape(item, thing.owner) for item in shape.items]
        named = dict(zip(shape.names, parts, strict=False))
        if shape.kind is Method:
            thing.constant = Bound(*parts)
        elif hasattr(shape.kind, "_stands_for"):
            rows = (named[name] for name in ("_items", "_keys", "_values") if name in named)
            held = union(row.fields.get(CONTENTS, ()) for row in union(rows))
            thing.fields[CONTENTS] = held
        else:
            inherited = union(base.fields[CONTENTS] for base in named.pop(BASE, ()))
            own = union(parts) if issubclass(shape.kind, tuple) else inherited
            thing.fields |= named | {CONTENTS: own}


def _visible_kind(kind: type) -> Any:
    return sys.modules["numpy"].ndarray if kind is NdArray else python_type(kind)


def _has_identity(kind: Any) -> bool:
    return is_users(kind) and kind.__eq__ is object.__eq__
