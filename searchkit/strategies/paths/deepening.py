"""Iterative deepening: depth-first walks under a bound that rises until a goal is within it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.families import overrides
from searchkit.families.losses import estimate
from searchkit.problem import Problem
from searchkit.results import Reason, Solution
from searchkit.run import Run, Stop, require_whole
from searchkit.strategies.paths.bounded import Bounded
from searchkit.strategies.paths.depth_first import Walk
from searchkit.strategies.paths.walker import Walker, WalkingSolver


@dataclass(frozen=True)
class IDAStar(WalkingSolver):
    """A* in the memory of one path: deepen a bound on the cost plus the heuristic.

    The solution is optimal if the heuristic is never too high. States off the path are forgotten,
    so it is slow where many paths meet, as on a grid, or where nearly all costs differ.

    Korf, "Depth-first iterative-deepening: an optimal admissible tree search", 1985.

        >>> from problems.sliding_puzzle import SlidingPuzzle
        >>> from searchkit import IDAStar, solve
        >>> solve(SlidingPuzzle.parse("867/254/301"), IDAStar()).solution.cost
        31
    """

    trusts_heuristic = True

    def run_walks(self, run: Run, walker: Walker) -> Iterator[Solution]:
        run.incumbent.claim_optimal()
        return _deepen(walker, CostRound, estimate(run.problem, run.start))


@dataclass(frozen=True)
class IterativeDeepening(WalkingSolver):
    """Breadth-first order in the memory of one path: deepen a bound on the number of steps.

    The solution has the fewest steps, and is `optimal` if the problem defines no `cost`.

        >>> from problems.sliding_puzzle import SlidingPuzzle
        >>> from searchkit import IterativeDeepening, solve
        >>> puzzle = SlidingPuzzle.parse("123/405/786")
        >>> solve(puzzle, IterativeDeepening()).cost
        2
        >>> solve(puzzle, IterativeDeepening(depth=1)).reason
        <Reason.INCOMPLETE: 'incomplete'>

    Attributes:
        depth: The most steps to allow. If that cuts a path off, the search ends `STOPPED`.
    """

    depth: int | None = None

    def __post_init__(self) -> None:
        if self.depth is not None:
            require_whole("depth", self.depth, least=0)

    def run_walks(self, run: Run, walker: Walker) -> Iterator[Solution]:
        run.incumbent.claim_optimal(not overrides(run.problem, "cost"))
        return _deepen(walker, StepRound, 0, self.depth)


class CostRound(Bounded):
    """One round of IDA*, which notes the least estimate beyond its bound."""

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk)
        self.floor = walk.floor
        self.cut = False
        self.least_cut = walk.bound

    def cuts(self, outlook: float) -> bool:
        if outlook <= self.bound:
            return False
        if not self.cut or outlook < self.least_cut:
            self.cut, self.least_cut = True, outlook
        return True

    def counts(self, problem: Problem, goal: Any) -> bool:
        """A solution is new if the round before would have cut it somewhere."""
        is_new = self.was_cut(problem, len(self.states), goal) or any(
            self.was_cut(problem, depth, state) for depth, state in enumerate(self.states)
        )
        return is_new and super().counts(problem, goal)

    def was_cut(self, problem: Problem, depth: int, state: Any) -> bool:
        return self.outlook(self.spent[depth], self.guess(problem, state)) > self.floor

    def next_bound(self) -> float | None:
        return self.least_cut if self.cut else None


class StepRound(CostRound):
    """A round that bounds the number of steps."""

    def prunes(self, problem: Problem, state: Any, action: Any, child: Any) -> bool:
        is_closed = self.is_closed(problem, state, action)
        return is_closed or super().prunes(problem, state, action, child)

    def price(self, problem: Problem, state: Any, action: Any) -> float:
        return 1

    def guess(self, problem: Problem, state: Any) -> float:
        return estimate(problem, state) if self.tracks_closest else 0

    def outlook(self, spent: float, remaining: float) -> float:
        return spent


def _deepen(
    walker: Walker, kind: type[CostRound], first: float, last: float | None = None
) -> Iterator[Solution]:
    walker.bound = first
    while True:
        if walker.run.verb == "solve" and walker.run.incumbent.is_optimal:
            walker.run.incumbent.bound(walker.bound)
        yield from walker.walk(kind)
        if walker.next_bound is None:
            return
        if last is not None and walker.next_bound > last:
            raise Stop(Reason.INCOMPLETE)
        walker.floor, walker.bound = walker.bound, walker.next_bound
