"""What goes into a cache: a call through `functools.cache`, or a new entry of a memo dict.

@cache
def blocked(self, t): ...    ->  look `t` up in a table; at a miss, call and keep a copy
"""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from searchkit.compiler.assumptions import READS_LINKS
from searchkit.compiler.bindings import KEYWORD, Held, Table
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.front.source import is_generated
from searchkit.compiler.library import primitives
from searchkit.compiler.library import tables as library
from searchkit.compiler.lower.calls import python_helpers
from searchkit.compiler.lower.data import lists, outside, tables, writes
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.values import Keywords, Value, is_transient, known, record
from searchkit.compiler.lower.model import comparisons, copies
from searchkit.compiler.refusal import NO_LINKS, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import has_own, is_data, is_frozen_class
from searchkit.compiler.types.shapes import SERIAL, UNSTORED, Record
from searchkit.support.origin import is_ours


def cached(c: Compiler, wrapper: Any, arguments: Sequence[Value], keywords: Keywords) -> Value:
    """A call of a function that has `functools.cache` or `lru_cache`."""
    is_private = is_ours(wrapper)
    function = known(wrapper.__wrapped__) if is_private else outside.part(c, wrapper, "__wrapped__")
    values = [*arguments, *keywords.values()]
    if any(is_transient(value.shape) for value in values):
        raise Refusal(f"{wrapper.__name__}() has a cache, and is given a generator or a lambda")
    if any(isinstance(one.constant, Held) and not _is_plain_key(c, one) for one in values):
        what = f"{wrapper.__name__}() has a cache, and is given an object with __eq__ or __hash__"
        raise Refusal(what, "keep a dict in that object instead")
    # `self` and its like tell one table from another. Only data is in the key.
    fixed = [value.is_known and not is_data(value.constant) for value in values]
    others = tuple(id(one.constant) * is_fixed for one, is_fixed in zip(values, fixed, strict=True))
    key = record(tuple, [one for one, is_fixed in zip(values, fixed, strict=True) if not is_fixed])
    meaning = Table(None) if is_private else _call_in_python(c, wrapper, arguments, keywords)
    table = tables.table(c, (wrapper, others, *keywords), meaning)
    c.library(primitives.expect, table.inner()[0], key)
    # Even a cache that is not typed tells 1 from 1.0, if that is the only argument.
    keys = joins.join(joins.item_shape(table.inner()[0].shape), joins.storable(key.shape))
    may_mix = not comparisons.equals_are_alike(c, keys)
    position = c.library(library.find, table, key, known(may_mix))

    def compute() -> Value:
        with writes.at_a_miss(c, is_real=True):
            answer = c.call(function, arguments, keywords)
        if is_transient(answer.shape):
            raise Refusal(f"{wrapper.__name__}() caches a generator or a lambda", "return a tuple")
        return c.library(library.keep, table, key, answer)

    is_new = comparisons.order(c, "lt", position, known(0))
    position = c.choose(is_new, compute, lambda: position)
    return c.library(library.entry, table, position)


def _is_plain_key(c: Compiler, held: Value) -> bool:
    """Whether Python's cache takes no other object for it, and changes nothing by looking it up."""
    kind: Any = held.type
    if is_generated(kind.__eq__):
        is_exact = all(field.compare for field in fields(kind))
    else:
        is_exact = not has_own(kind, "__eq__")
    if is_generated(kind.__hash__) or not has_own(kind, "__hash__"):
        return is_exact
    return is_exact and python_helpers.effects_of(c, known(kind.__hash__), [held], {}) is not None


def _call_in_python(
    c: Compiler, wrapper: Any, arguments: Sequence[Value], keywords: Keywords
) -> Table:
    """How to make, from a key of the table, the key of Python's own cache."""

    def way_to(value: Value) -> Source | None:
        constant = value.constant
        if not value.is_known or is_data(constant):
            return None
        if isinstance(constant, Held):
            return constant.source
        return Source("None") if constant is None else c.bindings.objects.name(constant)

    ways = list(map(way_to, arguments))
    for name, value in keywords.items():
        ways += Source(repr(name), KEYWORD), way_to(value)
    return Table(c.bindings.objects.name(wrapper), arguments=tuple(ways))


@implements(primitives.written_back)
def _written_back(c: Compiler, key: Value, value: Value) -> None:
    """Python's dict gets copies, so the value must never change, or else have no other name."""
    miss = c.miss
    assert miss
    parts = [*joins.frozen(key.shape).walk(), *joins.frozen(value.shape).walk()]
    if UNSTORED in parts:
        raise Refusal("a linked object goes into a cache", NO_LINKS, lesson=READS_LINKS)
    miss.is_real = True
    c.effects.append(Effect.FILLS_MEMO)
    older = [one.shape for one in miss.variables.values()]
    shares_lists = value.shape.sites and joins.sites_in([value.shape]) & joins.sites_in(older)
    may_share_arrays = joins.has_array(value.shape) and any(map(joins.has_array, older))
    is_held = any(isinstance(getattr(part, "value", None), Held) for part in parts)
    has_identity = is_held or any(SERIAL in part.names for part in parts)
    if shares_lists or may_share_arrays or has_identity or not lists.is_own(value.shape, _is_value):
        raise Refusal(
            "what goes into this cache could be changed or told apart by another name",
            "store a tuple, or a new copy",
        )
    copies.require_apart(c, value)


def _is_value(shape: Record) -> bool:
    """A state is one by contract."""
    return is_frozen_class(shape.kind) or has_own(shape.kind, "__hash__")
