"""`search` and `choose` of the built-in strategies, which a user's strategy or script calls.

Each is a search of its own, on either engine. Within a user's strategy it shares that one's limits.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any, cast

from searchkit.errors import LimitReached
from searchkit.planning import Search
from searchkit.problem import Problem
from searchkit.results import Reason
from searchkit.run import Solver, Stop, Verb
from searchkit.run.driver import running
from searchkit.run.metered import Meter, meter_of
from searchkit.run.options import Keywords
from searchkit.strategies.games.rules import rules_of
from searchkit.strategies.games.solver import GameSolver, Line
from searchkit.support.origin import is_ours

_ENDLESS = 2**62


def answers(strategy: Solver, problem: Problem, start: Any) -> Iterator[Any]:
    """What `solve` finds, which is the quickest way to one solution, and then all the others."""
    meter, strategy = _caller(problem), _built_in(strategy)
    with _limits_passed_to(meter):
        search = _search(strategy, problem, start, "solve", meter)
        result = search.result()
        limit = None if result.reason is Reason.INCOMPLETE else result.reason
        if meter and limit:
            meter.cut_short(limit)
        if strategy.answer == "state":
            yield cast(Any, result).state
        elif result.solution:
            yield list(result.solution.actions)
        if limit:
            raise LimitReached(limit, int(result.solution is not None), (), result.stats)
        if result.solution and not strategy.why_unfit(problem, "solutions"):
            rest = _search(strategy, problem, start, "solutions", meter).solutions()
            yield from (list(each.actions) for each in rest if each != result.solution)


def choices(strategy: GameSolver, game: Problem, state: Any) -> Iterator[tuple[Any, Any]]:
    """The move and the value of each round."""
    meter = _caller(game)
    with _limits_passed_to(meter):
        search = _search(_built_in(strategy), game, state, "solve", meter)
        for line in cast(Iterator[Line], search.solutions()):
            yield line.actions[0] if line.actions else None, rules_of(game).value_from(line.values)


def _caller(problem: Problem) -> Meter | None:
    """That of the user's strategy that has called, if any."""
    return meter_of(problem) or getattr(running.get(), "meter", None)


def _search(
    strategy: Solver, problem: Problem, start: Any, verb: Verb, meter: Meter | None
) -> Search:
    options: Keywords = {"start": start}
    if meter is None and strategy.answer == "move":
        options["node_limit"] = _ENDLESS  # So that it deepens: its caller may stop at any time.
    elif meter and meter_of(problem) is None:  # Its work on another problem is not counted.
        meter.delegate()
        budget, given = meter.run.budget, meter.run.request.options
        options |= {"time_limit": budget.limit_left, "memory_limit": budget.memory_limit}
        options |= {"cancel": given.cancel, "engine": given.engine}
    return Search(problem, strategy, verb, options)


@contextmanager
def _limits_passed_to(meter: Meter | None) -> Iterator[None]:
    """A limit ends the caller's search too. One that has left solutions out just ends."""
    try:
        yield
    except LimitReached as limit:
        if limit.reason is Reason.INCOMPLETE:
            return
        if meter:
            raise Stop(limit.reason) from None
        raise


def _built_in(strategy: Any) -> Any:
    """`strategy` without the user's subclass, whose own method may be the one that has called."""
    kind = next(filter(is_ours, type(strategy).__mro__))
    if kind is type(strategy):
        return strategy
    return kind(**{field.name: getattr(strategy, field.name) for field in fields(kind)})
