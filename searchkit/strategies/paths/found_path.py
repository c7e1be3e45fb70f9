"""A solution as a kernel hands it over: whole, so that Python has nothing left to work out."""

from typing import Any, Final

from searchkit.engines import Holds, Stack
from searchkit.engines.kernel import Workspace
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run
from searchkit.strategies.paths.steps import step_cost


class FoundPath(Workspace):
    """The kernel fills `states` and `actions`, and then calls `add_up`."""

    priced: Final[bool]

    def __init__(self, priced: bool) -> None:
        self.priced = priced
        """Whether steps have costs or rewards of their own."""
        self.states: Stack[Any] = Stack(Holds.STATES)
        self.actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.totals: Stack[tuple[float, float]] = Stack(Holds.COSTS)
        """Its one item is the cost and the reward."""

    def clear(self) -> None:
        self.states.clear()
        self.actions.clear()
        self.totals.clear()

    def add_up(self, problem: Problem) -> None:
        cost: float = 0 if self.priced else len(self.actions)
        reward: float = 0
        if self.priced:
            for depth in range(len(self.actions)):
                cost = cost + step_cost(problem, self.states[depth], self.actions[depth])
                if isinstance(problem, RewardProblem):
                    reward = reward + problem.reward(self.states[depth], self.actions[depth])
        self.totals.append((cost, reward))

    # What Python asks between steps

    def solution(self, run: Run, root: int = 0, kind: type[Solution] = Solution) -> Solution:
        start = run.others[root - 1] if root else run.start
        return kind(run.unwatched, start, self.actions.copy(), *self.totals[0], self.states.copy())
