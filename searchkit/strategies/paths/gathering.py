"""The depth-first loop for `solutions`, where coming back to Python for each would be dear."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from searchkit.engines import DONE, FOUND, Holds, Stack
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run
from searchkit.strategies.paths.depth_first import DepthFirst, Walk

_MOST_ACTIONS = 2**15
_UNKNOWN = -1


class Gathering(DepthFirst):
    """Goes on past goals until their paths have `batch` actions in all; with 0, it does not.

    Only compiled code may run ahead like that, and only if it fills no dict of the user's.
    """

    per_engine = (*DepthFirst.per_engine, "batch")

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk)
        self.batch = 0
        self.is_done = False
        self.paths: Stack[Any] = Stack(Holds.ACTIONS)
        self.ends: Stack[int] = Stack()
        self.costs: Stack[float] = Stack(Holds.COSTS)

    def step(self, problem: Problem) -> int:
        self.paths.clear()
        self.ends.clear()
        self.costs.clear()
        while not self.is_done:
            outcome = super().step(problem)
            self.is_done = outcome == DONE
            if outcome == FOUND and self.batch:
                self.gather(problem)
            if outcome != FOUND or len(self.paths) >= self.batch:
                return FOUND if self.ends else outcome
        return DONE

    def gather(self, problem: Problem) -> None:
        self.paths.extend(self.path)
        self.ends.append(len(self.paths))
        total: float = 0
        for depth in range(len(self.path)):
            cost = problem.cost(self.states[depth], self.path[depth])
            total = total + cost if cost >= 0 and total != _UNKNOWN else _UNKNOWN
        self.costs.append(total)

    def solutions(self, run: Run) -> Iterator[Solution]:
        may_run_ahead = run.engine.name == "native" and not run.engine.fills_memos
        return self._batches(run) if may_run_ahead else super().solutions(run)

    def _batches(self, run: Run) -> Iterator[Solution]:
        self.batch = 1
        while run.advance():
            paths: Any = self.paths.copy()
            for (first, end), cost in zip(pairwise([0, *self.ends]), list(self.costs), strict=True):
                run.check()
                yield run.solution(paths.part(first, end), None if cost == _UNKNOWN else cost)
            self.batch = min(2 * self.batch, _MOST_ACTIONS)
