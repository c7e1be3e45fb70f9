"""Opens a checkpoint whose paths begin after the step that gives a problem its forced values."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from searchkit.families.losses import step_loss
from searchkit.parallel.ledger import Ledger, Piece
from searchkit.parallel.units import Route, Tree
from searchkit.run import Run
from searchkit.strategies.paths.deepening import IterativeDeepening
from searchkit.strategy import Strategy


def with_forced_step(ledger: Ledger, run: Run, strategy: Strategy, later_start: Any) -> Ledger:
    """`ledger`, whose paths lead from `later_start`, with the one step to there put before them."""
    problem, old = run.problem, Tree(run.problem, later_start)
    new = Tree(problem, run.start, marked=True)
    (action,) = problem.actions(run.start)
    price = 1 if isinstance(strategy, IterativeDeepening) else step_loss(problem, run.start, action)

    def route(route: Route) -> Route:
        old.verify(route)
        return new.route((0, *route.path))

    def entry(entry: Piece | Sequence[Route]) -> Piece | list[Route]:
        if not isinstance(entry, Piece):
            return list(map(route, entry))
        path, mark = route(Route(entry.unit.path, entry.unit.mark))
        return Piece(entry.unit._replace(path=path, fixed=entry.unit.fixed + 1, mark=mark))

    return replace(
        ledger,
        bound=ledger.bound + price,
        floor=ledger.floor + price,
        entries=list(map(entry, ledger.entries)),
        least_cut=None if ledger.least_cut is None else ledger.least_cut + price,
        best=ledger.best and route(ledger.best),
        closest=ledger.closest and route(ledger.closest),
    )
