"""What the server says of a position: a search from it, or the move to make."""

from dataclasses import replace
from typing import Any

from searchkit import Backtracking, InputError, Problem, Strategy, record, solve
from searchkit.app.least import find_least, is_open
from searchkit.app.position import Position
from searchkit.app.strategies import level, named
from searchkit.run.options import Keywords
from searchkit.visual.families import presenter
from searchkit.visual.recording import summary
from searchkit.visual.trace import data_of
from searchkit.web.preparing import prepare
from searchkit.web.query import Query
from searchkit.web.task import Task


def search(position: Position, query: Query, task: Task) -> dict[str, Any]:
    """The recording of a search from `position`."""
    strategy, options = _prepared(position, query, task)
    if is_open(position.problem) and not (query.all or position.before):
        del options["start"]
        return _least(position.problem, strategy, options)
    return data_of(record(position.problem, strategy, all=query.all, **options))


def _least(problem: Problem, strategy: Strategy | None, options: Keywords) -> dict[str, Any]:
    """The recording of the way to the best solution found, with the work that it took to find."""
    least = find_least(problem, strategy, options | {"engine": "auto"})
    trace = record(least.problem, Backtracking(), cancel=options["cancel"])
    result = replace(least.credited(trace.result), strategy=strategy or trace.result.strategy)
    facts = summary(least.problem, result) | {"headline": f"Solved: {least.verdict}"}
    return data_of(trace) | {"result": facts}


def advice(position: Position, query: Query, task: Task) -> dict[str, Any]:
    """The move to make at `position`, as its place among the actions, if a search finds one."""
    strategy, options = _prepared(position, query, task)
    result = solve(position.problem, strategy, **options)
    path = result.solution or (result.closest if result.reason else None)
    move = position.legal().index(path.actions[0]) if path and path.actions else None
    return summary(position.problem, result) | {"move": move}


def _prepared(position: Position, query: Query, task: Task) -> tuple[Strategy | None, Keywords]:
    """The strategy and the options of a search that is ready to run."""
    most = task.limits["time_limit"]
    assert most is not None
    if (query.seconds or most) > most:
        raise InputError(f"the time limit may be {most:g} seconds at most")
    strategy = _strategy(position, query)
    engine = prepare(task, position.problem, position.state, strategy, query.all)
    options: Keywords = {"start": position.state, "engine": engine}
    usual = min(most, presenter(position.problem).usual_seconds(strategy))
    return strategy, {**task.limits, **options, "time_limit": query.seconds or usual}


def _strategy(position: Position, query: Query) -> Strategy | None:
    if query.level:
        return level(position.problem, query.level)[1]
    if not query.strategy:
        return None
    return named(query.strategy, query.settings)
