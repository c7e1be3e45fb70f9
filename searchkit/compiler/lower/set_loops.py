"""A `return` from a loop over a set, whose items come in another order than Python's.

    any(good[key] for key in keys)

Python may meet a key that raises before one that is good. So where a turn can fail, the loop goes
on to its end and returns only then. A failure at any item hands the search back to Python.
"""

from collections.abc import Callable
from contextlib import suppress

from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.lower import iteration
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import UNSET, Merge
from searchkit.compiler.lower.values import NONE, known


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
        frame.returns = returned = Merge(c, closes=True)
        try:
            onward.after(write)
        finally:
            frame.returns = real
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
            c.split(is_due, lambda one: None if one == UNSET else self._leave())

    def _leave(self) -> None:
        assert self._c.frame.returns
        raise self._c.frame.returns.jump(self._answer)

    def _may_fail(self) -> bool:
        return Effect.FAILS in self._c.effects[self._effects :]
