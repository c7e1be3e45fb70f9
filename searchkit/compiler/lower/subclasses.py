"""Objects of the user's subclasses of `dict`, `list` and `set`.

class Grid(dict): ...     ->  a record of the contents, as a plain dict, and the attributes
grid.get(place)           ->  the method of the contents, unless `Grid` has its own
"""

from searchkit.compiler.cache.sources import Missing
from searchkit.compiler.library import builtins, dicts
from searchkit.compiler.lower import attributes, calls, objects, outside
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.values import Value, inner, known
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.shapes import BASE, Record

_IN_PLACE = ("__iadd__", "__imul__", "__ior__", "__iand__", "__isub__", "__ixor__")


def contents(c: Compiler, value: Value) -> Value:
    """The plain container within `value`, if it has one; or else `value`."""
    if isinstance(value.constant, objects.Draft):
        return c.variables.get((value.constant.number, BASE), value)
    if isinstance(value.shape, Record) and BASE in value.shape.names:
        return inner(value)[value.shape.names.index(BASE)]
    return value


def inherited(c: Compiler, value: Value, name: str) -> Value | None:
    """The attribute `name` that `value` has from its built-in base."""
    kind, base = calls.type_of(value), contents(c, value)
    if name in _IN_PLACE and hasattr(kind, name):
        raise Refusal(
            f"an operator that changes a {kind.__name__} does not compile", "use a method"
        )
    if name == "__init__":
        return outside.method(known(builtins.fill), base)
    if name == "__getitem__" and outside.find_in_class(c, kind, "__missing__") is not Missing:
        return outside.method(known(dicts.item_or_missing), value)
    return (
        attributes.attribute(c, base, name)
        if name[:2] != "__"
        else attributes.lookup(c, base, name)
    )
