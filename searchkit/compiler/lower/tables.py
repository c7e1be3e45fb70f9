"""Caches, as tables in memory that lasts for the whole search.

    @cache
    def blocked(self, t): ...    ->  look `t` up in a table; at a miss, call and keep a copy

A table is one of the library's dicts, whose lists have their headers in `Lasting`.
"""

import ast
from array import array
from collections.abc import Hashable, Sequence
from typing import Any

from searchkit.compiler.bindings import LASTING
from searchkit.compiler.library import tables as library
from searchkit.compiler.library.dicts import Dict
from searchkit.compiler.lower import calls, equality, expressions, outside
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import is_transient
from searchkit.compiler.lower.values import FIXED, Value, inner, known, record
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import INDEX, is_data
from searchkit.compiler.types.lasting import FIRST_HEADER, HEADER_SIZE
from searchkit.compiler.types.shapes import NEVER, List, Site


def _lasting(c: Compiler) -> str:
    return c.op(f"load ptr, ptr {c.offset('%given', LASTING)}{FIXED}")


def allocate(c: Compiler, number: str, size: int) -> str:
    start = c.op(f"call ptr @lasting(ptr {_lasting(c)}, i64 {c.op(f'mul i64 {number}, {size}')})")
    c.check(c.op(f"icmp ne ptr {start}, null"), "there was no memory for a cache")
    return start


def _list(c: Compiler, name: Hashable, kind: type) -> Value:
    site = c.unit.lasting.setdefault(name, Site(c.unit, INDEX.item if kind is array else NEVER))
    site.lasts = True
    offset = FIRST_HEADER + HEADER_SIZE * list(c.unit.lasting).index(name)
    return Value(List(kind, site), (c.offset(_lasting(c), offset),))


def _table(c: Compiler, name: Hashable) -> Value:
    fields = Dict.__match_args__
    return record(
        Dict,
        [
            _list(c, (name, *pair), pair[1])
            for pair in zip(fields, (list, list, array), strict=True)
        ],
        fields,
    )


def cached(
    c: Compiler, wrapper: Any, arguments: Sequence[Value], keywords: dict[str, Value]
) -> Value:
    """A call of a function that has `functools.cache` or `lru_cache`."""
    if wrapper.__module__.startswith("searchkit."):
        function = known(wrapper.__wrapped__)
    else:
        function = outside.part(c, wrapper, "__wrapped__")
    values = [*arguments, *keywords.values()]
    if any(is_transient(value.shape) for value in values):
        raise Refusal(f"{wrapper.__name__}() has a cache, and is given a generator or a lambda")
    # `self` and its like tell one table from another. Only data is in the key.
    fixed = [value.is_known and not is_data(value.constant) for value in values]
    others = tuple(id(one.constant) * is_fixed for one, is_fixed in zip(values, fixed, strict=True))
    key = record(tuple, [one for one, is_fixed in zip(values, fixed, strict=True) if not is_fixed])
    table = _table(c, (wrapper, others, *keywords))
    # Even a cache that is not typed tells 1 from 1.0, if that is the only argument.
    keys = joins.join(joins.item_shape(inner(table)[0].shape), joins.storable(key.shape))
    may_mix = not equality.equals_are_alike(c, keys)
    position = calls.library(c, library.find, table, key, known(may_mix))

    def compute() -> Value:
        answer = calls.call(c, function, arguments, keywords)
        if is_transient(answer.shape):
            raise Refusal(f"{wrapper.__name__}() caches a generator or a lambda", "return a tuple")
        return calls.library(c, library.keep, table, key, answer)

    is_new = calls.library(c, library.is_missing, position)
    position = c.choose(is_new, compute, lambda: position)
    return calls.library(c, library.entry, table, position)


def memo(c: Compiler, node: ast.expr) -> Value:
    """The dict that `node` names. If it is Python's, compiled code adds to a table of its own."""
    c.wants_memo = True
    try:
        held = expressions.evaluate(c, node)
    finally:
        c.wants_memo = False
    source = outside.origin(c, held)
    if source is None or type(c.bindings.fetch(source)) is not dict:
        return held
    table = _table(c, id(c.bindings.fetch(source)))
    return record(library.Memo, [held, table], ["_earlier", "_table"])
