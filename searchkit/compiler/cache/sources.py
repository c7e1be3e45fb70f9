"""The way to an object outside compiled code, as a Python expression.

    problem.walls           a field
    o2['LIMIT']             a global: `o2` names the namespace of its module
    member(o3, 'cost')      what a class holds

A guard is such an expression too, so that guards can be read, stored, and checked all at once.
"""

from __future__ import annotations

import ast
import builtins
import keyword
from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any, NamedTuple

from searchkit.compiler.types.identity import last_made, serial_of
from searchkit.compiler.types.inference import has_shared_parts
from searchkit.compiler.types.shapes import same


class Roots(NamedTuple):
    problem: Any
    kernel: Any
    start: Any


class Source(NamedTuple):
    text: str
    name: str = ""
    """What a message calls it."""

    def attribute(self, name: str) -> Source:
        is_plain = name.isidentifier() and name.isascii() and not keyword.iskeyword(name)
        text = f"{self.text}.{name}" if is_plain else f"getattr({self.text}, {name!r})"
        return Source(text, name)

    def item(self, index: int | str) -> Source:
        return Source(f"{self.text}[{index!r}]", index if isinstance(index, str) else self.name)


PROBLEM, KERNEL, START = (Source(name, name) for name in Roots._fields)


def is_of_the_search(text: str) -> bool:
    """Whether an expression reads the kernel or the start, or what any search may change.

    That is the count of objects made, and whether a `cached_property` has its value.
    """
    names = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    return not names.isdisjoint((KERNEL.text, START.text, "last_made", "is_filled"))


class Missing:
    """Stands for a member that a class lacks."""


def member(kind: type, name: str, skipped: int = 0) -> Any:
    """What `kind` itself holds for `name`, leaving out the first few of its bases."""
    for base in kind.__mro__[skipped:]:
        if name in (members := base.__dict__):
            return members[name]
    return Missing


def is_filled(owner: object, name: str) -> bool:
    return name in getattr(owner, "__dict__", ())


HELPERS: dict[str, Any] = {"builtins": builtins, "member": member, "same": same}
HELPERS |= {"has_shared_parts": has_shared_parts, "serial_of": serial_of, "last_made": last_made}
HELPERS |= {"is_filled": is_filled}


class Objects:
    """The objects that the expressions of one program name."""

    def __init__(self) -> None:
        self.named: dict[str, Any] = {}
        """Those whose identity matters: classes, functions, namespaces."""
        self.copies: dict[str, Any] = {}
        """Constants, as they were when they were compiled in."""
        self.origins: dict[int, str] = {}
        """By identity, the source at which each was first met."""
        self._names: dict[int, str] = {}
        self._met: list[object] = []
        self._namespace = dict(HELPERS)

    def meet(self, thing: object, source: Source) -> None:
        if id(thing) not in self.origins:
            self.origins[id(thing)] = source.text
            self._met.append(thing)  # So that no other object gets its identity.

    def name(self, thing: object, origin: Source | None = None) -> Source:
        if origin:
            self.meet(thing, origin)
        if id(thing) not in self._names:
            self.add(f"o{len(self.named)}", thing)
        return Source(self._names[id(thing)])

    def add(self, name: str, thing: object) -> None:
        self._names[id(thing)] = name
        self.named[name] = self._namespace[name] = thing

    def copy(self, constant: object) -> str:
        name = f"c{len(self.copies)}"
        self.keep({name: deepcopy(constant)})
        return name

    def keep(self, copies: dict[str, Any]) -> None:
        self.copies |= copies
        self._namespace |= copies

    def fetch(self, source: Source, roots: Roots) -> Any:
        return eval(source.text, self._namespace, roots._asdict())

    def function(self, text: str) -> Callable[[Any, Any, Any], Any]:
        """The expression `text`, as a function of the roots."""
        return eval(f"lambda problem, kernel, start: {text}", self._namespace)  # type: ignore[no-any-return]

    def row(self, sources: Iterable[Source]) -> Callable[[Any, Any, Any], tuple[Any, ...]]:
        """A function of the roots that fetches all of `sources`."""
        return self.function(f"({''.join(f'{source.text}, ' for source in sources)})")
