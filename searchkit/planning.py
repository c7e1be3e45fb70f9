"""From the arguments of a verb to a search that is ready to run."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import replace

from searchkit import registry
from searchkit.errors import InputError, LimitReached, StrategyError, brief
from searchkit.families import overrides
from searchkit.families.constraints import ConstraintProblem
from searchkit.families.dominance import Dominance
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Game, PermutationProblem, Problem
from searchkit.results import Reason, Result, Solution
from searchkit.run.contract import check_class, check_slips
from searchkit.run.driver import Run, Stop, Verb
from searchkit.run.execution import OnBehalfOf, execute, stream
from searchkit.run.metered import solver_for
from searchkit.run.options import Keywords, Options, read_options
from searchkit.run.set_up import CutShort, on_present_tables, set_up
from searchkit.run.solver import status_of
from searchkit.run.starts import FromStarts
from searchkit.strategies.games.alpha_beta import AlphaBeta
from searchkit.strategies.games.expectimax import Expectimax
from searchkit.strategies.local.annealing import Annealing
from searchkit.strategies.local.solver import LocalSolver
from searchkit.strategies.paths.anytime_beam import AnytimeBeam
from searchkit.strategies.paths.backtracking import Backtracking, Permutations
from searchkit.strategies.paths.best_first import AStar, UniformCost
from searchkit.strategies.paths.branch_and_bound import BranchAndBound
from searchkit.strategies.paths.deepening import IDAStar
from searchkit.strategies.paths.dynamic_programming import DynamicProgramming
from searchkit.strategies.paths.merging import MergingIfItPays, may_merge
from searchkit.strategies.paths.overestimates import refutation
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
            check_class(problem, ["initial"] * (keywords.get("starts") is not None))
            check_slips(problem)
            options = read_options(keywords)
            is_picked = strategy is None
            if strategy is None:
                strategy = pick(problem, verb, shortest, options.split)
            _check_fit(problem, strategy, verb, shortest, options)
        self._strategy, self.shortest = strategy, shortest
        self.run = Run(problem, None, verb, options)
        self.solver = self._asked = solver = solver_for(strategy)
        self._merging = None
        self._refutation: str | None = None
        if shortest:
            solver = Shortest(solver.trusts_heuristic)
        elif is_picked and verb == "count" and may_merge(self.run):
            solver = self._merging = MergingIfItPays(self.run)
        if options.split:
            from searchkit.parallel import split

            name = "shortest=True" if shortest else type(strategy).__name__
            solver = split(solver, name, self.run)
        try:
            with OnBehalfOf(None):
                starts = set_up(self.run)
        except Stop as stop:
            self.solver = CutShort(stop.reason, strategy)
            return
        finally:
            self._set_up_seconds = self.run.engine.waited = self.run.seconds
        if isinstance(problem, LocalProblem):
            self.solver = solver
        elif not self.solver.picks_move:
            self.solver = FromStarts(strategy, solver, starts)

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
                run.floor = -math.inf
                return replace(result, optimal=False, stats=run.stats())
        return result

    def solutions(self) -> Iterator[Solution]:
        found = stream(self.run, self.solver, self._set_up_seconds)
        problem = self.run.problem
        return (
            on_present_tables(problem, found) if isinstance(problem, ConstraintProblem) else found
        )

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
    is_other = isinstance(problem, RewardProblem | LocalProblem | GeneralGame)
    if is_other and own and solver_for(own).why_unfit(problem, verb):
        own = None  # It was inherited from a puzzle of another family.
    can_split = isinstance(own, WalkingSolver | LocalSolver)
    if own is not None and verb == "solve" and (can_split or not split):
        return own
    if isinstance(problem, LocalProblem):
        return Annealing()
    if isinstance(problem, GeneralGame):
        return Expectimax()
    if isinstance(problem, RewardProblem) and verb == "solve":
        if split or not problem.acyclic:
            return BranchAndBound()
        can_prune = isinstance(problem, Dominance) or overrides(problem, "bound")
        return AnytimeBeam() if can_prune else DynamicProgramming()
    if isinstance(problem, Game) and verb == "solve":
        return AlphaBeta()
    wants_cheapest = verb == "solve" and overrides(problem, "cost")
    if isinstance(problem, PermutationProblem) and not wants_cheapest:
        return Permutations()
    if isinstance(problem, ConstraintProblem) and verb == "solve":
        return BranchAndBound() if wants_cheapest else Backtracking()
    if verb != "solve" and not shortest:
        return Backtracking()
    if split:
        return IDAStar()
    return AStar() if overrides(problem, "heuristic") else UniformCost()


def _check_fit(
    problem: Problem, strategy: object, verb: Verb, shortest: bool, options: Options
) -> None:
    if shortest and isinstance(problem, RewardProblem):
        raise InputError("shortest goes by cost, so it is not for a RewardProblem: use solve")
    if isinstance(strategy, type):
        raise StrategyError(f"pass an instance, not the class: {strategy.__name__}()")
    if not isinstance(strategy, Strategy):
        raise StrategyError(f"{brief(strategy)} is no strategy: pass one such as AStar()")
    if why := solver_for(strategy).why_unfit(problem, verb):
        names = ", ".join(type(each).__name__ for each in registry.fitting(problem, verb).values())
        advice = f"these fit: {names}" if names else "use solve()"
        raise StrategyError(f"{type(strategy).__name__} {why}; {advice}")
    if options.starts is not None and solver_for(strategy).picks_move:
        raise InputError("a move is sought in one position: give start, not starts")
    if options.starts is not None and isinstance(problem, LocalProblem):
        raise InputError("a local search sets out from one state: give start, not starts")
