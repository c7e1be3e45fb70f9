"""Code that is compiled only for what the compiler learns from it, and is never run.

It is the one place here that asks for a problem's family. Each `isinstance` is decided when it is
compiled, so a branch for another family is not translated.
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
from searchkit.compiler.lower.emit.values import Value, known
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import shape_of
from searchkit.compiler.types.shapes import NEVER
from searchkit.engines.containers import Holds
from searchkit.engines.kernel import DONE, Kernel
from searchkit.engines.native import intrinsics
from searchkit.engines.native.arrays import Array
from searchkit.engines.native.layouts import KernelUnit
from searchkit.families import overrides
from searchkit.families.dominance import Dominance
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Game, Problem

_stored = Primitive()
"""(holds, value): the value as it would come back from a container."""
_is_last_try = Primitive()
"""Whether the shapes have held so far. If they have widened, all of this will be typed again."""
_ARRAYS = {holds: Array(holds) for holds in (Holds.STATES, Holds.ACTIONS)}
_STATE, _ACTION = _ARRAYS


def _expand_once(problem: Any, start: Any) -> None:
    state, is_game = _stored(_STATE, start), isinstance(problem, Game)
    for listed in problem.candidates(state) if is_game else problem.actions(state):
        action = _stored(_ACTION, listed)
        if (child := problem.result(state, action)) is not None:
            _stored(_STATE, child)
        if _is_last_try() and not (is_game or isinstance(problem, (LocalProblem, GeneralGame))):
            problem.cost(state, action)
    if _is_last_try() and not (problem.is_over(state) if is_game else problem.is_goal(state)):
        problem.key(state)


@implements(_is_last_try)
def _is_not_stale(c: Compiler) -> Value:
    return known(not c.routine.stale)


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


class ShapeProbe(Routine):
    """One expansion, typed before the kernel is, to find the shapes of states and actions.

    It also shows that the methods may be run for a sample. Without it, the whole kernel would be
    typed again for each of these findings.
    """

    def write(self) -> tuple[str, Summary]:
        c = FunctionCompiler(self.unit, self)
        with suppress(DeadEnd):
            c.library(_expand_once, outside.take(c, PROBLEM), start_of(c))
        return "", Summary(mistakes=tuple(c.mistakes))


class MethodProbe(Kernel):
    """Calls each method that the problem supplies. Its start is a list of (state, actions)."""

    shows_states = False

    def begin(self, problem: Any, start: Any) -> None:
        for state, actions in start:
            for name in ("actions", "candidates", "forcing", "predecessors"):
                if overrides(problem, name) and self.limit:
                    tuple(getattr(problem, name)(state))
            self.call(problem, Problem, ("is_goal", "heuristic", "key", "state_index"), state)
            self.call(problem, Problem, ("player", "is_over", "score", "evaluate"), state)
            self.call(problem, Problem, ("value_bounds", "is_threatened"), state)
            for action in actions:
                self.call(problem, Problem, ("result", "cost", "priority"), state, action)
                self.call(problem, RewardProblem, ("reward",), state, action)
                self.call(problem, LocalProblem, ("change",), state, action)
                self.call(problem, GeneralGame, ("probability",), state, action)
            self.call(problem, RewardProblem, ("bound",), state)
            self.call(problem, LocalProblem, ("value",), state)
            self.call(problem, GeneralGame, ("scores", "estimates"), state)
            self.call(problem, Dominance, ("group",), state)
            self.call(problem, Dominance, ("dominates",), state, state)
            if hasattr(problem, "accepts") and self.limit:
                problem.accepts(state.items)

    def call(self, problem: Any, family: Any, names: tuple[str, ...], *arguments: Any) -> None:
        """The test of `limit` keeps the code after a method that always raises reachable."""
        for name in names:
            if isinstance(problem, family) and overrides(problem, name) and self.limit:
                getattr(problem, name)(*arguments)

    def step(self, problem: Any) -> int:
        return DONE
