"""From the arguments of a verb to a run and the strategy that carries it out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from searchkit.errors import StrategyError, brief
from searchkit.problem import Game, PermutationProblem, Problem, overrides
from searchkit.results import Result, Solution
from searchkit.run.contract import check_class, check_start
from searchkit.run.driver import Prepared, Run, Verb
from searchkit.run.options import Keywords, read_options
from searchkit.strategies.games.alpha_beta import AlphaBeta
from searchkit.strategies.paths.backtracking import Backtracking, Permutations
from searchkit.strategies.paths.best_first import AStar, UniformCost
from searchkit.strategies.paths.deepening import IDAStar
from searchkit.strategies.paths.shortest import Shortest
from searchkit.strategies.paths.walker import WalkingStrategy
from searchkit.strategy import Strategy


def plan(
    problem: Problem[Any, Any],
    strategy: Strategy | None,
    verb: Verb,
    keywords: Keywords,
    shortest: bool = False,
) -> tuple[Run, Strategy]:
    """Check all that can be checked before the search starts."""
    check_class(problem)
    options = read_options(keywords)
    if strategy is None:
        strategy = pick(problem, verb, shortest, options.split)
    _check_fit(problem, strategy, verb)
    start = problem.initial() if options.start is None else options.start
    check_start(problem, start)
    run = Run(problem, start, verb, options)
    searcher = Shortest(strategy) if shortest else strategy
    if options.split:
        from searchkit.parallel import split

        searcher = split(searcher, run)
    return run, searcher if strategy._plays else _Guarded(strategy, searcher)


def pick(problem: Problem[Any, Any], verb: Verb, shortest: bool, split: bool) -> Strategy:
    """A sound strategy for `verb` on `problem`."""
    own = problem.default_strategy()
    if own is not None and verb == "solve" and (isinstance(own, WalkingStrategy) or not split):
        return own
    if isinstance(problem, Game) and verb == "solve":
        return AlphaBeta()
    if isinstance(problem, PermutationProblem) and not (
        verb == "solve" and overrides(problem, "cost")
    ):
        return Permutations()
    if verb != "solve" and not shortest:
        return Backtracking()
    if split:
        return IDAStar()
    return AStar() if overrides(problem, "heuristic") else UniformCost()


def _check_fit(problem: Problem[Any, Any], strategy: object, verb: Verb) -> None:
    if isinstance(strategy, type):
        raise StrategyError(f"pass an instance, not the class: {strategy.__name__}()")
    if not isinstance(strategy, Strategy):
        raise StrategyError(f"{brief(strategy)} is no strategy: pass one such as AStar()")
    if why := strategy._misfit(problem, verb):
        from searchkit.registry import fitting

        names = ", ".join(type(other).__name__ for other in fitting(problem, verb).values())
        raise StrategyError(f"{type(strategy).__name__} {why}; these fit: {names}")


@dataclass(frozen=True)
class _Guarded(Strategy):
    """Answers at once where the start settles the matter, and otherwise lets `searcher` work."""

    asked: Strategy
    searcher: Strategy

    def _misfit(self, problem: Problem[Any, Any], verb: Verb) -> str | None:
        return self.asked._misfit(problem, verb)

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        settled = self._settled(run)
        return self.searcher._search(run) if settled is None else iter(settled)

    def _count(self, run: Run) -> None:
        settled = self._settled(run)
        if settled is None:
            self.searcher._count(run)
        else:
            run.found = len(settled)

    def _solve(self, run: Run) -> Result[Any, Any]:
        return replace(super()._solve(run), strategy=self.asked)

    def _settled(self, run: Run) -> list[Solution[Any, Any]] | None:
        if run.rehearsal:
            return None
        if run.problem.is_goal(run.start):
            settled = [run.solution((), 0)]
        elif not run.problem.is_solvable(run.start):
            settled = []
        else:
            return None
        if run.options.engine == "native":
            self._compile(run)
        run.optimal = True
        return settled

    def _compile(self, run: Run) -> None:
        """Make `engine="native"` mean the same whether or not there is anything to search."""
        run.rehearsal = True
        try:
            next(self.searcher._search(run), None)
        except Prepared:
            pass
        finally:
            run.rehearsal = False
