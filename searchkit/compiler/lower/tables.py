"""Caches, as tables in memory that lasts for the whole search.

    @cache
    def blocked(self, t): ...    ->  look `t` up in a table; at a miss, call and keep a copy

A table is one of the library's dicts, whose lists have their headers in `Lasting`.
"""

import ast
from array import array
from collections.abc import Hashable, Sequence
from typing import Any

from searchkit.compiler.bindings import LASTING, Held
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.library import primitives
from searchkit.compiler.library import tables as library
from searchkit.compiler.library.dicts import Dict
from searchkit.compiler.lower import calls, equality, expressions, outside, writes
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import is_transient
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import FIXED, Value, inner, known, record
from searchkit.compiler.refusal import NO_ROOM, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import INDEX, is_data
from searchkit.compiler.types.lasting import FIRST_HEADER, HEADER_SIZE, KEYWORD, TABLE_SIZE, Table
from searchkit.compiler.types.shapes import NEVER, List, Record, Site

IS_MEMO = "names a memo dict"
"""With a name, the topic of a lesson."""

_MEMO_FIELDS = ("_earlier", "_table")


def _memory(c: Compiler, site: Site, offset: int = 0) -> str:
    assert site.table is not None
    lasting = c.op(f"load ptr, ptr {c.offset('%given', LASTING)}{FIXED}")
    return c.offset(lasting, TABLE_SIZE * site.table + offset)


def allocate(c: Compiler, site: Site, number: str, size: int) -> str:
    """Room in the memory of the table that the lists of `site` belong to."""
    total = c.op(f"mul i64 {number}, {size}")
    start = c.op(f"call ptr @lasting(ptr {_memory(c, site)}, i64 {total})")
    c.check(c.op(f"icmp ne ptr {start}, null"), NO_ROOM)
    return start


def _table(c: Compiler, name: Hashable, table: Table) -> Value:
    tables = c.unit.tables
    if name not in tables:
        sites = [Site(c.unit, item) for item in (NEVER, NEVER, INDEX.item)]
        for site in sites:
            site.table = len(tables)
        tables[name] = table, sites
    rows = [
        Value(List(kind, site), (_memory(c, site, FIRST_HEADER + HEADER_SIZE * place),))
        for place, (kind, site) in enumerate(zip((list, list, array), tables[name][1], strict=True))
    ]
    return record(Dict, rows, Dict.__match_args__)


def cached(
    c: Compiler, wrapper: Any, arguments: Sequence[Value], keywords: dict[str, Value]
) -> Value:
    """A call of a function that has `functools.cache` or `lru_cache`."""
    is_ours = wrapper.__module__.startswith("searchkit.")
    function = known(wrapper.__wrapped__) if is_ours else outside.part(c, wrapper, "__wrapped__")
    values = [*arguments, *keywords.values()]
    if any(is_transient(value.shape) for value in values):
        raise Refusal(f"{wrapper.__name__}() has a cache, and is given a generator or a lambda")
    # `self` and its like tell one table from another. Only data is in the key.
    fixed = [value.is_known and not is_data(value.constant) for value in values]
    others = tuple(id(one.constant) * is_fixed for one, is_fixed in zip(values, fixed, strict=True))
    key = record(tuple, [one for one, is_fixed in zip(values, fixed, strict=True) if not is_fixed])
    meaning = Table(None) if is_ours else _call_in_python(c, wrapper, arguments, keywords)
    table = _table(c, (wrapper, others, *keywords), meaning)
    # Even a cache that is not typed tells 1 from 1.0, if that is the only argument.
    keys = joins.join(joins.item_shape(inner(table)[0].shape), joins.storable(key.shape))
    may_mix = not equality.equals_are_alike(c, keys)
    position = calls.library(c, library.find, table, key, known(may_mix))

    def compute() -> Value:
        with writes.at_a_miss(c, is_real=True):
            answer = calls.call(c, function, arguments, keywords)
        if is_transient(answer.shape):
            raise Refusal(f"{wrapper.__name__}() caches a generator or a lambda", "return a tuple")
        return calls.library(c, library.keep, table, key, answer)

    is_new = calls.library(c, library.is_missing, position)
    position = c.choose(is_new, compute, lambda: position)
    return calls.library(c, library.entry, table, position)


def _call_in_python(
    c: Compiler, wrapper: Any, arguments: Sequence[Value], keywords: dict[str, Value]
) -> Table:
    """What leads from a key of the table to that of Python's own cache."""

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


def memo_at(c: Compiler, source: Source, earlier: Value) -> Value:
    """The memo dict at `source`, whose entries so far are the input `earlier`."""
    c.unit.has_memos.set(True)
    table = _table(c, source, Table(source, is_memo=True))
    return record(library.MemoDict, [earlier, table], _MEMO_FIELDS)


@implements(primitives.has_memos)
def _has_memos(c: Compiler) -> Value:
    return known(c.unit.has_memos.read())


def memo(c: Compiler, node: ast.expr) -> Value:
    """The dict that `node` names, in the lines that fill it. It may be one of the method's own."""
    c.wants_memo = True
    try:
        value = expressions.evaluate(c, node)
    finally:
        c.wants_memo = False
    if isinstance(value.shape, Record) and value.shape.kind is library.MemoDict:
        return record(library.OpenMemoDict, inner(value), _MEMO_FIELDS)
    source = outside.origin(c, value)
    require_unread(c, c.bindings.fetch(source) if source else value.constant)
    return value


def require_unread(c: Compiler, memo: object) -> None:
    """If a memo dict has been taken as plain data, have all translated again in that knowledge."""
    bindings = c.bindings
    for source in (*bindings.taken, *bindings.inputs) if type(memo) is dict else ():
        if source not in bindings.memos and bindings.fetch(source) is memo:
            refusal = Refusal(f"{source.name} is a cache, and is used otherwise too")
            refusal.lesson = (source.name, IS_MEMO), True
            raise refusal
