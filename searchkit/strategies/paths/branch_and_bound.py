"""Depth-first branch and bound."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run
from searchkit.strategies.paths.bounded import Bounded
from searchkit.strategies.paths.depth_first import DepthFirst
from searchkit.strategies.paths.walker import Walker, WalkingSolver


@dataclass(frozen=True)
class BranchAndBound(WalkingSolver):
    """Backtrack, and abandon each path that cannot beat the best solution so far.

    The solution is optimal if the heuristic is never too high, and at a limit the best so far is
    returned. It holds one path, and suits trees of bounded depth that are full of solutions, such
    as tours and packings. `solutions` and `count` mean all solutions, so they prune nothing.

    Land and Doig, "An automatic method of solving discrete programming problems", 1960.
    """

    trusts_heuristic = True

    def run_walks(self, run: Run, walker: Walker) -> Iterator[Solution]:
        if run.verb != "solve":
            yield from walker.walk(DepthFirst)
            return
        for solution in walker.walk(Improving):
            if run.best is None or solution.cost < run.best.cost:
                run.best = solution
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
