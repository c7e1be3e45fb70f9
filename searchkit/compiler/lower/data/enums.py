"""The attributes of enum members, and the values that those of an IntEnum or StrEnum stand for."""

from enum import Enum
from functools import cache
from typing import Any

from searchkit.compiler.cache.sources import Source
from searchkit.compiler.library import primitives
from searchkit.compiler.lower.data import outside
from searchkit.compiler.lower.data.outside import find_in_class
from searchkit.compiler.lower.emit.compiler import Compiler
from searchkit.compiler.lower.emit.values import Value, integer
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import has_own


def plain(c: Compiler, value: Value) -> Value:
    """`value` in its form at run time. A member of an IntEnum or StrEnum becomes its value."""
    kind: Any = type(value.constant) if value.is_known else value.shape.kind
    if issubclass(kind, Enum) and issubclass(kind, int | str | float | tuple | bytes):
        if has_own(kind) or not _are_their_values(kind):
            raise c.mistyped("an operator on {}", value, advice="use a method, or a plain Enum")
        value = attribute(c, value, kind, "_value_") or value
    return c.opened(value)


@cache
def _are_their_values(kind: type[Enum]) -> bool:
    """False if a `__new__` has made a member of one int or string, and given it another."""
    return all(isinstance(one, type(one._value_)) and one == one._value_ for one in kind)


def attribute(c: Compiler, value: Value, kind: type[Enum], name: str) -> Value | None:
    """An attribute that the members of an enum have in themselves."""
    if type(find_in_class(c, kind, name)) is property:
        return None
    everyone = c.bindings.objects.name(kind).text
    if name not in ("name", "value") and not any(name in vars(one) for one in kind):
        c.bindings.guard(f"not any([{name!r} in vars(one) for one in {everyone}])")
        return None
    if value.is_known:
        source = Source(f"{everyone}[{value.constant._name_!r}]").attribute(name)
        return outside.take_constant(c, source)
    if not all(hasattr(one, name) for one in kind):
        raise Refusal(f"only some members of {kind.__name__} have {name}", "give it to all")
    table = Source(f"tuple([getattr(one, {name!r}) for one in {everyone}])", name)
    return c.library(primitives.peek, outside.take_constant(c, table), integer(value.only))
