"""Depth-first branch and bound."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.families import ends_anywhere
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run, Verb
from searchkit.strategies.paths.bounded import Bounded
from searchkit.strategies.paths.steps import least_loss, step_loss
from searchkit.strategies.paths.walker import Walker, WalkingSolver


@dataclass(frozen=True)
class BranchAndBound(WalkingSolver):
    """Backtrack, and abandon each path that cannot beat the best solution so far.

    The solution is optimal if the heuristic is never too high, or in a `RewardProblem` the `bound`
    never too low. At a limit the best so far is returned. It holds one path, and suits trees of
    bounded depth that are full of solutions, such as tours and packings. `solutions` and `count`
    mean all solutions, so they prune nothing.

    Land and Doig, "An automatic method of solving discrete programming problems", 1960.
    """

    trusts_heuristic = True

    def objection(self, problem: Problem, verb: Verb) -> None:
        """It fits every problem."""

    def run_walks(self, run: Run, walker: Walker) -> Iterator[Solution]:
        if run.verb != "solve":
            yield from walker.every_path()
            return
        run.floor = least_loss(run.unwatched, run.start)
        if ends_anywhere(run.unwatched):
            walker.bound = 0
            run.offer(run.solution(()))
        for solution in walker.walk(
            Gaining if isinstance(run.problem, RewardProblem) else Improving
        ):
            run.offer(solution)
        run.optimal = True
        if run.best is not None:
            yield run.best


class Improving(Bounded):
    """Each solution lowers the bound, which the next must beat."""

    def cuts(self, outlook: float) -> bool:
        return outlook >= self.bound

    def counts(self, problem: Problem, goal: Any) -> bool:
        self.bound = self.spent[-1]
        return super().counts(problem, goal)


class Gaining(Improving):
    """The same for rewards, as costs of the other sign. A path that is not cut may yet be worse."""

    def price(self, problem: Problem, state: Any, action: Any) -> float:
        return step_loss(problem, state, action)

    def guess(self, problem: Problem, state: Any) -> float:
        return least_loss(problem, state)

    def counts(self, problem: Problem, goal: Any) -> bool:
        return self.spent[-1] < self.bound and super().counts(problem, goal)
