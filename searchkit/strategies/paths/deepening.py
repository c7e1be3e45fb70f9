"""Iterative deepening: depth-first walks under a bound that rises until a goal is within it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.problem import overrides
from searchkit.results import Reason, Solution
from searchkit.run.driver import Run, Stop
from searchkit.run.options import require_whole
from searchkit.strategies.paths.costs import estimate
from searchkit.strategies.paths.depth_first import Rules
from searchkit.strategies.paths.walker import Walker, WalkingStrategy


@dataclass(frozen=True)
class IDAStar(WalkingStrategy):
    """A* in the memory of one path: deepen a bound on the cost plus the heuristic.

    The solution is optimal if the heuristic is never too high. States off the path are forgotten,
    so it is slow where many paths meet, as on a grid, or where nearly all costs differ.

    Korf, "Depth-first iterative-deepening: an optimal admissible tree search", 1985.

        >>> from problems.sliding_puzzle import SlidingPuzzle
        >>> solve(SlidingPuzzle.parse("867/254/301"), IDAStar()).solution.cost
        31
    """

    _informed = True

    def _walks(self, run: Run, walker: Walker) -> Iterator[Solution[Any, Any]]:
        run.optimal = True
        return _deepen(walker, Rules.of(run, bounded=True), estimate(run.problem, run.start))


@dataclass(frozen=True)
class IterativeDeepening(WalkingStrategy):
    """Breadth-first order in the memory of one path: deepen a bound on the number of steps.

    The solution has the fewest steps, and is `optimal` if the problem defines no `cost`.

    Attributes:
        depth: The most steps to allow. If that cuts a path off, the search ends `STOPPED`.
    """

    depth: int | None = None

    def __post_init__(self) -> None:
        if self.depth is not None:
            require_whole("depth", self.depth, least=0)

    def _walks(self, run: Run, walker: Walker) -> Iterator[Solution[Any, Any]]:
        run.optimal = not overrides(run.problem, "cost")
        return _deepen(walker, Rules.of(run, bounded=True, by_steps=True), 0, self.depth)


def _deepen(
    walker: Walker, rules: Rules, first: float, last: float | None = None
) -> Iterator[Solution[Any, Any]]:
    floor: float = -1
    walker.bound = first
    while True:
        yield from walker.walk(rules, floor)
        if walker.least_cut is None:
            return
        if last is not None and walker.least_cut > last:
            raise Stop(Reason.INCOMPLETE)
        floor, walker.bound = walker.bound, walker.least_cut
