"""Runs a user's own strategy as a solver, and checks what it yields."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, cast

from searchkit.errors import StrategyError, brief
from searchkit.families.family import family_of
from searchkit.families.general_game import GeneralGame
from searchkit.families.losses import ends_anywhere, is_closed
from searchkit.problem import Game, Problem
from searchkit.results import Reason, Result, Solution
from searchkit.run import Run, Solver, Stop, Verb
from searchkit.run.local_results import judged, local_result
from searchkit.run.metered import Meter, Metered, MeteredGame, MeteredLocally
from searchkit.strategies.games.rules import rules_of
from searchkit.strategies.games.solver import GameSolver, Line
from searchkit.strategy import GameStrategy, Strategy


def solver_for(strategy: Strategy) -> Solver:
    """The driver's side of any strategy."""
    if is_built_in(strategy):
        return cast(Solver, strategy)
    return OwnGameSolver(strategy) if isinstance(strategy, GameStrategy) else OwnSolver(strategy)


def is_built_in(strategy: Strategy) -> bool:
    """A user's subclass of ours is not, if it has its own `search` or `choose`."""
    if isinstance(strategy, GameSolver):
        return type(strategy).choose is GameSolver.choose
    return isinstance(strategy, Solver) and type(strategy).search is Solver.search


@dataclass(frozen=True)
class OwnSolver(Solver):
    """Runs a strategy whose `search` yields paths."""

    strategy: Strategy
    may_be_optimal: bool = True
    """Whether its `optimal`, which speaks of costs, says anything of this problem."""
    asked_for: set[str] = field(default_factory=set)

    estimates_goals = False

    def rests_on_estimates(self, result: Result) -> bool:
        return "heuristic" in self.asked_for

    def why_unfit(self, problem: Problem, verb: Verb) -> str | None:
        """All else is for its author to know."""
        if hasattr(self.strategy, "choose") and type(self.strategy).search is Strategy.search:
            return "has a choose(), so it must inherit from GameStrategy"
        if isinstance(self.strategy, Solver):
            return self.strategy.why_unfit(problem, verb)
        if verb not in (family := family_of(problem)).verbs:
            return f"yields the {family.answer}s of a {family.name}, so it cannot do {verb}()"
        return None

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        run.incumbent.claim_optimal(self.strategy.optimal and self.may_be_optimal)
        meter = self._meter(run)
        for actions in _yields(meter, self.strategy.search, Metered(meter), "its solutions"):
            meter.settle_engine()
            solution = _checked_path(run, actions, meter.author)
            if meter.has_delegated and run.verb == "solve":
                run.incumbent.offer(solution)
                meter.require_whole_work()
            yield solution
            run.check()
        if not self.strategy.complete:
            raise Stop(Reason.INCOMPLETE)

    def _meter(self, run: Run) -> Meter:
        return Meter(run, f"{type(self.strategy).__name__}.search", self.asked_for)


class OwnLocalSolver(OwnSolver):
    """Runs a strategy whose `search` yields the states of a `LocalProblem`."""

    def run_solve(self, run: Run) -> Result:
        meter = self._meter(run)
        states = _yields(meter, self.strategy.search, MeteredLocally(meter), "states")
        try:
            for state in chain([run.start], states):
                visited = judged(run, _checked_state(run, state, meter.author))
                run.incumbent.offer_state(visited)
                run.request.observer.state_visited(run.expanded, state, run.incumbent.state)
                if not visited.misses_goal:
                    meter.settle_engine()
                    break
                run.check()
        except Stop as stop:
            return local_result(run, self.strategy, stop.reason)
        return local_result(run, self.strategy, None)

    def best_so_far(self, run: Run) -> Result:
        return local_result(run, self.strategy, None)


@dataclass(frozen=True)
class OwnGameSolver(GameSolver):
    """Runs a strategy whose `choose` yields moves."""

    strategy: GameStrategy

    families = Game, GeneralGame

    def why_unfit(self, problem: Problem, verb: Verb) -> str | None:
        if isinstance(self.strategy, Solver):
            return self.strategy.why_unfit(problem, verb)
        return super().why_unfit(problem, verb)

    def run_solutions(self, run: Run) -> Iterator[Line]:
        game, start = run.unwatched, run.start
        meter = Meter(run, f"{type(self.strategy).__name__}.choose", set())
        if not rules_of(game).has_choice(game, start):
            meter.settle_engine()
            return
        line, players = None, rules_of(game).players(game, start)
        for choice in _yields(meter, self.strategy.choose, MeteredGame(meter), "(move, value)"):
            yield (line := _checked_choice(run, choice, meter.author, players))
            run.check()
        if line is None:
            raise StrategyError(f"{meter.author} yielded no move for {brief(start)}")
        line.proved = self.strategy.optimal

    def first_glance(self, run: Run) -> Line:
        """A guess at the value would pass for the strategy's."""
        line = super().first_glance(run)
        return line if line.proved else Line(run, list(line.actions), (), 0, False)

    def _asked(self) -> Strategy:
        return self.strategy


def _yields(meter: Meter, method: Any, problem: Metered, what: str) -> Iterator[Any]:
    """What the user's `method` yields."""
    try:
        found = method(problem, meter.run.start)
        if not isinstance(found, Iterator):
            raise StrategyError(f"{meter.author} must yield {what}")
        yield from found
        meter.require_whole_work()
    except Stop:
        meter.settle_engine()
        raise
    meter.settle_engine()


def _checked_state(run: Run, state: Any, author: str) -> Any:
    """A state that could still change is no safe record of the best."""
    if state is None or not isinstance(run.unwatched.key(state), Hashable):
        raise StrategyError(
            f"{author} yielded {brief(state)}: "
            "for a LocalProblem, yield states, such as those that result() returns"
        )
    return state


def _checked_path(run: Run, actions: Iterable[Any], author: str) -> Solution:
    """`actions` as a solution, if they do lead to a goal."""
    if not isinstance(actions, Iterable):
        raise StrategyError(f"{author} yielded {brief(actions)}: yield a list of actions")
    problem, state, path = run.unwatched, run.start, tuple(actions)
    for action in path:
        if action not in problem.actions(state) or is_closed(problem, state, action):
            raise StrategyError(
                f"{author} yielded {brief(path)}, but {brief(action)} is not among the "
                f"actions of {brief(state)}: yield the actions from the start to a goal"
            )
        state = problem.result(state, action)
    if not (run.problem.is_goal(state) or ends_anywhere(problem)):
        raise StrategyError(
            f"{author} yielded {brief(path)}, which ends at no goal: "
            "yield the actions from the start to a goal"
        )
    return run.solution(path)


def _checked_choice(run: Run, choice: Any, author: str, players: int) -> Line:
    game, rules = run.unwatched, rules_of(run.unwatched)
    if not (isinstance(choice, tuple | list) and len(choice) == 2):
        raise StrategyError(f"{author} yielded {brief(choice)}: yield (move, value)")
    move, value = choice
    if move not in game.actions(run.start):
        raise StrategyError(
            f"{author} yielded {brief(choice)}, but {brief(move)} is not among the actions of "
            f"{brief(run.start)}: yield (move, value), in that order"
        )
    values = () if value is None else rules.values_from(value, players)
    if values is None:
        raise StrategyError(f"{author} yielded the value {brief(value)}: give {rules.value_form}")
    return Line(run, [move], values, 1, False)
