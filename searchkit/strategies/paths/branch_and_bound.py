"""Depth-first branch and bound."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.families.losses import ends_anywhere, least_loss
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run, Verb
from searchkit.strategies.paths.bounded import Bounded
from searchkit.strategies.paths.walker import Walker, WalkingSolver


@dataclass(frozen=True)
class BranchAndBound(WalkingSolver):
    """Backtrack, and abandon each path that cannot beat the best solution so far.

    The solution is optimal if the heuristic is never too high, or in a `RewardProblem` the `bound`
    never too low. At a limit the best so far is returned. It holds one path, and suits trees of
    bounded depth that are full of solutions, such as tours and packings. `solutions` and `count`
    mean all solutions, so they prune nothing.

    Land and Doig, "An automatic method of solving discrete programming problems", 1960.

        >>> from problems.graph import Graph
        >>> from searchkit import BranchAndBound, solve
        >>> roads = Graph({"A": {"C": 9, "B": 1}, "B": {"C": 1}}, "A", "C")
        >>> result = solve(roads, BranchAndBound())
        >>> result.cost, result.optimal
        (2, True)
    """

    trusts_heuristic = True

    def objection(self, problem: Problem, verb: Verb) -> None:
        """It fits every problem."""

    def run_walks(self, run: Run, walker: Walker) -> Iterator[Solution]:
        if run.verb != "solve":
            yield from walker.every_path()
            return
        incumbent = run.incumbent
        incumbent.bound(least_loss(run.unwatched, run.start))
        if ends_anywhere(run.unwatched):
            walker.bound = 0
            incumbent.offer(run.solution(()))
        for solution in walker.walk(Improving):
            incumbent.offer(solution)
        incumbent.claim_optimal()
        if incumbent.solution:
            yield incumbent.solution


class Improving(Bounded):
    """Each solution lowers the bound, which the next must beat."""

    def cuts(self, outlook: float) -> bool:
        return outlook >= self.bound

    def counts(self, problem: Problem, goal: Any) -> bool:
        """Where steps can gain, a path that was not cut may yet be no better."""
        if not self.spent[-1] < self.bound:
            return False
        self.bound = self.spent[-1]
        return super().counts(problem, goal)
