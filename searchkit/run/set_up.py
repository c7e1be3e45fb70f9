"""Finding the starts of a run. For a `ConstraintProblem` that takes work, held to the limits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from searchkit.families.constraints import ConstraintProblem, renew, restated
from searchkit.families.constraints.pacing import charging
from searchkit.results import Reason, Result, Solution
from searchkit.run.contract import starts_of
from searchkit.run.driver import Run, Stop
from searchkit.run.solver import Solver
from searchkit.strategy import Strategy

_MOMENT = 0.02
"""Tables that take fewer seconds are always finished, so that the result has a start."""


def set_up(run: Run) -> list[Any]:
    """The starts, of which `run` is given the first. Raises `Stop` at a limit."""
    problem = run.problem
    if isinstance(problem, ConstraintProblem):
        starts = _starts_within_limits(run, problem)
    else:
        starts = starts_of(problem, run.options)
    run.start = starts[0]
    return starts


def _starts_within_limits(run: Run, problem: ConstraintProblem) -> list[Any]:
    def charge(size: int) -> None:
        run.memory_limit -= size
        if run.memory_limit < 0:
            raise Stop(Reason.MEMORY_LIMIT)
        if run.seconds > _MOMENT:
            run.check()

    with charging(charge):
        starts = starts_of(problem, run.options)
        if not run.options.has_start:
            return starts
        renew(problem)
        return list(dict.fromkeys(restated(problem, start) for start in starts))


def on_present_tables(problem: ConstraintProblem, found: Iterator[Solution]) -> Iterator[Solution]:
    """`found`, on the tables that `problem` has now, though other searches come in between."""
    if (network := vars(problem).get("_network")) is None:
        return found

    def resumed() -> Iterator[Solution]:
        while True:
            vars(problem)["_network"] = network
            if (solution := next(found, None)) is None:
                return
            yield solution

    return resumed()


@dataclass(frozen=True)
class CutShort(Solver):
    """Stands in for the strategy of a run that met a limit before it had a start."""

    reason: Reason
    asked: Strategy

    def run_solve(self, run: Run) -> Result:
        return replace(super().run_solve(run), strategy=self.asked)

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        raise Stop(self.reason)
