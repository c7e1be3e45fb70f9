"""The writes of compiled code: which loops they outlive, and whether their order could show.

    sum(note(x) for x in a_set)   declines if `note` changes what was there before the loop

Compiled code takes a set's items in an order of its own, and `zip` reads a generator ahead. That
cannot be told so long as the user's code that runs meanwhile changes nothing older than the loop.
Likewise, the code that fills a cache may change nothing that is older than the miss.
"""

from collections.abc import Collection, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager

from searchkit.compiler.assumptions import IN_ORDER
from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library import primitives
from searchkit.compiler.library.sets import BY_ORDER
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import (
    Compiler,
    Frame,
    Miss,
    ReorderedLoop,
    implements,
    replaced,
)
from searchkit.compiler.lower.emit.flow import Variable
from searchkit.compiler.lower.emit.values import Value
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.shapes import Site


def reordering(c: Compiler, why: str, shuffled: int) -> AbstractContextManager[None]:
    """Decline at a write to older data, while more than `shuffled` loops over sets are open."""
    loop = ReorderedLoop(why, c.frame, shuffled, dict(c.variables))
    return replaced(c, reordered=[*c.reordered, loop])


@implements(primitives.pour)
def _pour(c: Compiler, function: Value, target: Value, items: Value) -> None:
    older, before = dict(c.variables), len(c.reads)
    if c.call(function, (target, items), {}).constant is not False:
        read = set(c.reads[before:])
        seen = [items.shape, *(value.shape for name, value in older.items() if name in read)]
        if joins.sites_in([target.shape]) & joins.sites_in(seen):
            raise Refusal(BY_ORDER, "make a list of the items first", lesson=IN_ORDER)


@implements(primitives.uncaught)
def _uncaught(c: Compiler, function: Value, *arguments: Value) -> Value:
    with c.uncaught():
        return c.call(function, arguments, {})


def change_list(c: Compiler, site: Site, grows: bool, by_user: bool = False) -> None:
    """Note a change to a list, which puts new memory into it if it `grows`."""
    if site.is_cache:
        return
    _require_unread(c, site)
    c.writes.append(site)
    for loop, frames in _reordered_loops(c):
        is_visible = by_user or any(frame.dialect.runs_in_python for frame in frames)
        if is_visible and site in joins.sites_in(value.shape for value in loop.variables.values()):
            raise c.leave_to_python(loop.why)
    outlived = c.loops[len(joins.shared_loops(site.loops.read().get(c.routine, ()), c.loops)) :]
    c.changing.update((loop, site) for loop in outlived)
    c.changed[site] = grows or c.changed.get(site, False)
    if grows:
        c.keeping.update(outlived)


def note(c: Compiler, effects: Collection[Effect]) -> None:
    """This code, or a function that it calls, has these effects."""
    if Effect.WRITES_ARRAY in effects:
        _require_unread(c, Effect.WRITES_ARRAY)
    c.effects += effects


def change_variable(c: Compiler, home: Frame, name: str) -> None:
    variable: Variable = home.number, name
    _require_unread(c, variable)
    if home is not c.frame:
        c.writes.append(variable)
        for loop, frames in _reordered_loops(c):
            if home not in frames and (home.number, "") in loop.variables:
                raise c.leave_to_python(loop.why)


@contextmanager
def without_memos(c: Compiler, where: str) -> Iterator[None]:
    """Refuse to fill a memo dict in code that Python runs at other times, or more or less often."""
    before = len(c.effects)
    yield
    if Effect.FILLS_MEMO in c.effects[before:]:
        raise Refusal(f"a dict is filled {where}", "use functools.cache")
    refuse_tallies(c, before, where)


def refuse_tallies(c: Compiler, before: int, where: str) -> None:
    """For code that Python runs more or less often, whose effects are those from `before` on."""
    if Effect.TALLIES in c.effects[before:]:
        raise _counted(where)


def _counted(where: str) -> Refusal:
    return Refusal(f"a count or a log is added to {where}", "do that in actions or result")


@contextmanager
def at_a_miss(c: Compiler, is_real: bool = False) -> Iterator[None]:
    """Refuse code within this that changes anything older, which it would not do after a hit."""
    miss, writes, effects = Miss(dict(c.variables), is_real), len(c.writes), len(c.effects)
    try:
        with replaced(c, miss=miss):
            yield
    except DeadEnd:
        _refuse_old_writes(miss, c.writes[writes:], c.effects[effects:])
        raise
    _refuse_old_writes(miss, c.writes[writes:], c.effects[effects:])


def _refuse_old_writes(miss: Miss, writes: list[Site | Variable], effects: list[Effect]) -> None:
    if miss.is_real and Effect.TALLIES in effects:
        raise _counted("only when a cache lacks the answer")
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


def _require_unread(c: Compiler, what: Hashable) -> None:
    if what in c.read_ahead:
        raise Refusal(
            "this changes what zip(), pairwise() or a recursive generator is still reading",
            "loop over a copy",
        )


def _reordered_loops(c: Compiler) -> Iterator[tuple[ReorderedLoop, list[Frame]]]:
    """The reordered loops around this code, each with the frames entered since it began."""
    for loop in c.reordered:
        if c.shuffled > loop.shuffled and loop.frame in (frames := c.frame.with_callers()):
            yield loop, frames[: frames.index(loop.frame)]
