"""Python's side of a tally: a number or a list that the user's methods add to, and never read.

A search that is begun again would count its first part twice. So each value that may be a tally is
noted before the search, and put back before any work is done again.
"""

import dis
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar

from searchkit.compiler.refusal import Refusal
from searchkit.support.introspection import codes_in
from searchkit.support.origin import is_library

T = TypeVar("T", bound="Tally")
Space = dict[str, Any]
Names = set[tuple[str, type]]
"""Each with the type that its value must have to be a tally: `int` or `list`."""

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

    def added(self) -> Any:
        """What shows the work that has been done since this was made."""
        return self.value

    def keeper(self) -> Callable[[], None]:
        """A function that puts back what it holds now, even after a `restore`."""
        return Tally(self.owner, self.name).restore


class Log(Tally):
    """A list that is appended to."""

    def __init__(self, owner: Any, name: str) -> None:
        super().__init__(owner, name)
        self.items = found if type(found := self.value) is list else []
        self._length = len(self.items)

    def restore(self) -> None:
        del self.items[self._length :]

    def added(self) -> list[Any]:
        return self.items[self._length :]

    def keeper(self) -> Callable[[], None]:
        rest = slice(min(self._length, len(self.items)), None)
        return partial(self.items.__setitem__, rest, self.items[rest])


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
            self._noted[key] = type(tally)(tally.owner, tally.name)

    def use(self, owner: Any, name: str, kind: type[T]) -> T:
        """One that compiled code is to add to. Raises `Refusal` if it could not be put back."""
        tally = self._noted.get((id(owner), name))
        if type(tally) is not kind:
            raise Refusal(
                f"{name} is added to in an object that is out of reach, or that threads share",
                "keep it on the problem itself; result.stats already counts nodes",
            )
        self._used.add(tally.key)
        return tally

    def values(self) -> dict[tuple[int, str], Any]:
        return {key: self._noted[key].added() for key in self._used}

    def rewind(self) -> None:
        for key in self._used:
            self._noted[key].restore()

    @contextmanager
    def kept(self) -> Iterator[None]:
        """What is done within this is not counted."""
        keepers = {key: tally.keeper() for key, tally in self._noted.items()}
        try:
            yield
        finally:
            for key in self._used:
                keepers[key]()


def _space(owner: Any) -> Any:
    return owner if type(owner) is dict else vars(owner)


def _among(owner: Any, names: Names) -> Names:
    """Those of `names` that `owner` has, with the right type."""
    space = _space(owner)
    return {(name, kind) for name, kind in names if type(space.get(name)) is kind}


class _Near(NamedTuple):
    """The code around a problem's class: that of its modules, and of those that they import."""

    names: Names
    """The attributes and globals that it updates or appends to."""
    defaults: Names
    """Those of them for which a class has a value."""
    homes: list[Any]
    """The modules' dicts, and the classes that have such a value."""
    objects: list[tuple[Space, str]]
    """Where a global holds an object that has one."""


def _candidates(problem: Any) -> list[Tally]:
    """What some code adds to: in the problem, in what it holds, and around it."""
    kind: type = type(problem)
    near = _near(kind)
    if not near.names:
        return []
    held = [*vars(problem).values(), *(space.get(name) for space, name in near.objects)]
    objects = [problem, *filter(_has_attributes, held)]
    found = [(one, name) for one in (*objects, *near.homes) for name in _among(one, near.names)]
    found += [(one, name) for one in (*objects, kind) for name in near.defaults]
    return [(Log if sort is list else Tally)(one, name) for one, (name, sort) in found]


@lru_cache(maxsize=128)
def _near(kind: type) -> _Near:
    bases = [base for base in kind.__mro__[:-1] if _has_attributes(base)]
    own = _spaces_of(bases)
    spaces = _spaces_of([*bases, *(one for space in own for one in list(space.values()))])
    members = [one for space in spaces for one in list(space.values())]
    classes = [*bases, *(one for one in members if _is_class(one) and _has_attributes(one))]
    members += [one for owner in classes for one in list(vars(owner).values())]
    names = {name for one in map(_function_in, members) if one for name in _names_updated(one)}
    defaults = {name for owner in classes for name in _among(owner, names)}
    objects = [
        (space, name)
        for space in spaces
        for name, one in list(space.items())
        if _has_attributes(one) and not _is_class(one)
        if defaults or _among(one, names)
    ]
    return _Near(names, defaults, [*spaces, *(k for k in classes if _among(k, names))], objects)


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


def _names_updated(function: FunctionType) -> Iterator[tuple[str, type]]:
    """The attributes and globals that it reads and then sets, or appends to."""
    for code in codes_in(function.__code__):
        if _STORES.isdisjoint(code.co_code[::2]) and "append" not in code.co_names:
            continue  # Most do neither, and `dis` is slow.
        read, last = set(), ""
        for step in dis.get_instructions(code):
            if last and step.argval == "append":
                yield last, list
            if step.opname in ("LOAD_ATTR", "LOAD_GLOBAL"):
                read.add(last := step.argval)
            elif step.opname != "EXTENDED_ARG":
                last = ""
            if step.opcode in _STORES and step.argval in read:
                yield step.argval, int
