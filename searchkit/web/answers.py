"""What the server says of a position: a search from it, or the move to make."""

from dataclasses import replace
from typing import Any

from searchkit import Backtracking, InputError, Problem, Strategy, record, solve
from searchkit.app.fields import listed
from searchkit.app.least import find_least, is_open
from searchkit.app.position import Position
from searchkit.app.strategies import level, named, on_offer
from searchkit.planning import pick
from searchkit.run.options import Keywords
from searchkit.strategies.own import solver_for
from searchkit.visual.families import presenter
from searchkit.visual.recording import summary
from searchkit.visual.snapshots import compacted
from searchkit.visual.trace import data_of
from searchkit.visual.wording import title_of, title_with_settings
from searchkit.web.preparing import prepare
from searchkit.web.query import Query
from searchkit.web.task import Task
from searchkit.web.writing import written_answer


def search(position: Position, query: Query, task: Task) -> dict[str, Any]:
    """The recording of a search from `position`."""
    strategy, options = _prepared(position, query, task)
    if is_open(position.problem) and not (query.all or position.before):
        del options["start"]
        return _least(position.problem, strategy, options)
    trace = record(position.problem, strategy, all=query.all, **options)
    return compacted(data_of(trace)) | written_answer(position.problem, trace)


def _least(problem: Problem, strategy: Strategy | None, options: Keywords) -> dict[str, Any]:
    """The recording of the way to the best solution found, with the work that it took to find."""
    least = find_least(problem, strategy, options | {"engine": "auto"})
    trace = record(least.problem, Backtracking(), cancel=options["cancel"])
    result = replace(least.credited(trace.result), strategy=strategy or trace.result.strategy)
    facts = summary(least.problem, result) | {"headline": f"Solved: {least.verdict}"}
    return data_of(trace) | written_answer(least.problem, trace) | {"result": facts}


def advice(position: Position, query: Query, task: Task) -> dict[str, Any]:
    """The move to make at `position`, as its place among the actions, if a search finds one."""
    strategy, options = _prepared(position, query, task)
    result = solve(position.problem, strategy, **options)
    path = result.solution or (result.closest if result.reason else None)
    move = presenter(position.problem).first_move(position.state, path) if path else None
    legal = position.legal()
    return summary(position.problem, result) | {
        "move": legal.index(move) if move in legal else None
    }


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
        return _usual_for_all(position.problem) if query.all else None
    strategy = named(query.strategy, query.settings)
    if query.all and solver_for(strategy).why_unfit(position.problem, "solutions"):
        titles = [title_of(type(each)) for each in on_offer(position.problem, "solutions").values()]
        raise InputError(
            f"{title_with_settings(strategy)} cannot list all the solutions. "
            f"Strategies that can, with their default settings: {listed(titles)}"
        )
    return strategy


def _usual_for_all(problem: Problem) -> Strategy | None:
    """The default for one solution, which the page's menu shows, if it can also list them all."""
    usual = pick(problem, "solve", shortest=False, split=False)
    return None if solver_for(usual).why_unfit(problem, "solutions") else usual
