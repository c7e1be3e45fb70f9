"""The depth-first loop for `solutions`, where coming back to Python for each would be dear."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from searchkit.engines import DONE, FOUND, Holds, Stack
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run
from searchkit.strategies.paths.depth_first import DepthFirst, Walk
from searchkit.strategies.paths.found_path import UNKNOWN

_MOST_ACTIONS = 2**14


class Gathering(DepthFirst):
    """Goes on past goals until their paths have `batch` actions in all; with 0, it does not.

    Only compiled code may run ahead like that, and only if it changes no data of the user's.
    """

    per_engine = (*DepthFirst.per_engine, "batch")

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk)
        self.batch = 0
        self.is_done = False
        self.all_actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.all_states: Stack[Any] = Stack(Holds.STATES)
        self.ends: Stack[int] = Stack()
        """Where the actions of each path end. Each has one state more than it has actions."""
        self.totals: Stack[tuple[float, float]] = Stack(Holds.COSTS)

    def step(self, problem: Problem) -> int:
        self.all_actions.clear()
        self.all_states.clear()
        self.ends.clear()
        self.totals.clear()
        while not self.is_done:
            outcome = super().step(problem)
            self.is_done = outcome == DONE
            if outcome == FOUND and self.batch:
                self.gather()
            if outcome != FOUND or len(self.all_actions) >= self.batch:
                return FOUND if self.ends else outcome
        return DONE

    def gather(self) -> None:
        self.all_actions.extend(self.path.actions)
        self.all_states.extend(self.path.states)
        self.ends.append(len(self.all_actions))
        self.totals.append(self.path.totals[0])

    def solutions(self, run: Run) -> Iterator[Solution]:
        engine = run.engine
        may_run_ahead = engine.name == "native" and not (engine.writes_back or engine.unlinked)
        return self._batches(run) if may_run_ahead else super().solutions(run)

    def _batches(self, run: Run) -> Iterator[Solution]:
        self.batch = 1
        problem, start = run.unwatched, run.start
        while run.advance():
            actions: Any = self.all_actions.copy()
            states: Any = self.all_states.copy()
            paths = zip(pairwise([0, *self.ends]), list(self.totals), strict=True)
            for number, ((first, end), (cost, reward)) in enumerate(paths):
                run.check()
                taken = actions.part(first, end)
                passed = states.part(first + number, end + number + 1)
                known = None if cost == UNKNOWN else cost
                yield Solution(problem, start, taken, known, reward, passed)
            self.batch = min(2 * self.batch, _MOST_ACTIONS)
