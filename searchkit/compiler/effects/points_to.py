"""For `analysis.py`: what each variable and field may hold, and so what an attribute may be."""

import ast
import functools
import inspect
import itertools
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import is_dataclass
from enum import Enum
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from searchkit.compiler.bindings import Held
from searchkit.compiler.cache.sources import Missing, member
from searchkit.compiler.effects import foreign
from searchkit.compiler.effects.surroundings import Bound, Lookups, Surroundings, UnknownEffects
from searchkit.compiler.effects.things import (
    ATOM,
    CONTENTS,
    Owner,
    Thing,
    Things,
    answers,
    items,
    union,
    within,
)
from searchkit.compiler.types.inference import has_own, is_users

_ARRAY_ATTRIBUTES = ("T", "dtype", "flat", "imag", "ndim", "real", "shape", "size")
"""The others tell of an array's memory, which in a copy is not the same."""


class Definition(NamedTuple):
    """`function` itself, or a `def` or a `lambda` within it."""

    function: Any
    tree: ast.FunctionDef | ast.Lambda

    @property
    def parameters(self) -> list[str]:
        return [one.arg for one in ast.iter_child_nodes(self.tree.args) if isinstance(one, ast.arg)]


class Arguments(NamedTuple):
    positional: list[Things]
    keywords: Mapping[str, Things] = {}
    rest: Things | None = None
    """What any later parameter may get, after a `*` or a `**`."""

    @property
    def things(self) -> Things:
        return union([*self.positional, *self.keywords.values(), self.rest or ()])

    def after(self, first: Things) -> "Arguments":
        return self._replace(positional=[first, *self.positional])


class Super(NamedTuple):
    receivers: Things


class PointsTo(ABC):
    """Raises `UnknownEffects` at a write to an object that the call has not made."""

    def __init__(self, lookups: Lookups) -> None:
        self.lookups = lookups
        self.surroundings = Surroundings()
        self.entered: dict[Definition, Things] = {}
        """The functions that may be called, each with what it may return."""
        self._variables: dict[tuple[FunctionType, str], Things] = {}
        self._added, self._seen = 0, -1

    @abstractmethod
    def call(self, callees: Things, arguments: Arguments, place: Hashable) -> Things:
        """What may come of the call. `place` tells what it makes from what other calls make."""

    def has_learnt(self) -> bool:
        """Whether there is anything new since this was last asked."""
        before = self._seen
        self._seen = self._added + len(self.entered) + len(self.surroundings.things)
        return self._seen != before

    def add(self, known: Things, more: Things) -> None:
        self._added -= len(known)
        known |= more
        self._added += len(known)

    def variable(self, function: FunctionType, name: str) -> Things:
        return self._variables.setdefault((function, name), {})

    def result_of(self, definition: Definition) -> Things:
        return self.entered.setdefault(definition, {ATOM: None})

    def everything(self) -> Things:
        """All the data that has been met."""
        return {one: None for one in (ATOM, *self.surroundings.things) if one.is_data}

    def made(self, place: Hashable, contents: Things, kind: type | None = None) -> Things:
        """The objects that are made at `place`."""
        thing = self.surroundings.thing(("made", place, kind), kind)
        self.add(thing.fields.setdefault(CONTENTS, {}), contents)
        return {thing: None}

    def twins(self, things: Things, place: Hashable, owner: Owner) -> Things:
        """For each kind among `things` one object, which may hold any of the others."""
        kinds = {one.kind: None for one in things if one.constant is None and one is not ATOM}
        key = "twin", place
        twins = {self.surroundings.thing((key, kind), kind, owner=owner): None for kind in kinds}
        shared = {one: None for one in things if one.constant is not None or one is ATOM}
        names = {name for one in things for name in one.fields} | {CONTENTS}
        for twin, name in itertools.product(twins, sorted(names)):
            self.add(twin.fields.setdefault(name, {}), twins | shared)
        return twins | shared

    # Writes

    def change(self, targets: Things, new: Things, field: str = CONTENTS) -> None:
        for target in targets:
            if target.owner is not Owner.CALL or target.constant is not None:
                raise UnknownEffects
            if target is not ATOM:
                self.add(target.fields.setdefault(field, {}), new)

    def set_attribute(self, targets: Things, name: str, new: Things) -> None:
        if name in ("default_factory", "__class__", "__dict__"):  # They steer what it does later.
            raise UnknownEffects
        self.change(targets, new, name)
        for target in (one for one in targets if one.kind):
            found = self.lookups.member(target.kind or object, name, None)
            if isinstance(found, property):
                setter = self.surroundings.found(self.lookups.part, found, "fset")
                self.call(setter, Arguments([{target: None}, new]), (target, name))
            elif is_users(type(found)) and hasattr(found, "__set__"):
                raise UnknownEffects

    # Attributes

    def attribute(self, owners: Things, name: str) -> Things:
        return union(self._attribute(owner, name) for owner in owners)

    def _attribute(self, owner: Thing, name: str) -> Things:
        around, constant = self.surroundings, owner.constant
        if isinstance(constant, type | ModuleType):
            return around.found(self.lookups.part, constant, name)
        if isinstance(constant, Super):
            return union(self._inherited(one, name) for one in constant.receivers)
        if isinstance(constant, Held):
            own = around.found(self.lookups.field, constant, name)
        elif constant is not None:
            if not isinstance(constant, Bound | Definition) and hasattr(constant, name):
                raise UnknownEffects
            return {}
        elif owner.kind is None:
            methods = (self._of_python(owner, kind, name) for kind in foreign.kinds())
            return union([owner.fields.get(name, ()), *methods])
        elif issubclass(owner.kind, Enum):
            members = (one for one in owner.kind if name in ("name", "value", *vars(one)))
            own = union(self._of_member(getattr(one, name)) for one in members)
        else:  # A generated `__init__` puts its arguments among the contents.
            is_new = owner.owner is Owner.CALL and not callable(getattr(owner.kind, name, None))
            is_inside = is_new or name in getattr(owner.kind, "_fields", ())
            own = union(owner.fields.get(one, ()) for one in (name, *[CONTENTS] * is_inside))
        return own | self._of_class(owner, name, None)

    def _of_member(self, value: object) -> Things:
        """An attribute of a member of an enum, for which there is no guard."""
        if not isinstance(value, Hashable) or callable(value) or is_users(type(value)):
            raise UnknownEffects
        return self.surroundings.of_constant(value)

    def _inherited(self, receiver: Thing, name: str) -> Things:
        if receiver.kind is None or isinstance(receiver.constant, type):
            raise UnknownEffects
        bases = receiver.kind.__mro__[:-1]
        return union(self._of_class(receiver, name, after) for after in bases)

    def _of_class(self, owner: Thing, name: str, after: type | None) -> Things:
        around, kind, itself = self.surroundings, owner.kind or object, {owner: None}
        found = self.lookups.member(kind, name, after)
        if found is Missing:
            return answers(itself) if has_own(kind, "__getattr__") else {}
        if not hasattr(found, "__get__"):
            return around.found(self.lookups.member_shape, kind, name, after)
        if type(found) in (property, functools.cached_property) and is_users(kind):
            way = "fget" if isinstance(found, property) else "func"
            getter = around.found(self.lookups.part, found, way)
            result = self.call(getter, Arguments([itself]), (owner, name))
            is_kept = way == "func" and owner.owner is not Owner.CALL
            return result | (self.twins(within(result), found, Owner.USER) if is_kept else {})
        if type(found) in (staticmethod, classmethod):
            function = around.found(self.lookups.part, found, "__func__")
            is_static = isinstance(found, staticmethod)
            return function if is_static else self._bound(function, around.of_constant(kind))
        if is_users(type(found)):
            raise UnknownEffects
        if callable(found):
            return self._bound(around.of_constant(found), itself)
        if isinstance(found, MemberDescriptorType) or issubclass(kind, Enum | tuple):
            return {}  # It only stores what the object has in itself.
        return self._of_python(owner, kind, name)

    def _of_python(self, owner: Thing, kind: type, name: str) -> Things:
        """An attribute that `owner` has if it is of one of Python's or NumPy's classes."""
        found, itself = getattr(kind, name, Missing), {owner: None}
        if found is Missing or (owner is ATOM and kind.__name__ == "ndarray"):
            return {}
        if inspect.isroutine(found):
            function = self.surroundings.of_constant(member(kind, name))
            return self._bound(function, itself)
        if name.startswith("__") or (kind.__name__ == "ndarray" and name not in _ARRAY_ATTRIBUTES):
            raise UnknownEffects
        return {ATOM: None} if name in ("ndim", "shape", "size") else items(itself) | {ATOM: None}

    def _bound(self, functions: Things, receivers: Things) -> Things:
        key = tuple(functions), tuple(receivers)
        return {self.surroundings.thing(key, constant=Bound(functions, receivers)): None}


def require_followed(operands: Things) -> None:
    """The methods that `dataclass` writes read every field, and a held object's are not listed."""
    held = (one.constant for one in within(operands) if isinstance(one.constant, Held))
    if any(is_dataclass(one.value) for one in held):
        raise UnknownEffects
