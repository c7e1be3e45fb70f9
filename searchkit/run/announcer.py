"""`on_best`: telling the user of each improvement, once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from searchkit.results import Result
from searchkit.run.driver import Run
from searchkit.run.solver import Solver
from searchkit.strategy import Strategy


class Announcer:
    """Serves all the runs of one search. After a restart they find again what it has announced."""

    def __init__(
        self, on_best: Callable[[Result], object], solver: Solver, asked: Strategy
    ) -> None:
        self._on_best, self._solver, self._asked = on_best, solver, asked
        self._rank: Any = None

    def __call__(self, run: Run, rank: Any) -> None:
        if self._rank is None or rank < self._rank:
            self._rank = rank
            result = replace(self._solver.best_so_far(run), strategy=self._asked)
            resume = run.engine.before_yield()
            self._on_best(result)
            resume()
