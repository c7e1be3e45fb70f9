"""What stands between a depth-first strategy and the one or many workers that walk its tree."""

import math
from collections.abc import Iterator
from typing import Any

from searchkit.results import Solution
from searchkit.run.driver import Run, Stop
from searchkit.strategies.paths.depth_first import DepthFirst, Rules
from searchkit.strategy import Strategy


class Walker:
    """Walks the whole tree of `run` on this thread, once for each call of `walk`."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.bound = math.inf
        """May be lowered between one solution and the next."""
        self.least_cut: float | None = None
        """After a walk: the lowest estimate that the bound cut off, if it cut any."""

    def walk(self, rules: Rules, floor: float = -1) -> Iterator[Solution[Any, Any]]:
        """Yield the solutions in order; when counting, only add them to `run.found`."""
        run = self.run
        counting = run.verb == "count"
        kernel = run.begin(DepthFirst(rules, counting=counting, bound=self.bound, floor=floor))
        run.share_done = kernel.share_done
        try:
            while run.advance():
                yield run.solution(kernel.path.copy())
                kernel.bound = self.bound
        except Stop:
            self._collect(kernel)
            raise
        self._collect(kernel)

    def _collect(self, kernel: DepthFirst) -> None:
        run = self.run
        run.found += kernel.goals
        self.least_cut = kernel.least_cut if kernel.cut else None
        if kernel.nearest < run.nearest:
            run.nearest, run.closest = kernel.nearest, run.solution(kernel.closest.copy())


class WalkingStrategy(Strategy):
    """A strategy that is made of depth-first walks, and so can be split among workers."""

    def _walks(self, run: Run, walker: Walker) -> Iterator[Solution[Any, Any]]:
        """The solutions, found with `walker`."""
        raise NotImplementedError

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        return self._walks(run, Walker(run))

    def _count(self, run: Run) -> None:
        for _ in self._search(run):
            pass
