"""Runs a user's own strategy: its calls are counted and limited, and its paths are checked."""

import math
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, cast

from searchkit.errors import StrategyError, brief, no_result
from searchkit.families import overrides
from searchkit.families.family import family_of
from searchkit.families.local import LocalProblem
from searchkit.families.losses import ends_anywhere, has_prices, is_closed
from searchkit.problem import Problem
from searchkit.results import Reason, Result, Solution
from searchkit.run.budget import Stop
from searchkit.run.changes import disagree, next_audit, wrong_change
from searchkit.run.driver import Run
from searchkit.run.local_results import judged, local_result
from searchkit.run.request import Verb
from searchkit.run.solver import Solver
from searchkit.strategy import Strategy
from searchkit.support.memory import resident
from searchkit.support.mutation import checked_result

_WEIGH_EVERY = 1024


def solver_for(strategy: Strategy) -> Solver:
    """The driver's side of any strategy."""
    return strategy if isinstance(strategy, Solver) else OwnSolver(strategy)


@dataclass(frozen=True)
class OwnSolver(Solver):
    """Runs a strategy whose `search` yields paths."""

    strategy: Strategy
    may_be_optimal: bool = True
    """Whether its `optimal`, which speaks of costs, says anything of this problem."""
    asked_for: set[str] = field(default_factory=set)
    """The names of the methods that it has looked up on the problem, of those not metered."""

    estimates_goals = False

    def rests_on_estimates(self, result: Result) -> bool:
        return "heuristic" in self.asked_for

    def why_unfit(self, problem: Problem, verb: Verb) -> str | None:
        """All else is for its author to know."""
        if verb not in (family := family_of(problem)).verbs:
            return f"yields the {family.answer}s of a {family.name}, so it cannot do {verb}()"
        return None

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        run.incumbent.claim_optimal(self.strategy.optimal and self.may_be_optimal)
        for actions in self._search(run, _Metered):
            yield _checked_path(run, actions, type(self.strategy).__name__)
            run.check()
        if not self.strategy.complete:
            raise Stop(Reason.INCOMPLETE)

    def _search(self, run: Run, metered: "type[_Metered]") -> Iterator[Any]:
        name = type(self.strategy).__name__
        run.engine.stay_in_python(f"{name}.search runs in Python")
        found = self.strategy.search(cast(Problem, metered(run, self.asked_for)), run.start)
        if not isinstance(found, Iterator):
            raise StrategyError(f"{name}.search must yield its solutions")
        return found


class OwnLocalSolver(OwnSolver):
    """Runs a strategy whose `search` yields the states of a `LocalProblem`."""

    def run_solve(self, run: Run) -> Result:
        try:
            for state in chain([run.start], self._search(run, _MeteredLocally)):
                visited = judged(run, _checked_state(run, state, self.strategy))
                run.incumbent.offer_state(visited)
                run.request.observer.state_visited(run.expanded, state, run.incumbent.state)
                if not visited.misses_goal:
                    break
                run.check()
        except Stop as stop:
            return local_result(run, self.strategy, stop.reason)
        return local_result(run, self.strategy, None)


class _Metered:
    """Passes for the problem, counts the calls to it, and stops the search at a limit."""

    def __init__(self, run: Run, asked_for: set[str]) -> None:
        self.__run, self.__asked_for = run, asked_for
        self.__result = checked_result(run.problem, run.start)
        self.__is_priced = has_prices(run.problem)
        self.__ceiling = resident() + run.budget.memory_limit

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self.__run.problem.__class__

    def __getattr__(self, name: str) -> Any:
        self.__asked_for.add(name)
        return getattr(self.__run.problem, name)

    def actions(self, state: Any) -> Iterable[Any]:
        run = self.__run
        _expand(run, self.__ceiling)
        actions = run.problem.actions(state)
        return _open(run, state, actions, self.__ceiling) if self.__is_priced else actions

    def result(self, state: Any, action: Any) -> Any:
        self.__run.check()
        self.__run.generated += 1
        if self.__run.generated % _WEIGH_EVERY == 0:
            _weigh(self.__ceiling)
        child = self.__result(state, action)
        if child is None:
            raise no_result(state, action)
        return child


class _MeteredLocally(_Metered):
    """A drawn action counts as an expansion too."""

    def __init__(self, run: Run, asked_for: set[str]) -> None:
        super().__init__(run, asked_for)
        self.__changes = 0
        self.__next_audit = 0 if overrides(run.unwatched, "change") else math.inf
        self.__run, self.__problem = run, cast(LocalProblem, run.problem)
        self.__ceiling = resident() + run.budget.memory_limit

    def random_action(self, state: Any, rng: Any) -> Any:
        _expand(self.__run, self.__ceiling)
        return self.__problem.random_action(state, rng)

    def value(self, state: Any) -> float:
        self.__run.check()
        return self.__problem.value(state)

    def change(self, state: Any, action: Any) -> float:
        self.__run.check()
        change = self.__problem.change(state, action)
        self.__changes += 1
        if self.__changes > self.__next_audit and math.isfinite(change):
            self.__next_audit = next_audit(self.__changes - 1)
            problem = cast(LocalProblem, self.__run.unwatched)
            before, after = problem.value(state), problem.value(problem.result(state, action))
            if disagree(float(before + change), float(after), abs(float(before))):
                raise wrong_change(problem, state, action)
        return change


def _expand(run: Run, most_resident: int) -> None:
    run.check()
    if run.expanded >= run.budget.node_limit:
        raise Stop(Reason.NODE_LIMIT)
    run.expanded += 1
    if run.expanded % _WEIGH_EVERY == 0:
        _weigh(most_resident)


def _weigh(most_resident: int) -> None:
    if resident() > most_resident:
        raise Stop(Reason.MEMORY_LIMIT)


def _checked_state(run: Run, state: Any, author: Strategy) -> Any:
    """A state that could still change is no safe record of the best."""
    if state is None or not isinstance(run.unwatched.key(state), Hashable):
        raise StrategyError(
            f"{type(author).__name__}.search yielded {brief(state)}: "
            "for a LocalProblem, yield states, such as those that result() returns"
        )
    return state


def _open(run: Run, state: Any, actions: Iterable[Any], most_resident: int) -> Iterable[Any]:
    """`actions` less those that are closed; if there are none such, in their own container."""
    kept, listed = [], 0
    for listed, action in enumerate(actions, 1):
        if not is_closed(run.unwatched, state, action):
            kept.append(action)
        if listed % _WEIGH_EVERY == 0:
            run.check()
            _weigh(most_resident)
    return actions if isinstance(actions, Collection) and len(kept) == listed else kept


def _checked_path(run: Run, actions: Iterable[Any], author: str) -> Solution:
    """`actions` as a solution, if they do lead to a goal."""
    if not isinstance(actions, Iterable):
        raise StrategyError(f"{author}.search yielded {brief(actions)}: yield a list of actions")
    problem, state, path = run.unwatched, run.start, tuple(actions)
    for action in path:
        if action not in problem.actions(state) or is_closed(problem, state, action):
            raise StrategyError(
                f"{author}.search yielded {brief(path)}, but {brief(action)} is not among the "
                f"actions of {brief(state)}: yield the actions from the start to a goal"
            )
        state = problem.result(state, action)
    if not (run.problem.is_goal(state) or ends_anywhere(problem)):
        raise StrategyError(
            f"{author}.search yielded {brief(path)}, which ends at no goal: "
            "yield the actions from the start to a goal"
        )
    return run.solution(path)
