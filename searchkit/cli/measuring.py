"""`searchkit distances`: how far each state is from the start."""

import json

from searchkit import Distances, LimitReached, Problem, distances
from searchkit.cli import reports
from searchkit.cli.arguments import Request
from searchkit.cli.solving import Output
from searchkit.cli.terminal import Exit, mosaic, plural, say, table, writing
from searchkit.run.options import Keywords
from searchkit.strategies.paths.distances import distances_data
from searchkit.visual.heat import COLOURS, Heat, heat_of, tally

_MOST_LISTED = 40
_LONGEST_BAR = 40


def run(request: Request, max_cost: float | None, options: Keywords, out: Output) -> Exit:
    request.refuse_unused()
    problem = request.problem
    if not out.json:
        reports.introduce(problem)
    try:
        reach = distances(problem, max_cost=max_cost, **options | {"progress": True})
    except LimitReached as limit:
        if out.json:
            print(
                json.dumps(
                    distances_data(problem, limit.count, limit.stats) | {"reason": limit.reason}
                )
            )
        else:
            found = plural(limit.count, "state")
            advice = "--max-cost ends it sooner"
            say(f"{reports.stopped(limit.reason)} after {found}; {advice}.", "yellow")
        return Exit.STOPPED
    if out.json:
        print(json.dumps(reach.to_dict()))
    else:
        heat = heat_of(problem, reach)
        _show_map(heat) if heat else _show_table(problem, reach)
        farthest = reports.number(max(reach.values()))
        say(f"{plural(len(reach), 'state')}; the farthest is at {farthest}.", "bold green")
        reports.show_work("Distances", reach.stats)
    if out.svg:
        with writing(out.svg):
            out.svg.write_text(reach.svg(), encoding="utf-8")
    return Exit.OK


def _show_map(heat: Heat) -> None:
    """A digit for each tenth of the way to the farthest state, on its colour in a terminal."""
    rows = [[("█" if cell.kind == "wall" else " ", "") for cell in row] for row in heat.picture]
    for (row, column), cost in (heat.between | heat.costs).items():
        digit = str(heat.band(cost)) if (row, column) in heat.costs else " "
        rows[row][column] = digit if cost or digit == " " else "S", COLOURS[heat.band(cost)]
    mosaic(rows)
    say("S is the start, 0 the nearest tenth of the distances, and 9 the farthest.", "dim")


def _show_table(problem: Problem, reach: Distances) -> None:
    names = [problem.render(state) for state in reach] if len(reach) <= _MOST_LISTED else []
    if names and not any("\n" in name for name in names):
        costs = map(reports.number, reach.values())
        table(("Distance", "State"), zip(costs, names, strict=True), numbers=range(1))
        return
    rows = tally(reach)
    most = max(number for _, number in rows)
    bars = ((label, f"{n:,}", "█" * -(-_LONGEST_BAR * n // most)) for label, n in rows)
    table(("Distance", "States", ""), bars, numbers=range(2))
