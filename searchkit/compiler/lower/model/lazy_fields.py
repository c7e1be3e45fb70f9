"""Attributes that an object works out on first use, which `effects/lazy_fields.py` has marked.

A stored object cannot change, so the value is worked out again each time. That cannot be told so
long as it depends on the object alone, and no other code sees whether the attribute is set.
"""

from searchkit.compiler.bindings import Held
from searchkit.compiler.lower.data import lists
from searchkit.compiler.lower.emit.compiler import Compiler
from searchkit.compiler.lower.emit.values import Value, record
from searchkit.compiler.lower.model import objects
from searchkit.compiler.types import joins
from searchkit.compiler.types.shapes import ABSENT, SERIAL, THEIRS, Record


def assign(c: Compiler, variable: str, name: str, value: Value) -> None:
    """`variable.name = value`."""
    key = c.frame.number, variable

    def change(owner: Value) -> None:
        if not (isinstance(owner.shape, Record) and objects.is_settable(c, owner.type, name)):
            return objects.assign(c, owner, name, value)
        objects.expect_change(c, owner.type, name)
        fields = dict(zip(owner.shape.names, owner.inner(), strict=True))

        def write(field: Value) -> None:
            assert isinstance(owner.shape, Record)
            is_stored = not lists.is_cell(field.shape)
            if is_stored and THEIRS in fields:
                c.split(fields[THEIRS], lambda mark: _require_ours(c, mark, name))
            now = fields | {
                name: _kept(c, variable, owner.type, name, value) if is_stored else field
            }
            order = sorted(now)
            c.variables[key] = record(owner.shape.kind, [now[one] for one in order], order)
            if not is_stored:
                before = len(c.writes)
                objects.assign(c, c.variables[key], name, value)
                del c.writes[before:]  # This is the one write that a hit may leave out.

        c.split(fields.get(name, Value(ABSENT)), write)

    c.split(c.variables[key], change)


def _require_ours(c: Compiler, mark: Value, name: str) -> None:
    """In an object of the problem's, the attribute would outlast the search."""
    if mark.shape != ABSENT:
        raise c.side_effect(f"{name} of an object that belongs to the problem")


def _kept(c: Compiler, variable: str, kind: type, name: str, value: Value) -> Value:
    """`value`, as an attribute of a stored object has it until the function returns."""
    frame, lazy = c.frame, c.unit.lazy_fields(kind)
    others = [one.constant for other, one in frame.arguments.items() if other != variable]
    filler = frame.tree, *others
    is_fixed = all(isinstance(one, Held) for one in others) and not frame.parent
    has_identity = any(
        SERIAL in getattr(one, "names", ()) for one in joins.frozen(value.shape).walk()
    )
    if not is_fixed or has_identity or lazy.value.get(name, filler) != filler:
        raise c.side_effect(f"{name} of an object that belongs to the problem or a state")
    lazy.set(lazy.value | {name: filler})
    assert c.miss
    c.miss.is_real = True
    return c.convert(lists.frozen(c, value), joins.read_only(value.shape))
