"""Python's side of a tally: a number that the user's methods add to, and the search never reads.

A search that is begun again would count its first part twice. So each number that may be a tally is
noted before the search, and put back before any work is done again.
"""

import dis
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from searchkit.compiler.refusal import Refusal
from searchkit.support.introspection import codes_in
from searchkit.support.origin import is_library

Space = dict[str, Any]

_STORES = {dis.opmap["STORE_ATTR"], dis.opmap["STORE_GLOBAL"]}
_ABSENT = object()


class Tally:
    """An attribute of an object or a class; or a global, whose `owner` is its module's dict."""

    is_exact = True

    def __init__(self, owner: Any, name: str) -> None:
        self.owner, self.name = owner, name
        self.key = id(owner), name
        self._noted = self._own()

    @property
    def value(self) -> Any:
        is_global = type(self.owner) is dict
        return self.owner.get(self.name) if is_global else getattr(self.owner, self.name, None)

    @value.setter
    def value(self, value: int) -> None:
        if type(self.owner) is dict:
            self.owner[self.name] = value
        else:
            setattr(self.owner, self.name, value)

    def _own(self) -> Any:
        """An object may at first take its value from its class."""
        return _space(self.owner).get(self.name, _ABSENT)

    def restore(self) -> None:
        """Put back what it held when this was made."""
        if self._noted is not _ABSENT:
            self.value = self._noted
        elif self._own() is not _ABSENT:
            delattr(self.owner, self.name)


class Tallies:
    """Those of one search."""

    def __init__(self) -> None:
        self._noted: dict[tuple[int, str], Tally] = {}
        self._used: set[tuple[int, str]] = set()
        self._has_looked = False

    def __bool__(self) -> bool:
        return bool(self._used)

    def note(self, problem: Any) -> None:
        """The work so far will not be counted again, whatever is done again."""
        if not self._has_looked:
            self._has_looked = True
            self._noted = {tally.key: tally for tally in _candidates(problem)}
        for key, tally in self._noted.items():
            self._noted[key] = Tally(tally.owner, tally.name)

    def use(self, owner: Any, name: str) -> Tally:
        """One that compiled code is to add to. Raises `Refusal` if it could not be put back."""
        if (tally := self._noted.get((id(owner), name))) is None:
            raise Refusal(
                f"{name} is counted in an object that is out of reach, or that threads share",
                "count on the problem itself; result.stats already counts nodes",
            )
        self._used.add(tally.key)
        return tally

    def values(self) -> dict[tuple[int, str], Any]:
        return {key: self._noted[key].value for key in self._used}

    def rewind(self) -> None:
        for key in self._used:
            self._noted[key].restore()

    @contextmanager
    def kept(self) -> Iterator[None]:
        """What is done within this is not counted."""
        now = [Tally(one.owner, one.name) for one in self._noted.values()]
        try:
            yield
        finally:
            for tally in now:
                if tally.key in self._used:
                    tally.restore()


def _space(owner: Any) -> Any:
    return owner if type(owner) is dict else vars(owner)


def _ints_in(owner: Any, names: set[str]) -> set[str]:
    space = _space(owner)
    return {name for name in names if type(space.get(name)) is int}


class _Near(NamedTuple):
    """The code around a problem's class: that of its modules, and of those that they import."""

    names: set[str]
    """The attributes and globals that it updates."""
    defaults: set[str]
    """Those of them for which a class has an int."""
    homes: list[Any]
    """The modules' dicts, and the classes that have such an int."""
    objects: list[tuple[Space, str]]
    """Where a global holds an object that has one."""


def _candidates(problem: Any) -> list[Tally]:
    """The ints that some code updates: in the problem, in what it holds, and around it."""
    kind: type = type(problem)
    near = _near(kind)
    if not near.names:
        return []
    held = [*vars(problem).values(), *(space.get(name) for space, name in near.objects)]
    objects = [problem, *filter(_has_attributes, held)]
    found = [(one, name) for one in (*objects, *near.homes) for name in _ints_in(one, near.names)]
    found += [(one, name) for one in (*objects, kind) for name in near.defaults]
    return [Tally(*pair) for pair in found]


@lru_cache(maxsize=128)
def _near(kind: type) -> _Near:
    bases = [base for base in kind.__mro__[:-1] if _has_attributes(base)]
    own = _spaces_of(bases)
    spaces = _spaces_of([*bases, *(one for space in own for one in list(space.values()))])
    members = [one for space in spaces for one in list(space.values())]
    classes = [*bases, *(one for one in members if _is_class(one) and _has_attributes(one))]
    members += [one for owner in classes for one in list(vars(owner).values())]
    names = {name for one in map(_function_in, members) if one for name in _names_updated(one)}
    defaults = {name for owner in classes for name in _ints_in(owner, names)}
    objects = [
        (space, name)
        for space in spaces
        for name, one in list(space.items())
        if _has_attributes(one) and not _is_class(one)
        if defaults or _ints_in(one, names)
    ]
    return _Near(names, defaults, [*spaces, *(k for k in classes if _ints_in(k, names))], objects)


def _spaces_of(things: list[Any]) -> list[Space]:
    """The dicts of the user's modules among `things`, and of those that define them."""
    classes = [one for one in things if _is_class(one) and _has_attributes(one)]
    members = [*things, *(one for owner in classes for one in list(vars(owner).values()))]
    spaces = [function.__globals__ for function in map(_function_in, members) if function]
    spaces += [vars(one) for one in things if type(one) is ModuleType]
    distinct = {id(space): space for space in spaces}.values()
    return [one for one in distinct if not is_library(one.get("__name__"), one.get("__file__"))]


def _is_class(thing: object) -> bool:
    """Unlike `isinstance`, this runs no code of a proxy's."""
    return issubclass(type(thing), type)


def _has_attributes(thing: Any) -> bool:
    """Whether it is a class of the user's, or an object of one that has a `__dict__`."""
    kind = thing if _is_class(thing) else type(thing)
    if not (kind is thing or kind.__dictoffset__):
        return False
    file = getattr(sys.modules.get(kind.__module__), "__file__", "")
    return not is_library(kind.__module__, file)


def _function_in(member: Any) -> FunctionType | None:
    if type(member) in (classmethod, staticmethod, property):
        member = member.fget if type(member) is property else member.__func__
    return member if type(member) is FunctionType else None


def _names_updated(function: FunctionType) -> Iterator[str]:
    """The attributes and globals that it reads, and then sets."""
    for code in codes_in(function.__code__):
        if not _STORES.isdisjoint(code.co_code[::2]):  # Most set none, and `dis` is slow.
            read = set()
            for step in dis.get_instructions(code):
                if step.opname in ("LOAD_ATTR", "LOAD_GLOBAL"):
                    read.add(step.argval)
                elif step.opcode in _STORES and step.argval in read:
                    yield step.argval
