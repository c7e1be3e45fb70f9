"""The built-ins and `itertools` functions that make one iterable from others."""

import itertools
import operator
from collections.abc import Iterator
from typing import Any

from searchkit.compiler.library.collections import require_size_mark, size_mark
from searchkit.compiler.library.primitives import (
    decline,
    defines,
    each_way,
    expect,
    has_dtype,
    is_stored,
    length,
    peek,
    read_ahead,
    refuse,
    replaces,
    same_item,
    whole,
)

_MOST_COUNTED = 2**22


def _indexable(items: Any) -> Any:
    is_indexed = is_stored(items) or isinstance(items, range) or has_dtype(items, "array")
    return items if is_indexed else read_ahead(items)


@replaces(enumerate)
def _enumerate(items: Any, start: int = 0) -> Iterator[Any]:
    number = whole(start)
    for one in items:
        yield number, one
        number += 1


@replaces(zip)
def _zip(first: Any, *others: Any, strict: bool = False) -> Iterator[Any]:
    second: Any = ()
    if len(others) > 1:
        second = read_ahead(zip(*others, strict=strict))
    elif others:
        second = each_way(_indexable, others[0])
    position = 0
    for one in first:
        if not others:
            yield (one,)
        elif position >= len(second):
            if strict:
                raise ValueError
            return
        else:
            yield (one, *second[position]) if len(others) > 1 else (one, second[position])
        position += 1
    if strict and others and position < len(second):
        raise ValueError


def columns(rows: Any) -> Any:
    """`zip(*rows)`. The rows are taken at once, and their items only as they are needed."""
    return _columns(tuple(rows))


def _columns(table: Any) -> Iterator[Any]:
    column = 0
    while table and all(column < len(each_way(_row, row)) for row in table):
        yield tuple(row[column] for row in table)
        column += 1


def _row(row: Any) -> Any:
    if not (is_stored(row) or isinstance(row, range) or has_dtype(row, "array")):
        refuse("zip(*rows) of {}", row)
    return row


@replaces(reversed)
def _reversed(items: Any) -> Any:
    if isinstance(items, dict):
        refuse("reversing a dict")
    if defines(items, "__reversed__"):
        return items.__reversed__()
    if isinstance(items, list) and defines(items, "__getitem__"):
        refuse("reversing {}", items)
    return _backwards(items, len(items), size_mark(items))


def _backwards(items: Any, size: int, mark: Any) -> Iterator[Any]:
    for position in range(size - 1, -1, -1):
        require_size_mark(items, mark)
        if position >= len(items):
            return
        yield items[position]


@replaces(map)
def _map(function: Any, items: Any, *others: Any) -> Any:
    if others:
        return (function(*row) for row in zip(items, *others, strict=False))
    return (function(one) for one in items)


@replaces(filter)
def _filter(function: Any, items: Any) -> Any:
    return (one for one in items if (one if function is None else function(one)))


@replaces(itertools.chain)
def _chain(*iterables: Any) -> Any:
    return (one for items in iterables for one in items)


@replaces(itertools.chain.from_iterable)
def _flattened(iterables: Any) -> Any:
    return (one for items in iterables for one in items)


@replaces(itertools.accumulate)
def _accumulate(items: Any, func: Any = operator.add) -> Iterator[Any]:
    last: Any = None
    for one in items:
        last = (one if last is None else func(last[0], one),)
        yield last[0]


@replaces(itertools.repeat)
def _repeat(one: Any, times: int) -> Any:
    return (one for _ in range(times))


@replaces(itertools.starmap)
def _starmap(function: Any, rows: Any) -> Any:
    return (function(*row) for row in rows)


@replaces(itertools.count)
def _count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    for _ in range(_MOST_COUNTED):
        yield start
        start += step
    decline("a loop seemed endless")


@replaces(itertools.compress)
def _compress(items: Any, selectors: Any) -> Any:
    return (one for one, is_wanted in zip(items, selectors, strict=False) if is_wanted)


@replaces(itertools.takewhile)
def _takewhile(test: Any, items: Any) -> Iterator[Any]:
    for one in items:
        if not test(one):
            return
        yield one


@replaces(itertools.filterfalse)
def _filterfalse(function: Any, items: Any) -> Any:
    return (one for one in items if not (one if function is None else function(one)))


@replaces(itertools.groupby)
def _groupby(items: Any, key: Any = None) -> Iterator[Any]:
    row = read_ahead(items)
    marks, first = row if key is None else read_ahead(map(key, row)), 0
    while first < length(row):
        end = first + 1
        while end < length(row) and same_item(marks[first], marks[end]):
            end += 1
        yield marks[first], iter(row[first:end])
        first = end


@replaces(itertools.islice)
def _islice(items: Any, *bounds: Any) -> Any:
    start, stop = (0, bounds[0]) if len(bounds) == 1 else bounds
    if whole(start) < 0 or (stop is not None and whole(stop) < start):
        decline("islice() was given bounds out of order")
    return _between(items, start, stop)


def _between(items: Any, start: int, stop: int | None) -> Iterator[Any]:
    if stop != 0:
        for number, one in enumerate(items, 1):
            if number > start:
                yield one
            if number == stop:
                return


@replaces(itertools.pairwise)
def _pairwise(items: Any) -> Iterator[Any]:
    row = read_ahead(items)
    for position in range(1, length(row)):
        yield peek(row, position - 1), peek(row, position)


@replaces(itertools.product)
def _product(*iterables: Any, repeat: int = 1) -> Any:
    if repeat == 1:
        return _rows(*_pools(*iterables))
    if len(iterables) != 1:
        refuse("product() of several with repeat")
    return _choices(tuple(iterables[0]), repeat, 0)


def _pools(first: Any, *others: Any) -> Any:
    return (tuple(first), *_pools(*others)) if others else (tuple(first),)


def _rows(first: Any, *others: Any) -> Iterator[Any]:
    rest = tuple(_rows(*others)) if others else ((),)
    for one in first:
        for row in rest:
            yield (one, *row)


@replaces(itertools.permutations)
def _permutations(items: Any, r: Any = None) -> Any:
    pool = tuple(items)
    return _choices(pool, len(pool) if r is None else r, 1)


@replaces(itertools.combinations)
def _combinations(items: Any, r: int) -> Any:
    return _choices(tuple(items), r, 2)


@replaces(itertools.combinations_with_replacement)
def _multisets(iterable: Any, r: int) -> Any:
    return _choices(tuple(iterable), r, 3)


def _choices(pool: Any, size: int, strictness: int) -> Iterator[Any]:
    """Rows of `size` items in order: any (0), without repeats (1), rising (2), not falling (3)."""
    if size < 0:
        raise ValueError
    chosen: list[int] = []
    following = whole(length(chosen))
    expect(chosen, following)
    while True:
        if len(chosen) == size:
            yield tuple(pool[position] for position in chosen)
        if len(chosen) < size and following < len(pool):
            if strictness == 1 and following in chosen:
                following += 1
            else:
                chosen.append(following)
                following = following + (strictness == 2) if strictness >= 2 else 0
        elif chosen:
            following = chosen.pop() + 1
        else:
            return
