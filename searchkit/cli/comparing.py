"""`searchkit compare`: every fitting strategy on one instance."""

import json
from collections.abc import Mapping

from searchkit import (
    GameResult,
    GeneralGame,
    LocalProblem,
    LocalResult,
    Problem,
    Result,
    RewardProblem,
    Status,
    Strategy,
    solve,
)
from searchkit.app.strategies import on_offer, warm_up
from searchkit.cli import reports
from searchkit.cli.terminal import Exit, say, table
from searchkit.cli.words import Request
from searchkit.results import worth
from searchkit.run.options import Keywords
from searchkit.strategies.local.solver import LocalSolver
from searchkit.visual.players import AnyGame
from searchkit.visual.wording import is_assignment

_SECONDS = 3
_LOCAL_SECONDS = 1
"""A local search uses all the time that it is given."""


def run(request: Request, options: Keywords, as_json: bool) -> Exit:
    problem, strategies = request.problem, _strategies(request)
    if options.get("time_limit") is None:
        options = options | {"time_limit": _usual_seconds(request, options)}
    if not as_json:
        reports.introduce(request)
    if request.puzzle.is_local and options.get("engine") != "python":
        for strategy in strategies.values():  # Or the first would spend its time on compiling.
            warm_up(problem, strategy)
    results = {
        name: solve(problem, strategy, **options | {"progress": True})
        for name, strategy in strategies.items()
    }
    if as_json:
        data = {name: reports.result_data(problem, each) for name, each in results.items()}
        print(json.dumps(data))
    else:
        table(
            ("Strategy", "Outcome", _answer(problem), "Expanded", "Seconds", "Engine"),
            ((name, *_cells(problem, result)) for name, result in results.items()),
            numbers=range(2, 5),
        )
        for note in dict.fromkeys(result.stats.engine_note for result in results.values()):
            if note:
                say(f"Engine note: {note}", "dim")
    return min(reports.EXITS[result.status] for result in results.values())


def _strategies(request: Request) -> Mapping[str, Strategy]:
    """Those that fit. The local ones share the settings, such as `--steps`."""
    fitting = on_offer(request.problem)
    if not request.puzzle.is_local:
        request.refuse_rest()
    return {
        name: request.strategy(None, each) if isinstance(each, LocalSolver) else each
        for name, each in fitting.items()
    }


def _usual_seconds(request: Request, options: Keywords) -> float | None:
    if not request.puzzle.is_local:
        return _SECONDS
    is_counted = "steps" in request.rest or options.get("node_limit") is not None
    return None if is_counted else _LOCAL_SECONDS


def _answer(problem: Problem) -> str:
    """The heading of the column that says what was found."""
    if isinstance(problem, AnyGame):
        return "Move, value"
    if isinstance(problem, LocalProblem):
        return "Value"
    return "Reward" if isinstance(problem, RewardProblem) else "Cost" * (not is_assignment(problem))


def _cells(problem: Problem, result: Result) -> tuple[str, ...]:
    optimal = result.optimal and result.status is Status.SOLVED and not is_assignment(problem)
    outcome = "optimal" if optimal else (result.reason or result.status).replace("_", " ")
    if isinstance(result, GameResult):
        move = problem.label(result.move) if result.line else "none"
        values = result.values if isinstance(problem, GeneralGame) else [result.value]
        answer = f"{move}, {' / '.join(map(reports.number, values))}"
    elif isinstance(result, LocalResult):
        answer = reports.number(result.value)
    elif is_assignment(problem):
        answer = ""
    else:
        answer = reports.number(worth(result.solution)[1]) if result.solution else ""
    stats = result.stats
    return outcome, answer, f"{stats.expanded:,}", f"{stats.seconds:.3f}", stats.engine
