"""From the arguments of a verb to a search that is ready to run."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace

from searchkit import registry
from searchkit.errors import LimitReached, StrategyError, brief
from searchkit.problem import Game, PermutationProblem, Problem, overrides
from searchkit.results import Reason, Result, Solution
from searchkit.run.contract import check_class, check_start, leftovers
from searchkit.run.driver import Run, Stop, Verb
from searchkit.run.execution import OnBehalfOf, execute, stream
from searchkit.run.metered import solver_for
from searchkit.run.options import Keywords, read_options
from searchkit.run.rehearsal import replayed
from searchkit.run.solver import Solver, status_of
from searchkit.strategies.games.alpha_beta import AlphaBeta
from searchkit.strategies.paths.backtracking import Backtracking, Permutations
from searchkit.strategies.paths.best_first import AStar, UniformCost
from searchkit.strategies.paths.deepening import IDAStar
from searchkit.strategies.paths.shortest import Shortest
from searchkit.strategies.paths.walker import WalkingSolver
from searchkit.strategy import Strategy


class Search:
    """One call of a verb, with all checked that can be before it starts. It runs once."""

    def __init__(
        self,
        problem: Problem,
        strategy: Strategy | None,
        verb: Verb,
        keywords: Keywords,
        shortest: bool = False,
    ) -> None:
        with OnBehalfOf(None):
            check_class(problem)
            for doubt in leftovers(problem):
                warnings.warn(doubt, stacklevel=3)
            options = read_options(keywords)
            if strategy is None:
                strategy = pick(problem, verb, shortest, options.split)
            _check_fit(problem, strategy, verb)
            start = problem.initial() if options.start is None else options.start
            check_start(problem, start)
        self.strategy, self.shortest = strategy, shortest
        self.run = Run(problem, start, verb, options)
        self.solver = solver = solver_for(strategy)
        if shortest:
            solver = Shortest(solver.trusts_heuristic)
        if options.split:
            from searchkit.parallel import split

            name = "shortest=True" if shortest else type(strategy).__name__
            solver = split(solver, name, self.run)
        if not self.solver.picks_move:
            self.solver = _StartFirst(strategy, solver)

    def result(self) -> Result:
        return execute(self.run, self.solver.run_solve)

    def solutions(self) -> Iterator[Solution]:
        return stream(self.run, self.solver)

    def count(self) -> int:
        try:
            execute(self.run, self.solver.run_count)
        except Stop as stop:
            raise LimitReached(stop.reason, self.run.found, (), self.run.stats()) from None
        return self.run.found

    def summary(self, found: int, first: Solution | None, reason: Reason | None) -> Result:
        """What `solutions` or `count` came to, in the form that `solve` gives."""
        return Result(
            status=status_of(found > 0, reason),
            solution=first,
            optimal=self.shortest and found > 0,
            reason=reason,
            strategy=self.strategy,
            stats=self.run.stats(),
        )


def pick(problem: Problem, verb: Verb, shortest: bool, split: bool) -> Strategy:
    """A sound strategy for `verb` on `problem`."""
    own = problem.default_strategy()
    if own is not None and verb == "solve" and (isinstance(own, WalkingSolver) or not split):
        return own
    if isinstance(problem, Game) and verb == "solve":
        return AlphaBeta()
    wants_cheapest = verb == "solve" and overrides(problem, "cost")
    if isinstance(problem, PermutationProblem) and not wants_cheapest:
        return Permutations()
    if verb != "solve" and not shortest:
        return Backtracking()
    if split:
        return IDAStar()
    return AStar() if overrides(problem, "heuristic") else UniformCost()


def _check_fit(problem: Problem, strategy: object, verb: Verb) -> None:
    if isinstance(strategy, type):
        raise StrategyError(f"pass an instance, not the class: {strategy.__name__}()")
    if not isinstance(strategy, Strategy):
        raise StrategyError(f"{brief(strategy)} is no strategy: pass one such as AStar()")
    if why := solver_for(strategy).why_unfit(problem, verb):
        names = ", ".join(type(each).__name__ for each in registry.fitting(problem, verb).values())
        raise StrategyError(f"{type(strategy).__name__} {why}; these fit: {names}")


@dataclass(frozen=True)
class _StartFirst(Solver):
    """Answers at once if the start is a goal or is hopeless, and otherwise lets `solver` work."""

    asked: Strategy
    solver: Solver

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        if (settled := self._settled(run)) is not None:
            return iter(settled)
        found = self.solver.run_solutions(run)
        is_checked = run.options.engine == "auto" and not run.options.split
        return replayed(run, found) if is_checked else found

    def run_count(self, run: Run) -> None:
        if (settled := self._settled(run)) is None:
            self.solver.run_count(run)
        else:
            run.found = len(settled)

    def run_solve(self, run: Run) -> Result:
        return replace(super().run_solve(run), strategy=self.asked)

    def _settled(self, run: Run) -> list[Solution] | None:
        if run.compile_only:
            return None
        is_goal = run.problem.is_goal(run.start)
        if not is_goal and run.problem.is_solvable(run.start):
            return None
        if run.options.engine == "native":  # It means the same with nothing to search.
            with run.compiling():
                next(self.solver.run_solutions(run), None)
        run.optimal = True
        return [run.solution((), 0)] if is_goal else []
