"""The least that any search does, which is typed before the kernel is.

That shows the shapes of states and actions, and that the methods may be run for a sample. Otherwise
the whole kernel would be typed again for each of these. The code is never run.
"""

from contextlib import suppress
from typing import Any

from searchkit.compiler.cache.sources import PROBLEM, START
from searchkit.compiler.library.primitives import Primitive
from searchkit.compiler.lower.calls.dispatch import FunctionCompiler
from searchkit.compiler.lower.data import outside
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.unit import Routine, Summary
from searchkit.compiler.lower.emit.values import Value
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import shape_of
from searchkit.compiler.types.shapes import NEVER
from searchkit.engines.containers import Holds
from searchkit.engines.native import intrinsics
from searchkit.engines.native.arrays import Array
from searchkit.engines.native.layouts import KernelUnit
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.problem import Game

_stored = Primitive()
"""(holds, value): the value as it would come back from a container."""
_ARRAYS = {holds: Array(holds) for holds in (Holds.STATES, Holds.ACTIONS)}
_STATE, _ACTION = _ARRAYS


def _expand(problem: Any, start: Any) -> None:
    state, is_game = _stored(_STATE, start), isinstance(problem, Game)
    if problem.is_over(state) if is_game else problem.is_goal(state):
        return
    for listed in problem.candidates(state) if is_game else problem.actions(state):
        action = _stored(_ACTION, listed)
        if (child := problem.result(state, action)) is not None:
            _stored(_STATE, child)
        if not (is_game or isinstance(problem, LocalProblem | GeneralGame)):
            problem.cost(state, action)
    problem.key(state)


@implements(_stored)
def _through_container(c: Compiler, holds: Value, value: Value) -> Value:
    assert isinstance(c.unit, KernelUnit)
    array = _ARRAYS[holds.constant]
    intrinsics.admitted(c, c.unit, array, value)
    return intrinsics.unpack(c, c.unit.layout(array).read(), "null")


def start_of(c: Compiler) -> Value:
    """The start, in the shape of any state, so that the program serves other starts too."""
    shape, states = (
        joins.storable(outside.adapted(c, shape_of([c.bindings.roots.start]))),
        c.unit.stored(Holds.STATES),
    )
    if states.value != NEVER:
        shape = joins.join(shape, states.read())
    return outside.given(c, START, shape)


class Scout(Routine):
    def write(self) -> tuple[str, Summary]:
        c = FunctionCompiler(self.unit, self)
        with suppress(DeadEnd):
            c.library(_expand, outside.take(c, PROBLEM), start_of(c))
        return "", Summary(mistakes=tuple(c.mistakes))
