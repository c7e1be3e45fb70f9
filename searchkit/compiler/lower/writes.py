"""The writes of compiled code: which loops they outlive, and whether their order could show.

    sum(note(x) for x in a_set)   declines if `note` changes what was there before the loop

Compiled code takes a set's items in an order of its own, and `zip` reads a generator ahead. That
cannot be told so long as the user's code that runs meanwhile changes nothing older than the loop.
Likewise, the code that fills a cache may change nothing that is older than the miss.
"""

from array import array
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from searchkit.compiler.bindings import Held
from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library import primitives
from searchkit.compiler.library.arrays import NdArray
from searchkit.compiler.lower import copies
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler, Frame, Miss, Watch
from searchkit.compiler.lower.flow import Variable
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import Value
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import has_own, is_frozen, is_users
from searchkit.compiler.types.shapes import SERIAL, Known, List, Record, Seq, Shape, Site


@contextmanager
def watching(c: Compiler, why: str, shuffled: int) -> Iterator[None]:
    """Decline at such changes within this, once more than `shuffled` loops over sets are open."""
    c.watches.append(Watch(why, c.frame, shuffled, dict(c.variables)))
    try:
        yield
    finally:
        c.watches.pop()


def change_list(c: Compiler, site: Site, grows: bool, by_user: bool = False) -> None:
    """Note a change to a list, which puts new memory into it if it `grows`."""
    if site.lasts:
        return
    _require_unread(c, site)
    c.writes.append(site)
    for watch, frames in _watches(c):
        is_users = by_user or not all(frame.is_own for frame in frames)
        if is_users and site in joins.sites_in(value.shape for value in watch.variables.values()):
            raise c.decline(watch.why)
    outlived = c.loops[len(joins.shared_loops(site.loops.read().get(c.routine, ()), c.loops)) :]
    c.changing.update((loop, site) for loop in outlived)
    c.changed[site] = grows or c.changed.get(site, False)
    if grows:
        c.keeping.update(outlived)


def change_variable(c: Compiler, home: Frame, name: str) -> None:
    variable: Variable = home.number, name
    _require_unread(c, variable)
    if home is not c.frame:
        c.writes.append(variable)
        for watch, frames in _watches(c):
            if home not in frames and (home.number, "") in watch.variables:
                raise c.decline(watch.why)


@contextmanager
def without_memos(c: Compiler, where: str) -> Iterator[None]:
    """For code that Python runs at other times, or a different number of times."""
    before = len(c.effects)
    yield
    if Effect.FILLS_MEMO in c.effects[before:]:
        raise Refusal(f"a dict is filled {where}", "use functools.cache")


@contextmanager
def at_a_miss(c: Compiler, is_real: bool = False) -> Iterator[None]:
    """Refuse code within this that changes anything older, which it would not do after a hit."""
    miss, writes, effects = Miss(dict(c.variables), is_real), len(c.writes), len(c.effects)
    c.misses.append(miss)
    try:
        yield
    except DeadEnd:
        _require_no_trace(miss, c.writes[writes:], c.effects[effects:])
        raise
    else:
        _require_no_trace(miss, c.writes[writes:], c.effects[effects:])
    finally:
        c.misses.pop()


def _require_no_trace(miss: Miss, writes: list[Site | Variable], effects: list[Effect]) -> None:
    if not miss.is_real or not (writes or Effect.WRITES_ARRAY in effects):
        return
    shapes = [value.shape for value in miss.variables.values()]
    older = joins.sites_in(shapes)
    is_old = (
        one.root in older if isinstance(one, Site) else one in miss.variables for one in writes
    )
    if any(is_old) or (Effect.WRITES_ARRAY in effects and any(map(joins.has_array, shapes))):
        raise Refusal(
            "this changes other data only when a key is new, so the dict is more than a cache",
            "keep what changes in the state; the search already skips states that it has met",
        )


@implements(primitives.written_back)
def _written_back(c: Compiler, key: Value, value: Value) -> None:
    """Python's dict gets copies, so the value must never change, or else have no other name."""
    miss = c.misses[-1]
    miss.is_real = True
    c.effects.append(Effect.FILLS_MEMO)
    older = (
        joins.sites_in(one.shape for one in miss.variables.values()) if value.shape.sites else ()
    )
    has_old_arrays = any(joins.has_array(one.shape) for one in miss.variables.values())
    is_shared = not joins.sites_in([value.shape]).isdisjoint(older) or not _is_new(value.shape)
    if is_shared or (joins.has_array(value.shape) and has_old_arrays) or _has_identity(key, value):
        raise Refusal(
            "what goes into this cache could be changed or told apart by another name",
            "store a tuple, or a new copy",
        )
    copies.require_apart(c, value)


def _is_new(shape: Shape) -> bool:
    """Whether each part that can change was made by compiled code."""
    if isinstance(shape, Known):
        return not joins.can_change(shape)
    if isinstance(shape, List):
        return _is_new(shape.item)
    if isinstance(shape, Record) and shape.kind is NdArray:
        return Known(True) in shape.items
    if isinstance(shape, Record) and is_users(shape.kind):  # A state is a value by contract.
        is_value = is_frozen(shape.kind) or has_own(shape.kind, "__hash__")
        return is_value and all(map(_is_new, shape.items))
    if joins.is_changeable(shape) and not shape.sites:
        return False
    parts = [shape.item] if isinstance(shape, Seq) else shape.inner()
    return all(_is_new(part) for part in parts if getattr(part, "kind", None) is not array)


def _has_identity(*values: Value) -> bool:
    parts = [part for value in values for part in joins.frozen(value.shape).walk()]
    return any(
        SERIAL in getattr(part, "names", ()) or isinstance(getattr(part, "value", None), Held)
        for part in parts
    )


def _require_unread(c: Compiler, what: Hashable) -> None:
    if what in c.read_ahead:
        raise Refusal(
            "this changes what zip(), pairwise() or a recursive generator is still reading",
            "loop over a copy",
        )


def _watches(c: Compiler) -> Iterator[tuple[Watch, list[Frame]]]:
    """Those in force, each with the frames that have been entered since it began."""
    for watch in c.watches:
        if c.shuffled > watch.shuffled:
            frames, frame = [], c.frame
            while frame is not watch.frame and frame.caller:
                frames.append(frame)
                frame = frame.caller
            if frame is watch.frame:
                yield watch, frames
