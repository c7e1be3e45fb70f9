"""The tables of caches: dicts of the library's, in memory that lasts for the whole search."""

from array import array
from collections.abc import Hashable

from searchkit.compiler.assumptions import IS_MEMO
from searchkit.compiler.bindings import CACHES, FIRST_HEADER, HEADER_SIZE, TABLE_SIZE, Table
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.library import primitives
from searchkit.compiler.library import tables as library
from searchkit.compiler.library.dicts import Dict
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.values import FIXED, Value, known, record
from searchkit.compiler.refusal import NO_ROOM, Refusal
from searchkit.compiler.types.inference import INDEX
from searchkit.compiler.types.shapes import NEVER, List, Site


def _memory(c: Compiler, site: Site, offset: int = 0) -> str:
    assert site.table is not None
    caches = c.op(f"load ptr, ptr {c.offset('%given', CACHES)}{FIXED}")
    return c.offset(caches, TABLE_SIZE * site.table + offset)


def allocate(c: Compiler, site: Site, number: str, size: int) -> str:
    """Room in the memory of the table that the lists of `site` belong to."""
    total = c.op(f"mul i64 {number}, {size}")
    start = c.op(f"call ptr @lasting(ptr {_memory(c, site)}, i64 {total})")
    c.check(c.op(f"icmp ne ptr {start}, null"), NO_ROOM)
    return start


def table(c: Compiler, name: Hashable, meaning: Table) -> Value:
    tables = c.unit.tables
    if name not in tables:
        sites = [Site(c.unit, item) for item in (NEVER, NEVER, INDEX.item)]
        for site in sites:
            site.table = len(tables)
        tables[name] = meaning, sites
    rows = [
        Value(List(kind, site), (_memory(c, site, FIRST_HEADER + HEADER_SIZE * place),))
        for place, (kind, site) in enumerate(zip((list, list, array), tables[name][1], strict=True))
    ]
    return record(Dict, rows, Dict.__match_args__)


def memo_at(c: Compiler, source: Source, earlier: Value) -> Value:
    """The memo dict at `source`, whose entries so far are the input `earlier`."""
    c.unit.has_effects.set(True)
    new = table(c, source, Table(source, is_memo=True))
    return record(library.MemoDict, [earlier, new], library.MemoDict.__match_args__)


@implements(primitives.has_effects)
def _has_effects(c: Compiler) -> Value:
    return known(c.unit.has_effects.read())


def require_unread(c: Compiler, memo: object) -> None:
    """If a memo dict has been taken as plain data, have all translated again in that knowledge."""
    bindings = c.bindings
    for source in (*bindings.taken, *bindings.inputs) if type(memo) is dict else ():
        if source not in bindings.memos and bindings.fetch(source) is memo:
            lesson = (source.name, IS_MEMO), True
            raise Refusal(f"{source.name} is a cache, and is used otherwise too", lesson=lesson)
