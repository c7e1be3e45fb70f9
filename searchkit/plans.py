"""How the search of each family is planned: its default strategy, its starts and its solver.

A problem that is of several families gets the plans of them all, in the order of `_PLANS`.
A strategy is named through the package, which imports it only when it is first used.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import searchkit
from searchkit.errors import InputError
from searchkit.families import overrides
from searchkit.families.constraints import ConstraintProblem, on_present_tables, renew, restated
from searchkit.families.constraints.pacing import charging
from searchkit.families.dominance import Dominance
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Game, PermutationProblem, Problem
from searchkit.results import Solution
from searchkit.run import Run, Solver, Verb
from searchkit.run.contract import starts_of
from searchkit.run.options import Options
from searchkit.run.starts import FromStarts
from searchkit.strategies.own import OwnLocalSolver, OwnSolver, solver_for
from searchkit.strategy import Strategy

_MOMENT = 0.02
"""Tables that take fewer seconds are always finished, so that the result has a start."""


class Plan:
    """The plan for a plain `Problem`. `split` says whether the work is to be cut into units."""

    repeats_states = True
    """Whether two paths can lead to one state, so that a count may gain by merging them."""
    checks_default = False
    """Whether a `default_strategy` may have been inherited from a puzzle of another family."""

    def __init__(self, problem: Any, verb: Verb, shortest: bool, split: bool) -> None:
        self.problem, self.verb, self.shortest, self.split = problem, verb, shortest, split

    def strategy(self) -> Strategy:
        """A sound one: the problem's own default if that will do, or else its family's."""
        own: Strategy | None = self.problem.default_strategy()
        if own is None or self.verb != "solve":
            return self.default()
        is_unfit = self.checks_default and solver_for(own).why_unfit(self.problem, "solve")
        cannot_split = self.split and not _can_split(own)
        return self.default() if is_unfit or cannot_split else own

    def default(self) -> Strategy:
        if self.verb != "solve" and not self.shortest:
            return searchkit.Backtracking()
        if self.split:
            return searchkit.IDAStar()
        return (
            searchkit.AStar() if overrides(self.problem, "heuristic") else searchkit.UniformCost()
        )

    def fallback(self, picked: Strategy) -> Solver | None:
        """The anytime search for a time limit, if `picked` has no solution until it ends."""
        solver = solver_for(picked)
        prompt = searchkit.Backtracking, searchkit.BranchAndBound, searchkit.AnytimeBeam, OwnSolver
        is_prompt = isinstance(solver, prompt)
        return searchkit.AnytimeBeam() if solver.answer == "path" and not is_prompt else None

    def check(self, options: Options) -> None:
        """Raise for what makes no sense in this family."""

    def solver(self, strategy: Strategy) -> Solver:
        return solver_for(strategy)

    def starts(self, run: Run) -> list[Any]:
        """The states to search from. Raises `Stop` at a limit."""
        return starts_of(self.problem, run.request.options)

    def from_starts(self, strategy: Strategy, solver: Solver, starts: list[Any]) -> Solver:
        """`solver`, with what must come before and after it."""
        return solver if solver.answer == "move" else FromStarts(strategy, solver, starts)

    def resumable(self, solutions: Iterator[Solution]) -> Iterator[Solution]:
        """`solutions`, made safe from other searches of the problem that come in between."""
        return solutions


def _can_split(strategy: Strategy) -> bool:
    from searchkit.strategies.local.solver import LocalSolver
    from searchkit.strategies.paths.walker import WalkingSolver

    return isinstance(strategy, WalkingSolver | LocalSolver)


class LocalPlan(Plan):
    checks_default = True

    def default(self) -> Strategy:
        return searchkit.Annealing()

    def check(self, options: Options) -> None:
        super().check(options)
        if options.starts is not None:
            raise InputError("a local search sets out from one state: give start, not starts")

    def solver(self, strategy: Strategy) -> Solver:
        solver = solver_for(strategy)
        return OwnLocalSolver(strategy) if isinstance(solver, OwnSolver) else solver

    def from_starts(self, strategy: Strategy, solver: Solver, starts: list[Any]) -> Solver:
        return solver


class GeneralGamePlan(Plan):
    checks_default = True

    def default(self) -> Strategy:
        return searchkit.Expectimax()


class RewardPlan(Plan):
    checks_default = True

    def default(self) -> Strategy:
        if self.verb != "solve":
            return super().default()
        if self.split or not self.problem.acyclic:
            return searchkit.BranchAndBound()
        can_prune = isinstance(self.problem, Dominance) or overrides(self.problem, "bound")
        return searchkit.AnytimeBeam() if can_prune else searchkit.DynamicProgramming()

    def check(self, options: Options) -> None:
        if self.shortest:
            raise InputError("shortest goes by cost, so it is not for a RewardProblem: use solve")

    def solver(self, strategy: Strategy) -> Solver:
        solver = super().solver(strategy)
        return replace(solver, may_be_optimal=False) if isinstance(solver, OwnSolver) else solver


class GamePlan(Plan):
    def default(self) -> Strategy:
        return searchkit.AlphaBeta() if self.verb == "solve" else super().default()


class PermutationPlan(Plan):
    repeats_states = False

    def default(self) -> Strategy:
        wants_cheapest = self.verb == "solve" and overrides(self.problem, "cost")
        return super().default() if wants_cheapest else searchkit.Permutations()


class ConstraintPlan(Plan):
    repeats_states = False

    def default(self) -> Strategy:
        if self.verb != "solve":
            return super().default()
        return (
            searchkit.BranchAndBound()
            if overrides(self.problem, "cost")
            else searchkit.Backtracking()
        )

    def starts(self, run: Run) -> list[Any]:
        """They need the tables, whose making is held to the limits."""

        def charge(size: int) -> None:
            run.budget.charge_memory(size)
            if run.budget.seconds > _MOMENT:
                run.check()

        with charging(charge):
            starts = super().starts(run)
            if not run.request.options.has_start:
                return starts
            renew(self.problem)
            return list(dict.fromkeys(restated(self.problem, start) for start in starts))

    def resumable(self, solutions: Iterator[Solution]) -> Iterator[Solution]:
        return on_present_tables(self.problem, solutions)


_PLANS: dict[type, type[Plan]] = {
    LocalProblem: LocalPlan,
    GeneralGame: GeneralGamePlan,
    RewardProblem: RewardPlan,
    Game: GamePlan,
    PermutationProblem: PermutationPlan,
    ConstraintProblem: ConstraintPlan,
    Problem: Plan,
}


def plan_for(problem: Problem, verb: Verb, shortest: bool = False, split: bool = False) -> Plan:
    kind: type = problem.__class__
    return _plan_class(kind)(problem, verb, shortest, split)


@lru_cache(maxsize=256)
def _plan_class(kind: type) -> type[Plan]:
    plans = tuple(plan for family, plan in _PLANS.items() if issubclass(kind, family))
    return type("Plan", plans, {})
