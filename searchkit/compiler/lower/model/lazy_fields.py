"""Attributes that an object works out on first use, which `effects/lazy_fields.py` has marked.

A stored object cannot change, so the value is worked out again each time. That cannot be told so
long as it depends on the object alone, and no other code sees whether the attribute is set.
"""

from functools import partial

from searchkit.compiler.assumptions import NO_SCRATCH
from searchkit.compiler.bindings import Held
from searchkit.compiler.effects.lazy_fields import Lazy
from searchkit.compiler.library.cells import Cell
from searchkit.compiler.lower.data import lists
from searchkit.compiler.lower.emit.compiler import Compiler
from searchkit.compiler.lower.emit.values import Value, record
from searchkit.compiler.lower.model import objects
from searchkit.compiler.types import joins
from searchkit.compiler.types.shapes import ABSENT, SERIAL, THEIRS, Record


def assign(c: Compiler, target: Lazy, name: str, value: Value) -> None:
    """`target.name = value`."""
    key = c.frame.number, target.value.id
    is_ordinary = target.is_scratch and (name, NO_SCRATCH) in c.unit.assumptions.learnt

    def change(owner: Value) -> None:
        shape = owner.shape
        is_lazy = isinstance(shape, Record) and not is_ordinary
        if not (is_lazy and objects.is_settable(c, shape.kind, name)):
            return objects.assign(c, owner, name, value)
        objects.expect_change(c, shape.kind, name)
        fields = owner.fields()

        def with_field(field: Value) -> Value:
            now = dict(sorted((fields | {name: field}).items()))
            return record(shape.kind, list(now.values()), list(now))

        def write(field: Value) -> None:
            if field.shape.kind is Cell:
                before = len(c.writes)
                objects.assign(c, with_field(field), name, value)
                del c.writes[before:]  # This is the one write that a hit may leave out.
            else:
                c.split(fields.get(THEIRS, Value(ABSENT)), partial(_require_ours, c, name))
                c.variables[key] = with_field(_kept(c, target, shape.kind, name, value))

        c.split(fields.get(name, Value(ABSENT)), write)

    c.split(c.variables[key], change)


def _require_ours(c: Compiler, name: str, mark: Value) -> None:
    """In an object of the problem's, the attribute would outlast the search."""
    if mark.shape != ABSENT:
        raise c.side_effect(f"{name} of an object that belongs to the problem")


def _kept(c: Compiler, target: Lazy, kind: type, name: str, value: Value) -> Value:
    """`value`, as an attribute of a stored object has it until the function returns."""
    frame, lazy = c.frame, c.unit.lazy_fields[kind]
    others = [one.constant for other, one in frame.arguments.items() if other != target.value.id]
    filler = frame.tree, *others
    is_fixed = all(isinstance(one, Held) or type(one) in (int, str) for one in others)
    is_only_filler = not frame.parent and lazy.value.get(name, filler) == filler
    parts = joins.frozen(value.shape).walk()
    has_identity = any(SERIAL in part.names for part in parts)
    may_change = target.is_scratch and joins.can_change(value.shape)
    if has_identity or may_change or not (is_fixed and is_only_filler):
        raise c.side_effect(f"{name} of an object that belongs to the problem or a state")
    lazy.set(lazy.value | {name: filler})
    assert c.miss
    c.miss.is_real = True
    return c.convert(lists.frozen(c, value), joins.read_only(value.shape))
