"""What comes before a search for paths: starts that need no search, and starts by the dozen."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from searchkit.families.losses import ends_anywhere, unbeatable_starts
from searchkit.results import Reason, Result, Solution
from searchkit.run.answers import Detacher, detached
from searchkit.run.budget import Stop
from searchkit.run.driver import Run
from searchkit.run.rehearsal import replayed
from searchkit.run.solver import Solver
from searchkit.strategy import Strategy


@dataclass(frozen=True)
class FromStarts(Solver):
    """Answers at once for a start that is a goal or is hopeless, and otherwise lets `solver` work.

    A solver that does not take all the starts together is given one after another.
    """

    asked: Strategy
    solver: Solver
    starts: Sequence[Any]

    def run_solve(self, run: Run) -> Result:
        result = super().run_solve(run)
        for path in filter(None, (result.solution, result.closest)):
            detached(path)
        if run.request.on_better:
            run.incumbent.offer(result.solution)
        return result if result.strategy is self.asked else replace(result, strategy=self.asked)

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        first, *later = self._turns(run)
        found = self._in_turn(run, [first, *later]) if later else self._from(run, first)
        if run.verb == "solutions":
            return map(Detacher().detached, found)
        return _best_of(run, found) if later else found

    def run_count(self, run: Run) -> None:
        for _ in self._in_turn(run, self._turns(run)):
            run.found += 1

    def _turns(self, run: Run) -> list[Sequence[Any]]:
        """The starts that are worth a search, in the groups in which `solver` is to get them."""
        problem, starts = run.unwatched, self.starts
        if len(starts) == 1:
            return [starts]
        if run.verb == "solve" and (goals := unbeatable_starts(problem, starts)):
            return [goals[:1]]
        starts = [
            start for start in starts if problem.is_goal(start) or _has_hope(run, start)
        ] or starts[:1]
        return [starts] if self.solver.takes_starts(problem) else [[start] for start in starts]

    def _in_turn(self, run: Run, turns: list[Sequence[Any]]) -> Iterator[Solution]:
        """For `solve`, one solution from each turn. A count yields those that it does not add."""
        incumbent, is_whole, is_optimal = run.incumbent, True, True
        incumbent.has_all_starts = len(turns) == 1
        for starts in turns:
            try:
                for solution in self._from(run, starts):
                    yield solution
                    if run.verb == "solve":
                        is_optimal &= incumbent.is_optimal
                        break
            except Stop as stop:
                if stop.reason is not Reason.INCOMPLETE:
                    raise
                is_whole = False
        incumbent.claim_optimal(is_optimal and is_whole)
        if not (is_whole or (run.verb == "solve" and incumbent.solution)):
            raise Stop(Reason.INCOMPLETE)

    def _from(self, run: Run, starts: Sequence[Any]) -> Iterator[Solution]:
        run.set_out_from(starts)
        if (settled := self._settled(run)) is not None:
            return iter(settled)
        if run.verb == "count":
            self.solver.run_count(run)
            return iter(())
        found = self.solver.run_solutions(run)
        options = run.request.options
        is_checked = options.engine == "auto" and not options.split
        return replayed(run, found) if is_checked else found

    def _settled(self, run: Run) -> list[Solution] | None:
        if run.only_compiles or run.others:
            return None
        is_goal = run.problem.is_goal(run.start)
        if not is_goal and _has_hope(run, run.start):
            return None
        if run.request.options.engine == "native":  # It means the same with nothing to search.
            with run.compiling():
                next(self.solver.run_solutions(run), None)
        run.incumbent.claim_optimal()
        run.incumbent.bound(-math.inf)
        return [run.solution((), 0)] if is_goal else []


def _has_hope(run: Run, start: Any) -> bool:
    return run.problem.is_solvable(start) or ends_anywhere(run.unwatched)


def _best_of(run: Run, solutions: Iterator[Solution]) -> Iterator[Solution]:
    for solution in solutions:
        run.incumbent.offer(solution)
    if run.incumbent.solution:
        yield run.incumbent.solution
