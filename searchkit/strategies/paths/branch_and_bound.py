"""Depth-first branch and bound."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.results import Solution
from searchkit.run.driver import Run
from searchkit.strategies.paths.depth_first import Rules
from searchkit.strategies.paths.walker import Walker, WalkingStrategy


@dataclass(frozen=True)
class BranchAndBound(WalkingStrategy):
    """Backtrack, and abandon each path that cannot beat the best solution so far.

    The solution is optimal if the heuristic is never too high, and at a limit the best so far is
    returned. It holds one path, and suits trees of bounded depth that are full of solutions, such
    as tours and packings. `solutions` and `count` mean all solutions, so they prune nothing.

    Land and Doig, "An automatic method of solving discrete programming problems", 1960.
    """

    _informed = True

    def _walks(self, run: Run, walker: Walker) -> Iterator[Solution[Any, Any]]:
        if run.verb != "solve":
            yield from walker.walk(Rules.of(run))
            return
        for solution in walker.walk(Rules.of(run, bounded=True, improving=True)):
            walker.bound = solution.cost
            if run.best is None or solution.cost < run.best.cost:
                run.best = solution
        run.optimal = True
        if run.best is not None:
            yield run.best
