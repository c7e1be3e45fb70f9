"""Loops over sets, whose items come in another order than Python's: their totals and returns.

    any(good[key] for key in keys)

Python may meet a key that raises before one that is good. So where a turn can fail, the loop goes
on to its end and returns only then. A failure at any item hands the search back to Python.
"""

import builtins
from collections.abc import Callable
from contextlib import suppress

from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library.sets import FrozenSet, Set
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, replaced
from searchkit.compiler.lower.emit.flow import UNSET, Merge
from searchkit.compiler.lower.emit.values import NONE, known
from searchkit.compiler.lower.model import comparisons, iteration
from searchkit.compiler.lower.syntax import names
from searchkit.compiler.types import joins
from searchkit.compiler.types.shapes import Record, Shape, Site, options


class SetLoopReturns:
    """For one loop that is about to be written. All its `return`s give the same constant."""

    def __init__(self, c: Compiler, line: int) -> None:
        self._c, self._effects = c, len(c.effects)
        self._is_due = c.frame.number, f"'returns after {line}"
        self._answer = NONE
        self._has_left_early = False

    def turn(self, write: Callable[[], None]) -> None:
        c, frame = self._c, self._c.frame
        real, before, onward = frame.returns, dict(c.variables), Merge(c)
        returned = Merge(c, closes=True)
        with replaced(frame, returns=returned):
            onward.after(write)
        assert real
        with suppress(DeadEnd):
            self._answer = returned.land()
            if self._may_fail():
                c.variables = before | {self._is_due: known(True)}
                raise onward.jump()
            self._has_left_early = True
            raise real.jump(self._answer)
        onward.land()

    def finish(self) -> None:
        c = self._c
        if self._has_left_early and self._may_fail():
            raise iteration.unordered()
        if (is_due := c.variables.pop(self._is_due, None)) is not None:
            returns = c.frame.returns
            assert returns
            c.split(is_due, lambda one: None if one == UNSET else returns.leave(self._answer))

    def _may_fail(self) -> bool:
        return Effect.FAILS in self._c.effects[self._effects :]


def require_commuting(c: Compiler, totals: dict[str, str], loops: tuple[int, ...]) -> None:
    """Refuse `loops` over a set, unless all they change are `totals` that are blind to order."""
    filled: set[Site] = set()
    for name, way in totals.items():
        variable = c.frame.number, name
        shape = joins.general(c.variables.get(variable, NONE).shape)
        if isinstance(shape, Record) and shape.kind in (Set, FrozenSet) and way != "+":
            others = (value.shape for key, value in c.variables.items() if key != variable)
            filled |= joins.sites_in([shape]) - joins.sites_in(others)
            if not comparisons.equals_are_alike(c, joins.item_shape(shape.items[0])):
                raise iteration.unordered()
        elif way in ("min", "max"):
            is_partial = float in shape.kinds or FrozenSet in shape.kinds
            is_pythons = names.read(c, way).constant is getattr(builtins, way)
            if is_partial or not is_pythons or not comparisons.equals_are_alike(c, shape):
                raise iteration.unordered()
        elif not all(map(_is_whole, options(shape))):
            raise iteration.unordered()
    if any(loop in loops and site.root not in filled for loop, site in c.changing):
        raise iteration.unordered()


def _is_whole(shape: Shape) -> bool:
    return shape.kind in (int, bool) and not shape.dtype
