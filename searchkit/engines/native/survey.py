"""Every refusal in a problem's methods at once, for `explain`.

Each method is compiled by itself on some sample states, and the compiler goes on past what it
refuses. The code that comes of this is never run.
"""

from itertools import islice
from typing import Any

from searchkit.compiler.assumptions import SEE_ALL, Assumptions
from searchkit.compiler.cache.sources import Roots
from searchkit.compiler.refusal import Refusal
from searchkit.engines.kernel import DONE, Kernel
from searchkit.engines.native.translate import Translator
from searchkit.families import overrides
from searchkit.families.dominance import Dominance
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Problem
from searchkit.signals import tolerating

_STEPS = 12


def refusals(problem: Problem, start: Any) -> list[Refusal]:
    roots = Roots(problem, _Survey(), _walk(problem, start))
    return Translator(roots, {}, Assumptions((SEE_ALL,))).refusals()


def _walk(problem: Problem, state: Any) -> list[tuple[Any, tuple[Any, ...]]]:
    """Some states, each with a few of its actions."""
    steps: list[tuple[Any, tuple[Any, ...]]] = [(state, ())]
    with tolerating(Exception):
        while len(steps) < _STEPS and not problem.is_goal(state):
            actions = tuple(islice(problem.actions(state), _STEPS))
            steps.append((state, actions))
            state = problem.result(state, actions[len(steps) % len(actions)])
    return steps


class _Survey(Kernel):
    def begin(self, problem: Any, start: Any) -> None:
        for state, actions in start:
            for name in ("actions", "candidates", "forcing", "predecessors"):
                if overrides(problem, name) and self.limit:
                    tuple(getattr(problem, name)(state))
            self.ask(problem, ("is_goal", "heuristic", "key", "state_index"), state)
            self.ask(problem, ("player", "is_over", "score", "evaluate"), state)
            self.ask(problem, ("value_bounds", "is_threatened"), state)
            for action in actions:
                self.ask(problem, ("result", "cost", "priority"), state, action)
                if isinstance(problem, RewardProblem):
                    self.ask(problem, ("reward",), state, action)
                if isinstance(problem, LocalProblem):
                    self.ask(problem, ("change",), state, action)
                if isinstance(problem, GeneralGame):
                    self.ask(problem, ("probability",), state, action)
            if isinstance(problem, RewardProblem):
                self.ask(problem, ("bound",), state)
            if isinstance(problem, LocalProblem):
                self.ask(problem, ("value",), state)
            if isinstance(problem, GeneralGame):
                self.ask(problem, ("scores", "estimates"), state)
            if isinstance(problem, Dominance):
                self.ask(problem, ("group",), state)
                self.ask(problem, ("dominates",), state, state)
            if hasattr(problem, "accepts") and self.limit:
                problem.accepts(state.items)

    def ask(self, problem: Any, names: tuple[str, ...], *arguments: Any) -> None:
        """The test of `limit` leaves a way on past a method that never returns."""
        for name in names:
            if overrides(problem, name) and self.limit:
                getattr(problem, name)(*arguments)

    def step(self, problem: Any) -> int:
        return DONE
