"""A solution as a kernel hands it over: whole, so that Python has nothing left to work out."""

from typing import Any, Final

from searchkit.engines import Holds, Stack
from searchkit.engines.kernel import Workspace
from searchkit.families.losses import step_reward
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run

UNKNOWN: Final = -1
"""The cost of a path on which one is no number, 0 or more. To read it raises an error."""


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
                price = problem.cost(self.states[depth], self.actions[depth])
                cost = cost + price if price >= 0 and cost != UNKNOWN else UNKNOWN
                reward = reward + step_reward(problem, self.states[depth], self.actions[depth])
        self.totals.append((cost, reward))

    # What Python asks between steps

    def solution(self, run: Run, root: int = 0, kind: type[Solution] = Solution) -> Solution:
        start = run.others[root - 1] if root else run.start
        (cost, reward), actions, states = self.totals[0], self.actions.copy(), self.states.copy()
        if run.engine.unlinked:
            actions, states = run.relinked(start, actions)
        return kind(
            run.unwatched, start, actions, None if cost == UNKNOWN else cost, reward, states
        )
