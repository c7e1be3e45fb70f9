"""For `analysis.py`: what a call may do and return. A callee is known by identity and by type."""

import copy
import functools
import itertools
import sys
from collections.abc import Hashable, Iterator
from dataclasses import MISSING
from enum import Enum
from types import FunctionType, MemberDescriptorType
from typing import Any

from searchkit.compiler.effects import foreign
from searchkit.compiler.effects.foreign import ANY_NUMBER, Gives
from searchkit.compiler.effects.points_to import (
    Arguments,
    Definition,
    PointsTo,
    Super,
    require_followed,
)
from searchkit.compiler.effects.surroundings import Bound, Lookups, UnknownEffects
from searchkit.compiler.effects.things import (
    ANSWERS,
    ATOM,
    Owner,
    Thing,
    Things,
    answers,
    is_in_place,
    items,
    union,
    within,
)
from searchkit.compiler.front.source import is_foreign, is_generated, package_of, tree_of
from searchkit.compiler.types.inference import is_users

_MAKING = ("__init__", "__post_init__", "__init_subclass__", "__class_getitem__")
_CHANGING = ("__setitem__", "__delitem__", "__setattr__", "__delattr__")
_PLAIN_PACKAGES = ("dataclasses", "enum", "fractions", "numbers", "reprlib", "typing")


class Callees(PointsTo):
    """Raises `UnknownEffects` at a callee that is not known."""

    def __init__(self, lookups: Lookups) -> None:
        super().__init__(lookups)
        self.caches: list[Any] = []
        self._definitions: dict[FunctionType, Definition] = {}
        self._callbacks: dict[Hashable, tuple[Things, Things]] = {}
        """For each function that Python's own may call, what it is given and what it returns."""
        self._called_back: list[tuple[Hashable, Thing, int]] = []

    def call(self, callees: Things, arguments: Arguments, place: Hashable) -> Things:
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
        return self.twins(within(result), wrapper, Owner.USER) | result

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
        for name in getattr(kind, "__dataclass_fields__", ()):
            self.set_attribute(new, name, given)
        finishing = self.attribute(new, "__post_init__") if hasattr(kind, "__post_init__") else {}
        methods = {one: None for one in finishing if isinstance(one.constant, Bound)}
        self.call(methods, Arguments([], rest=given), place)
        return new

    def _field_defaults(self, kind: Any, place: Hashable) -> Things:
        """Those of a NamedTuple or a dataclass."""
        around, found = self.surroundings, [*getattr(kind, "_field_defaults", {}).values()]
        fields = getattr(kind, "__dataclass_fields__", {}).values()
        in_slots = (
            one for one in fields if type(getattr(kind, one.name, 0)) is MemberDescriptorType
        )
        found += [one.default for one in in_slots if one.default is not MISSING]
        factories = [one.default_factory for one in fields if callable(one.default_factory)]
        made = self.call(union(map(around.of_constant, factories)), Arguments([]), place)
        return made | union(map(self._of_member, found))

    def _call_python(self, function: Any, arguments: Arguments, place: Hashable) -> Things:
        given, first = arguments.things, next(iter(arguments.positional), arguments.rest or {})
        if function is isinstance:
            return {ATOM: None}
        if function is super:
            receivers = arguments.positional[-1]
            thing = self.surroundings.thing((super, place), constant=Super({}))
            self.add(thing.constant.receivers, receivers)
            return {thing: None}
        if function is type and len(arguments.positional) == 1:
            kinds = (self.surroundings.of_constant(one.kind) for one in first if one.kind)
            return union(kinds) | {ATOM: None}
        if function is copy.deepcopy:
            return self.twins(within(given), place, Owner.CALL) | answers(within(given))
        if function is copy.copy or _is_replace(function):
            return self._copies(first, union(arguments.keywords.values()), place) | answers(first)
        count = len(arguments.positional) if arguments.rest is None else ANY_NUMBER
        if not (effects := foreign.described(function, count, arguments.keywords)):
            raise UnknownEffects
        require_followed(given)
        formatted = within(given) if function in foreign.TEMPLATES else {}
        if any(one.kind and is_users(one.kind) for one in formatted):
            raise UnknownEffects
        is_open = function in (functools.partial, itertools.starmap)
        others = within(arguments._replace(positional=arguments.positional[1:]).things)
        passed = ANY_NUMBER if is_open or count == ANY_NUMBER else max(count - 1, 1)
        returned = self._call_back(within(given), passed, place) if effects.calls_back else {}
        special = answers(within(given))
        if effects.changes_first:  # Which may be passed by its name.
            self.change(first if arguments.positional else given, others | returned)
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
            if is_special and is_reached and is_written and not _is_harmless(found, base):
                yield name


def _is_harmless(method: FunctionType, owner: type) -> bool:
    """Whether it is one of Python's special methods that have no effects. A mock's have some."""
    is_of_a_namedtuple = "_fields" in vars(owner)
    return is_foreign(method) and (is_of_a_namedtuple or package_of(method) in _PLAIN_PACKAGES)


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
