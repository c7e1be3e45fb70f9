"""What `analysis.py` knows of the objects that a function may meet.

One `Thing` stands for all the objects that one expression makes, or for all that lie at one place
in the data that the function is given. A variable may hold any of a set of things.
"""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from searchkit.compiler.bindings import Held

Things = dict["Thing", None]
"""A set that keeps its order, so that each process finds the same guards in the same order."""

CONTENTS, ANSWERS = "[]", "()"
"""The fields for a container's items, and for what an object's special methods return."""


class Owner(Enum):
    CALL = auto()
    """The call has made it, and may change it."""
    CALLER = auto()
    """It is an argument, or within one."""
    USER = auto()
    """It is part of the problem, a class or a module."""


@dataclass(eq=False)
class Thing:
    kind: type | None = None
    """None stands for any of the types that `foreign.py` knows."""
    owner: Owner = Owner.CALL
    constant: Any = None
    """The function, class, module or held object that it is, if any."""
    fields: dict[str, Things] = field(default_factory=dict)

    @property
    def works_in_place(self) -> bool:
        """Whether `+=` or its like may change it."""
        return self.is_data and (self.kind is None or any(map(is_in_place, dir(self.kind))))

    @property
    def is_data(self) -> bool:
        return self.constant is None or isinstance(self.constant, Held)

    @property
    def may_be_array(self) -> bool:
        """An item of an array may be a view, which is as good as the array itself."""
        is_array = self.kind is getattr(sys.modules.get("numpy"), "ndarray", None)
        return self.constant is None and (self.kind is None or is_array)


ATOM = Thing()
"""Any number, string or other value that cannot change and holds nothing."""


def is_in_place(name: str) -> bool:
    """Whether `name` is that of a special method such as `__iadd__`."""
    return name.startswith("__i") and hasattr(operator, f"__{name[3:]}")


def union(groups: Iterable[Iterable[Thing]]) -> Things:
    return {thing: None for group in groups for thing in group}


def answers(things: Iterable[Thing]) -> Things:
    return union(thing.fields.get(ANSWERS, ()) for thing in things)


def views(things: Things) -> Things:
    """What a slice of one of `things` may be, other than a new container."""
    return dict.fromkeys(thing for thing in things if thing.may_be_array) | within(answers(things))


def items(things: Things) -> Things:
    """What indexing one of `things` may give, or a loop over it."""
    return union(thing.fields.get(CONTENTS, ()) for thing in things) | views(things)


def within(things: Things) -> Things:
    """`things`, and all that can be reached from them."""
    found, waiting = dict(things), list(things)
    for thing in waiting:
        new = [part for part in union(thing.fields.values()) if part not in found]
        found |= dict.fromkeys(new)
        waiting += new
    return found
