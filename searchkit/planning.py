"""From the arguments of a verb to a search that is ready to run."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic

from searchkit import registry
from searchkit.errors import InputError, LimitReached, StrategyError, brief
from searchkit.plans import Plan, plan_for
from searchkit.problem import A, Problem, S
from searchkit.results import Reason, Result, Solution
from searchkit.run import Request, Run, Solver, Stop, Verb, require_number
from searchkit.run.announcer import Announcer
from searchkit.run.contract import check_class, check_slips
from searchkit.run.delegated import DelegatedRun
from searchkit.run.execution import OnBehalfOf, execute, stream
from searchkit.run.hedge import Hedged
from searchkit.run.metered import meter_of
from searchkit.run.options import Keywords, Options, read_options
from searchkit.run.request import NOBODY, Observer
from searchkit.run.solver import status_of
from searchkit.strategies.own import solver_for
from searchkit.strategies.paths.distances import Distances, measure
from searchkit.strategies.paths.overestimates import refutation
from searchkit.strategy import Strategy

if TYPE_CHECKING:
    from searchkit.strategies.paths.merging import MergingIfItPays


class Search:
    """One call of a verb, with all checked that can be before it starts. It runs once.

    If it `repeats` another, `on_best` is not told again of what that one found.
    """

    def __init__(
        self,
        problem: Problem,
        strategy: Strategy | None,
        verb: Verb,
        keywords: Keywords,
        shortest: bool = False,
        observer: Observer = NOBODY,
        only_prepares: bool = False,
        repeats: "Search | None" = None,
    ) -> None:
        with OnBehalfOf(None):
            meter = meter_of(problem)
            problem = meter.run.problem if meter else problem
            check_class(problem, ["initial"] * (keywords.get("starts") is not None))
            check_slips(problem)
            options = read_options(keywords)
            self._plan = plan = plan_for(problem, verb, shortest, options.split)
            self._strategy = plan.strategy() if strategy is None else strategy
            _check_fit(plan, self._strategy, options)
            self.shortest = shortest
            self._asked = plan.solver(self._strategy)
            announce = repeats.run.request.on_better if repeats else None
            if options.on_best and not repeats:
                announce = Announcer(options.on_best, self._asked, self._strategy)
            request = Request(problem, verb, options, observer, only_prepares, on_better=announce)
            self.run: Run = DelegatedRun(request, meter) if meter else Run(request)
            if meter and self._asked.trusts_heuristic:
                meter.asked_for.add("heuristic")
            self._refutation: str | None = None
            self._merging: MergingIfItPays | None = None
            self._inner = self._inner_solver(is_picked=strategy is None)
            try:
                self.solver = self._from_starts(is_picked=strategy is None)
            except Stop as stop:
                self.solver = _CutShort(stop.reason, self._strategy)
        self._set_up_seconds = self.run.budget.seconds
        self.run.engine.leave_out(self._set_up_seconds)

    def _inner_solver(self, is_picked: bool) -> Solver:
        """The one that was asked for, or what the other arguments put in its place."""
        plan, solver = self._plan, self._asked
        may_merge = plan.verb == "count" and plan.repeats_states and plan.problem.acyclic
        if plan.shortest:
            from searchkit.strategies.paths.shortest import Shortest

            solver = Shortest(solver.trusts_heuristic)
        elif is_picked and may_merge and not plan.split:  # Workers share no table.
            from searchkit.strategies.paths.merging import MergingIfItPays

            solver = self._merging = MergingIfItPays(self.run)
        if not plan.split:
            return solver
        from searchkit.parallel import split

        name = "shortest=True" if plan.shortest else type(self._strategy).__name__
        return split(solver, name, self.run)

    def _from_starts(self, is_picked: bool) -> Solver:
        plan, run = self._plan, self.run
        starts = plan.starts(run)
        run.set_out_from(starts[:1])
        solver = plan.from_starts(self._strategy, self._inner, starts)
        is_timed = plan.verb == "solve" and run.budget.time_limit < math.inf
        if is_picked and is_timed and (anytime := plan.fallback(self._strategy)):
            return Hedged(run, solver, plan.from_starts(anytime, anytime, starts))
        return solver

    @property
    def strategy(self) -> Strategy:
        """The one that was named or picked. For `count`, the pick may change on the way."""
        return self._merging.strategy if self._merging else self._strategy

    def result(self) -> Result:
        result = execute(self.run, self._solve)
        if self._refutation:
            warnings.warn(f"{self._refutation}, so there may be a better solution", stacklevel=3)
        return result

    def _solve(self, run: Run) -> Result:
        """Withdraws what the result claims, if its own solution refutes the heuristic."""
        self._refutation = None
        result, asked = self.solver.run_solve(run), self._asked
        if asked.rests_on_estimates(result) and result.solution and result.bound is not None:
            self._refutation = refutation(result.solution, asked.estimates_goals)
            if self._refutation:
                run.incumbent.bound(-math.inf)
                return replace(result, optimal=False, stats=run.stats())
        return result

    def solutions(self) -> Iterator[Solution]:
        return self._plan.resumable(stream(self.run, self.solver, self._set_up_seconds))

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
            _problem=self.run.unwatched,
        )


class Measurement(Generic[S, A]):
    """What `Search` is for the other verbs, for one call of `distances`."""

    def __init__(
        self,
        problem: Problem[S, A],
        max_cost: float | None,
        keywords: Keywords,
        only_prepares: bool = False,
    ) -> None:
        with OnBehalfOf(None):
            meter = meter_of(problem)
            problem = meter.run.problem if meter else problem
            options = read_options(keywords)
            check_class(problem, ["is_goal"] + ["initial"] * (options.starts is not None))
            check_slips(problem)
            if options.split or options.on_best:
                raise InputError("distances takes no workers, executor, checkpoint or on_best")
            if max_cost is not None:
                require_number("max_cost", max_cost, least=0)
            self._max_cost = max_cost
            request = Request(problem, "count", options, only_prepares=only_prepares)
            self.run = DelegatedRun(request, meter) if meter else Run(request)
            try:
                self.run.set_out_from(plan_for(problem, "count").starts(self.run))
            except Stop as stop:
                self.run.close()
                raise LimitReached(stop.reason, 0, (), self.run.stats()) from None
            for start in self.run.starts:
                problem.is_solvable(start)  # It is where a puzzle refuses a start that is no state.

    def result(self) -> Distances[S, A]:
        return measure(self.run, self._max_cost)


@dataclass(frozen=True)
class _CutShort(Solver):
    """Stands in for the strategy of a run that met a limit before it had a start."""

    reason: Reason
    asked: Strategy

    def run_solve(self, run: Run) -> Result:
        return replace(super().run_solve(run), strategy=self.asked)

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        raise Stop(self.reason)


def pick(problem: Problem, verb: Verb, shortest: bool, split: bool) -> Strategy:
    """A sound strategy for `verb` on `problem`."""
    return plan_for(problem, verb, shortest, split).strategy()


def check_player(game: Problem, strategy: Strategy) -> None:
    """Raise unless `strategy` can pick the moves of `game`."""
    check_class(game)
    _check_fit(plan_for(game, "solve"), strategy, Options())
    if solver_for(strategy).answer != "move":
        raise StrategyError(f"{type(strategy).__name__} picks no move: pass a GameStrategy")


def _check_fit(plan: Plan, strategy: object, options: Options) -> None:
    problem, verb = plan.problem, plan.verb
    plan.check(options)
    if options.on_best and verb != "solve":
        raise InputError(f"on_best is for solve: {verb}() keeps no best so far")
    if isinstance(strategy, type):
        raise StrategyError(f"pass an instance, not the class: {strategy.__name__}()")
    if not isinstance(strategy, Strategy):
        raise StrategyError(f"{brief(strategy)} is no strategy: pass one such as AStar()")
    if why := solver_for(strategy).why_unfit(problem, verb):
        names = ", ".join(type(each).__name__ for each in registry.fitting(problem, verb).values())
        advice = f"these fit: {names}" if names else "use solve()"
        raise StrategyError(f"{type(strategy).__name__} {why}; {advice}")
    if options.starts is not None and solver_for(strategy).answer == "move":
        raise InputError("a move is sought in one position: give start, not starts")
