"""What stands between a depth-first strategy and the one or many workers that walk its tree."""

import math
from collections.abc import Iterator
from itertools import chain

from searchkit.families.losses import ends_anywhere, has_prices
from searchkit.results import Solution
from searchkit.run import Run, Solver, Stop
from searchkit.strategies.paths.depth_first import DepthFirst, Walk
from searchkit.strategies.paths.gathering import Gathering
from searchkit.strategies.paths.steps import wants_closest


class Walker:
    """Walks the whole tree of `run` on this thread, once for each call of `walk`."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.bound = math.inf
        self.floor: float = -1
        self.next_bound: float | None = None
        """After a walk: the lowest estimate that the bound cut off, if it cut any."""

    def walk(self, kind: type[DepthFirst]) -> Iterator[Solution]:
        """Yield the solutions in order; when counting, only tell the run their number."""
        run = self.run
        if kind is DepthFirst and run.verb == "solutions":
            kind = Gathering
        kernel = run.begin(kind(self.orders(kind)))
        try:
            yield from kernel.solutions(run)
        except Stop:
            self._collect(kernel)
            raise
        self._collect(kernel)

    def orders(self, kind: type[DepthFirst]) -> Walk:
        run = self.run
        rules = has_prices(run.problem), ends_anywhere(run.unwatched)
        return Walk(kind, run.verb == "count", wants_closest(run), *rules, self.bound, self.floor)

    def every_path(self) -> Iterator[Solution]:
        """A plain `walk`, and the empty path if that is a solution too."""
        empty = [self.run.solution(())] if ends_anywhere(self.run.unwatched) else []
        if self.run.verb == "count":
            self.run.count_solutions(len(empty))
            return self.walk(DepthFirst)
        return chain(empty, self.walk(DepthFirst))

    def _collect(self, kernel: DepthFirst) -> None:
        run = self.run
        run.count_solutions(kernel.goals)
        self.next_bound = kernel.next_bound()
        if kernel.nearest < run.incumbent.nearest:
            run.incumbent.offer_closest(run.solution(kernel.closest.copy()), kernel.nearest)


class WalkingSolver(Solver):
    """A strategy that is made of depth-first walks, and so can be split among workers."""

    def run_walks(self, run: Run, walker: Walker) -> Iterator[Solution]:
        raise NotImplementedError

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        return self.run_walks(run, Walker(run))
