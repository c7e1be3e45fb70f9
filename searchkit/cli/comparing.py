"""`searchkit compare`: every fitting strategy on one instance."""

import json

from searchkit import Game, GameResult, Problem, Result, RewardProblem, Status, solve
from searchkit.app.strategies import on_offer
from searchkit.cli import reports
from searchkit.cli.terminal import Exit, say, table
from searchkit.cli.words import Request
from searchkit.results import worth
from searchkit.run.options import Keywords


def run(request: Request, options: Keywords, as_json: bool) -> Exit:
    request.refuse_rest()
    problem = request.problem
    if not as_json:
        reports.introduce(request)
    results = {
        name: solve(problem, strategy, **options | {"progress": True})
        for name, strategy in on_offer(problem).items()
    }
    if as_json:
        data = {name: reports.result_data(problem, each) for name, each in results.items()}
        print(json.dumps(data))
    else:
        answer = "Reward" if isinstance(problem, RewardProblem) else "Cost"
        answer = "Move, value" if isinstance(problem, Game) else answer
        table(
            ("Strategy", "Outcome", answer, "Expanded", "Seconds", "Engine"),
            ((name, *_cells(problem, result)) for name, result in results.items()),
            numbers=range(2, 5),
        )
        for note in dict.fromkeys(result.stats.engine_note for result in results.values()):
            if note:
                say(f"Engine note: {note}", "dim")
    return min(reports.EXITS[result.status] for result in results.values())


def _cells(problem: Problem, result: Result) -> tuple[str, ...]:
    optimal = result.optimal and result.status is Status.SOLVED
    outcome = "optimal" if optimal else (result.reason or result.status).replace("_", " ")
    if isinstance(result, GameResult):
        move = problem.label(result.move) if result.line else "none"
        answer = f"{move}, {reports.number(result.value)}"
    else:
        answer = reports.number(worth(result.solution)[1]) if result.solution else ""
    stats = result.stats
    return outcome, answer, f"{stats.expanded:,}", f"{stats.seconds:.3f}", stats.engine
