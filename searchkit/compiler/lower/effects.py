"""Changes to lists and variables: which loops they outlive, and whether their order could show.

    sum(note(x) for x in a_set)   declines if `note` changes what was there before the loop

Compiled code takes a set's items in an order of its own, and `zip` reads a generator ahead. That
cannot be told so long as the user's code that runs meanwhile changes nothing older than the loop.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from searchkit.compiler.lower.compiler import Compiler, Frame, Watch
from searchkit.compiler.lower.flow import Variable
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.shapes import Site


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
        for watch, frames in _watches(c):
            if home not in frames and (home.number, "") in watch.variables:
                raise c.decline(watch.why)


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
