"""`searchkit compare`: every fitting strategy on one instance."""

import json

from searchkit import solve
from searchkit.cli import reports
from searchkit.cli.arguments import Request
from searchkit.cli.families import handler_for
from searchkit.cli.terminal import Exit, say, table
from searchkit.run.options import Keywords


def run(request: Request, options: Keywords, as_json: bool) -> Exit:
    handler = handler_for(problem := request.problem)
    strategies, usual_seconds = handler.comparison(request, options)
    if options.get("time_limit") is None:
        options = options | {"time_limit": usual_seconds}
    if not as_json:
        reports.introduce(problem)
    results = {
        name: solve(problem, strategy, **options | {"progress": True})
        for name, strategy in strategies.items()
    }
    if as_json:
        print(json.dumps({name: each.to_dict() for name, each in results.items()}))
    else:
        headings = "Strategy", "Outcome", handler.heading, "Expanded", "Seconds", "Engine"
        rows = []
        for name, result in results.items():
            stats = result.stats
            work = f"{stats.expanded:,}", f"{stats.seconds:.3f}", stats.engine
            rows.append((name, handler.outcome(result), handler.answer(result), *work))
        table(headings, rows, numbers=range(2, 5))
        for note in dict.fromkeys(result.stats.engine_note for result in results.values()):
            if note:
                say(f"Engine note: {note}", "dim")
    return min(reports.EXITS[result.status] for result in results.values())
