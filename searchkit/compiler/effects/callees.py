"""For `analysis.py`: what a call, an attribute or a write may lead to, by identity and by type."""

import ast
import copy
import functools
import inspect
import itertools
import sys
from collections.abc import Hashable, Iterator, Mapping
from enum import Enum
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from searchkit.compiler.bindings import Held
from searchkit.compiler.cache.sources import Missing, member
from searchkit.compiler.effects import foreign
from searchkit.compiler.effects.foreign import ANY_NUMBER, Gives
from searchkit.compiler.effects.surroundings import Bound, Lookups, Surroundings, UnknownEffects
from searchkit.compiler.effects.things import (
    ANSWERS,
    ATOM,
    CONTENTS,
    Owner,
    Thing,
    Things,
    answers,
    is_in_place,
    items,
    union,
    within,
)
from searchkit.compiler.front.source import is_foreign, is_generated, tree_of
from searchkit.compiler.types.inference import has_own, is_users

_MAKING = ("__init__", "__post_init__", "__init_subclass__", "__class_getitem__")
_CHANGING = ("__setitem__", "__delitem__", "__setattr__", "__delattr__")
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


class _Super(NamedTuple):
    receivers: Things


class Callees:
    """Raises `UnknownEffects` at a write to what is old, and at a callee that is not known."""

    def __init__(self, lookups: Lookups) -> None:
        self.lookups = lookups
        self.surroundings = Surroundings()
        self.entered: dict[Definition, Things] = {}
        """The functions that may be called, each with what it may return."""
        self.caches: list[Any] = []
        self._definitions: dict[FunctionType, Definition] = {}
        self._variables: dict[tuple[FunctionType, str], Things] = {}
        self._callbacks: dict[Hashable, tuple[Things, Things]] = {}
        """For each function that Python's own may call, what it is given and what it returns."""
        self._called_back: list[tuple[Hashable, Thing, int]] = []
        self._added, self._seen = 0, -1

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

    # Writes

    def change(self, targets: Things, new: Things, field: str = CONTENTS) -> None:
        for target in targets:
            if target.owner is not Owner.CALL or target.constant is not None:
                raise UnknownEffects
            if target is not ATOM:
                self.add(target.fields.setdefault(field, {}), new)

    def set_attribute(self, targets: Things, name: str, new: Things) -> None:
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
        if isinstance(constant, _Super):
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
            return self.call(getter, Arguments([itself]), (owner, name))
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

    # Calls

    def call(self, callees: Things, arguments: Arguments, place: Hashable) -> Things:
        """What may come of the call. `place` tells what it makes from what other calls make."""
        return union([self._call(callee, arguments, place) for callee in list(callees)])

    def _call(self, callee: Thing, arguments: Arguments, place: Hashable) -> Things:
        target = callee.constant
        if isinstance(target, Bound):
            return self.call(target.functions, arguments.after(target.receivers), place)
        if isinstance(target, Definition):
            return self._enter(target, arguments)
        if callee.is_data:  # Such as what `partial` has made.
            given = within(arguments.things | {callee: None})
            return given | self._call_back(given, ANY_NUMBER, place)
        if isinstance(target, functools._lru_cache_wrapper):
            return self._cached(target, arguments, place)
        if isinstance(target, type) and is_users(target) and not foreign.described(target):
            return self._construct(target, arguments, place)
        if isinstance(target, FunctionType) and not (is_foreign(target) or _is_replace(target)):
            return self._enter(self._definition(target), arguments)
        return self._call_python(target, arguments, place)

    def _definition(self, function: FunctionType) -> Definition:
        if function not in self._definitions:
            self._definitions[function] = Definition(function, tree_of(function))
            for name, shape in self.lookups.defaults(function).items():
                self.add(self.variable(function, name), self.surroundings.of_shape(shape))
        return self._definitions[function]

    def _enter(self, definition: Definition, arguments: Arguments) -> Things:
        signature, everything = definition.tree.args, arguments.things
        names = [one.arg for one in (*signature.posonlyargs, *signature.args)]
        given = dict(zip(names, arguments.positional, strict=False)) | dict(arguments.keywords)
        if arguments.rest is not None:
            given = dict.fromkeys(definition.parameters, arguments.rest) | given
        for rest in filter(None, (signature.vararg, signature.kwarg)):
            given[rest.arg] = self.made(rest, everything)
        for name, things in given.items():
            self.add(self.variable(definition.function, name), things)
        return self.result_of(definition)

    def _cached(self, wrapper: Any, arguments: Arguments, place: Hashable) -> Things:
        """Its result stays in the cache, so no part of it may be changed."""
        around = self.surroundings
        if wrapper not in self.caches:
            self.caches.append(wrapper)
        result = self.call(
            around.found(self.lookups.part, wrapper, "__wrapped__"), arguments, place
        )
        return self._twins(within(result), wrapper, Owner.USER) | result

    def _twins(self, things: Things, place: Hashable, owner: Owner) -> Things:
        """For each kind among `things` one object, which may hold any of the others."""
        kinds = {one.kind: None for one in things if one.constant is None and one is not ATOM}
        key = "twin", place
        twins = {self.surroundings.thing((key, kind), kind, owner=owner): None for kind in kinds}
        shared = {one: None for one in things if one.constant is not None or one is ATOM}
        names = {name for one in things for name in one.fields} | {CONTENTS}
        for twin, name in itertools.product(twins, sorted(names)):
            self.add(twin.fields.setdefault(name, {}), twins | shared)
        return twins | shared

    def _construct(self, kind: type, arguments: Arguments, place: Hashable) -> Things:
        around = self.surroundings
        if issubclass(kind, Enum):
            if kind._missing_.__module__ != "enum":
                raise UnknownEffects
            return items(around.of_constant(kind))
        maker = self.lookups.member(kind, "__new__", None)
        is_written = isinstance(maker, staticmethod) and "_fields" not in vars(kind)
        if is_written or type(kind).__call__ is not type.__call__ or hasattr(kind, "__del__"):
            raise UnknownEffects
        initialiser = self.lookups.member(kind, "__init__", None)
        if isinstance(initialiser, FunctionType) and not is_generated(initialiser):
            new = self.made(place, {}, kind)
            self.call(around.of_constant(initialiser), arguments.after(new), place)
            return new
        given = within(arguments.things) | self._field_defaults(kind, place)
        new = self.made(place, given, kind)
        finishing = self.attribute(new, "__post_init__") if hasattr(kind, "__post_init__") else {}
        methods = {one: None for one in finishing if isinstance(one.constant, Bound)}
        self.call(methods, Arguments([], rest=given), place)
        return new

    def _field_defaults(self, kind: Any, place: Hashable) -> Things:
        """Those of a NamedTuple or a dataclass."""
        around, found = self.surroundings, [*getattr(kind, "_field_defaults", {}).values()]
        fields = getattr(kind, "__dataclass_fields__", {}).values()
        factories = [one.default_factory for one in fields if callable(one.default_factory)]
        made = self.call(union(map(around.of_constant, factories)), Arguments([]), place)
        return made | union(map(self._of_member, found))

    def _call_python(self, function: Any, arguments: Arguments, place: Hashable) -> Things:
        given, first = arguments.things, next(iter(arguments.positional), arguments.rest or {})
        if function is isinstance:
            return {ATOM: None}
        if function is super:
            receivers = arguments.positional[-1]
            thing = self.surroundings.thing((super, place), constant=_Super({}))
            self.add(thing.constant.receivers, receivers)
            return {thing: None}
        if function is type and len(arguments.positional) == 1:
            kinds = (self.surroundings.of_constant(one.kind) for one in first if one.kind)
            return union(kinds) | {ATOM: None}
        if function is copy.deepcopy:
            return self._twins(within(given), place, Owner.CALL) | answers(within(given))
        if function is copy.copy or _is_replace(function):
            return self._copies(first, union(arguments.keywords.values()), place) | answers(first)
        count = len(arguments.positional) if arguments.rest is None else ANY_NUMBER
        if not (effects := foreign.described(function, count, arguments.keywords)):
            raise UnknownEffects
        is_open = function in (functools.partial, itertools.starmap)
        others = within(arguments._replace(positional=arguments.positional[1:]).things)
        passed = ANY_NUMBER if is_open or count == ANY_NUMBER else max(count - 1, 1)
        returned = self._call_back(within(given), passed, place) if effects.calls_back else {}
        special = answers(within(given))
        if effects.changes_first:
            self.change(first, others | returned)
        if effects.gives is Gives.NEW:
            held = {} if effects.calls_back else _held_by_an_array(function, arguments)
            return self.made(place, held) | special
        if effects.gives is Gives.ITEMS:
            code = {one: None for one in given if one.constant is not None}
            named = union(arguments.keywords.values())  # As in `dict(name=value)`.
            return self.made(place, within(items(given) | named | returned) | code) | special
        shared = within(items(first)) | others if effects.gives is Gives.PART else within(given)
        return self.made(place, shared | returned) | shared | returned

    def _copies(self, originals: Things, more: Things, place: Hashable) -> Things:
        copies: Things = {}
        for original in originals:
            if original.constant is not None:
                raise UnknownEffects
            copies |= (new := self.made(place, more, original.kind))
            for name, held in list(original.fields.items()):
                self.change(new, held | more, name)
        return copies

    def _call_back(self, given: Things, count: int, place: Hashable) -> Things:
        """Python's function may call any function that it is given, with `count` of the others.

        Those may call each other in any order. So under one outermost call, each is followed only
        once, with all that it has been given so far. What it is given later starts another round.
        """
        returned: Things = {}
        is_outermost = not self._called_back
        outermost = place if is_outermost else self._called_back[0][0]
        for callee in (one for one in given if not one.is_data):
            key = outermost, callee, count
            things, results = self._callbacks.setdefault(key, ({}, {}))
            self.add(things, given)
            if key not in self._called_back:
                self._called_back.append(key)
                data = {one: None for one in things if one.is_data}
                is_counted = count != ANY_NUMBER and foreign.described(callee.constant)
                arguments = (
                    Arguments([data] * count) if is_counted else Arguments([], {}, {**things})
                )
                self.add(results, self._call(callee, arguments, key))
            returned |= results
        if is_outermost:
            self._called_back.clear()
        return returned

    def call_special_methods(self) -> None:
        """Operators and Python's own functions may call those of any object, with anything."""
        everything = self.everything()
        for thing in everything:
            for name in _special_names(thing):
                method = self._of_class(thing, name, None)
                result = self.call(method, Arguments([], rest=everything), (thing, name))
                self.add(thing.fields.setdefault(ANSWERS, {}), result)


def _special_names(thing: Thing) -> Iterator[str]:
    """A write to what is old is refused in any case, so the methods for that are left out."""
    for base in filter(is_users, (thing.kind or object).__mro__):
        for name, found in vars(base).items():
            is_reached = thing.owner is Owner.CALL or not (name in _CHANGING or is_in_place(name))
            is_written = isinstance(found, FunctionType) and not is_generated(found)
            is_special = name.startswith("__") and name not in _MAKING
            if is_special and is_reached and is_written and not is_foreign(found):
                yield name


def _held_by_an_array(function: Any, arguments: Arguments) -> Things:
    """NumPy copies the numbers out of lists, but keeps other objects; all, for `dtype=object`."""
    given = within(arguments.things)
    second = arguments.positional[1:2] if function.__name__ == "array" else []
    is_by_name = ATOM in union([*second, arguments.keywords.get("dtype", {})])
    if is_by_name or any(one.constant in (object, sys.modules["numpy"].object_) for one in given):
        return {one: None for one in given if one.is_data}
    kept = (one for one in given if one.is_data and not one.may_be_array)
    return {one: None for one in kept if not issubclass(one.kind or list, list | tuple)}


def _is_replace(function: Any) -> bool:
    """Whether it is the `_replace` of a NamedTuple."""
    return getattr(function, "__code__", None) is Bound._replace.__code__
